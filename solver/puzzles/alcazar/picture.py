"""Draws a board with matplotlib."""

import numpy as np

from solver.core.arrays import Mask
from solver.core.imports import deferred_imports
from solver.output import figures
from solver.puzzles.alcazar.board import DOOR, WALL, ArrayBoard
from solver.puzzles.alcazar.check import walk
from solver.puzzles.alcazar.marks import UNMARKED, Marks
from solver.puzzles.alcazar.text import numeral, with_route

with deferred_imports():
    from matplotlib.axes import Axes
    from matplotlib.patches import PathPatch
    from matplotlib.path import Path

INK, GRID, ROUTE, FLOOR, BLOCKED, MARK = "#22252b", "#d9d4c7", "#d1495b", "#fbf8f0", "#8d9099", "#f2b134"
HINT, SUPPOSED = "#2a6fb0", "#9cc2e5"
MOST_FOR_LINES = 160  # cells along a side; beyond this, lines are too thin to see


def draw(board: ArrayBoard, steps: Mask | None, axes: Axes, marks: Marks = UNMARKED) -> None:
    height, width = board.cells.shape
    points = figures.canvas(axes, height, width, margin=0.6)
    shown = board if steps is None else with_route(board, steps)
    if max(height, width) > MOST_FOR_LINES:
        _draw_raster(shown, steps, axes)
    else:
        _fill(axes, board.cells, FLOOR)
        _fill(axes, ~board.cells, BLOCKED)
        _stroke(axes, board.plan > 0, GRID, 0.02 * points, across=False)
        _stroke(axes, shown.drawn, ROUTE, 0.24 * points, across=True)
        _stroke(axes, board.plan == WALL, INK, 0.11 * points, across=False)
        _mark_gaps(axes, board, marks, points)
    if len(marks.cells):
        rows, columns = np.transpose(marks.cells) + 0.5
        size = 0.75 if marks.numbered else 0.5  # so that it shows behind a number
        axes.plot(columns, rows, "o", color=MARK, markersize=max(size * points, 2), markeredgewidth=0)
    for index, (row, column) in enumerate(marks.numbered):
        axes.plot(column + 0.5, row + 0.5, "o", color=HINT, markersize=0.52 * points, markeredgewidth=0)
        font = {"color": "white", "fontsize": 0.36 * points, "fontweight": "bold"}
        axes.text(column + 0.5, row + 0.5, numeral(index), font, ha="center", va="center_baseline")


def _mark_gaps(axes: Axes, board: ArrayBoard, marks: Marks, points: float) -> None:
    _stroke(axes, board.mask(list(marks.supposed)), SUPPOSED, 0.2 * points, across=True)
    _stroke(axes, board.mask(list(marks.new)), HINT, 0.24 * points, across=True)
    _stroke(axes, board.mask(list(marks.gaps)), MARK, 0.2 * points, across=False)
    if marks.shut:
        rows, columns = np.divmod(marks.shut, board.plan.shape[1])
        axes.plot(columns / 2, rows / 2, "x", color=INK, markersize=0.2 * points, markeredgewidth=0.04 * points)


def _fill(axes: Axes, cells: Mask, colour: str) -> None:
    if not cells.any():
        return
    rows, columns = np.nonzero(np.diff(cells, prepend=False, append=False))
    top, left, right = rows[::2], columns[::2], columns[1::2]
    runs = np.array([(left, top), (right, top), (right, top + 1), (left, top + 1)]).transpose(2, 0, 1)
    axes.add_artist(PathPatch(Path.make_compound_path_from_polys(runs), facecolor=colour, linewidth=0))


def _stroke(axes: Axes, gaps: Mask, colour: str, thickness: float, across: bool) -> None:
    """One line through each gap, or along it."""
    if not gaps.any():
        return
    rows, columns = np.nonzero(gaps)
    is_gap = (rows + columns) % 2 == 1
    rows, columns = rows[is_gap], columns[is_gap]
    level = (rows % 2 == 1) == across
    reach = np.array([-1, 1, np.nan])
    x, y = columns[:, None] + level[:, None] * reach, rows[:, None] + ~level[:, None] * reach
    x, y = x.clip(-0.7, gaps.shape[1] - 0.3), y.clip(-0.7, gaps.shape[0] - 0.3)
    axes.plot(x.ravel() / 2, y.ravel() / 2, color=colour, linewidth=thickness, solid_capstyle="round")


def _draw_raster(board: ArrayBoard, steps: Mask | None, axes: Axes) -> None:
    """A route is shaded from its first cell to its last. A bare board shows its walls."""
    height, width = board.cells.shape
    if steps is None:
        image, palette = np.select([board.plan == WALL, board.plan == DOOR], [0.0, 0.6], 1.0), "gray"
        image[1::2, 1::2][~board.cells] = 0.4
    else:
        image, palette = np.full((height, width), np.nan), "viridis"
        image.flat[walk(board, steps)] = np.arange(board.size) / board.size
    every = figures.stride((2 * max(image.shape),)) | 1  # odd, so that it meets cells and gaps alike
    figures.show_image(axes, image[::every, ::every], board.cells.shape, cmap=palette, vmin=0, vmax=1)
