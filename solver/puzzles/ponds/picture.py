"""Draws ponds on their terrain with matplotlib."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba_array

from solver.core.arrays import Ints
from solver.output import figures
from solver.puzzles.ponds import survey
from solver.puzzles.ponds.terrain import Terrain

LAND = "#e9e6cf", "#c9bd8f", "#9a8560", "#5f4f3c"  # from low to high
WATERS = "#1f6fb2", "#17a3a8", "#5a54b8", "#3f97e0", "#0d4f78", "#2c8c76", "#8163c9"
MOST_FOR_SIZES = 40  # cells along a side, up to which each pond shows its size


def draw(terrain: Terrain, labels: Ints | None, axes: Axes) -> None:
    rows, columns = terrain.water.shape
    points = figures.canvas(axes, rows, columns, margin=0)
    if not terrain.water.size:
        return
    every = figures.stride((2 * max(rows, columns),))
    heights = np.ma.masked_invalid(terrain.heights[::every, ::every].astype(float))
    image = LinearSegmentedColormap.from_list("land", LAND, 32)(Normalize()(heights), bytes=True)
    shown = (terrain.water if labels is None else labels)[::every, ::every].astype(np.int64)
    image[shown > 0] = (255 * to_rgba_array(WATERS))[(shown[shown > 0] - 1) % len(WATERS)]
    figures.show_image(axes, image, (rows, columns))
    if labels is not None and max(rows, columns) <= MOST_FOR_SIZES:
        for label, size in enumerate(survey.sizes(labels), 1):
            cells = np.argwhere(labels == label)
            row, column = cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()] + 0.5
            axes.text(
                column, row, str(size), color="white", size=0.42 * points, ha="center", va="center", weight="bold"
            )
