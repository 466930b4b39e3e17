"""The title, comments and caption of a puzzle's file, which must outlive an edit of the puzzle."""

import re
from collections.abc import Callable
from typing import NamedTuple

SIZE_LINE = re.compile(r"\s*\d+\W+\d+\W*|\s*\d+x\d+\s*")


class Prose(NamedTuple):
    above: str = ""
    below: str = ""
    newline: str = "\n"

    def around(self, grid: str) -> str:
        return (self.above + grid + self.below).replace("\n", self.newline)


def prose_of(text: str, is_same: Callable[[str], bool]) -> Prose:
    """Prose is whatever the puzzle reads the same without, so no rule of the readers is repeated here.

    A comment between the rows of the grid moves above it.
    """
    lines = [f"{line}\n" for line in re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff").rstrip("\r\n"))]
    top, end = 0, len(lines)
    while not SIZE_LINE.fullmatch(lines[top]) and is_same("".join(lines[top + 1 :])):
        top += 1
    while is_same("".join(lines[top : end - 1])):
        end -= 1
    comments = [
        lines[index]
        for index in range(top, end)
        if re.search(r"^\s*[#%]|[^\W\d_]{3}", lines[index])
        and is_same("".join(lines[top:index] + lines[index + 1 : end]))
    ]
    return Prose("".join(lines[:top] + comments), "".join(lines[end:]), "\r\n" if "\r\n" in text else "\n")
