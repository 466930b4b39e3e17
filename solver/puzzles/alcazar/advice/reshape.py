"""For a board whose shape is at fault: which cells to block, or to free, so that a path can cover it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np

from solver.core.arrays import Cell, Mask, cells_of
from solver.puzzles.alcazar.board import DOOR, ArrayBoard

MOST_TOGETHER = 3  # cells; beyond this there are too many ways to try them all


def reshaped(board: ArrayBoard, cells: list[Cell]) -> ArrayBoard:
    """The board with these cells blocked if they are free, and freed if they are blocked."""
    shape = board.cells.copy()
    for cell in cells:
        shape[cell] = not shape[cell]
    return replace(ArrayBoard.build(shape, board.inner_walls, board.plan == DOOR), loop=board.loop)


def small_changes(board: ArrayBoard, culprits: Mask) -> Iterator[Iterator[list[Cell]]]:
    """For one cell, then two and so on: the sets of cells after whose change the chessboard colours can balance."""
    blamed = np.argwhere(culprits)[:1]
    places = sorted(cells_of(np.ones_like(board.cells)), key=lambda cell: np.abs(blamed - cell).sum())
    for size in range(1, MOST_TOGETHER + 1):
        yield _balancing(board, places, size)


def _balancing(board: ArrayBoard, places: list[Cell], size: int) -> Iterator[list[Cell]]:
    # To free a dark cell, or to block a light one, raises the surplus of dark cells.
    raising = [cell for cell in places if board.cells[cell] == sum(cell) % 2]
    lowering = [cell for cell in places if board.cells[cell] != sum(cell) % 2]
    for raised in range(size + 1):
        if abs(board.surplus + raised - (size - raised)) <= (0 if board.loop else 1):
            for some in combinations(raising, raised):
                yield from (sorted(some + others) for others in combinations(lowering, size - raised))


def off_a_long_route(board: ArrayBoard) -> list[Cell] | None:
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
    """Starts from the middle, where the largest part of the board is most likely to be."""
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
