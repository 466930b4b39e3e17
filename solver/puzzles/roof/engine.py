"""The numpy engine: the nearest open cell, first within each row and then across the rows."""

from collections.abc import Iterator

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.core.job import Job
from solver.puzzles.roof.footprint import Footprint


def answers(footprint: Footprint, job: Job) -> Iterator[Ints]:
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
