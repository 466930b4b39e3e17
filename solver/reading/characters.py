"""Grids of characters, one to a cell: drawn, or parted by spaces or commas."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Mask, first
from solver.core.source import COMMENT, Source
from solver.errors import InputError
from solver.reading import size_limits
from solver.reading.page import UNDERLINE, IsRow, Page, Size, has_words, is_caption, numbers_in

SPACE = ord(" ")
SEPARATORS = ' \t,;"'
ENOUGH = 2000  # characters to judge a line by
GLANCE = 50  # lines that show what is usual


class Glyphs(NamedTuple):
    source: Source
    codes: Array  # short rows are filled up with spaces
    offset: Callable[[int, int], int]  # in the text, of a row and a column

    def among(self, characters: str) -> Mask:
        found = np.zeros(self.codes.shape, bool)
        for character in characters:
            found |= self.codes == np.uint32(ord(character))
        return found

    def refuse(self, wrong: Mask, message: str) -> None:
        """Raise at the first wrong glyph, if there is one. `{}` in the message stands for it."""
        if wrong.any():
            row, column = first(wrong)
            raise self.source.error(message.format(repr(chr(self.codes[row, column]))), self.offset(row, column))

    def columns(self, kept: range) -> "Glyphs":
        codes = self.codes[:, kept.start : kept.stop : kept.step]
        return Glyphs(self.source, codes, lambda row, column: self.offset(row, kept[column]))


def take_prose(page: Page, marks: str, is_open: bool = False) -> Size | None:
    """Take off all that is no row of some marks, and return the size. If `is_open`, the rows may show further marks."""
    is_row = _row_test(page, marks, is_open)
    page.take_titles(lambda line: is_row(line) or numbers_in(line))
    size = page.take_size()
    if size and len(size.numbers) == 1:  # as likely the puzzle's number
        page.source.prose.titles.append(str(size.numbers[0]))
        size = None
    page.take_titles(is_row)
    page.take_captions(lambda line: is_row(line) or not is_caption(line))
    return size


def _row_test(page: Page, marks: str, is_open: bool) -> IsRow:
    squeeze = str.maketrans(dict.fromkeys(set(SEPARATORS) - set(marks)))
    rows = [line[:ENOUGH].translate(squeeze) for line in page.first(GLANCE) if not numbers_in(line)]
    rows = [row for row in rows if not (re.search("[A-Z][a-z]{2}", row) if is_open else row.strip(marks))]
    widths = dict(Counter(map(len, reversed(rows))).most_common(1 if is_open else None))
    known = set(marks).union(*(row for row in rows if len(row) in widths))

    def is_row(line: str) -> bool:
        """With a slip or not."""
        text, row = line[:ENOUGH].strip(), line[:ENOUGH].translate(squeeze)
        foreign = set(row) - known
        if has_words(text):  # a whole row with a note beside it, and not `# Title` or `** Title **`
            cells = re.match(r"[*#.][*#. ]*?(?=\s+[^*#.\s])", text)
            is_a_heading = text[-1] in "*#" or re.match("#+ [A-Z]", text)
            return len(foreign) < 2 or bool(cells and len(cells[0]) >= max([2, *widths]) and not is_a_heading)
        is_a_comment = COMMENT.match(text) and known.isdisjoint(row[1:]) and len(row) not in widths
        if foreign and (is_a_comment or numbers_in(line) or UNDERLINE.fullmatch(line)):
            return False
        return not known.isdisjoint(row.replace(".", "")) or 2 * row.count(".") >= len(row) or len(row) in {1, *widths}

    return is_row


def as_drawn(page: Page, limit: int, what: str) -> Glyphs:
    """Each character where it stands, without the margin on either side."""
    codes, starts = padded(page.body, limit, what)
    glyphs = Glyphs(page.source, codes, lambda row, column: page.start + int(starts[row]) + column)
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

    glyphs = Glyphs(page.source, codes[rows] if len(rows) < len(codes) else codes, offset)
    require_rectangle(glyphs)
    return glyphs


def require_rectangle(glyphs: Glyphs) -> None:
    if (glyphs.codes[:, -1] == SPACE).any():
        lengths = np.count_nonzero(glyphs.codes != SPACE, axis=1)
        usual = int(np.bincount(lengths).argmax())
        row = int((lengths != usual).argmax())
        message = f"the rows are ragged: this one has {lengths[row]} cells, but others have {usual}"
        raise glyphs.source.error(message, glyphs.offset(row, 0))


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
