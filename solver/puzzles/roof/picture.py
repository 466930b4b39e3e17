"""Draws a shaded roof with matplotlib."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap

from solver.core.arrays import Ints
from solver.output import figures
from solver.puzzles.roof.footprint import Footprint
from solver.puzzles.roof.mesh import faces
from solver.puzzles.roof.surface import heights

SHADES = "#f0b48f", "#a84a32", "#dd8a63", "#c2633f"  # north, south, west, east: lit from the top left
INK = "#3b2018"
MOST_FOR_FACES = 120  # cells along a side


def draw(footprint: Footprint, depth: Ints | None, axes: Axes) -> None:
    rows, columns = footprint.covered.shape
    points = figures.canvas(axes, rows, columns)
    if not footprint.covered.any():
        return
    if depth is not None and max(rows, columns) <= MOST_FOR_FACES:
        height = heights(depth, 2)
        sides, polygons = zip(*faces(height), strict=True)
        shades = [SHADES[side] for side in sides]
        outlines = [np.array(corners)[:, ::-1] / 2 for corners in polygons]
        axes.add_collection(PolyCollection(outlines, facecolors=shades, edgecolors=shades, linewidths=0.3))
        axes.plot(*_creases(polygons, sides), color=INK, linewidth=max(0.035 * points, 0.3), solid_capstyle="round")
        return
    if depth is None:
        image = np.where(footprint.covered, 2, 4).astype(np.uint8)
    else:
        height = heights(depth, 2)
        down, right = np.diff(height[:, :-1], axis=0), np.diff(height[:-1], axis=1)
        inside = footprint.covered.repeat(2, axis=0).repeat(2, axis=1)
        image = np.select([down > 0, down < 0, right > 0, inside], np.arange(4, dtype=np.uint8).tolist(), 4).astype(
            np.uint8
        )
    every = figures.stride(image.shape)
    palette = ListedColormap([*SHADES, "white"])
    figures.show_image(axes, image[::every, ::every], (rows, columns), cmap=palette, vmin=0, vmax=4)


def _creases(polygons: tuple[list[tuple[int, int]], ...], sides: tuple[int, ...]) -> list[list[float]]:
    """The x and y of the faces' outlines, without the cuts that only part one slope into convex pieces."""
    xs: list[float] = []
    ys: list[float] = []
    for side, corners in zip(sides, polygons, strict=True):
        for (row, column), (next_row, next_column) in zip(corners, corners[1:] + corners[:1], strict=True):
            if column != next_column if side < 2 else row != next_row:
                xs += column / 2, next_column / 2, np.nan
                ys += row / 2, next_row / 2, np.nan
    return [xs, ys]
