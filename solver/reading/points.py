"""XYZ files: a line for each point of a regular grid, with its x, its y and its height."""

from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Ints
from solver.core.raster import Raster
from solver.reading import places, size_limits
from solver.reading.labels import Header, axes
from solver.reading.page import Page

SAMPLE = 50_000  # points from which the spacing is found
SLACK = 0.05  # of a cell, for coordinates that were rounded


class Axis(NamedTuple):
    low: float
    step: float
    length: int
    places: Ints  # of each point, in steps from `low`


def as_points(page: Page, table: Array, header: Header | None) -> Raster | None:
    """None if the three columns are rather a narrow terrain. If the file says otherwise, it is refused."""
    source, order = page.source, axes(header.names) if header else []
    declared = bool(order) or source.name.lower().endswith(".xyz")
    x, y, heights = (table[:, column] for column in order or range(3))
    if not declared and (len(table) < 4 or _repeats(table[:1000, :2])):
        return None
    x, y, heights = _in_rows(x, y, heights)
    across, up = _axis(x), _axis(y)
    if across is None or up is None:
        if declared:
            raise page.error(
                "these points do not lie on a regular grid; make a raster of them first, as gdal_grid does"
            )
        return None
    cells = across.length * up.length
    are_digits = bool(np.isin(table[:1000, :2], range(10)).all())
    may_have_gaps = not are_digits and len(table) > 4
    if not declared and (min(across.length, up.length) < 2 or len(table) < (cells / 2 if may_have_gaps else cells)):
        return None
    if not declared and are_digits and cells < 9:  # chance makes such terrains
        source.notes.append("took the three columns for heights; if they are points, put `x y z` above them")
        return None

    size_limits.require_cells(up.length, across.length)
    spots = (up.length - 1 - up.places) * across.length + across.places
    taken = np.zeros(cells, bool)
    taken[spots] = True
    if np.count_nonzero(taken) < len(table):
        raise page.error(
            "these lines look like x y z points, but two of them are in one place; keep one height for each"
        )
    grid = np.empty(cells, table.dtype) if len(table) == cells else np.full(cells, np.nan)
    grid[spots] = heights
    source.notes.append("took the lines for x y z points, with north at the top")
    width, height = across.step or up.step or 1, up.step or across.step or 1
    corner, shape = (across.low - width / 2, up.low - height / 2), (up.length, across.length)
    return Raster(grid.reshape(shape), places.of_text_grid(source, corner, (width, height), shape))


def _in_rows(x: Array, y: Array, heights: Array) -> tuple[Array, Array, Array]:
    """Points mostly come row by row. Then one row of x and one column of y say all, and are much less work."""
    width = int(np.argmax(y[:SAMPLE] != y[0]))
    if width and len(y) % width == 0:
        xs, ys = x.reshape(-1, width), y.reshape(-1, width)
        if (xs == xs[:1]).all() and (ys == ys[:, :1]).all():
            return xs[:1], ys[:, :1], heights.reshape(-1, width)
    return x, y, heights


def _repeats(pairs: Array) -> bool:
    return len(set(map(tuple, pairs.tolist()))) < len(pairs)


def _axis(coordinates: Array) -> Axis | None:
    """None unless all lie at whole steps from the lowest."""
    shape, coordinates = coordinates.shape, coordinates.astype(float).ravel()
    low, high = float(coordinates.min()), float(coordinates.max())
    if not np.isfinite(high - low):
        return None
    if low == high:
        return Axis(low, 0, 1, np.zeros(shape, np.intp))
    # Whichever way the points run, these hold two neighbours.
    sample = np.concatenate((coordinates[:SAMPLE], coordinates[:: len(coordinates) // SAMPLE + 1], [low, high]))
    gaps = np.diff(np.unique(sample))
    steps = round((high - low) / gaps[gaps < 1.5 * gaps.min()].mean())
    if steps > 10 * len(coordinates):
        return None
    step = (high - low) / steps
    coordinates -= low
    coordinates /= step
    nearest = np.rint(coordinates)
    coordinates -= nearest
    if max(coordinates.max(), -coordinates.min()) > SLACK:
        return None
    return Axis(low, step, steps + 1, nearest.astype(np.intp).reshape(shape))
