"""What a roofer orders by: areas and lengths, in the unit of the cell size."""

import math

import numpy as np

from solver.core.arrays import Ints
from solver.puzzles.roof.footprint import Footprint
from solver.puzzles.roof.surface import heights


def measures(footprint: Footprint, depth: Ints) -> dict[str, float]:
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
