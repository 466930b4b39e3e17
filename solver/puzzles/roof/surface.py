"""Turns the cells' depths into heights on a finer lattice, and those into the roof's measures and its text.

A point of a cell of depth d is d-1 cells high, plus its distance to the nearest shallower neighbour of that
cell. So a table over the eight neighbours gives a cell's whole tile.
"""

import math
from functools import cache
from itertools import product

import numpy as np

from solver.core.arrays import Array, Ints
from solver.core.puzzle import Style
from solver.puzzles.roof.footprint import Footprint

NEIGHBOURS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]

# Each key says whether a hip or valley leaves a point to the north-west, north-east, south-west and south-east.
CREASES = {"1111": "X", "1100": "V", "0011": "^", "1010": ">", "0101": "<", "1001": "\\", "0110": "/"}
ROWS_AT_A_TIME = 64  # so many rows of cells fit the processor's cache


def heights(depth: Ints, fineness: int) -> Ints:
    """The heights on a lattice with `fineness` points along each cell, measured in the spacing of those points."""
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
    """The distance from each point of a cell to its nearest shallower neighbour.

    The table is indexed by the point's row, the set of shallower neighbours as bits, and the point's column.
    """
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


def roof_text(footprint: Footprint, depth: Ints | None, style: Style) -> str:
    if depth is None:
        return "".join("".join(row) + "\n" for row in np.where(footprint.covered, "*", ".").tolist())
    return picture(depth) + "\n" if depth.any() else ""


def picture(depth: Ints) -> str:
    """Draws the roof from above, with four characters to a cell."""
    rows, columns = np.flatnonzero(depth.any(axis=1)), np.flatnonzero(depth.any(axis=0))
    if not len(rows):
        return ""
    depth = np.pad(depth[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], 2)
    lines: list[bytes] = []
    band = max(ROWS_AT_A_TIME, 100_000 // depth.shape[1])
    for top in range(2, len(depth) - 1, band):
        # Two rows of cells on each side give the band's own points their true neighbours.
        glyphs = _glyphs(depth[top - 2 : top + band + 2])[8:-4, 8:-8][: 4 * band]
        lines += (line.tobytes().rstrip() for line in glyphs)
    return b"\n".join(lines).rstrip().decode()


def _glyphs(depth: Ints) -> Array:
    height = heights(depth, 4)
    low = height.astype(np.uint8)  # neighbours differ by one at most, so the low byte is enough
    own = low[1:-1, 1:-1]
    code = np.zeros_like(low)
    code[1:-1, 1:-1] = 27 * low[:-2, 1:-1] + 9 * low[2:, 1:-1] + 3 * low[1:-1, :-2] + low[1:-1, 2:] - 40 * own + 40
    code += (height == 0).view(np.uint8) * np.uint8(81)
    glyphs = np.frombuffer(bytearray(code.data).translate(_table()), np.uint8).reshape(code.shape)
    covered = depth > 0
    corner = (covered[:-1, :-1] != covered[:-1, 1:]) | (covered[1:, :-1] != covered[1:, 1:])
    corner &= (covered[:-1, :-1] != covered[1:, :-1]) | (covered[:-1, 1:] != covered[1:, 1:])
    glyphs[4:-1:4, 4:-1:4][corner] = ord("+")
    return glyphs


@cache
def _table() -> bytes:
    """A point's glyph, by whether it is on the ground and by how its four neighbours rise or fall."""
    glyphs = ""
    for ground, north, south, west, east in product((False, True), *[(-1, 0, 1)] * 4):
        if ground:
            glyphs += "-" if north or south else "|" if west or east else " "
        elif north == south and west == east and {north, west} == {0, -1}:
            glyphs += "-" if north else "|"
        else:
            # No part of a roof is flat, so a crease runs between any two neighbours of one height.
            arms = "".join("01"[one == other] for one in (north, south) for other in (west, east))
            glyphs += CREASES.get(arms, " ")
    return glyphs.ljust(256).encode()
