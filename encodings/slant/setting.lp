% How a new Slant is made. Only `solve generate` reads this, with rules.lp.

#program clues.

fits(corner_clue(P,N)) :- corner(P), N = #count { Q : link(P,Q) }.

% Published puzzles have a number for every second cell, or more.
fewest(H*W * (50 + L/20) / 100) :- size(H,W), luck((0,0),L), not difficulty(_).

% A 2 inside the grid, or a 1 on its frame, tells least.
favours(corner_clue(P,N)) :- fits(corner_clue(P,N)), difficulty(easy), P = (R,C),
                             #count { D : D = (R-1..R,C-1..C), cell(D) } != 2*N.
