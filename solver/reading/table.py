"""A table of numbers. From the top: titles, a size line, a header row, the rows, and captions."""

import re
from itertools import takewhile

from solver.core.arrays import Array
from solver.core.imports import deferred_imports
from solver.core.raster import Raster
from solver.reading import doubts, labels, prose
from solver.reading.layout import Layout, layout_of_line, layout_of_rows
from solver.reading.page import Page
from solver.reading.rows import read_digits, read_rows
from solver.reading.sizes import Size, numbers_in, take_size

with deferred_imports():
    from solver.reading.points import as_points

QUOTED_COMMA = r'"-?[0-9.]+,[0-9.,]+"'
THOUSANDS = r'"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?"'


def read_table(page: Page) -> Raster:
    source = page.source
    _unquote_decimal_commas(page)
    rows = layout_of_rows(page)

    def is_prose(line: str) -> bool:
        return prose.is_prose(line, rows) and not numbers_in(line)

    titles = page.take_above(is_prose)
    captions = page.take_below(is_prose)
    if not page:
        raise source.error("there are no rows of numbers in this text", 0)
    header = labels.take_header(page, titles, rows)
    size = None if header else _take_size(page)
    if header or size:
        titles += page.take_above(is_prose)
        rows = layout_of_rows(page)
        header = header or labels.take_header(page, titles, rows)
    header = header and labels.without_row_names(page, header, rows)
    page.name_prose([title for title in titles if not header or re.search(r"\w", title)], "title")

    grid = _read_grid(page, rows, size)
    if header:
        grid = labels.without_index(source, grid, header)
    if size:
        size.check(source, *grid.shape)
    page.name_prose(captions, "caption")
    if not size and grid.shape[1] == 3 and rows.width > 1 and (points := as_points(page, grid, header)):
        return points
    if not size and rows.width >= grid.shape[1] and not (header and header.has_index):
        doubts.weigh(page, grid, rows, header is not None)
    return Raster(grid)


def _read_grid(page: Page, rows: Layout, size: Size | None) -> Array:
    is_a_column = size is not None and size.numbers[1:] == [1] and (len(page.first(2)) == 2 or size.fits(1, 1))
    digits = read_digits(page) if rows == Layout("", 1) and not is_a_column else None
    if digits is None:
        return read_rows(page, rows.separator)
    if digits.shape[1] > 1:
        page.source.notes.append("took each digit for a cell")
    return digits


def _take_size(page: Page) -> Size | None:
    """Only lines that could not be rows of this grid are taken for its size."""
    lines = page.first(5)
    if not numbers_in(lines[0]):
        return None
    closed = page.bottom.split() == ["0", "0"]  # some judges end their input so
    row = next(line for line in reversed(lines) if not closed or line.split() != ["0", "0"])
    if closed and numbers_in(row) and len(row.strip()) < 4:  # the rows are zeros
        row, closed = page.bottom, False
    unlike = list(takewhile(lambda line: numbers_in(line) and _is_unlike(line, row, lines), lines))
    size = take_size(page, len(unlike))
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
