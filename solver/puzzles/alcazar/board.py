"""The board, held as arrays over its lattice of spots (see `core/spots.py`), and written as ASP facts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from solver.core.arrays import Array, Cell, Ints, Mask, name
from solver.core.spots import CELLS, EAST, NORTH, SIDES, SOUTH, WEST, cells_beside
from solver.engines.atoms import arguments, cell_facts, facts
from solver.errors import WrongAnswer

NOTHING, CELL, PASSAGE, WALL, DOOR = range(5)

PAIR = "((%d,%d),(%d,%d))"


@dataclass(frozen=True, eq=False)
class ArrayBoard:
    """Both arrays have a place for each spot of the lattice."""

    plan: Array  # what each spot is
    drawn: Mask  # the gaps that the path is already drawn through
    loop: bool  # whether a closed loop is wanted, and not a route from door to door

    @classmethod
    def build(
        cls, cells: Mask, walls: Mask | bool = False, doors: Mask | bool = False, drawn: Mask | bool = False
    ) -> "ArrayBoard":
        """A board from its cells and from lattice masks. The outline is walled wherever it has no door."""
        neighbours = cells_beside(cells)
        plan = np.zeros(neighbours.shape, np.uint8)
        plan[neighbours > 0] = WALL
        plan[(neighbours == 2) & ~np.asarray(walls)] = PASSAGE
        plan[(neighbours == 1) & doors] = DOOR
        plan[CELLS] = cells * CELL
        return cls(plan, (neighbours > 0) & drawn, loop=not (plan == DOOR).any())

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, ArrayBoard)
            and self.loop == other.loop
            and np.array_equal(self.plan, other.plan)
            and np.array_equal(self.drawn, other.drawn)
        )

    @cached_property
    def cells(self) -> Mask:
        return np.equal(self.plan[CELLS], CELL)

    @cached_property
    def size(self) -> int:
        return int(np.count_nonzero(self.cells))

    @property
    def ends_in_a_cell(self) -> int:
        """How many ends of a route one cell can hold. Only a board of one cell has both there."""
        return 2 if self.size == 1 else 1

    @cached_property
    def dark(self) -> Mask:
        """The cells that a chessboard colours like the top left square."""
        rows, columns = self.cells.shape
        return np.equal.outer(np.arange(rows) % 2, np.arange(columns) % 2) & self.cells

    @cached_property
    def surplus(self) -> int:
        """How many more dark cells there are than light ones."""
        return 2 * int(np.count_nonzero(self.dark)) - self.size

    @cached_property
    def doors(self) -> Ints:
        """How many doors each cell has."""
        return self.around(self.plan == DOOR)

    @cached_property
    def given_ends(self) -> Ints:
        """How many of each cell's doors the path is drawn through."""
        return self.around(self.drawn & (self.plan == DOOR))

    @cached_property
    def misdrawn(self) -> Mask:
        """Drawn gaps that no route can keep: through a wall, or in and out again at one cell."""
        gaps: Mask = self.drawn & (self.plan == WALL)
        if self.drawn.any():
            doors = self.drawn & (self.plan == DOOR)
            gaps |= doors & ~self.first_of(doors, self.ends_in_a_cell)
        return gaps

    @cached_property
    def inner_walls(self) -> Mask:
        walls: Mask = (self.plan == WALL) & (cells_beside(self.cells) == 2)
        return walls

    @cached_property
    def outer_walls(self) -> Mask:
        walls: Mask = (self.plan == WALL) & (cells_beside(self.cells) == 1)
        return walls

    def around(self, gaps: Mask) -> Ints:
        """For each cell, how many of its four gaps are among `gaps`."""
        counts = gaps.view(np.uint8)
        total: Ints = (counts[NORTH] + counts[EAST] + counts[SOUTH] + counts[WEST]) * self.cells
        return total

    def first_of(self, gaps: Mask, most: Ints | int, sides: Sequence[tuple[slice, slice]] = SIDES) -> Mask:
        """Keeps at most `most` of the given gaps at each cell, preferring the earlier of `sides`."""
        chosen, left = np.zeros_like(gaps), self.cells.astype(np.int8) * most
        for side in sides:
            here = gaps[side] & (left > 0)
            chosen[side] |= here
            left -= here
        return chosen

    def mask(self, spots: Ints | list[int]) -> Mask:
        """The lattice mask of some spots, each given by its flat index."""
        mask = np.zeros(self.plan.shape, bool)
        mask.flat[spots] = True
        return mask

    def spot(self, gap: int) -> tuple[int, int]:
        """The row and the column, on the lattice, of a flat index."""
        return divmod(int(gap), int(self.plan.shape[1]))

    def beside(self, gap: int) -> tuple[Cell, Cell]:
        """The two places that a gap parts, the smaller first. One may lie off the board."""
        row, column = self.spot(gap)
        return ((row - 1) // 2, (column - 1) // 2), (row // 2, column // 2)

    def cells_at(self, gap: int) -> list[Cell]:
        """Those of the places beside a gap that are cells of the board."""
        height, width = self.cells.shape
        return [
            cell for cell in self.beside(gap) if 0 <= cell[0] < height and 0 <= cell[1] < width and self.cells[cell]
        ]

    def where(self, gap: int) -> str:
        """A gap's place, in words."""
        cells = [name(cell) for cell in self.cells_at(gap)]
        return f"between {cells[0]} and {cells[1]}" if len(cells) == 2 else f"at the edge of {cells[0]}"

    def with_gaps(self, gaps: Mask | list[int], kind: int) -> "ArrayBoard":
        chosen = self.mask(gaps) if isinstance(gaps, list) else gaps
        return replace(self, plan=np.where(chosen, np.uint8(kind), self.plan))

    def with_drawn(self, drawn: Mask | bool) -> "ArrayBoard":
        return replace(self, drawn=np.broadcast_to(drawn, self.plan.shape).copy())


def board_facts(board: ArrayBoard) -> str:
    passages = board.plan == PASSAGE
    parts = (
        cell_facts("cell", board.cells),
        _gap_facts("edge", passages),
        cell_facts("door", board.doors > 0),
        _gap_facts("given", (board.drawn & passages) | board.misdrawn),
        cell_facts("given_end", board.given_ends > 0),
        "loop.\n" if board.loop else "",
        cell_facts("lone", board.doors > 1) if board.size == 1 else "",
    )
    return "".join(parts)


def step_atoms(board: ArrayBoard, steps: Mask) -> str:
    return _gap_facts("step", steps)


def _gap_facts(predicate: str, gaps: Mask) -> str:
    spots = np.argwhere(gaps)
    return facts(predicate + PAIR, np.hstack(((spots - 1) // 2, spots // 2)))


def read_steps(board: ArrayBoard, atoms: str) -> Mask:
    pairs = arguments("step" + PAIR, atoms).reshape(-1, 2, 2)
    on_board = np.asarray(((pairs >= 0) & (pairs < board.cells.shape)).all(axis=2))
    on_board[on_board] = board.cells[tuple(pairs[on_board].T)]
    sound = on_board.all(axis=1) & (abs(pairs[:, 0] - pairs[:, 1]).sum(axis=1) == 1)
    if not sound.all():
        one, other = pairs[sound.argmin()].tolist()
        raise WrongAnswer(f"a step joins {name(one)} and {name(other)}, which are not neighbouring cells")
    steps = np.zeros_like(board.drawn)
    steps[tuple((pairs.sum(axis=1) + 1).T)] = True
    return steps
