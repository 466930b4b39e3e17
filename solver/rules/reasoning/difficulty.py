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
    return Rating(level if deduction.solved or level == "hard" else None, score(steps), deduction.solved)


def level_of(rules: Rules, board: Board, solution: Iterable[Mark] | None = None) -> str:
    """That of `rate`, but sooner, as it stops at the first hard step."""
    deduction, steps = begin(rules, board, solution), []
    while step := deduction.step(LARGEST_STEP["medium"]):
        steps.append(step)
    return _level(steps) if deduction.solved else "hard"


def _level(steps: list[Step]) -> str:
    largest = max((step.size for step in steps), default=0)
    level = next((level for level, most in LARGEST_STEP.items() if largest <= most), "hard")
    return "medium" if level == "easy" and steps and not steps[0].routine else level


def score(steps: list[Step]) -> float:
    """The size of the largest step, and a quarter more each time that the work beyond routine doubles."""
    work = sum(step.size**2 for step in steps if not step.routine)
    return round(max((step.size for step in steps), default=0) + log2(1 + work) / 4, 2)


def advance(deduction: Deduction, level: str) -> bool:
    """Takes all the steps that a puzzle of this level may need, and says whether they solve it.

    Where they do not, `deduction.undecided` are the marks that are left. After `deduction.learn` it can go on.
    """
    while deduction.step(LARGEST_STEP[level]):
        pass
    return deduction.solved


def is_at_most(level: str, rules: Rules, board: Board, solution: Iterable[Mark] | None = None) -> bool:
    """Cheaper than `rate`, which then agrees. It also proves that there is no other solution."""
    deduction = begin(rules, board, solution)
    if level == "easy" and not (deduction.solved or deduction.step(1)):
        return False
    return advance(deduction, level)
