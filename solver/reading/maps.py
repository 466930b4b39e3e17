"""Text that says where its heights lie on the map.

ESRI and GRASS ASCII grids have a header of keys and values, then the cells, wrapped in any way. An XYZ file has a line
for each point of a regular grid.
"""

import math
import re
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Ints
from solver.core.source import Place, Raster
from solver.reading import places, size_limits
from solver.reading.labels import axes
from solver.reading.page import JUDGED_CHARACTERS, Page
from solver.reading.values import NUMBER, read_wrapped

ENTRY = re.compile(
    r"\s*(ncols|nrows|[xy]ll(?:corner|center)|cellsize|d[xy]|nodata_value|byteorder"
    r"|north|south|east|west|rows|cols|null(?=\s*:)|type|multiplier)(?:\s*[:=]\s*|\s+)(\S+)\s*",
    re.IGNORECASE,
)
SAME_KEYS = {"rows": "nrows", "cols": "ncols", "null": "nodata_value"}
ANGLE = re.compile(r"([\d.]+)(?::([\d.]+))?(?::([\d.]+))?([NSEW])", re.IGNORECASE)
NO_DATA = "-inf", "inf", "null", "NULL", "*"  # These mean missing data, whatever the header says.
ESRI_DEFAULT = "-9999"

SAMPLED_POINTS = 50_000  # The spacing of a grid is found from so many of its points.
MOST_OFF_GRID = 0.05  # A rounded coordinate may miss its grid line by this part of a cell.


class GisHeader:
    def __init__(self, page: Page) -> None:
        self.source, self.entries = page.source, dict[str, tuple[str, int]]()
        while found := ENTRY.fullmatch(page.top):
            key = SAME_KEYS.get(found[1].lower(), found[1].lower())
            if key in self.entries:
                raise page.error(f"the header gives {found[1]} twice; keep one grid in a file")
            self.entries[key] = found[2], page.start
            self.end = page.start
            page.take_top()

    def word(self, key: str, default: str = "") -> str:
        return self.entries[key][0] if key in self.entries else default

    def number(self, key: str, default: float | None = None) -> float:
        if key not in self.entries and default is not None:
            return default
        word = self.word(key).replace(",", ".")
        if (angle := ANGLE.fullmatch(word)) and all(NUMBER.fullmatch(part) for part in angle.groups("0")[:3]):
            size = sum(float(part) / 60**place for place, part in enumerate(angle.groups("0")[:3]))
            return -size if angle[4].upper() in "SW" else size
        self.require(key, bool(NUMBER.fullmatch(word)) and math.isfinite(float(word)), "a number")
        return float(word)

    def count(self, key: str) -> int:
        self.require(key, bool(re.fullmatch("[1-9][0-9]{0,17}", self.word(key))), "a whole number above 0")
        return int(self.word(key))

    def require(self, key: str, holds: bool, what: str) -> None:
        if not holds:
            raise self.source.error(f"the header needs {key} with {what}", self.entries.get(key, ("", self.end))[1])


def read_esri(page: Page) -> Raster:
    page.take_titles(lambda line: ENTRY.fullmatch(line) or not _is_prose(line, ()))
    if not ENTRY.fullmatch(page.top):
        raise page.error("expected the header, such as `ncols 5`, before any values")
    header = GisHeader(page)
    shape = header.count("nrows"), header.count("ncols")
    size_limits.require_cells(*shape)
    no_data = header.word("nodata_value", "*" if "north" in header.entries else ESRI_DEFAULT)
    is_numeric = bool(NUMBER.fullmatch(no_data.replace(",", ".")))
    words = NO_DATA if is_numeric else (no_data, *NO_DATA)
    page.take_captions(lambda line: not _is_prose(line, words))

    values = read_wrapped(page, words)
    if len(values) != shape[0] * shape[1]:
        raise page.source.error(
            f"the header promises {shape[0]} rows of {shape[1]} values, but {len(values)} values follow. "
            "Is the file cut short, or a value missing?",
            _first_odd_line(page, shape[1]),
        )
    heights = values.reshape(shape)
    if is_numeric:
        heights = without_no_data(heights, float(no_data.replace(",", ".")))
    if (multiplier := header.number("multiplier", 1)) != 1:
        heights = (heights * multiplier).round(10)
    return Raster(heights, _place(header, shape))


def _is_prose(line: str, no_data: tuple[str, ...]) -> bool:
    """Whether a line is no row. If a mistyped row is taken for prose, the header's count of rows will show that."""
    words = [word for word in line[:JUDGED_CHARACTERS].split() if word not in no_data]
    return not all(NUMBER.match(word) for word in words) and not re.match(r"\s*[-+.\d]+\s+[-+.\d]+\s", line)


def without_no_data(heights: Array, no_data: float) -> Array:
    """Turn NODATA into NaN. A near value counts too, as a float32 is often printed with other digits in the header."""
    slack = abs(no_data) * (1e-5 if abs(no_data) > 1e30 else 2**-23)
    near = heights <= no_data + slack
    if near.any():
        near &= heights >= no_data - slack
    if near.any():
        heights = heights.astype(float, copy=False)
        np.putmask(heights, near, np.nan)
    return heights


def _first_odd_line(page: Page, width: int) -> int:
    lines = re.compile(r"\S.*").finditer(page.text, page.start, page.end)
    return next((line.start() for line in lines if len(line[0].split()) != width), page.end - len(page.bottom))


def _place(header: GisHeader, shape: tuple[int, int]) -> Place | None:
    if "north" in header.entries:
        west, south = header.number("west"), header.number("south")
        width, height = (header.number("east") - west) / shape[1], (header.number("north") - south) / shape[0]
        header.require("north", min(width, height) > 0, "more than south, and east with more than west")
    elif "cellsize" in header.entries or "dx" in header.entries:
        keys = ("dx", "dy") if "dx" in header.entries else ("cellsize", "cellsize")
        width, height = map(header.number, keys)
        header.require(keys[0], min(width, height) > 0, "a number above 0")
        west = header.number("xllcorner", header.number("xllcenter", width / 2) - width / 2)
        south = header.number("yllcorner", header.number("yllcenter", height / 2) - height / 2)
    else:
        return None
    return places.of_text_grid(header.source, (west, south), (width, height), shape)


class Axis(NamedTuple):
    low: float
    step: float
    length: int
    places: Ints  # of each point, in steps from `low`


def as_points(page: Page, table: Array, names: tuple[str, ...]) -> Raster | None:
    """Three columns as x y z points on a grid, or None if they are rather a narrow terrain.

    If the header or the file's name says that they are points, and they form no grid, they are refused.
    """
    source, order = page.source, axes(names)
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
    """If the points come row by row, as most do, keep only one row of x and one column of y, to save work."""
    width = int(np.argmax(y[:SAMPLED_POINTS] != y[0]))
    if width and len(y) % width == 0:
        xs, ys = x.reshape(-1, width), y.reshape(-1, width)
        if (xs == xs[:1]).all() and (ys == ys[:, :1]).all():
            return xs[:1], ys[:, :1], heights.reshape(-1, width)
    return x, y, heights


def _repeats(pairs: Array) -> bool:
    return len(set(map(tuple, pairs.tolist()))) < len(pairs)


def _axis(coordinates: Array) -> Axis | None:
    """The evenly spaced axis that the coordinates lie on, or None if there is none."""
    shape, coordinates = coordinates.shape, coordinates.astype(float).ravel()
    low, high = float(coordinates.min()), float(coordinates.max())
    if not np.isfinite(high - low):
        return None
    if low == high:
        return Axis(low, 0, 1, np.zeros(shape, np.intp))
    # This sample has two neighbouring coordinates, whether the points run by rows or by columns.
    sample = np.concatenate(
        (coordinates[:SAMPLED_POINTS], coordinates[:: len(coordinates) // SAMPLED_POINTS + 1], [low, high])
    )
    gaps = np.diff(np.unique(sample))
    steps = round((high - low) / gaps[gaps < 1.5 * gaps.min()].mean())
    if steps > 10 * len(coordinates):
        return None
    step = (high - low) / steps
    coordinates -= low
    coordinates /= step
    nearest = np.rint(coordinates)
    coordinates -= nearest
    if max(coordinates.max(), -coordinates.min()) > MOST_OFF_GRID:
        return None
    return Axis(low, step, steps + 1, nearest.astype(np.intp).reshape(shape))
