"""Small sets of cells, on which encodings of roofs and ponds are graded."""

from collections.abc import Iterator
from itertools import product
from random import Random

import numpy as np

from solver.core.arrays import Mask


def every_shape(side: int) -> Iterator[Mask]:
    """Each set of cells that fits in a square, without empty rows or columns round it."""
    for height, width in product(range(1, side + 1), repeat=2):
        for cells in product((False, True), repeat=height * width):
            shape = np.reshape(cells, (height, width))
            if shape[0].any() and shape[-1].any() and shape[:, 0].any() and shape[:, -1].any():
                yield shape


def scattered(random: Random, shape: tuple[int, ...], share: float) -> Mask:
    return np.random.RandomState(random.getrandbits(32)).random_sample(shape) < share


def smaller_shapes(shape: Mask) -> Iterator[Mask]:
    """Yields the shape without one row, column or cell, in each way that leaves something."""
    for axis in 0, 1:
        for line in range(shape.shape[axis]):
            if (rest := np.delete(shape, line, axis)).any():
                yield rest
    for cell in np.flatnonzero(shape):
        rest = shape.copy()
        rest.flat[cell] = False
        if rest.any():
            yield rest
