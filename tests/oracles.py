"""Slow and plain answers that share nothing with the product's solvers or checkers, and random inputs."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from solver.puzzles.alcazar.board import DOOR, PASSAGE, ArrayBoard

MOVES = (0, 1), (1, 0), (0, -1), (-1, 0)


def steps(path, closed):
    return frozenset(tuple(sorted(pair)) for pair in pairwise([*path, *path[:closed]]))


def routes(board):
    """Every solution, as a set of steps, by trying every walk."""
    cells = [tuple(cell) for cell in np.argwhere(board.cells).tolist()]

    def gaps(cell):
        return [((2 * cell[0] + 1 + a, 2 * cell[1] + 1 + b), (cell[0] + a, cell[1] + b)) for a, b in MOVES]

    near = {cell: [far for gap, far in gaps(cell) if board.plan[gap] == PASSAGE] for cell in cells}
    doors = {cell: [gap for gap, _ in gaps(cell) if board.plan[gap] == DOOR] for cell in cells}
    given = {
        tuple(sorted((cell, far)))
        for cell in cells
        for gap, far in gaps(cell)
        if board.drawn[gap] and gap not in doors[cell]
    }
    found = set()

    def extend(path):
        if len(path) < len(cells):
            for far in near[path[-1]]:
                if far not in path:
                    extend([*path, far])
            return
        ends = [] if board.loop else [path[0], path[-1]]
        finished = (
            len(path) > 2 and path[0] in near[path[-1]]
            if board.loop
            else all(len(doors[end]) >= ends.count(end) for end in ends)
        )
        keeps_doors = all(sum(board.drawn[gap] for gap in doors[cell]) <= ends.count(cell) for cell in cells)
        if finished and keeps_doors and given <= steps(path, board.loop):
            found.add(steps(path, board.loop))

    for start in cells[:1] if board.loop else [cell for cell in cells if doors[cell]]:
        extend([start])
    return found


def random_board(seed, longest=4, shortest=1, pieces=True, walls=None):
    random = np.random.RandomState(seed)
    height, width = random.randint(shortest, longest + 1, 2)
    cells = random.random_sample((height, width)) >= random.choice([0, 0, 0.1]) * min(1, 4 / longest) ** 2
    cells[random.randint(height), random.randint(width)] = True

    def some(share):
        return random.random_sample((2 * height + 1, 2 * width + 1)) < share

    density = random.choice([0, 0.05, 0.15]) if walls is None else walls
    board = ArrayBoard.build(
        cells, some(density), some(random.choice([0, 0.3, 0.6])), some(random.choice([0, 0, 0.07]) * pieces)
    )
    return board if seed % 7 == 0 else board.with_drawn(board.drawn & ~board.misdrawn)


def turned(board, turn):
    return replace(board, plan=turn(board.plan).copy(), drawn=turn(board.drawn).copy())


def roof_heights(covered, fineness):
    """Each lattice point's Chebyshev distance from the nearest open cell, in cells."""
    open_cells = np.argwhere(~np.pad(covered, 1)) - 0.5
    points = np.indices([fineness * side + 1 for side in covered.shape]).transpose(1, 2, 0) / fineness
    return (abs(points[:, :, None] - open_cells) - 0.5).clip(0).max(axis=3).min(axis=2)


def ponds(water, diagonal):
    """Each pond as a set of cells, in reading order."""
    moves = list(product((-1, 0, 1), repeat=2)) if diagonal else MOVES
    left, found = {tuple(cell) for cell in np.argwhere(water).tolist()}, []
    while left:
        pond = {min(left)}
        while more := {(row + a, column + b) for row, column in pond for a, b in moves} & left - pond:
            pond |= more
        found.append(pond)
        left -= pond
    return found
