% Fillomino: write a number in every cell, so that each region of equal numbers has that many cells.
%
% Input   cell(C)     C = (Row,Column) is a cell
%         clue(C,N)   the number N is given in C; a region may have any number of clues, or none
% Output  label(C,N)  C holds N
%
% Run     solve export grid.txt --puzzle fillomino --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues    1.. ?
%@ walls    no
%@ usual    8x8
%@ draw     grid as dashes
%@ address  numbers fillomino

#include "common/grid.lp".
#include "common/givens.lp".

% Generate

% A region with no clue may be as large as the room that the others leave.
given(N) :- clue(_,N), N != "?".
number(N) :- given(N).
number(1..Room) :- Room = #sum { 1,C : cell(C); -N : given(N), size(H,W), N <= H*W }.

% A cell holds one number.
{ label(C,N) : number(N) } = 1 :- cell(C).

% Define

alike(C,D) :- edge(C,D), label(C,N), label(D,N).

region(C,C) :- cell(C).
region(C,E) :- region(C,D), alike(D,E).
region(C,D) :- region(C,E), alike(D,E).

% Test

% A region of equal numbers has as many cells as its number says.
:- cell(C), #sum { 1,D : region(C,D); -N : label(C,N) } != 0.

% Display

#show label/2.
