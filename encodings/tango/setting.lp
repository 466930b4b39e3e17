% How a new Tango is made. Only `solve generate` reads this, with rules.lp.

#program clues.

neighbours((R,C),(R,C+1; R+1,C)) :- cell((R,C)).

fits(C,S) :- label(C,S).
fits(edge_clue(C,D,"=")) :- neighbours(C,D), label(C,S), label(D,S).
fits(edge_clue(C,D,x))   :- neighbours(C,D), label(C,S), label(D,T), S != T.

% Unless a harder one is asked for, a puzzle has about as many clues as published ones, although some are spare.
fewest(H*W * (36 + L/10) / 100) :- size(H,W), luck((0,0),L), not difficulty(medium), not difficulty(hard).
