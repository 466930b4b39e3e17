"""Puts one deduction into words and marks, whether a technique or the general reasoner has found it."""

from collections.abc import Iterable, Sequence

from solver.board.model import Layer, Mark, Spot, Tone
from solver.core.words import counted
from solver.rules.reasoning import words
from solver.rules.reasoning.captions import Caption, TechniqueCaption
from solver.rules.reasoning.chains import ChainFinder, Link
from solver.rules.reasoning.deduction import EFFORT_FOR_A_STEP, MOST_REASONS_AT_ONCE, Deduction, ReasonedStep
from solver.rules.reasoning.position import PatternMatch, Position
from solver.rules.reasoning.slides import Argument, essential
from solver.rules.reasoning.theory import Reason, bit_set, by_reason, members, note_against, union

NO_REASON = "No short reason was found in time, so this mark is taken from a solution."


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

    def of_run(self, run: Sequence[Argument], numbers: Sequence[int], known: int) -> Argument:
        """Several steps of one technique as one. The first is told, and the picture numbers them all."""
        first = run[0]
        values = dict.fromkeys(numbers, False)
        numerals = {step.marks[0].spot: str(number) for number, step in enumerate(run, 1) if step.marks}
        return first._replace(
            text=f"{first.text} The same then holds {len(run) - 1} more times, as the picture numbers them.",
            marks=essential(mark for step in run for mark in step.marks),
            reasons=tuple(reason for step in run for reason in step.reasons),
            places=(*first.places, *(Mark(Layer.NUMERAL, spot, text) for spot, text in numerals.items())),
            granted=tuple(dict.fromkeys(mark for step in run for mark in step.granted if mark.spot not in numerals)),
            uses=tuple(dict.fromkeys(spot for step in run for spot in step.uses if spot not in numerals)),
            result=self._result("So", values, known & ~self.deduction.solution),
        )

    def of_step(self, step: ReasonedStep, numbers: Sequence[int], known: int) -> Argument:
        caption, reasons = Caption(self.board), self._reasons(step, self._spots(numbers))
        caption.on_chessboard = any(demand.on_chessboard for demand in step.demands)
        if is_indirect(step):
            with self.deduction.program.within(EFFORT_FOR_A_STEP / 4):
                chain = ChainFinder(self.deduction, step, numbers[0]).chain()
            return self._supposition(chain, caption, reasons, numbers, known)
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

    def _supposition(
        self, chain: list[Link], where: Caption, reasons: list[Reason], numbers: Sequence[int], known: int
    ) -> Argument:
        """The picture numbers the links at their places, and marks the place where the last one fails."""
        *forced, last = chain
        mark, is_drawn = self.theory.marks[numbers[0]], bool(self.deduction.solution >> numbers[0] & 1)
        caption = Caption(self.board)
        caption.on_chessboard = where.on_chessboard
        start = f"Suppose that {words.supposition(self.board, mark, not is_drawn)}."
        steps = f"{counted(len(forced), 'forced step')}, which the picture numbers"
        lines = [f"{start} After {steps}, a rule fails."] if forced else []
        numerals: dict[Spot, int] = {}
        for number, link in enumerate(forced, 1):
            causes = self.theory.reasons(link.demands, ())
            quoted = words.quoted(self.board, causes, lambda spots: self._unmarked(spots, caption))
            lines.append(f"  {number}. {quoted} {self._result('Then', link.forced)}")
            numerals.setdefault((causes[0].spots or self._spots(link.forced))[0], number)
        broken = self.theory.reasons(last.demands, last.failing)
        failing = words.quoted(self.board, broken, caption.place)
        verdict = "these rules cannot all be kept" if len(broken) > 1 else "this rule cannot be kept"
        lines.append(f"  {len(chain)}. Now {verdict}: {failing}" if forced else f"{start} Then {verdict}: {failing}")
        supposed = [
            *self.written(dict.fromkeys(numbers, not is_drawn)),
            *(mark for link in forced for mark in self.written(link.forced)),
        ]
        shown = [
            *(mark._replace(tone=Tone.SUPPOSED) for mark in essential(supposed)),
            *(Mark(Layer.NUMERAL, spot, str(number)) for spot, number in numerals.items()),
            *caption.marks,
        ]
        return self._argument(
            "supposition" if forced else "reasons", "\n".join(lines), where, reasons, numbers, known
        )._replace(supposed=tuple(shown))

    def _unmarked(self, spots: Sequence[Spot], caption: Caption) -> str:
        """A place in a chain is highlighted only if it has no name."""
        return words.place_name(self.board, spots) or caption.place(spots)
