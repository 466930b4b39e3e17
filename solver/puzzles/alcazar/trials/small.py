"""The tiny boards, and the ways to make a board smaller."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

import numpy as np

from solver.core.arrays import Array, Mask, cells_of
from solver.puzzles.alcazar.board import DOOR, PASSAGE, WALL, ArrayBoard

MARKED = (1, 2), (2, 1), (2, 2)
OPEN = (1, 3), (3, 1), (2, 3), (3, 2), (2, 4), (3, 3)


def tiny() -> Iterator[ArrayBoard]:
    """The single cell; MARKED shapes with any doors and at most one mark; those in OPEN with two doors or none."""
    single = ArrayBoard.build(np.ones((1, 1), bool))
    for doors, drawn in product(range(3), range(4)):
        gaps = np.flatnonzero(single.outer_walls).tolist()
        yield ArrayBoard.build(single.cells, doors=single.mask(gaps[:doors]), drawn=single.mask(gaps[:drawn]))
    for shape in MARKED:
        whole = np.ones(shape, bool)
        for board in _with_doors(whole, range(whole.size + 1)):
            yield board
            for gap in np.flatnonzero(board.plan == PASSAGE).tolist():
                yield board.with_gaps([gap], WALL)
            for gap in np.flatnonzero(np.isin(board.plan, (PASSAGE, DOOR))).tolist():
                yield board.with_drawn(board.mask([gap]))
        for blocked in range(whole.size):
            yield from _with_doors(np.arange(whole.size).reshape(shape) != blocked, range(whole.size))
    for shape in OPEN:
        yield from _with_doors(np.ones(shape, bool), (0, 2))


def _with_doors(cells: Mask, numbers: Sequence[int]) -> Iterator[ArrayBoard]:
    """Which side of a cell its door is on makes no difference to an encoding."""
    bare = ArrayBoard.build(cells)
    gaps = {bare.cells_at(gap)[0]: gap for gap in np.flatnonzero(bare.outer_walls).tolist()}
    for number in numbers:
        for chosen in combinations(gaps.values(), number):
            yield ArrayBoard.build(cells, doors=bare.mask(list(chosen)))


def size(board: ArrayBoard) -> tuple[int, ...]:
    marks = board.inner_walls.sum() + board.drawn.sum()
    return board.size, board.cells.size, int(marks), int(board.doors.sum())


def smaller(board: ArrayBoard) -> Iterator[ArrayBoard]:
    for plan, drawn in _cut(board):
        cells = plan[1::2, 1::2] > 0
        if cells.any():
            yield ArrayBoard.build(cells, plan == WALL, plan == DOOR, drawn)
            # The route may have gone on through what was cut off, so let it end there.
            yield ArrayBoard.build(cells, plan == WALL, np.isin(plan, (DOOR, PASSAGE)), drawn)
    if board.drawn.any():
        yield board.with_drawn(False)
    for gap in np.flatnonzero(board.drawn).tolist():
        yield board.with_drawn(board.drawn & ~board.mask([gap]))
    for gap in np.flatnonzero(board.inner_walls).tolist():
        yield board.with_gaps([gap], PASSAGE)
    for gap in np.flatnonzero(board.plan == DOOR).tolist():
        rest = ~board.mask([gap])
        yield ArrayBoard.build(board.cells, board.plan == WALL, (board.plan == DOOR) & rest, board.drawn & rest)


def _cut(board: ArrayBoard) -> Iterator[tuple[Array, Mask]]:
    """The lattices without some rows, columns or cells. Two at a time keep the colours in balance."""
    for spots, axis in product((4, 2), (0, 1)):
        for start in range(board.plan.shape[axis] - spots + 1):
            gone = np.s_[start : start + spots]
            yield np.delete(board.plan, gone, axis), np.delete(board.drawn, gone, axis)
    pairs = [board.cells_at(gap) for gap in np.flatnonzero(board.plan == PASSAGE).tolist()]
    for cells in pairs + [[cell] for cell in cells_of(board.cells)]:
        plan = board.plan.copy()
        for row, column in cells:
            plan[2 * row + 1, 2 * column + 1] = 0
        yield plan, board.drawn
