"""Seeded inputs, made in several ways so that no engine is tuned to one generator."""

import numpy as np

import solver
from solver.puzzles.alcazar import plant
from solver.puzzles.alcazar.board import PASSAGE, WALL, ArrayBoard
from solver.puzzles.alcazar.check import walk
from solver.puzzles.alcazar.graph import graph_of, steps_of
from solver.puzzles.alcazar.text import board_text
from solver.tours.subtours import merge, trace

ROOM = 12  # cells along a room's side
CORRIDOR = 2


def text(board):
    return board_text(board, None, solver.Style())


def loops(side, walls, seed):
    """The route comes from joining shuffled loops, as in `solve generate`."""
    return f"{solver.generate('alcazar', side, side, seed, walls=walls)}\n"


def thin(side, walls, seed):
    """As many cells as a square of this side, but ten rows high."""
    return f"{solver.generate('alcazar', side * side // 10, 10, seed, walls=walls)}\n"


def backbite(side, walls, seed):
    random = np.random.RandomState(seed)
    return text(plant.walled(plant.planted_route(side, side, random, min(10 * side * side, 100_000)), walls, random))


def crossed(side, walls, seed):
    """A wall across the planted route, so that the board may or may not be solvable."""
    random = np.random.RandomState(seed)
    solved = plant.planted_route(side, side, random)
    step = random.choice(np.flatnonzero(solved.drawn & (solved.plan == PASSAGE)))
    return text(plant.walled(solved, walls, random).with_gaps([step], WALL))


def rooms(side, walls, seed):
    """A loop through rooms and corridors, which are walled off from each other except for a few doorways."""
    random = np.random.RandomState(seed)
    line = np.arange(2 * side + 1)
    parting = np.isin(line % (2 * (ROOM + CORRIDOR)), (0, 2 * ROOM))
    between = parting[:, None] | parting
    board = ArrayBoard.build(np.ones((side, side), bool))
    graph = graph_of(board)
    used = ~((line % 4 == 0)[:, None] | (line % 4 == 0)).flat[graph.gaps]  # a ring round every 2 × 2 block
    squares = graph.squares[random.permutation(len(graph.squares))]
    indoors = squares[~between.flat[graph.gaps[squares]].any(axis=1)]
    merge(graph, used, trace(graph, used).label, indoors)  # one loop in each room
    merge(graph, used, trace(graph, used).label, squares)  # and then the doorways
    solved = board.with_drawn(steps_of(board, graph, used))
    shut = between & (board.plan == PASSAGE) & ~solved.drawn & (random.random_sample(between.shape) < 0.95)
    return text(plant.walled(solved.with_gaps(shut, WALL), walls, random))


def mutilated(side):
    """A loop puzzle without two opposite corners."""
    cells = np.ones((side, side), bool)
    cells[0, 0] = cells[-1, -1] = False
    return text(ArrayBoard.build(cells))


def two_rooms(side):
    """A loop puzzle of two open rooms, joined by two gaps of one colour."""
    walls = np.zeros((2 * side + 1,) * 2, bool)
    walls[:, side] = True
    walls[[3, 11], side] = False
    return text(ArrayBoard.build(np.ones((side, side), bool), walls))


def theta(side, walls, seed):
    """Three rooms between two halls, each with one gap to either hall. The side is a multiple of 6.

    A loop would have to cross from hall to hall three times. The colours balance, so a cover by loops exists.
    """
    random, third = np.random.RandomState(seed), side // 3
    shut = np.zeros((2 * side + 1,) * 2, bool)
    shut[:, [2 * third, 4 * third]] = shut[[2 * third, 4 * third], 2 * third : 4 * third] = True
    for room in range(3):
        rows = room * third + 2 * random.randint(third // 2, size=2) + room % 2
        shut[2 * rows + 1, [2 * third, 4 * third]] = False
    return text(_furnished(ArrayBoard.build(np.ones((side, side), bool), shut), walls, random))


def _furnished(board, walls, random):
    """With walls in a share of the passages that a random loop through each room leaves unused."""
    graph = graph_of(board)
    indoors = np.isin(np.arange(len(graph.ends)), graph.squares)
    row, column = np.divmod(graph.gaps, board.plan.shape[1])
    used = (row % 4 > 0) & (column % 4 > 0)  # a ring round every 2 × 2 block
    merge(graph, used, trace(graph, used).label, graph.squares[random.permutation(len(graph.squares))])
    unused = random.permutation(graph.gaps[indoors & ~used])
    return board.with_gaps(board.mask(unused[: round(walls * len(unused))]), WALL)


def house(side, room, seed):
    """An even number of square rooms each way, of an even side, with one gap in every wall between them.

    Along a random tour of the rooms, each is entered on a light cell and left on a dark one.
    """
    random, across = np.random.RandomState(seed), side // room
    plan = plant.planted_loop(across, across, random)
    tour = [divmod(at, across) for at in walk(plan, plan.drawn).tolist()]
    following = dict(zip(tour, tour[1:] + tour[:1], strict=True))
    parting = np.arange(2 * side + 1) % (2 * room) == 0
    shut = parting[:, None] | parting
    for gap in np.flatnonzero(plan.plan == PASSAGE):
        first, second = plan.beside(gap)
        place = random.randint(room)  # at an odd place the first room's cell is dark
        if plan.drawn.flat[gap]:
            place += (following[first] == second) - place % 2
        row, column = 2 * room * np.array(second)
        shut[(row, column + 2 * place + 1) if first[1] == second[1] else (row + 2 * place + 1, column)] = False
    return text(ArrayBoard.build(np.ones((side, side), bool), shut))


def honeycomb(rows, bands, hall=0):
    """Bricks of 2 × 3 cells in an odd number of upright bands, walled so that every face has six edges.

    With an even number of bricks there is no loop, by Grinberg's theorem. With an odd number there may be one.
    An open hall of some even width may lie behind two gaps. It changes no answer, but its squares hide the parity.
    """
    row, column = np.indices((rows, 3 * bands + hall))
    in_hall = column >= 3 * bands
    cells = in_hall | (column // 3 % 2 == 0) | ((row > 0) & (row < rows - 1))
    walls = np.zeros((2 * rows + 1, 2 * column.shape[1] + 1), bool)
    walls[2::2, 1::2] = ((row + column) % 2 == 1) & ~in_hall
    walls[5:, 6 * bands] = True
    return text(ArrayBoard.build(cells, walls))


def roof(side, density, seed):
    return f"{solver.generate('roof', side, side, seed, density=density)}\n".removeprefix("# roof\n")  # for the peer


def ponds(side, water, seed):
    return f"{solver.generate('ponds', side, side, seed, density=water)}\n"


def snake(side):
    """One pond that winds through the whole terrain."""
    heights = np.zeros((side, side), int)
    heights[1::4, :-1] = heights[3::4, 1:] = 2
    return table(heights)


def hills(side, seed, decimals=0):
    """Heights of up to four digits, 30% of them 0."""
    heights = (np.random.RandomState(seed).random_sample((side, side)) * 2000 - 600).clip(0).round(decimals)
    return table(heights if decimals else heights.astype(int))


def table(heights):
    return "".join(" ".join(map(str, row)) + "\n" for row in heights.tolist())
