"""How to mend an impossible board with the fewest changes: of walls, of doors, or else of its shape."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, pairwise
from typing import NamedTuple

import numpy as np

from solver.core import progress
from solver.core.arrays import Cell, Mask, cells_of
from solver.core.spots import cells_beside
from solver.errors import WrongAnswer
from solver.puzzles.alcazar.advice import smallest_sets, some_solutions
from solver.puzzles.alcazar.board import DOOR, PASSAGE, ArrayBoard
from solver.puzzles.alcazar.graph import graph_of

MOST_REPAIRS = 200
MOST_CELLS_SOLVED = 200_000  # all repairs together are tested on this many cells, so a large board gets fewer
MOST_CELLS_RESHAPED = 50_000  # the same limit for the repairs that block or free a certain number of cells
MOST_CELLS_CHANGED = 3  # with more, there are too many sets of cells to try them all


class Repair(NamedTuple):
    walls: list[int]  # inner walls to take out
    doors: list[int]  # outer walls to make doors of
    unique: bool
    cells: Sequence[Cell] = ()  # each is blocked if it was free, and freed if it was blocked


class Repairs(NamedTuple):
    found: list[Repair]  # the repairs that leave one solution come first
    complete: bool  # there are no others of their size
    fewest: bool = True  # there are no smaller ones


def repairs(board: ArrayBoard, culprits: Mask) -> Iterator[Repairs]:
    """Yields the smallest repairs that are known, each time that one more is found. The last list is final."""
    most = max(1, min(MOST_REPAIRS, MOST_CELLS_SOLVED // board.size))
    found: list[Repair] = []
    for repair in islice(_repairs(board, culprits), most + 1):
        found = _ranked([*found, repair])
        yield Repairs(found[:most], False)
    yield Repairs(found[:most], len(found) <= most) if found else _of_shape(board, culprits, most)


def _ranked(found: list[Repair]) -> list[Repair]:
    return sorted(found, key=lambda repair: (not repair.unique, repair))


def _of_shape(board: ArrayBoard, culprits: Mask, most: int) -> Repairs:
    """Finds the repairs that change the fewest cells, and among those the fewest walls."""
    tries = max(1, MOST_CELLS_RESHAPED // board.size)
    blamed, fewest = np.argwhere(culprits)[:1], True
    places = sorted(cells_of(np.ones_like(board.cells)), key=lambda cell: np.abs(blamed - cell).sum())
    for size in range(1, MOST_CELLS_CHANGED + 1):
        tried = list(islice(_balancing(board, places, size), tries))
        found = list(islice(filter(None, (_with_cells(board, cells) for cells in tried)), most + 1))
        if found:
            least = min(len(repair.walls + repair.doors) for repair in found)
            best = _ranked([repair for repair in found if len(repair.walls + repair.doors) == least])
            return Repairs(best[:most], len(tried) < tries and len(found) <= most, fewest)
        fewest = fewest and len(tried) < tries
    left_out = _off_a_long_route(_changed(board, _all_changes(board)))
    repair = _with_cells(board, left_out) if left_out else None
    return Repairs([repair] if repair else [], complete=repair is None, fewest=False)


def _with_cells(board: ArrayBoard, cells: list[Cell]) -> Repair | None:
    board = reshaped(board, cells)
    if not board.size or not some_solutions(_changed(board, _all_changes(board)), 1):
        return None
    repair = _tried(board, []) or next(_repairs(board, np.zeros_like(board.cells)))
    return repair._replace(cells=cells)


def _all_changes(board: ArrayBoard) -> Mask:
    """The walls that a repair may open: all inner ones, and an outer one at each cell that lacks a door."""
    lacking = 0 if board.loop else board.ends_in_a_cell - board.doors.astype(int)
    return board.inner_walls | board.first_of(board.outer_walls, lacking)


def _repairs(board: ArrayBoard, culprits: Mask) -> Iterator[Repair]:
    """Yields the smallest repairs that block and free no cell."""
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


def _changed(board: ArrayBoard, walls: Mask) -> ArrayBoard:
    return board.with_gaps(walls & board.inner_walls, PASSAGE).with_gaps(walls & board.outer_walls, DOOR)


def _tried(board: ArrayBoard, gaps: list[int]) -> Repair | None:
    progress.report("trying repairs")
    if not (solutions := some_solutions(_changed(board, board.mask(gaps)), 2)):
        return None
    inner = board.inner_walls.ravel()
    return Repair([gap for gap in gaps if inner[gap]], [gap for gap in gaps if not inner[gap]], len(solutions) == 1)


def reshaped(board: ArrayBoard, cells: list[Cell]) -> ArrayBoard:
    """The board with these cells blocked if they are free, and freed if they are blocked."""
    shape = board.cells.copy()
    for cell in cells:
        shape[cell] = not shape[cell]
    return replace(ArrayBoard.build(shape, board.inner_walls, board.plan == DOOR), loop=board.loop)


def _balancing(board: ArrayBoard, places: list[Cell], size: int) -> Iterator[list[Cell]]:
    """Yields each set of `size` cells whose change would let the dark and light cells balance."""
    # To free a dark cell, or to block a light one, raises the surplus of dark cells.
    raising = [cell for cell in places if board.cells[cell] == sum(cell) % 2]
    lowering = [cell for cell in places if board.cells[cell] != sum(cell) % 2]
    for raised in range(size + 1):
        if abs(board.surplus + raised - (size - raised)) <= (0 if board.loop else 1):
            for some in combinations(raising, raised):
                yield from (sorted(some + others) for others in combinations(lowering, size - raised))


def _off_a_long_route(board: ArrayBoard) -> list[Cell] | None:
    """The cells that a greedily grown route leaves out, walls aside. None if the shape holds no route at all."""
    free = set(cells_of(board.cells))
    if (route := _first_loop(free) if board.loop else _first_path(board, free)) is None:
        return None
    free -= set(route)
    steps = list(pairwise([*route, route[0]] if board.loop else route))
    while steps:
        if detour := _detour(*steps.pop(), free):
            free -= set(detour)
            steps += pairwise(detour)
    return sorted(free)


def _first_loop(cells: set[Cell]) -> list[Cell] | None:
    """Finds a short loop near the middle, where the largest part of the board is most likely to be."""
    ordered = sorted(cells)
    middle = len(ordered) // 2
    steps = ((cell, (cell[0], cell[1] + 1)) for cell in ordered[middle:] + ordered[:middle])
    return next(filter(None, (_detour(a, b, cells - {a, b}) for a, b in steps if b in cells)), None)


def _first_path(board: ArrayBoard, cells: set[Cell]) -> list[Cell] | None:
    pairs = combinations(cells_of(board.doors > 0), 2)
    paths = ([a, b] if b in _neighbours(a) else _detour(a, b, cells - {a, b}) for a, b in pairs)
    return next(filter(None, paths), None)


def _detour(first: Cell, last: Cell, free: set[Cell]) -> list[Cell] | None:
    """A shortest way from one cell to another through one or more free cells."""
    before, waiting = {first: first}, [first]
    for cell in waiting:
        if cell != first and last in _neighbours(cell):
            way = [last, cell]
            while way[-1] != first:
                way.append(before[way[-1]])
            return way[::-1]
        for other in _neighbours(cell):
            if other in free and other not in before:
                before[other] = cell
                waiting.append(other)
    return None


def _neighbours(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]
