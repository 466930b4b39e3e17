"""What a drawing of a board points at. Gaps are given by their flat index."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.core.arrays import Cell


class Marks(NamedTuple):
    cells: Sequence[Cell] = ()
    gaps: Sequence[int] = ()
    numbered: Sequence[Cell] = ()  # in the order in which an argument comes to them
    new: Sequence[int] = ()  # steps that a hint adds
    supposed: Sequence[int] = ()  # steps that would follow from a supposition
    shut: Sequence[int] = ()  # open gaps that the path cannot take


UNMARKED = Marks()
