"""How the rows of a table are laid out: what parts the values, and how many there are."""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from solver.reading.page import MOST_PROSE, Page

NUMBER_LIKE = re.compile(r"[^\w]*\d.*|\D?\d{3,}")  # also with a slip in it
DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?([./])\d\d?\1\d{4}|\d+(:|st|nd|rd|th)")
LONGEST = 1_000_000  # characters of a line that are looked at
GLANCE = 20  # lines, and values in each


class Layout(NamedTuple):
    separator: str  # empty for white space
    width: int

    def cells(self, line: str) -> list[str]:
        """Those that are not empty, without their quotes."""
        text = line[:LONGEST].replace('"', " ")
        if not self.separator:
            return text.split()
        return [cell for part in text.split(self.separator) if (cell := part.strip())]


def is_number(cell: str) -> bool:
    """Whether it is meant as one."""
    return bool(NUMBER_LIKE.fullmatch(cell)) and not DATE.fullmatch(cell)


def layout_of_line(line: str) -> Layout:
    separator = _separator(line[:LONGEST])
    return Layout(separator, len(Layout(separator, 0).cells(line)))


def layout_of_rows(page: Page) -> Layout:
    """The layout in which the first lines hold the most digits. Titles and headers are outvoted."""
    votes: Counter[Layout] = Counter()
    rows = 0
    for line in islice(page.downwards(), MOST_PROSE + GLANCE):
        if not re.search(r"\d", line):
            continue
        layout = layout_of_line(line)
        cells = layout.cells(line[:2000])[:GLANCE]
        numbers = [cell for cell in cells if is_number(cell)]
        is_row = len(cells) - len(numbers) <= min(len(numbers) - 1, 1)  # it may have a name
        votes[layout] += len("".join(numbers)) * (100 if is_row else 1)
        rows += is_row
        if rows == GLANCE or (rows > 2 and len(line) > 10_000):
            break
    if not votes:
        raise page.error("there are no numbers in this text")
    return max(reversed(votes), key=votes.__getitem__)


def _separator(line: str) -> str:
    """Beside a semicolon or a tab, a comma is a decimal one."""
    text = line.strip()
    for separator in ";|":
        if separator in text:
            return separator
    if "," in text and ("\t" not in text or re.search(r",\s|\s,", text)):
        return ","
    return "\t" if "\t" in text and " \t" not in text and "\t " not in text else ""
