"""From one depth a cell to heights on a finer lattice, and the roof's measures.

A point of a cell of depth d is d-1 cells high, plus its distance to the nearest shallower neighbour of that
cell. So a table over the eight neighbours gives a cell's whole tile.
"""

import math
from functools import cache

import numpy as np

from solver.core.arrays import Array, Ints
from solver.puzzles.roof.footprint import Footprint

NEIGHBOURS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def heights(depth: Ints, fineness: int) -> Ints:
    """The height at `fineness` points a cell, and on the far borders, in steps of that lattice."""
    rows, columns = depth.shape
    padded = np.pad(depth, ((1, 2), (1, 2))).astype(np.int16)
    own = padded[1:-1, 1:-1]
    shallower = np.zeros(own.shape, np.uint8)
    for bit, (down, right) in enumerate(NEIGHBOURS):
        shallower |= (padded[1 + down : rows + 2 + down, 1 + right : columns + 2 + right] < own).view(np.uint8) << bit
    base = np.repeat(fineness * (own - 1), fineness, axis=1)
    lattice = np.empty((rows + 1, fineness, (columns + 1) * fineness), np.int16)
    for row, table in enumerate(_tiles(fineness)):
        np.add(table.take(shallower, axis=0).reshape(base.shape), base, out=lattice[:, row])
    return lattice.reshape(-1, base.shape[1])[: rows * fineness + 1, : columns * fineness + 1]


@cache
def _tiles(fineness: int) -> Ints:
    """By row of the tile, set of shallower neighbours, and column: the distance to the nearest of them."""
    steps = np.arange(fineness)
    away = {-1: steps, 0: 0 * steps, 1: fineness - steps}
    tiles = np.full((256, fineness, fineness), fineness, np.int16)  # an open cell has none, and comes to 0
    for bit, (down, right) in enumerate(NEIGHBOURS):
        having = np.arange(256) >> bit & 1 == 1
        tiles[having] = np.minimum(tiles[having], np.maximum.outer(away[down], away[right]))
    return np.ascontiguousarray(tiles.transpose(1, 0, 2))


def height_map(footprint: Footprint, depth: Ints) -> Array:
    return heights(depth, 4) * np.float32(footprint.slope * footprint.cell_size / 4)


def measures(footprint: Footprint, depth: Ints) -> dict[str, float]:
    """What a roofer orders by: areas and lengths, in the unit of the cell size."""
    # Every crease runs along the sides and diagonals of half cells.
    height, half, slope = heights(depth, 2), footprint.cell_size / 2, footprint.slope
    a, b, c, d = height[:-1, :-1], height[:-1, 1:], height[1:, :-1], height[1:, 1:]
    # A creased square has three corners of one height. The fourth is higher on a hip, and lower in a valley.
    odd_corner = (a + d - b - c) * np.where(b == c, np.int16(1), np.int16(-1))
    diagonal = half * math.sqrt(2 + slope**2)
    covered = np.pad(footprint.covered, 1)
    plan_area = np.count_nonzero(covered) * footprint.cell_size**2
    values = {
        "pitch": footprint.pitch,
        "cell_size": footprint.cell_size,
        "plan_area": plan_area,
        "sloped_area": plan_area * math.hypot(1, slope),
        "top_height": int(height.max()) * half * slope,
        "eaves": sum(np.count_nonzero(np.diff(covered, axis=axis)) for axis in (0, 1)) * footprint.cell_size,
        "ridges": (_level_ridges(height) + _level_ridges(height.T)) * half,
        "hips": np.count_nonzero(odd_corner > 0) * diagonal,
        "valleys": np.count_nonzero(odd_corner < 0) * diagonal,
    }
    return {name: float(f"{value:.12g}") for name, value in values.items()}


def _level_ridges(height: Ints) -> int:
    """How many level steps along the rows have the roof falling away on both sides."""
    own = height[1:-1]
    north, south = height[:-2] < own, height[2:] < own
    level = own[:, :-1] == own[:, 1:]
    return int(np.count_nonzero(level & (north[:, :-1] | north[:, 1:]) & (south[:, :-1] | south[:, 1:])))
