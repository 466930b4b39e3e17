"""The roof as flat, convex faces: drawn, or as a closed solid in an OBJ file, where each edge has exactly two faces.

Convex faces come out right however a program cuts them into triangles.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from solver.core.arrays import Ints
from solver.output import figures
from solver.puzzles.roof.footprint import Footprint
from solver.puzzles.roof.surface import heights

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Point = tuple[int, int]  # row and column, in half cells
Vertex = tuple[float, float, float]  # row, column and height, in half cells

SHADES = "#f0b48f", "#a84a32", "#dd8a63", "#c2633f"  # north, south, west, east: lit from the top left
INK = "#3b2018"
LONGEST_SIDE_WITH_FACES = 120  # a larger roof is drawn as an image


def faces(height: Ints) -> Iterator[tuple[int, list[Point]]]:
    """Each face's side (0 to 3: north, south, west, east) and corners, anticlockwise from above."""
    for side, (lattice, across) in enumerate(((height, False), (-height, False), (height.T, True), (-height.T, True))):
        for corners in _rising_faces(lattice):
            yield side, [(column, row) for row, column in reversed(corners)] if across else corners


def _rising_faces(height: Ints) -> Iterator[list[Point]]:
    """The faces that rise along the rows, put together from strips half a cell wide."""
    growing: dict[tuple[int, int, int], tuple[list[Point], list[Point], int, int]] = {}
    for column, top, bottom, next_top, next_bottom in _strips(height).tolist():
        top_slope, bottom_slope = next_top - top, next_bottom - bottom
        upper, lower, was_top, was_bottom = growing.get((column, top, bottom), ([], [], 2, -2))
        if top < bottom and top_slope >= was_top and bottom_slope <= was_bottom:
            del growing[column, top, bottom]
            for chain, straight in (upper, top_slope == was_top), (lower, bottom_slope == was_bottom):
                if straight:
                    chain.pop()
        else:
            upper, lower = [(top, column)], [(bottom, column)]
        upper.append((next_top, column + 1))
        lower.append((next_bottom, column + 1))
        if next_top == next_bottom:
            yield list(dict.fromkeys(lower + upper[::-1]))
        else:
            growing[column + 1, next_top, next_bottom] = upper, lower, top_slope, bottom_slope
    for upper, lower, _, _ in growing.values():
        yield list(dict.fromkeys(lower + upper[::-1]))


def _strips(height: Ints) -> Ints:
    """Each strip's column, the rows at which its left side begins and ends, and the same for its right side."""
    height = height.T
    rising = np.diff(height, axis=1) == 1
    left, right, level = rising[:-1], rising[1:], height[:-1] == height[1:]
    inside = left | right
    joined = np.pad(inside[:, :-1] & inside[:, 1:] & level[:, 1:-1], ((0, 0), (1, 1)))
    column, first = np.nonzero(inside & ~joined[:, :-1])
    last = np.nonzero(inside & ~joined[:, 1:])[1]
    ends = [column]
    for side in left, right:  # a strip that ends in a diagonal is half a cell shorter on one side
        ends.append(first + ~(level[column, first] | side[column, first]))
        ends.append(last + 1 - ~(level[column, last + 1] | side[column, last]))
    return np.column_stack(ends)


def obj(footprint: Footprint, depth: Ints) -> str:
    """Writes an OBJ file in the unit of the cell size. y is up, x runs along the rows and z down the columns."""
    roof = list(_seamless_faces(heights(depth, 2)))
    # The floor is the roof pressed flat, so the two meet in the same edges.
    floor = [[(row, column, 0.0) for row, column, _ in reversed(face)] for face in roof]
    number: dict[Vertex, int] = {}
    lines = [
        "f " + " ".join(str(number.setdefault(vertex, len(number) + 1)) for vertex in face) for face in roof + floor
    ]
    run, rise = footprint.cell_size / 2, footprint.cell_size * footprint.slope / 2
    vertices = [f"v {column * run:.12g} {height * rise:.12g} {row * run:.12g}" for row, column, height in number]
    return "".join(f"{line}\n" for line in vertices + lines)


def _seamless_faces(height: Ints) -> Iterator[list[Vertex]]:
    """A face with another's corner on one of its sides is cut into triangles round its centre."""
    polygons = [corners for _, corners in faces(height)]
    all_corners = {point for corners in polygons for point in corners}
    for corners in polygons:
        outline: list[Vertex] = [
            (*point, height.item(point)) for point in _points_round(corners) if point in all_corners
        ]
        if len(outline) == len(corners):
            yield outline
            continue
        row, column, level = (sum(values) / len(outline) for values in zip(*outline, strict=True))
        for vertex, following in zip(outline, outline[1:] + outline[:1], strict=True):
            yield [vertex, following, (row, column, level)]


def _points_round(corners: list[Point]) -> Iterator[Point]:
    """Every point of the lattice on a face's sides, which are straight or diagonal."""
    for (row, column), (next_row, next_column) in zip(corners, corners[1:] + corners[:1], strict=True):
        length = max(abs(next_row - row), abs(next_column - column))
        down, right = (next_row - row) // length, (next_column - column) // length
        for step in range(length):
            yield row + step * down, column + step * right


def draw(footprint: Footprint, depth: Ints | None, axes: "Axes") -> None:
    from matplotlib.collections import PolyCollection
    from matplotlib.colors import ListedColormap

    rows, columns = footprint.covered.shape
    points = figures.canvas(axes, rows, columns)
    if not footprint.covered.any():
        return
    if depth is not None and max(rows, columns) <= LONGEST_SIDE_WITH_FACES:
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
        image = np.select([down > 0, down < 0, right > 0, inside], [0, 1, 2, 3], 4).astype(np.uint8)
    every = figures.stride(image.shape)
    palette = ListedColormap([*SHADES, "white"])
    figures.show_image(axes, image[::every, ::every], (rows, columns), cmap=palette, vmin=0, vmax=4)


def _creases(polygons: tuple[list[Point], ...], sides: tuple[int, ...]) -> list[list[float]]:
    """The x and y of the faces' outlines, without the cuts that only part one slope into convex pieces."""
    xs: list[float] = []
    ys: list[float] = []
    for side, corners in zip(sides, polygons, strict=True):
        for (row, column), (next_row, next_column) in zip(corners, corners[1:] + corners[:1], strict=True):
            if column != next_column if side < 2 else row != next_row:
                xs += column / 2, next_column / 2, np.nan
                ys += row / 2, next_row / 2, np.nan
    return [xs, ys]
