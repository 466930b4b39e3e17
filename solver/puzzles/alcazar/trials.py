"""The boards that an encoding is graded on: tiny ones, random ones, and smaller ones than a counterexample.

A random board is built round a route, as few others have a solution to lose. Some are then spoilt.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import combinations, pairwise, product
from random import Random

import numpy as np
from numpy.random import RandomState

from solver.board.model import around, gap_of, spot_of
from solver.core.arrays import Array, Cell, Mask, cells_of
from solver.core.puzzle import Style
from solver.core.trials import Trials
from solver.puzzles.alcazar.board import DOOR, PASSAGE, WALL, ArrayBoard
from solver.puzzles.alcazar.check import walk
from solver.puzzles.alcazar.graph import ENGINES
from solver.puzzles.alcazar.plant import planted_loop, planted_route
from solver.puzzles.alcazar.text import board_text
from solver.puzzles.masks import scattered

DOORS, LOOPS, WALLS, BLOCKED = "doors", "loops", "walls", "blocked cells"
STEPS, ENDS, MISDRAWN, SINGLE = "drawn steps", "drawn doors", "steps that cannot stay", "single cells"
ALL_FEATURES = frozenset((DOORS, LOOPS, WALLS, BLOCKED, STEPS, ENDS, MISDRAWN, SINGLE))

SIDE_LENGTHS = 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 8
SHARES = {BLOCKED: 0.35, WALLS: 0.6, STEPS: 0.25, ENDS: 0.2, MISDRAWN: 0.04}  # how often a board has each
SHARE_SPOILT = 0.25
BACKBITES, SHUFFLES = 20, 2  # so many changes make a route random enough on boards this small
MOST_CELLS_WITHOUT_WALLS = 20  # a larger board would have too many solutions to list

SHAPES_WITH_A_MARK = (1, 2), (2, 1), (2, 2)
SHAPES_WITHOUT_MARKS = (1, 3), (3, 1), (2, 3), (3, 2), (2, 4), (3, 3)


def features(board: ArrayBoard) -> set[str]:
    has = {
        DOORS: not board.loop,
        LOOPS: board.loop,
        WALLS: board.inner_walls.any(),
        BLOCKED: not board.cells.all(),
        STEPS: (board.drawn & (board.plan == PASSAGE)).any(),
        ENDS: board.given_ends.any(),
        MISDRAWN: board.misdrawn.any(),
        SINGLE: board.size == 1,
    }
    return {feature for feature, present in has.items() if present}


def planted(random: Random, wanted: Set[str] | None, *_: object) -> Iterator[ArrayBoard]:
    allowed = wanted or ALL_FEATURES
    while True:
        height, width = random.choice(SIDE_LENGTHS), random.choice(SIDE_LENGTHS)
        has = {feature for feature, share in SHARES.items() if feature in allowed and random.random() < share}
        loop = DOORS not in allowed or (LOOPS in allowed and random.random() < 0.3)
        length = height * width - (random.randint(1, 1 + height * width // 4) if BLOCKED in has else 0)
        if (height * width > MOST_CELLS_WITHOUT_WALLS and WALLS not in has) or (loop and length % 2):
            continue
        if route := _route(random, height, width, length, loop):
            board = _board_round(random, route, (height, width), loop, has)
            yield _spoilt(random, board, has) if random.random() < SHARE_SPOILT else board


def _route(random: Random, height: int, width: int, length: int, loop: bool) -> list[Cell] | None:
    """Cuts a stretch out of a route through the whole rectangle, such that its ends meet or can have doors."""
    state = RandomState(random.getrandbits(32))
    solved = (
        planted_loop(width, height, state, SHUFFLES)
        if loop
        else planted_route(width, height, state, BACKBITES, SHUFFLES)
    )
    whole = [divmod(cell, width) for cell in walk(solved, solved.drawn).tolist()]
    stretches = [(whole + whole * loop)[start : start + length] for start in range(len(whole))]
    fit = [route for route in stretches if len(route) == length <= len(whole) and _finished(route, loop)]
    return random.choice(fit) if fit else None


def _finished(route: list[Cell], loop: bool) -> bool:
    first, last = set(around(route[0])), set(around(route[-1]))
    return route[-1] in first if loop else not first.issubset(route) and not last.issubset(route)


def _board_round(random: Random, route: list[Cell], shape: tuple[int, int], loop: bool, has: Set[str]) -> ArrayBoard:
    cells = np.zeros(shape, bool)
    cells[tuple(np.transpose(route))] = True
    bare = ArrayBoard.build(cells)

    def some(share: float) -> Mask:
        return scattered(random, bare.plan.shape, share)

    steps, ends = bare.mask([]), bare.mask([])
    for pair in pairwise([*route, route[0]] if loop else route):
        steps[gap_of(pair)] = True
    for end in () if loop else (route[0], route[-1]):
        ends[random.choice([gap for gap in around(spot_of(end)) if bare.outer_walls[gap]])] = True

    walls = some(random.uniform(0.1, 0.4) + len(route) / 150) & ~steps if WALLS in has else False
    doors = False if loop else ends | some(random.choice((0, 0.1, 0.3)))
    drawn = (steps & some(0.2 if STEPS in has else 0)) | (ends & some(0.7 if ENDS in has else 0))
    return ArrayBoard.build(cells, walls, doors, drawn)


def _spoilt(random: Random, board: ArrayBoard, has: Set[str]) -> ArrayBoard:
    """Adds one wall or drawn piece at random, which may well leave no solution."""

    def one_of(kind: int) -> Mask:
        gaps = np.flatnonzero((board.plan == kind) & ~board.drawn).tolist()
        return board.mask(random.sample(gaps, min(len(gaps), 1)))

    for feature, kind in (MISDRAWN, WALL), (ENDS, DOOR), (STEPS, PASSAGE):
        if feature in has:
            return board.with_drawn(board.drawn | one_of(kind))
    closed = one_of(PASSAGE if WALLS in has else DOOR)
    return ArrayBoard.build(board.cells, (board.plan == WALL) | closed, (board.plan == DOOR) & ~closed, board.drawn)


def tiny() -> Iterator[ArrayBoard]:
    """Yields the smallest boards.

    These are the single cell, some shapes with any doors and at most one wall, drawn piece or blocked cell, and some
    larger shapes with two doors or none.
    """
    single = ArrayBoard.build(np.ones((1, 1), bool))
    for doors, drawn in product(range(3), range(4)):
        gaps = np.flatnonzero(single.outer_walls).tolist()
        yield ArrayBoard.build(single.cells, doors=single.mask(gaps[:doors]), drawn=single.mask(gaps[:drawn]))
    for shape in SHAPES_WITH_A_MARK:
        whole = np.ones(shape, bool)
        for board in _with_doors(whole, range(whole.size + 1)):
            yield board
            for gap in np.flatnonzero(board.plan == PASSAGE).tolist():
                yield board.with_gaps([gap], WALL)
            for gap in np.flatnonzero(np.isin(board.plan, (PASSAGE, DOOR))).tolist():
                yield board.with_drawn(board.mask([gap]))
        for blocked in range(whole.size):
            yield from _with_doors(np.arange(whole.size).reshape(shape) != blocked, range(whole.size))
    for shape in SHAPES_WITHOUT_MARKS:
        yield from _with_doors(np.ones(shape, bool), (0, 2))


def _with_doors(cells: Mask, numbers: Sequence[int]) -> Iterator[ArrayBoard]:
    """Yields each way to give doors to so many cells. The side of a door makes no difference to an encoding."""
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
    """Takes away some rows, columns or cells. Taking two at a time keeps the dark and light cells in balance."""
    for spots, axis in product((4, 2), (0, 1)):
        for start in range(board.plan.shape[axis] - spots + 1):
            gone = np.s_[start : start + spots]
            yield np.delete(board.plan, gone, axis), np.delete(board.drawn, gone, axis)
    pairs = [board.cells_at(gap) for gap in np.flatnonzero(board.plan == PASSAGE).tolist()]
    for cells in pairs + [[cell] for cell in cells_of(board.cells)]:
        plan = board.plan.copy()
        for cell in cells:
            plan[spot_of(cell)] = 0
        yield plan, board.drawn


def _text(board: ArrayBoard) -> str:
    """Box characters cannot show a step through a wall."""
    return board_text(board, None, Style(ascii=bool(np.any(board.drawn & ~np.isin(board.plan, (DOOR, PASSAGE))))))


TRIALS = Trials[ArrayBoard, Mask](
    ENGINES.reference, tiny, planted, size, smaller, features=features, text=_text, undirected=["step/2"]
)
