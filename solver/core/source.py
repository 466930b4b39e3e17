"""Input as it arrives, be it a file, text or an array, before anyone knows which puzzle it is."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from solver.core.arrays import Array
from solver.errors import InputError

# Three letters or more, not all alike, that stand free or begin with a capital.
WORD = re.compile(r"(?<![^\s(])([^\W\d_])(?!\1+\b)[^\W\d_]{2,}|[A-Z][a-z]{2,}")


class Line(NamedTuple):
    number: int
    text: str
    indent: int = 0  # characters that stood before `text`

    def error(self, message: str, offset: int = 0) -> InputError:
        return InputError(message, line=self.number, column=self.indent + offset + 1)


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    text: str = ""
    array: Array | None = None
    notes: list[str] = field(default_factory=list)  # what a reader had to decide; the user is told
    value: Any = None  # an object given in Python that is no grid of numbers, such as a graph

    @cached_property
    def lines(self) -> list[Line]:
        """The lines from the first that is not blank to the last, without trailing spaces."""
        lines = [Line(number, text.rstrip()) for number, text in enumerate(self.text.split("\n"), 1)]
        while lines and not lines[-1].text:
            lines.pop()
        return lines[next((index for index, line in enumerate(lines) if line.text), len(lines)) :]

    @cached_property
    def sample(self) -> str:
        """Enough of the grid to recognise it by, without the lines of words."""
        starts = (line.text.lstrip()[:400] for line in self.lines[:2000])
        return "\n".join(islice((text for text in starts if text and not WORD.search(text)), 100))

    def grid_lines(self, starts_grid: Callable[[str], object]) -> list[Line]:
        """The lines of a drawn grid, without a title above it or a caption below. A typo makes no word."""
        lines = self.lines
        top = next((i for i, line in enumerate(lines) if starts_grid(line.text) and not WORD.search(line.text)), None)
        if top is None:
            raise InputError("there is no grid in this text", line=1, column=1)
        end = len(lines)
        while not (text := lines[end - 1].text) or (end > top + 1 and WORD.search(text) and not starts_grid(text)):
            end -= 1
        return lines[top:end]


def dedent(lines: list[Line]) -> list[Line]:
    margin = len(os.path.commonprefix([line.text[: -len(line.text.lstrip())] for line in lines if line.text]))
    return [Line(line.number, line.text[margin:], line.indent + margin) for line in lines] if margin else lines


def code_points(lines: Sequence[Line], width: int) -> Array:
    padded = "".join(line.text.ljust(width) for line in lines)
    return np.frombuffer(padded.encode("utf-32-le", "replace"), "<u4").reshape(len(lines), width)
