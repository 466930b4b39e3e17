"""What `check`, `hint` and `explain` answer: words, and a board with marks on it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any

from solver.core.arrays import Cell
from solver.core.puzzle import Style
from solver.errors import InputError
from solver.output import figures
from solver.output.result import PLAIN, Result
from solver.puzzles.alcazar import picture
from solver.puzzles.alcazar.board import Board
from solver.puzzles.alcazar.text import board_text
from solver.solving.catalogue import Instance


@dataclass(repr=False)
class Advice:
    instance: Instance
    status: str  # "solved" or "impossible"; for `check`, "solved" or "error"
    reason: str
    board: Board  # the board to show
    cells: Sequence[Cell] = ()  # marked
    gaps: Sequence[int] = ()  # marked
    notes: str = ""  # what the text has below the board
    details: dict[str, Any] = field(default_factory=dict)  # further fields of the JSON
    seconds: float = 0.0

    @property
    def ok(self) -> bool:
        return self.status == "solved"

    @property
    def repairs(self) -> list[dict[str, Any]]:
        return list(self.details.get("repairs", ()))

    def drawing(self, style: Style = PLAIN) -> str:
        return board_text(self.board, None, style, self.cells, self.gaps)

    def to_dict(self) -> dict[str, Any]:
        summary = Result(self.instance, "unsolved", engine="auto", seconds=self.seconds).summary()
        verdict = {"status": self.status, "reason": self.reason, "cells": list(self.cells)}
        return summary | verdict | self.details | {"board": self.drawing()}

    def render(self, format: str = "text", style: Style = PLAIN) -> str | bytes:
        if format in ("svg", "png"):
            return figures.picture(lambda axes: picture.draw(self.board, None, axes, self.cells, self.gaps), format)
        if format not in ("text", "json"):
            raise InputError(f"this command has no format {format!r}; choose from text, json, svg, png")
        return (
            json.dumps(self.to_dict()) + "\n"
            if format == "json"
            else f"{self.reason}\n{self.drawing(style)}{self.notes}"
        )

    def __repr__(self) -> str:
        return str(self.render()).rstrip("\n")

    def _repr_html_(self) -> str | None:
        """For notebooks."""
        from html import escape

        if not find_spec("matplotlib"):
            return None
        svg = str(self.render("svg"))
        return f"<p>{escape(self.reason)}</p>{svg[svg.index('<svg') :]}<pre>{escape(self.notes)}</pre>"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
