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
UNICODE_PIECES = LIGHT + HEAVY + DOUBLE
LINE_CHARACTERS = UNICODE_PIECES + "-|=+*H"
NONSENSE = 4  # in choosing where the grid lies, a character that means nothing outweighs so many that do
PITCHES = 2, 3, 4, 5, 6, 8  # characters from one cell to the next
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

    def lines_outside(self, board: Board) -> list[tuple[int, int]]:
        """The positions of the pieces of line that lie beyond the grid."""
        bottom, right = self.position((2 * board.height, 2 * board.width))
        found = []
        for line, text in enumerate(self.lines):
            inside = range(self.left, right + 1) if self.top <= line <= bottom else range(0)
            outside = [*range(min(max(inside.start, 0), len(text))), *range(max(inside.stop, 0), len(text))]
            found += [(line, offset) for offset in outside if text[offset] != " " and text[offset] in LINE_CHARACTERS]
        return found


def is_tall_enough(board: Board, source: Source) -> bool:
    """Whether the text has room for the lines between its rows."""
    return sum(not WORD.search(line.text) for line in source.lines) >= 2 * board.height - 1


def all_spots(board: Board) -> list[Spot]:
    return list(product(range(2 * board.height + 1), range(2 * board.width + 1)))


def read(reader: CellReader, source: Source) -> Marks:
    board, spots = reader.board, all_spots(reader.board)
    sample = spots if len(spots) <= SPOTS_TO_COMPARE else _sample(board, spots)
    overlay = max(_overlays(board, source), key=lambda each: _fit(reader, each, sample), default=None)
    if overlay is None:
        raise InputError(
            f"expected the lines of {board.height} × {board.width} cells as `solve` prints an answer, with a line of "
            "text between each two rows",
            line=source.lines[0].number,
            column=1,
        )
    marks: set[Mark] = set()
    for spot in spots:
        if (found := marks_at(reader, spot, overlay.text(spot))) is None:
            line, offset = overlay.position(spot)
            expected = f"a piece of line, {reader.expected}" if is_cell(spot) else "a piece of line, x or a space"
            message = f"found {overlay.text(spot).strip()!r}, but expected {expected}. Are the columns in line?"
            raise InputError(message, line=line + 1, column=max(offset, 0) + 1)
        marks.update(found)
    for line, offset in overlay.lines_outside(board):
        raise InputError("this line lies outside the grid. Are the columns in line?", line=line + 1, column=offset + 1)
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
        for top, left in product(tops, range(max(-pitch, spare - WIDEST_MARGIN), spare + pitch)):
            yield Overlay(lines, top, left, pitch)


def _fit(reader: CellReader, overlay: Overlay, spots: list[Spot]) -> int:
    """Each character that means something counts for an overlay, and a clue in its place counts more.

    Nonsense counts against it, and so does a line that it leaves outside the grid.
    """
    score = -NONSENSE * len(overlay.lines_outside(reader.board))
    for spot in spots:
        text = overlay.text(spot)
        if (marks := marks_at(reader, spot, text)) is None:
            score -= NONSENSE
        else:
            is_clue = text.strip(LINE_CHARACTERS + POINTED_AT) in reader.printed[spot]
            score += len(text.replace(" ", "")) + (is_cell(spot) and text[len(text) // 2] != " ")
            score += bool(marks) + NONSENSE * is_clue
    return score


def marks_at(reader: CellReader, spot: Spot, text: str) -> list[Mark] | None:
    """None if the text means nothing at that spot."""
    has_clue = bool(reader.printed[spot]) or (is_gap(spot) and bool(reader.printed[moved(spot, (1, 0))]))
    if is_corner(spot):
        is_joint = text in LINE_CHARACTERS + ".·" and (text in " .·" or _may_have_joints(reader))
        return [] if has_clue or is_joint else None
    middle = text[len(text) // 2]
    if is_cell(spot):
        in_cell = reader.marks(spot, text.strip(LINE_CHARACTERS + POINTED_AT))
        if in_cell is None or (Layer.STEP not in reader.layers and set(text) & set(LINE_CHARACTERS.replace(" ", ""))):
            return None
        return in_cell + pointed_at(reader, spot, text)
    if len(written := set(text) - {" "}) == 1:  # a line need not be in the very middle
        middle = written.pop()
    if middle in CROSSES and not has_clue:
        return [Mark(Layer.NOTE, spot)]
    if not has_clue and middle not in LEVEL + UPRIGHT + EITHER_WAY + " ":
        return None
    return _on_gap(reader, spot, middle)


def _may_have_joints(reader: CellReader) -> bool:
    """Lines meet at corners only if they run along the sides of cells, as fences, walls and borders do."""
    board = reader.board
    return Layer.FENCE in reader.layers or bool(board.walls or board.rooms or board.holes) or reader.is_framed


def pointed_at(reader: CellReader, spot: Spot, text: str) -> list[Mark]:
    """A piece such as ┌ tells of two lines, even if a clue or a sign hides one of them."""
    piece = text[len(text) // 2]
    ways = max(LIGHT.find(piece), HEAVY.find(piece), 0)
    gaps = [moved(spot, way) for bit, way in enumerate(WAYS) if ways >> bit & 1]
    if is_gap(spot) or (is_corner(spot) and (reader.board.rooms or reader.board.walls)):
        return []
    lines = (Mark(Layer.STEP if is_cell(spot) else Layer.FENCE, gap) for gap in gaps)
    return [line for line in lines if line in reader.possible]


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
    if is_printed or (board.floors_beside(gap) < 2 and _may_have_joints(reader)) or Layer.BORDER in board.at(gap):
        return []
    return [Mark(Layer.FENCE, gap)] if Layer.FENCE in reader.layers else None
