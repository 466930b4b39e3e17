% How a new Takuzu is made. Only `solve generate` reads this, with rules.lp.

#program clues.

fits(C,N) :- label(C,N).

% A new one is written with 0 and 1.
:- label(_,2).
