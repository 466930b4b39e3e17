% How a new Suguru is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".
#include "common/setting-borders.lp".

#program answer.

% Most rooms have five cells, numbered from 1.
largest(5).
{ label(C,1..5) } = 1 :- cell(C), not sketched(rooms).
holds(I,N) :- piece(C,I), label(C,N).
:- exceeds(I,K), not holds(I,K+1).
:- holds(I,N), not exceeds(I,N-1).
:- Cells = #count { C : cell(C) }, #count { I : head(I) } > Cells/4 + 1.

#program clues.

fits(C,N) :- label(C,N).

% Published puzzles give a quarter of the cells or so, which is more than one solution needs.
fewest(H*W * (20 + L/12) / 100) :- size(H,W), luck((0,0),L), not harder.
