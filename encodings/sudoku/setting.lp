% How a new Sudoku is made. Only `solve generate` reads this, with rules.lp.

#program clues.

fits(C,N) :- label(C,N).
