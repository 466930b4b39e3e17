% How a new Fillomino is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".

#program layout.

% Regions have up to eight cells, and two of one size do not touch.
largest(8).
wish(I,1 + L/13) :- luck(I,L).
label(C,N) :- piece(C,I), area(I,N).
:- abuts(C,D), C < D, label(C,N), label(D,N), not same(C,D).
:- clue(C,N), N != "?", not label(C,N).

#program clues.

fits(C,N) :- label(C,N).
