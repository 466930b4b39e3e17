% Norinori: shade exactly two cells in every room. Each shaded cell shares a side with exactly one other, so that they
% form dominoes. A domino may lie across a border, and dominoes may touch at their corners.
%
% Input   cell(C)       C = (Row,Column) is a cell
%         room(C,Room)  C lies in Room
%         clue(C,x)     C may not be shaded
% Output  shaded(C)     C is shaded
%
% Run     solve export grid.txt --puzzle norinori --to facts | CLINGOPATH=encodings clingo - rules.lp
%
% The option keeps clingo from turning small counts into plain rules, which takes longer here than it saves.
% Options --trans-ext=no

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
