"""Which clues a rule puzzle may have, and the ways to take some away."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace

from solver.board.declarations import RANGE
from solver.board.model import Board
from solver.core.arrays import Cell
from solver.rules.rules import Rules

WALLS, EMPTY = "walls", "empty cells"


def features(rules: Rules, grid: Board) -> set[str]:
    numbers = sorted({int(clue) for clue in grid.clues.values() if clue.isdecimal()})
    has = {
        WALLS: bool(grid.walls),
        EMPTY: len(grid.clues) < len(grid.cells),
        "further facts": bool(grid.further),
        "no facts at all": not (grid.height or grid.further),
        "holes": bool(grid.holes),
        "grids without clues": len(grid.clues) < (2 if rules.declared.times else 1),
        "gaps in the numbers": bool(rules.declared.times) and numbers != list(range(1, len(numbers) + 1)),
        # Nothing says that rules of the user's are meant for other sizes than those of the exercise.
        f"grids of {grid.height} × {grid.width}": not rules.bundled,
    }
    return {feature for feature, present in has.items() if present} | set(map(kind_of, grid.clues.values()))


def kind_of(clue: str) -> str:
    """All numbers are one feature, and so are all numbers with letters, such as 2n."""
    if re.fullmatch(r"\d+[a-z]*", clue):
        return "numbers" if clue.isdecimal() else "numbers with letters"
    return f"the clue {clue}"


def declared_clues(rules: Rules, most: int, wanted: Set[str] | None = None) -> list[str]:
    """With numbers up to `most`, if the rules set no bound."""
    clues: list[str] = []
    for pattern in rules.declared.clues:
        if bounds := RANGE.fullmatch(pattern):
            low = int(bounds[1])
            clues += map(str, range(low, min(int(bounds[2] or max(most, low)), low + 20) + 1))
        elif re.fullmatch(r"N[a-z]+", pattern):
            clues += (f"{number}{pattern[1:]}" for number in range(min(most, 3)))
        else:
            clues.append(pattern)
    return [clue for clue in clues if wanted is None or kind_of(clue) in wanted]


def with_clues(rules: Rules, grid: Board, clues: Mapping[Cell, str]) -> Board:
    """If each number must come so many times, one that does not goes, and the others close ranks."""
    if times := rules.declared.times:
        counts = Counter(clue for clue in clues.values() if clue.isdecimal())
        kept = sorted((clue for clue, count in counts.items() if count == times), key=int)
        ranks = {clue: str(rank) for rank, clue in enumerate(kept, 1)}
        clues = {cell: ranks.get(clue, clue) for cell, clue in clues.items() if clue in ranks or clue not in counts}
    return grid.with_clues(clues)


def part_of(rules: Rules, grid: Board, rows: list[int], columns: list[int]) -> Board:
    """The grid that some of its rows and columns make."""
    place = {(row, column): (down, right) for down, row in enumerate(rows) for right, column in enumerate(columns)}
    walls = frozenset((place[one], place[other]) for one, other in grid.walls if one in place and other in place)
    holes = frozenset(place[cell] for cell in grid.holes if cell in place)
    part = replace(grid, height=len(rows), width=len(columns), marks=Board.of(0, 0, {}, walls, holes).marks)
    return with_clues(rules, part, {place[cell]: clue for cell, clue in grid.clues.items() if cell in place})


def size(grid: Board) -> tuple[int, ...]:
    return grid.height * grid.width, len(grid.clues) + len(grid.walls) + len(grid.further)


def smaller(rules: Rules, grid: Board) -> Iterator[Board]:
    rows, columns = list(range(grid.height)), list(range(grid.width))
    for gone in (2, 1) if not grid.further else ():  # further facts may speak of cells
        for start in range(grid.height - gone + 1 if grid.height > gone else 0):
            yield part_of(rules, grid, rows[:start] + rows[start + gone :], columns)
        for start in range(grid.width - gone + 1 if grid.width > gone else 0):
            yield part_of(rules, grid, rows, columns[:start] + columns[start + gone :])
    yield from lighter(rules, grid)


def lighter(rules: Rules, grid: Board) -> Iterator[Board]:
    """Without one clue, wall or further fact."""
    for gone in grid.clues:
        yield with_clues(rules, grid, {cell: clue for cell, clue in grid.clues.items() if cell != gone})
    for wall in sorted(grid.walls):
        yield grid.changed(removed=Board.of(0, 0, walls=[wall]).marks)
    # Only one of many relations, such as an edge. Without a node or a parameter, other facts would lose their sense.
    relations = Counter(fact.partition("(")[0] for fact in grid.further if "," in fact)
    for fact in grid.further:
        if relations[fact.partition("(")[0]] > 2:
            yield replace(grid, further=tuple(other for other in grid.further if other != fact))
