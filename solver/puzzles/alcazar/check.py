"""The rules of the game, applied to a drawn path. Shares no logic with any solver."""

import numpy as np

from solver.core.arrays import Ints, Mask, cells_of, first, name
from solver.core.spots import EAST, NORTH, SOUTH, WEST
from solver.errors import WrongAnswer
from solver.puzzles.alcazar.board import DOOR, PASSAGE, WALL, ArrayBoard


class UnfinishedPath(WrongAnswer):
    """A fault that drawing more of the path might mend."""


def check(board: ArrayBoard, steps: Mask) -> None:
    """Raise the first fault of a path, which is given as the gaps that it goes through."""
    if (crossed := steps & (board.plan == WALL)).any():
        gap = int(crossed.argmax())
        raise WrongAnswer(f"the path crosses a wall {board.where(gap)}", board.cells_at(gap))

    inside = steps & (board.plan == PASSAGE)
    links = board.around(inside)
    leaving = board.around((steps | board.drawn) & (board.plan == DOOR))
    _refuse(links + leaving > 2, "the path branches at {}")
    if board.size > 1 or board.loop:
        _refuse(board.cells & (links == 0), "the cell at {} is left out", UnfinishedPath)
    elif board.doors.max() < 2:
        _refuse(board.cells, "the path cannot both enter and leave {}: it needs two doors")
    ends = links == 1
    _refuse(ends & (board.doors == 0), "the path ends at {}, which has no door", UnfinishedPath)
    if not board.loop and board.size > 1 and not ends.any():
        _refuse(board.cells, "the path is a closed loop through {}, but it must run from door to door")

    missed = board.cells.copy()
    missed.flat[walk(board, inside)] = False
    _refuse(missed & ends, "the path is in pieces: another one ends at {}", UnfinishedPath)
    if missed.any():
        stray = np.zeros_like(missed)
        stray.flat[walk(board, inside, int(missed.argmax()))] = True
        raise WrongAnswer(f"a stray loop runs through {name(first(stray))}", cells_of(stray))
    if (dropped := board.drawn & (board.plan != DOOR) & ~steps).any():
        _refuse(board.around(dropped) > 0, "the piece given at {} is not kept")


def walk(board: ArrayBoard, steps: Mask, start: int | None = None) -> Ints:
    """The cells of an unbranched path in order, as flat numbers, from its first end or else its first cell."""
    width = board.cells.shape[1]
    inside = steps & (board.plan == PASSAGE)
    north, east, south, west = (inside[side].astype(np.int32) for side in (NORTH, EAST, SOUTH, WEST))
    links = north + east + south + west
    if start is None:
        start = int((links == 1).argmax() if (links == 1).any() else board.cells.argmax())
    if not links.flat[start]:
        return np.array([start])
    # A cell's moves add up to its move back plus its move onward; at an end there is no move onward.
    moves = (east - west + width * (south - north)).ravel().data
    move = 1 if east.flat[start] else width if south.flat[start] else -1 if west.flat[start] else -width
    route, cell = [start], start + move
    while move and cell != start:
        route.append(cell)
        move += moves[cell]
        cell += move
    return np.array(route)


def _refuse(cells: Mask, message: str, fault: type[WrongAnswer] = WrongAnswer) -> None:
    if cells.any():
        raise fault(message.format(name(first(cells))), [first(cells)])
