"""A grid of heights, and which of its cells are water."""

from typing import NamedTuple

from solver.core.arrays import Array, Mask
from solver.core.raster import Place


class Terrain(NamedTuple):
    heights: Array  # NaN where there is no data
    water: Mask
    diagonal: bool = True  # whether water joins across corners
    level: float = 0  # of the water's surface
    place: Place | None = None
    cell_size: float | None = None  # the user's, which goes before that of the place
    symbol: str | None = None  # what stood for water, in a grid of characters
