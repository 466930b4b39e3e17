"""Draws a grid and its answer with matplotlib. A cell is one unit, and x runs along the columns."""

from collections.abc import Collection, Iterable

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection, PolyCollection
from matplotlib.patches import Circle

from solver.board.answer import Answer
from solver.board.declarations import GAPS, Declarations
from solver.board.facts import token
from solver.board.model import Board, Pair, are_neighbours
from solver.core.arrays import Cell
from solver.errors import InputError
from solver.output import figures
from solver.output.text import framed

Segment = list[tuple[float, float]]

INK, RULED, LINE, LABEL = "#22252b", "#d9d4c7", "#d1495b", "#2a6fb0"
FLOOR, DARK, BLOCKED, MARK = "#fbf8f0", "#3b4049", "#b4b6bc", "#f2b134"
ARROWS = {"n": "↑", "s": "↓", "e": "→", "w": "←"}
MOST_FOR_TEXT = 150  # cells along a side; beyond this, text is too small to read


def draw(declared: Declarations, grid: Board, answer: Answer | None, axes: Axes, marked: Collection[Cell] = ()) -> None:
    answer = answer or Answer()
    grid = framed(grid, answer)
    if not grid.height:
        raise InputError("there is nothing to draw: this puzzle has no grid. Ask for text or JSON")
    points = figures.canvas(axes, grid.height, grid.width)
    outside = {cell for cell, clue in grid.clues.items() if clue in GAPS and clue in declared.clues}

    _fill(axes, grid.cells, FLOOR)
    _fill(axes, outside | grid.holes, BLOCKED)
    _fill(axes, answer.shaded, DARK)
    _fill(axes, marked, MARK, inset=0.1)
    _stroke(axes, _rulings(grid), RULED, 0.025 * points)
    if grid.walls or not answer.fences:  # a frame would hide where the fences follow the edge
        frame = [(0.0, 0.0), (grid.width, 0), (grid.width, grid.height), (0, grid.height), (0, 0)]
        _stroke(axes, [frame], INK, 0.06 * points)
    _stroke(axes, map(_border, grid.walls), INK, 0.11 * points)
    _stroke(axes, map(_border, filter(are_neighbours, answer.fences)), LINE, 0.13 * points)
    _stroke(axes, [[_centre(one), _centre(other)] for one, other in sorted(answer.steps)], LINE, 0.17 * points)

    clues = {cell: clue for cell, clue in grid.clues.items() if cell not in outside}
    looks = {cell: look.symbol for cell, clue in clues.items() if (look := declared.look("clues", clue))}
    for pearl, colour in ("white-circle", "white"), ("black-circle", INK):
        _discs(axes, [cell for cell, symbol in looks.items() if symbol == pearl], colour, 0.05 * points)
    texts = {cell: _with_arrow(declared, clue) for cell, clue in clues.items() if cell not in looks}
    _discs(axes, texts.keys() & {cell for pair in answer.steps for cell in pair}, "white", 0.04 * points)
    labels = {cell: token(value) for cell, value in sorted(answer.labels) if cell in grid}
    if max(grid.height, grid.width) <= MOST_FOR_TEXT:
        for cell, text in sorted((texts | labels).items()):
            colour = INK if text == texts.get(cell) else LABEL
            _write(axes, cell, text, RULED if cell in answer.shaded and cell not in marked else colour, points)


def _centre(cell: Cell) -> tuple[float, float]:
    return cell[1] + 0.5, cell[0] + 0.5


def _border(pair: Pair) -> Segment:
    (row, column), (other_row, other_column) = pair
    return [(other_column, other_row), (column + 1, row + 1)]


def _rulings(grid: Board) -> list[Segment]:
    level: list[Segment] = [[(0, row), (grid.width, row)] for row in range(grid.height + 1)]
    return level + [[(column, 0), (column, grid.height)] for column in range(grid.width + 1)]


def _fill(axes: Axes, cells: Iterable[Cell], colour: str, inset: float = 0) -> None:
    near, far = inset, 1 - inset
    corners = (near, near), (far, near), (far, far), (near, far)
    squares = [[(column + x, row + y) for x, y in corners] for row, column in sorted(cells)]
    axes.add_collection(PolyCollection(squares, facecolors=colour, linewidths=0), autolim=False)


def _stroke(axes: Axes, segments: Iterable[Segment], colour: str, thickness: float) -> None:
    lines = LineCollection(sorted(segments), colors=colour, linewidths=thickness, capstyle="round")
    axes.add_collection(lines, autolim=False)


def _discs(axes: Axes, cells: Iterable[Cell], colour: str, thickness: float) -> None:
    circles = [Circle(_centre(cell), 0.36) for cell in sorted(cells)]
    discs = PatchCollection(circles, facecolors=colour, edgecolors=INK, linewidths=thickness, zorder=2.5)
    axes.add_collection(discs, autolim=False)


def _with_arrow(declared: Declarations, clue: str) -> str:
    """2n is drawn as 2↑, in a puzzle that declares such clues."""
    if clue[-1:] in ARROWS and len(clue) > 1 and f"N{clue[-1]}" in declared.clues:
        return clue[:-1] + ARROWS[clue[-1]]
    return clue


def _write(axes: Axes, cell: Cell, text: str, colour: str, points: float) -> None:
    size = points * min(0.52, 1.3 / (len(text) + 1))
    axes.text(*_centre(cell), figures.literal(text), color=colour, fontsize=size, ha="center", va="center_baseline")
