"""Tells the steps of a deduction as hints.

A routine step that only leaves places empty is not worth a hint of its own. It is kept back until a later step rests
on it, and then shown with that one. Routine steps of one rule come as a run.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import dist, inf
from typing import NamedTuple

from solver.board.model import Board, Layer, Mark, Spot, Tone
from solver.core.words import counted
from solver.errors import InputError
from solver.output.advice import coloured, focused
from solver.rules.reasoning import words
from solver.rules.reasoning.deduction import PATIENCE, Deduction, Step
from solver.rules.reasoning.judging import Judge
from solver.rules.reasoning.theory import Reason, at_most, by_reason, members, union
from solver.rules.rules import Rules

LONGEST_RUN = 3  # steps that draw something
ENOUGH_MARKS = 5  # with which such a run ends sooner
RUN_REACH = 6  # spots from its first step, so three cells
MOST_NOTES = 12  # in a run that only leaves places empty
MOST_RULES = 2  # in a hint that tells several steps
MOST_AT_ONCE = 3  # reasons; a step with more is told as a supposition and its chain
LONGEST_CHAIN = 16  # reasons


class Link(NamedTuple):
    """One step of an argument."""

    reasons: tuple[Reason, ...]
    marks: tuple[Mark, ...]  # none in the last link of a supposition, which cannot be kept


class Stage(NamedTuple):
    sentence: str
    board: Board


@dataclass(frozen=True)
class Hint:
    """`method` is run, reasons, supposition or search. Where there is nothing to add, it is a `Verdict.status` or
    "stuck", and `remark` says so."""

    board: Board  # before it
    method: str
    links: tuple[Link, ...] = ()
    uses: tuple[Spot, ...] = ()  # of the marks on the board that it rests on
    supposed: Mark | None = None
    chain: tuple[Link, ...] = ()  # what would follow from that
    why: Stage | None = None  # in place of the rules' own words
    remark: Stage | None = None
    wrong: tuple[Mark, ...] = ()  # to be rubbed out

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        """To be added. Of the marks for one spot, only the one that says most."""
        marks = list(dict.fromkeys(mark for link in self.links for mark in link.marks))
        filled = {mark.spot for mark in marks if mark.layer != Layer.NOTE or not mark.text}
        lesser = {other for mark in marks for other in at_most(mark)[:-1]}
        spare = lesser | {mark for mark in marks if mark.layer == Layer.NOTE and mark.text and mark.spot in filled}
        return tuple(mark for mark in marks if mark not in spare)

    @cached_property
    def reasons(self) -> tuple[Reason, ...]:
        """A run of one rule is one reason, with all its places."""
        if len(self.links) < 2:
            return self.links[0].reasons if self.links else ()
        *routine, last = self.links
        runs: dict[str, tuple[Spot, ...]] = {}
        for link in self.links if len(last.reasons) == 1 else routine:
            for rule, spots in link.reasons:
                runs[rule] = tuple(dict.fromkeys(runs.get(rule, ()) + spots))
        return *map(Reason, runs, runs.values()), *(last.reasons if len(last.reasons) > 1 else ())

    @cached_property
    def after(self) -> Board:
        """With the hint taken."""
        return self._with(self.marks).changed(removed=self.wrong)

    def _with(self, marks: Sequence[Mark]) -> Board:
        drawn = [mark for mark in marks if mark.layer != Layer.NOTE]
        spare = [lesser._replace(tone=Tone.PLAIN) for mark in drawn for lesser in at_most(mark)[:-1]]
        for mark in drawn:
            spare += self.board.marks_at(mark.spot, (Layer.NOTE, Layer.PENCIL)) if mark.layer == Layer.LABEL else ()
        spare += (Mark(Layer.PENCIL, mark.spot, mark.text) for mark in marks if mark.layer == Layer.NOTE)
        return self.board.changed(marks, spare)

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """Where to look, why, and the move."""
        if self.remark:
            return (self.remark,)
        board, main = self.board, [link for link in self.links if _draws(link)] or self.links
        # Notes against labels crowd the cells, so only those that matter here are shown.
        idle = [mark for mark in board.layer(Layer.NOTE) if mark.text and mark.spot not in self.uses]
        places = [reason.spots for link in main for reason in link.reasons]
        reasons = [reason for link in self.links for reason in link.reasons]
        where = focused(board.changed(removed=idle), (spot for spots in places for spot in spots))
        where = coloured(where, " ".join(reason.rule for reason in reasons))
        named = focused(where, (reason.spots[0] for reason in reasons if len(reason.spots) == 1))
        new = [mark._replace(tone=Tone.NEW) for mark in self.marks]
        gone = board.marks - self._with(new).marks
        if self.why:
            why = self.why
        elif self.supposed:
            why = Stage(self._supposition(), self._chained(where.changed(removed=where.layer(Layer.FOCUS))))
        else:
            notes = [mark for mark in new if mark.layer == Layer.NOTE and main != self.links]
            why = Stage(words.quoted(board, reasons), named.changed(notes))
        return (
            Stage(f"Look at {words.places(board, places)}.", where),
            why,
            Stage(words.sentence(words.move(board, self.marks)), named.changed(new, gone)),
        )

    @cached_property
    def lines(self) -> list[str]:
        """The argument in order, if it has several parts."""
        if self.chain:
            return [self._line(link, Tone.SUPPOSED) for link in self.chain]
        runs = [list(run) for _, run in groupby(self.links, key=lambda link: [rule for rule, _ in link.reasons])]
        joined = [Link(sum((link.reasons for link in run), ()), sum((link.marks for link in run), ())) for run in runs]
        return [self._line(link) for link in joined] if len(joined) > 1 else []

    def _line(self, link: Link, tone: Tone = Tone.PLAIN) -> str:
        so = f"{'Then' if tone == Tone.SUPPOSED else 'So'} {words.move(self.board, link.marks)}." if link.marks else ""
        return f"{words.quoted(self.board, link.reasons)} {so or 'That cannot hold.'}"

    def _supposition(self) -> str:
        assert self.supposed
        decided = self.links[-1].marks[0]
        start = f"Suppose that {words.thing(self.board, decided)} were missing."
        if decided.layer == Layer.NOTE:
            start = f"Suppose {words.thing(self.board, self.supposed)}."
        *forced, last = self.chain
        then = f"After {counted(len(forced), 'forced step')}, this"
        return f"{start} {then} cannot hold: {words.quoted(self.board, last.reasons)}"

    def _chained(self, board: Board) -> Board:
        assert self.supposed
        supposed = [self.supposed, *(mark for link in self.chain for mark in link.marks)]
        board = board.changed(mark._replace(tone=Tone.SUPPOSED) for mark in supposed)
        numerals: dict[Spot, int] = {}
        for number, link in enumerate(self.chain[:-1], 1):
            numerals.setdefault(link.reasons[0].spots[0] if link.reasons[0].spots else link.marks[0].spot, number)
        board = board.changed(Mark(Layer.NUMERAL, spot, str(number)) for spot, number in numerals.items())
        return focused(board, (spot for reason in self.chain[-1].reasons for spot in reason.spots))


def _draws(link: Link) -> bool:
    return any(mark.layer != Layer.NOTE for mark in link.marks)


class Told(NamedTuple):
    """A step, or as much of one as is needed."""

    step: Step
    numbers: list[int]  # of its marks
    reasons: tuple[Reason, ...]


class Tutor:
    """Gives one hint after another. With `moves_only`, no place is said to stay empty before a move rests on that."""

    def __init__(self, deduction: Deduction, board: Board, moves_only: bool = False) -> None:
        self.deduction, self.theory, self.board = deduction, deduction.theory, board
        self._moves_only = moves_only
        self._kept_back: dict[int, Step] = {}  # by their marks, in the order in which they were found
        self._ahead: Step | None = None  # found for a run, but not fit for it

    def __iter__(self) -> Iterator[Hint]:
        """Up to the solution, or for as long as any mark may be forced."""
        while step := self._worth_telling(inf) or self.deduction.reveal():
            yield from self._tell(step)

    def next_hints(self, largest: float = inf) -> list[Hint]:
        """The next step of at most some size, after the hints that it rests on."""
        step = self._worth_telling(largest)
        return list(self._tell(step)) if step else []

    def _tell(self, step: Step) -> Iterator[Hint]:
        for part in _parts(self._run_from(step)):
            hint = self._hint(part)
            if set(hint.marks) - self.board.marks:
                self.board = hint.after
                yield hint

    def _run_from(self, step: Step) -> list[Told]:
        """A run grows only while it stays simple, and the next step is at hand."""
        told = self._with_premises(step)
        rule = {reason.rule for reason in told[-1].reasons}
        while all(each.step.drawn and each.step.routine for each in told):
            if len(told) == LONGEST_RUN or sum(len(each.numbers) for each in told) >= ENOUGH_MARKS:
                break
            while (more := self.deduction.plain_step()) and not more.drawn:
                self._kept_back |= dict.fromkeys(more.marks, more)
            self._ahead = more
            if not more or any(used in self._kept_back for used in self._premises(more, more.marks)):
                break
            distance = dist(*(self.theory.marks[each.marks[0]].spot for each in (step, more)))
            if distance > RUN_REACH or {reason.rule for reason in self._told(more, more.marks).reasons} != rule:
                break
            told, self._ahead = told + self._with_premises(more), None
        return told

    def _worth_telling(self, largest: float) -> Step | None:
        program = self.deduction.program
        step, self._ahead, deadline = self._ahead, None, program.effort + PATIENCE
        while step := step or self.deduction.step(largest, max(deadline - program.effort, PATIENCE / 4)):
            if step.drawn or not (self._moves_only or (step.routine and program.effort < deadline)):
                return step
            self._kept_back |= dict.fromkeys(step.marks, step)
            step = None
        return None

    def _with_premises(self, step: Step) -> list[Told]:
        needed, waiting = set(), self._premises(step, step.marks)
        while waiting:
            if (number := waiting.pop()) in self._kept_back and number not in needed:
                needed.add(number)
                waiting += self._premises(self._kept_back[number], [number])
        premises: dict[Step, list[int]] = {}
        for number in [number for number in self._kept_back if number in needed]:
            premises.setdefault(self._kept_back.pop(number), []).append(number)
        return [self._told(each, numbers) for each, numbers in [*premises.items(), (step, step.marks)]]

    def _premises(self, step: Step, numbers: list[int]) -> list[int]:
        return [used for number in numbers for used in self.deduction.premises(step, number)]

    def _told(self, step: Step, numbers: list[int]) -> Told:
        spots = list(dict.fromkeys(self.theory.marks[number].spot for number in numbers))
        bound = self.theory.one_to_a_spot.get(spots[0])
        if step.demands or (bound and step.routine):
            return Told(step, numbers, tuple(self.theory.reasons(step.demands or filter(None, [bound]), spots)))
        if not step.routine:
            rule = "No short reason was found in time. This mark is from a solution that keeps all the others."
        else:
            rule = self.board.declared.task or "This follows from the marks beside it."
        return Told(step, numbers, (Reason(rule, tuple(spots)),))

    def _hint(self, part: list[Told]) -> Hint:
        links = tuple(Link(each.reasons, self._written(each.numbers, each.step.drawn)) for each in part)
        used = (used for each in part for used in self._premises(each.step, each.numbers))
        uses = tuple(sorted({self.theory.marks[number].spot for number in used}))
        step, numbers, reasons = part[-1]
        if step.routine or not step.demands:
            return Hint(self.board, "run" if step.routine else "search", links, uses)
        if len(reasons) <= MOST_AT_ONCE or not (supposed := self._written(numbers[:1], not step.drawn)):
            return Hint(self.board, "reasons", links, uses)
        with self.deduction.program.within(PATIENCE / 4):
            chain = self._chain(step, numbers[0])
        if len(chain) == 1:  # the reasons hold only all together
            return Hint(self.board, "reasons", links, uses)
        return Hint(self.board, "supposition", links, uses, supposed[0], chain)

    def _written(self, numbers: Sequence[int], drawn: bool) -> tuple[Mark, ...]:
        """A note names what it rules out, unless nothing else could stand there."""
        marks = [self.theory.marks[number] for number in numbers]
        if drawn:
            return tuple(marks)
        notes = []
        for number, mark in zip(numbers, marks, strict=True):
            others = self.theory.at[mark.spot] & ~(1 << number)
            if not others or (mark.layer == Layer.STEP and mark.text == "1"):
                notes.append(Mark(Layer.NOTE, mark.spot))
            elif mark.text:
                notes.append(Mark(Layer.NOTE, mark.spot, mark.text))
        return tuple(notes)

    def _chain(self, step: Step, goal: int) -> tuple[Link, ...]:
        """What one reason after another forces if a mark were otherwise, up to those that cannot be kept."""
        theory, program = self.theory, self.deduction.program
        right, spots = self.deduction.right, [theory.marks[goal].spot]
        assumed = [*(right[number] for number in self._premises(step, [goal])), -right[goal]]
        undecided = step.open & ~(1 << goal)
        groups, chain = by_reason(step.demands), list[Link]()
        waiting = list(groups) if len(groups) <= LONGEST_CHAIN else []
        while waiting:
            group = waiting.pop(0)
            switches = [demand.switch.literal for demand in group]
            if program.refutes([*assumed, *switches], step.conflicts):
                return *chain, Link(tuple(theory.reasons(group, spots)), ())
            # Only what another of the reasons depends on can lead further.
            others = union(demand.scope for other in groups if other is not group for demand in other)
            scope = union(demand.scope for demand in group if not demand.wide) & others & undecided
            forced = {
                number: value
                for number in members(scope)
                for value in (True, False)
                if program.refutes([*assumed, theory.literals[number] * (-1 if value else 1), *switches], 10)
            }
            marks = tuple(mark for number, value in forced.items() for mark in self._written([number], value))
            if marks:
                assumed += (theory.literals[number] * (1 if value else -1) for number, value in forced.items())
                undecided &= ~union(1 << number for number in forced)
                chain.append(Link(tuple(theory.reasons(group, spots)), marks))
                waiting = [other for other in groups if other is not group]
        left = theory.shrunk(assumed, list(step.demands), step.conflicts) if chain else step.demands
        return *chain, Link(tuple(theory.reasons(left, spots)), ())


def _parts(told: list[Told]) -> list[list[Told]]:
    """Splits the steps that lead to a move into hints, from the move backwards."""
    parts: list[list[Told]] = []
    for each in reversed(told):
        if parts and each.step.routine and _fits(each, parts[0]):
            parts[0].insert(0, each)
        else:
            parts.insert(0, [each])
    return parts


def _fits(premise: Told, part: list[Told]) -> bool:
    last = part[-1]
    rules = {reason.rule for each in [premise, *part] if each.step.routine for reason in each.reasons}
    notes = sum(len(each.numbers) for each in [premise, *part] if not each.step.drawn)
    return len(rules) + (0 if last.step.routine else len(last.reasons)) <= MOST_RULES and notes <= MOST_NOTES


def merged(hints: list[Hint]) -> list[Hint]:
    """With each run joined to the hint after it, however many rules that makes, unless that is a supposition."""
    joined = hints[:1]
    for hint in hints[1:]:
        before = joined[-1]
        if before.method == "run" and hint.method in ("run", "reasons"):
            joined[-1] = Hint(before.board, hint.method, before.links + hint.links, before.uses + hint.uses)
        else:
            joined.append(hint)
    return joined


def hints(rules: Rules, board: Board) -> Iterator[Hint]:
    """One after another. The last adds nothing, and says why. Wrong marks are rubbed out first."""
    judge = Judge(rules, board)
    if not judge.theory.marks:
        raise InputError("hints need rules whose answer is drawn on a grid, with step, fence, shaded or label")
    while judge.solution is None:
        verdict = judge.mistake()
        hint = Hint(board, verdict.status, remark=Stage(verdict.sentence, verdict.board), wrong=verdict.wrong)
        yield hint
        if not verdict.wrong:
            return
        board = hint.after
        judge = Judge(rules, board)
    tutor = Tutor(Deduction(judge.theory, judge.solution, judge.drawn), board)
    yield from tutor
    yield ending(tutor)


def ending(tutor: Tutor) -> Hint:
    if tutor.deduction.solved:
        return Hint(tutor.board, "solved", remark=Stage("The puzzle is solved.", tutor.board))
    sentence = "No mark is forced: the puzzle has several solutions from here, with no further mark in common."
    return Hint(tutor.board, "stuck", remark=Stage(sentence, tutor.board))


def next_hint(rules: Rules, board: Board) -> Hint:
    return next(hints(rules, board))


def walkthrough(rules: Rules, board: Board) -> list[Hint]:
    return list(hints(rules, board))
