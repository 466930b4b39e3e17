"""New boards: solvable ones at a wall density, or true puzzles with exactly one solution, perhaps from a sketch."""

from contextlib import suppress
from functools import partial

import numpy as np
from numpy.random import RandomState

from solver.board.model import Layer, Mark, Marks
from solver.core import progress
from solver.core.arrays import Mask
from solver.core.recipe import DIFFICULTIES, Made, Recipe
from solver.core.spots import SIDES
from solver.core.words import counted
from solver.errors import GaveUp, InputError
from solver.puzzles.alcazar import plant
from solver.puzzles.alcazar.board import DOOR, PASSAGE, WALL, ArrayBoard
from solver.puzzles.alcazar.fewest import Walling, wallings
from solver.puzzles.alcazar.graph import graph_of
from solver.puzzles.alcazar.pencil import pencil_rules, to_board
from solver.puzzles.alcazar.walls import thinned, turned, with_lone_route
from solver.reading.doors import require_size
from solver.settings import Options
from solver.tours.search import tours_of

MOST_ATTEMPTS = 200  # boards that are tried for a difficulty or a symmetry, before the size is refused

MOST_CELLS_UNIQUE = 10_000
MOST_CELLS_SYMMETRIC = 900
MOST_CELLS_RATED = 256  # unless a difficulty is asked for
MOST_CELLS_AT_A_DIFFICULTY = 400
# The walls were chosen with SAT, so clingo checks them. Looking ahead settles most of a board with one solution.
CHECKER = Options(engine="clingo", clingo_options=["--lookahead=atom,1"])


def generate(recipe: Recipe) -> Made[ArrayBoard, Mask]:
    _refuse_misfits(recipe)
    if recipe.sketch is not None:
        return _completed(recipe)
    require_size(recipe.height, recipe.width)
    # Without the difficulty in it, a seed would give one path at all three.
    random = RandomState([recipe.seed, DIFFICULTIES.index(recipe.difficulty)] if recipe.difficulty else recipe.seed)
    if recipe.walls is not None:
        solved = _planted(recipe, random)
        return made(plant.walled(solved, recipe.walls, random), solved.drawn, unique=False)
    require_small(recipe.width * recipe.height, recipe.symmetry)
    for _ in range(MOST_ATTEMPTS):
        planted = _planted(recipe, random)
        if not (route := with_lone_route(planted, recipe.symmetry, random) if recipe.symmetry else planted):
            continue
        board = thinned(_with_decoys(route, random), route, recipe.symmetry, random)
        if recipe.difficulty in ("easy", "medium"):
            board = _eased(board, route, recipe, random)
        if recipe.difficulty is None or difficulty_of(board, route.drawn) == recipe.difficulty:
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
    if recipe.difficulty and recipe.width * recipe.height > MOST_CELLS_AT_A_DIFFICULTY:
        raise InputError(f"the limit for a board of a given difficulty is {MOST_CELLS_AT_A_DIFFICULTY} cells")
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
    """Adds a wall wherever a player of the wanted level gets stuck."""
    from solver.rules.reasoning.difficulty import Player

    assert recipe.difficulty
    player = Player(pencil_rules(), to_board(board), _solution(board, solved.drawn))
    gaps = np.arange(board.plan.size).reshape(board.plan.shape)
    image = (turned(gaps, recipe.symmetry) if recipe.symmetry else gaps).ravel()
    unused = ((board.plan == PASSAGE) & ~solved.drawn).ravel()
    walls: list[int] = []
    player.advance(recipe.difficulty)
    for gap in random.permutation(np.flatnonzero(unused & unused[image])).tolist():
        if Mark(Layer.STEP, board.spot(gap)) in player.undecided:
            walls += gap, int(image[gap])
            player.learn(Mark(Layer.NOTE, board.spot(wall)) for wall in walls[-2:])
            player.advance(recipe.difficulty)
    return board.with_gaps(walls, WALL)


def _solution(board: ArrayBoard, route: Mask) -> Marks:
    return to_board(board, route & (board.plan == PASSAGE)).drawing


def _completed(recipe: Recipe) -> Made[ArrayBoard, Mask]:
    given: ArrayBoard = recipe.sketch
    require_small(given.size, recipe.symmetry)
    sketch = _with_images(given, recipe.symmetry) if recipe.symmetry else given
    if next(tours_of(graph_of(sketch)), None) is None:
        what = "with its walls in pairs, the sketch" if sketch != given else "the sketch"
        raise InputError(f"{what} has no solution, and more walls cannot give it one; `solve explain` says why")
    best, proved = None, False
    with suppress(GaveUp):
        for best in wallings(sketch, recipe):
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


def _puzzle(given: ArrayBoard, sketch: ArrayBoard, walling: Walling, proved: bool) -> Made[ArrayBoard, Mask]:
    board = sketch.with_gaps(walling.walls, WALL).with_drawn(False)
    added = np.flatnonzero(board.plan != given.plan).tolist()
    claim = "which is proved to be the fewest" if proved else "but fewer may do: the minimum is not proved"
    remark = f"added {counted(len(added), 'wall')}, {claim}" if added else "the sketch has one solution as it is"
    details = {"added": [board.beside(gap) for gap in added], "fewest": proved or not added}
    return made(board, walling.route)._replace(remark=remark, details=details)


def require_small(cells: int, symmetry: str | None) -> None:
    if symmetry and cells > MOST_CELLS_SYMMETRIC:
        raise InputError(f"the limit for a symmetric puzzle is {MOST_CELLS_SYMMETRIC:,} cells")
    if cells > MOST_CELLS_UNIQUE:
        raise InputError(
            f"the limit for a puzzle with one solution is {MOST_CELLS_UNIQUE:,} cells; "
            "--walls 0.3 makes a solvable board of any size"
        )


def difficulty_of(board: ArrayBoard, route: Mask) -> str:
    from solver.rules.reasoning.difficulty import level_of

    return level_of(pencil_rules(), to_board(board), _solution(board, route))


def made(board: ArrayBoard, route: Mask, unique: bool = True, difficulty: str | None = None) -> Made[ArrayBoard, Mask]:
    return Made(
        board,
        route & (board.plan == PASSAGE),
        checker=CHECKER if unique else None,
        difficulty=difficulty,
        rate=partial(difficulty_of, board, route) if unique and board.size <= MOST_CELLS_RATED else None,
    )
