"""The title, comments and caption of a puzzle's file, which must outlive an edit of the puzzle."""

import re
from collections.abc import Callable
from typing import NamedTuple

from solver.core.source import WORD


class Prose(NamedTuple):
    above: str = ""
    below: str = ""
    newline: str = "\n"

    def around(self, grid: str) -> str:
        return (self.above + grid + self.below).replace("\n", self.newline)


def prose_of(text: str, written: str, is_same: Callable[[str], bool]) -> Prose:
    """Prose is whatever the puzzle reads the same without, so no rule of the readers is repeated here.

    `written` is the puzzle as it would be saved. A comment between the rows of the grid moves above it.
    """
    lines = [f"{line}\n" for line in re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff").rstrip("\r\n"))]
    size = _size_in(written.partition("\n")[0])  # a line that gives the size can be spared, but is no prose
    top, end = 0, len(lines)

    def can_spare(index: int) -> bool:
        if size and _size_in(lines[index]) == size:
            return False
        return lines[index].isspace() or is_same("".join(lines[top:index] + lines[index + 1 : end]))

    while can_spare(top):
        top += 1
    while can_spare(end - 1):
        end -= 1
    worded = (index for index in range(top, end) if lines[index].lstrip().startswith("#") or WORD.search(lines[index]))
    comments = [lines[index] for index in worded if can_spare(index)]
    return Prose("".join(lines[:top] + comments), "".join(lines[end:]), "\r\n" if "\r\n" in text else "\n")


def _size_in(line: str) -> list[str]:
    found = re.fullmatch(r"\s*(\d+)[\s,;x×]+(\d+)[\s,;]*", line)
    return sorted(found.groups()) if found else []
