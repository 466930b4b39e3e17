% How a new Slitherlink is made. Only `solve generate` reads this, with rules.lp.

#program answer.

% The loop passes most cells, and leaves a few for the 0s.
passed(Cell) :- side(Cell,(C,D)), fence(C,D).
#heuristic passed(C) : luck(C,L), L < 9. [2,false]
#heuristic passed(C) : luck(C,L), L >= 9. [1,true]

% It comes into every square of 2 × 2 cells that the sketch leaves open.
square((R,C),(R..R+1,C..C+1)) :- cell((R,C)), cell((R+1,C+1)).
:- square(S,S), not passed(C) : square(S,C); not clue(C,_) : square(S,C).

#program clues.

fits(Cell,N) :- cell(Cell), N = #count { C,D : side(Cell,(C,D)), fence(C,D) }.

% A 0 or a 3 tells most, so a gentler puzzle needs fewer clues if it keeps those.
favours(clue(Cell,N)) :- fits(Cell,N), N = (0;3), difficulty((easy;medium)).
