"""The three kinds of shape, and the plainest tiles and lines."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from solver.board.model import Spot, Tone
from solver.board.symbols import CENTRE, Circle, Figure, Ink, Point, Polyline, rectangle


class Stroke(IntEnum):
    """The kinds of line. Where characters can show only one of two lines, they show the later kind."""

    RULING = auto()
    DOTS = auto()
    FRAME = auto()
    BOX = auto()
    BORDER = auto()
    WALL = auto()
    FENCE = auto()
    PATH = auto()
    DOUBLE = auto()


class Placement(IntEnum):
    """How a sign shares its spot with other signs."""

    MIDDLE = auto()  # it hides any sign that was there
    CORNER = auto()  # it stands at the top left, and leaves room for a label
    ASIDE = auto()  # it joins the signs that were there
    BENEATH = auto()  # the rules drew it; characters show it only where there is no other sign
    REGION = auto()  # the letter of a hint's region, which stands before all other signs


class Tile(NamedTuple):
    """A colour behind a spot."""

    spot: Spot
    ink: Ink
    figure: Figure


class Straight(NamedTuple):
    """A line across or down, from one spot to another."""

    spot: Spot
    end: Spot  # lies to the right of `spot`, or below it
    stroke: Stroke
    ink: Ink
    figure: Figure


class Sign(NamedTuple):
    """A clue, a label or a note, both as characters and as a figure."""

    spot: Spot
    text: str  # in ASCII, unless it is the user's
    glyph: str  # with all of Unicode
    ink: Ink
    figure: Figure
    place: Placement = Placement.MIDDLE


Shape = Tile | Straight | Sign
TONES = {Tone.NEW: Ink.NEW, Tone.SUPPOSED: Ink.SUPPOSED, Tone.WRONG: Ink.WRONG}
WIDTHS = {
    Stroke.RULING: 0.022, Stroke.DOTS: 0.13, Stroke.FRAME: 0.08, Stroke.BOX: 0.07, Stroke.BORDER: 0.08,
    Stroke.WALL: 0.11, Stroke.FENCE: 0.13, Stroke.PATH: 0.17, Stroke.DOUBLE: 0.07,
}  # fmt: skip


def tile(spot: Spot, *inks: Ink) -> Tile:
    return Tile(spot, inks[-1], patch(spot[1] % 2, spot[0] % 2, *inks))


@lru_cache
def patch(is_wide: int, is_high: int, *inks: Ink) -> Figure:
    """Several inks lie side by side in stripes. A corner has room only for the last."""
    if not (is_wide or is_high):
        return (Circle(CENTRE, 0.42, inks[-1]),)
    x, y = (0.5 if is_long else 0.17 for is_long in (is_wide, is_high))
    stripes = [(index / len(inks) - 0.5, (index + 1) / len(inks) - 0.5, ink) for index, ink in enumerate(inks)]
    if is_wide:
        return tuple(rectangle(start, -y, end, y, ink) for start, end, ink in stripes)
    return tuple(rectangle(-x, start, x, end, ink) for start, end, ink in stripes)


@lru_cache(4096)
def edge(gap: Spot, stroke: Stroke, ink: Ink) -> Straight:
    row, column = gap
    start, end = ((row - 1, column), (row + 1, column)) if row % 2 else ((row, column - 1), (row, column + 1))
    return straight(start, end, stroke, ink)


def straight(start: Spot, end: Spot, stroke: Stroke, ink: Ink, count: int = 1) -> Straight:
    return Straight(start, end, stroke, ink, _parallels(offset(start, end), stroke, ink, count))


@lru_cache(256)
def _parallels(end: Point, stroke: Stroke, ink: Ink, count: int) -> Figure:
    cap = "square" if stroke in (Stroke.FRAME, Stroke.BOX, Stroke.BORDER) else "round"
    dashes = (0.06, 0.19) if ink == Ink.SUPPOSED else ()
    width = min(WIDTHS[stroke], 0.11) if dashes else WIDTHS[stroke]
    shifts = [0.36 / max(count, 2) * (index - (count - 1) / 2) for index in range(count)]
    starts = [(0.0, shift) if end[0] else (shift, 0.0) for shift in shifts]
    return tuple(Polyline(((x, y), (x + end[0], y + end[1])), ink, width, dashes, cap) for x, y in starts)


def offset(start: Spot, end: Spot) -> Point:
    return (end[1] - start[1]) / 2, (end[0] - start[0]) / 2
