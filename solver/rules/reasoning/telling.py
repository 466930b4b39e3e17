"""Puts one deduction into words and marks, whether a technique or the general reasoner has found it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from solver.board.model import Layer, Mark, Spot, Tone
from solver.core.words import counted
from solver.rules.reasoning import words
from solver.rules.reasoning.captions import Caption, TechniqueCaption
from solver.rules.reasoning.deduction import EFFORT_FOR_A_STEP, Deduction, ReasonedStep
from solver.rules.reasoning.position import PatternMatch, Position
from solver.rules.reasoning.slides import Argument, essential
from solver.rules.reasoning.theory import Demand, Reason, bit_set, by_reason, members, note_against, union

MOST_REASONS_AT_ONCE = 2  # a step with more reasons is told as a supposition and its chain
MOST_REASONS_IN_A_CHAIN = 16
CONFLICTS_FOR_A_LINK = 10
NO_REASON = "No short reason was found in time. This mark is from a solution that keeps all the others."


class Link(NamedTuple):
    """One step in the chain that follows from a supposition."""

    reasons: tuple[Reason, ...]
    forced: dict[int, bool]  # whether each mark would be drawn; the last link, which cannot be kept, forces none


def is_indirect(step: ReasonedStep) -> bool:
    """Whether it is told by supposing the opposite, as a player could not see at once what its reasons force."""
    is_wide = any(demand.wide and not demand.clue for demand in step.demands)
    return is_wide or len(by_reason(step.demands)) > MOST_REASONS_AT_ONCE


class Teller:
    def __init__(self, deduction: Deduction) -> None:
        self.deduction, self.theory = deduction, deduction.theory
        self.board = self.theory.board

    def of_match(self, match: PatternMatch, position: Position, numbers: Sequence[int], known: int) -> Argument:
        """`numbers` are the marks to tell of, and `known` is the bit set of those that the player has decided."""
        caption = TechniqueCaption(self.board, match, position)
        reason = Reason(caption.sentence, tuple(caption.spots or self._spots(numbers)))
        argument = self._argument("technique", caption.sentence, caption, [reason], numbers, known)
        return argument._replace(technique=match.technique.name)

    def of_step(self, step: ReasonedStep, numbers: Sequence[int], known: int) -> Argument:
        caption, reasons = Caption(self.board), self._reasons(step, self._spots(numbers))
        caption.on_chessboard = any(demand.on_chessboard for demand in step.demands)
        if is_indirect(step):
            with self.deduction.program.within(EFFORT_FOR_A_STEP / 4):
                chain = self._chain(step, numbers[0])
            return self._supposition(chain, caption, reasons, numbers[0], known)
        method = "run" if step.routine else "reasons" if step.demands else "search"
        text = words.quoted(self.board, reasons, caption.place) + self._label_in_question(step)
        text += " Take these together." if len(reasons) > 1 else ""
        return self._argument(method, text, caption, reasons, numbers, known)

    def _label_in_question(self, step: ReasonedStep) -> str:
        """A rule such as "each number stands once in a row" does not say which number to think of."""
        marks = [self.theory.marks[number] for number in members(union(demand.marks for demand in step.demands))]
        texts = {mark.text if mark.layer == Layer.LABEL else "" for mark in marks}
        if len(texts) != 1 or not (text := texts.pop()) or self.theory.at[marks[0].spot].bit_count() == 1:
            return ""
        return f" Think where {words.label_name(self.board, text)} can go."

    def _spots(self, numbers: Iterable[int]) -> list[Spot]:
        return list(dict.fromkeys(self.theory.marks[number].spot for number in numbers))

    def _reasons(self, step: ReasonedStep, spots: list[Spot]) -> list[Reason]:
        if step.demands:
            return self.theory.reasons(step.demands, spots)
        if not step.routine:
            return [Reason(NO_REASON, tuple(spots))]
        if spots[0] in self.theory.one_to_a_spot:
            return [Reason("The marks so far leave only one choice for this cell.", tuple(spots))]
        return [Reason("This follows from the marks beside it.", tuple(spots))]

    def _argument(
        self, method: str, text: str, caption: Caption, reasons: Sequence[Reason], numbers: Sequence[int], known: int
    ) -> Argument:
        if not caption.names:
            caption.place(self._spots(numbers))
        values = {number: bool(self.deduction.solution >> number & 1) for number in numbers}
        ruled_out = known & ~self.deduction.solution
        marks, result = self.written(values, ruled_out), self._result("So", values, ruled_out)
        where = words.series(list(caption.names))
        return Argument(method, text, marks, tuple(reasons), where, tuple(caption.marks), result=result)

    def written(self, values: dict[int, bool], ruled_out: int = 0) -> tuple[Mark, ...]:
        """The marks that a player makes. A note names what it rules out, unless nothing is left for its spot."""
        ruled_out |= bit_set(number for number in values if not values[number])
        marks = []
        for number, is_drawn in values.items():
            mark = self.theory.marks[number]
            if is_drawn:
                marks.append(mark)
            elif not self.theory.at[mark.spot] & ~ruled_out:
                marks.append(Mark(Layer.NOTE, mark.spot))
            elif mark.text:
                marks.append(note_against(mark))
        return essential(marks)

    def _result(self, so: str, values: dict[int, bool], ruled_out: int = 0) -> str:
        marks = self.written(values, ruled_out)
        if drawn := [mark for mark in marks if mark.layer != Layer.NOTE]:
            return f"{so} {words.move(self.board, drawn)}."
        emptied = (mark.spot for mark in marks if not mark.text)
        return f"That {words.exclusion(self.board, [self.theory.marks[number] for number in values], emptied)}."

    def _supposition(self, chain: list[Link], where: Caption, reasons: list[Reason], goal: int, known: int) -> Argument:
        """The picture numbers the links at their places, and marks the place where the last one fails."""
        *forced, last = chain
        mark, is_drawn = self.theory.marks[goal], bool(self.deduction.solution >> goal & 1)
        thing, caption = words.thing(self.board, mark), Caption(self.board)
        caption.on_chessboard = where.on_chessboard
        start = f"Suppose that {thing} were missing." if is_drawn else f"Suppose {thing}."
        lines = [f"{start} After {counted(len(forced), 'forced step')}, a rule fails."] if forced else []
        numerals: dict[Spot, int] = {}
        for number, link in enumerate(forced, 1):
            quoted = words.quoted(self.board, link.reasons, lambda spots: self._unmarked(spots, caption))
            lines.append(f"  {number}. {quoted} {self._result('Then', link.forced)}")
            numerals.setdefault((link.reasons[0].spots or self._spots(link.forced))[0], number)
        failing = words.quoted(self.board, last.reasons, caption.place)
        verdict = "these rules cannot all be kept" if len(last.reasons) > 1 else "this rule cannot be kept"
        lines.append(f"  {len(chain)}. Now {verdict}: {failing}" if forced else f"{start} Then {verdict}: {failing}")
        supposed = [
            *self.written({goal: not is_drawn}),
            *(mark for link in forced for mark in self.written(link.forced)),
        ]
        shown = [
            *(mark._replace(tone=Tone.SUPPOSED) for mark in essential(supposed)),
            *(Mark(Layer.NUMERAL, spot, str(number)) for spot, number in numerals.items()),
            *caption.marks,
        ]
        return self._argument(
            "supposition" if forced else "reasons", "\n".join(lines), where, reasons, [goal], known
        )._replace(supposed=tuple(shown))

    def _unmarked(self, spots: Sequence[Spot], caption: Caption) -> str:
        """A place in a chain is highlighted only if it has no name."""
        return words.place_name(self.board, spots) or caption.place(spots)

    def _chain(self, step: ReasonedStep, goal: int) -> list[Link]:
        """What one reason after another forces if a mark were otherwise, up to the reasons that cannot be kept."""
        theory, program = self.theory, self.deduction.program
        right = self.deduction.right
        assumed = [*(right[number] for number in self.deduction.premises(step, goal)), -right[goal]]
        undecided = step.open & ~(1 << goal)
        groups, chain = by_reason(step.demands), list[Link]()
        waiting = list(groups) if len(groups) <= MOST_REASONS_IN_A_CHAIN else []
        while waiting:
            group = waiting.pop(0)
            switches = [demand.switch.literal for demand in group]
            if program.refutes([*assumed, *switches], step.conflicts):
                return [*chain, Link(tuple(theory.reasons(group, ())), {})]
            # Only a mark that another of the reasons depends on can lead further.
            others = union(demand.marks for other in groups if other is not group for demand in other)
            forced = self._forced(assumed, group, others & undecided)
            if self.written(forced):
                assumed += (theory.literals[number] * (1 if value else -1) for number, value in forced.items())
                undecided &= ~bit_set(forced)
                chain.append(Link(tuple(theory.reasons(group, ())), forced))
                waiting = [other for other in groups if other is not group]
        left = theory.shrunk(assumed, list(step.demands), step.conflicts) if chain else step.demands
        return [*chain, Link(tuple(theory.reasons(left, ())), {})]

    def _forced(self, assumed: list[int], reason: list[Demand], among: int) -> dict[int, bool]:
        switches, literals = [demand.switch.literal for demand in reason], self.theory.literals
        return {
            number: value
            for number in members(union(demand.marks for demand in reason if not demand.wide) & among)
            for value in (True, False)
            if self.deduction.program.refutes(
                [*assumed, literals[number] * (-1 if value else 1), *switches], CONFLICTS_FOR_A_LINK
            )
        }
