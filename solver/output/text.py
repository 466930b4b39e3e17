"""Draws a grid and its answer as text. A bare grid can be read again."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from solver.board.answer import Answer
from solver.board.facts import facts, token
from solver.board.model import MAX_CELLS, Board, Pair, are_neighbours
from solver.core.arrays import Cell
from solver.core.puzzle import PLAIN, Style

Spot = tuple[int, int]  # of a lattice on which the cell (R,C) is (2R+1,2C+1), with its sides and corners around it

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
PIECES = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # indexed by the sides that a piece points to
HEAVY_PIECES = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
ASCII_PIECES = " |-+||++-+-+++++"
STARS = " ***************"  # for lines among ASCII walls


def grid_text(grid: Board, answer: Answer | None, style: Style = PLAIN, marked: Collection[Cell] = ()) -> str:
    """`marked` cells stand in brackets. Atoms that cannot be drawn are listed below the grid."""
    if answer is None and (grid.further or not grid.height or any(map(_needs_quotes, grid.clues.values()))):
        return facts(grid)
    shown = answer or Answer()
    grid = framed(grid, shown)
    drawn = _drawable(grid, shown)
    contents = _contents(grid, drawn, style, marked)
    if not grid.height:
        rows = []
    elif grid.walls or grid.holes or drawn.steps or drawn.fences:
        rows = _lattice(grid, drawn, contents, style)
    else:
        rows = _table(grid, contents)
    if answer is None and not (grid.walls or grid.holes):
        rows.insert(0, f"{grid.height}x2" if grid.width == 2 else f"{grid.height} {grid.width}")  # never like a row
    if (left := (shown ^ drawn).atoms()) or not rows:
        rows.append(" ".join(left))
    return "".join(f"{row.rstrip()}\n" for row in rows)


def framed(grid: Board, answer: Answer) -> Board:
    """A puzzle that was given no grid gets one that holds its answer."""
    if grid.height or not (cells := answer.cells()):
        return grid
    height, width = (max(numbers) + 1 for numbers in zip(*cells, strict=True))
    return replace(grid, height=height, width=width) if width > 0 and 0 < height * width <= MAX_CELLS else grid


def _needs_quotes(clue: str) -> bool:
    return clue in ("", "-", ".") or any(character in " ,;|" for character in clue)


def _drawable(grid: Board, answer: Answer) -> Answer:
    labels = {cell: value for cell, value in sorted(answer.labels, reverse=True) if cell in grid}
    return Answer(
        frozenset(pair for pair in answer.steps if are_neighbours(pair) and all(cell in grid for cell in pair)),
        frozenset(pair for pair in answer.fences if are_neighbours(pair) and any(cell in grid for cell in pair)),
        frozenset(cell for cell in answer.shaded if cell in grid),
        frozenset(labels.items()),
    )


def _contents(grid: Board, answer: Answer, style: Style, marked: Collection[Cell]) -> dict[Cell, str]:
    """What is written in each cell that is not empty."""
    block = "#" if style.ascii else "█"
    labels = {cell: token(value) for cell, value in answer.labels}
    contents = {**grid.clues, **labels}
    width = max(map(len, contents.values()), default=1)
    contents |= {cell: block + labels[cell] if cell in labels else block * width for cell in answer.shaded}
    contents |= dict.fromkeys(grid.holes, "█")
    contents |= {cell: f"[{contents.get(cell, ' ')}]" for cell in marked}
    return {cell: "".join(filter(str.isprintable, text)) for cell, text in contents.items()}


def _table(grid: Board, contents: dict[Cell, str]) -> list[str]:
    width = max(map(len, contents.values()), default=1)
    align = str.center if any(text.startswith("[") for text in contents.values()) else str.rjust
    rows = [[contents.get((row, column), ".") for column in range(grid.width)] for row in range(grid.height)]
    return [" ".join(align(text, width) for text in row) for row in rows]


def _lattice(grid: Board, answer: Answer, contents: dict[Cell, str], style: Style) -> list[str]:
    width = max([3, *map(len, contents.values())]) | 1
    walled = bool(grid.walls or grid.holes)
    step_pieces, fence_pieces = PIECES, HEAVY_PIECES if answer.steps or walled else PIECES
    if style.ascii:
        step_pieces = STARS if walled or answer.fences else ASCII_PIECES
        fence_pieces = STARS if walled else ASCII_PIECES

    spots: dict[Spot, str] = {}
    for row in range(2 * grid.height + 1):
        for column in range(2 * grid.width + 1):
            spots[row, column] = _background(grid, (row, column), width, walled, bool(answer.fences))
    for pieces, ends in (fence_pieces, map(_corners, answer.fences)), (step_pieces, map(_centres, answer.steps)):
        for spot, sides in _sides(list(ends)).items():
            spots[spot] = _piece(pieces, sides, len(spots[spot]))
    for (row, column), text in contents.items():
        below, start = spots[2 * row + 1, 2 * column + 1], (width - len(text)) // 2
        spots[2 * row + 1, 2 * column + 1] = below[:start] + text + below[start + len(text) :]

    margin = 0 if walled or answer.fences else 1  # steps alone need no border
    rows, columns = range(margin, 2 * grid.height + 1 - margin), range(margin, 2 * grid.width + 1 - margin)
    return ["".join(spots[row, column] for column in columns) for row in rows]


def _background(grid: Board, spot: Spot, width: int, walled: bool, fenced: bool) -> str:
    row, column = spot
    if row % 2 and column % 2:
        return (" " if fenced else ".").center(width)
    if not row % 2 and not column % 2:
        if walled:
            return "+"
        return "." if fenced else " "
    one, other = ((row - 1) // 2, (column - 1) // 2), (row // 2, column // 2)
    is_wall = walled and ((one, other) in grid.walls or one not in grid or other not in grid)
    if row % 2:
        return "|" if is_wall else " "
    return ("-" if is_wall else " ") * width


def _centres(pair: Pair) -> tuple[Spot, Spot]:
    (row, column), (other_row, other_column) = pair
    return (2 * row + 1, 2 * column + 1), (2 * other_row + 1, 2 * other_column + 1)


def _corners(pair: Pair) -> tuple[Spot, Spot]:
    """The ends of the border between two cells."""
    (row, column), (other_row, other_column) = pair
    return (2 * other_row, 2 * other_column), (2 * row + 2, 2 * column + 2)


def _sides(lines: list[tuple[Spot, Spot]]) -> dict[Spot, int]:
    """For each spot that some lines touch, the sides by which they leave it. Each runs down or to the right."""
    sides: dict[Spot, int] = defaultdict(int)
    for start, end in lines:
        forwards, backwards = (EAST, WEST) if start[0] == end[0] else (SOUTH, NORTH)
        sides[start] |= forwards
        sides[end] |= backwards
        sides[(start[0] + end[0]) // 2, (start[1] + end[1]) // 2] |= forwards | backwards
    return sides


def _piece(pieces: str, sides: int, width: int) -> str:
    left, right = (pieces[EAST | WEST] if sides & side else " " for side in (WEST, EAST))
    return left * (width // 2) + pieces[sides] + right * (width // 2)
