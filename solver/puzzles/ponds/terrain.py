"""A grid of heights, and which of its cells are water."""

from typing import NamedTuple

from solver.core.arrays import Array, Mask


class Terrain(NamedTuple):
    heights: Array  # NaN where there is no data
    water: Mask
    diagonal: bool = True  # whether water joins across corners
