"""A board's shapes as SVG. Each figure is defined once, and each ink is a property that the style sheet may change."""

from collections.abc import Iterable
from html import escape

from solver.board.model import Board
from solver.board.shapes import Shape, depth, extent, numbers, shapes
from solver.board.symbols import COLOURS, HUES, Circle, Figure, Part, Point, Polygon, Polyline, Words
from solver.core.words import printable

CELL = 100  # SVG units to a cell; with 1, the fonts would be too tiny for browsers
SPOT = CELL // 2
DEPTHS = range(4)
# In cells. The left and top margins hold the numbers of rows and columns, which only hints show.
LEFT_MARGIN, TOP_MARGIN, OTHER_MARGINS = 0.48, 0.44, 0.1
HALF_A_DIGIT = 0.36  # the height of half a digit, as a share of its font's size
CRISP = ' shape-rendering="crispEdges"'  # smoothing would show where tiles or borders meet
STYLE = (
    f":root{{{''.join(f'--{ink}:{colour};' for ink, colour in COLOURS.items())}}}\n"
    + "".join(f".fill-{ink}{{fill:var(--{ink})}} .stroke-{ink}{{stroke:var(--{ink})}}\n" for ink in COLOURS)
    + "".join(f".{hue}{{--pen:var(--{hue})}}\n" for hue in HUES)
)


class Figures:
    """Numbers the figures of a whole page, so that each is defined only once."""

    def __init__(self) -> None:
        self._numbers: dict[Figure, int] = {}

    def number(self, figure: Figure) -> int:
        return self._numbers.setdefault(figure, len(self._numbers))

    def definitions(self) -> str:
        return "\n".join(
            f'<g id="f{number}">{"".join(map(_element, figure))}</g>' for figure, number in self._numbers.items()
        )


def picture(board: Board, figures: Figures, without: Iterable[Shape] = ()) -> str:
    """At each depth there is an empty group, for the script to draw in. The shapes in `without` are left to it."""

    def used(listed: list[Shape]) -> str:
        return "".join(
            f'<use href="#f{figures.number(shape.figure)}" x="{SPOT * shape.spot[1]}" y="{SPOT * shape.spot[0]}"/>'
            for shape in listed
            if shape.figure
        )

    left_out = set(without)
    printed = [shape for shape in shapes(board) if shape not in left_out]
    layers = (f'{used([shape for shape in printed if depth(shape) == each])}<g class="drawn"></g>' for each in DEPTHS)
    left, top, _, _ = extent(board)
    corner = left - LEFT_MARGIN, top - TOP_MARGIN
    return (
        f'<svg class="board" viewBox="{_points(corner, size(board))}" aria-hidden="true">'
        f'<g class="numbers">{used(numbers(board))}</g>{"".join(layers)}</svg>'
    )


def size(board: Board) -> tuple[float, float]:
    """The width and height of a board's picture with its margins, in cells."""
    left, top, right, bottom = extent(board)
    return LEFT_MARGIN + right - left + OTHER_MARGINS, TOP_MARGIN + bottom - top + OTHER_MARGINS


def _element(part: Part) -> str:
    match part:
        case Polyline(points, ink, width, dashes, cap):
            dashed = f' stroke-dasharray="{" ".join(map(_units, dashes))}"' if dashes else ""
            stroke = f'stroke-width="{_units(width)}" stroke-linecap="{cap}"{dashed}'
            stroke += CRISP if cap == "square" else ""
            return f'<polyline class="stroke-{ink}" fill="none" points="{_points(*points)}" {stroke}/>'
        case Polygon(points, ink):
            return f'<polygon class="fill-{ink}" points="{_points(*points)}"{CRISP if len(points) == 4 else ""}/>'
        case Circle((x, y), radius, ink, rim, width):
            place = f'cx="{_units(x)}" cy="{_units(y)}" r="{_units(radius)}" stroke-width="{_units(width)}"'
            return f'<circle class="fill-{ink}{f" stroke-{rim}" if rim else ""}" {place}/>'
        case Words((x, y), text, ink, size, anchor):
            place = f'x="{_units(x)}" y="{_units(y + HALF_A_DIGIT * size)}" text-anchor="{anchor}"'
            return f'<text class="fill-{ink}" {place} font-size="{_units(size)}">{escape(printable(text))}</text>'


def _points(*points: Point) -> str:
    return " ".join(_units(length) for point in points for length in point)


def _units(length: float) -> str:
    return f"{round(CELL * length, 1):g}"
