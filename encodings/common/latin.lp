% A Latin square: each number once in each row and in each column.
%
% Input  digit(N)    N is one of the numbers
%        label(C,N)  the cell C holds N

#include "lines.lp".

% The grid is square.
:- size(H,W), H != W.

% Each number stands once in each row and column.
:- row(R), digit(N), #count { C : label((R,C),N) } != 1.

% Each number stands once in each row and column.
:- column(C), digit(N), #count { R : label((R,C),N) } != 1.
