"""What is reported of the ponds: their map, sizes and measures, as text, CSV, TIFF and a picture."""

import io
import re
from collections.abc import Iterator
from string import ascii_letters
from typing import TYPE_CHECKING, Any

import numpy as np

from solver.core.arrays import Array, Ints
from solver.core.puzzle import Style
from solver.errors import InputError
from solver.output import figures
from solver.puzzles.ponds.terrain import Terrain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLOURS = 36, 33, 35, 32, 34, 31, 96, 93, 95, 92, 94, 91
CELLS_AT_A_TIME = 1 << 16  # so many fit the processor's cache
NO_DATA = -1
NO_DATA_TAG = 42113  # the TIFF tag in which GDAL looks for that value

EARTHS = "#e9e6cf", "#c9bd8f", "#9a8560", "#5f4f3c"  # from low to high
WATERS = "#1f6fb2", "#17a3a8", "#5a54b8", "#3f97e0", "#0d4f78", "#2c8c76", "#8163c9"
LONGEST_SIDE_WITH_SIZES = 40  # in a larger picture, the size of a pond would be too small to read


def ponds_text(terrain: Terrain, labels: Ints | None, style: Style) -> str:
    if labels is None:
        return "".join(" ".join(map(str, row)) + "\n" for row in terrain.heights.tolist())
    if not labels.size:
        return "\n"
    grid = _names(int(labels.max())).take(labels, axis=0)
    grid[:, -1, -1] = ord("\n")
    text = grid.tobytes().decode()
    if style.colour:
        text = re.sub("[a-zA-Z]+", _coloured, text)
    return text + sizes_line(terrain, labels)


def sizes_line(terrain: Terrain, labels: Ints) -> str:
    distinct, counts = np.unique(sizes(labels), return_counts=True)
    pairs = zip(distinct.tolist(), counts.tolist(), strict=True)
    return "".join(f"{size} " * count for size, count in pairs)[:-1] + "\n"


def _names(ponds: int) -> Array:
    """A row of bytes for land and for each pond: as many letters as it takes to name them all, and a space."""
    base, letters = len(ascii_letters), 1
    while base**letters < ponds:
        letters += 1
    names = np.full((ponds + 1, letters + 1), ord(" "), np.uint8)
    names[0, :-1] = ord(".")
    digits = np.arange(ponds)[:, None] // base ** np.arange(letters)[::-1] % base
    names[1:, :-1] = np.frombuffer(ascii_letters.encode(), np.uint8)[digits]
    return names


def _coloured(name: re.Match[str]) -> str:
    return f"\033[1;{COLOURS[sum(map(ascii_letters.index, name[0])) % len(COLOURS)]}m{name[0]}\033[0m"


def sizes(labels: Ints) -> Ints:
    flat = labels.ravel()
    counts = np.zeros(int(flat.max(initial=0)) + 1, np.int64)
    for start in range(0, len(flat), CELLS_AT_A_TIME):
        part = flat[start : start + CELLS_AT_A_TIME]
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
    from solver.reading import places

    return places.cell_areas(terrain.place, terrain.water.shape, rows, columns)


def _rounded(values: Array) -> Array:
    """Rounds to twelve digits, which hides the error of adding up floats."""
    scale = 10.0 ** (11 - np.floor(np.log10(np.clip(values, 1e-11, 1e11))))
    rounded: Array = np.rint(values * scale) / scale
    return rounded


def tiff(terrain: Terrain, labels: Ints) -> bytes:
    """Writes the labels as a picture. If the terrain had a place on the map, they get the same."""
    from PIL import Image

    from solver.reading.gis import geotiff

    if not labels.size:
        raise InputError("a TIFF file cannot hold a grid with no cells")
    missing = np.isnan(terrain.heights)
    values = np.where(missing, NO_DATA, labels).astype(np.int32, copy=False)
    if terrain.place:
        return geotiff(values, terrain.place, NO_DATA)
    stream = io.BytesIO()
    tags = {NO_DATA_TAG: str(NO_DATA)} if missing.any() else {}
    Image.fromarray(values).save(stream, "TIFF", tiffinfo=tags)
    return stream.getvalue()


def draw(terrain: Terrain, labels: Ints | None, axes: "Axes") -> None:
    from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba_array

    rows, columns = terrain.water.shape
    points = figures.canvas(axes, rows, columns, margin=0)
    if not terrain.water.size:
        return
    every = figures.stride((2 * max(rows, columns),))
    heights = np.ma.masked_invalid(terrain.heights[::every, ::every].astype(float))
    image = LinearSegmentedColormap.from_list("land", EARTHS, 32)(Normalize()(heights), bytes=True)
    shown = (terrain.water if labels is None else labels)[::every, ::every].astype(np.int64)
    image[shown > 0] = (255 * to_rgba_array(WATERS))[(shown[shown > 0] - 1) % len(WATERS)]
    figures.show_image(axes, image, (rows, columns))
    if labels is not None and max(rows, columns) <= LONGEST_SIDE_WITH_SIZES:
        for label, size in enumerate(sizes(labels), 1):
            cells = np.argwhere(labels == label)
            row, column = cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()] + 0.5
            axes.text(
                column, row, str(size), color="white", size=0.42 * points, ha="center", va="center", weight="bold"
            )
