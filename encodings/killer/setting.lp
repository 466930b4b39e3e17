% How a new Killer Sudoku is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-small.lp".
#include "common/setting-borders.lp".

#program answer.

% A cage has from two to five cells, whose numbers differ. The numbers are drawn first.
largest(5).
wish(I,2 + L*L/3300) :- luck(I,L), not harder.
wish(I,2 + (L+10)/32) :- luck(I,L), harder.
:- area(I,1), not size(1,1).
holds(I,N,C) :- piece(C,I), label(C,N).
:- head(I), digit(N), #count { C : holds(I,N,C) } > 1.
#heuristic label(C,N). [10000,level]

#program clues.

stays(clue(At,Sum)) :- corner(At,I), Sum = #sum { N,C : room(C,I), label(C,N) }.
