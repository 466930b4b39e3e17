"""Makes a new rule puzzle, from nothing, from a sketch or from a picture."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from solver.board import address
from solver.board.answer import Answer, marks_of
from solver.board.model import Board
from solver.core.arrays import name
from solver.core.recipe import Made, Motif, Recipe
from solver.core.words import counted, listed
from solver.errors import InputError
from solver.rules.generating.clues import ClueWriter
from solver.rules.generating.motifs import Likeness, Retoucher
from solver.rules.generating.request import sketch_for
from solver.rules.generating.search import new_puzzle
from solver.rules.reasoning.difficulty import level_of
from solver.rules.rules import Rules
from solver.settings import Options

MOST_CHANGES_NAMED = 8


def generate(rules: Rules, recipe: Recipe) -> Made[Board, Answer]:
    random = Random(f"{recipe.seed} {recipe.difficulty}")  # or a seed would give one answer at all three levels
    writer = ClueWriter(rules, sketch_for(rules, recipe), recipe.symmetry, random)
    remarks: list[str] = []
    details: dict[str, Any] = {}
    if isinstance(recipe.sketch, Motif):
        found = Retoucher(writer, recipe.sketch).likeness()
        board, answer = writer.printed(found.draft.full), found.draft.answer
        remarks.append(_changes_in_words(found))
        details |= {"changed": found.changed, "fewest": found.is_fewest}
    else:
        board, answer = new_puzzle(writer, recipe)
    with suppress(InputError):  # not every puzzle has an address
        details["address"] = address.write(board)
        remarks.append(details["address"])
    return Made(
        board,
        answer,
        checker=Options(engine="pysat"),  # the clues were chosen with clingo's search
        difficulty=recipe.difficulty,
        rate=partial(level_of, rules, board, marks_of(board, answer)),
        remark="\n".join(remarks),
        details=details,
    )


def _changes_in_words(found: Likeness) -> str:
    if not found.changed:
        return "the picture gives one solution as it is"
    claim = "which is proved to be the fewest" if found.is_fewest else "but fewer may do"
    places = listed([f"({name(cell)})" for cell in found.changed], MOST_CHANGES_NAMED)
    return f"changed {counted(len(found.changed), 'cell')} of the picture, {claim}: {places}"
