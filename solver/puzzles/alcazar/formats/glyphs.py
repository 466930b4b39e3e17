"""What the drawn forms of a board share: the path's pieces, and finding a glyph that is out of place."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from solver.core.arrays import Array, Mask, first
from solver.core.source import WORD, Line, Source
from solver.puzzles.alcazar.board import CELLS, SIDES
from solver.reading import size_limits
from solver.reading.page import VISIBLE, IsRow, Page, is_caption

MAX_CELLS = 10_000_000

# Indexed by the sides that a piece points to: north 1, east 2, south 4, west 8.
PIECES = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
BLOCK = "█"
BEYOND = 0x2600  # no glyph of ours has a higher code point

UPRIGHT_GAPS, LEVEL_GAPS, CORNERS = np.s_[1::2, ::2], np.s_[::2, 1::2], np.s_[::2, ::2]


def require_size(rows: int, columns: int) -> None:
    size_limits.require_cells(rows, columns, MAX_CELLS, "a board")


def board_lines(source: Source, is_frame: IsRow) -> list[Line]:
    """The lines of a drawn board, without titles, comments and captions."""
    page = Page(source, filled=VISIBLE)
    page.take_titles(lambda line: is_frame(line) and not _is_comment(line) and not _is_worded(line))
    page.take_captions(lambda line: (is_frame(line) or not is_caption(line)) and not _is_comment(line))
    lines = page.lines(_is_comment)
    while not lines[-1].text:
        lines.pop()
    return lines


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _is_worded(line: str) -> bool:
    """Such as `--- Level 3 ---`, but no row of a board with a note beside it."""
    return bool(WORD.search(line)) and not re.search(r"(\+[- ]{3}){2}\+|^\s*(\+[- ]{3}\+\s|[|║╔╠╣])", line)


def among(glyphs: Array, characters: str) -> Mask:
    found: Mask = _table(characters).take(glyphs, mode="clip") > 0
    return found


def pointed_at(glyphs: Array) -> Mask:
    """The gaps that the pieces in the cells point into."""
    sides = np.maximum(_table(PIECES).take(glyphs[CELLS], mode="clip"), 1) - 1
    gaps = np.zeros(glyphs.shape, bool)
    for bit, side in enumerate(SIDES):
        gaps[side] |= sides >> bit & 1 > 0
    return gaps


def refuse(wrong: Mask, glyphs: Array, lines: Sequence[Line], message: str) -> None:
    """Raise at the first wrong glyph, if there is one. `{}` in the message stands for it."""
    if wrong.any():
        row, column = first(wrong)
        raise lines[row].error(message.format(repr(chr(glyphs[row, column]))), column)


@cache
def _table(characters: str) -> Array:
    """For each code point, its place among the characters, from 1, or 0."""
    table = np.zeros(BEYOND + 1, np.uint8)
    table[[ord(character) for character in characters]] = np.arange(1, len(characters) + 1)
    return table
