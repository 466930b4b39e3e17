"""Turns a setter's sketch into a puzzle, by adding as few walls as can be."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.random import RandomState

from solver.core import progress
from solver.core.arrays import Mask
from solver.core.recipe import Made, Recipe
from solver.core.words import counted
from solver.errors import GaveUp, InputError
from solver.puzzles.alcazar.advice.search import some_solutions
from solver.puzzles.alcazar.board import WALL, ArrayBoard
from solver.puzzles.alcazar.graph import NOWHERE, graph_of
from solver.puzzles.alcazar.setting.fewest import Walling, ever_fewer
from solver.puzzles.alcazar.setting.made import made, require_settable
from solver.puzzles.alcazar.setting.symmetry import turned, with_lone_route
from solver.puzzles.alcazar.setting.thin import thinned
from solver.tours.search import Search

# The effort is counted in conflicts and not in seconds, so that a seed gives the same board on every machine.
SMALL = 72  # cells
EFFORT_IF_SMALL, EFFORT_TIMES_CELLS = 3_000_000, 10_000_000


def completed(recipe: Recipe) -> Made[ArrayBoard, Mask]:
    given: ArrayBoard = recipe.sketch
    require_settable(given.size, recipe.symmetry)
    sketch = _with_images(given, recipe.symmetry) if recipe.symmetry else given
    if not some_solutions(sketch, 1):
        what = "with its walls in pairs, the sketch" if sketch != given else "the sketch"
        raise InputError(f"{what} has no solution, and more walls cannot give it one; `solve explain` says why")
    best, proved = None, False
    with suppress(GaveUp):
        for best in _wallings(sketch, recipe):
            progress.keep(_puzzle(given, sketch, best, proved=False))
            progress.report(f"{counted(len(best.walls), 'wall')} would do; looking for fewer, up to any --time-limit")
        proved = True
    if best is None:
        outcome = "there are" if proved else "the search found"
        raise InputError(f"{outcome} no symmetric walls that leave this sketch one solution; try moving a door")
    return _puzzle(given, sketch, best, proved)


def _with_images(sketch: ArrayBoard, symmetry: str) -> ArrayBoard:
    if not np.array_equal(sketch.cells, turned(sketch.cells, symmetry)):
        raise InputError(f"--symmetry {symmetry} needs a sketch whose shape has that symmetry")
    return sketch.with_gaps(turned(sketch.inner_walls, symmetry), WALL)


def _wallings(sketch: ArrayBoard, recipe: Recipe) -> Iterator[Walling]:
    """Each has fewer walls than the one before. Raises GaveUp unless the last has the fewest."""
    most = sketch.plan.size
    if first := _greedy(sketch, recipe):
        yield first
        most = len(first.walls) - 1
    if most > 0:  # a lone wall is known to be needed
        effort = EFFORT_IF_SMALL if sketch.size <= SMALL else EFFORT_TIMES_CELLS // sketch.size
        yield from ever_fewer(sketch, recipe.symmetry, most, recipe.seed, effort)


def _greedy(sketch: ArrayBoard, recipe: Recipe) -> Walling | None:
    """Walls of which none is spare. That is quick, at any size."""
    random, graph, bare = RandomState(recipe.seed), graph_of(sketch), sketch.with_drawn(False)
    tour = next(iter(Search(graph, recipe.seed)))
    solved: ArrayBoard | None = sketch.with_drawn(sketch.mask(graph.gaps[tour & (graph.gaps != NOWHERE)]))
    if solved and recipe.symmetry:
        solved = None if sketch.drawn.any() else with_lone_route(solved, recipe.symmetry, random)
    if solved is None:
        return None
    return Walling(
        np.flatnonzero(thinned(bare, solved, recipe.symmetry, random).plan != bare.plan).tolist(), solved.drawn
    )


def _puzzle(given: ArrayBoard, sketch: ArrayBoard, walling: Walling, proved: bool) -> Made[ArrayBoard, Mask]:
    board = sketch.with_gaps(walling.walls, WALL).with_drawn(False)
    added = np.flatnonzero(board.plan != given.plan).tolist()
    claim = "which is proved to be the fewest" if proved else "but fewer may do: the minimum is not proved"
    remark = f"added {counted(len(added), 'wall')}, {claim}" if added else "the sketch has one solution as it is"
    details = {"added": [board.beside(gap) for gap in added], "fewest": proved or not added}
    return made(board, walling.route)._replace(remark=remark, details=details)
