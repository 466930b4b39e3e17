"""Seeded inputs, made in several ways so that no engine is tuned to one generator."""

import numpy as np

import solver
from solver.puzzles.alcazar import plant
from solver.puzzles.alcazar.board import PASSAGE, WALL, Board
from solver.puzzles.alcazar.graph import graph_of, steps_of
from solver.puzzles.alcazar.text import board_text
from solver.tours.loops import merge, trace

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
    board = Board.build(np.ones((side, side), bool))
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
    return text(Board.build(cells))


def two_rooms(side):
    """A loop puzzle of two open rooms, joined by two gaps of one colour."""
    walls = np.zeros((2 * side + 1,) * 2, bool)
    walls[:, side] = True
    walls[[3, 11], side] = False
    return text(Board.build(np.ones((side, side), bool), walls))


def roof(side, density, seed):
    return f"{solver.generate('roof', side, side, seed, density=density)}\n"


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
