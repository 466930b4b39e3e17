"""Names for the kinds of array that the modules hand to each other."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Array = NDArray[Any]
Cell = tuple[int, int]


def name(cell: Cell) -> str:
    """A cell as people read it, counting from 1."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def first(mask: Mask) -> Cell:
    """The first true entry of a grid, in reading order."""
    row, column = divmod(int(mask.argmax()), mask.shape[1])
    return row, column


def cells_of(mask: Mask) -> list[Cell]:
    rows, columns = np.nonzero(mask)
    return list(zip(rows.tolist(), columns.tolist(), strict=True))
