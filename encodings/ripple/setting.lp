% How a new Ripple Effect is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".
#include "common/setting-borders.lp".

#program answer.

% A room has up to six cells, numbered from 1.
largest(6).
wish(I,3 + L/25) :- luck(I,L).
{ label(C,1..6) } = 1 :- cell(C), not sketched(rooms).
holds(I,N) :- piece(C,I), label(C,N).
:- exceeds(I,K), not holds(I,K+1).
:- holds(I,N), not exceeds(I,N-1).

#program clues.

fits(C,N) :- label(C,N).

% Published puzzles give more numbers than they need, among them a high one.
fewest(H*W * (12 + L/8) / 100) :- size(H,W), luck((0,0),L), not harder.
stays(clue(C,N)) :- (N,_,C) = #max { (M,L,D) : label(D,M), luck(D,L) }.
