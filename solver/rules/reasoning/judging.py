"""Is a half-played puzzle solved or on track, or else which mark is wrong, and by which rule?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from solver.board.answer import ANSWERING, Answer, answer_of, marks_of, through_doors
from solver.board.model import Board, Layer, Mark, Marks, Spot, Tone
from solver.core.words import counted
from solver.errors import WrongAnswer
from solver.output.advice import focused
from solver.rules.check import check
from solver.rules.engines import solutions
from solver.rules.reasoning import words
from solver.rules.reasoning.theory import Demand, Reason, Theory, at_most, by_reason, members
from solver.rules.rules import Rules

CONFLICTS_BEFORE_THE_ENGINE = 500  # the plain rules get this long to find a solution; then the tuned encoding is asked
CONFLICTS_TO_FIND_A_RULE = 50  # a rule that a wrong mark breaks must show itself this soon
MOST_MARKS_TRIED = 8  # only so many wrong marks are examined for the one that is easiest to explain
MOST_REASONS_QUOTED = 4  # a mark that takes more reasons to refute breaks no rule that a player could see
MOST_REASONS_SHRUNK = 40  # a larger set of reasons is not searched for spare ones


@dataclass(frozen=True)
class Verdict:
    status: Literal["solved", "on track", "off track", "impossible"]
    sentence: str
    board: Board  # the position, with the faults shown
    wrong: tuple[Mark, ...] = ()  # the marks to rub out, with the plainest mistake first
    reasons: tuple[Reason, ...] = ()  # the rules that the first of them breaks

    @property
    def solved(self) -> bool:
        return self.status == "solved"


class Judge:
    """Judges one position by the rules.

    A puzzle with a solver of its own can answer `is_complete`, `solution_with` and `to_rub_out` sooner.
    """

    def __init__(self, rules: Rules, board: Board) -> None:
        self.rules, self.board = rules, board
        self.drawn = sorted(mark._replace(tone=Tone.PLAIN) for mark in board.drawing if mark.layer != Layer.PENCIL)

    @cached_property
    def theory(self) -> Theory:
        return Theory(self.rules, self.board)

    @cached_property
    def solution(self) -> Marks | None:
        """A solution that keeps all that is drawn, if there is one."""
        return self.solution_with(self.drawn)

    def verdict(self) -> Verdict:
        has_notes = any(mark.layer == Layer.NOTE for mark in self.drawn)
        if self.is_complete() and not (has_notes and self.solution is None):
            if any(mark.layer in ANSWERING for mark in self.drawn) or self.theory.fixed:
                return Verdict("solved", "Solved: every rule is kept.", self.board)
            return Verdict("on track", "Not solved: nothing is drawn yet, though that breaks no rule.", self.board)
        if self.solution is None:
            return self.mistake()
        return Verdict("on track", "Not solved, but on track: a solution keeps all that is drawn.", self.board)

    def mistake(self) -> Verdict:
        """The verdict on a drawing that no solution keeps."""
        if (solution := self.solution_with([])) is None:
            sentence = "The puzzle is impossible, whatever is drawn. `solve explain` says why."
            if "label/2" in self.rules.shown.atoms and not self.drawn:
                sentence += " If some of its clues are your own marks, give those apart, with --drawing."
            return Verdict("impossible", sentence, self.board)
        wrong = self.to_rub_out(solution)
        mark, sentence, reasons = self.plainest(wrong)
        wrong.sort(key=lambda other: other != mark)
        if len(wrong) > 1:
            sentence += f" {counted(len(wrong) - 1, 'more mark')} must go too."
        board = self.board.changed((mark._replace(tone=Tone.WRONG) for mark in wrong), wrong)
        board = focused(board, (spot for reason in reasons for spot in reason.spots))
        return Verdict("off track", f"Off track: {sentence}", board, tuple(wrong), tuple(reasons))

    def is_complete(self) -> bool:
        """Whether the drawing is an answer. The checker decides, which shares nothing with the reasoner."""
        if self._never_allowed(self.drawn):
            return False
        marks = [*self.drawn, *(self.theory.marks[number] for number in members(self.theory.fixed))]
        answer = answer_of(marks_of(self.board, answer_of(marks)))
        if self.board.declared.doors and "leaves/1" in self.rules.shown.atoms:
            answer = through_doors(self.board, answer)
        try:
            check(self.rules, self.board.bare, answer)
        except WrongAnswer:
            return False
        return True

    def solution_with(self, marks: Sequence[Mark]) -> Marks | None:
        """The marks of some solution that keeps these."""
        if self._never_allowed(marks):
            return None
        theory = self.theory
        assumed = [*self._said(marks), *theory.demands]
        found = theory.program.model(assumed, theory.literals, CONFLICTS_BEFORE_THE_ENGINE)
        if not isinstance(found, list) and found.core is None:
            if not self._answers:
                return None
            answer = (lesser for mark in sorted(marks_of(self.board, self._answers[0])) for lesser in at_most(mark))
            found = theory.program.model([*self._said(answer), *assumed], theory.literals, None)
            if not isinstance(found, list) and len(solutions(self.rules, theory.board, 2)) > 1:
                found = theory.program.model(assumed, theory.literals, None)
        if not isinstance(found, list):
            return None
        return frozenset(mark for mark, holds in zip(theory.marks, found, strict=True) if holds)

    def to_rub_out(self, solution: Marks) -> list[Mark]:
        """The marks that differ from a solution, except those that another solution is soon found to keep."""
        theory = self.theory
        true = {theory.literals[theory.number[mark]] for mark in solution}
        wrong = self._never_allowed(self.drawn)
        allowed = [mark for mark in self.drawn if mark not in wrong]
        kept = [mark for mark in allowed if all((abs(each) in true) == (each > 0) for each in self._said([mark]))]
        for mark in sorted(set(allowed) - set(kept)):
            assumed = [*self._said([*kept, mark]), *theory.demands]
            (kept if theory.program.ask(assumed, CONFLICTS_TO_FIND_A_RULE).satisfiable else wrong).append(mark)
        return wrong

    def plainest(self, wrong: list[Mark]) -> tuple[Mark, str, list[Reason]]:
        """The wrong mark that the fewest reasons refute, what to say of it, and those reasons."""
        if never := self._never_allowed(self.drawn):
            return never[0], f"the rules never allow {words.thing(self.board, never[0])}.", []
        right = [mark for mark in self.drawn if mark not in wrong]
        cases = [(mark, self.broken([*right, mark], mark.spot)) for mark in wrong[:MOST_MARKS_TRIED]]
        if len(wrong) > 1 and (together := self.broken(self.drawn, wrong[0].spot)):
            assumed = [*self._said(right), *(demand.switch.literal for demand in together)]
            groups = {tuple(self._said([mark])): mark for mark in wrong}
            needed = self.theory.program.minimal(assumed, groups, CONFLICTS_TO_FIND_A_RULE)
            cases += [(groups[tuple(said)], together) for said in needed[:1]]
        quotable = [(mark, demands) for mark, demands in cases if 0 < len(by_reason(demands)) <= MOST_REASONS_QUOTED]
        if not quotable:
            return wrong[0], self.in_no_solution(wrong[0]), []
        mark, demands = min(quotable, key=lambda case: len(by_reason(case[1])))
        reasons = self.theory.reasons(demands, [mark.spot])
        return mark, f"{words.thing(self.board, mark)} is wrong. {words.quoted(self.board, reasons)}", reasons

    def in_no_solution(self, mark: Mark) -> str:
        """What is said of a wrong mark when no few rules show that it is wrong."""
        return f"no solution has {words.thing(self.board, mark)} and your other marks."

    def broken(
        self, marks: Sequence[Mark], near: Spot | None = None, conflicts: int = CONFLICTS_TO_FIND_A_RULE
    ) -> list[Demand]:
        """Some constraints that no answer with these marks keeps. It is empty if the search gives up first."""
        program, said = self.theory.program, self._said(marks)
        if said and program.refutes(said, 0):  # they contradict what the rules define, and break no constraint
            return []
        here = self.theory.at.get(near, 0) if near else 0
        nearest = sorted(self.theory.demands.values(), key=lambda demand: (demand.wide, not demand.marks & here))
        # One constraint that the marks break outright is plainer than any that the search would end in.
        for demand in nearest:
            if demand.marks & here and not demand.wide and program.refutes([*said, demand.switch.literal], 0):
                return [demand]
        core = program.ask([*said, *(demand.switch.literal for demand in nearest)], conflicts).core or ()
        demands = [demand for demand in nearest if demand.switch.literal in core]
        if len(by_reason(demands)) > MOST_REASONS_SHRUNK:
            return demands
        return self.theory.shrunk(said, demands, conflicts)

    def _never_allowed(self, marks: Sequence[Mark]) -> list[Mark]:
        """The marks that the rules have no atom for, and any line through a second door of one cell."""
        unknown = [mark for mark in marks if mark.layer in ANSWERING and mark not in self.theory.number]
        for cell, doors in self.board.doors.items():
            taken = [step for door in doors if (step := Mark(Layer.STEP, door)) in marks and step not in unknown]
            unknown += taken[len(self.board.ways_out(cell)) :]
        return unknown

    def _said(self, marks: Iterable[Mark]) -> list[int]:
        return [literal for mark in marks for literal in self.theory.said_by(mark)]

    @cached_property
    def _answers(self) -> list[Answer]:
        return solutions(self.rules, self.theory.board, 1)


def judge(rules: Rules, board: Board) -> Verdict:
    return Judge(rules, board).verdict()
