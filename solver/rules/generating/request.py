"""The empty grid or sketch that a recipe asks for, and the refusal of what cannot be made on it."""

from dataclasses import replace

from clingo import SymbolType

from solver.board.facts import facts
from solver.board.model import Board, Layer
from solver.core.recipe import Motif, Recipe
from solver.engines.grounding import require_term
from solver.errors import InputError
from solver.reading.size_limits import require_cells
from solver.rules.generating.clues import image_of
from solver.rules.generating.parts import derived_by
from solver.rules.rules import Rules

MOST_CELLS = 900


def sketch_for(rules: Rules, recipe: Recipe) -> Board:
    """The board that the new puzzle is built on, with the recipe's constants."""
    _refuse_options(rules, recipe)
    if isinstance(recipe.sketch, Motif):
        sketch = Board(len(recipe.sketch.ink), len(recipe.sketch.ink[0]), declared=rules.declared)
    else:
        sketch = recipe.sketch or Board(recipe.height, recipe.width, declared=rules.declared)
    require_cells(sketch.height, sketch.width, MOST_CELLS, "a new rule puzzle")
    shape = {(mark.layer, mark.spot) for mark in sketch.marks if mark.layer in (Layer.BLOCK, Layer.WALL)}
    if shape != {(layer, image_of(sketch, recipe.symmetry, spot)) for layer, spot in shape}:
        raise InputError(f"--symmetry {recipe.symmetry} needs a sketch whose shape and walls have that symmetry")

    constants = {name: str(value) for name, value in (recipe.constants or {}).items()}
    for name, value in constants.items():
        if not rules.outline.has_constant(name):
            raise InputError(f"-c {name}: the rules have no constant of this name")
        require_term(name, value)
    sketch = replace(sketch.bare, constants={**sketch.constants, **constants})
    _refuse_as_the_setting_says(rules, recipe, sketch)
    return sketch


def _refuse_options(rules: Rules, recipe: Recipe) -> None:
    if not rules.has_part("clues"):
        raise InputError(
            f"{rules.name} cannot be generated: its rules have no part `#program clues.` that says which clues fit an "
            "answer. `solve encodings slitherlink/rules` shows one"
        )
    if recipe.walls is not None or recipe.density is not None:
        raise InputError(f"{rules.name} has neither --walls nor --density; --difficulty easy leaves more clues")
    if isinstance(recipe.sketch, Motif) and (recipe.difficulty or recipe.symmetry):
        raise InputError("a picture settles the puzzle, so it goes with neither --difficulty nor --symmetry")


def _refuse_as_the_setting_says(rules: Rules, recipe: Recipe, sketch: Board) -> None:
    if not rules.has_part("request"):
        return
    wishes = {"difficulty": recipe.difficulty, "symmetry": recipe.symmetry}
    given = facts(sketch) + "".join(f"{name}({value})." for name, value in wishes.items() if value)
    for (cause,) in derived_by(rules, "request", given)["refused/1"]:
        words = cause.string if cause.type == SymbolType.String else str(cause)
        raise InputError(f"no {described(rules, recipe, sketch)} can be made: {words}")


def described(rules: Rules, recipe: Recipe, sketch: Board) -> str:
    """The request in words, such as "hard Sudoku on a grid of 4x4"."""
    place = "on this sketch" if recipe.sketch else f"on a grid of {sketch.width}x{sketch.height}"
    symmetry = recipe.symmetry and f"with --symmetry {recipe.symmetry}"
    return " ".join(filter(None, [recipe.difficulty, rules.declared.title or rules.name, place, symmetry]))
