"""Tiny grids, random ones, and variations on an exercise's own."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import combinations, product
from random import Random

from solver.board.declarations import OUTSIDE, UNKNOWN
from solver.board.model import Board, are_neighbours
from solver.core.encoding import flattened
from solver.engines.scripts import mentions
from solver.rules.rules import Rules
from solver.rules.trials.clues import EMPTY, WALLS, declared_clues, kind_of, lighter, part_of, with_clues

TINY = (1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3)
SIDES = 2, 3, 3, 4, 4, 4, 5, 5, 5, 6
WINDOW = 6  # the side of a part of a large grid
MOST_GROWN = 36  # cells
ATTEMPTS = 3


def tiny(rules: Rules) -> Iterator[Board]:
    """Those with at most one clue. Where a number comes several times, with one number, or with two single ones."""
    times = rules.declared.times
    for height, width in TINY:
        yield (empty := Board.of(height, width))
        for cell, clue in product(empty.cells, declared_clues(rules, 2)):
            if clue != OUTSIDE or height * width > 1:
                yield with_clues(rules, empty, {cell: clue})
        for cells in combinations(empty.cells, max(times, 2)) if times else ():
            yield empty.with_clues({cell: str(1 + index // (times or 1)) for index, cell in enumerate(cells)})


def random_grids(
    rules: Rules, solvable: Callable[[Board], bool], random: Random, wanted: Set[str] | None, own: Sequence[Board]
) -> Iterator[Board]:
    """Few random clues have a solution. So each grid that has one is followed by some that differ a little from it."""
    setter = Setter(rules, solvable, random, wanted, [clue for grid in own for clue in grid.clues.values()])
    while own or rules.declared.clues:
        model = random.choice(own) if own else Board()
        if rules.bundled and own and random.random() < 0.3:
            grid = setter.window(model)
        elif rules.bundled or not own:
            grid = setter.grown(Board.of(random.choice(SIDES), random.choice(SIDES)))
        elif model.clues and len(model.cells) <= MOST_GROWN and random.random() < 0.3:
            grid = setter.grown(model.with_clues({}))
        else:
            grid = setter.thinned(model)
        yield grid
        yield from (setter.varied(grid) for _ in range(3))


@dataclass
class Setter:
    rules: Rules
    solvable: Callable[[Board], bool]
    random: Random
    wanted: Set[str] | None
    seen: list[str]  # the clues of the exercise's own grids

    def grown(self, grid: Board) -> Board:
        """A grid with a solution, if one of a few attempts gives that."""
        for _ in range(ATTEMPTS):
            if self.solvable(filled := self._filled(self._marked(grid))):
                break
        return filled

    def _marked(self, grid: Board) -> Board:
        """Walls, and clues such as x that only mark a cell, come first: they would seldom fit in later."""
        if self._may_have(WALLS) and self.random.random() < 0.4:
            for _ in range(self.random.randint(1, 3)):
                grid = self._walled(grid)
        marks = [clue for clue in declared_clues(self.rules, 0, self.wanted) if _is_mark(clue)]
        if marks and self.random.random() < 0.4:
            cells = self.random.choices(grid.cells, k=self.random.randint(1, 3))
            grid = grid.with_clues({**grid.clues, **dict.fromkeys(cells, self.random.choice(marks))})
        return grid

    def _filled(self, grid: Board) -> Board:
        """Clue by clue, keeping those that leave a solution."""
        share = self.random.choice((0.2, 0.4, 0.6, 1)) if self._may_have(EMPTY) else 1
        cells = self.random.sample(grid.cells, 1 + int(share * (len(grid.cells) - 1)))
        for cell in cells[: 2 + len(cells) // 3] if self.rules.declared.times else cells:
            for _ in range(2 if self._may_have(EMPTY) else 5):
                more = self._with_clue(grid, cell) if cell not in grid.clues else grid
                if more is grid or self._too_bare(more) or self.solvable(more):
                    grid = more
                    break
        return grid

    def _too_bare(self, grid: Board) -> bool:
        """One number that comes once cannot make a path."""
        return self.rules.declared.times == 1 and sum(map(str.isdecimal, grid.clues.values())) < 2

    def window(self, grid: Board) -> Board:
        """The grid, or a part of it if it is large, with fewer clues."""
        top, left = (self.random.randrange(max(side - WINDOW, 0) + 1) for side in (grid.height, grid.width))
        rows, columns = list(range(grid.height))[top:][:WINDOW], list(range(grid.width))[left:][:WINDOW]
        return self.thinned(part_of(self.rules, grid, rows, columns))

    def thinned(self, grid: Board) -> Board:
        things = len(grid.clues) + len(grid.further) if self._may_have(EMPTY) or not grid.clues else 0
        for _ in range(self.random.randint(0, things // 2)):
            grid = self.random.choice(list(lighter(self.rules, grid)) or [grid])
        return grid

    def varied(self, grid: Board) -> Board:
        """With one clue added, changed, moved or taken away, or with one more wall."""
        way = self.random.choice(("add", "add", "move", "take", "wall"))
        if way == "take" or not grid.cells:
            return self.random.choice(list(lighter(self.rules, grid)) or [grid])
        cell = self.random.choice(grid.cells)
        if way == "wall" and self._may_have(WALLS):
            return self._walled(grid)
        if way == "move" and grid.clues:
            other = self.random.choice(list(grid.clues))
            swapped = {cell: other, other: cell}
            return grid.with_clues({swapped.get(place, place): clue for place, clue in grid.clues.items()})
        return self._with_clue(grid, cell)

    def _with_clue(self, grid: Board, cell: tuple[int, int]) -> Board:
        side = max(grid.height, grid.width)
        known = declared_clues(self.rules, self.random.choice((side, side, len(grid.cells) // 2)), self.wanted)
        usual = [clue for clue in known if not _is_mark(clue)]
        if not (choices := (usual if usual and self.random.random() < 0.9 else known) or self.seen):
            return grid
        clue, times = self.random.choice(choices), self.rules.declared.times
        if not times or kind_of(clue) != "numbers":
            return with_clues(self.rules, grid, {**grid.clues, cell: clue})
        free = [other for other in grid.cells if other != cell and other not in grid.clues]
        cells = [cell, *self.random.sample(free, min(times - 1, len(free)))]
        return with_clues(self.rules, grid, {**grid.clues, **dict.fromkeys(cells, str(len(grid.clues) + 1))})

    def _walled(self, grid: Board) -> Board:
        pairs = list(filter(are_neighbours, combinations(grid.cells, 2)))
        return grid.changed(Board.of(0, 0, walls=self.random.sample(pairs, min(len(pairs), 1))).marks)

    def _may_have(self, feature: str) -> bool:
        if self.wanted is not None:
            return feature in self.wanted
        return feature != WALLS or (self.rules.declared.walls and _reads(self.rules, "wall"))


def _is_mark(clue: str) -> bool:
    return clue == OUTSIDE or clue.startswith(UNKNOWN)


def has_grid(rules: Rules) -> bool:
    return any(_reads(rules, predicate) for predicate in ("size", "cell", "clue"))


def _reads(rules: Rules, predicate: str) -> bool:
    return mentions(flattened([rules.script]), predicate, as_predicate=True)
