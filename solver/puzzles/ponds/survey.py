"""Facts about each pond, in the order of the labels."""

from typing import Any

import numpy as np

from solver.core.arrays import Ints
from solver.puzzles.ponds.terrain import Terrain

CHUNK = 1 << 20


def sizes(labels: Ints) -> Ints:
    flat = labels.ravel()
    counts = np.zeros(int(flat.max(initial=0)) + 1, np.int64)
    for start in range(0, len(flat), CHUNK):  # bincount copies its input into 64 bits
        part = np.bincount(flat[start : start + CHUNK])
        counts[: len(part)] += part
    return counts[1:]


def ponds(terrain: Terrain, labels: Ints) -> list[dict[str, Any]]:
    """Each pond's label, its size, and the first and last cell of its bounding box."""
    size = sizes(labels)
    pond = labels[terrain.water] - 1
    low, high = np.full((2, len(size)), labels.size), np.zeros((2, len(size)), np.intp)
    for axis, coordinates in enumerate(np.nonzero(labels)):
        np.minimum.at(low[axis], pond, coordinates)
        np.maximum.at(high[axis], pond, coordinates)
    rows = zip(size.tolist(), low.T.tolist(), high.T.tolist(), strict=True)
    return [{"label": label, "size": cells, "bbox": box} for label, (cells, *box) in enumerate(rows, 1)]
