"""A table of numbers. From the top: titles, a size line, a header row, the rows, and captions."""

import re
from itertools import takewhile

from solver.core.arrays import Array
from solver.core.raster import Raster
from solver.reading import labels
from solver.reading.layout import Layout, is_prose, layout_of_line, layout_of_rows
from solver.reading.page import Page, Size, numbers_in
from solver.reading.points import as_points
from solver.reading.values import read_digits, read_rows

QUOTED_COMMA = r'"-?[0-9.]+,[0-9.,]+"'
THOUSANDS = r'"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?"'


def read_table(page: Page) -> Raster:
    source = page.source
    _unquote_decimal_commas(page)
    rows = layout_of_rows(page)

    def is_row(line: str) -> bool:
        return not is_prose(line, rows) or bool(numbers_in(line))

    page.take_prose(is_row)
    header = labels.take_header(page, rows)
    size = None if header else _take_size(page)
    if header or size:
        page.take_titles(is_row)
        rows = layout_of_rows(page)
        header = header or labels.take_header(page, rows)
    if header:
        header = labels.without_row_names(page, header, rows)

    grid = _read_grid(page, rows, size)
    if len(grid) <= page.text.count("\n", page.start, page.end):
        source.skipped.append("empty lines between the rows")
    if header:
        grid = labels.without_index(source, grid, header)
    if size:
        size.check(source, *grid.shape)
    elif grid.shape[1] == 3 and rows.width > 1 and (points := as_points(page, grid, header)):
        return points
    elif rows.width >= grid.shape[1] and not (header and header.has_index):
        labels.note_doubts(page, grid, rows, header is not None)
    return Raster(grid)


def _read_grid(page: Page, rows: Layout, size: Size | None) -> Array:
    is_a_column = size is not None and size.numbers[1:] == [1] and (len(page.first(2)) == 2 or size.fits(1, 1))
    digits = read_digits(page) if rows == Layout("", 1) and not is_a_column else None
    return read_rows(page, rows.separator) if digits is None else digits


def _take_size(page: Page) -> Size | None:
    """Only lines that could not be rows of this grid are taken for its size."""
    lines = page.first(5)
    if not numbers_in(lines[0]):
        return None
    closed = page.bottom.split() == ["0", "0"]  # some judges end their input so
    row = next(line for line in reversed(lines) if not closed or line.split() != ["0", "0"])
    if closed and numbers_in(row) and (len(row.strip()) < 4 or row == lines[0]):  # the rows are zeros
        row, closed = page.bottom, False
    unlike = list(takewhile(lambda line: numbers_in(line) and _is_unlike(line, row, lines), lines))
    size = page.take_size(len(unlike))
    if size and closed and layout_of_line(row).width != 2:
        page.take_bottom()
    return size


def _is_unlike(line: str, row: str, first_lines: list[str]) -> bool:
    separator, width = layout_of_line(row)
    if separator and line.count(separator) == row.count(separator) and len(numbers_in(line)) == width - 1:
        return False  # a row with an empty cell
    if layout_of_line(line) != (separator, width) or re.search("[xX×]", line):
        return True
    digits = row.strip()  # above rows of digits, a size is shorter than they are, and names their length
    shorter = [above for above in first_lines if len(above.strip()) < len(digits)]
    return digits.isdecimal() and line in shorter and any(numbers_in(above) == [len(digits)] for above in shorter)


def _unquote_decimal_commas(page: Page) -> None:
    """A spreadsheet that parts cells with commas puts quotes round 1,5."""
    head = page.text[page.start : page.start + 100_000]
    if '"' not in head or not re.search(f"{QUOTED_COMMA},|,{QUOTED_COMMA}", head):
        return
    found = list(re.finditer(QUOTED_COMMA, head))
    if all(re.fullmatch(THOUSANDS, number[0]) for number in found):
        message = f"the comma in {found[0][0]} may mark thousands; save the numbers without it, or with semicolons"
        raise page.source.error(message, page.start + found[0].start())
    page.text = re.sub(QUOTED_COMMA, lambda number: number[0].replace(",", "."), page.text)
    page.source.notes.append("took commas in quotes for decimal marks")
