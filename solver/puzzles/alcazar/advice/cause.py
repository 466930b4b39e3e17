"""The form in which a reason for an impossible board is given."""

from typing import NamedTuple

import numpy as np

from solver.core.arrays import Mask
from solver.puzzles.alcazar.board import ArrayBoard

CHESSBOARD = "Colour the cells like a chessboard, the top left one dark; the path alternates colours."


class Reason(NamedTuple):
    kind: str
    words: str
    cells: Mask  # to be marked; a wall that helps must touch one of them


def cells_among(board: ArrayBoard, nodes: Mask) -> Mask:
    cells = np.zeros_like(board.cells)
    cells[board.cells] = nodes[: board.size]
    return cells
