% Kakuro: fill the white cells with 1 to 9, so that each run adds up to its clue and repeats no number.
%
% Input   cell(C)                C = (Row,Column) is a cell
%         clue(C,(Down,Across))  C is black, with the sums below it and to its right; either may be none
%         clue(C,x)              C is black
% Output  label(C,N)             C holds N
%
% Run     solve export grid.txt --puzzle kakuro --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues    N,N N, ,N x
%@ alias    - x
%@ alias    N\N N,N
%@ alias    N\ N,
%@ alias    \N ,N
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

% How a new Kakuro is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting.lp".

#program layout.

% The top row and the left column are black, and so are some other cells.
{ white((R,C)) } :- cell((R,C)), R > 0, C > 0, not clue((R,C),_).
#heuristic white(C) : luck(C,L), L < 20. [20,false]
#heuristic white(C) : luck(C,L), L >= 20. [19,true]

% Those are three in ten at most, and form no square.
black((R,C)) :- cell((R,C)), R > 0, C > 0, not white((R,C)), not clue((R,C),_).
:- black((R,C)), black((R,C+1)), black((R+1,C)), black((R+1,C+1)).
:- size(H,W), #count { C : black(C) } > (H-1) * (W-1) * 3/10.

% That pattern is symmetric within its black top and left.
:- image((R,C),(S,D)), white((R,C)), size(H,_), S = R, not image((0,0),(H-1,_)), not white((R,D+1)).
:- image((R,C),(S,D)), white((R,C)), size(H,_), image((0,0),(H-1,_)), not white((S+1,D+1)).

% A run has from two to six cells. No inner row or column is all black, and the white cells are in one piece.
way(0,1; 1,0).
run((R,C),(Y,X),(R,C)) :- white((R,C)), way(Y,X), not white((R-Y,C-X)).
run(First,(Y,X),(R+Y,C+X)) :- run(First,(Y,X),(R,C)), white((R+Y,C+X)).
:- white((R,C)), way(Y,X), not white((R-Y,C-X)), not white((R+Y,C+X)).
:- cell((R,C)), way(Y,X), white((R+K*Y,C+K*X)) : K = 0..6.
:- cell((R,0)), R > 0, not white((R,_)).
:- cell((0,C)), C > 0, not white((_,C)).
reached((1,C)) :- white((1,C)), not white((1,Before)) : Before = 1..C-1.
reached(D) :- reached(C), abuts(C,D), white(D).
:- white(C), not reached(C).
:- not white(_).

% Numbers differ within a run. Sums that are very low or very high can be made in few ways.
{ label(C,1..9) } = 1 :- white(C).
:- run(First,Way,First), N = 1..9, #count { C : run(First,Way,C), label(C,N) } > 1.
#heuristic label(C,N) : luck(C,L), L \ 2 = 0, N = 1..4. [10-N,true]
#heuristic label(C,N) : luck(C,L), L \ 2 = 1, N = 6..9. [N,true]

% Two cells of a run can trade K, if one may gain what the other loses. The corners of a rectangle must not all do so.
holds(First,Way,N) :- run(First,Way,C), label(C,N).
sees(C,Way,N) :- run(First,Way,C), holds(First,Way,N).
gains(C,Way,M-N) :- label(C,N), way(Y,X), Way = (Y,X), M = 1..9, not sees(C,Way,M).
pair((R,C),(R+K*Y,C+K*X),(Y,X)) :- white((R,C)), way(Y,X), K = 1..3, white((R+J*Y,C+J*X)) : J = 1..K.
trade(C,D,K) :- pair(C,D,Way), gains(C,Way,K), gains(D,Way,-K).
trade(C,D,M-N) :- pair(C,D,_), label(C,N), label(D,M).
:- trade((R,C),(R,D),K), C < D, trade((R,C),(S,C),K), R < S, trade((S,C),(S,D),-K), trade((R,D),(S,D),-K).

% A sketch's sums hold.
:- clue((R,C),(Sum,_)), Sum != none, #sum { N,D : run((R+1,C),(1,0),D), label(D,N) } != Sum.
:- clue((R,C),(_,Sum)), Sum != none, #sum { N,D : run((R,C+1),(0,1),D), label(D,N) } != Sum.

varies(C,N) :- label(C,N).

#program clues.

total((R-Y,C-X),(Y,X),Sum) :- run((R,C),(Y,X),(R,C)), Sum = #sum { N,D : run((R,C),(Y,X),D), label(D,N) }.
says(C,Way,Sum) :- total(C,Way,Sum).
says(C,(Y,X),none) :- total(C,_,_), way(Y,X), not total(C,(Y,X),_).
stays(clue(C,(Down,Across))) :- says(C,(1,0),Down), says(C,(0,1),Across).
stays(clue(C,x)) :- cell(C), not white(C), not total(C,_,_).

% The table of combinations that players of Kakuro know by heart. Only hints read this.

#include "common/sets.lp".

#program lemmas.

sum_of((At,1,0),Sum) :- clue(At,(Sum,_)), Sum != none.
sum_of((At,0,1),Sum) :- clue(At,(_,Sum)), Sum != none.

in_sum(((R,C),Y,X),(R+Y,C+X)) :- sum_of(((R,C),Y,X),_), cell((R+Y,C+X)), not clue((R+Y,C+X),_).
in_sum((At,Y,X),(R+Y,C+X)) :- in_sum((At,Y,X),(R,C)), cell((R+Y,C+X)), not clue((R+Y,C+X),_).

% Only some sets of different numbers make up a run's clue.
:- clue(At,_), sum_of((At,Y,X),_), not has_a_set((At,Y,X)).

% Whatever is added below is a rule again.
#program base.
