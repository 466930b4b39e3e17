% How new Slitherlinks are made. Only `solve generate` reads this, with rules.lp.

#program answer.

% A loop that passes most cells makes a better puzzle.
passed(Cell) :- side(Cell,(C,D)), fence(C,D).
#heuristic passed(Cell). [1,true]

#program clues.

fits(Cell,N) :- cell(Cell), N = #count { C,D : side(Cell,(C,D)), fence(C,D) }.
