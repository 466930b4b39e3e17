"""A new rule puzzle: an answer at random, all the clues that fit it, and then as few of those as will do."""

from contextlib import suppress
from random import Random

from solver.board import address
from solver.board.answer import Answer
from solver.board.facts import facts
from solver.board.model import Board
from solver.core import progress
from solver.core.recipe import Made, Recipe
from solver.errors import InputError
from solver.reading.size_limits import require_cells
from solver.rules.generating.grade import METHODS, grade, is_at_most
from solver.rules.generating.parts import derived, has_part
from solver.rules.generating.plant import Planted, planted
from solver.rules.generating.thin import is_lone, thinned, without
from solver.rules.rules import Rules
from solver.settings import Options

MOST_CELLS = 900
ATTEMPTS = 100


def generate(rules: Rules, recipe: Recipe) -> Made[Board, Answer]:
    if not has_part(rules.extended, "clues"):
        raise InputError(
            f"{rules.name} cannot be generated: its rules have no part `#program clues.` that says which clues fit an "
            "answer. `solve encodings slitherlink/rules` shows one"
        )
    if recipe.walls is not None or recipe.density is not None:
        raise InputError(f"{rules.name} has neither --walls nor --density; --difficulty easy leaves more clues")
    sketch: Board = recipe.sketch or Board(recipe.height, recipe.width, declared=rules.declared)
    require_cells(sketch.height, sketch.width, MOST_CELLS, "a new rule puzzle")
    random = Random(f"{recipe.seed} {recipe.difficulty}")
    for attempt in range(1, ATTEMPTS + 1):
        progress.report(f"drawing answer {attempt}")
        if (found := _attempt(rules, planted(rules, sketch, random), recipe.difficulty)) is not None:
            return found
    wanted = f"{recipe.difficulty} puzzle" if recipe.difficulty else "answer that its clues tell from all others"
    raise InputError(f"found no {wanted} on {sketch.width}x{sketch.height} in {ATTEMPTS} tries; try another size")


def _attempt(rules: Rules, full: Planted, wanted: str | None) -> Made[Board, Answer] | None:
    if not is_lone(rules, full.grid, full.answer):
        return None
    if wanted not in METHODS:
        grid = thinned(rules, *full)
    elif is_at_most(wanted, rules, full.grid):
        grid = _eased(rules, full, wanted)
    else:
        return None
    if has_part(rules.extended, "print"):
        grid = grid.with_clues({**grid.clues, **dict(derived(rules.extended, "print", "printed", facts(grid), grid))})
    difficulty = grade(rules, grid)
    if wanted not in (None, difficulty):
        return None
    # The clues were chosen with clingo's search, so a SAT solver checks them.
    made = Made(grid, full.answer, Options(engine="pysat"), difficulty, rules.declared.task)
    with suppress(InputError):  # not every puzzle has an address
        link = address.write(grid)
        return made._replace(remark=link, details={"address": link})
    return made


def _eased(rules: Rules, full: Planted, level: str) -> Board:
    """Only those clues are left out that the deductions can do without."""
    grid = full.grid
    for done, cell in enumerate(full.optional):
        progress.report(f"{len(full.optional) - done:,} clues left to try")
        if is_at_most(level, rules, fewer := without(grid, [cell])):
            grid = fewer
    return grid
