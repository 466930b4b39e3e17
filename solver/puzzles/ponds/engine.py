"""The numpy engine. cc3d labels the components: it is as fast as scipy, and loads in a hundredth of the time."""

from collections.abc import Iterator

import cc3d
import numpy as np

from solver.core.arrays import Ints
from solver.core.job import Job
from solver.puzzles.ponds.terrain import Terrain


def answers(terrain: Terrain, job: Job) -> Iterator[Ints]:
    if not terrain.water.size:
        yield np.zeros(terrain.water.shape, np.int32)
        return
    # Booleans, or an array in column order, would not be numbered in reading order.
    water = np.ascontiguousarray(terrain.water).view(np.uint8)
    labels = cc3d.connected_components(water, connectivity=8 if terrain.diagonal else 4, out_dtype=np.uint32)
    yield labels.view(np.int32)
