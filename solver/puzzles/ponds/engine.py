"""The numpy engine: scipy labels the components."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from solver.core.arrays import Ints
from solver.core.job import Job
from solver.puzzles.ponds.terrain import Terrain


def answers(terrain: Terrain, job: Job) -> Iterator[Ints]:
    labels = np.zeros(terrain.water.shape, np.int32)
    ndimage.label(terrain.water, ndimage.generate_binary_structure(2, 1 + terrain.diagonal), output=labels)
    yield labels
