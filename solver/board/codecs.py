"""The five ways in which puzz.link writes a grid's clues, cell by cell in reading order.

A code is a table from a piece of the address to the cells that it stands for. An empty cell is "".
"""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from string import ascii_lowercase, digits
from typing import NamedTuple

from numpy import base_repr

DIGITS = digits + ascii_lowercase
WAYS = "", "n", "s", "w", "e"
PEARLS = "", "w", "b"


class Code(NamedTuple):
    pieces: dict[str, Callable[[str], list[str]]]  # by the pattern of a piece
    write: Callable[[Sequence[str]], str]  # raises ValueError for a clue that the code has no piece for

    def piece_at(self, data: str, start: int) -> tuple[str, list[str]] | None:
        for pattern, cells in self.pieces.items():
            if found := re.compile(pattern).match(data, start):
                return found[0], cells(found[0])
        return None


def _gap(first: str) -> Callable[[str], list[str]]:
    """The letter `first` is one empty cell, the next letter two, and so on."""
    return lambda letter: [""] * (ord(letter) - ord(first) + 1)


def _with_gaps(first: str, piece: Callable[[str], str]) -> Callable[[Sequence[str]], str]:
    letters = ascii_lowercase[ascii_lowercase.index(first) :]

    def write(cells: Sequence[str]) -> str:
        pieces: list[str] = []
        for is_clue, group in groupby(cells, bool):
            run = list(group)
            if is_clue:
                pieces += map(piece, run)
            else:
                whole, rest = divmod(len(run) - 1, len(letters))
                pieces += "z" * whole, letters[rest]
        return "".join(pieces)

    return write


def _digit(clue: str) -> str:
    return "01234."[["0", "1", "2", "3", "4", "?"].index(clue)]


def _number(clue: str) -> str:
    if clue == "?":
        return "."
    hexadecimal = f"{int(clue):x}"
    if len(hexadecimal) > 3:
        raise ValueError(clue)
    return ("", "-", "+")[len(hexadecimal) - 1] + hexadecimal


def _read_arrow(way: int, number: str) -> list[str]:
    """A number with no arrow says nothing."""
    return ["?" + WAYS[way] if number == "." or not way else f"{int(number, 16)}{WAYS[way]}"]


def _arrow(clue: str) -> str:
    if clue in ("?", "x"):
        return "0."
    way = WAYS.index(clue[-1])
    if clue[:-1] == "?":
        return f"{way}."
    number = int(clue[:-1])
    if number > 255:
        raise ValueError(clue)
    return f"{way}{number:x}" if number < 16 else f"{way + 5}{number:x}"


def _pearls(cells: Sequence[str]) -> str:
    values = [*map(PEARLS.index, cells), 0, 0]
    return "".join(DIGITS[9 * values[at] + 3 * values[at + 1] + values[at + 2]] for at in range(0, len(cells), 3))


def _base36(clue: str) -> str:
    if clue in ("", "?"):
        return "@" if clue else "."
    written = base_repr(int(clue), 36).lower()
    if len(written) > 2:
        raise ValueError(clue)
    return written if len(written) == 1 else f"-{written}"


CODES = {
    # 0 to 4; adding 5 or 10 puts one or two empty cells after the digit.
    "digits": Code(
        {
            "[0-9a-e]": lambda piece: [str(int(piece, 16) % 5), *[""] * (int(piece, 16) // 5)],
            r"\.": lambda _: ["?"],
            "[g-z]": _gap("g"),
        },
        _with_gaps("g", _digit),
    ),
    # Hexadecimal; a sign announces two or three digits.
    "numbers": Code(
        {
            r"[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3}": lambda piece: [str(int(piece.lstrip("-+"), 16))],
            "=[0-9a-f]{3}": lambda piece: [str(int(piece[1:], 16) + 4096)],
            r"\.": lambda _: ["?"],
            "[g-z]": _gap("g"),
        },
        _with_gaps("g", _number),
    ),
    # A direction and a hexadecimal number; adding 5 to the direction announces two digits.
    "arrows": Code(
        {
            "[0-4][0-9a-f.]|[5-9][0-9a-f]{2}": lambda piece: _read_arrow(int(piece[0]) % 5, piece[1:]),
            "-[0-4][0-9a-f]{3}": lambda piece: _read_arrow(int(piece[1]), piece[2:]),
            r"\+": lambda _: ["x"],
            "[a-z]": _gap("a"),
        },
        _with_gaps("a", _arrow),
    ),
    # Three cells are one digit in base 27.
    "pearls": Code({"[0-9a-q]": lambda piece: [PEARLS[int(piece, 27) // unit % 3] for unit in (9, 3, 1)]}, _pearls),
    # Base 36; a minus announces two digits.
    "base36": Code(
        {
            "[0-9a-z]|-[0-9a-z]{2}": lambda piece: [str(int(piece.lstrip("-"), 36))],
            "[%@]": lambda _: ["?"],
            r"\.": lambda _: [""],
        },
        lambda cells: "".join(map(_base36, cells)),
    ),
}
