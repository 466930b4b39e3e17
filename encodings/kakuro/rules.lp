% Kakuro: write a number from 1 to 9 in every white cell. Each run of white cells, across or down, adds up to the clue
% at its start, and repeats no number. A clue above the diagonal is for the run to its right, and one below the diagonal
% for the run beneath it.
%
% Input   cell(C)                C = (Row,Column) is a cell
%         clue(C,(Down,Across))  C is black, with the sums below it and to its right; either may be none
%         clue(C,x)              C is black
% Output  label(C,N)             C holds N
%
% Run     solve export grid.txt --puzzle kakuro --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues    N,N N, ,N x
%@ alias    N\N N,N
%@ alias    N\ N,
%@ alias    \N ,N
%@ alias    \ x
%@ alias    # x
%@ alias    - x
%@ alias    -1 x
%@ alias    N:N N,N
%@ alias    N: N,
%@ alias    :N ,N
%@ walls    no
%@ usual    8x8
%@ draw     clues N,N N, ,N as split
%@ draw     clues x as black
%@ address  sums kakuro

#include "common/runs.lp".

% Generate

% A white cell holds one number from 1 to 9.
{ label(C,1..9) } = 1 :- white(C).

% Define

total((R,C),down,(R+1,C),Sum)   :- clue((R,C),(Sum,_)), Sum != none.
total((R,C),across,(R,C+1),Sum) :- clue((R,C),(_,Sum)), Sum != none.

twice(Way,First) :- run(Way,First,First), N = 1..9, #count { C : run(Way,First,C), label(C,N) } > 1.

% Test

% No number stands twice in a run.
:- clue(At,_), total(At,Way,First,_), twice(Way,First).

% No number stands twice in a run, even if it has no clue.
:- twice(Way,First), not total(_,Way,First,_).

% The numbers in a run add up to its clue.
:- clue(At,_), total(At,Way,First,Sum), #sum { N,C : run(Way,First,C), label(C,N) } != Sum.

% Display

#show label/2.
