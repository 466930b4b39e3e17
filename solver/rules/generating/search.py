"""Tries one draft after another, until one gives a puzzle that has one solution and the level that is asked for."""

from solver.board.answer import Answer
from solver.board.model import Board
from solver.core import progress
from solver.core.recipe import Recipe
from solver.errors import InputError, WrongAnswer
from solver.rules.check import check
from solver.rules.generating.clues import ClueWriter, PuzzleDraft
from solver.rules.generating.drafts import Drafter
from solver.rules.generating.effort import TO_DRAW, TO_FAIL_TO_DRAW, Effort
from solver.rules.generating.levels import Leveller
from solver.rules.generating.repairs import Repairer
from solver.rules.generating.request import described
from solver.rules.generating.rivals import thinned
from solver.rules.rules import Rules


def new_puzzle(writer: ClueWriter, recipe: Recipe) -> tuple[Board, Answer]:
    rules, effort = writer.rules, Effort(writer.sketch)
    wanted, cure = described(rules, recipe, writer.sketch), _cure(recipe, writer.sketch)
    leveller = Leveller(writer, recipe.difficulty, effort) if recipe.difficulty else None
    while effort.is_left:
        progress.report("drawing an answer")
        effort.spend_on_each_cell(TO_DRAW)
        drafter = Drafter(writer, recipe)
        if (draft := drafter.drawn()) is None:
            if drafter.impossible:
                raise InputError(f"the rules and setting allow no {wanted}; {cure}")
            effort.spend_on_each_cell(TO_FAIL_TO_DRAW)
            continue
        _require_right(rules, draft, wanted)
        repairer = Repairer(drafter, effort)
        if (draft := repairer.made_unique(draft)) is None:
            continue
        if leveller is None:
            return writer.printed(draft.with_clues(thinned(rules, draft))), draft.answer
        if found := leveller.at_level(repairer, draft):
            return writer.printed(found.board), found.draft.answer
    raise InputError(f"found no {wanted}{'' if effort.has_found_any else ' that has one solution'}; {cure}")


def _cure(recipe: Recipe, sketch: Board) -> str:
    usual = sketch.declared.usual
    if recipe.sketch:
        return "try a sketch with less in it"
    if usual and usual != (sketch.width, sketch.height):
        return f"try the usual size, {usual[0]}x{usual[1]}"
    return "try a larger size"


def _require_right(rules: Rules, draft: PuzzleDraft, wanted: str) -> None:
    """A fault here lies in the setting, so its author is told of it."""
    try:
        check(rules, draft.full, draft.answer)
    except WrongAnswer as fault:
        cure = "The draw must keep that rule, and the clues must agree with it"
        raise InputError(f"the answer of a new {wanted} is wrong with its clues: {fault}\n{cure}") from None
