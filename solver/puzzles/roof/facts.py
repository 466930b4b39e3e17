"""A footprint as ASP facts, and depths to and from `depth` atoms."""

import numpy as np

from solver.core.arrays import Ints
from solver.engines.atoms import arguments, cell_facts, facts, one_for_each
from solver.puzzles.roof.footprint import Footprint

DEPTH = "depth((%d,%d),%d)"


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
