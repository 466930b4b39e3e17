"""The size of a grid, on a line above it, as programming judges write it: `4 5`, `4 x 5`, or one number to a line."""

import re
from typing import NamedTuple

from solver.core.source import Source
from solver.errors import InputError
from solver.reading.page import Page

SIZE = re.compile(r'[\s,;"]*([1-9][0-9]{0,8})(?:(?:[\s,;"]+|\s*[xX×]\s*)([1-9][0-9]{0,8}))?[\s,;"]*')


class Size(NamedTuple):
    numbers: list[int]  # rows and columns, in either order; or just the rows
    offset: int  # in the text

    def fits(self, rows: int, columns: int) -> bool:
        return self.numbers in ([rows, columns], [columns, rows], [rows])

    def check(self, source: Source, rows: int, columns: int) -> None:
        if not self.fits(rows, columns):
            raise self.mismatch(source, rows, columns, self.offset)
        source.skipped.append("the size line")

    def mismatch(self, source: Source, rows: int, columns: int, at: int) -> InputError:
        stated = " × ".join(map(str, self.numbers))
        return source.error(
            f"the size line says {stated}, but the grid below it is {rows} × {columns}. "
            "Is the grid cut short, or are the rows ragged?",
            at,
        )


def numbers_in(line: str) -> list[int]:
    """No numbers, unless the line could state a size."""
    found = SIZE.fullmatch(line)
    return [int(number) for number in found.groups() if number] if found else []


def take_size(page: Page, most_lines: int = 3) -> Size | None:
    """Take the size off the top. Before it may stand the number of test cases, if that is 1."""
    stated = [numbers_in(line) for line in page.first(most_lines + 1)[:-1]]
    for count in range(len(stated), 0, -1):
        numbers = [number for line in stated[:count] for number in line]
        if all(stated[:count]) and (len(numbers) < 3 or numbers[:-2] == [1]):
            size = Size(numbers[-2:], page.start)
            for _ in range(count):
                page.take_top()
            return size
    return None
