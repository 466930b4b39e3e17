"""The last step for a grid with one character to a cell: its rows become an array of glyphs."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from itertools import islice

import numpy as np

from solver.core.arrays import Array
from solver.core.source import Source
from solver.errors import InputError
from solver.reading import size_limits
from solver.reading.layout import SEPARATORS, Alphabet
from solver.reading.page import ERASED, Glyphs, Page, Size
from solver.reading.rows import Rows, find_rows

SPACE = ord(" ")


def read_glyphs(
    source: Source, marks: str, limit: int, what: str, is_open: bool = False, is_drawn: bool = False
) -> tuple[Glyphs, Size | None]:
    """The grid of a text whose cells are the characters of `marks`, and its size line if it has one.

    `limit` is the most cells that it may have, and `what` is its name in that refusal.

    If the grid `is_open`, it may have further marks. If it `is_drawn`, a space is a cell, and rows may be ragged.
    """
    separators = "".join(mark for mark in SEPARATORS if mark not in marks)
    rows = find_rows(Page(source), Alphabet(marks, is_open, separators=separators))
    size = rows.size
    if size and len(size.numbers) == 1:  # as likely the puzzle's number
        source.prose.titles.append(str(size.numbers[0]))
        size = None
    packed, has_gaps = _packing(rows, is_drawn)
    page = rows.page
    start, end = page.untrimmed if rows.form == "strings" else (page.start, page.end)
    text = page.text[start:end]
    codes = _padded(
        packed(re.sub(f"(?m)^{ERASED}+\n|\n{ERASED}+\\Z", "", text) if ERASED in text else text), limit, what
    )

    filled = (codes != SPACE) & (codes != ord("\t"))
    kept = np.arange(len(codes)) if has_gaps else np.flatnonzero(filled.any(axis=1))

    def offset(row: int, column: int) -> int:
        lines = re.compile(f"(?m)^(?!{ERASED}+$).*").finditer(page.text, start, end)
        line = next(islice(lines, kept[row], None))
        return line.start() + bisect_right(range(len(line[0])), column, key=lambda at: len(packed(line[0][: at + 1])))

    glyphs = Glyphs(source, codes[kept] if len(kept) < len(codes) else codes, offset)
    if rows.form == "table" and len(used := np.flatnonzero(filled.any(axis=0))):
        glyphs = glyphs.columns(range(used[0], used[-1] + 1))
    if not has_gaps:
        _require_rectangle(glyphs)
    return glyphs, size


def _packing(rows: Rows, is_drawn: bool) -> tuple[Callable[[str], str], bool]:
    """A function that reduces lines to one character for each cell, and whether a space that it leaves is a cell."""
    page, (separator, width, alphabet) = rows.page, rows.layout
    mark, padding = re.escape(separator), "".join(set(' \t"') - {separator, *alphabet.marks})

    def with_blanks(text: str) -> str:
        return _without(separator, re.sub(f"(?<![^\n{mark}])(?={mark})", " ", _without(padding, text)))

    if not separator:
        return (str, True) if is_drawn and rows.form != "lists" else (partial(_without, padding), False)
    if run := re.compile(f"[^{mark}{padding}\n{ERASED}]{{2}}").search(page.text, page.start, page.end):
        if width > 1:
            raise page.source.error("a cell is one character, but this one has more", run.start())
        if is_drawn:  # in one column of a spreadsheet
            return partial(_without, f'{separator}"'), True
    elif is_drawn and (rows.form == "lists" or "." not in page.body):
        return with_blanks, True
    return partial(_without, padding + separator), False


def _without(characters: str, text: str) -> str:
    return text.translate(str.maketrans("", "", characters))


def _require_rectangle(glyphs: Glyphs) -> None:
    if (glyphs.codes[:, -1] == SPACE).any():
        lengths = np.count_nonzero(glyphs.codes != SPACE, axis=1)
        usual = int(np.bincount(lengths).argmax())
        row = int((lengths != usual).argmax())
        message = f"the rows are ragged: this one has {lengths[row]} cells, but others have {usual}"
        raise glyphs.source.error(message, glyphs.offset(row, 0))


def _padded(text: str, limit: int, what: str) -> Array:
    """The lines as rows of code points."""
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
        return codes.reshape(len(ends), -1)[:, :-1]
    grid = np.full((len(ends), width), SPACE, codes.dtype)
    grid[np.arange(width) < lengths[:, None]] = codes[~breaks]
    return grid
