% How a new Country Road is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".
#include "common/setting-borders.lp".

#program answer.

% The loop is drawn first, through most cells. Then each room takes a stretch of it.
% Smaller rooms make it easier.
largest(10) :- not gentler.
largest(7) :- gentler.
wish(I,4 + L/15) :- luck(I,L), not gentler.
wish(I,3 + L/25) :- luck(I,L), gentler.
:- size(H,W), #count { I : area(I,1) } > H*W/40 + 1, H*W > 30.
#heuristic step(C,D). [10000,level]
:- cell(C), not on_loop(C), not sketched(rooms), #count { D : next_to(C,D), not on_loop(D) } > 1.
border(C,D) :- edge(C,D), not same(C,D).
leaves(C,D; D,C) :- step(C,D), not same(C,D).
:- head(I), #count { C,D : piece(C,I), leaves(C,D) } != 2.

:- link(C,D), image(C,E), image(D,F), not link(E,F).

varies(C,to(D)) :- link(C,D).

#program clues.

% Higher numbers are rare in published puzzles.
fits(At,N) :- corner(At,I), N = #count { C : room(C,I), on_loop(C) }, N <= 8.

% An easy puzzle keeps all its numbers.
fewest(H*W) :- size(H,W), difficulty(easy).
