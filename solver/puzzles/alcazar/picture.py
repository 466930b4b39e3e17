"""Draws a board with matplotlib: by its shapes, or as an image if it is too large for lines."""

import numpy as np
from matplotlib.axes import Axes

from solver.core.arrays import Mask
from solver.output import figures, picture
from solver.puzzles.alcazar.board import DOOR, WALL, ArrayBoard
from solver.puzzles.alcazar.check import walk
from solver.puzzles.alcazar.pencil import to_board

LONGEST_SIDE_WITH_LINES = 160  # on a longer side, lines are too thin to see


def draw(board: ArrayBoard, steps: Mask | None, axes: Axes) -> None:
    if max(board.cells.shape) > LONGEST_SIDE_WITH_LINES:
        _draw_raster(board, steps, axes)
    else:
        picture.draw(to_board(board, steps), axes)


def _draw_raster(board: ArrayBoard, steps: Mask | None, axes: Axes) -> None:
    """A route is shaded from its first cell to its last. A bare board shows its walls."""
    height, width = board.cells.shape
    figures.canvas(axes, height, width, margin=0.6)
    if steps is None:
        image, palette = np.select([board.plan == WALL, board.plan == DOOR], [0.0, 0.6], 1.0), "gray"
        image[1::2, 1::2][~board.cells] = 0.4
    else:
        image, palette = np.full((height, width), np.nan), "viridis"
        image.flat[walk(board, steps)] = np.arange(board.size) / board.size
    every = figures.stride((2 * max(image.shape),)) | 1  # odd, so that it meets cells and gaps alike
    figures.show_image(axes, image[::every, ::every], board.cells.shape, cmap=palette, vmin=0, vmax=1)
