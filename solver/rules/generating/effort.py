"""How long the search for one puzzle may go on.

Effort is about microseconds. It is counted and not timed, so that a seed gives the same puzzle on every machine.
"""

from solver.board.model import Board

MOST_EFFORT = 30_000_000  # at a puzzle's usual size; other sizes get it in proportion
MOST_EFFORT_IF_CRAMPED = 600_000
MOST_CELLS_OF_A_CRAMPED_GRID = 12
FEWEST_CELLS_PAID_FOR = 12  # on a smaller grid, the fixed costs outweigh those of the cells

# What each piece of work costs, for each cell of the grid.
TO_DRAW = 2000
TO_FAIL_TO_DRAW = 8000
TO_REDRAW = 400
TO_RULE_OUT_RIVALS = 1000
TO_COUNT_CONFLICTS = 150

TO_TRY_A_CLUE = 2000  # whatever the size of the grid


class Effort:
    def __init__(self, sketch: Board) -> None:
        cells = len(sketch.cells)
        width, height = sketch.declared.usual or (sketch.width, sketch.height)
        self.spent = 0.0
        self.has_found_any = False  # a puzzle with one solution, at whatever level
        self._cells = max(cells, FEWEST_CELLS_PAID_FOR)
        self._most = MOST_EFFORT * self._cells / (width * height)
        self._is_cramped = cells <= MOST_CELLS_OF_A_CRAMPED_GRID or min(sketch.height, sketch.width) <= 2

    def spend_on_each_cell(self, amount: int) -> None:
        self.spent += amount * self._cells

    @property
    def is_left(self) -> bool:
        """A tiny or narrow grid has few drafts to try. If none of the first has one solution, it is soon refused."""
        return self.spent < (MOST_EFFORT_IF_CRAMPED if self._is_cramped and not self.has_found_any else self._most)
