"""What the readers of grids share: clues with the places where they stood, and telling a title from a row."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from solver.board.model import MAX_CELLS, Pair
from solver.core.arrays import Cell
from solver.core.source import Line
from solver.errors import InputError
from solver.reading.size_limits import require_cells

EMPTY = frozenset(["", "-", "."])


class Token(NamedTuple):
    text: str
    line: Line | None = None
    offset: int = 0

    def error(self, message: str) -> InputError:
        return self.line.error(message, self.offset) if self.line else InputError(message)


@dataclass
class Sheet:
    """A grid as it was read, before any puzzle has looked at its clues."""

    height: int
    width: int
    clues: dict[Cell, Token]
    walls: dict[Pair, Token] = field(default_factory=dict)
    holes: set[Cell] = field(default_factory=set)
    further: list[str] = field(default_factory=list)
    constants: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what the reader had to decide


def require_size(height: int, width: int) -> None:
    require_cells(height, width, MAX_CELLS, "a rule puzzle")


def sheet_of(rows: list[list[Token]], notes: list[str]) -> Sheet:
    clues = {
        (row, column): token
        for row, tokens in enumerate(rows)
        for column, token in enumerate(tokens)
        if token.text not in EMPTY
    }
    return Sheet(len(rows), len(rows[0]), clues, notes=notes)


def without_prose(lines: list[Line], is_prose: Callable[[Line], bool], notes: list[str]) -> list[Line]:
    """Some lines without the title above them and the caption below."""
    kept = [index for index, line in enumerate(lines) if not is_prose(line)]
    if not kept:
        raise InputError("there is no grid in this text", line=1, column=1)
    for what, skipped in ("title", lines[: kept[0]]), ("caption", lines[kept[-1] + 1 :]):
        if skipped:
            notes.append(f"skipped the {what} in line {', '.join(str(line.number) for line in skipped)}")
    return lines[kept[0] : kept[-1] + 1]
