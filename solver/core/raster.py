"""A grid of numbers as a reader hands it over, with what the file says about it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.core.arrays import Array


class Place(NamedTuple):
    """Where a grid lies on the map."""

    # The corner of a cell is at x = a·column + b·row + c and y = d·column + e·row + f.
    transform: tuple[float, float, float, float, float, float]
    degrees: bool = False  # x and y are longitude and latitude
    crs: str = ""  # the coordinate system, as WKT


class Raster(NamedTuple):
    values: Array  # NaN where data is missing
    place: Place | None = None
    white: float | None = None  # in a picture, the grey level of white
    drawing: bool = False  # a picture that shows a shape, and not heights


@dataclass
class Encoded:
    """A picture or a GIS file, of which only the header has been read. So its size can be refused in time."""

    shape: tuple[int, int]
    decode: Callable[[], Raster]
    two_tone: bool = False  # known from the header to be black and white

    @cached_property
    def raster(self) -> Raster:
        return self.decode()
