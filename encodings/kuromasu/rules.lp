% Kuromasu: shade some empty cells, so that each number counts the cells that it sees, itself included. It sees along
% its row and column, until a shaded cell or the edge blocks the view. Shaded cells share no side, and the unshaded
% cells are all joined through their sides.
%
% Input   cell(C)    C = (Row,Column) is a cell
%         clue(C,V)  V is a number, or "?" for an unknown one
% Output  shaded(C)  C is shaded
%
% Run     solve export grid.txt --puzzle kuromasu --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ name     kurodoko
%@ clues    1.. ?
%@ walls    no
%@ usual    9x9
%@ draw     clues 0.. ? as circled
%@ address  numbers kurodoko kuromasu
%@ pzprv3   clues shaded

#include "common/regions.lp".
#include "common/sight.lp".
#defined clue/2.

% Generate

{ shaded(C) } :- cell(C), not clue(C,_).

% Define

in_region(unshaded,C) :- cell(C), not shaded(C).

looks(C,(n;s;e;w)) :- clue(C,N), N != "?".
opaque(C) :- shaded(C).

% Test

% Shaded cells are not neighbours.
:- shaded(C), next_to(C,D), shaded(D).

% The unshaded cells are in one piece.
:- cut_off(unshaded,C).

% A number counts the cells that it sees in its row and column, itself included.
:- clue(C,N), N != "?", #count { D : sees(C,D) } != N.

% Display

#show shaded/1.
