% Cave: shade the rock round one cave. The cave is all the unshaded cells; it holds every number, and is joined through
% the sides of its cells. All rock is joined in that way to the edge of the grid. A number counts the cells that it sees
% along its row and column before rock or the edge blocks the view, itself included.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is a number, or "?" for an unknown one
% Output  shaded(C)  C is rock, outside the cave
%
% Run     solve export grid.txt --puzzle cave --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ name     corral
%@ clues    1.. ?
%@ walls    no
%@ usual    10x10
%@ draw     grid as dashes
%@ address  numbers cave bag corral
%@ pzprv3   clues shaded

#include "common/regions.lp".
#include "common/sight.lp".
#defined clue/2.

% Generate

{ shaded(C) } :- cell(C), not clue(C,_).

% Define

in_region(cave,C) :- cell(C), not shaded(C).

looks(C,(n;s;e;w)) :- clue(C,N), N != "?".
opaque(C) :- shaded(C).

% A cell at the edge of the grid has fewer than four neighbours.
outside(C) :- shaded(C), #count { D : next_to(C,D) } < 4.
outside(D) :- outside(C), next_to(C,D), shaded(D).

% Test

% There is a cave.
:- not in_region(cave,_).

% The cave is in one piece.
:- cut_off(cave,C).

% Shaded cells are joined to the edge of the grid.
:- shaded(C), not outside(C).

% A number counts the cells that it sees in its row and column, itself included.
:- clue(C,N), N != "?", #count { D : sees(C,D) } != N.

% Display

#show shaded/1.
