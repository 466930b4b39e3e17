"""`explain` for a rule puzzle: where two solutions differ, or which clues conflict."""

from dataclasses import dataclass
from typing import Any

from solver.board.answer import Answer
from solver.board.declarations import Declarations
from solver.board.model import Board
from solver.core.arrays import name
from solver.core.imports import deferred_imports
from solver.core.puzzle import PLAIN, Instance, Style
from solver.core.words import counted
from solver.errors import InputError
from solver.output.advice import Advice
from solver.output.text import grid_text
from solver.rules import conflict
from solver.rules.engines import solutions
from solver.rules.parts import parts_of, solvable_with
from solver.rules.rules import Rules
from solver.settings import Options

with deferred_imports():
    from solver.output.picture import draw

SECONDS_TO_PROVE = 3  # that no smaller set of clues conflicts
MOST_NAMED = 12


@dataclass(repr=False, eq=False, kw_only=True)
class Explanation(Advice):
    declared: Declarations
    grid: Board
    answers: tuple[Answer, ...] = ()

    def drawing(self, style: Style = PLAIN) -> str:
        if not (self.answers or self.grid.height):
            return ""
        return "\n".join(grid_text(self.grid, answer, style, self.cells) for answer in self.answers or [Answer()])

    def draw(self, axes: Any) -> None:
        draw(self.declared, self.grid, self.answers[0] if self.answers else None, axes, self.cells)


def explain(rules: Rules, instance: Instance, options: Options) -> Explanation:
    grid = instance.problem
    if unknown := sorted(options.constants.keys() - grid.constants.keys()):
        raise InputError(f"-c {unknown[0]}: the rules have no constant of this name")
    answers = tuple(solutions(rules, grid, 2))
    if not answers:
        return _impossible(rules, instance)
    explanation = Explanation(
        instance, "solved", "This puzzle has exactly one solution.", declared=rules.declared, grid=grid, answers=answers
    )
    explanation.details = {"unique": len(answers) == 1}
    if len(answers) == 2:
        difference = answers[0] ^ answers[1]
        explanation.cells = sorted(cell for cell in difference.cells() if cell in grid)
        explanation.details["differences"] = difference.atoms()
        where = _named([f"({name(cell)})" for cell in explanation.cells] or difference.atoms())
        explanation.reason = f"This puzzle has more than one solution. These two differ at {where}."
    return explanation


def _impossible(rules: Rules, instance: Instance) -> Explanation:
    whole = instance.problem
    parts = parts_of(rules.declared, whole)
    thing = "clue" if whole.clues else "fact"

    found, proved = conflict.smallest(parts, solvable_with(rules, whole, parts), SECONDS_TO_PROVE)
    cells = sorted(cell for part in found if not isinstance(part, str) for cell in part)
    names = [f"{whole.clues[cell]} ({name(cell)})" for cell in cells] or list(map(str, found))

    reason = "This puzzle has no solution."
    if parts and not found:
        reason += f" Taking its {thing}s away does not help."
    elif found:
        claim = "No smaller set does." if proved else "None of them can be spared, but a smaller set may exist."
        verb = "already conflict" if len(names) > 1 else "cannot hold even alone"
        reason += f" {counted(len(names), thing)} {verb}: {_named(names)}."
        reason += f" {claim}" if len(names) > 1 else ""
    details = {"conflict": [(cell, whole.clues[cell]) for cell in cells] or found, "smallest": proved}
    return Explanation(
        instance, "impossible", reason, cells=cells, details=details, declared=rules.declared, grid=whole
    )


def _named(names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        return f"{', '.join(names[:MOST_NAMED])} and {len(names) - MOST_NAMED} more"
    return ", ".join(names)
