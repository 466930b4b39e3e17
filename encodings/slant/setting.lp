% How a new Slant is made. Only `solve generate` reads this, with rules.lp.

#program clues.

fits(corner_clue(P,N)) :- corner(P), N = #count { Q : link(P,Q) }.
