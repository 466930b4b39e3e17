"""How to mend an impossible board with the fewest changes."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from solver.core import progress
from solver.core.arrays import Mask
from solver.errors import WrongAnswer
from solver.puzzles.alcazar.advice.search import smallest_sets, some_solutions
from solver.puzzles.alcazar.board import DOOR, PASSAGE, SIDES, Board, cells_beside
from solver.puzzles.alcazar.graph import graph_of

MOST_REPAIRS = 200
MOST_CELLS_SOLVED = 200_000  # in all; so a large board gets fewer repairs listed


class Repair(NamedTuple):
    walls: list[int]  # inner walls to take out
    doors: list[int]  # outer walls to make doors of
    unique: bool


def repairs(board: Board, culprits: Mask) -> tuple[list[Repair], bool]:
    """The smallest repairs, those that leave one solution first, and whether these are all of them."""
    most = max(1, min(MOST_REPAIRS, MOST_CELLS_SOLVED // board.size))
    found = list(islice(_repairs(board, culprits), most + 1))
    return sorted(found, key=lambda repair: (not repair.unique, repair))[:most], len(found) <= most


def _repairs(board: Board, culprits: Mask) -> Iterator[Repair]:
    changes = board.inner_walls
    if some_solutions(_changed(board, changes), 1):
        # One wall is the usual case, and trying each is quick on a board of any size.
        single = False
        for wall in np.flatnonzero(changes & (cells_beside(culprits) > 0)).tolist():
            if repair := _tried(board, [wall]):
                single = True
                yield repair
        if single:
            return
    else:
        changes = changes | _new_doors(board)
        if board.loop or not some_solutions(_changed(board, changes), 1):
            return
    graph = graph_of(_changed(board, changes))
    for edges, _ in smallest_sets(graph, np.flatnonzero(changes.flat[graph.gaps]), when_used=True):
        if (repair := _tried(board, sorted(graph.gaps[edges].tolist()))) is None:
            raise WrongAnswer("a repair was found that does not make the board solvable")
        yield repair


def _new_doors(board: Board) -> Mask:
    """An outer wall for each cell that could do with a door."""
    doors, outer = np.zeros_like(board.drawn), board.outer_walls
    lacking = (2 if board.size == 1 else 1) - board.doors.astype(int)
    for side in SIDES:
        here = outer[side] & board.cells & (lacking > 0)
        doors[side] |= here
        lacking -= here
    return doors


def _changed(board: Board, walls: Mask) -> Board:
    return board.with_gaps(walls & board.inner_walls, PASSAGE).with_gaps(walls & board.outer_walls, DOOR)


def _tried(board: Board, gaps: list[int]) -> Repair | None:
    progress.report("trying repairs")
    if not (solutions := some_solutions(_changed(board, board.mask(gaps)), 2)):
        return None
    inner = board.inner_walls.ravel()
    return Repair([gap for gap in gaps if inner[gap]], [gap for gap in gaps if not inner[gap]], len(solutions) == 1)
