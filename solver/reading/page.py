"""The part of a text that is not yet accounted for.

A reader takes prose and headers off the top and the bottom, and names each for the user. All that is left must be grid.
Only the lines at the edges become strings, so the cost does not grow with the number of rows.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from solver.core.source import Line, Source
from solver.errors import InputError

FILLED = re.compile(r'[^\s,;|"]')  # a spreadsheet saves an empty row as separators
MOST_PROSE = 10_000  # lines above a grid, and below it


class Page:
    def __init__(self, source: Source, text: str | None = None, filled: re.Pattern[str] = FILLED) -> None:
        """`text` stands in for the source's, with everything in the same place. A line without `filled` is blank."""
        self.source, self.text, self._filled = source, source.text if text is None else text, filled
        self.start, self.end = 0, len(self.text)
        self._trim()

    def __bool__(self) -> bool:
        return self.start < self.end

    @property
    def top(self) -> str:
        return next(self.downwards(), "")

    @property
    def bottom(self) -> str:
        return self.text[self._bottom_start : self.end]

    def downwards(self) -> Iterator[str]:
        """The lines that are not blank."""
        start = self.start
        while found := self._filled.search(self.text, start, self.end):
            start, end = self._line_at(found.start())
            yield self.text[start:end]
            start = end

    def first(self, count: int) -> list[str]:
        return list(islice(self.downwards(), count))

    def lines(self) -> list[Line]:
        """All of them, also the blank ones."""
        first = self.text.count("\n", 0, self.start) + 1 - self.source.lines[0].number
        return self.source.lines[first : first + self.text.count("\n", self.start, self.end) + 1]

    def take_top(self) -> str:
        line = self.top
        self.start += len(line)
        self._trim()
        return line

    def take_bottom(self) -> str:
        line = self.bottom
        self.end -= len(line)
        self._trim()
        return line

    def take_above(self, fits: Callable[[str], object]) -> list[str]:
        taken: list[str] = []
        while self and len(taken) < MOST_PROSE and fits(self.top):
            taken.append(self.take_top())
        return taken

    def take_below(self, fits: Callable[[str], object]) -> list[str]:
        taken: list[str] = []
        while self and len(taken) < MOST_PROSE and fits(self.bottom):
            taken.append(self.take_bottom())
        return taken[::-1]

    def name_prose(self, lines: list[str], kind: str) -> None:
        if lines:
            words = lines[0].strip(" \t,;")
            more = f" ({len(lines)} lines)" if len(lines) > 1 else ""
            self.source.skipped.append(f"the {kind} {words if len(words) <= 40 else words[:39] + '…'!r}{more}")

    def error(self, message: str) -> InputError:
        """An error at the top line."""
        return self.source.error(message, self.start)

    @property
    def _bottom_start(self) -> int:
        return max(self.text.rfind("\n", self.start, self.end) + 1, self.start)

    def _line_at(self, offset: int) -> tuple[int, int]:
        end = self.text.find("\n", offset, self.end)
        return self.text.rfind("\n", 0, offset) + 1, self.end if end < 0 else end

    def _trim(self) -> None:
        """Blank lines at the edges need no account."""
        if not (found := self._filled.search(self.text, self.start, self.end)):
            self.end = self.start
            return
        self.start, reach = self._line_at(found.start())[0], 100
        while not (marks := list(self._filled.finditer(self.text, max(self.end - reach, self.start), self.end))):
            self.end -= reach
        self.end = self._line_at(marks[-1].start())[1]
