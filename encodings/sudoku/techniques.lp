% What players of Sudoku know. Boxes are houses, as rows and columns are.

#include "common/techniques-latin.lp".

#program techniques.

drawn(label(C,N)) :- clue(C,N), digit(N).

in_house(box(Box),C) :- in_box(C,Box).
