"""The instance of a rule puzzle, and the facts that it becomes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from solver.core.arrays import Cell

Pair = tuple[Cell, Cell]  # the lesser cell first

INPUTS = "size/2", "cell/1", "clue/2", "wall/2"
MAX_CELLS = 250_000
MOST_LISTED = 100  # more cells are written as a range, which clingo reads several times faster
NAME = r"(?!not$)[a-z][A-Za-z0-9_]*"


@dataclass(frozen=True)
class Grid:
    """A puzzle that has no grid, such as colouring a graph, has the size 0 × 0 and only `further` facts."""

    height: int = 0
    width: int = 0
    clues: Mapping[Cell, str] = field(default_factory=dict)  # as they are written: 12, w, 2n, ?
    walls: frozenset[Pair] = frozenset()
    holes: frozenset[Cell] = frozenset()  # places in the rectangle that are not cells
    further: tuple[str, ...] = ()  # any other facts, without their full stops
    constants: Mapping[str, str] = field(default_factory=dict)  # of the rules, as set with -c

    @property
    def cells(self) -> list[Cell]:
        return [cell for cell in product(range(self.height), range(self.width)) if cell not in self.holes]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width


@lru_cache(1024)
def term(token: str) -> str:
    """A clue as the rules see it: 12 is a number, w a constant, 2n the pair (2,n), and anything else a string."""
    if re.fullmatch(r"-?[0-9]{1,9}", token):
        return str(int(token))
    if re.fullmatch(NAME, token):
        return token
    if found := re.fullmatch(rf"([0-9]{{1,9}})({NAME})", token):
        return f"({int(found[1])},{found[2]})"
    return '"' + token.replace("\\", "\\\\").replace('"', '\\"') + '"'


def token(value: str) -> str:
    """A term as it is written in a cell."""
    if found := re.fullmatch(rf"\(([0-9]+),({NAME})\)", value):
        return found[1] + found[2]
    if value.startswith('"'):
        return re.sub(r'\\(["\\])', r"\1", value[1:-1])
    return value


def facts(grid: Grid) -> str:
    lines = [f"#const {name}={value}. [override]" for name, value in grid.constants.items()]
    if grid.height:
        lines.append(f"size({grid.height},{grid.width}).")
    if grid.holes or grid.height * grid.width <= MOST_LISTED:
        lines += [f"cell(({row},{column}))." for row, column in grid.cells]
    else:
        lines.append(f"cell((0..{grid.height - 1},0..{grid.width - 1})).")
    lines += [f"clue(({row},{column}),{term(clue)})." for (row, column), clue in sorted(grid.clues.items())]
    for one, other in sorted(grid.walls):
        lines += f"wall({cell_term(one)},{cell_term(other)}).", f"wall({cell_term(other)},{cell_term(one)})."
    lines += [f"{fact}." for fact in grid.further]
    return "".join(f"{line}\n" for line in lines)


def cell_term(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def are_neighbours(pair: Pair) -> bool:
    (row, column), (other_row, other_column) = pair
    return abs(row - other_row) + abs(column - other_column) == 1
