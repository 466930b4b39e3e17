% How a new Star Battle is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-large.lp".
#include "common/setting-borders.lp".

#program answer.

% The stars are drawn first. Each room grows from its first star, and takes the nearest others.
span(5+stars).
marked(C) :- label(C,star).
#heuristic label(C,star). [300,level]
#heuristic piece(C,I) : steps(I,C,K), K > 0, label(C,star), label(I,star). [250-K,true]
:- head(I), not label(I,star).
:- piece(C,I), label(C,star), C < I.
:- piece(C,I), label(C,star), steps(I,C,K), K > 2*stars + 1.
:- head(I), #count { C : piece(C,I), label(C,star) } != stars.

% A room of one or two cells would give its star away.
:- head(I), size(Side,_), Side > 4, #count { C : piece(C,I) } < 3.
