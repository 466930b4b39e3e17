"""What `check`, `hint` and `explain` answer: words, and a picture of the puzzle."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from importlib.util import find_spec
from typing import Any, NamedTuple

from solver.core.arrays import Cell
from solver.core.puzzle import PLAIN, Instance, Style
from solver.output import figures, records
from solver.output.result import require_format

SCENES_ACROSS = 3


class Scene(NamedTuple):
    """One part of an argument: some lines, and the puzzle marked to go with them."""

    words: str
    text: Callable[[Style], str]
    draw: Callable[[Any], None]  # on matplotlib axes


@dataclass(repr=False, eq=False)
class Advice:
    """A puzzle that marks its pictures overrides `drawing` and `draw`."""

    instance: Instance
    status: str  # "solved" or "impossible"; for `check`, "solved" or "error"
    reason: str
    _: KW_ONLY
    cells: Sequence[Cell] = ()  # to be marked
    notes: str = ""  # what the text has below the drawing
    scenes: Sequence[Scene] = ()  # if there are any, they are shown in place of the drawing and the notes
    details: dict[str, Any] = field(default_factory=dict)  # further fields of the JSON
    seconds: float = 0.0

    @property
    def ok(self) -> bool:
        return self.status == "solved"

    @property
    def repairs(self) -> list[dict[str, Any]]:
        return list(self.details.get("repairs", ()))

    def drawing(self, style: Style = PLAIN) -> str:
        return self.instance.puzzle.text(self.instance.problem, None, style)

    def draw(self, axes: Any) -> None:
        if draw := self.instance.puzzle.draw:
            draw(self.instance.problem, None, axes)

    def to_dict(self) -> dict[str, Any]:
        summary = records.of_instance(self.instance, "auto", None, self.status, self.seconds)
        return summary | {"reason": self.reason, "cells": list(self.cells)} | self.details | {"board": self.drawing()}

    def render(self, format: str = "text", style: Style = PLAIN) -> str | bytes:
        require_format(format, ("text", "json", *figures.FORMATS), "this command")
        if format == "text":
            shown = "".join(scene.words + scene.text(style) for scene in self.scenes)
            return f"{self.reason}\n{shown or self.drawing(style) + self.notes}"
        if format == "json":
            return records.line(self.to_dict())
        return figures.picture(self._draw_scenes if self.scenes else self.draw, format)

    def _draw_scenes(self, axes: Any) -> None:
        """Side by side, each as large as it would be alone."""
        first, *others = self.scenes
        first.draw(axes)
        for place, scene in enumerate(others, 1):
            row, column = divmod(place, SCENES_ACROSS)
            scene.draw(axes.figure.add_axes((column, -row, 1, 1), label=figures.PANEL))

    def __repr__(self) -> str:
        return str(self.render()).rstrip("\n")

    def _repr_html_(self) -> str | None:
        """For notebooks."""
        if not find_spec("matplotlib"):
            return None
        svg = str(self.render("svg"))
        return f"<p>{escape(self.reason)}</p>{svg[svg.index('<svg') :]}<pre>{escape(self.notes)}</pre>"
