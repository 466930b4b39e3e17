% Futoshiki: write a number in each box, from 1 up to the number of boxes in a row. Each number stands once in every
% row and once in every column. A sign between two boxes points at the smaller of their numbers.
%
% Input   cell(C)              C = (Row,Column) is a cell
%         clue(C,N)            the number N is given in C
%         edge_clue(C,D,Sign)  "<" or ">" stands between C and D in a row, or "^" or v between them in a column
% Output  label(C,N)           C holds N
%
% Run     solve export grid.txt --puzzle futoshiki --to facts | CLINGOPATH=encodings clingo - rules.lp

%@ blocks  clues across down
%@ clues   1.. < > ^ v
%@ only    clues 1..
%@ only    across < >
%@ only    down ^ v
%@ alias   ∧ ^
%@ alias   ∨ v
%@ name    unequal hutoshiki
%@ walls   no
%@ usual   5x5
%@ draw    grid as nothing

#include "common/latin.lp".
#include "common/givens.lp".
#defined edge_clue/3.

% Define

digit(1..N) :- size(N,_).

smaller(C,D) :- edge_clue(C,D,("<";"^")).
smaller(D,C) :- edge_clue(C,D,(">";v)).

% Generate

% A cell holds one number.
{ label(C,N) : digit(N) } = 1 :- cell(C).

% Test

% A sign points at the smaller of two numbers.
:- smaller(C,D), label(C,N), not label(D,M) : digit(M), M > N.

% A sign points at the smaller of two numbers.
:- smaller(C,D), label(D,N), not label(C,M) : digit(M), M < N.

% Display

#show label/2.
