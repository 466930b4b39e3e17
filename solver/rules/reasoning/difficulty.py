"""How hard a puzzle is: its level and its score follow from the ranks of the steps that solve it.

A step by a technique has the rank that the rules file gives it. Where no technique applies, the reasoner finds a step,
and that is ranked by its number of reasons. The hints go the same way.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import inf, log2
from typing import NamedTuple

from solver.board.model import Board, Mark
from solver.rules.reasoning.attempt import Attempt
from solver.rules.reasoning.deduction import Deduction, ReasonedStep
from solver.rules.reasoning.judging import Judge
from solver.rules.reasoning.techniques import LEVELS, repertoire_of
from solver.rules.reasoning.theory import Theory, at_most, note_against
from solver.rules.rules import Rules

# The ranks of the reasoner's steps of 1, 2, 3 and more reasons; still larger steps have the last. Players expect to
# meet the techniques that the rules name, so a step that needs two reasons and is none of them counts a level higher.
RANKS_WITH_NO_EASY_TECHNIQUE = 1, 3, 5, 6, 7, 8, 9
RANKS_BESIDE_EASY_TECHNIQUES = 3, 5, 6, 7, 8, 9
RANKS_BESIDE_MEDIUM_TECHNIQUES = 3, 7, 7, 8, 8, 9

MOST_RATED = 900  # cells
MOST_EFFORT_TO_RATE = 10_000_000  # about ten seconds
EFFORT_TO_GROUND_A_CELL = 500


class Rating(NamedTuple):
    level: str | None  # None if the puzzle is too large to tell
    score: float
    complete: bool = True  # otherwise the score is that of the steps so far


class Player:
    """Solves a puzzle as far as the steps of some level go, starting from the marks and notes that are `known`."""

    def __init__(self, rules: Rules, board: Board, solution: Iterable[Mark], known: Iterable[Mark] = ()) -> None:
        self._rules, self._board, self._solution = rules, board, frozenset(solution)
        self._technique_ranks = repertoire_of(rules).ranks
        self._attempt = Attempt(rules, board, self._solution) if self._technique_ranks else None
        self._deduction: Deduction | None = None
        self._ranks_by_reasons = _ranks_by_reasons(rules)
        self._reasoned = Counter[int]()
        self.learn(known)

    @property
    def _reasoner(self) -> Deduction:
        """It is set up only when it is needed, which for most easy puzzles is never."""
        if self._deduction is None:
            self._deduction = Deduction(Theory(self._rules, self._board, intended=self._solution), self._solution)
        return self._deduction

    def learn(self, marks: Iterable[Mark]) -> None:
        (self._attempt or self._reasoner).learn(marks)

    def advance(self, level: str, most_effort: float = inf) -> bool:
        """Takes every step that a puzzle of this level may need, and says whether that solves it."""
        highest = LEVELS[level]
        while not (self._attempt.advance(highest) if self._attempt else self._reasoner.solved):
            if self.effort > most_effort or self._has_technique_above(highest) or not self._reason(highest):
                return False
        return True

    def advance_by_techniques(self, level: str) -> bool:
        """Like `advance`, but stops where only the reasoner could go on."""
        return self._attempt is not None and self._attempt.advance(LEVELS[level])

    def _has_technique_above(self, highest: int) -> bool:
        attempt = self._attempt
        return bool(
            attempt and any(attempt.position.conclusions(each) for each in self._technique_ranks if each > highest)
        )

    def _reason(self, highest: int) -> bool:
        """Takes one step of the reasoner's, up to a rank. All that unit propagation finds is one routine step."""
        ranks = self._ranks_by_reasons
        if self._attempt and self._attempt.is_thorough and highest < ranks[1]:
            return False
        reasoner = self._reasoner
        if self._attempt:
            reasoner.learn(self._attempt.decided)
        if propagated := reasoner.propagated():
            reasoner.decide(propagated)
            reasons = 1
        elif step := _step_up_to(reasoner, highest, ranks):
            reasons = step.size
        else:
            return False
        self._reasoned[ranks[min(max(reasons, 1), len(ranks)) - 1]] += 1
        if self._attempt:
            self._attempt.learn(_decided(reasoner, self._solution))
        return True

    @property
    def level(self) -> str:
        """That of the hardest step so far."""
        hardest = max(self.ranks, default=1)
        return next(level for level, highest in LEVELS.items() if hardest <= highest)

    @property
    def ranks(self) -> Counter[int]:
        """How many steps of each rank it has taken. All that one rank of techniques finds at a time is one step."""
        return self._reasoned + (self._attempt.rounds if self._attempt else Counter())

    @property
    def undecided(self) -> list[Mark]:
        solver = self._attempt or self._reasoner
        return [] if solver.solved else solver.undecided

    @property
    def decided(self) -> list[Mark]:
        """The marks that are drawn so far, and a note against each that is ruled out."""
        return self._attempt.decided if self._attempt else _decided(self._reasoner, self._solution)

    @property
    def effort(self) -> float:
        """About the microseconds spent so far, but the same on every run and machine."""
        grounding = EFFORT_TO_GROUND_A_CELL * self._board.height * self._board.width
        by_techniques = self._attempt.effort if self._attempt else 0
        return grounding + by_techniques + (self._deduction.program.effort if self._deduction else 0)


def levels_with_techniques(rules: Rules) -> set[str]:
    return {technique.level for technique in repertoire_of(rules).techniques}


def _ranks_by_reasons(rules: Rules) -> Sequence[int]:
    levels = levels_with_techniques(rules)
    if "easy" not in levels:
        return RANKS_WITH_NO_EASY_TECHNIQUE
    return RANKS_BESIDE_MEDIUM_TECHNIQUES if "medium" in levels else RANKS_BESIDE_EASY_TECHNIQUES


def _step_up_to(deduction: Deduction, highest: int, ranks: Sequence[int]) -> ReasonedStep | None:
    if highest >= ranks[-1]:
        return deduction.step() or deduction.reveal()
    return deduction.step(largest=sum(rank <= highest for rank in ranks))


def _decided(deduction: Deduction, solution: frozenset[Mark]) -> list[Mark]:
    decided = set(deduction.theory.marks).difference(deduction.undecided)
    drawn = decided.intersection(lesser for mark in solution for lesser in at_most(mark))
    filled = {mark.spot for mark in drawn}
    return [*drawn, *(note_against(mark) for mark in decided - drawn if mark.text or mark.spot not in filled)]


def level_of(rules: Rules, board: Board, solution: Iterable[Mark]) -> str:
    """The level that `rate` gives, but sooner, as it stops before the first hard step."""
    player = Player(rules, board, solution)
    return player.level if player.advance("medium") else "hard"


def rate(rules: Rules, board: Board, solution: Iterable[Mark] | None = None) -> Rating:
    """Rates a puzzle that has one solution."""
    if solution is None and (solution := Judge(rules, board.bare).solution) is None:
        raise ValueError("the puzzle has no solution")
    player = Player(rules, board, solution)
    if player.advance("medium", MOST_EFFORT_TO_RATE):
        return Rating(player.level, _score(player))
    if player.effort > MOST_EFFORT_TO_RATE:
        return Rating(None, _score(player), complete=False)
    is_solved = player.advance("hard", MOST_EFFORT_TO_RATE)
    return Rating("hard", _score(player), is_solved)


def _score(player: Player) -> float:
    """The rank of the hardest step, and an eighth more each time that the work doubles, up to the next rank."""
    hardest = max(player.ranks, default=1)
    work = sum(count / 2 ** (hardest - rank) for rank, count in player.ranks.items())  # in steps of the hardest rank
    return round(hardest + min(log2(max(work, 1)) / 8, 0.99), 2)
