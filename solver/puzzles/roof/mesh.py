"""The roof as flat, convex faces. Convex ones come out right however a program cuts them into triangles."""

from collections.abc import Iterator

import numpy as np

from solver.core.arrays import Ints

Point = tuple[int, int]  # row and column, in half cells


def faces(height: Ints) -> Iterator[tuple[int, list[Point]]]:
    """Each face's side (0 to 3: north, south, west, east) and corners, anticlockwise from above."""
    for side, (lattice, across) in enumerate(((height, False), (-height, False), (height.T, True), (-height.T, True))):
        for corners in _rising_faces(lattice):
            yield side, [(column, row) for row, column in reversed(corners)] if across else corners


def _rising_faces(height: Ints) -> Iterator[list[Point]]:
    """The faces that rise along the rows, put together from strips half a cell wide."""
    growing: dict[tuple[int, int, int], tuple[list[Point], list[Point], int, int]] = {}
    for column, top, bottom, next_top, next_bottom in _strips(height).tolist():
        top_slope, bottom_slope = next_top - top, next_bottom - bottom
        upper, lower, was_top, was_bottom = growing.get((column, top, bottom), ([], [], 2, -2))
        if top < bottom and top_slope >= was_top and bottom_slope <= was_bottom:
            del growing[column, top, bottom]
            for chain, straight in (upper, top_slope == was_top), (lower, bottom_slope == was_bottom):
                if straight:
                    chain.pop()
        else:
            upper, lower = [(top, column)], [(bottom, column)]
        upper.append((next_top, column + 1))
        lower.append((next_bottom, column + 1))
        if next_top == next_bottom:
            yield list(dict.fromkeys(lower + upper[::-1]))
        else:
            growing[column + 1, next_top, next_bottom] = upper, lower, top_slope, bottom_slope
    for upper, lower, _, _ in growing.values():
        yield list(dict.fromkeys(lower + upper[::-1]))


def _strips(height: Ints) -> Ints:
    """Each strip's column, the rows at which its left side begins and ends, and the same for its right side."""
    height = height.T
    rising = np.diff(height, axis=1) == 1
    left, right, level = rising[:-1], rising[1:], height[:-1] == height[1:]
    inside = left | right
    joined = np.pad(inside[:, :-1] & inside[:, 1:] & level[:, 1:-1], ((0, 0), (1, 1)))
    column, first = np.nonzero(inside & ~joined[:, :-1])
    last = np.nonzero(inside & ~joined[:, 1:])[1]
    ends = [column]
    for side in left, right:  # a strip that ends in a diagonal is half a cell shorter on one side
        ends.append(first + ~(level[column, first] | side[column, first]))
        ends.append(last + 1 - ~(level[column, last + 1] | side[column, last]))
    return np.column_stack(ends)
