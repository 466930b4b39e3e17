% Cuts the grid into connected pieces, each named after one of its cells, its head.
%
% Input    may_join(C,I)  the cell C may lie in the piece of I; any cell with may_join(I,I) may be a head
% Chooses  piece(C,I)     it does
% Defines  head(I)        I is a head
%          same(C,D)      the neighbours C and D lie in one piece

#include "setting.lp".

#program answer.

{ piece(C,I) : may_join(C,I) } = 1 :- cell(C), not sketched(rooms).
head(I) :- piece(I,I).

attached(I,I) :- head(I).
borders_on(D,I) :- attached(C,I), abuts(C,D), may_join(D,I).
attached(C,I) :- borders_on(C,I), piece(C,I).
:- piece(C,I), not attached(C,I).
:- piece(C,I), not head(I).

same(C,D) :- abuts(C,D), C < D, piece(C,I), piece(D,I).
same(C,D) :- abuts(C,D), C < D, sketched(rooms), room(C,I), room(D,I).
same(D,C) :- same(C,D).
:- same(C,D), image(C,E), image(D,F), not same(E,F).

varies(C,with(D)) :- same(C,D).
