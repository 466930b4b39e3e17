"""New boards: solvable ones at a wall density, or true puzzles with exactly one solution."""

import numpy as np
from numpy.random import RandomState

from solver.core import progress
from solver.core.recipe import Recipe
from solver.engines.sat_solver import Sat
from solver.errors import InputError
from solver.puzzles.alcazar import plant
from solver.puzzles.alcazar.advice.deduce import CLOSED, OPEN, Deduction, grade
from solver.puzzles.alcazar.board import DOOR, PASSAGE, SIDES, WALL, Board
from solver.puzzles.alcazar.check import check
from solver.puzzles.alcazar.formats.glyphs import require_size
from solver.puzzles.alcazar.graph import NOWHERE, graph_of
from solver.tours.cuts import Tours

MOST_CELLS_UNIQUE = 10_000
ATTEMPTS = 200  # at a difficulty, before the size is blamed


def generate(recipe: Recipe) -> Board:
    if recipe.density is not None:
        raise InputError("a board has no density; --walls sets how many walls it has")
    if recipe.difficulty and recipe.walls is not None:
        raise InputError("a difficulty does not go with --walls")
    require_size(recipe.height, recipe.width)
    if recipe.walls is None and recipe.width * recipe.height > MOST_CELLS_UNIQUE:
        raise InputError(
            f"the limit for a puzzle with one solution is {MOST_CELLS_UNIQUE:,} cells; "
            "--walls 0.3 makes a solvable board of any size"
        )
    random = RandomState(recipe.seed)
    for _ in range(ATTEMPTS):
        solved = (plant.planted_loop if recipe.puzzle == "loop" else plant.planted_route)(
            recipe.width, recipe.height, random
        )
        board = _unique(solved, random) if recipe.walls is None else plant.walled(solved, recipe.walls, random)
        if recipe.difficulty in ("easy", "medium"):
            board = _eased(board, solved, recipe.difficulty == "medium", random)
        if recipe.difficulty is None or grade(graph_of(board)) == recipe.difficulty:
            check(board, solved.drawn)
            return board
    raise InputError(f"found no {recipe.difficulty} puzzle of {recipe.width}x{recipe.height}; try a larger size")


def _unique(solved: Board, random: RandomState) -> Board:
    """Wall in the route, then open each decoy door and take out each wall unless that lets in a second solution.

    Opening more never makes a needed wall spare, so one pass leaves none.
    """
    decoys = plant.decoy_doors(solved, random) & ~solved.drawn
    for side in SIDES:  # a second door to a cell would decoy nobody
        decoys[side] &= ~solved.cells | (solved.with_gaps(decoys, DOOR).doors < 2)
    room = solved.with_gaps(decoys, DOOR)
    graph = graph_of(room.with_drawn(False))
    closed = ~solved.drawn.flat[graph.gaps] & (graph.gaps != NOWHERE)
    order = random.permutation(np.flatnonzero(closed))
    order = order[np.argsort(~decoys.flat[graph.gaps[order]], kind="stable")].tolist()
    untried = [-edge - 1 for edge in reversed(order)]
    with Sat("minisat22") as sat:
        tours = Tours(graph, sat)
        for edge in order:
            untried.pop()
            if len(untried) % 100 == 0:
                progress.report(f"{len(untried):,} walls left to try")
            closed[edge] = False
            # A second solution would have to use the edge that has just been opened.
            if tours.find([*untried, edge + 1], pinned=closed | (np.arange(len(closed)) == edge)) is not None:
                closed[edge] = True
            sat.add([[-edge - 1]] if closed[edge] else [])
    return room.with_gaps(graph.gaps[closed].tolist(), WALL).with_drawn(False)


def _eased(board: Board, solved: Board, looking_ahead: bool, random: RandomState) -> Board:
    """Add a wall wherever the deductions get stuck."""
    graph, walls = graph_of(board), []
    deduction = Deduction(graph)
    unused = np.flatnonzero((board.plan.flat[graph.gaps] == PASSAGE) & ~solved.drawn.flat[graph.gaps])
    for edge in random.permutation(unused).tolist():
        if deduction.state[edge] == OPEN and looking_ahead:
            deduction.look_ahead()
        if deduction.state[edge] == OPEN:
            walls.append(int(graph.gaps[edge]))
            deduction.decide(edge, CLOSED)
    return board.with_gaps(walls, WALL)
