% Nurikabe: shade some cells as the sea, and leave the rest as islands. Every island holds exactly one number, which
% counts its cells, and islands touch at most at their corners. The sea is all joined through the sides of its cells,
% and no 2 × 2 square is all sea.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is a number, "?" for an unknown one, or x where C is no part of the grid
% Output  shaded(C)  C is sea
%
% Run     solve export grid.txt --puzzle nurikabe --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ guess
%@ clues    1.. ? x
%@ walls    no
%@ usual    10x10
%@ address  numbers nurikabe
%@ pzprv3   clues

#include "common/regions.lp".
#defined clue/2.

% Generate

{ shaded(C) } :- cell(C), not clue(C,_).

% Define

in_region(sea,C) :- shaded(C).
land(C) :- cell(C), not shaded(C), not clue(C,x).

% An island is named after the cell of its clue.
island(I,I) :- clue(I,V), V != x.
island(I,D) :- island(I,C), next_to(C,D), land(D).

% Test

% The sea has no pool of 2 × 2 cells.
:- shaded((R,C)), shaded((R,C+1)), shaded((R+1,C)), shaded((R+1,C+1)).

% The sea is in one piece.
:- cut_off(sea,C).

% Every island has a clue.
:- land(C), not island(_,C).

% No island has two clues.
:- island(I,C), clue(C,_), C != I.

% An island has as many cells as its clue says.
:- clue(I,N), N != x, N != "?", #count { C : island(I,C) } != N.

% Display

#show shaded/1.
