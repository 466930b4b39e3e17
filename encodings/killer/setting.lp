% How a new Killer Sudoku is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-square.lp".
#include "common/setting-small.lp".
#include "common/setting-borders.lp".

#program request.

refused("its cages cannot tell its two answers apart; 4x4 has puzzles") :- size(2,2).

#program answer.

% A cage has from two to five cells, whose numbers differ. The numbers are drawn first.
% An easy puzzle has smaller cages, and a few of one cell to start from. A hard one has few of two cells.
largest(5) :- not difficulty(easy).
largest(3) :- difficulty(easy).
wish(I,2 + L*L/3300) :- luck(I,L), not difficulty(_).
wish(I,2 + L/38) :- luck(I,L), difficulty(hard).
wish(I,2 + L*L/5000) :- luck(I,L), difficulty(medium).
wish(I,1 + (L+60)/64) :- luck(I,L), difficulty(easy).
:- area(I,1), not size(1,1), not difficulty(easy).
:- size(Side,_), #count { I : area(I,1) } > Side*2/3 + 1.
holds(I,N,C) :- piece(C,I), label(C,N).
:- head(I), digit(N), #count { C : holds(I,N,C) } > 1.
#heuristic label(C,N). [10000,level]

#program clues.

stays(clue(At,Sum)) :- corner(At,I), Sum = #sum { N,C : room(C,I), label(C,N) }.
