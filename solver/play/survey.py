"""How many solutions a puzzle has, as far as the status line cares."""

from typing import NamedTuple

from solver.board.model import Board, Layer, Marks, Spot
from solver.play.models.model import Model

WORDS = "No solution", "One solution", "Several solutions"


class Survey(NamedTuple):
    words: str
    solutions: tuple[Marks, ...] | None = None  # two at most; None while their number is unknown

    @property
    def differences(self) -> frozenset[Spot]:
        if len(self.solutions or ()) < 2:
            return frozenset()
        one, other = self.solutions or ()
        return frozenset(mark.spot for mark in one ^ other)


def survey(model: Model, sheet: Board, earlier: Survey) -> Survey:
    """Two solutions that outlast an edit are kept, so that the marks of their differences stand still."""
    if earlier.differences and all(_still_solves(model, sheet, solution) for solution in earlier.solutions or ()):
        return earlier
    solutions = tuple(model.solutions(sheet, 2))
    return Survey(WORDS[len(solutions)], solutions)


def _still_solves(model: Model, sheet: Board, solution: Marks) -> bool:
    on_sheet = all(sheet.is_open(mark.spot) for mark in solution if mark.layer == Layer.STEP)
    return on_sheet and model.passes_check(sheet.bare.changed(solution))
