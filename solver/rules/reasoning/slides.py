"""A hint as a player sees it: where to look, one picture with its sentence for each step, and the move."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.board.model import Board, Layer, Mark, Spot, Tone
from solver.rules.reasoning import words
from solver.rules.reasoning.theory import Reason, at_most

# From the plainest to the least plain. A hint has the method of its least plain step.
METHODS = "run", "technique", "reasons", "supposition", "search"


class Slide(NamedTuple):
    sentence: str  # it may go on in numbered lines
    board: Board


class Argument(NamedTuple):
    """One step of a hint: a single deduction, in words and in marks."""

    method: str
    text: str
    marks: tuple[Mark, ...]  # that it adds: what is to be drawn, and notes on what is ruled out
    reasons: tuple[Reason, ...]
    where: str  # the places to look at, in words
    places: tuple[Mark, ...]  # those places in the picture
    supposed: tuple[Mark, ...] = ()  # what the picture shows of a supposition, in place of the `places`
    granted: tuple[Mark, ...] = ()  # notes nearby that a player sees at a glance
    uses: tuple[Spot, ...] = ()  # the spots of the earlier notes that it may rest on
    result: str = ""  # a sentence that names what it adds
    technique: str = ""  # the name, if it is one


@dataclass(frozen=True)
class Hint:
    """The steps that lead to one move. Where there is no move to make, it has only a `remark` that says why."""

    board: Board  # before the hint
    method: str  # one of METHODS; with a remark, a `Verdict.status` or "stuck"
    arguments: tuple[Argument, ...] = ()  # the last one draws the move
    remark: Slide | None = None
    wrong: tuple[Mark, ...] = ()  # the marks to rub out

    @classmethod
    def of(cls, board: Board, arguments: Sequence[Argument]) -> "Hint":
        return cls(board, max((argument.method for argument in arguments), key=METHODS.index), tuple(arguments))

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        """The move, and the notes that are made on the way to it."""
        return essential(mark for argument in self.arguments for mark in argument.marks)

    @property
    def move(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.layer != Layer.NOTE)

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return tuple(reason for argument in self.arguments for reason in argument.reasons)

    @property
    def uses(self) -> tuple[Spot, ...]:
        return tuple(sorted({spot for argument in self.arguments for spot in argument.uses}))

    @cached_property
    def after(self) -> Board:
        """The board once the hint is taken."""
        return (
            with_marks(self.board, self.marks).changed(removed=self.wrong) if self.wrong or self.marks else self.board
        )

    @cached_property
    def slides(self) -> tuple[Slide, ...]:
        if self.remark:
            return (self.remark,)
        first, *_, last = (self.arguments[0], *self.arguments)
        slides = [Slide(f"Look at {first.where}.", _shown(self.board, (), first.places))]
        board = self.board
        for argument in self.arguments[:-1]:
            shown = _shown(board, argument.uses, _picture(argument), () if argument.supposed else argument.marks)
            slides.append(Slide(_joined(argument.text, argument.result), shown))
            board = with_marks(board, argument.marks)
        slides.append(Slide(last.text, _shown(board, last.uses, _picture(last))))
        shown = _shown(board, last.uses, (*last.granted, *last.places), last.marks)
        return *slides, Slide(words.sentence(words.move(self.board, self.move)), shown)


def essential(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Of the marks for one spot, only the one that says most."""
    marks = list(dict.fromkeys(marks))
    settled = {mark.spot for mark in marks if mark.layer == Layer.LABEL or (mark.layer == Layer.NOTE and not mark.text)}
    spare = {lesser for mark in marks for lesser in at_most(mark)[:-1]}
    spare |= {mark for mark in marks if mark.layer == Layer.NOTE and mark.text and mark.spot in settled}
    return tuple(mark for mark in marks if mark not in spare)


def with_marks(board: Board, marks: Sequence[Mark]) -> Board:
    """Adds some marks, and takes away the notes, pencil marks and single lines that they make pointless."""
    spare = [lesser._replace(tone=Tone.PLAIN) for mark in marks for lesser in at_most(mark)[:-1]]
    spare += (Mark(Layer.PENCIL, mark.spot, mark.text) for mark in marks if mark.layer == Layer.NOTE)
    settled = {mark.spot for mark in marks if mark.layer == Layer.LABEL or (mark.layer == Layer.NOTE and not mark.text)}
    spare += (mark for mark in board.marks if mark.spot in settled and mark.layer in (Layer.NOTE, Layer.PENCIL))
    return board.changed(marks, spare)


def _picture(argument: Argument) -> tuple[Mark, ...]:
    return *argument.granted, *(argument.supposed or argument.places)


def _joined(text: str, result: str) -> str:
    return f"{text}\n{result}" if "\n" in text else f"{text} {result}"


def _shown(board: Board, uses: Sequence[Spot], picture: Sequence[Mark], new: Sequence[Mark] = ()) -> Board:
    """Notes against labels crowd the cells, so only those in use remain, and new ones replace a cell's highlight."""
    against = [mark for mark in board.marks if mark.layer == Layer.NOTE and mark.text]
    noted = {mark.spot for mark in new if mark.layer == Layer.NOTE and mark.text}
    picture = [mark for mark in picture if not (mark.layer == Layer.FOCUS and mark.spot in noted)]
    board = board.changed(picture, (mark for mark in against if mark.spot not in uses))
    return with_marks(board, [mark._replace(tone=Tone.NEW) for mark in new]) if new else board
