"""How many solutions a puzzle has, as far as the status line cares."""

from typing import NamedTuple

from solver.play.models.model import Model
from solver.play.sheet import Marks, Sheet, Spot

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


def survey(model: Model, sheet: Sheet) -> Survey:
    solutions = tuple(model.solutions(sheet, 2))
    return Survey(WORDS[len(solutions)], solutions)
