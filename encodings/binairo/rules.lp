% Binairo: fill every cell with one of two digits. Each digit takes half of every row and half of every column, rounded
% up or down if the length is odd. No three equal digits follow each other in a row or column.
%
% Input   cell(C)     C = (Row,Column) is a cell
%         clue(C,N)   the digit N is given in C; the digits are 0 and 1 if a 0 is given, and otherwise 1 and 2
% Output  label(C,N)  C holds N
%
% Run     solve export grid.txt --puzzle binairo --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ clues  0..2
%@ alias  0 . if 2
%@ alias  2 . if 0
%@ walls  no
%@ usual  10x10

#const distinct = 0.  % with 1, no two rows and no two columns are alike

#include "common/givens.lp".
#include "common/lines.lp".

% Generate

counts_from_zero :- clue(_,0).
digit(0..1) :- counts_from_zero.
digit(1..2) :- not counts_from_zero.

% A cell holds one of the two digits.
{ label(C,N) : digit(N) } = 1 :- cell(C).

% Define

lines_differ :- distinct = 1.
rows_differ(R,S)    :- lines_differ, label((R,C),1), cell((S,C)), not label((S,C),1).
columns_differ(C,D) :- lines_differ, label((R,C),1), cell((R,D)), not label((R,D),1).

% Test

% No three equal digits follow each other in a row or column.
:- label((R,C),N), label((R,C+1),N), label((R,C+2),N).

% No three equal digits follow each other in a row or column.
:- label((R,C),N), label((R+1,C),N), label((R+2,C),N).

% Each digit fills half of a row or column, rounded up or down.
:- row(R), size(_,W), digit(N), #count { C : label((R,C),N) } > (W+1)/2.

% Each digit fills half of a row or column, rounded up or down.
:- column(C), size(H,_), digit(N), #count { R : label((R,C),N) } > (H+1)/2.

% No two rows and no two columns are alike.
:- row(R), row(S), R < S, lines_differ, not rows_differ(R,S), not rows_differ(S,R).

% No two rows and no two columns are alike.
:- column(C), column(D), C < D, lines_differ, not columns_differ(C,D), not columns_differ(D,C).

% Display

#show label/2.
