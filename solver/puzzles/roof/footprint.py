"""The ground plan of some buildings."""

import math
from typing import NamedTuple

from solver.core.arrays import Mask

MAX_CELLS = 25_000_000


class Footprint(NamedTuple):
    covered: Mask
    pitch: float = 45  # degrees
    cell_size: float = 1

    @property
    def slope(self) -> float:
        return round(math.tan(math.radians(self.pitch)), 14)
