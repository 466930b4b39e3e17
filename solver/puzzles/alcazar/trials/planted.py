"""Random boards. Each is built round a route, as few others have a solution to lose; some are then spoilt."""

from collections.abc import Iterator, Set
from itertools import pairwise
from random import Random

import numpy as np

from solver.core.arrays import Cell, Mask
from solver.puzzles.alcazar.board import DOOR, PASSAGE, WALL, ArrayBoard
from solver.puzzles.alcazar.trials.features import BLOCKED, DOORS, ENDS, EVERY, LOOPS, MISDRAWN, STEPS, WALLS
from solver.puzzles.masks import scattered

SIDES = 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 8
SHARES = {BLOCKED: 0.35, WALLS: 0.6, STEPS: 0.25, ENDS: 0.2, MISDRAWN: 0.04}  # of the boards that may have each
SPOILT = 0.25
OPEN_UP_TO = 20  # cells; a larger board needs walls, or it has too many solutions to list
MOVES = (0, 1), (1, 0), (0, -1), (-1, 0)


def planted(random: Random, wanted: Set[str] | None, *_: object) -> Iterator[ArrayBoard]:
    allowed = wanted or EVERY
    while True:
        height, width = random.choice(SIDES), random.choice(SIDES)
        has = {feature for feature, share in SHARES.items() if feature in allowed and random.random() < share}
        loop = DOORS not in allowed or (LOOPS in allowed and random.random() < 0.3)
        length = height * width - (random.randint(1, 1 + height * width // 4) if BLOCKED in has else 0)
        if height * width > OPEN_UP_TO and WALLS not in has:
            continue
        if route := _route(random, height, width, length, loop):
            board = _round(random, route, (height, width), loop, has)
            yield _spoilt(random, board, has) if random.random() < SPOILT else board


def _route(random: Random, height: int, width: int, length: int, loop: bool) -> list[Cell] | None:
    """An end moves on to a new cell, or bites into the route, which gives that a new end."""
    route = [(random.randrange(height), random.randrange(width))]
    for _ in range(0 if loop and length % 2 else 60 * length):
        row, column = route[-1]
        down, right = random.choice(MOVES)
        cell = row + down, column + right
        if cell in route:
            bitten = route.index(cell) + 1
            route[bitten:] = reversed(route[bitten:])
        elif len(route) < length and 0 <= cell[0] < height and 0 <= cell[1] < width:
            route.append(cell)
        if random.random() < 0.5:
            route.reverse()
        if len(route) == length and _finished(route, loop):
            return route
    return None


def _finished(route: list[Cell], loop: bool) -> bool:
    first, last = ({(row + down, column + right) for down, right in MOVES} for row, column in (route[0], route[-1]))
    return route[-1] in first if loop else not first.issubset(route) and not last.issubset(route)


def _round(random: Random, route: list[Cell], shape: tuple[int, int], loop: bool, has: Set[str]) -> ArrayBoard:
    cells = np.zeros(shape, bool)
    cells[tuple(np.transpose(route))] = True
    bare = ArrayBoard.build(cells)

    def some(share: float) -> Mask:
        return scattered(random, bare.plan.shape, share)

    steps, ends = bare.mask([]), bare.mask([])
    for one, other in pairwise([*route, route[0]] if loop else route):
        steps[one[0] + other[0] + 1, one[1] + other[1] + 1] = True
    for row, column in () if loop else (route[0], route[-1]):
        gaps = [(2 * row + 1 + down, 2 * column + 1 + right) for down, right in MOVES]
        ends[random.choice([gap for gap in gaps if bare.outer_walls[gap]])] = True

    walls = some(random.uniform(0.1, 0.4) + len(route) / 150) & ~steps if WALLS in has else False
    doors = False if loop else ends | some(random.choice((0, 0.1, 0.3)))
    drawn = (steps & some(0.2 if STEPS in has else 0)) | (ends & some(0.7 if ENDS in has else 0))
    return ArrayBoard.build(cells, walls, doors, drawn)


def _spoilt(random: Random, board: ArrayBoard, has: Set[str]) -> ArrayBoard:
    """With one more wall or drawn piece, wherever it falls."""

    def one_of(kind: int) -> Mask:
        gaps = np.flatnonzero((board.plan == kind) & ~board.drawn).tolist()
        return board.mask(random.sample(gaps, min(len(gaps), 1)))

    for feature, kind in (MISDRAWN, WALL), (ENDS, DOOR), (STEPS, PASSAGE):
        if feature in has:
            return board.with_drawn(board.drawn | one_of(kind))
    closed = one_of(PASSAGE if WALLS in has else DOOR)
    return ArrayBoard.build(board.cells, (board.plan == WALL) | closed, (board.plan == DOOR) & ~closed, board.drawn)
