"""A grid of numbers as a reader hands it over, with what the file says about it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.core.arrays import Array

# The corner of a cell is at x = a·column + b·row + c and y = d·column + e·row + f.
Transform = tuple[float, float, float, float, float, float]


class Place(NamedTuple):
    """Where a grid lies on the map."""

    transform: Transform
    degrees: bool = False  # x and y are longitude and latitude, in degrees unless `crs` has another angle
    crs: str = ""  # the coordinate system, as WKT
    flipped: tuple[int, ...] = ()  # the axes that the file stores backwards, as from south to north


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
    colours: Callable[[], Array] | None = None  # a picture as a screen shows it: rows of red, green and blue bytes

    @cached_property
    def raster(self) -> Raster:
        return self.decode()
