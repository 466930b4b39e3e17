"""The limits on a new board, and what is handed back with it."""

from solver.core.arrays import Mask
from solver.core.recipe import Made
from solver.errors import InputError
from solver.puzzles.alcazar.advice.deduce import grade
from solver.puzzles.alcazar.board import PASSAGE, ArrayBoard
from solver.puzzles.alcazar.graph import graph_of
from solver.settings import Options

MOST_CELLS_UNIQUE = 10_000
MOST_CELLS_SYMMETRIC = 900
MOST_CELLS_GRADED = 2500  # unless a difficulty is asked for
# The walls were chosen with SAT, so clingo checks them. Looking ahead settles most of a board with one solution.
CHECKER = Options(engine="clingo", clingo_options=["--lookahead=atom,1"])


def require_settable(cells: int, symmetry: str | None) -> None:
    if symmetry and cells > MOST_CELLS_SYMMETRIC:
        raise InputError(f"the limit for a symmetric puzzle is {MOST_CELLS_SYMMETRIC:,} cells")
    if cells > MOST_CELLS_UNIQUE:
        raise InputError(
            f"the limit for a puzzle with one solution is {MOST_CELLS_UNIQUE:,} cells; "
            "--walls 0.3 makes a solvable board of any size"
        )


def made(board: ArrayBoard, route: Mask, unique: bool = True, difficulty: str | None = None) -> Made[ArrayBoard, Mask]:
    if unique and difficulty is None and board.size <= MOST_CELLS_GRADED:
        difficulty = grade(graph_of(board))
    shape = "closed loop" if board.loop else "path from one door (a gap in the border) to another"
    return Made(
        board,
        route & (board.plan == PASSAGE),
        checker=CHECKER if unique else None,
        difficulty=difficulty,
        task=f"Draw one {shape} that visits every cell once, and crosses no wall.",
    )
