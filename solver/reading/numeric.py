"""A grid of numbers, in whichever form it comes."""

import re

import numpy as np

from solver.core.arrays import Array
from solver.core.source import Raster, Source
from solver.core.words import counted
from solver.reading import size_limits
from solver.reading.layout import NUMBERS, RowLayout
from solver.reading.lists import HEAD_CHARACTERS
from solver.reading.maps import as_points, read_esri
from solver.reading.page import ERASED, Page, numbers_in
from solver.reading.rows import Rows, find_rows
from solver.reading.values import read_digits, read_rows

QUOTED_COMMA = r'"-?[0-9.]+,[0-9.,]+"'
THOUSANDS = r'"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?"'
GIS_HEADER = re.compile(r"^[ \t]*(ncols[ \t:=]+\S+|north[ \t]*:[ \t]*[-\d]\S*)[ \t]*$", re.IGNORECASE | re.MULTILINE)


def read_raster(source: Source, limit: int = size_limits.CELLS, what: str = "a grid") -> Raster:
    """`limit` is the most cells that the grid may have, and `what` is its name in that refusal."""
    if source.encoded:
        size_limits.require_cells(*source.encoded.shape, limit, what)
        raster = source.encoded.raster
    else:
        raster = _read_text(source) if source.array is None else Raster(source.array)
    size_limits.require_cells(len(raster.values), raster.values.shape[1], limit, what)
    return raster


def has_gis_header(source: Source) -> bool:
    return bool(GIS_HEADER.search(source.text, 0, HEAD_CHARACTERS))


def note_missing(source: Source, raster: Raster, meaning: str) -> None:
    if raster.values.dtype.kind == "f" and (missing := int(np.count_nonzero(np.isnan(raster.values)))):
        source.notes.append(f"took {counted(missing, 'cell')} without data as {meaning}")


def is_mask(raster: Raster) -> bool:
    """Whether the grid has only 0 and 1, or only 0 and 255, apart from missing data."""
    for values in raster.values[:1, :100], raster.values[:100, :100], raster.values:  # a terrain fails at once
        others = values[(values != 0) & (values == values)]
        if not ((others == 1).all() or (others == 255).all()):
            return False
    return True


def _read_text(source: Source) -> Raster:
    if has_gis_header(source):
        return read_esri(Page(source))
    page = Page(source, _with_digits(source.text))
    if not re.compile(r"\d|(?i:nan)").search(page.text, page.start):
        raise page.error("there are no numbers in this text")
    _unquote_decimal_commas(page)
    rows = find_rows(page, NUMBERS)
    grid = _numbers_in(rows)
    if rows.form != "table":
        return Raster(grid)
    if ERASED not in page.text and len(grid) <= page.text.count("\n", page.start, page.end):
        source.skipped.append("empty lines between the rows")
    if rows.size:
        rows.size.check(source, *grid.shape)
    elif grid.shape[1] == rows.layout.width == 3 and (points := as_points(page, grid, rows.names)):
        return points
    elif not rows.names and grid.shape[1] <= min(rows.layout.width, 2) and _states_the_size(page, *grid.shape):
        source.notes.append("took the first line for a row, though it could be a size line; write a size as `3 x 2`")
    return Raster(grid)


def _numbers_in(rows: Rows) -> Array:
    page, size = rows.page, rows.size
    is_a_column = size is not None and size.numbers[1:] == [1] and (len(page.first(2)) == 2 or size.fits(1, 1))
    may_be_digits = rows.layout == RowLayout("", 1) and rows.form != "lists" and not is_a_column
    digits = read_digits(page) if may_be_digits else None
    return read_rows(page, rows.layout.separator) if digits is None else digits


def _states_the_size(page: Page, height: int, width: int) -> bool:
    if height < 2:
        return False
    first, second = map(numbers_in, page.first(2))
    if width == 2:
        return sorted(first) == sorted([height - 1, 2])
    return first == [height - 1] or sorted(first + second) == sorted([height - 2, 1])


def _unquote_decimal_commas(page: Page) -> None:
    """Turn "1,5" into "1.5". A spreadsheet that parts its cells with commas puts such a number in quotes."""
    head = page.text[page.start : page.start + 100_000]
    if '"' not in head or not re.search(f"{QUOTED_COMMA},|,{QUOTED_COMMA}", head):
        return
    found = list(re.finditer(QUOTED_COMMA, head))
    if all(re.fullmatch(THOUSANDS, number[0]) for number in found):
        message = f"the comma in {found[0][0]} may mark thousands; save the numbers without it, or with semicolons"
        raise page.source.error(message, page.start + found[0].start())
    page.text = re.sub(QUOTED_COMMA, lambda number: number[0].replace(",", "."), page.text)
    page.source.notes.append("took commas in quotes for decimal marks")


def _with_digits(text: str) -> str:
    """Booleans become 1 and 0, padded so that positions stay true."""
    if re.search(r"(?i)\b(?:true|false)\b(?! [a-eg-su-z])", text[:HEAD_CHARACTERS]):
        for word, digit in ("true", "1   "), ("false", "0    "):
            text = text.replace(word, digit).replace(word.title(), digit).replace(word.upper(), digit)
    return text
