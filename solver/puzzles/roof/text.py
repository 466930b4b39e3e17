"""Draws a roof from above, at four characters a cell."""

from functools import cache
from itertools import product

import numpy as np

from solver.core.arrays import Array, Ints
from solver.core.puzzle import Style
from solver.puzzles.roof.footprint import Footprint
from solver.puzzles.roof.surface import heights

# By whether a hip or valley leaves a point to the north-west, north-east, south-west and south-east.
CREASES = {"1111": "X", "1100": "V", "0011": "^", "1010": ">", "0101": "<", "1001": "\\", "0110": "/"}
BAND = 64  # rows of cells drawn at a time, so that the lattice stays in the processor's cache


def roof_text(footprint: Footprint, depth: Ints | None, style: Style) -> str:
    if depth is None:
        return "".join("".join(row) + "\n" for row in np.where(footprint.covered, "*", ".").tolist())
    return picture(depth) + "\n" if depth.any() else ""


def picture(depth: Ints) -> str:
    rows, columns = np.flatnonzero(depth.any(axis=1)), np.flatnonzero(depth.any(axis=0))
    if not len(rows):
        return ""
    depth = np.pad(depth[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], 2)
    lines: list[bytes] = []
    band = max(BAND, 100_000 // depth.shape[1])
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
