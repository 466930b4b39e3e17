"""New boards: solvable ones at a wall density, or true puzzles with exactly one solution."""

import numpy as np
from numpy.random import RandomState

from solver.core.arrays import Mask
from solver.core.imports import deferred_imports
from solver.core.recipe import GRADES, Made, Recipe
from solver.errors import InputError
from solver.puzzles.alcazar import plant
from solver.puzzles.alcazar.advice.deduce import CLOSED, OPEN, Deduction, grade
from solver.puzzles.alcazar.board import DOOR, PASSAGE, SIDES, WALL, ArrayBoard
from solver.puzzles.alcazar.formats.glyphs import require_size
from solver.puzzles.alcazar.graph import graph_of
from solver.puzzles.alcazar.setting.made import made, require_settable
from solver.puzzles.alcazar.setting.symmetry import images, with_lone_route
from solver.puzzles.alcazar.setting.thin import thinned

with deferred_imports():
    from solver.puzzles.alcazar.setting.sketch import completed

ATTEMPTS = 200  # at a difficulty or a symmetry, before the size is blamed


def generate(recipe: Recipe) -> Made[ArrayBoard, Mask]:
    _refuse_misfits(recipe)
    if recipe.sketch is not None:
        return completed(recipe)
    require_size(recipe.height, recipe.width)
    # Without the difficulty in it, a seed would give one path at all three.
    random = RandomState([recipe.seed, GRADES.index(recipe.difficulty)] if recipe.difficulty else recipe.seed)
    if recipe.walls is not None:
        solved = _planted(recipe, random)
        return made(plant.walled(solved, recipe.walls, random), solved.drawn, unique=False)
    require_settable(recipe.width * recipe.height, recipe.symmetry)
    for _ in range(ATTEMPTS):
        planted = _planted(recipe, random)
        if not (route := with_lone_route(planted, recipe.symmetry, random) if recipe.symmetry else planted):
            continue
        board = thinned(_with_decoys(route, random), route, recipe.symmetry, random)
        if recipe.difficulty in ("easy", "medium"):
            board = _eased(board, route, recipe, random)
        if recipe.difficulty is None or grade(graph_of(board)) == recipe.difficulty:
            return made(board, route.drawn, difficulty=recipe.difficulty)
    kind = " ".join(filter(None, [recipe.difficulty, recipe.symmetry and "symmetric"]))
    raise InputError(f"found no {kind} puzzle of {recipe.width}x{recipe.height}; try a larger size")


def _refuse_misfits(recipe: Recipe) -> None:
    if recipe.density is not None:
        raise InputError("a board has no density; --walls sets how many walls it has")
    if recipe.walls is not None and recipe.difficulty:
        raise InputError("a difficulty does not go with --walls")
    if recipe.walls is not None and (recipe.symmetry or recipe.sketch is not None):
        raise InputError("--walls scatters walls at random, and goes with neither --symmetry nor --from")
    if recipe.sketch is not None and recipe.difficulty:
        raise InputError("a difficulty does not go with --from, which adds the fewest walls")


def _planted(recipe: Recipe, random: RandomState) -> ArrayBoard:
    planter = plant.planted_loop if recipe.puzzle == "loop" else plant.planted_route
    return planter(recipe.width, recipe.height, random)


def _with_decoys(solved: ArrayBoard, random: RandomState) -> ArrayBoard:
    decoys = plant.decoy_doors(solved, random) & ~solved.drawn
    for side in SIDES:  # a second door to a cell would decoy nobody
        decoys[side] &= ~solved.cells | (solved.with_gaps(decoys, DOOR).doors < 2)
    return solved.with_gaps(decoys, DOOR).with_drawn(False)


def _eased(board: ArrayBoard, solved: ArrayBoard, recipe: Recipe, random: RandomState) -> ArrayBoard:
    """Add a wall wherever the deductions get stuck."""
    graph = graph_of(board)
    deduction, image = Deduction(graph), images(board, graph, recipe.symmetry)
    unused = (board.plan.flat[graph.gaps] == PASSAGE) & ~solved.drawn.flat[graph.gaps]
    walls = []
    for edge in random.permutation(np.flatnonzero(unused & unused[image])).tolist():
        if deduction.state[edge] == OPEN and recipe.difficulty == "medium":
            deduction.look_ahead()
        if deduction.state[edge] == OPEN:
            for each in edge, int(image[edge]):
                walls.append(int(graph.gaps[each]))
                deduction.decide(each, CLOSED)
    return board.with_gaps(walls, WALL)
