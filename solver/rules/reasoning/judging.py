"""Is a half-played puzzle solved or on track, or else which mark is wrong, and by which rule?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from solver.board.answer import ANSWERING, Answer, answer_of, marks_of
from solver.board.model import Board, Layer, Mark, Marks, Spot, Tone, spot_of
from solver.core.words import counted
from solver.errors import WrongAnswer
from solver.output.advice import focused
from solver.rules.check import BrokenRule, check
from solver.rules.engines import solutions
from solver.rules.reasoning import words
from solver.rules.reasoning.theory import Demand, Reason, Theory, at_most, by_reason, members
from solver.rules.rules import Rules

FIRST_TRY = 500  # conflicts of the plain rules, before the puzzle's own engine is asked
FOR_A_RULE = 50  # conflicts, in looking for the rule that a wrong mark breaks
MOST_TRIED = 8  # wrong marks, likewise
MOST_QUOTED = 4  # reasons; a mark that takes more to refute breaks no rule that a player could see
MOST_SHRUNK = 40  # reasons


@dataclass(frozen=True)
class Verdict:
    status: Literal["solved", "on track", "off track", "impossible"]
    sentence: str
    board: Board  # with the faults shown
    wrong: tuple[Mark, ...] = ()  # to be rubbed out, the plainest mistake first
    reasons: tuple[Reason, ...] = ()  # the rules that it breaks

    @property
    def solved(self) -> bool:
        return self.status == "solved"


class Judge:
    def __init__(self, rules: Rules, board: Board) -> None:
        self.rules, self.board = rules, board
        self.theory = theory = Theory(rules, board)
        self.drawn = sorted(mark._replace(tone=Tone.PLAIN) for mark in board.drawing if mark.layer != Layer.PENCIL)
        self._strays = [mark for mark in self.drawn if mark.layer in ANSWERING and mark not in theory.number]
        self._switches = list(theory.demands)

    @cached_property
    def solution(self) -> Marks | None:
        """One that keeps all that is drawn."""
        return None if self._strays else self._keeping(self.drawn)

    def verdict(self) -> Verdict:
        fault, drawn = self._fault(), any(mark.layer in ANSWERING for mark in self.drawn)
        if not (fault or self._strays):
            if drawn or self.theory.fixed:
                return Verdict("solved", "Solved: every rule is kept.", self.board)
            return Verdict("on track", "Not solved: nothing is drawn yet, though that breaks no rule.", self.board)
        if self.solution is None:
            return self.mistake(fault)
        assert fault
        sentence, spots = (
            "Not solved, but on track: a solution keeps all that is drawn.",
            list(map(spot_of, fault.cells)),
        )
        if isinstance(fault, BrokenRule):
            sentence += f" So far, {fault}."
        elif spots:
            sentence += f" A mark is still missing at {words.place(self.board, spots)}."
        return Verdict("on track", sentence, focused(self.board, spots))

    def _fault(self) -> WrongAnswer | None:
        """What the checker, which shares nothing with the reasoner, says of the drawing as an answer."""
        marks = [*self.drawn, *(self.theory.marks[number] for number in members(self.theory.fixed))]
        try:
            check(self.rules, self.board.bare, answer_of(marks_of(self.board, answer_of(marks))))
        except WrongAnswer as fault:
            return fault
        return None

    def mistake(self, fault: WrongAnswer | None = None) -> Verdict:
        """For a drawing that no solution keeps."""
        if (solution := self._keeping([])) is None:
            sentence = "The puzzle is impossible, whatever is drawn. `solve explain` says why."
            if fault:
                return Verdict("impossible", f"Not solved: {fault}. {sentence}", self.board)
            return Verdict("impossible", sentence, self.board)
        wrong = self._to_rub_out(solution)
        mark, reasons = self._plainest(wrong)
        wrong.sort(key=lambda other: other != mark)
        thing = words.thing(self.board, mark)
        if reasons:
            sentence = f"Off track: {thing} is wrong. {words.quoted(self.board, reasons)}"
        elif mark in self._strays:
            sentence = f"Off track: the rules never allow {thing}."
        else:
            sentence = f"Off track: no solution has {thing} and your other marks."
        if len(wrong) > 1:
            sentence += f" {counted(len(wrong) - 1, 'more mark')} must go too."
        board = self.board.changed((mark._replace(tone=Tone.WRONG) for mark in wrong), wrong)
        board = focused(board, (spot for reason in reasons for spot in reason.spots))
        return Verdict("off track", sentence, board, tuple(wrong), tuple(reasons))

    def _to_rub_out(self, solution: Marks) -> list[Mark]:
        """The marks that differ from a solution, but for those that another solution is soon found to keep."""
        true = {self.theory.literals[self.theory.number[mark]] for mark in solution}
        allowed = [mark for mark in self.drawn if mark not in self._strays]
        kept = [mark for mark in allowed if all((abs(each) in true) == (each > 0) for each in self._said([mark]))]
        wrong = list(self._strays)
        for mark in sorted(set(allowed) - set(kept)):
            fits = self.theory.program.ask([*self._said([*kept, mark]), *self._switches], FOR_A_RULE).satisfiable
            (kept if fits else wrong).append(mark)
        return wrong

    def _plainest(self, wrong: list[Mark]) -> tuple[Mark, list[Reason]]:
        """The wrong mark that the fewest reasons refute, given the right ones or, failing that, all."""
        if self._strays:
            return self._strays[0], []
        right = [mark for mark in self.drawn if mark not in wrong]
        cases = [(mark, self.broken([*right, mark], mark.spot)) for mark in wrong[:MOST_TRIED]]
        if len(wrong) > 1 and (together := self.broken(self.drawn, wrong[0].spot)):
            switches = [demand.switch.literal for demand in together]
            groups = {tuple(self._said([mark])): mark for mark in wrong}
            needed = self.theory.program.minimal([*self._said(right), *switches], groups, FOR_A_RULE)
            cases += [(groups[tuple(said)], together) for said in needed[:1]]
        quotable = [(mark, demands) for mark, demands in cases if 0 < len(by_reason(demands)) <= MOST_QUOTED]
        if not quotable:
            return wrong[0], []
        mark, demands = min(quotable, key=lambda case: len(by_reason(case[1])))
        return mark, self.theory.reasons(demands, [mark.spot])

    def broken(self, marks: Sequence[Mark], near: Spot | None = None, conflicts: int = FOR_A_RULE) -> list[Demand]:
        """Some constraints that no answer with these marks keeps. There are none if the limit does not show any."""
        program, said = self.theory.program, self._said(marks)
        if said and program.refutes(said, 0):  # they contradict what the rules define, and break no constraint
            return []
        here = self.theory.at.get(near, 0) if near else 0
        nearest = sorted(self.theory.demands.values(), key=lambda demand: (demand.wide, not demand.scope & here))
        # One constraint that the marks break outright is plainer than any that the search would end in.
        for demand in nearest:
            if demand.scope & here and not demand.wide and program.refutes([*said, demand.switch.literal], 0):
                return [demand]
        core = program.ask([*said, *(demand.switch.literal for demand in nearest)], conflicts).core or ()
        demands = [demand for demand in nearest if demand.switch.literal in core]
        if len(by_reason(demands)) > MOST_SHRUNK:
            return demands
        return self.theory.shrunk(said, demands, conflicts)

    def _said(self, marks: Iterable[Mark]) -> list[int]:
        return [literal for mark in marks for literal in self.theory.said_by(mark)]

    def _keeping(self, marks: Sequence[Mark]) -> Marks | None:
        theory, assumed = self.theory, [*self._said(marks), *self._switches]
        found = theory.program.model(assumed, theory.literals, FIRST_TRY)
        if not isinstance(found, list) and found.core is None:
            if not self._answers:
                return None
            answer = (lesser for mark in marks_of(self.board, self._answers[0]) for lesser in at_most(mark))
            found = theory.program.model([*self._said(answer), *assumed], theory.literals, None)
            if not isinstance(found, list) and len(solutions(self.rules, theory.board, 2)) > 1:
                found = theory.program.model(assumed, theory.literals, None)
        if not isinstance(found, list):
            return None
        return frozenset(mark for mark, holds in zip(theory.marks, found, strict=True) if holds)

    @cached_property
    def _answers(self) -> list[Answer]:
        return solutions(self.rules, self.theory.board, 1)


def judge(rules: Rules, board: Board) -> Verdict:
    return Judge(rules, board).verdict()
