"""How hard a puzzle is, by the steps that solve it."""

from collections.abc import Iterable, Iterator
from math import inf, log2
from typing import NamedTuple

from solver.board.model import Board, Mark
from solver.rules.reasoning.deduction import Deduction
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
    deduction, sizes = begin(rules, board, solution), []
    for size in _sizes(deduction, inf):
        sizes.append(size)
        if deduction.program.effort > MOST_EFFORT:
            break
    level = _level(sizes)
    return Rating(level if deduction.solved or level == "hard" else None, score(sizes), deduction.solved)


def level_of(rules: Rules, board: Board, solution: Iterable[Mark] | None = None) -> str:
    """That of `rate`, but sooner, as it stops at the first hard step."""
    deduction = begin(rules, board, solution)
    sizes = list(_sizes(deduction, LARGEST_STEP["medium"]))
    return _level(sizes) if deduction.solved else "hard"


def _sizes(deduction: Deduction, largest: float) -> Iterator[int]:
    """Takes steps of up to some size for as long as there are any."""
    while step := deduction.step(largest) or (deduction.reveal() if largest == inf else None):
        yield step.size


def _level(sizes: list[int]) -> str:
    """An easy puzzle also has an opening move, which takes one reason."""
    level = next((level for level, most in LARGEST_STEP.items() if max(sizes, default=0) <= most), "hard")
    return "medium" if level == "easy" and sizes and sizes[0] > 1 else level


def score(sizes: list[int]) -> float:
    """The size of the largest step, and a quarter more each time that the work beyond routine doubles."""
    return round(max([1, *sizes]) + log2(1 + sum(size**2 for size in sizes if size > 1)) / 4, 2)


def advance(deduction: Deduction, level: str) -> bool:
    """Takes all the steps that a puzzle of this level may need, and says whether they solve it.

    Where they do not, `deduction.undecided` are the marks that are left. After `deduction.learn` it can go on.
    """
    for _ in _sizes(deduction, LARGEST_STEP[level]):
        pass
    return deduction.solved


def is_at_most(level: str, rules: Rules, board: Board, solution: Iterable[Mark] | None = None) -> bool:
    """Cheaper than `rate`, which then agrees. It also proves that there is no other solution."""
    deduction = begin(rules, board, solution)
    sizes = list(_sizes(deduction, LARGEST_STEP[level]))
    return deduction.solved and _level(sizes) in ("easy", level)
