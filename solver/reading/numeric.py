"""Picks the reader for a grid of numbers, in whichever form it comes."""

import re

import numpy as np

from solver.core.arrays import Array
from solver.core.source import Raster, Source
from solver.core.words import counted
from solver.reading import lists, size_limits
from solver.reading.layout import separator_of
from solver.reading.maps import read_esri
from solver.reading.page import Page
from solver.reading.table import read_table
from solver.reading.values import read_digits, read_rows

SUFFIX = r"[fFL](?<=[\d.].)\b"
DECLARED = r"\[\s*(\w+)\s*(?:\]\s*\[|\*)\s*(\w+)\s*\]\s*=|reshape\W+(\d+)\s*,\s*(\d+)"
GIS_HEADER = re.compile(r"^[ \t]*(ncols[ \t:=]+\S+|north[ \t]*:[ \t]*[-\d]\S*)[ \t]*$", re.IGNORECASE | re.MULTILINE)


def read_raster(source: Source, limit: int = size_limits.CELLS, what: str = "a grid") -> Raster:
    """`limit` is the most cells that `what` may have."""
    if source.encoded:
        size_limits.require_cells(*source.encoded.shape, limit, what)
        raster = source.encoded.raster
    else:
        raster = _read_text(source) if source.array is None else Raster(source.array)
    size_limits.require_cells(len(raster.values), raster.values.shape[1], limit, what)
    return raster


def has_gis_header(source: Source) -> bool:
    return bool(GIS_HEADER.search(source.text, 0, lists.HEAD))


def note_missing(source: Source, raster: Raster, meaning: str) -> None:
    if raster.values.dtype.kind == "f" and (missing := int(np.count_nonzero(np.isnan(raster.values)))):
        source.notes.append(f"took {counted(missing, 'cell')} without data as {meaning}")


def is_mask(raster: Raster) -> bool:
    """Whether all that is not missing is 0 and 1, or 0 and 255."""
    for values in raster.values[:1, :100], raster.values[:100, :100], raster.values:  # a terrain fails at once
        others = values[(values != 0) & (values == values)]
        if not ((others == 1).all() or (others == 255).all()):
            return False
    return True


def _read_text(source: Source) -> Raster:
    text = _with_plain_labels(_with_digits(source.text))
    if has_gis_header(source):
        return read_esri(Page(source))
    if lists.is_list(text):
        return Raster(_read_list(Page(source, text)))
    return read_table(Page(source, text))


def _read_list(page: Page) -> Array:
    listing = lists.find_list(page)
    if any(suffix in page.text for suffix in "fFL"):
        page.text = re.sub(SUFFIX, " ", page.text)
    declared = re.search(DECLARED, listing.around)
    stated = [word for word in declared.groups() if word] if declared else []
    shape = tuple(map(int, stated)) if all(map(str.isdecimal, stated)) else ()

    are_strings = lists.unfold(page, listing, as_one_row=bool(shape))
    if not page:
        raise page.source.error("there are no numbers in this list", listing.start)
    digits = read_digits(page) if are_strings else None
    grid = read_rows(page, separator_of([page.top[:1000].strip()], ",;")) if digits is None else digits
    if shape and grid.shape == (1, shape[0] * shape[1]):
        return grid.reshape(shape)
    if (shape and grid.shape != shape) or (stated and not shape and len(grid) == 1):
        message = f"the array is declared as {' × '.join(stated)}, but its values make {len(grid)} × {grid.shape[1]}"
        raise page.source.error(f"{message}; is a row or a value missing?", listing.start)
    return grid


def _with_digits(text: str) -> str:
    """Booleans become 1 and 0, padded so that positions stay true."""
    if re.search(r"(?i)\b(?:true|false)\b(?! [a-eg-su-z])", text[: lists.HEAD]):
        for word, digit in ("true", "1   "), ("false", "0    "):
            text = text.replace(word, digit).replace(word.title(), digit).replace(word.upper(), digit)
    return text


def _with_plain_labels(text: str) -> str:
    """R prints a matrix with `[,1]` over a column and `[1,]` before a row."""
    if "[,1]" not in text[: lists.HEAD] and "[1,]" not in text[: lists.HEAD].split():
        return text
    return re.sub(r"\[(?:,\d+|\d+,)\]", lambda label: label[0].strip("[,]").center(len(label[0])), text)
