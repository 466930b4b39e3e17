"""How hard a puzzle is, by the steps that solve it."""

from collections.abc import Iterable
from math import log2
from typing import NamedTuple

from solver.board.model import Board, Mark
from solver.rules.reasoning.deduction import Deduction, Step
from solver.rules.reasoning.judging import Judge
from solver.rules.reasoning.theory import Theory
from solver.rules.rules import Rules

LARGEST_STEP = {"easy": 2, "medium": 4}  # in reasons; beyond is hard
WIDE_EXTRA = 0.5  # reasons, for a step that takes a view of the whole grid
MOST_RATED = 900  # cells
MOST_EFFORT = 10_000_000


class Rating(NamedTuple):
    level: str | None  # None if the puzzle is too large to tell
    score: float
    complete: bool = True  # otherwise the score is that of the steps so far


def begin(rules: Rules, board: Board, solution: Iterable[Mark] | None = None) -> Deduction:
    """The deduction of a puzzle that has a solution, from nothing. To give the solution saves looking for it."""
    if solution is not None:
        return Deduction(Theory(rules, board), solution)
    judge = Judge(rules, board.bare)
    if judge.solution is None:
        raise ValueError("the puzzle has no solution")
    return Deduction(judge.theory, judge.solution)


def rate(rules: Rules, board: Board, solution: Iterable[Mark] | None = None) -> Rating:
    """For a puzzle with one solution."""
    deduction, steps = begin(rules, board, solution), []
    while deduction.program.effort < MOST_EFFORT and (step := deduction.step() or deduction.reveal()):
        steps.append(step)
    level = _level(steps)
    return Rating(level if deduction.solved or level == "hard" else None, _score(steps), deduction.solved)


def level_of(rules: Rules, board: Board, solution: Iterable[Mark] | None = None) -> str:
    """That of `rate`, but sooner, as it stops at the first hard step."""
    return level_needed(begin(rules, board, solution))


def level_needed(deduction: Deduction) -> str:
    steps = _steps(deduction, "medium")
    return _level(steps) if deduction.solved else "hard"


def _steps(deduction: Deduction, level: str) -> list[Step]:
    return list(iter(lambda: deduction.step(LARGEST_STEP[level]), None))


def _level(steps: list[Step]) -> str:
    """An easy puzzle also has an opening move, which takes one reason."""
    largest = max((step.size for step in steps), default=0)
    level = next((level for level, most in LARGEST_STEP.items() if largest <= most), "hard")
    return "medium" if level == "easy" and steps and not steps[0].routine else level


def _score(steps: list[Step]) -> float:
    """The weight of the heaviest step, and a quarter more each time that the work beyond routine doubles."""
    weights = [step.size + WIDE_EXTRA * any(demand.wide for demand in step.demands) for step in steps]
    return round(max([1, *weights]) + log2(1 + sum(weight**2 for weight in weights if weight > 1)) / 4, 2)


def advance(deduction: Deduction, level: str) -> bool:
    """Takes all the steps that a puzzle of this level may need, and says whether they solve it.

    Where they do not, `deduction.undecided` are the marks that are left. After `deduction.learn` it can go on.
    """
    _steps(deduction, level)
    return deduction.solved
