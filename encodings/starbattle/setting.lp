% How a new Star Battle is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-square.lp".
#include "common/setting-large.lp".
#include "common/setting-borders.lp".

#program request.

refused("the stars cannot keep apart; a side needs four cells for each star of a row") :-
    size(Side,Side), 1 < Side, Side < 4*stars.
refused("its one answer would be mirrored too, and then stars would touch; --symmetry rotate has puzzles") :-
    symmetry(mirror), not size(1,1).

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

% A room of one or two cells would give its star away. Symmetric rooms seldom leave one solution without some help,
% so there a room may have two cells, and the rooms at the top are kept small.
:- head(I), size(Side,_), Side > 4, not image(_,_), #count { C : piece(C,I) } < 3.
:- head(I), size(Side,_), Side > 4, #count { C : piece(C,I) } < 2.
:- head((R,K)), R < 2, image(_,_), stars = 1, #count { C : piece(C,(R,K)) } > 4, size(Side,_), Side > 5.

% As in published puzzles, no room is larger than two and a half lines. On a larger grid that takes too long.
:- head(I), size(Side,_), Side <= 8, plain, #count { C : piece(C,I) } > Side * 5/2.
