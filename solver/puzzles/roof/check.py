"""Depths are right exactly if each is 0 in the open, and else one more than its shallowest neighbour's."""

import numpy as np

from solver.core.arrays import Ints, first, name
from solver.errors import WrongAnswer
from solver.puzzles.roof.footprint import Footprint


def check(footprint: Footprint, depth: Ints) -> None:
    padded = np.pad(depth, 1)
    rows = np.minimum(np.minimum(padded[:, :-2], padded[:, 2:]), padded[:, 1:-1])
    beside = np.minimum(padded[1:-1, :-2], padded[1:-1, 2:])
    expected = (np.minimum(np.minimum(rows[:-2], rows[2:]), beside) + 1) * footprint.covered
    if (wrong := depth != expected).any():
        cell = first(wrong)
        raise WrongAnswer(
            f"the depth at {name(cell)} is {depth[cell]}, but its neighbours make it {expected[cell]}", [cell]
        )
