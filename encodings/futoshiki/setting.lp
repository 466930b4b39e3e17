% How a new Futoshiki is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-square.lp".

#program answer.

varies(C,N) :- label(C,N).

#program clues.

fits(edge_clue((R,C),(R,C+1),"<")) :- label((R,C),N), label((R,C+1),M), N < M.
fits(edge_clue((R,C),(R,C+1),">")) :- label((R,C),N), label((R,C+1),M), N > M.
fits(edge_clue((R,C),(R+1,C),"^")) :- label((R,C),N), label((R+1,C),M), N < M.
fits(edge_clue((R,C),(R+1,C),v))   :- label((R,C),N), label((R+1,C),M), N > M.

% The signs do most of the work, so only some cells may give their number. A larger grid needs more of them.
fits(C,N) :- label(C,N), luck(C,L), size(Side,_), L < 5 * Side.
