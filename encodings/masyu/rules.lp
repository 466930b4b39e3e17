% Masyu: draw one loop through the centres of cells, across and down, that passes through every pearl. It never touches
% or crosses itself, and need not visit every cell. It goes straight through a white pearl, and turns in the cell before
% it, the cell after it, or both. It turns on a black pearl, and goes straight through both the cell before it and the
% cell after it.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is w for a white pearl, b for a black one, or x where C is no part of the grid
%         wall(C,D)  a wall parts C and D
% Output  step(C,D)  the loop joins the neighbours C < D
%
% Run     solve export grid.txt --puzzle masyu --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ guess
%@ clues    w b x
%@ alias    ○ w
%@ alias    ● b
%@ pearls   w b
%@ usual    10x10
%@ draw     grid as dashes
%@ address  pearls masyu mashu pearl
%@ pzprv3   clues steps

#include "common/loop.lp".
#defined clue/2.

% Define

straight((R,C)) :- step((R,C-1),(R,C)), step((R,C),(R,C+1)).
straight((R,C)) :- step((R-1,C),(R,C)), step((R,C),(R+1,C)).

% Test

% The loop passes through every pearl.
:- clue(C,(w;b)), not on_loop(C).

% The loop stays on the grid.
:- clue(C,x), on_loop(C).

% The loop goes straight through a white pearl.
:- clue(C,w), not straight(C).

% The loop turns just before a white pearl, or just after it.
:- clue(C,w), straight(D) : link(C,D).

% The loop turns on a black pearl.
:- clue(C,b), straight(C).

% The loop goes straight through the cells before and after a black pearl.
:- clue(C,b), link(C,D), not straight(D).

% Display

#show step/2.
