% Shikaku: cut the grid along its lines into rectangles and squares. Each holds exactly one number, which counts its
% cells.
%
% Input   cell(C)     C = (Row,Column) is a cell
%         clue(C,V)   V is a number, or "?" for an unknown one
% Output  fence(C,D)  a rectangle ends between C < D, one of which may lie outside the grid
%
% Run     solve export grid.txt --puzzle shikaku --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues    1.. ?
%@ walls    no
%@ usual    10x10
%@ draw     grid as dashes
%@ draw     fences as borders
%@ address  numbers shikaku

#include "common/fenced.lp".

% Define

% The region of the clue I is followed just far enough to tell if it is too large.
inside(I,I) :- clue(I,_).
inside(I,D) :- grows(I,C), joined(C,D).
grows(I,C) :- inside(I,C), clue(I,"?").
grows((A,B),(R,C)) :- inside((A,B),(R,C)), clue((A,B),N), N != "?", |A-R| + |B-C| < N.

% A rectangle fills all places where its rows and its columns cross.
row(I,R)    :- inside(I,(R,_)).
column(I,C) :- inside(I,(_,C)).
crooked(I)  :- row(I,R), column(I,C), not inside(I,(R,C)).

% Test

% No region has two clues.
:- clue(I,_), inside(I,C), clue(C,_), C != I.

% A region has as many cells as its clue says.
:- clue(I,N), N != "?", #count { C : inside(I,C) } != N.

% The region of a clue is a rectangle.
:- clue(I,_), crooked(I).

% No border runs through a region.
:- clue(I,_), inside(I,C), edge(C,D), inside(I,D), fence(C,D).

% Each cell shares its region with a clue.
:- cell(C), not inside(_,C).

% Display

#show fence/2.
