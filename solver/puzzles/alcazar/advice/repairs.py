"""How to mend an impossible board with the fewest changes."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from solver.core import progress
from solver.core.arrays import Cell, Mask
from solver.errors import WrongAnswer
from solver.puzzles.alcazar.advice.reshape import off_a_long_route, reshaped, small_changes
from solver.puzzles.alcazar.advice.search import smallest_sets, some_solutions
from solver.puzzles.alcazar.board import DOOR, PASSAGE, SIDES, ArrayBoard, cells_beside
from solver.puzzles.alcazar.graph import graph_of

MOST_REPAIRS = 200
MOST_CELLS_SOLVED = 200_000  # in all; so a large board gets fewer repairs listed
MOST_CELLS_RESHAPED = 50_000  # likewise, for each number of cells that are blocked or freed


class Repair(NamedTuple):
    walls: list[int]  # inner walls to take out
    doors: list[int]  # outer walls to make doors of
    unique: bool
    cells: Sequence[Cell] = ()  # to block if they are free, and to free if they are blocked


class Repairs(NamedTuple):
    found: list[Repair]  # those that leave one solution first
    complete: bool  # there are no others of their size
    fewest: bool = True  # there are no smaller ones


def repairs(board: ArrayBoard, culprits: Mask) -> Iterator[Repairs]:
    """The smallest repairs, again and again as more are found. The last list is the whole answer."""
    most = max(1, min(MOST_REPAIRS, MOST_CELLS_SOLVED // board.size))
    found: list[Repair] = []
    for repair in islice(_repairs(board, culprits), most + 1):
        found = _ranked([*found, repair])
        yield Repairs(found[:most], False)
    yield Repairs(found[:most], len(found) <= most) if found else _of_shape(board, culprits, most)


def _ranked(found: list[Repair]) -> list[Repair]:
    return sorted(found, key=lambda repair: (not repair.unique, repair))


def _of_shape(board: ArrayBoard, culprits: Mask, most: int) -> Repairs:
    """The fewest cells to change, and then the fewest walls."""
    tries = max(1, MOST_CELLS_RESHAPED // board.size)
    fewest = True
    for changes in small_changes(board, culprits):
        tried = list(islice(changes, tries))
        found = list(islice(filter(None, (_with_cells(board, cells) for cells in tried)), most + 1))
        if found:
            least = min(len(repair.walls + repair.doors) for repair in found)
            best = _ranked([repair for repair in found if len(repair.walls + repair.doors) == least])
            return Repairs(best[:most], len(tried) < tries and len(found) <= most, fewest)
        fewest = fewest and len(tried) < tries
    left_out = off_a_long_route(_changed(board, _all_changes(board)))
    repair = _with_cells(board, left_out) if left_out else None
    return Repairs([repair] if repair else [], complete=repair is None, fewest=False)


def _with_cells(board: ArrayBoard, cells: list[Cell]) -> Repair | None:
    board = reshaped(board, cells)
    if not board.size or not some_solutions(_changed(board, _all_changes(board)), 1):
        return None
    repair = _tried(board, []) or next(_repairs(board, np.zeros_like(board.cells)))
    return repair._replace(cells=cells)


def _all_changes(board: ArrayBoard) -> Mask:
    return board.inner_walls if board.loop else board.inner_walls | _new_doors(board)


def _repairs(board: ArrayBoard, culprits: Mask) -> Iterator[Repair]:
    """Those that leave the shape as it is."""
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
        changes = _all_changes(board)
        if board.loop or not some_solutions(_changed(board, changes), 1):
            return
    graph = graph_of(_changed(board, changes))
    for edges, _ in smallest_sets(graph, np.flatnonzero(changes.flat[graph.gaps]), when_used=True):
        if (repair := _tried(board, sorted(graph.gaps[edges].tolist()))) is None:
            raise WrongAnswer("a repair was found that does not make the board solvable")
        yield repair


def _new_doors(board: ArrayBoard) -> Mask:
    """An outer wall for each cell that could do with a door."""
    doors, outer = np.zeros_like(board.drawn), board.outer_walls
    lacking = (2 if board.size == 1 else 1) - board.doors.astype(int)
    for side in SIDES:
        here = outer[side] & board.cells & (lacking > 0)
        doors[side] |= here
        lacking -= here
    return doors


def _changed(board: ArrayBoard, walls: Mask) -> ArrayBoard:
    return board.with_gaps(walls & board.inner_walls, PASSAGE).with_gaps(walls & board.outer_walls, DOOR)


def _tried(board: ArrayBoard, gaps: list[int]) -> Repair | None:
    progress.report("trying repairs")
    if not (solutions := some_solutions(_changed(board, board.mask(gaps)), 2)):
        return None
    inner = board.inner_walls.ravel()
    return Repair([gap for gap in gaps if inner[gap]], [gap for gap in gaps if not inner[gap]], len(solutions) == 1)
