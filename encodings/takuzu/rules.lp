% Takuzu: fill every cell with one of two digits. Each digit takes half of every row and half of every column, rounded
% up or down if the length is odd. No three equal digits follow each other in a row or column. No two rows are alike,
% and no two columns.
%
% Input   cell(C)     C = (Row,Column) is a cell
%         clue(C,N)   the digit N is given in C; the digits are 1 and 2 if a 2 is given, and otherwise 0 and 1
% Output  label(C,N)  C holds N
%
% Run     solve export grid.txt --puzzle takuzu --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues  0..2
%@ alias  0 . if 2
%@ alias  2 . if 0
%@ walls  no
%@ usual  8x8

#include "binairo/rules.lp".

% Define

lines_differ.
counts_from_zero :- not clue(_,2).
