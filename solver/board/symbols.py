"""Plain geometry in named inks, and the symbols that are made of it.

Lengths are in cells. x runs to the right and y down, from the spot at which a figure is placed.
"""

from enum import StrEnum, auto
from functools import lru_cache
from math import cos, pi, sin
from typing import NamedTuple

Point = tuple[float, float]

CENTRE = 0.0, 0.0
COMPASS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


class Ink(StrEnum):
    """What a colour is for. A medium may have a palette of its own."""

    PAPER = auto()
    PRINT = auto()  # clues, walls and borders
    FAINT = auto()  # the grid
    GREY = auto()  # notes, and the numbers of rows and columns
    BLACK = auto()  # what the rules call black, in any theme
    WHITE = auto()
    BLOCKED = auto()
    GIVEN = auto()
    PEN = auto()  # the player's lines and labels
    SHADE = auto()
    LEAF = auto()
    GLOW = auto()
    # The tones of a hint
    NEW = auto()
    SUPPOSED = auto()
    WRONG = auto()
    # These let what is under them show through
    FOCUS = auto()
    TINT = auto()
    PALE = auto()  # a grey and a yellow for the rules to fill cells with
    LIGHT = auto()
    REGION1 = auto()  # the lettered regions of a hint
    REGION2 = auto()
    REGION3 = auto()
    REGION4 = auto()
    REGION5 = auto()
    REGION6 = auto()
    # For paths that must be told apart
    HUE1 = auto()
    HUE2 = auto()
    HUE3 = auto()
    HUE4 = auto()
    HUE5 = auto()
    HUE6 = auto()
    HUE7 = auto()
    HUE8 = auto()
    HUE9 = auto()


HUES = [ink for ink in Ink if ink.startswith("hue")]
# Each ink of a region, with the solid hue of its letter.
REGIONS = {
    Ink.REGION1: Ink.HUE2, Ink.REGION2: Ink.HUE4, Ink.REGION3: Ink.HUE5,
    Ink.REGION4: Ink.HUE6, Ink.REGION5: Ink.HUE7, Ink.REGION6: Ink.HUE8,
}  # fmt: skip
SEE_THROUGH = Ink.FOCUS, Ink.TINT, Ink.PALE, Ink.LIGHT, *REGIONS
# The colours on white paper.
COLOURS = {
    Ink.PAPER: "#ffffff", Ink.PRINT: "#1c1f26", Ink.FAINT: "#a9aeb8", Ink.GREY: "#6b7280", Ink.BLACK: "#1c1f26",
    Ink.WHITE: "#ffffff", Ink.BLOCKED: "#b4b8c0", Ink.GIVEN: "#6f97d0", Ink.PEN: "#2367c4", Ink.SHADE: "#7388ad",
    Ink.LEAF: "#3a9150", Ink.GLOW: "#ffd449", Ink.NEW: "#0f9d58", Ink.SUPPOSED: "#9350c8", Ink.WRONG: "#dc3545",
    Ink.FOCUS: "#ffc10766", Ink.TINT: "#5b647533", Ink.PALE: "#7d86962b", Ink.LIGHT: "#ffd44950",
    **dict(zip(HUES, (
        "#e0443e", "#2367c4", "#1f9d55", "#f2a20c", "#9350c8", "#12b0c0", "#ec6fb0", "#8a5a2b", "#9bb81d",
    ), strict=True)),
}  # fmt: skip
COLOURS |= {region: f"{COLOURS[hue]}40" for region, hue in REGIONS.items()}
RING_CORNERS = 48


class Polyline(NamedTuple):
    points: tuple[Point, ...]
    ink: Ink
    width: float
    dashes: tuple[float, ...] = ()  # the lengths of a dash and of a gap
    cap: str = "round"  # or square


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    ink: Ink


class Circle(NamedTuple):
    centre: Point
    radius: float
    ink: Ink
    rim: Ink | None = None
    width: float = 0.05  # of the rim


class Words(NamedTuple):
    centre: Point  # halfway up a digit
    text: str
    ink: Ink
    size: float  # of the font
    anchor: str = "middle"  # or start, if `centre` is the left end of the text


Part = Polyline | Polygon | Circle | Words
Figure = tuple[Part, ...]

# How characters show each symbol: in ASCII, where None means the clue's own text, and with all of Unicode.
LETTERS = {
    "white-circle": (None, "○"),
    "black-circle": (None, "●"),
    "dot": ("o", "○"),
    "star": ("*", "★"),
    "lamp": ("O", "☼"),
    "tent": ("A", "▲"),
    "tree": ("T", "♣"),
    "rising": ("/", "╱"),
    "falling": ("\\", "╲"),
}
TRIANGLES = {"nw": "◤", "ne": "◥", "sw": "◣", "se": "◢"}


@lru_cache(256)
def symbol(name: str, where: str, ink: Ink) -> Figure:
    """The figure of a ready-made look. One with colours of its own shows a hint's tone in its outline."""
    plain = ink in (Ink.PRINT, Ink.PEN)
    match name:
        case "white-circle":
            return (Circle(CENTRE, 0.34, Ink.WHITE, Ink.PRINT if plain else ink),)
        case "black-circle":
            return (Circle(CENTRE, 0.34, Ink.BLACK, Ink.PRINT if plain else ink, 0.05 if plain else 0.1),)
        case "dot":
            return (Circle(CENTRE, 0.19, Ink.PAPER, ink),)
        case "star":
            return (Polygon(tuple(_polar(0.16 if tip % 2 else 0.39, tip / 10, down=0.03) for tip in range(10)), ink),)
        case "lamp":
            rays = (Polyline((_polar(0.31, ray / 8), _polar(0.39, ray / 8)), ink, 0.05) for ray in range(8))
            return Circle(CENTRE, 0.21, Ink.GLOW, ink), *rays
        case "tent":
            door = Polygon(((0, -0.02), (0.12, 0.3), (-0.12, 0.3)), Ink.PAPER)
            ground = Polyline(((-0.37, 0.3), (0.37, 0.3)), ink, 0.05)
            return Polygon(((0, -0.34), (0.36, 0.3), (-0.36, 0.3)), ink), door, ground
        case "tree":
            crown = (Circle(centre, 0.19, Ink.LEAF) for centre in ((0, -0.19), (-0.14, -0.01), (0.14, -0.01)))
            return Polyline(((0, 0), (0, 0.35)), ink, 0.09), *crown
        case "rising":
            return (Polyline(((-0.5, 0.5), (0.5, -0.5)), ink, 0.09),)
        case "falling":
            return (Polyline(((-0.5, -0.5), (0.5, 0.5)), ink, 0.09),)
    x, y = (half / 2 for half in towards(where if where in TRIANGLES else "nw"))
    return (Polygon(((x, y), (-x, y), (x, -y)), Ink.SHADE if plain else ink),)


def towards(where: str) -> tuple[int, int]:
    """The x and y of a point of the compass."""
    return sum(COMPASS[way][0] for way in where), sum(COMPASS[way][1] for way in where)


@lru_cache(1024)
def written(text: str, ink: Ink, size: float = 0.6, room: float = 0.84, centre: Point = CENTRE) -> Words:
    """Text in the given size, or smaller if it would be wider than `room`."""
    return Words(centre, text, ink, min(size, room / text_width(text or " ", 1)))


def text_width(text: str, size: float) -> float:
    return size * sum(0.64 if character.isdecimal() else 0.78 for character in text)


def rectangle(left: float, top: float, right: float, bottom: float, ink: Ink) -> Polygon:
    return Polygon(((left, top), (right, top), (right, bottom), (left, bottom)), ink)


def ring(centre: Point, radius: float, ink: Ink, width: float) -> Polyline:
    """A circle's outline alone, through which the grid is seen."""
    points = (_polar(radius, corner / RING_CORNERS) for corner in range(RING_CORNERS + 1))
    return Polyline(tuple((centre[0] + x, centre[1] + y) for x, y in points), ink, width)


def bounds(part: Part) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a part."""
    match part:
        case Circle((x, y), radius):
            return x - radius, y - radius, x + radius, y + radius
        case Words((x, y), text, _, size, anchor):
            width = text_width(text, size)
            left = x if anchor == "start" else x - width / 2
            return left, y - size / 2, left + width, y + size / 2
    xs, ys = zip(*part.points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def cross(ink: Ink, reach: float) -> Figure:
    return tuple(Polyline(((-reach, -rise), (reach, rise)), ink, 0.3 * reach + 0.01) for rise in (reach, -reach))


def scaled(figure: Figure, factor: float, centre: Point) -> Figure:
    def placed(point: Point) -> Point:
        return centre[0] + factor * point[0], centre[1] + factor * point[1]

    parts: list[Part] = []
    for part in figure:
        match part:
            case Polyline():
                parts.append(part._replace(points=tuple(map(placed, part.points)), width=factor * part.width))
            case Polygon():
                parts.append(part._replace(points=tuple(map(placed, part.points))))
            case Circle():
                parts.append(Circle(placed(part.centre), factor * part.radius, part.ink, part.rim, part.width / 2))
            case Words():
                parts.append(part._replace(centre=placed(part.centre), size=factor * part.size))
    return tuple(parts)


def _polar(radius: float, turns: float, down: float = 0) -> Point:
    """The point that lies so many turns clockwise from the top of a circle."""
    return round(radius * sin(2 * pi * turns), 3), round(down - radius * cos(2 * pi * turns), 3)
