% How a new Slant is made. Only `solve generate` reads this, with rules.lp.

#program clues.

fits(corner_clue(P,N)) :- corner(P), N = #count { Q : link(P,Q) }.

% Published puzzles have a number for every second cell, or more.
fewest(H*W * (50 + L/20) / 100) :- size(H,W), luck((0,0),L), not difficulty(_).
