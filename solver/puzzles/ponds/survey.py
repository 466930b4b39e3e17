"""Facts about each pond, in the order of the labels."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from solver.core.arrays import Array, Ints
from solver.puzzles.ponds.terrain import Terrain

CHUNK = 1 << 16  # cells, which stay in the processor's cache
EQUATOR, ECCENTRICITY_SQUARED = 6_378_137.0, 0.006_694_379_990_14  # of WGS 84; the radius is in metres


def sizes(labels: Ints) -> Ints:
    flat = labels.ravel()
    counts = np.zeros(int(flat.max(initial=0)) + 1, np.int64)
    for start in range(0, len(flat), CHUNK):
        part = flat[start : start + CHUNK]
        np.add.at(counts, part.compress(part > 0), 1)
    return counts[1:]


def ponds(terrain: Terrain, labels: Ints) -> list[dict[str, Any]]:
    """Each pond's label, its size, the first and last cell of its bounding box, and its measures."""
    return [
        {
            "label": label,
            "size": size,
            "bbox": [[top, left], [bottom, right]],
            "area": area,
            "max_depth": depth,
            "volume": volume,
        }
        for label, size, area, depth, volume, top, left, bottom, right in _rows(terrain, labels)
    ]


def csv(terrain: Terrain, labels: Ints) -> str:
    header = "label,size,area,max_depth,volume,first_row,first_column,last_row,last_column\n"
    return header + "".join("%d,%d,%.12g,%.12g,%.12g,%d,%d,%d,%d\n" % row for row in _rows(terrain, labels))  # noqa: UP031


def _rows(terrain: Terrain, labels: Ints) -> Iterator[tuple[Any, ...]]:
    size, cells = sizes(labels), np.nonzero(labels)
    pond = labels[cells] - 1
    low, high = np.full((2, len(size)), labels.size), np.zeros((2, len(size)), np.intp)
    for axis, coordinates in enumerate(cells):
        np.minimum.at(low[axis], pond, coordinates)
        np.maximum.at(high[axis], pond, coordinates)
    # The level is rounded as the heights are, so that a cell at the level has no depth.
    level = terrain.heights.dtype.type(terrain.level) if terrain.heights.dtype.kind == "f" else terrain.level
    depths = float(level) - terrain.heights[cells].astype(float)
    areas, deepest = _cell_areas(terrain, *cells), np.zeros(len(size))
    np.maximum.at(deepest, pond, depths)
    measures = np.bincount(pond, areas, len(size)), deepest, np.bincount(pond, areas * depths, len(size))
    columns = np.arange(1, len(size) + 1), size, *map(_rounded, measures), *low, *high
    return zip(*(column.tolist() for column in columns), strict=True)


def _cell_areas(terrain: Terrain, rows: Ints, columns: Ints) -> Array:
    if terrain.cell_size or not terrain.place:
        return np.full(len(rows), float(terrain.cell_size or 1) ** 2)
    a, b, _, d, e, f = terrain.place.transform
    area = abs(a * e - b * d)
    if not terrain.place.degrees:
        return np.full(len(rows), float(area))
    latitude = np.radians(d * (columns + 0.5) + e * (rows + 0.5) + f)
    # The two radii of curvature of the ellipsoid, multiplied.
    radii = EQUATOR**2 * (1 - ECCENTRICITY_SQUARED) / (1 - ECCENTRICITY_SQUARED * np.sin(latitude) ** 2) ** 2
    square_metres: Array = area * math.radians(1) ** 2 * radii * abs(np.cos(latitude))
    return square_metres


def _rounded(values: Array) -> Array:
    """To twelve digits, which hides what adding up floats leaves behind."""
    scale = 10.0 ** (11 - np.floor(np.log10(np.clip(values, 1e-11, 1e11))))
    rounded: Array = np.rint(values * scale) / scale
    return rounded
