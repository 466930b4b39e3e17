"""What is on the screen, for any puzzle: marks on a lattice.

H × W cells lie on (2H+1) × (2W+1) *spots*. A spot with two odd coordinates is a cell, one with a single odd
coordinate is a *gap* between cells, and the rest are corners.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from solver.core.arrays import Cell
from solver.errors import InputError

Spot = tuple[int, int]

NORTH, EAST, SOUTH, WEST = WAYS = (-1, 0), (0, 1), (1, 0), (0, -1)
LONGEST_SIDE = 200  # cells


class Layer(StrEnum):
    # The puzzle
    WALL = auto()
    DOOR = auto()
    BLOCK = auto()
    CLUE = auto()
    GIVEN = auto()  # a step that the puzzle's own file has
    # The player's drawing
    STEP = auto()
    FENCE = auto()
    SHADE = auto()
    LABEL = auto()
    NOTE = auto()  # the player's reminder that a spot stays empty
    # Only ever shown
    SUPPOSED = auto()  # a step that an argument tries out


DRAWN = frozenset([Layer.STEP, Layer.FENCE, Layer.SHADE, Layer.LABEL, Layer.NOTE])


class Mark(NamedTuple):
    layer: Layer
    spot: Spot
    text: str = ""  # of a clue or a label


Marks = frozenset[Mark]


@dataclass(frozen=True)
class Sheet:
    """A wall or door that a blocked cell has made pointless is kept, and counts again when the cell is freed."""

    height: int
    width: int
    marks: Marks = frozenset()

    @cached_property
    def _by_spot(self) -> dict[Spot, dict[Layer, str]]:
        found: dict[Spot, dict[Layer, str]] = defaultdict(dict)
        for layer, spot, text in self.marks:
            found[spot][layer] = text
        return found

    @cached_property
    def drawing(self) -> Marks:
        return frozenset(mark for mark in self.marks if mark.layer in DRAWN)

    @cached_property
    def bare(self) -> "Sheet":
        """The puzzle alone."""
        return self.changed(removed=self.drawing)

    def at(self, spot: Spot) -> Mapping[Layer, str]:
        return self._by_spot.get(spot, {})

    def marks_at(self, spot: Spot, layers: Iterable[Layer]) -> list[Mark]:
        here = self.at(spot)
        return [Mark(layer, spot, here[layer]) for layer in layers if layer in here]

    def changed(self, added: Iterable[Mark] = (), removed: Iterable[Mark] = ()) -> "Sheet":
        return replace(self, marks=self.marks.difference(removed).union(added))

    def covers(self, spot: Spot) -> bool:
        return 0 <= spot[0] <= 2 * self.height and 0 <= spot[1] <= 2 * self.width

    def is_floor(self, cell: Spot) -> bool:
        return self.covers(cell) and Layer.BLOCK not in self.at(cell)

    def floors_beside(self, gap: Spot) -> int:
        """2 inside the board, 1 on its outline, and 0 off it."""
        return sum(map(self.is_floor, beside(gap)))

    def is_wall(self, gap: Spot) -> bool:
        floors = self.floors_beside(gap)
        if floors == 1:
            return Layer.DOOR not in self.at(gap)
        return floors == 2 and Layer.WALL in self.at(gap)

    def is_open(self, gap: Spot) -> bool:
        return self.floors_beside(gap) > 0 and not self.is_wall(gap)

    def resized(self, height: int, width: int) -> "Sheet":
        """Rows and columns come and go at the bottom and the right. Doors on those sides move with them."""
        kept = set()
        for mark in self.marks:
            row, column = mark.spot
            if (row == 2 * self.height or column == 2 * self.width) and mark.layer == Layer.DOOR:
                row, column = (2 * height, column) if row == 2 * self.height else (row, 2 * width)
                if row <= 2 * height and column <= 2 * width:
                    kept.add(Mark(Layer.DOOR, (row, column)))
            elif row < 2 * height and column < 2 * width:
                kept.add(mark)
        return Sheet(height, width, frozenset(kept))


def require_size(height: int, width: int) -> None:
    if not (0 < height <= LONGEST_SIDE and 0 < width <= LONGEST_SIDE):
        raise InputError(f"{width} × {height} cells cannot be played: a side has from 1 to {LONGEST_SIDE}")


def is_cell(spot: Spot) -> bool:
    return spot[0] % 2 == spot[1] % 2 == 1


def is_gap(spot: Spot) -> bool:
    return spot[0] % 2 != spot[1] % 2


def moved(spot: Spot, way: Spot, times: int = 1) -> Spot:
    return spot[0] + times * way[0], spot[1] + times * way[1]


def around(spot: Spot) -> list[Spot]:
    return [moved(spot, way) for way in WAYS]


def beside(gap: Spot) -> tuple[Spot, Spot]:
    """The two cells that a gap parts. One may lie off the sheet."""
    way = EAST if gap[0] % 2 else SOUTH
    return moved(gap, way, -1), moved(gap, way)


def spot_of(cell: Cell) -> Spot:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def cell_of(spot: Spot) -> Cell:
    return spot[0] // 2, spot[1] // 2


def gap_of(neighbours: tuple[Cell, Cell]) -> Spot:
    (row, column), (other_row, other_column) = neighbours
    return row + other_row + 1, column + other_column + 1


def pair_at(gap: Spot) -> tuple[Cell, Cell]:
    one, other = beside(gap)
    return cell_of(one), cell_of(other)
