"""Grids as rows of tokens, or of one character a cell, with or without a line of their size above them."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from solver.board.forms.sheet import EMPTY, Sheet, Token, require_size, sheet_of, without_prose
from solver.board.forms.splitting import Split, characters, separator_of, splitter, usual_width, words
from solver.core.arrays import Array
from solver.core.source import WORD, Line, Source
from solver.core.words import counted
from solver.errors import InputError

SIZE = re.compile(r"\s*([0-9]{1,9})(?:(?:\s*[,;x×]\s*|\s+)([0-9]{1,9}))?[\s,;]*", re.IGNORECASE)
COMMENT = re.compile(r"\s*((% *|// *|# +)[^\W\d_]{2}|https?://)")
RULING = re.compile(r"[\s|+]*[-=]{2}[-=+|\s]*")  # as between the boxes of a Sudoku
BLANK_FIELDS = "took blank fields as empty cells"


def read(source: Source) -> Sheet:
    notes: list[str] = []
    lines = [Line(number, text) for number, text in enumerate(source.text.split("\n"), 1) if text.strip(" ")]
    lines = _without_padding(lines, notes)
    if len(lines) > 1 and 2 * sum("|" in line.text for line in lines) > len(lines):
        lines = [line._replace(text=line.text.replace("|", " ")) for line in lines if not RULING.fullmatch(line.text)]
        notes.append("skipped the ruled lines")
    lines = without_prose(lines, _prose_test(lines), notes)
    rows = _below_size(lines, notes) or _rectangle(lines, splitter(lines))
    if not rows[0]:
        raise InputError("there is no grid in this text", line=1, column=1)
    return sheet_of(rows, notes)


def read_array(array: Array) -> Sheet:
    """NaN and masked cells are empty."""
    require_size(*array.shape)
    values = np.ma.filled(np.ma.masked_invalid(array.astype(float)), np.nan).tolist()
    return sheet_of([[Token("" if np.isnan(value) else f"{value:.15g}") for value in row] for row in values], [])


def _without_padding(lines: list[Line], notes: list[str]) -> list[Line]:
    """A blank field is an empty cell, unless the grid marks its empty cells. Then blank edges are only padding."""
    if not (separator := separator_of(lines)):
        return [line for line in lines if line.text.strip()]
    split, blank = splitter(lines), f"{separator} "
    fields = {token.text for line in lines for token in split(line)}
    if "" in fields and not fields & {"-", "."}:
        notes.append(BLANK_FIELDS)
        return lines
    lines = [line for line in lines if line.text.strip(blank)]
    if all(line.text.rstrip(" ").endswith(separator) for line in lines):
        return [line._replace(text=line.text.rstrip(blank)) for line in lines]
    return lines


def _prose_test(lines: list[Line]) -> Callable[[Line], bool]:
    """A line of words is prose, unless it could be a row: the rows are words too, or it has their shape."""
    lines = [line for line in lines if not COMMENT.match(line.text)]
    plain = [line for line in lines if not WORD.search(line.text)]
    if len(plain) == len(lines):
        return lambda line: bool(COMMENT.match(line.text))
    split = splitter(plain or lines)
    width = usual_width(plain or lines, split)
    rows_are_words = len(plain) < 2 or 2 * len(plain) < len(lines) - 2

    def is_prose(line: Line) -> bool:
        if COMMENT.match(line.text):
            return True
        if not WORD.search(line.text):
            return False
        cells = [token.text for token in split(line)]
        if split is characters:
            return " " in line.text.strip() or (len(cells) != width and EMPTY.isdisjoint(cells))
        if len(cells) == width and (rows_are_words or not WORD.search(cells[0])):
            return False
        wordy = [bool(WORD.search(cell)) for cell in cells if cell]
        return 2 * sum(wordy) >= len(wordy) or (len(cells) != width and EMPTY.isdisjoint(cells))

    return is_prose


def _below_size(lines: list[Line], notes: list[str]) -> list[list[Token]] | None:
    """The rows, if the first line is their size and not a row itself."""
    first, *rest = lines
    if not rest or not (size := SIZE.fullmatch(first.text)):
        return None
    height, width = int(size[1]), int(size[2] or size[1])
    split = words if width == 1 and splitter(rest) is characters else splitter(rest)
    found = len(rest), usual_width(rest, split)
    if found == (1, 2) and len(split(first)) == 2:  # more likely a grid of 2 × 2
        return None
    if found == (height, width):
        notes.append(f"took line {first.number} as the size")
    elif found == (width, height) and height != 2:
        notes.append(f"took line {first.number} as the size, with the columns first")
    elif len(splitter(lines)(first)) == found[1] or (not size[2] and split is characters):
        return None
    else:
        raise first.error(
            f"this line says {counted(height, 'row')} of {width}, but {counted(found[0], 'row')} of {found[1]} follow"
        )
    return _rectangle(rest, split)


def _rectangle(lines: list[Line], split: Split) -> list[list[Token]]:
    require_size(len(lines), len(split(lines[0])))
    rows = [split(line) for line in lines]
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            offset = row[width].offset if len(row) > width else len(line.text.rstrip())
            message = f"this row has {counted(len(row), 'cell')}, but the others have {width}"
            raise line.error(f"{message}; write - for an empty cell", offset)
    return rows
