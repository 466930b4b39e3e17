"""The pieces that puzz.link addresses are made of. Each reads and writes, so the two cannot drift apart.

A `Code` spells a sequence of clues, in which an empty place is "". A `Codec` says which spots of a board those are.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

import numpy as np

from solver.board.declarations import OUTSIDE, SIDES, UNKNOWN
from solver.board.model import Board, Layer, Mark, Spot, spot_of
from solver.core.arrays import Mask
from solver.core.source import Line
from solver.errors import InputError

DIGITS = digits + ascii_lowercase
SUMS = DIGITS[:20] + ascii_uppercase  # from 0 to 45
WAYS = "", "n", "s", "w", "e"
PEARLS = "", "w", "b"
BASE_32 = bytes.maketrans((DIGITS[:32] + DIGITS[10:32].upper()).encode(), bytes([*range(32), *range(10, 32)]))


class Code(NamedTuple):
    pieces: Mapping[str, Callable[[str], list[str]]]  # from the pattern of a piece to the places that it stands for
    write: Callable[[Sequence[str]], str]  # raises ValueError for a clue that the code has no piece for


@dataclass
class Stream:
    """The part of a line that is still to be read."""

    line: Line
    at: int
    end: int
    is_blank: bool = False  # the address has no data, like that of a new board, so every place is empty

    @property
    def rest(self) -> str:
        return self.line.text[self.at : self.end]

    def error(self, message: str) -> InputError:
        return self.line.error(message, self.at)

    def take(self, pattern: str) -> str | None:
        if found := re.compile(pattern).match(self.line.text, self.at, self.end):
            self.at = found.end()
        return found[0] if found else None

    def clues(self, code: Code, count: int) -> list[str]:
        clues = [""] * count if self.is_blank else []
        while len(clues) < count:
            if self.at == self.end:
                raise self.error(f"the address ends after {len(clues)} of its {count} places; copy all of it")
            for pattern, places in code.pieces.items():
                if piece := self.take(pattern):
                    clues += places(piece)
                    break
            else:
                raise self.error(f"{self.rest[:3]!r} is no clue in this kind of address")
        if any(clues[count:]):
            raise self.error(f"the address goes on after its {count} places")
        return clues[:count]

    def bits(self, count: int) -> Mask:
        """Read so many flags, of which each digit in base 32 holds five."""
        if self.is_blank:
            return np.zeros(count, bool)
        due = -(-count // 5)
        written = self.take(f"[0-9a-vA-V]{{0,{due}}}") or ""
        if len(written) < due and self.rest:
            raise self.error(f"expected a base-32 digit (0-9, a-v), but found {self.rest[0]!r}")
        if len(written) < due:
            raise self.error(f"{due} digits are due here, but the address has {len(written)}; copy all of it")
        values = np.frombuffer(written.encode().translate(BASE_32), np.uint8)
        return np.unpackbits(values[:, None], axis=1)[:, 3:].ravel()[:count].astype(bool)


def _bits(flags: Iterable[bool]) -> str:
    binary = "".join("01"[flag] for flag in flags)
    return "".join(DIGITS[int(binary[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(binary), 5))


# Codes


def _with_gaps(
    first: str,
    pieces: Mapping[str, Callable[[str], list[str]]],
    piece: Callable[[str, int], str],
    beyond: int = 0,
) -> Code:
    """A code in which the letter `first` stands for one empty place, the next letter for two, and so on.

    `piece` spells a clue, and may take in some of the empty places after it, counting so many `beyond` the end.
    """
    letters = ascii_lowercase[ascii_lowercase.index(first) :]

    def gap(length: int) -> str:
        whole, rest = divmod(length - 1, len(letters))
        return "z" * whole + letters[rest] if length > 0 else ""

    def write(clues: Sequence[str]) -> str:
        places = [place for place, clue in enumerate(clues) if clue]
        written: list[str] = []
        done = 0
        for place, following in zip(places, [*places[1:], len(clues) + beyond], strict=False):
            spelt = piece(clues[place], following - place - 1)
            written += gap(place - done), spelt
            done = place + next(len(read(spelt)) for pattern, read in pieces.items() if re.fullmatch(pattern, spelt))
        return "".join(written) + gap(len(clues) - done)

    return Code({**pieces, f"[{first}-z]": lambda letter: [""] * (letters.index(letter) + 1)}, write)


def _digit(clue: str, empty: int) -> str:
    return "." if clue == UNKNOWN else DIGITS[["0", "1", "2", "3", "4"].index(clue) + 5 * min(empty, 2)]


def _number(clue: str, _: int) -> str:
    if clue == UNKNOWN:
        return "."
    if not 0 <= (number := int(clue)) < 8192:
        raise ValueError(clue)
    return f"={number - 4096:03x}" if number >= 4096 else ("", "-", "+")[len(f"{number:x}") - 1] + f"{number:x}"


def arrow_clue(way: int, number: int | None) -> str:
    """The clue for an arrow and its number. A number with no arrow is as good as unknown."""
    return (UNKNOWN if number is None or not way else str(number)) + WAYS[way]


def _read_arrow(piece: str) -> list[str]:
    way, number = piece.lstrip("-")[0], piece.lstrip("-")[1:]
    return [arrow_clue(int(way) % 5, None if number == "." else int(number, 16))]


def _arrow(clue: str, _: int) -> str:
    if clue in (UNKNOWN, OUTSIDE):
        return "0." if clue == UNKNOWN else "+"
    way = WAYS.index(clue[-1])
    if clue[:-1] == UNKNOWN:
        return f"{way}."
    if (number := int(clue[:-1])) > 255:
        raise ValueError(clue)
    return f"{way}{number:x}" if number < 16 else f"{way + 5}{number:x}"


def _pearls(clues: Sequence[str]) -> str:
    values = [*map(PEARLS.index, clues), 0, 0]
    return "".join(DIGITS[9 * values[at] + 3 * values[at + 1] + values[at + 2]] for at in range(0, len(clues), 3))


def _base36(clue: str) -> str:
    if clue in ("", UNKNOWN):
        return "@" if clue else "."
    if not 0 <= (number := int(clue)) < 36**2:
        raise ValueError(clue)
    return DIGITS[number] if number < 36 else f"-{DIGITS[number // 36]}{DIGITS[number % 36]}"


def _tree(clue: str, empty: int) -> str:
    if clue != OUTSIDE:
        raise ValueError(clue)
    return DIGITS[min(empty, 17)]


def _read_sums(down: str, across: str) -> str:
    """The clue for a sum down and a sum across. Both 0 and - stand for no sum."""
    clue = ",".join("" if piece in ("", "0", "-") else str(SUMS.index(piece)) for piece in (down, across))
    return OUTSIDE if clue == "," else clue


def _sums(clue: str, _: int = 0) -> str:
    if clue == OUTSIDE:
        return "."
    down, across = (int(part or 0) for part in clue.split(","))
    if max(down, across) >= len(SUMS):
        raise ValueError(clue)
    return SUMS[down] + SUMS[across]


# 0 to 4; adding 5 or 10 puts one or two empty places after the digit.
DIGIT_CODE = _with_gaps(
    "g",
    {"[0-9a-e]": lambda piece: [str(int(piece, 16) % 5), *[""] * (int(piece, 16) // 5)], r"\.": lambda _: [UNKNOWN]},
    _digit,
    beyond=2,
)
# Hexadecimal; a sign announces two or three digits.
NUMBER_CODE = _with_gaps(
    "g",
    {
        r"[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3}": lambda piece: [str(int(piece.lstrip("-+"), 16))],
        "=[0-9a-f]{3}": lambda piece: [str(int(piece[1:], 16) + 4096)],
        r"\.": lambda _: [UNKNOWN],
    },
    _number,
)
# A direction and a hexadecimal number; adding 5 to the direction announces two digits, and a minus three.
ARROW_CODE = _with_gaps(
    "a", {"[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}": _read_arrow, r"\+": lambda _: [OUTSIDE]}, _arrow
)
# Three places are one digit in base 27.
PEARL_CODE = Code({"[0-9a-q]": lambda piece: [PEARLS[int(piece, 27) // unit % 3] for unit in (9, 3, 1)]}, _pearls)
# Base 36; a minus announces two digits.
BASE_36_CODE = Code(
    {
        "[0-9a-z]|-[0-9a-z]{2}": lambda piece: [str(int(piece.lstrip("-"), 36))],
        "[%@]": lambda _: [UNKNOWN],
        r"\.": lambda _: [""],
    },
    lambda clues: "".join(map(_base36, clues)),
)
# A mark, and the number of empty places after it.
TREE_CODE = _with_gaps("i", {"[0-9a-h]": lambda piece: [OUTSIDE, *[""] * int(piece, 18)]}, _tree)
# Likewise, but the number is doubled. It is odd for a black dot, which is only for the look.
DOT_CODE = _with_gaps(
    "g",
    {"[0-9a-f]": lambda piece: ["dot", *[""] * (int(piece, 16) // 2)]},
    lambda _, empty: DIGITS[2 * min(empty, 7)],
    beyond=7,
)
# The sum down and the sum across.
SUM_CODE = _with_gaps("k", {"[-0-9a-jA-Z]{2}": lambda piece: [_read_sums(*piece)], r"\.": lambda _: [OUTSIDE]}, _sums)
LONE_SUM_CODE = Code({"[-0-9a-jA-Z]": lambda piece: [piece]}, "".join)


# Codecs


class Codec(NamedTuple):
    read: Callable[[Stream, Board], Board]  # adds to what the codecs before it have read
    write: Callable[[Board], str]  # raises ValueError for what it cannot hold
    margin: int = 0  # rows and columns, at the top and the left, that the address leaves out of its size


def _spots(rows: Iterable[int], columns: Iterable[int]) -> list[Spot]:
    return list(product(rows, columns))


def cells(board: Board) -> list[Spot]:
    return _spots(range(1, 2 * board.height, 2), range(1, 2 * board.width, 2))


def gaps(board: Board, frame: bool = False) -> tuple[list[Spot], list[Spot]]:
    """The gaps between neighbours in a row, and those between neighbours in a column."""
    rows, columns, start = 2 * board.height, 2 * board.width, 0 if frame else 2
    return (
        _spots(range(1, rows, 2), range(start, columns + frame, 2)),
        _spots(range(start, rows + frame, 2), range(1, columns, 2)),
    )


def _corners(board: Board) -> list[Spot]:
    return _spots(range(0, 2 * board.height + 1, 2), range(0, 2 * board.width + 1, 2))


def _outside(sides: Sequence[str], board: Board) -> list[Spot]:
    return [spot for side in sides for spot in board.margin(side)]


def _clue(board: Board, spot: Spot) -> str:
    clue = board.at(spot).get(Layer.CLUE, "")
    return UNKNOWN if (UNKNOWN, clue) in board.declared.aliases else clue


def with_clues(board: Board, spots: Iterable[Spot], clues: Iterable[str]) -> Board:
    """Put clues on spots. puzz.link has ? for a black cell with no number, so a puzzle's alias for ? is applied."""
    unknown = board.declared.unaliased([UNKNOWN]).get(UNKNOWN, UNKNOWN)
    pairs = zip(spots, clues, strict=True)
    return board.changed(Mark(Layer.CLUE, spot, unknown if clue == UNKNOWN else clue) for spot, clue in pairs if clue)


def _on(places: Callable[[Board], list[Spot]], code: Code) -> Codec:
    def read(stream: Stream, board: Board) -> Board:
        spots = places(board)
        return with_clues(board, spots, stream.clues(code, len(spots)))

    return Codec(read, lambda board: code.write([_clue(board, spot) for spot in places(board)]))


def _flags(layer: Layer, groups: Callable[[Board], Sequence[list[Spot]]]) -> Codec:
    """A codec with one bit for each spot, which is set if it has the mark. Each group of spots starts a new digit."""

    def read(stream: Stream, board: Board) -> Board:
        flags = [(spots, stream.bits(len(spots))) for spots in groups(board)]
        return board.changed(Mark(layer, spots[index]) for spots, bits in flags for index in np.flatnonzero(bits))

    def write(board: Board) -> str:
        return "".join(_bits(layer in board.at(spot) for spot in spots) for spots in groups(board))

    return Codec(read, write)


BLOCKED = _flags(Layer.BLOCK, lambda board: [cells(board)])


def _rooms(board: Board) -> list[Spot]:
    return sorted(map(spot_of, set(board.rooms.values())))


def _write_room_numbers(board: Board) -> str:
    clues = {spot_of(board.rooms[cell]): clue for cell, clue in board.clues.items()}
    return NUMBER_CODE.write([clues.get(room, "") for room in _rooms(board)])


def _lists(board: Board) -> list[tuple[Spot, int]]:
    """The spot of each list, and its places in the address: one for each run that its line has room for."""
    lines = ("top", board.height), ("left", board.width)
    return [(spot, (length + 1) // 2) for side, length in lines for spot in board.margin(side)]


def _read_lists(stream: Stream, board: Board) -> Board:
    spots, rooms = zip(*_lists(board), strict=True)
    numbers = iter(stream.clues(NUMBER_CODE, sum(rooms)))
    lists = [[next(numbers) for _ in range(room)] for room in rooms]
    return with_clues(board, spots, (" ".join(filter(None, reversed(found))) or "0" for found in lists))


def _write_lists(board: Board) -> str:
    numbers: list[str] = []
    for spot, room in _lists(board):
        runs = [number for number in reversed(_clue(board, spot).split()) if number != "0"]
        if len(runs) > room:
            raise ValueError(runs)
        numbers += runs + [""] * (room - len(runs))
    return NUMBER_CODE.write(numbers)


def _inside_margin(board: Board) -> list[Spot]:
    return [spot for spot in cells(board) if 1 not in spot]


def _heads(board: Board) -> list[tuple[Spot, bool]]:
    """The cells of the margin at which a run begins, each with whether it goes down."""
    top = [((1, column), (3, column), True) for column in range(3, 2 * board.width, 2)]
    left = [((row, 1), (row, 3), False) for row in range(3, 2 * board.height, 2)]
    return [(head, down) for head, first, down in top + left if not _clue(board, first)]


def _read_split_cells(stream: Stream, board: Board) -> Board:
    board = _on(_inside_margin, SUM_CODE).read(stream, board)
    margin, heads = {spot: OUTSIDE for spot in cells(board) if 1 in spot}, _heads(board)
    for (head, down), piece in zip(heads, stream.clues(LONE_SUM_CODE, len(heads)), strict=True):
        margin[head] = _read_sums(piece, "0") if down else _read_sums("0", piece)
    return with_clues(board, margin, margin.values())


def _write_split_cells(board: Board) -> str:
    if not all(_clue(board, spot) for spot in cells(board) if 1 in spot):
        raise ValueError("the first row and column are not black")
    sums = [_sums(_clue(board, head)).replace(".", "00")[0 if down else 1] for head, down in _heads(board)]
    return _on(_inside_margin, SUM_CODE).write(board) + LONE_SUM_CODE.write(sums)


def _inner_spots(board: Board) -> list[Spot]:
    return _spots(range(1, 2 * board.height), range(1, 2 * board.width))


def _read_dots(stream: Stream, board: Board) -> Board:
    """A dot is a clue of the cell above and left of it: 1 for half a cell to the right, plus 2 for half a cell down."""
    spots = _inner_spots(board)
    dots = [spot for spot, dot in zip(spots, stream.clues(DOT_CODE, len(spots)), strict=True) if dot]
    homes = [(row - 1 | 1, column - 1 | 1) for row, column in dots]
    if len(set(homes)) < len(homes):
        raise stream.error("two dots of this address touch one cell")
    board = with_clues(board, homes, (str(2 * (1 - row % 2) + 1 - column % 2) for row, column in dots))
    return BLOCKED.read(stream, board) if re.match(r"\w", stream.rest) else board


def _write_dots(board: Board) -> str:
    shifts = {cell: divmod(["0", "1", "2", "3"].index(clue), 2) for cell, clue in board.clues.items()}
    dots = {(2 * row + 1 + down, 2 * column + 1 + right) for (row, column), (down, right) in shifts.items()}
    written = DOT_CODE.write(["dot" * (spot in dots) for spot in _inner_spots(board)])
    return written + (BLOCKED.write(board) if board.holes else "")


def _read_constant(stream: Stream, board: Board) -> Board:
    if stream.is_blank:
        return board
    if not (number := stream.take(r"\d{1,9}(/|$)")):
        raise stream.error("expected a number and a slash after the size")
    constants = dict.fromkeys(board.declared.size_constants[:1], str(int(number.rstrip("/"))))
    return replace(board, constants=constants)


def _write_constant(board: Board) -> str:
    return f"{int(next((board.constants.get(name, 1) for name in board.declared.size_constants), 1))}/"


CODECS = {
    "digits": _on(cells, DIGIT_CODE),
    "numbers": _on(cells, NUMBER_CODE),
    "arrows": _on(cells, ARROW_CODE),
    "pearls": _on(cells, PEARL_CODE),
    "base36": _on(cells, BASE_36_CODE),
    "trees": _on(cells, TREE_CODE),
    "corner-digits": _on(_corners, DIGIT_CODE),
    "outside": _on(partial(_outside, SIDES), NUMBER_CODE),
    "counts": _on(partial(_outside, ("top", "left")), NUMBER_CODE),
    "borders": _flags(Layer.BORDER, gaps),
    "blocked": BLOCKED,
    "room-numbers": Codec(_on(_rooms, NUMBER_CODE).read, _write_room_numbers),
    "lists": Codec(_read_lists, _write_lists),
    "sums": Codec(_read_split_cells, _write_split_cells, margin=1),
    "dots": Codec(_read_dots, _write_dots),
    "constant": Codec(_read_constant, _write_constant),
}
