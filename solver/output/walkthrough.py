"""What `hint --all` answers: every hint, up to the solution."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from solver.core.imports import deferred_imports
from solver.core.puzzle import PLAIN, Style
from solver.output import records
from solver.output.advice import Advice, Scene
from solver.output.result import require_format

with deferred_imports():
    from solver.output import booklet

PER_HINT = "reason", "cells", "board"  # the other fields of the summary are the same for all


@dataclass(repr=False, eq=False)
class Walkthrough(Advice):
    """The last of the hints adds nothing, and says why."""

    hints: list[Any]

    def drawing(self, style: Style = PLAIN) -> str:
        return str(self.hints[-1].drawing(style))

    def draw(self, axes: Any) -> None:
        self.hints[-1].draw(axes)

    def to_dict(self) -> dict[str, Any]:
        summary = super().to_dict()
        hints = (hint.to_dict().items() for hint in self.hints[:-1])
        own = [{key: value for key, value in hint if key not in summary or key in PER_HINT} for hint in hints]
        return summary | {"hints": own}

    def render(self, format: str = "text", style: Style = PLAIN) -> str | bytes:
        require_format(format, ("text", "json", "pdf"), "a walkthrough")
        if format == "json":
            return records.line(self.to_dict())
        if format == "pdf":
            panels = [booklet.Panel(title, scene.draw, scene.words) for title, scene in self._scenes()]
            return booklet.pdf([booklet.Section("Walkthrough", "", panels, booklet.ANNOTATED)])
        return "\n".join(f"{title}. {scene.words}{scene.text(style)}" for title, scene in self._scenes())

    def _repr_html_(self) -> None:
        """A notebook shows the text."""

    def _scenes(self) -> Iterator[tuple[str, Scene]]:
        for number, hint in enumerate(self.hints, 1):
            title = "End" if hint is self.hints[-1] else f"Hint {number}"
            first, *others = hint.scenes or [Scene("", hint.drawing, hint.draw)]
            yield title, first._replace(words=f"{hint.reason}\n{first.words}")
            for scene in others:
                yield f"{title}, continued", scene
