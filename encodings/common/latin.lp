% A Latin square: each number once in each row and in each column.
%
% Input  digit(N)    N is one of the numbers
%        label(C,N)  the cell C holds N

#const diagonals = 0.  % with 1, the two diagonals count as lines too

#include "lines.lp".

% The grid is square.
:- size(H,W), H != W.

% Each number stands once in each row and column.
:- row(R), digit(N), #count { C : label((R,C),N) } != 1.

% Each number stands once in each row and column.
:- column(C), digit(N), #count { R : label((R,C),N) } != 1.

diagonal(falling;rising) :- diagonals = 1.
on(falling,(R,R))    :- diagonal(falling), row(R).
on(rising,(R,W-1-R)) :- diagonal(rising), row(R), size(_,W).

% Each number stands once on each diagonal.
:- diagonal(Way), digit(N), #count { C : on(Way,C), label(C,N) } != 1.
