"""Picks the reader for a grid of numbers, in whichever form it comes."""

import re

import numpy as np

from solver.core.imports import deferred_imports
from solver.core.raster import Raster
from solver.core.source import Source
from solver.core.words import counted
from solver.reading import code, size_limits
from solver.reading.page import Page

with deferred_imports():
    from solver.reading.esri import read_esri
    from solver.reading.lists import read_list
    from solver.reading.table import read_table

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
    return bool(GIS_HEADER.search(source.text, 0, code.HEAD))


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
    if code.is_list(text):
        return Raster(read_list(Page(source, text)))
    return read_table(Page(source, text))


def _with_digits(text: str) -> str:
    """Booleans become 1 and 0, padded so that positions stay true."""
    if re.search(r"(?i)\b(?:true|false)\b(?! [a-eg-su-z])", text[: code.HEAD]):
        for word, digit in ("true", "1   "), ("false", "0    "):
            text = text.replace(word, digit).replace(word.title(), digit).replace(word.upper(), digit)
    return text


def _with_plain_labels(text: str) -> str:
    """R prints a matrix with `[,1]` over a column and `[1,]` before a row."""
    if "[,1]" not in text[: code.HEAD] and "[1,]" not in text[: code.HEAD].split():
        return text
    return re.sub(r"\[(?:,\d+|\d+,)\]", lambda label: label[0].strip("[,]").center(len(label[0])), text)
