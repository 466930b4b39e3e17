"""Grids of characters, one to a cell: drawn, or parted by spaces or commas."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Mask, first
from solver.core.source import Source
from solver.errors import InputError
from solver.reading import size_limits
from solver.reading.page import Page

SPACE = ord(" ")
SEPARATORS = " \t,;"


class Glyphs(NamedTuple):
    codes: Array  # short rows are filled up with spaces
    offset: Callable[[int, int], int]  # in the text, of a row and a column

    def among(self, characters: str) -> Mask:
        found = np.zeros(self.codes.shape, bool)
        for character in characters:
            found |= self.codes == np.uint32(ord(character))
        return found

    def refuse(self, source: Source, wrong: Mask, message: str) -> None:
        """Raise at the first wrong glyph, if there is one. `{}` in the message stands for it."""
        if wrong.any():
            row, column = first(wrong)
            raise source.error(message.format(repr(chr(self.codes[row, column]))), self.offset(row, column))

    def columns(self, kept: range) -> "Glyphs":
        codes = self.codes[:, kept.start : kept.stop : kept.step]
        return Glyphs(codes, lambda row, column: self.offset(row, kept[column]))


def as_drawn(page: Page, limit: int, what: str) -> Glyphs:
    """Each character where it stands, without the margin on either side."""
    codes, starts = padded(page.body, limit, what)
    glyphs = Glyphs(codes, lambda row, column: page.start + int(starts[row]) + column)
    used = np.flatnonzero((~glyphs.among(" \t")).any(axis=0))
    return glyphs.columns(range(used[0], used[-1] + 1))


def without_separators(page: Page, limit: int, what: str, separators: str = SEPARATORS) -> Glyphs:
    """Rows that must have one length. Separators and empty lines are left out."""
    text = page.body
    squeezed = text.translate(str.maketrans("", "", separators))
    codes, _ = padded(squeezed, limit, what)
    rows = np.flatnonzero(codes[:, 0] != SPACE)

    def offset(row: int, column: int) -> int:
        *above, line = text.split("\n", int(rows[row]) + 1)[: int(rows[row]) + 1]
        places = [index for index, character in enumerate(line) if character not in separators]
        return page.start + sum(map(len, above)) + len(above) + [*places, len(line)][min(column, len(places))]

    glyphs = Glyphs(codes[rows] if len(rows) < len(codes) else codes, offset)
    require_rectangle(page.source, glyphs)
    return glyphs


def require_rectangle(source: Source, glyphs: Glyphs) -> None:
    if (glyphs.codes[:, -1] == SPACE).any():
        lengths = np.count_nonzero(glyphs.codes != SPACE, axis=1)
        usual = int(np.bincount(lengths).argmax())
        row = int((lengths != usual).argmax())
        message = f"the rows are ragged: this one has {lengths[row]} cells, but others have {usual}"
        raise source.error(message, glyphs.offset(row, 0))


def padded(text: str, limit: int, what: str) -> tuple[Array, Array]:
    """The lines as rows of code points, and where each starts."""
    text += "\n"
    if text.isascii():
        codes = np.frombuffer(text.encode(), np.uint8)
    else:
        codes = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
    breaks = codes == ord("\n")
    if np.count_nonzero(breaks) > limit:
        raise InputError(f"there are too many rows: the limit for {what} is {limit:,} cells")
    ends = np.flatnonzero(breaks)
    lengths = np.diff(ends, prepend=-1) - 1
    width = max(int(lengths.max()), 1)
    size_limits.require_cells(len(ends), width, limit, what)
    if lengths.min() == width:
        return codes.reshape(len(ends), -1)[:, :-1], ends - lengths
    grid = np.full((len(ends), width), SPACE, codes.dtype)
    grid[np.arange(width) < lengths[:, None]] = codes[~breaks]
    return grid, ends - lengths
