"""Draws a board's shapes with matplotlib. A cell is one unit, and x runs along the columns."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import cycle
from textwrap import wrap
from typing import cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2DBase, AffineDeltaTransform

from solver.board.artwork import draws
from solver.board.model import Board, Spot
from solver.board.shapes import constants, extent, shapes
from solver.board.symbols import COLOURS, REGIONS, Circle, Figure, Ink, Part, Polygon, Polyline, Words
from solver.core.arrays import Array
from solver.errors import InputError
from solver.output import figures

# In a booklet the clues are black, and the answer is grey as if it were in pencil.
BLACK_AND_WHITE = {
    **dict.fromkeys(Ink, "#666666"), Ink.PAPER: "#ffffff", Ink.WHITE: "#ffffff", Ink.GLOW: "#ffffff",
    Ink.PRINT: "#000000", Ink.BLACK: "#000000", Ink.NEW: "#000000", Ink.FAINT: "#999999", Ink.BLOCKED: "#bbbbbb",
    Ink.SHADE: "#808080",
    Ink.FOCUS: "#00000030", Ink.TINT: "#00000018", Ink.PALE: "#0000001c", Ink.LIGHT: "#00000010",
    **dict(zip(REGIONS, cycle(["#00000014", "#00000038", "#00000026"]))),
}  # fmt: skip
FONT = FontProperties(family="DejaVu Sans", style="normal", weight="normal")
DIGIT_HEIGHT = 0.73  # as a share of that font's size
CAPTION_SIZE, CAPTION_PITCH, MOST_CAPTION_LINES = 0.36, 0.5, 200
THINNEST_LINE = 0.2  # points


def draw(board: Board, axes: Axes, numbered: bool = False, palette: Mapping[Ink, str] = COLOURS) -> None:
    """Draws a board. Atoms of the answer that cannot be drawn are printed below it."""
    points = figures.window(axes, *bounds(board, numbered))
    places: dict[Figure, list[Spot]] = {}  # equal figures are drawn in one go
    for shape in shapes(board, numbered):
        places.setdefault(shape.figure, []).append(shape.spot)
    places[_caption(board)] = [(0, 0)]
    for figure, spots in places.items():
        offsets = np.array(list(dict.fromkeys(spots)))[:, ::-1] / 2
        for part in figure:
            _add(axes, part, offsets, palette, points)


def bounds(board: Board, numbered: bool = False) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a board with its caption."""
    if not board.height:
        raise InputError("there is nothing to draw: this puzzle has no grid. Ask for text or JSON")
    left, top, right, bottom = extent(board, numbered)
    for line in _caption(board):
        right, bottom = max(right, np.asarray(_outline(line).vertices)[:, 0].max() + 0.25), line.centre[1] + 0.35
    return left, top, right, bottom


def _caption(board: Board) -> tuple[Words, ...]:
    letters, top = int(max(board.width, 6) / (0.6 * CAPTION_SIZE)), extent(board)[3]
    listed = (atom for atom in board.undrawn if not draws(board, atom))
    lines = wrap(constants(board, described=False), letters) + wrap(" ".join(listed), letters)
    if len(lines) > MOST_CAPTION_LINES:
        lines[MOST_CAPTION_LINES:] = [f"… and {len(lines) - MOST_CAPTION_LINES} more lines, which the text has"]
    centres = ((0, top + CAPTION_PITCH * (index + 0.3)) for index in range(len(lines)))
    return tuple(Words(at, line, Ink.PRINT, CAPTION_SIZE, "start") for at, line in zip(centres, lines, strict=True))


def _add(axes: Axes, part: Part, offsets: Array, palette: Mapping[Ink, str], points: float) -> None:
    colour = palette[part.ink]
    match part:
        case Polyline(_, _, width, dashes, cap):
            line = PathPatch(_repeated(Path(part.points), offsets), fill=False, edgecolor=colour)
            line.set(linewidth=max(width * points, THINNEST_LINE), capstyle="round" if cap == "round" else "projecting")
            if dashes:  # matplotlib measures them in widths of the line
                line.set_linestyle((0, [length * points / line.get_linewidth() for length in dashes]))
            axes.add_artist(line)
        case Polygon():  # as one path, so that no seam shows between tiles
            outline = Path([*part.points, part.points[0]], closed=True)
            axes.add_artist(PathPatch(_repeated(outline, offsets), facecolor=colour, linewidth=0))
        case Circle(centre, radius, _, rim, width):
            rimmed = {"edgecolors": palette[rim], "linewidths": width * points} if rim else {}
            _stamp(axes, Path.circle(centre, radius), offsets, facecolors=colour, **rimmed)
        case Words() if part.text.strip():
            _stamp(axes, _outline(part), offsets, facecolors=colour)


def _repeated(path: Path, offsets: Array) -> Path:
    vertices = np.asarray(path.vertices)
    codes = [Path.MOVETO] + [Path.LINETO] * (len(vertices) - 1) if path.codes is None else path.codes
    return Path((offsets[:, None] + vertices).reshape(-1, 2), np.tile(codes, len(offsets)))


def _stamp(axes: Axes, path: Path, offsets: Array, **style: object) -> None:
    stamps = PathCollection([path], offsets=offsets, offset_transform=axes.transData, linewidths=0)
    stamps.set(transform=AffineDeltaTransform(cast("Affine2DBase", axes.transData)), zorder=1, snap=False, **style)
    axes.add_collection(stamps, autolim=False)


@lru_cache(1024)
def _outline(words: Words) -> Path:
    """Text as outlines scales with the picture, and is never taken for a formula."""
    text = "".join(filter(str.isprintable, words.text)).strip()
    vertices, codes = text_to_path.get_text_path(FONT, text, ismath=False)
    if not len(vertices):
        return Path([words.centre])
    advance, _, _ = text_to_path.get_text_width_height_descent(text, FONT, ismath=False)
    corners = np.array(vertices) / text_to_path.FONT_SCALE
    corners -= {"start": 0, "middle": 0.5}[words.anchor] * advance / FONT.get_size(), DIGIT_HEIGHT / 2
    return Path(corners * (words.size, -words.size) + words.centre, codes)
