"""ESRI and GRASS ASCII grids: a header of keys and values, then the cells, wrapped in any way."""

import math
import re

import numpy as np

from solver.core.arrays import Array
from solver.core.raster import Place, Raster
from solver.reading import places, size_limits
from solver.reading.page import Page
from solver.reading.values import NUMBER, read_wrapped

ENTRY = re.compile(
    r"\s*(ncols|nrows|[xy]ll(?:corner|center)|cellsize|d[xy]|nodata_value|byteorder"
    r"|north|south|east|west|rows|cols|null(?=\s*:)|type|multiplier)(?:\s*[:=]\s*|\s+)(\S+)\s*",
    re.IGNORECASE,
)
SAME_KEYS = {"rows": "nrows", "cols": "ncols", "null": "nodata_value"}
ANGLE = re.compile(r"([\d.]+)(?::([\d.]+))?(?::([\d.]+))?([NSEW])", re.IGNORECASE)
NO_DATA = "-inf", "inf", "null", "NULL", "*"  # whatever the header says
ESRI_DEFAULT = "-9999"


class Header:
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
    header = Header(page)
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
    """If this takes off a row with a slip in it, the header's count shows that."""
    words = [word for word in line[:2000].split() if word not in no_data]
    return not all(NUMBER.match(word) for word in words) and not re.match(r"\s*[-+.\d]+\s+[-+.\d]+\s", line)


def without_no_data(heights: Array, no_data: float) -> Array:
    """A NODATA that was a float32 is often printed with other digits in the header than in the grid."""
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


def _place(header: Header, shape: tuple[int, int]) -> Place | None:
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
