% Norinori: shade dominoes, so that every room has two shaded cells. They may cross borders, but do not touch.
%
% Input   cell(C)       C = (Row,Column) is a cell
%         room(C,Room)  C lies in Room
%         clue(C,x)     C may not be shaded
% Output  shaded(C)     C is shaded
%
% Run     solve export grid.txt --puzzle norinori --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   clues? rooms
%@ clues    x
%@ walls    no
%@ usual    10x10
%@ address  borders norinori
%@ pzprv3   rooms shaded

#include "common/grid.lp".
#include "common/rooms.lp".

% Generate

{ shaded(C) } :- cell(C), not clue(C,x).

% Test

% A room has two shaded cells.
:- room(Room), #count { C : room(C,Room), shaded(C) } != 2.

% A shaded cell has exactly one shaded neighbour.
:- shaded(C), #count { D : next_to(C,D), shaded(D) } != 1.

% Display

#show shaded/1.

% How a new Norinori is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-large.lp".
#include "common/setting-borders.lp".

#program answer.

% The dominoes are drawn first, close together. Each room grows from a shaded cell.
span(4).
marked(C) :- shaded(C).
#heuristic shaded(C) : luck(C,L). [L+200,true]
:- cell(C), not shaded(C), not sketched(C), not sketched(rooms), not shaded(D) : abuts(C,D).
:- head(I), not shaded(I).
:- head(I), #count { C : piece(C,I), shaded(C) } != 2.

% Few dominoes can swing about one of their cells, and none so that each room still has its two.
alone(C,B) :- abuts(C,B), shaded(B), not shaded(C), not shaded(D) : abuts(C,D), D != B.
swings(A,C) :- alone(C,B), abuts(B,A), shaded(A).
:- swings(A,C), piece(A,I), piece(C,I).
#heuristic alone(C,B). [400,false]

% Whatever is added below is a rule again.
#program base.
