"""Grids as rows of tokens, or of one character a cell, with or without a line of their size above them."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from solver.core.arrays import Array
from solver.core.source import WORD, Line, Source
from solver.core.words import counted
from solver.puzzles.grid.formats.sheet import EMPTY, Sheet, Token, require_size, sheet_of, without_prose

Split = Callable[[Line], list[Token]]

SIZE = re.compile(r"\s*([0-9]{1,9})(?:(?:\s*[,;x×]\s*|\s+)([0-9]{1,9}))?[\s,;]*", re.IGNORECASE)
COMMENT = re.compile(r"\s*(%|//|#) *[^\W\d_]{2}")
GROUP = re.compile(r"\w[-.]+$|^\.\w")  # of one-character cells, as in `53. .7. ...`
RULING = re.compile(r"[\s|+]*[-=]{2}[-=+|\s]*")  # as between the boxes of a Sudoku


def read(source: Source) -> Sheet:
    notes: list[str] = []
    lines = without_prose(source, _prose_test(source), notes)
    if sum("|" in line.text for line in lines) > len(lines) // 2 and len(lines) > 1:
        lines = [line._replace(text=line.text.replace("|", " ")) for line in lines if not RULING.fullmatch(line.text)]
        notes.append("skipped the ruled lines")
    if not any(line.text.strip() for line in lines):
        raise source.lines[0].error("there is no grid in this text")
    rows = _below_size(lines, notes) or _rectangle(lines, _splitter(lines))
    if not rows[0]:
        raise lines[0].error("there is no grid in this text")
    return sheet_of(rows, notes)


def read_array(array: Array) -> Sheet:
    """NaN and masked cells are empty."""
    require_size(*array.shape)
    values = np.ma.filled(np.ma.masked_invalid(array.astype(float)), np.nan).tolist()
    return sheet_of([[Token("" if np.isnan(value) else f"{value:.15g}") for value in row] for row in values], [])


def _prose_test(source: Source) -> Callable[[Line], bool]:
    """A line of words is prose, unless it could be a row: the rows are words too, or it has their shape."""
    lines = [line._replace(text=line.text.replace("|", " ")) for line in source.lines if line.text]
    lines = [line for line in lines if not COMMENT.match(line.text)]
    plain = [line for line in lines if not WORD.search(line.text)]
    if len(plain) == len(lines):
        return lambda line: bool(COMMENT.match(line.text))
    split = _splitter(plain or lines)
    width = _usual([len(split(line)) for line in plain or lines])

    def is_prose(line: Line) -> bool:
        if COMMENT.match(line.text) or line.text.lstrip().startswith(("http://", "https://")):
            return True
        if not WORD.search(line.text):
            return False
        tokens = [token.text for token in split(line)]
        if split is _characters:
            return " " in line.text.strip() or (len(tokens) != width and not EMPTY.intersection(tokens))
        if len(plain) < 2 and len(tokens) == width:
            return False
        if 2 * sum(bool(WORD.search(text)) for text in tokens) >= len(tokens):
            return 2 * len(plain) >= len(lines) - 2 and bool(plain)  # not if the rows are words too
        return len(tokens) != width and 2 * sum(text in EMPTY for text in tokens) < len(tokens)

    return is_prose


def _below_size(lines: list[Line], notes: list[str]) -> list[list[Token]] | None:
    """The rows, if the first line is their size and not a row itself."""
    first, *rest = lines
    if not rest or not (size := SIZE.fullmatch(first.text)):
        return None
    height, width = int(size[1]), int(size[2] or size[1])
    split = _words if width == 1 and _splitter(rest) is _characters else _splitter(rest)
    found = len(rest), _usual([len(split(line)) for line in rest])
    if found == (1, 2) and len(split(first)) == 2:  # more likely a grid of 2 × 2
        return None
    if found == (height, width):
        notes.append(f"took line {first.number} as the size")
    elif found == (width, height) and height != 2:
        notes.append(f"took line {first.number} as the size, with the columns first")
    elif len({len(_splitter(lines)(line)) for line in lines}) == 1 or (not size[2] and split is _characters):
        return None
    else:
        raise first.error(
            f"this line says {counted(height, 'row')} of {width}, but {counted(found[0], 'row')} of {found[1]} follow"
        )
    return _rectangle(rest, split)


def _rectangle(lines: list[Line], split: Split) -> list[list[Token]]:
    require_size(len(lines), len(split(lines[0])))
    rows = [split(line) for line in lines]
    width = _usual(list(map(len, rows)))
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            offset = row[width].offset if len(row) > width else len(line.text.rstrip())
            message = f"this row has {counted(len(row), 'cell')}, but the others have {width}"
            raise line.error(f"{message}; write - for an empty cell", offset)
    return rows


def _usual(widths: list[int]) -> int:
    return Counter(widths).most_common(1)[0][0] if widths else 0


def _splitter(lines: list[Line]) -> Split:
    """How most of the lines part their cells."""
    for separator in "\t;,":
        if 2 * sum(separator in line.text for line in lines) > len(lines):
            # A line that is only indented by tabs, or has them among spaces, is one of words.
            if separator == "\t" and any(re.search(r"\S +\S", line.text) for line in lines):
                break
            return lambda line: _fields(line, separator)
    rows = [line.text.split() for line in lines]
    if 2 * sum(len(words) > 1 for words in rows) <= len(rows):
        return _characters
    words = {word for row in rows for word in row}
    in_groups = len(set(map(len, words))) == 1 and any(GROUP.search(word) for word in words)
    return _characters if in_groups else _words


def _words(line: Line) -> list[Token]:
    return [Token(found[0], line, found.start()) for found in re.finditer(r"\S+", line.text)]


def _characters(line: Line) -> list[Token]:
    return [Token(found[0], line, found.start()) for found in re.finditer(r"\S", line.text)]


def _fields(line: Line, separator: str) -> list[Token]:
    """As a spreadsheet saves them: perhaps in quotes, and nothing at all for an empty cell."""
    tokens, offset = [], 0
    for text in line.text.split(separator):
        tokens.append(Token(re.sub(r'^"(.*)"$', r"\1", text.strip()), line, offset + len(text) - len(text.lstrip())))
        offset += len(text) + 1
    return tokens
