% Sudoku: fill the grid with the numbers from 1 up to its side, so that each stands once in every row, every column and
% every box. The boxes are the areas inside heavy lines.
%
% Input   cell(C)       C = (Row,Column) is a cell
%         clue(C,N)     the number N is given in C
%         box(C,Box)    C lies in Box
%         room(C,Room)  C lies in Room; only in a jigsaw
% Output  label(C,N)    C holds N
%
% Run     solve export grid.txt --puzzle sudoku --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks   clues rooms?
%@ clues    1.. ?
%@ boxes
%@ letters
%@ alias    X .
%@ alias    x .
%@ alias    * .
%@ claim    9x9 17
%@ name     jigsawsudoku
%@ walls    no
%@ usual    9x9
%@ address  numbers sudoku

#include "common/latin.lp".
#include "common/givens.lp".
#defined box/2.
#defined room/2.

% Define

digit(1..N) :- size(N,_).

in_box(C,Box) :- room(C,Box).
in_box(C,Box) :- box(C,Box), not room(_,_).

% Generate

% A cell holds one number.
{ label(C,N) : digit(N) } = 1 :- cell(C).

% Test

% Each number stands once in each box.
:- in_box(Box,Box), digit(N), #count { C : in_box(C,Box), label(C,N) } != 1.

% Display

#show label/2.
