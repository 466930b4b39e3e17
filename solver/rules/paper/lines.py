"""A position with lines, laid out as `solve` prints it: a line of text for each row of cells, and one between two rows.

The text need not have a frame, and may have numbers or clues beside it. So every way to lay the grid over the text is
tried, and the one that explains the most characters is taken.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from solver.board.model import WAYS, Board, Layer, Mark, Marks, Spot, is_cell, is_corner, is_gap, moved
from solver.core.source import WORD, Source
from solver.errors import InputError
from solver.output.text import DOUBLE, HEAVY, LIGHT
from solver.rules.paper.cells import POINTED_AT, CellReader

LEVEL, UPRIGHT, DOUBLED, CROSSES = "-─━=═", "|│┃H║", "=═H║", "x×"
EITHER_WAY = "*"  # in ASCII, the player's line on a board that has walls
LINE_CHARACTERS = f"{LIGHT}{HEAVY}{DOUBLE}-|=+*H"
PITCHES = 2, 4, 6, 8  # characters from one cell to the next
WIDEST_MARGIN = 12  # characters of numbers or clues beside the grid
SPOTS_TO_COMPARE = 400  # of a larger grid, only a sample is read in choosing where it lies


class Overlay(NamedTuple):
    """Where the grid lies in a text."""

    lines: list[str]
    top: int  # the line of the grid's top edge, which may lie above the text
    left: int  # the offset of its left edge
    pitch: int

    def position(self, spot: Spot) -> tuple[int, int]:
        """The line and the offset at which a spot's text begins."""
        return self.top + spot[0], self.left + spot[1] // 2 * self.pitch + spot[1] % 2

    def text(self, spot: Spot) -> str:
        line, start = self.position(spot)
        width = self.pitch - 1 if spot[1] % 2 else 1
        written = self.lines[line] if 0 <= line < len(self.lines) else ""
        return (" " * max(-start, 0) + written[max(start, 0) : max(start + width, 0)]).ljust(width)


def is_tall_enough(board: Board, source: Source) -> bool:
    """Whether the text has room for the lines between its rows."""
    return sum(not WORD.search(line.text) for line in source.lines) >= max(2 * board.height - 1, board.height + 2)


def read(reader: CellReader, source: Source) -> Marks:
    board = reader.board
    spots = list(product(range(2 * board.height + 1), range(2 * board.width + 1)))
    sample = spots if len(spots) <= SPOTS_TO_COMPARE else _sample(board, spots)
    overlay = max(_overlays(board, source), key=lambda each: _fit(reader, each, sample), default=None)
    if overlay is None:
        raise InputError(
            f"expected the lines of {board.height} × {board.width} cells as `solve` prints them, with a line of text "
            "between each two rows; `solve check` prints an empty grid to draw on",
            line=source.lines[0].number,
            column=1,
        )
    marks: set[Mark] = set()
    for spot in spots:
        if (found := _marks(reader, spot, overlay.text(spot))) is None:
            line, offset = overlay.position(spot)
            expected = f"a piece of line, {reader.expected}" if is_cell(spot) else "a piece of line, x or a space"
            message = f"found {overlay.text(spot).strip()!r}, but expected {expected}. Are the columns in line?"
            raise InputError(message, line=line + 1, column=max(offset, 0) + 1)
        marks.update(found)
    return frozenset(marks)


def _sample(board: Board, spots: list[Spot]) -> list[Spot]:
    """The rim tells where the grid begins and ends."""
    return [
        (row, column) for row, column in spots if min(row, column, 2 * board.height - row, 2 * board.width - column) < 3
    ]


def _overlays(board: Board, source: Source) -> Iterator[Overlay]:
    lines = ["" if WORD.search(line.replace("H", "|")) else line.rstrip() for line in source.text.split("\n")]
    filled = [index for index, line in enumerate(lines) if line]
    if not filled:
        return
    widest = max(map(len, lines))
    tops = range(filled[0] - 1, min(filled[-1] - 2 * board.height + 2, filled[0] + WIDEST_MARGIN))
    for pitch in PITCHES:
        spare = widest - pitch * board.width
        for top, left in product(tops, range(max(-pitch // 2, spare - WIDEST_MARGIN), spare + pitch)):
            yield Overlay(lines, top, left, pitch)


def _fit(reader: CellReader, overlay: Overlay, spots: list[Spot]) -> int:
    """Each character that means something counts for an overlay, a clue in its place more, and nonsense against it."""
    score = 0
    for spot in spots:
        text = overlay.text(spot)
        if _marks(reader, spot, text) is None:
            score -= 4
        else:
            middle = text[len(text) // 2]
            is_clue = text.strip(LINE_CHARACTERS + POINTED_AT) in reader.printed[spot]
            score += len(text.replace(" ", "")) + (middle != " ") + 4 * is_clue
    return score


def _marks(reader: CellReader, spot: Spot, text: str) -> list[Mark] | None:
    """None if the text means nothing at that spot."""
    has_clue = bool(reader.printed[spot]) or (is_gap(spot) and bool(reader.printed[moved(spot, (1, 0))]))
    if is_corner(spot):
        return [] if has_clue or text in LINE_CHARACTERS + ".·" else None
    middle = text[len(text) // 2]
    if is_cell(spot):
        if (in_cell := reader.marks(spot, text.strip(LINE_CHARACTERS + POINTED_AT))) is None:
            return None
        return in_cell + _pointed_at(reader, spot, middle) if _takes(reader, middle) else None
    if middle in CROSSES and not has_clue:
        return [Mark(Layer.NOTE, spot)]
    if not has_clue and middle not in LEVEL + UPRIGHT + EITHER_WAY + " ":
        return None
    return _on_gap(reader, spot, middle)


def _takes(reader: CellReader, middle: str) -> bool:
    """Only a line from centre to centre passes through the middle of a cell."""
    return Layer.STEP in reader.layers or middle == " " or middle not in LINE_CHARACTERS


def _pointed_at(reader: CellReader, cell: Spot, piece: str) -> list[Mark]:
    """A piece such as ┌ tells of two lines, even if a clue hides one of them on the side of the cell."""
    ways = max(LIGHT.find(piece), 0)
    steps = (Mark(Layer.STEP, moved(cell, way)) for bit, way in enumerate(WAYS) if ways >> bit & 1)
    return [step for step in steps if step in reader.possible]


def _on_gap(reader: CellReader, gap: Spot, character: str) -> list[Mark] | None:
    board = reader.board
    across, along = (LEVEL, UPRIGHT) if gap[0] % 2 else (UPRIGHT, LEVEL)
    if Layer.STEP in reader.layers and character in across + EITHER_WAY:
        parallel = ("2" if character in DOUBLED else "1") if board.declared.lines else ""
        return [Mark(Layer.STEP, gap, parallel)]
    if character in across:
        return None
    if character not in along + EITHER_WAY:
        return []
    is_printed = bool({Layer.WALL, Layer.BORDER} & board.at(gap).keys()) and character in "-|"
    if Mark(Layer.FENCE, gap) in reader.possible and not is_printed:
        return [Mark(Layer.FENCE, gap)]
    if is_printed or board.floors_beside(gap) < 2 or Layer.BORDER in board.at(gap):
        return []
    return [Mark(Layer.FENCE, gap)] if Layer.FENCE in reader.layers else None
