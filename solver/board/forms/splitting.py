"""The ways in which a line is parted into cells."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial

from solver.board.forms.sheet import Token
from solver.core.source import Line

Split = Callable[[Line], list[Token]]

GROUP = re.compile(r"\w[-.]+$|^\.\w")  # of one-character cells, as in `53. .7. ...`


def splitter(lines: list[Line]) -> Split:
    """How most of the lines part their cells."""
    if separator := separator_of(lines):
        return partial(_fields, separator)
    rows = [line.text.split() for line in lines]
    if 2 * sum(len(row) > 1 for row in rows) <= len(rows):
        return characters
    every_word = {word for row in rows for word in row}
    in_groups = len(set(map(len, every_word))) == 1 and any(map(GROUP.search, every_word))
    return characters if in_groups else words


def separator_of(lines: list[Line]) -> str | None:
    """That of a spreadsheet. Tabs among cells that are parted by spaces are only white space."""
    spaced = 2 * sum(bool(re.search(r"\S +\S", line.text)) for line in lines) > len(lines)
    for separator in ";," if spaced else "\t;,":
        if 2 * sum(separator in line.text for line in lines) > len(lines):
            return separator
    return None


def usual_width(lines: list[Line], split: Split) -> int:
    return Counter(len(split(line)) for line in lines).most_common(1)[0][0] if lines else 0


def words(line: Line) -> list[Token]:
    return [Token(found[0], line, found.start()) for found in re.finditer(r"\S+", line.text)]


def characters(line: Line) -> list[Token]:
    return [Token(found[0], line, found.start()) for found in re.finditer(r"\S", line.text)]


def _fields(separator: str, line: Line) -> list[Token]:
    """As a spreadsheet saves them: perhaps in quotes, and nothing at all for an empty cell."""
    tokens, offset = [], 0
    for text in line.text.split(separator):
        tokens.append(Token(re.sub(r'^"(.*)"$', r"\1", text.strip()), line, offset + len(text) - len(text.lstrip())))
        offset += len(text) + 1
    return tokens
