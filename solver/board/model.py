"""The board of a pencil puzzle. All that is given or drawn on it is a mark on a lattice.

H × W cells lie on (2H+1) × (2W+1) *spots*. A spot with two odd coordinates is a cell, one with a single odd
coordinate is a *gap* between cells, and the rest are corners. Clues outside the frame lie one spot beyond it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import product
from math import isqrt
from typing import Any, NamedTuple

from solver.board.declarations import Declarations
from solver.core.arrays import Cell

Spot = tuple[int, int]
Pair = tuple[Cell, Cell]  # the lesser cell first
NORTH, EAST, SOUTH, WEST = WAYS = (-1, 0), (0, 1), (1, 0), (0, -1)
MAX_CELLS = 250_000


class Layer(StrEnum):
    # The puzzle
    CLUE = auto()  # on any spot; a list outside the frame has spaces between its numbers
    WALL = auto()
    BORDER = auto()  # between two rooms
    DOOR = auto()
    BLOCK = auto()  # a place in the rectangle that is no cell
    GIVEN = auto()  # a step that the puzzle's own file has
    # The player's drawing, or an answer
    STEP = auto()  # with a text, so many parallel lines
    FENCE = auto()
    SHADE = auto()
    LABEL = auto()
    NOTE = auto()  # the spot stays empty; with a text, it does not get that label
    PENCIL = auto()  # a label that the player thinks possible
    # Only ever shown
    FOCUS = auto()  # where to look
    NUMERAL = auto()  # a spot's place in an argument
    TINT = auto()  # one colour of a chessboard, or a region that an argument is about


DRAWN = frozenset([Layer.STEP, Layer.FENCE, Layer.SHADE, Layer.LABEL, Layer.NOTE, Layer.PENCIL])


class Tone(StrEnum):
    PLAIN = auto()
    NEW = auto()  # a hint adds it
    SUPPOSED = auto()  # an argument tries it out
    WRONG = auto()


class Mark(NamedTuple):
    layer: Layer
    spot: Spot
    text: str = ""  # as it is written: 12, w, 2n, ?
    tone: Tone = Tone.PLAIN


Marks = frozenset[Mark]


@dataclass(frozen=True)
class Board:
    """A puzzle, with any marks of a player or an answer.

    A puzzle that has no grid, such as colouring a graph, has the size 0 × 0 and only `further` facts.
    A wall or door that a blocked cell has made pointless is kept, and counts again when the cell is freed.
    """

    height: int = 0
    width: int = 0
    marks: Marks = frozenset()
    declared: Declarations = field(default=Declarations(), compare=False)
    constants: Mapping[str, str] = field(default_factory=dict, hash=False)  # of the rules
    further: tuple[str, ...] = ()  # any other facts, without their full stops
    undrawn: tuple[str, ...] = ()  # the atoms of an answer that no mark can stand for
    title: str = field(default="", compare=False)
    numerals: str = field(default="", compare=False)  # if its file writes numbers as letters, the characters from 1 up

    @classmethod
    def of(
        cls,
        height: int,
        width: int,
        clues: Mapping[Cell, str] | None = None,
        walls: Iterable[Pair] = (),
        holes: Iterable[Cell] = (),
        **others: Any,
    ) -> "Board":
        marks = [Mark(Layer.CLUE, spot_of(cell), text) for cell, text in (clues or {}).items()]
        marks += [Mark(Layer.WALL, gap_of(pair)) for pair in walls]
        marks += [Mark(Layer.BLOCK, spot_of(cell)) for cell in holes]
        return cls(height, width, frozenset(marks), **others)

    @property
    def task(self) -> str:
        """The rules for a player. A constant in braces, such as {stars}, has the value that this board gives it."""
        task = self.declared.task
        for constant, value in (dict(self.declared.defaults) | dict(self.constants)).items():
            task = task.replace(f"{{{constant}}}", value)
        return task

    # By spots

    @cached_property
    def _by_layer(self) -> dict[Layer, list[Mark]]:
        found = defaultdict(list)
        for mark in sorted(self.marks):
            found[mark.layer].append(mark)
        return found

    @cached_property
    def _by_spot(self) -> dict[Spot, list[Mark]]:
        found = defaultdict(list)
        for mark in sorted(self.marks):
            found[mark.spot].append(mark)
        return found

    def layer(self, layer: Layer) -> list[Mark]:
        """The marks of one layer, in reading order."""
        return self._by_layer.get(layer, [])

    def at(self, spot: Spot) -> Mapping[Layer, str]:
        return {mark.layer: mark.text for mark in self._by_spot.get(spot, ())}

    def marks_at(self, spot: Spot, layers: Iterable[Layer]) -> list[Mark]:
        return [mark for layer in layers for mark in self._by_spot.get(spot, ()) if mark.layer == layer]

    @cached_property
    def drawing(self) -> Marks:
        return frozenset(mark for mark in self.marks if mark.layer in DRAWN)

    @cached_property
    def bare(self) -> "Board":
        """The puzzle alone, without anything that is drawn on it."""
        return replace(self, marks=self.marks - self.drawing, undrawn=())

    def changed(self, added: Iterable[Mark] = (), removed: Iterable[Mark] = ()) -> "Board":
        return replace(self, marks=self.marks.difference(removed).union(added))

    def in_numerals(self) -> "Board":
        """The board for display, with each number of a clue or a label written as its file would write it."""
        written = {str(number): numeral for number, numeral in enumerate(self.numerals, 1)}
        numbered = [mark for mark in self.marks if mark.text in written]
        respelt = (mark._replace(text=written[mark.text]) for mark in numbered)
        return self.changed(respelt, numbered) if numbered else self

    def covers(self, spot: Spot) -> bool:
        return 0 <= spot[0] <= 2 * self.height and 0 <= spot[1] <= 2 * self.width

    def is_floor(self, cell: Spot) -> bool:
        return self.covers(cell) and not (self.holes and cell_of(cell) in self.holes)

    def floors_beside(self, gap: Spot) -> int:
        """How many cells of the board lie beside a gap: 2 inside the board, 1 on its outline, and 0 off it."""
        return sum(map(self.is_floor, beside(gap)))

    def is_wall(self, gap: Spot) -> bool:
        floors = self.floors_beside(gap)
        if floors == 1:
            return Layer.DOOR not in self.at(gap)
        return floors == 2 and Layer.WALL in self.at(gap)

    def is_open(self, gap: Spot) -> bool:
        return self.floors_beside(gap) > 0 and not self.is_wall(gap)

    def outside(self, side: str, index: int) -> Spot:
        """The spot beyond the top, bottom, left or right end of a column or row."""
        beyond = {"bottom": 2 * self.height + 1, "right": 2 * self.width + 1}.get(side, -1)
        return (beyond, 2 * index + 1) if side in ("top", "bottom") else (2 * index + 1, beyond)

    def margin(self, side: str) -> list[Spot]:
        """All the spots beyond one side."""
        return [self.outside(side, index) for index in range(self.width if side in ("top", "bottom") else self.height)]

    def side_of(self, spot: Spot) -> tuple[str, int]:
        """The side of an outside spot, and its row or column. This is the reverse of `outside`."""
        row, column = cell_of(spot)
        if 0 <= row < self.height:
            return "left" if column < 0 else "right", row
        return "top" if row < 0 else "bottom", column

    def takes_list(self, spot: Spot) -> bool:
        """Whether a clue there is a list of numbers."""
        return not self.covers(spot) and self.declared.has(f"{self.side_of(spot)[0]}-lists")

    # By cells, as the rules see it

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    @cached_property
    def cells(self) -> list[Cell]:
        return [cell for cell in product(range(self.height), range(self.width)) if cell not in self.holes]

    @cached_property
    def holes(self) -> frozenset[Cell]:
        return frozenset(cell_of(mark.spot) for mark in self.layer(Layer.BLOCK))

    @cached_property
    def walls(self) -> frozenset[Pair]:
        return frozenset(pair_at(mark.spot) for mark in self.layer(Layer.WALL))

    @cached_property
    def doors(self) -> Mapping[Cell, list[Spot]]:
        """The doors of each cell that has any. A line leaves by the first: one with a given step, if there is such."""
        found = {}
        for door in self.layer(Layer.DOOR):
            if self.floors_beside(door.spot) == 1:
                [cell] = filter(self.is_floor, beside(door.spot))
                gaps = (moved(cell, way) for way in (NORTH, SOUTH, WEST, EAST))
                doors = [gap for gap in gaps if Layer.DOOR in self.at(gap) and self.floors_beside(gap) == 1]
                found[cell_of(cell)] = sorted(doors, key=lambda gap: Layer.GIVEN not in self.at(gap))
        return found

    def ways_out(self, cell: Cell) -> list[Spot]:
        """The doors that a line takes if it leaves at a cell. Only a board of one cell has both its ends there."""
        return self.doors.get(cell, [])[: 2 if len(self.cells) == 1 else 1]

    @cached_property
    def clues(self) -> Mapping[Cell, str]:
        """The clues that stand in cells."""
        inside = (mark for mark in self.layer(Layer.CLUE) if is_cell(mark.spot) and self.covers(mark.spot))
        return {cell_of(mark.spot): mark.text for mark in inside}

    @cached_property
    def rooms(self) -> Mapping[Cell, Cell]:
        """For each cell the first cell of its room, if the board has rooms."""
        borders = {mark.spot for mark in self.layer(Layer.BORDER)}
        if not borders and "rooms" not in self.declared.blocks:
            return {}
        free, rooms = set(self.cells), {}
        for first in self.cells:
            waiting = [first]
            while waiting:
                if (cell := waiting.pop()) in free:
                    free.remove(cell)
                    rooms[cell] = first
                    row, column = cell
                    for down, right in WAYS:  # written out, as every room puzzle waits for this
                        if (2 * row + 1 + down, 2 * column + 1 + right) not in borders:
                            waiting.append((row + down, column + right))
        return rooms

    @cached_property
    def loose_borders(self) -> list[Pair]:
        """The borders that have the same room on both sides, such as one that ends inside a room."""
        pairs = (pair_at(mark.spot) for mark in self.layer(Layer.BORDER))
        return [(one, other) for one, other in pairs if one in self.rooms and self.rooms[one] == self.rooms.get(other)]

    @property
    def box_shape(self) -> tuple[int, int] | None:
        """The rows and columns of a box, if the board has boxes. They are as square as can be, and wider than high."""
        side = self.height
        rows = max((rows for rows in range(2, isqrt(side) + 1) if side % rows == 0), default=0)
        return (rows, side // rows) if self.declared.boxes and rows and side == self.width else None

    @cached_property
    def boxes(self) -> Mapping[Cell, Cell]:
        """For each cell, the first cell of its box."""
        return boxes_of(self.cells, *self.box_shape) if self.box_shape else {}

    def with_clues(self, clues: Mapping[Cell, str]) -> "Board":
        """The board with these in place of all its clues in cells."""
        return self.changed(Board.of(0, 0, clues).marks, Board.of(0, 0, self.clues).marks)

    def with_rooms(self, rooms: Mapping[Cell, object]) -> "Board":
        """The board with a border just where two neighbours have different rooms."""
        pairs = ((cell, moved(cell, way)) for cell in rooms for way in (EAST, SOUTH))
        parted = ((one, other) for one, other in pairs if other in rooms and rooms[one] != rooms[other])
        return self.changed((Mark(Layer.BORDER, gap_of(pair)) for pair in parted), self.layer(Layer.BORDER))

    def resized(self, height: int, width: int) -> "Board":
        """Rows and columns come and go at the bottom and the right. Doors and clues on those sides move with them."""
        kept = set()
        for mark in self.marks:
            row, column = mark.spot
            clings = mark.layer == Layer.DOOR or not self.covers(mark.spot)
            if clings and row >= 2 * self.height:
                row, fits = row + 2 * (height - self.height), column < 2 * width
            elif clings and column >= 2 * self.width:
                column, fits = column + 2 * (width - self.width), row < 2 * height
            else:
                frame = is_corner(mark.spot)  # only a corner's mark may come to lie on it
                fits = row < 2 * height + frame and column < 2 * width + frame
            if fits:
                kept.add(mark._replace(spot=(row, column)))
        return replace(self, height=height, width=width, marks=frozenset(kept))


def boxes_of(cells: Iterable[Cell], height: int, width: int) -> dict[Cell, Cell]:
    """For each cell, the first cell of its box, where the boxes have this height and width."""
    return {(row, column): (row - row % height, column - column % width) for row, column in cells}


def is_cell(spot: Spot) -> bool:
    return spot[0] % 2 == spot[1] % 2 == 1


def is_gap(spot: Spot) -> bool:
    return spot[0] % 2 != spot[1] % 2


def is_corner(spot: Spot) -> bool:
    return spot[0] % 2 == spot[1] % 2 == 0


def moved(spot: Spot, way: Spot, times: int = 1) -> Spot:
    return spot[0] + times * way[0], spot[1] + times * way[1]


def around(spot: Spot) -> list[Spot]:
    return [moved(spot, way) for way in WAYS]


def beside(gap: Spot) -> tuple[Spot, Spot]:
    """The two cells that a gap parts. One may lie off the board."""
    row, column = gap
    return ((row, column - 1), (row, column + 1)) if row % 2 else ((row - 1, column), (row + 1, column))


def spot_of(cell: Cell) -> Spot:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def cell_of(spot: Spot) -> Cell:
    """The cell at a spot. For a corner, this is the cell whose top left corner it is."""
    return spot[0] // 2, spot[1] // 2


def gap_of(neighbours: Pair) -> Spot:
    (row, column), (other_row, other_column) = neighbours
    return row + other_row + 1, column + other_column + 1


def pair_at(gap: Spot) -> Pair:
    one, other = beside(gap)
    return cell_of(one), cell_of(other)


def are_neighbours(pair: Pair) -> bool:
    (row, column), (other_row, other_column) = pair
    return abs(row - other_row) + abs(column - other_column) == 1
