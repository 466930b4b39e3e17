"""A terrain as ASP facts, and labels to and from `pond` atoms."""

import numpy as np

from solver.core.arrays import Ints
from solver.engines.atoms import arguments, cell_facts, facts, one_for_each
from solver.puzzles.ponds.terrain import Terrain

POND = "pond((%d,%d),(%d,%d))"


def terrain_facts(terrain: Terrain) -> str:
    return cell_facts("water", terrain.water) + ("diagonal.\n" if terrain.diagonal else "")


def pond_atoms(terrain: Terrain, labels: Ints) -> str:
    cells = np.argwhere(labels)
    _, leaders, pond = np.unique(labels[labels > 0], return_index=True, return_inverse=True)
    return facts(POND, np.hstack((cells, cells[leaders[pond]])))


def read_labels(terrain: Terrain, atoms: str) -> Ints:
    rows = arguments(POND, atoms)
    names = np.zeros(terrain.water.shape, np.int64)
    names[one_for_each(terrain.water, rows[:, :2], "pond")] = rows[:, 2] * 2**32 + rows[:, 3]
    _, firsts, pond = np.unique(names[terrain.water], return_index=True, return_inverse=True)
    labels = np.zeros(terrain.water.shape, np.int32)
    labels[terrain.water] = firsts.argsort().argsort()[pond] + 1
    return labels
