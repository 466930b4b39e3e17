% How a new Star Battle is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-large.lp".
#include "common/setting-rooms.lp".

#program answer.

% The stars are drawn first. Each room grows from one of its own.
span(4+2*stars).
marked(C) :- label(C,star).
#heuristic label(C,star). [300,level]
#heuristic head(I). [200,true]
:- head(I), not label(I,star).
:- head(I), #count { C : piece(C,I), label(C,star) } != stars.

% A room of one or two cells would give its star away.
:- head(I), size(Side,_), Side > 4, #count { C : piece(C,I) } < 3.
