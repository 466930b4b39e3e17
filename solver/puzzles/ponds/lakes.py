"""Terrains without heights, as in the lake and island exercises: one character is water, and any other is land."""

import re
from collections import Counter

from solver.core.arrays import Mask
from solver.core.source import WORD, Source
from solver.reading import characters, code, drawings, size_limits
from solver.reading.page import Page
from solver.reading.sizes import numbers_in


def read_lakes(source: Source, symbol: str) -> Mask:
    if code.is_list(source.text):
        glyphs = characters.listed(Page(source), size_limits.CELLS, "a grid")
        characters.require_rectangle(source, glyphs)
    else:
        glyphs = _drawn(source, symbol)
    water = glyphs.among(symbol)
    if not water.any():
        source.notes.append(f"found no {symbol!r}, so there is no water")
    elif symbol.swapcase() != symbol and glyphs.among(symbol.swapcase()).any():
        source.notes.append(f"took {symbol.swapcase()!r} for land")
    return water


def _drawn(source: Source, symbol: str) -> characters.Glyphs:
    separators = characters.SEPARATORS.replace(symbol, "") + '"'
    squeeze = str.maketrans("", "", separators)
    rows = [line.translate(squeeze) for line in Page(source).first(50) if not numbers_in(line)]
    widths = Counter(len(row) for row in reversed(rows) if symbol in row or not WORD.search(row))
    width = max(widths, key=widths.__getitem__, default=0)
    usual = {symbol, *"".join(row for row in rows if len(row) == width and not re.search("[A-Z][a-z]{2}", row))}

    def is_row(line: str) -> bool:
        """A title has several characters that the rows have not, or is a rule of another length."""
        row = line.translate(squeeze)
        foreign = set(row) - usual
        if WORD.search(line[:400]):
            return len(foreign) < 2
        return not numbers_in(line) and (len(row) == width or len(foreign) < len(set(row)))

    page, size = drawings.frame(source, is_row)
    glyphs = characters.without_separators(page, size_limits.CELLS, "a grid", separators)
    if size:
        size.check(source, *glyphs.codes.shape)
    return glyphs
