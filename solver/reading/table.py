"""A table of numbers. From the top: titles, a size line, a header row, the rows with their index, and captions.

A first row or column that is well-formed data is never dropped. It is kept and the user is told, unless pandas, R or
a spreadsheet commonly writes labels in just that way.
"""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array
from solver.core.source import Raster, Source
from solver.reading.layout import STAND_IN, Layout, is_number, is_prose, layout_of_line, layout_of_rows
from solver.reading.maps import as_points, axes
from solver.reading.page import Page, Size, numbers_in
from solver.reading.values import read_digits, read_rows

QUOTED_COMMA = r'"-?[0-9.]+,[0-9.,]+"'
THOUSANDS = r'"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?"'

INDEX_NAME = re.compile(r"rows?|row[_ .]?(id|names?|no)|index|idx|id|no\.?|#|unnamed: 0|y\W+x", re.IGNORECASE)
LEAST_IN_A_ROW, LEAST_IN_A_COLUMN = 3, 4  # labels, below which chance is the likelier cause
MARGIN = re.compile(r'(?:[\s,;|]|"")*')


class Header(NamedTuple):
    names: list[str]  # of the columns
    offset: int  # of the first row below it
    has_index: bool = False  # it leaves room for an index column
    checked: bool = True  # that column must hold numbers in order; else its labels may be any


def read_table(page: Page) -> Raster:
    source = page.source
    _unquote_decimal_commas(page)
    rows = layout_of_rows(page)

    def is_row(line: str) -> bool:
        return not is_prose(line, rows) or bool(numbers_in(line))

    page.take_prose(is_row)
    header = _take_header(page, rows)
    size = None if header else _take_size(page)
    if header or size:
        page.take_titles(is_row)
        rows = layout_of_rows(page)
        header = header or _take_header(page, rows)
    if header:
        header = _without_row_names(page, header, rows)

    grid = _read_grid(page, rows, size)
    if len(grid) <= page.text.count("\n", page.start, page.end):
        source.skipped.append("empty lines between the rows")
    if header:
        grid = _without_index(source, grid, header)
    if size:
        size.check(source, *grid.shape)
    elif grid.shape[1] == 3 and rows.width > 1 and (points := as_points(page, grid, header.names if header else [])):
        return points
    elif rows.width >= grid.shape[1] and not (header and header.has_index):
        _note_doubts(page, grid, rows, header is not None)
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
    separator, width, _ = layout_of_line(row)
    if separator and line.count(separator) == row.count(separator) and len(numbers_in(line)) == width - 1:
        return False  # a row with an empty cell
    if layout_of_line(line) != Layout(separator, width) or re.search("[xX×]", line):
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


def _take_header(page: Page, rows: Layout) -> Header | None:
    """A header of numbers is still on the page. One of names has been taken with the titles, and is removed there."""
    line, below = (*page.first(2), "")[:2]
    if below and _numbers_the_columns(line, below, rows):
        page.take_top()
        return Header([], page.start, has_index=True)
    titles = page.source.prose.titles
    for title in reversed(titles[-3:]):
        if header := _named(title, page, rows):
            titles.remove(title)
            return header
    return None


def _without_row_names(page: Page, header: Header, rows: Layout) -> Header:
    """If the rows have names and not numbers, write 0 over each."""
    names = [rows.cells(line)[0] for line in page.first(20)]
    if rows.width < 2 or len(set(names)) < len(names) or any(is_number(n) or STAND_IN.fullmatch(n) for n in names):
        return header
    inside = f"[^{re.escape(rows.separator)}\n]*" if rows.separator else r"\S*"
    name = re.compile(rf'(\n[ \t,;|]*)("[^"\n]*"|[^\s,;|]{inside})')
    body = name.sub(lambda found: found[1] + "0".ljust(len(found[2])), "\n" + page.body)
    page.text = page.text[: page.start] + body[1:] + page.text[page.end :]
    return header._replace(has_index=True, checked=False)


def _without_index(source: Source, grid: Array, header: Header) -> Array:
    source.skipped.append("the header row")
    if not header.has_index:
        if misplaced := [name for name in header.names[1:] if name.lower() in ("row", "index")]:
            raise source.error(
                f"the column {misplaced[0]!r} looks like an index; put it first, or remove it", header.offset
            )
        return grid
    if header.checked and not (_counts(grid[:, 0]) or (len(grid) > 2 and _is_evenly_spaced(grid[:, 0]))):
        raise source.error(
            "the line above looks like a header with an index column, but the first column does not number the rows. "
            "If that line is a row, a value in it is missing; if not, remove the header and the index",
            header.offset,
        )
    source.skipped.append("the index column")
    return grid[:, 1:]


def _note_doubts(page: Page, grid: Array, rows: Layout, has_header: bool) -> None:
    """Say so if a first row or column that was read as data could be a size line, a header or an index."""
    height, width = grid.shape
    notes = page.source.notes
    if not has_header and width <= 2 and height > 1 and _states_the_size(page, height, width):
        notes.append("took the first line for a row, though it could be a size line; write a size as `3 x 2`")
    if not has_header and height > 1:
        _weigh_labels(page, grid, rows, "row", "a header", LEAST_IN_A_ROW)
    if width > 1:
        _weigh_labels(page, grid.T, rows, "column", "an index", LEAST_IN_A_COLUMN)


def _counts(values: Array) -> bool:
    """Whether they are 0, 1, 2… or 1, 2, 3…"""
    return values[0] in (0, 1) and _is_evenly_spaced(values) and values[-1] == int(values[0]) + len(values) - 1


@np.errstate(all="ignore")
def _is_evenly_spaced(values: Array) -> bool:
    for part in values[:10], values:  # most grids fail on the first few
        steps = np.diff(part.astype(float))
        if len(steps) and not (steps[0] and (abs(steps - steps[0]) <= abs(steps[0]) / 100).all()):
            return False
    return True


def _numbers_the_columns(line: str, below: str, rows: Layout) -> bool:
    """Whether the line has a label for each column but the first, whose place is empty or has a name."""
    cells = rows.cells(line)
    named = bool(cells) and not is_number(cells[0]) and not STAND_IN.fullmatch(cells[0])
    labels = _as_numbers(cells[named:])
    if labels is None or not 0 < len(labels) == len(rows.cells(below)) - 1:
        return False
    if named:
        is_a_row_name = _is_series([cells[0], rows.cells(below)[0]])
        return _counts(labels) and (bool(INDEX_NAME.fullmatch(cells[0])) or (len(labels) > 2 and not is_a_row_name))
    if _is_indented(line, below):
        return _counts(labels) or (len(labels) > 2 and _is_evenly_spaced(labels))
    return _counts(labels) and (len(labels) > 2 or '"' in line)


def _named(line: str, page: Page, rows: Layout) -> Header | None:
    names = rows.cells(line)
    if not any(re.search(r"\w", name) for name in names) or line.lstrip().startswith(("# ", "%", "//")):
        return None
    in_columns = len(names) > 1 and bool(rows.separator or _is_series(names[1:]) or line.count('"') > 2)
    if len(names) == rows.width:
        has_corner = INDEX_NAME.fullmatch(names[0]) or (_is_series(names[1:]) and not _is_series(names))
        if has_corner and (in_columns or _first_column_counts(page, rows)):
            return Header(names[1:], page.start, has_index=len(names) > 1)
        is_header = in_columns or _is_series(names) or axes(names)
        return Header(names, page.start) if is_header else None
    if len(names) != rows.width - 1:
        return None
    indented = _is_indented(line, page.top)
    if _is_series(names) or (in_columns and (indented or '"' in line)):
        return Header(names, page.start, has_index=True, checked=not (indented or '"' in line))
    if (indented or in_columns or '"' in line) and _first_column_counts(page, rows):
        return Header(names, page.start, has_index=True)
    return Header(names, page.start) if indented and not is_number(rows.cells(page.top)[0]) else None


def _first_column_counts(page: Page, rows: Layout) -> bool:
    column = _as_numbers([cell for line in page.first(20) for cell in rows.cells(line)[:1]])
    return column is not None and _counts(column)


def _is_indented(line: str, below: str) -> bool:
    return len(line) - len(MARGIN.sub("", line, 1)) > len(below) - len(MARGIN.sub("", below, 1))


def _is_series(names: list[str]) -> bool:
    """Such as c0, c1, c2 or A, B, C."""
    if len(names) < 2:
        return False
    if all(len(name) == 1 for name in names[:26]):
        return all(ord(one) + 1 == ord(other) for one, other in pairwise(names[:26]))
    stems = {name.rstrip("0123456789") for name in names}
    return len(stems) == 1 and not stems & {"", *names}


def _as_numbers(cells: list[str]) -> Array | None:
    try:
        numbers = np.array([cell.replace(",", ".") for cell in cells], float)
    except ValueError:
        return None
    return numbers if len(numbers) and np.isfinite(numbers).all() else None


def _states_the_size(page: Page, height: int, width: int) -> bool:
    first, second = map(numbers_in, page.first(2))
    if width == 2:
        return sorted(first) == sorted([height - 1, 2])
    return first == [height - 1] or sorted(first + second) == sorted([height - 2, 1])


def _weigh_labels(page: Page, lines: Array, rows: Layout, line: str, role: str, least: int) -> None:
    first = lines[0]
    if len(first) < 2 or not _counts(first) or not rows.cells(page.top)[0].isdecimal():
        return
    from_pandas = rows.separator and first[0] == 0
    if from_pandas and len(first) >= least and not _is_evenly_spaced(lines[1]):
        raise page.error(
            f"the first {line} counts 0, 1, 2…, so it could be {role} or data. "
            f"If it is {role}, remove it; if it is data, write its first value as 0.0"
        )
    if from_pandas or len(first) >= least:
        page.source.notes.append(f"took the first {line} for data, though it counts up as {role} would")
