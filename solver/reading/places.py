"""Where a grid in a text file lies. Such a file gives coordinates, but does not say in which system."""

import os
import re
from pathlib import Path

from solver.core.raster import Place
from solver.core.source import Source

LARGEST_IN_DEGREES = 0.1  # a cell's side


def of_text_grid(
    source: Source, corner: tuple[float, float], cell: tuple[float, float], shape: tuple[int, int]
) -> Place:
    """`corner` is the lower left one. The system is that of a .prj file beside the grid, as in a GIS."""
    (west, south), (width, height) = corner, cell
    east, north = west + shape[1] * width, south + shape[0] * height
    transform = width, 0.0, west, 0.0, -height, north
    if crs := _projection(source.name):
        return Place(transform, crs.upper().startswith("GEOG"), crs)
    on_the_globe = west > -181 and east < 361 and south > -91 and north < 91
    at_the_origin = abs(west) < width and abs(south) < height
    degrees = on_the_globe and not at_the_origin and max(cell) < LARGEST_IN_DEGREES
    if degrees:
        source.notes.append("took the coordinates for degrees; if they are not, give --cell-size")
    return Place(transform, degrees)


def _projection(name: str) -> str:
    beside = re.sub(r"\.\w+$", "", name) + ".prj"
    if not (os.path.isfile(name) and os.path.isfile(beside) and os.access(beside, os.R_OK)):
        return ""
    with Path(beside).open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(100_000).strip()
    return text if re.match(r"(?i)(GEOG|PROJ)CR?S\[", text) else ""
