% How Killer Sudoku is drawn with `-c diagonals=1`. This is read with rules.lp.

#include "common/drawing-diagonals.lp".
