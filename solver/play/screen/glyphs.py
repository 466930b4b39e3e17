"""How each spot looks. A cell is three characters wide and one high, and a line between cells takes one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from solver.board.model import EAST, WAYS, WEST, Board, Layer, Spot, around, beside, is_cell, is_gap, moved

# Indexed by the ways that a piece points: north 1, east 2, south 4, west 8.
LINES, WALLS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", "·║═╚║║╔╠═╝═╩╗╣╦╬"
UPRIGHT, LEVEL = 5, 10

PAPER, FAINT, INK = "#1b1e24", "#59616f", "#e8e6df"
DOOR, PEN, GIVEN, ANSWER, SOLVED, ALERT = "#5fd7a7", "#f2b134", "#b08a45", "#6cb6ff", "#7ee081", "#ff7b9c"
TILE, BLOCK, SHADE, HOVER = "#262a33", "#59616f", "#8792a8", "#3b4354"
CURSOR, MARKED, ADDED = "#2f62b3", "#7a2f45", "#2c5a3c"
SHADED_CURSOR, SHADED_MARKED, SHADED_ADDED = "#a9ccff", "#f0a3b8", "#a5dcb4"

Pieces = list[tuple[str, str]]  # texts, each with its colour


@dataclass(frozen=True)
class View:
    sheet: Board
    cursor: Spot
    symbol: Callable[[str], str]  # for a clue
    outlined: bool  # an outline would hide where fences follow the edge
    pen: str = PEN
    marked: frozenset[Spot] = frozenset()
    added: frozenset[Spot] = frozenset()
    differences: frozenset[Spot] = frozenset()

    def changes_from(self, other: "View") -> set[Spot] | None:
        """The spots that may look different, or None if all may."""
        if (self.sheet.height, self.sheet.width, self.pen) != (other.sheet.height, other.sheet.width, other.pen):
            return None
        edited = (mark.spot for mark in self.sheet.marks ^ other.sheet.marks)
        spots = {moved(spot, way) for spot in edited for way in product((-1, 0, 1), (-1, 0, 1))}
        spots |= (self.marked ^ other.marked) | (self.added ^ other.added) | (self.differences ^ other.differences)
        return spots | ({self.cursor} ^ {other.cursor})

    def segments(self, spot: Spot, hovered: bool) -> list[Segment]:
        if is_cell(spot):
            pieces = self._cell(spot)
        elif is_gap(spot):
            pieces = self._gap(spot)
        else:
            pieces = self._corner(spot)
        paper = self._paper(spot, hovered)
        if self._is_shaded(spot):
            pieces = [(text, PAPER) for text, _ in pieces]
        return [Segment(text, style(colour, paper, underline=spot == self.cursor)) for text, colour in pieces]

    def _paper(self, spot: Spot, hovered: bool) -> str:
        shaded = self._is_shaded(spot)
        if spot == self.cursor:
            return SHADED_CURSOR if shaded else CURSOR
        if spot in self.marked:
            return SHADED_MARKED if shaded else MARKED
        if spot in self.added:
            return SHADED_ADDED if shaded else ADDED
        if shaded:
            return SHADE
        if hovered:
            return HOVER
        return TILE if is_cell(spot) else PAPER

    def _is_shaded(self, spot: Spot) -> bool:
        """Shaded neighbours run together."""
        cells = beside(spot) if is_gap(spot) else [spot]
        return all(Layer.SHADE in self.sheet.at(cell) for cell in cells)

    def _cell(self, cell: Spot) -> Pieces:
        here = self.sheet.at(cell)
        if Layer.BLOCK in here:
            return [("▒▒▒", BLOCK)]
        text, colour = self._writing(cell)
        left, right = (LINES[LEVEL] if self._has_step(moved(cell, way)) else " " for way in (WEST, EAST))
        pen = self.pen if any(Layer.STEP in self.sheet.at(gap) for gap in around(cell)) else GIVEN
        if Layer.NOTE in here and text:
            left, right, pen = "(", ")", SHADE
        elif Layer.NOTE in here and not _arms(cell, self._has_step):
            text, colour = "•", SHADE
        text, colour = (text, colour) if text else (LINES[_arms(cell, self._has_step)], pen)
        if cell_len(text) == 1:
            return [(left, pen), (text, colour), (right, pen)]
        if cell_len(text) == 2:
            return [(left, pen), (text, colour)]
        return [(text if cell_len(text) == 3 else set_cell_size(text, 2) + "…", colour)]

    def _writing(self, cell: Spot) -> tuple[str, str]:
        here = self.sheet.at(cell)
        if Layer.CLUE in here:
            return _legible(self.symbol(here[Layer.CLUE])), ALERT if cell in self.differences else INK
        if cell in self.differences:
            return "?", ALERT
        return (_legible(here[Layer.LABEL]), self.pen) if Layer.LABEL in here else ("", INK)

    def _gap(self, gap: Spot) -> Pieces:
        here, upright = self.sheet.at(gap), gap[0] % 2 == 1
        width = 1 if upright else 3
        along, across = (UPRIGHT, LEVEL) if upright else (LEVEL, UPRIGHT)
        if gap in self.differences:
            return [("?".center(width), ALERT)]
        if self._has_step(gap):
            colour = self.pen if Layer.STEP in here else GIVEN
            return [(LINES[across].center(width), colour if self.sheet.is_open(gap) else ALERT)]
        if Layer.FENCE in here:
            return [(LINES[along] * width, self.pen)]
        if Layer.SUPPOSED in here:
            return [(LINES[across].center(width), ANSWER)]
        if self._has_wall(gap):
            return [(WALLS[along] * width, INK)]
        if Layer.NOTE in here:
            return [("×".center(width), SHADE)]
        floors = self.sheet.floors_beside(gap)
        if floors == 1 and Layer.DOOR in here:
            return [("░" * width, DOOR)]
        return [((" " if floors else "▒") * width, BLOCK)]

    def _corner(self, corner: Spot) -> Pieces:
        if fences := _arms(corner, lambda gap: Layer.FENCE in self.sheet.at(gap)):
            return [(LINES[fences], self.pen)]
        if walls := _arms(corner, self._has_wall):
            return [(WALLS[walls], INK)]
        return [("·", FAINT) if any(map(self.sheet.floors_beside, around(corner))) else ("▒", BLOCK)]

    def _has_step(self, gap: Spot) -> bool:
        here = self.sheet.at(gap)
        return Layer.STEP in here or Layer.GIVEN in here

    def _has_wall(self, gap: Spot) -> bool:
        return self.sheet.is_wall(gap) and (self.outlined or self.sheet.floors_beside(gap) == 2)


@cache
def style(colour: str, paper: str = PAPER, underline: bool = False) -> Style:
    return Style(color=colour, bgcolor=paper, underline=underline)


def _arms(spot: Spot, is_drawn: Callable[[Spot], bool]) -> int:
    return sum(1 << bit for bit, way in enumerate(WAYS) if is_drawn(moved(spot, way)))


def _legible(text: str) -> str:
    return text if text.isprintable() and cell_len(text) else "\ufffd"
