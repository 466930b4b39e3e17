% How a new Sudoku is made. Only `solve generate` reads this, with rules.lp.

#include "common/setting-square.lp".

#program request.

refused("singles solve every grid so small; 9x9 has all levels") :- size(Side,_), Side <= 4, difficulty((medium;hard)).

#program clues.

fits(C,N) :- label(C,N).

% A beginner is given four numbers in nine, which leaves several moves at every turn.
fewest(H*W * 4/9) :- size(H,W), difficulty(easy).
