% How a new Skyscrapers is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-square.lp".

#program answer.

varies(C,N) :- label(C,N).

#program clues.

% A tower that stands K steps from a side is seen unless a taller one stands before it.
tower(top,C,R,N; left,R,C,N; bottom,C,-R,N; right,R,-C,N) :- label((R,C),N).
covered(Side,I,K) :- tower(Side,I,K,N), tower(Side,I,Before,M), Before < K, M > N.
fits(outside_clue(Side,I,N)) :-
    tower(Side,I,_,_), N = #count { K : tower(Side,I,K,_), not covered(Side,I,K) }.

% Most grids above 5 × 5 need some towers too, and so do easy puzzles.
fits(C,N) :- label(C,N), luck(C,L), size(Side,_), L < 12 * (Side-5).
fits(C,N) :- label(C,N), difficulty(easy).
favours(outside_clue(Side,I,N)) :- fits(outside_clue(Side,I,N)).
