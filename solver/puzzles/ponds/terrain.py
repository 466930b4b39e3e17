"""A grid of heights with its water, and its ponds: as scipy labels them, and as ASP atoms."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Ints, Mask
from solver.core.job import Job
from solver.core.source import Place
from solver.engines.atoms import arguments, cell_facts, facts, one_for_each

POND = "pond((%d,%d),(%d,%d))"


class Terrain(NamedTuple):
    heights: Array  # NaN where there is no data
    water: Mask
    diagonal: bool = True  # whether water joins across corners
    level: float = 0  # the height of the water's surface
    place: Place | None = None
    cell_size: float | None = None  # if the user gives one, it overrides that of `place`
    symbol: str | None = None  # what stood for water, in a grid of characters


def answers(terrain: Terrain, job: Job) -> Iterator[Ints]:
    """The numpy engine."""
    from scipy import ndimage

    labels: Array = np.zeros(terrain.water.shape, np.int32)
    if labels.size:
        neighbours = ndimage.generate_binary_structure(2, 2 if terrain.diagonal else 1)
        ndimage.label(np.ascontiguousarray(terrain.water), neighbours, output=labels)
    yield labels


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
