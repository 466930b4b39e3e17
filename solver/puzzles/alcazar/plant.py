"""Boards that are solvable because they are built round a random route."""

import numpy as np
from numpy.random import RandomState

from solver.core.arrays import Ints, Mask
from solver.core.spots import CELLS, SIDES
from solver.errors import InputError
from solver.puzzles.alcazar.board import DOOR, PASSAGE, WALL, ArrayBoard
from solver.puzzles.alcazar.check import walk
from solver.puzzles.alcazar.graph import graph_of, steps_of
from solver.tours.subtours import flippable, merge, trace

SHUFFLES = 12  # rounds of square flips; each flips about half of the squares that allow it
BACKBITES = 400  # so many moves at each end of the route take that end away from its corner


def planted_route(
    width: int, height: int, random: RandomState, backbites: int = BACKBITES, shuffles: int = SHUFFLES
) -> ArrayBoard:
    """A board with no inner wall, two doors and a random route drawn between them."""
    room = ArrayBoard.build(np.ones((height, width), bool))
    snake = np.arange(height * width).reshape(height, width)
    snake[1::2] = snake[1::2, ::-1]
    board = _with_route(room, snake.ravel(), random)
    route = walk(board, _shuffled(board, random, shuffles))
    for _ in range(2):
        route = _backbite(route[::-1].copy(), width, height, backbites, random)
    return _with_route(room, route, random)


def planted_loop(width: int, height: int, random: RandomState, shuffles: int = SHUFFLES) -> ArrayBoard:
    """A board with no inner wall and a random loop drawn on it. An odd number of cells loses one."""
    if min(width, height) < 2:
        raise InputError("a loop needs a board of at least 2x2")
    cells = np.ones((height, width), bool)
    if height % 2 == 0:
        rings = [(row, 0, 2, width) for row in range(0, height, 2)]
    elif width % 2 == 0:
        rings = [(0, column, height, 2) for column in range(0, width, 2)]
    else:
        cells[1, 1] = False
        rings = [(0, 0, 3, 3), *((0, column, 3, 2) for column in range(3, width, 2))]
        rings += [(row, 0, 2, width) for row in range(3, height, 2)]
    drawn = np.zeros((2 * height + 1, 2 * width + 1), bool)
    for row, column, rows, columns in rings:
        ring = drawn[2 * row + 1 : 2 * (row + rows), 2 * column + 1 : 2 * (column + columns)]
        ring[[0, -1]] = ring[:, [0, -1]] = True
    board = ArrayBoard.build(cells, drawn=drawn)
    return board.with_drawn(_shuffled(board, random, shuffles))


def walled(solved: ArrayBoard, density: float, random: RandomState) -> ArrayBoard:
    """The board without its route, with decoy doors, and with walls in a share of the unused passages."""
    unused = np.flatnonzero((solved.plan == PASSAGE) & ~solved.drawn)
    walls = random.permutation(unused)[: round(density * len(unused))]
    board = solved.with_gaps(solved.mask(walls), WALL).with_gaps(decoy_doors(solved, random), DOOR)
    return board.with_drawn(False)


def decoy_doors(solved: ArrayBoard, random: RandomState) -> Mask:
    outline = np.flatnonzero(solved.outer_walls)
    return solved.mask(random.permutation(outline)[: 0 if solved.loop else -(-len(outline) // 5)])


def _shuffled(board: ArrayBoard, random: RandomState, shuffles: int) -> Mask:
    """Flip squares at random, which breaks the drawn 2-factor into many subtours, and join these into one."""
    graph = graph_of(board)
    used = graph.forced.copy()
    row, column = np.divmod(graph.gaps[graph.squares[:, 0]], board.plan.shape[1])
    shade = (row // 2 + column // 2) % 2 == 0  # squares of one shade share no edge
    loose = np.ones(len(graph.squares), bool)
    while True:
        for squares in (graph.squares[loose & shade], graph.squares[loose & ~shade]) * shuffles:
            used[squares[flippable(squares, used) & (random.random_sample(len(squares)) < 0.5)]] ^= True
        anywhere = graph.squares[random.permutation(len(graph.squares))]
        number, label = merge(graph, used, trace(graph, used).label, anywhere)
        if number == 1:
            return steps_of(board, graph, used)
        # A few subtours touch no other along a square. Shuffle again, but only near them.
        near = label != np.bincount(label).argmax()
        for _ in range(3):
            near[graph.ends[near[graph.ends].any(axis=1)]] = True
        loose = near[graph.ends[graph.squares[:, 0], 0]]


def _backbite(route: Ints, width: int, height: int, moves: int, random: RandomState) -> Ints:
    """Move the route's last cell: step to a neighbour, and walk the loop that this closes backwards."""
    best = route.copy()
    for down, right in np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])[random.randint(4, size=moves)].tolist():
        row, column = divmod(int(route[-1]), width)
        if 0 <= row + down < height and 0 <= column + right < width:
            bitten = int((route == route[-1] + down * width + right).argmax())
            route[bitten + 1 :] = route[:bitten:-1]
            row, column = divmod(int(route[-1]), width)
            if row in (0, height - 1) or column in (0, width - 1):
                best = route.copy()
    return best


def _with_route(room: ArrayBoard, route: Ints, random: RandomState) -> ArrayBoard:
    """Draw a route, given as flat cell numbers, and open a door at each of its ends."""
    lattice = np.arange(room.plan.size).reshape(room.plan.shape)
    spots = lattice[CELLS].ravel()[route]
    doors = np.zeros(room.plan.shape, bool)
    for end in route[0], route[-1]:
        gaps = [lattice[side].flat[end] for side in SIDES]
        doors.flat[random.choice([g for g in gaps if room.plan.flat[g] == WALL and not doors.flat[g]])] = True
    return ArrayBoard.build(room.cells, doors=doors, drawn=room.mask((spots[:-1] + spots[1:]) // 2) | doors)
