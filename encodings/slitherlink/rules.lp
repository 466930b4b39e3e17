% Slitherlink: join neighbouring dots, across and down, into one loop that never touches or crosses itself. A number
% says how many of the four sides of its cell the loop takes. A cell with no number may have any.
%
% Input   cell(C)     C = (Row,Column) is a cell
%         clue(C,V)   V is a number, "?" for an unknown one, or x where C is no part of the grid
% Output  fence(C,D)  the loop runs between C < D, one of which may lie outside the grid
%
% Run     solve export grid.txt --puzzle slitherlink --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ name     fences
%@ guess
%@ clues    0..4 ? x
%@ walls    no
%@ usual    10x10
%@ draw     grid as dots
%@ address  digits slither slitherlink
%@ pzprv3   clues colours fences

#include "common/cycle.lp".
#defined clue/2.

% Generate

side((R,C), ((R-1,C),(R,C); (R,C),(R+1,C); (R,C-1),(R,C); (R,C),(R,C+1))) :- cell((R,C)), not clue((R,C),x).
{ fence(C,D) } :- side(_,(C,D)).

% Define

% A fence is a line between two corners. A corner is named after the cell below it and to its right.
line((R,C),(R,C+1)) :- fence((R-1,C),(R,C)).
line((R,C),(R+1,C)) :- fence((R,C-1),(R,C)).

% Test

% A number counts the lines round its cell.
:- clue(Cell,N), N = 0..4, #count { C,D : side(Cell,(C,D)), fence(C,D) } != N.

% Display

#show fence/2.
