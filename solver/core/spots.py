"""Arrays that have a place for every cell of a grid, and for every side and corner of a cell.

H × W cells lie on a lattice of (2H+1) × (2W+1) *spots*. A spot with two odd coordinates is a cell, one with a single
odd coordinate is a *gap* between cells, and the rest are corners.
"""

import numpy as np

from solver.core.arrays import Ints, Mask

# Indexing a lattice with these gives, for every cell, the cell itself or the gap on one of its sides.
CELLS = np.s_[1::2, 1::2]
NORTH, EAST, SOUTH, WEST = SIDES = (np.s_[:-1:2, 1::2], np.s_[1::2, 2::2], np.s_[2::2, 1::2], np.s_[1::2, :-1:2])

UPRIGHT_GAPS, LEVEL_GAPS, CORNERS = np.s_[1::2, ::2], np.s_[::2, 1::2], np.s_[::2, ::2]


def cells_beside(cells: Mask) -> Ints:
    """For each gap of the lattice, how many cells it touches."""
    height, width = cells.shape
    counts = np.zeros((2 * height + 1, 2 * width + 1), np.uint8)
    for side in SIDES:
        counts[side] += cells
    return counts
