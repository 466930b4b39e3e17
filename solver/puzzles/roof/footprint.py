"""The ground plan of some buildings, and its depths: as numpy finds them, their check, and as ASP atoms."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask, first, name
from solver.core.job import Job
from solver.engines.atoms import arguments, cell_facts, facts, one_for_each
from solver.errors import WrongAnswer

MAX_CELLS = 25_000_000
DEPTH = "depth((%d,%d),%d)"


class Footprint(NamedTuple):
    covered: Mask
    pitch: float = 45  # degrees
    cell_size: float = 1

    @property
    def slope(self) -> float:
        return round(math.tan(math.radians(self.pitch)), 14)


def answers(footprint: Footprint, job: Job) -> Iterator[Ints]:
    """The numpy engine finds the nearest open cell within each row first, and then across the rows."""
    covered = footprint.covered
    yield _depths(covered) if len(covered) <= covered.shape[1] else _depths(covered.T).T


def _depths(covered: Mask) -> Ints:
    covered = np.pad(covered, 1)
    column = np.arange(covered.shape[1], dtype=np.int32)
    last_open = np.maximum.accumulate(np.where(covered, 0, column), axis=1)
    next_open = np.minimum.accumulate(np.where(covered, column[-1], column)[:, ::-1], axis=1)[:, ::-1]
    depth: Ints = np.minimum(column - last_open, next_open - column)
    for rows in depth, depth[::-1]:
        for before, row in zip(rows[:-1], rows[1:, 1:-1], strict=True):
            np.minimum(row, np.minimum(np.minimum(before[:-2], before[2:]), before[1:-1]) + 1, out=row)
    return depth[1:-1, 1:-1]


def footprint_facts(footprint: Footprint) -> str:
    return cell_facts("covered", footprint.covered)


def depth_atoms(footprint: Footprint, depth: Ints) -> str:
    return facts(DEPTH, np.column_stack((np.argwhere(depth), depth[depth != 0])))


def read_depths(footprint: Footprint, atoms: str) -> Ints:
    rows = arguments(DEPTH, atoms)
    rows = rows[rows[:, 2] != 0]
    depth = np.zeros(footprint.covered.shape, np.int64)
    depth[one_for_each(footprint.covered, rows[:, :2], "depth")] = rows[:, 2]
    return depth


def check(footprint: Footprint, depth: Ints) -> None:
    """Depths are right exactly if each is 0 in the open, and else one more than its shallowest neighbour's."""
    padded = np.pad(depth, 1)
    rows = np.minimum(np.minimum(padded[:, :-2], padded[:, 2:]), padded[:, 1:-1])
    beside = np.minimum(padded[1:-1, :-2], padded[1:-1, 2:])
    expected = (np.minimum(np.minimum(rows[:-2], rows[2:]), beside) + 1) * footprint.covered
    if (wrong := depth != expected).any():
        cell = first(wrong)
        raise WrongAnswer(
            f"the depth at {name(cell)} is {depth[cell]}, but its neighbours make it {expected[cell]}", [cell]
        )
