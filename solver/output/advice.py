"""What `check`, `hint` and `explain` answer: words, and pictures of the puzzle that go with them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from importlib.util import find_spec
from textwrap import fill
from typing import Any, NamedTuple

from solver.board.model import Board, Layer, Mark, Spot, spot_of
from solver.core.arrays import Cell
from solver.core.puzzle import PLAIN, Instance, Style
from solver.output import figures, records
from solver.output.result import Result, page_of, require_format
from solver.output.text import board_text

SCENES_ACROSS = 3
TEXT_COLUMNS = 80
CAPTION_POINTS, CAPTION_LETTERS_PER_INCH, LEAST_CAPTION_LETTERS = 10, 12.5, 40


class Scene(NamedTuple):
    """One part of an argument: whole lines, or none, and the board marked to go with them."""

    words: str
    board: Board


def focused(board: Board, spots: Iterable[Spot]) -> Board:
    return board.changed(Mark(Layer.FOCUS, spot) for spot in spots)


def chessboard_marks(board: Board) -> list[Mark]:
    """They tint the cells that have the colour of the top left one."""
    return [Mark(Layer.TINT, spot_of(cell)) for cell in board.cells if sum(cell) % 2 == 0]


@dataclass(repr=False, eq=False)
class Advice:
    instance: Instance
    status: str  # "solved" or "impossible"; for `check`, "solved" or "error"
    reason: str
    _: KW_ONLY
    cells: Sequence[Cell] = ()  # that it is about
    scenes: Sequence[Scene] = ()  # without any, the puzzle is shown as it is
    notes: str = ""  # what the text has below them
    text: Callable[[Style], str] | None = None  # the board in its own file's form, if that can show the advice
    after: Any = None  # the problem with a hint taken, where its own file can hold that
    details: dict[str, Any] = field(default_factory=dict)  # further fields of the JSON
    seconds: float = 0.0

    @property
    def ok(self) -> bool:
        return self.status == "solved"

    @property
    def repairs(self) -> list[dict[str, Any]]:
        return list(self.details.get("repairs", ()))

    @property
    def is_a_file(self) -> bool:
        """Whether its drawing is in the form of the puzzle's own file."""
        return bool(self.text) or self.after is not None

    def drawing(self, style: Style = PLAIN) -> str:
        if self.text:
            return self.text(style)
        if self.after is None and self.scenes:
            return "\n".join(board_text(scene.board, style) for scene in self.scenes)
        return self.instance.puzzle.text(self.instance.problem if self.after is None else self.after, None, style)

    def draw(self, axes: Any) -> None:
        """The scenes stand side by side, each as large as it would be alone."""
        from solver.output.picture import draw

        if not self.scenes and self.instance.puzzle.draw:
            self.instance.puzzle.draw(self.instance.problem, None, axes)
        for place, scene in enumerate(self.scenes):
            row, column = divmod(place, SCENES_ACROSS)
            panel = axes.figure.add_axes((column, -row, 1, 1), label=figures.PANEL) if place else axes
            draw(scene.board, panel, numbered=True)

    def to_dict(self) -> dict[str, Any]:
        summary = records.of_instance(self.instance, "auto", None, self.status, self.seconds)
        return summary | self.fields() | {"board": self.drawing()}

    def fields(self) -> dict[str, Any]:
        return {"reason": self.reason, "cells": list(self.cells)} | self.details

    def render(self, format: str = "text", style: Style = PLAIN) -> str | bytes:
        require_format(format, ("text", "json", *figures.FORMATS), "this command")
        if format == "text":
            return self.as_text(style)
        if format == "json":
            return records.line(self.to_dict())
        return figures.picture(self.draw, format)

    def as_text(self, style: Style, title: str = "") -> str:
        if self.scenes and not self.text:
            shown = "".join(
                self.laid_out(words) + board_text(board, style, numbered=True) for words, board in self.scenes
            )
        else:
            shown = self.drawing(style) if self.instance.cells else ""
        return f"{self.laid_out(title + self.reason)}\n{shown}{self.notes}"

    def laid_out(self, words: str) -> str:
        return words

    @property
    def words(self) -> str:
        """All that goes with a picture."""
        return f"{self.reason}\n{''.join(scene.words for scene in self.scenes)}{self.notes}"

    def __repr__(self) -> str:
        return str(self.render()).rstrip("\n")

    def _repr_html_(self) -> str | None:
        """For notebooks."""
        if not find_spec("matplotlib"):
            return None
        svg = str(self.render("svg"))
        more = self.words.removeprefix(f"{self.reason}\n")
        return f"<p>{escape(self.reason)}</p>{svg[svg.index('<svg') :]}<pre>{escape(more)}</pre>"


class HintAdvice(Advice):
    """A hint's words are set in lines that fit a terminal, and its picture carries them."""

    def laid_out(self, words: str) -> str:
        return wrapped(words, TEXT_COLUMNS)

    def draw(self, axes: Any) -> None:
        """The heading stands above all scenes, and the words of each scene below it."""
        from solver.output.picture import draw

        if not self.scenes:
            return super().draw(axes)
        draw(self.scenes[0].board, axes, numbered=True)
        inches_across, inches_down = axes.figure.get_size_inches()
        letters = max(int(inches_across * CAPTION_LETTERS_PER_INCH), LEAST_CAPTION_LETTERS)
        across = max(1, letters / CAPTION_LETTERS_PER_INCH / inches_across) + 0.05  # from one scene to the next
        line = 1.4 * CAPTION_POINTS / 72 / inches_down

        def write(text: str, x: float, y: float, **style: str) -> None:
            literal = "\n".join(map(figures.literal, text.splitlines()))
            axes.figure.text(x + 0.03, y, literal, size=CAPTION_POINTS, family="DejaVu Sans", **style)

        write(wrapped(self.reason, letters * min(len(self.scenes), SCENES_ACROSS)), 0, 1 + line / 2, va="bottom")
        bottom = 0.0
        for first in range(0, len(self.scenes), SCENES_ACROSS):
            row = self.scenes[first : first + SCENES_ACROSS]
            captions = [wrapped(scene.words, letters) for scene in row]
            for column, (scene, caption) in enumerate(zip(row, captions, strict=True)):
                if first or column:
                    panel = axes.figure.add_axes((column * across, bottom, 1, 1), label=figures.PANEL)
                    draw(scene.board, panel, numbered=True)
                write(caption, column * across, bottom, va="top")
            bottom -= 1 + line * (1 + max(caption.count("\n") for caption in captions))
        return None


def wrapped(text: str, columns: int) -> str:
    """A numbered line keeps its indent. No line ends between "row" or "column" and its number."""
    lines = []
    for line in re.sub(r"\b(rows?|columns?) (?=\d)", "\\1\N{NO-BREAK SPACE}", text).split("\n"):
        indent = " " * len(found[0]) if (found := re.match(r" +\d+\. ", line)) else ""
        lines.append(fill(line, columns, subsequent_indent=indent, break_on_hyphens=False))
    return "\n".join(lines).replace("\N{NO-BREAK SPACE}", " ")


@dataclass(repr=False, eq=False)
class Walkthrough(Advice):
    """What `hint --all` answers. The last of the hints adds nothing, and says why."""

    hints: list[Advice]
    layout: figures.Layout

    def drawing(self, style: Style = PLAIN) -> str:
        return self.hints[-1].drawing(style)

    def draw(self, axes: Any) -> None:
        self.hints[-1].draw(axes)

    def fields(self) -> dict[str, Any]:
        hints = [hint.fields() | ({"board": hint.drawing()} if hint.is_a_file else {}) for hint in self.hints[:-1]]
        return super().fields() | {"hints": hints}

    def render(self, format: str = "text", style: Style = PLAIN) -> str | bytes:
        require_format(format, ("text", "json", "pdf", "html"), "a walkthrough")
        if format == "html":
            return page_of([Result(self.instance, "unsolved")], self.layout.title, at_walkthrough=True)
        if format == "json":
            return records.line(self.to_dict())
        if format == "text":
            return "\n".join(hint.as_text(style, f"{title}. ") for title, hint in self._titled())
        figures.require_matplotlib()
        from solver.output import booklet

        return booklet.walkthrough(list(self._panels()), self.layout)

    def _repr_html_(self) -> None:
        """A notebook shows the text."""

    def _titled(self) -> Iterator[tuple[str, Advice]]:
        for number, hint in enumerate(self.hints, 1):
            yield "End" if hint is self.hints[-1] else f"Hint {number}", hint

    def _panels(self) -> Iterator[tuple[str, str, Board]]:
        for title, hint in self._titled():
            for place, (words, board) in enumerate(hint.scenes):
                yield (f"{title}, continued", words, board) if place else (title, f"{hint.reason}\n{words}", board)
