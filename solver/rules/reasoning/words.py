"""Places, marks and reasons in a player's words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, product

from solver.board.model import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Board,
    Layer,
    Mark,
    Spot,
    beside,
    cell_of,
    is_cell,
    is_corner,
    is_gap,
    moved,
)
from solver.core.arrays import Cell, name
from solver.rules.reasoning.theory import Reason, lines

MOST_GROUPS_NAMED = 3  # places that are ruled out in more rows or columns than this are counted, and not named
SHORTEST_RANGE = 4  # so many numbers in a row are written as a range
MOST_PLACES_NAMED = 4  # if a rule is used in more places, they are marked as one
NAMED_BY_LOOK = "lamp", "star", "tent"
SYMBOL_NAMES = {
    "white-circle": "a white circle",
    "black-circle": "a black circle",
    "rising": "the diagonal /",
    "falling": "the diagonal \\",
}
PARALLEL_LINES = {"": "line", "1": "line", "2": "double line", "3": "triple line", "4": "fourfold line"}
COMPASS = {"nw": "top left", "ne": "top right", "sw": "bottom left", "se": "bottom right"}
SIDES = {NORTH: "above", SOUTH: "below", WEST: "left of", EAST: "right of"}


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def series(items: Sequence[str], conjunction: str = "and") -> str:
    """As in "1, 2 and 3". Items that have commas of their own are parted by semicolons."""
    if len(items) < 2:
        return "".join(items)
    if len(items) >= SHORTEST_RANGE and all(map(str.isdecimal, items)):
        items = _with_ranges([int(item) for item in items])
        if len(items) == 1:
            return items[0]
    if not any("," in item for item in items):
        return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"
    return f"{'; '.join(items[:-1])}{';' if len(items) > 2 else ','} {conjunction} {items[-1]}"


def _with_ranges(numbers: list[int]) -> list[str]:
    """1, 2, 3, 4 and 7 become "1 to 4" and "7"."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0]))
    return [
        item for run in runs for item in ([f"{run[0]} to {run[-1]}"] if len(run) >= SHORTEST_RANGE else map(str, run))
    ]


def with_article(thing: str) -> str:
    return f"an {thing}" if re.match(r"[aeio8]|1[18]\b", thing) else f"a {thing}"


# Places


def cells_at(board: Board, spots: Iterable[Spot]) -> list[Cell]:
    """The cells that some spots lie in or touch. A clue outside the frame has its whole row or column."""
    found: list[Cell] = []
    for spot in spots:
        if not board.covers(spot):
            side, index = board.side_of(spot)
            found += (cell for cell in board.cells if cell[side in ("top", "bottom")] == index)
        elif is_corner(spot):
            found += (cell_of(moved(spot, (down, right))) for down in (-1, 1) for right in (-1, 1))
        else:
            found += map(cell_of, beside(spot) if is_gap(spot) else [spot])
    return [cell for cell in dict.fromkeys(found) if cell in board]


def place(board: Board, spots: Sequence[Spot]) -> str:
    """Some spots that a picture marks."""
    if own_name := place_name(board, spots):
        return own_name
    noun = noun_for(board, spots)
    if noun in ("room", "box"):
        return f"the {noun} at {name(cell_of(min(spots)))}"
    return f"the {len(spots)} marked {noun}"


def place_name(board: Board, spots: Sequence[Spot]) -> str | None:
    """The name of one or two spots, or of whole rows or columns. Other places need a picture."""
    if len(spots) <= 2:
        return series([spot_name(board, spot) for spot in spots])
    cells = set(map(cell_of, spots))
    for axis, kind in enumerate(("row", "column")) if all(map(is_cell, spots)) else ():
        first, last = min(cell[axis] for cell in cells), max(cell[axis] for cell in cells)
        if cells == {cell for cell in board.cells if first <= cell[axis] <= last}:
            return lines(kind, first, last)
    return None


def noun_for(board: Board, spots: Sequence[Spot]) -> str:
    """What several spots are together."""
    if not all(map(is_cell, spots)):
        return "sides" if all(map(is_gap, spots)) else "places"
    cells = set(map(cell_of, spots))
    for noun, firsts in ("room", board.rooms), ("box", board.boxes):
        if {cell for cell in firsts if firsts[cell] == firsts.get(min(cells))} == cells:
            return noun
    return "cells"


def spot_name(board: Board, spot: Spot) -> str:
    if not board.covers(spot):
        side, index = board.side_of(spot)
        return f"the {side} clue of {'column' if side in ('top', 'bottom') else 'row'} {index + 1}"
    if is_cell(spot):
        return name(cell_of(spot))
    if is_gap(spot):
        return f"the side {side_names(board, [spot])[0]}"
    row, column = cell = min(cell_of(spot)[0], board.height - 1), min(cell_of(spot)[1], board.width - 1)
    corner = "ns"[spot[0] > 2 * row] + "we"[spot[1] > 2 * column]
    return f"the {COMPASS[corner]} corner of {name(cell)}"


def cell_names(spots: Iterable[Spot]) -> list[str]:
    """One name for the cells of each row, as in "row 1, columns 2 and 5", or of each column if that takes fewer."""
    by_row, by_column = defaultdict(list), defaultdict(list)
    for row, column in sorted(set(map(cell_of, spots))):
        by_row[row].append(column)
        by_column[column].append(row)
    if len(by_row) <= len(by_column):
        return [f"row {row + 1}, {numbered('column', columns)}" for row, columns in by_row.items()]
    return [f"column {column + 1}, {numbered('row', rows)}" for column, rows in sorted(by_column.items())]


def numbered(kind: str, indices: Sequence[int]) -> str:
    """Some rows or columns, which are counted from 0 and come in order."""
    if len(indices) != 2 and indices[-1] - indices[0] == len(indices) - 1:
        return lines(kind, indices[0], indices[-1])
    return f"{kind}s {series([str(index + 1) for index in indices])}"


def side_names(board: Board, gaps: Iterable[Spot]) -> list[str]:
    """As in "above and left of row 1, column 2". The cell with the most of these sides is named first."""
    left, cells_with = set(gaps), defaultdict[tuple[Spot, ...], list[Spot]](list)
    while left:
        cells = sorted({cell for gap in left for cell in beside(gap) if board.is_floor(cell)} or beside(min(left)))
        cell = max(cells, key=lambda cell: sum(moved(cell, way) in left for way in SIDES))
        ways = tuple(way for way in SIDES if moved(cell, way) in left)
        cells_with[ways].append(cell)
        left -= {moved(cell, way) for way in ways}
    return [
        f"{'all round' if len(ways) == len(SIDES) else series([SIDES[way] for way in ways])} {cells}"
        for ways, spots in cells_with.items()
        for cells in cell_names(spots)
    ]


def _stretches(board: Board, steps: Iterable[Mark]) -> list[str]:
    """As in "from row 1, column 1 to row 1, column 4". Steps that go on from each other are one stretch."""
    steps, doors, paths = list(steps), [], list[list[Spot]]()
    for start, end in sorted({_ends(board, step) for step in steps}):
        if not (board.is_floor(start) and board.is_floor(end)):
            doors.append(f"through the door of {name(cell_of(start if board.is_floor(start) else end))}")
            continue
        path = [start, end]
        for other in [] if steps[0].text else list(paths):  # each bridge is named by itself
            if longer := _joined(other, path):
                paths.remove(other)
                path = longer
        paths.append(path)
    return [_route(path) for path in paths] + doors


def _joined(one: list[Spot], other: list[Spot]) -> list[Spot] | None:
    for first, second in product((one, one[::-1]), (other, other[::-1])):
        if first[-1] == second[0]:
            return first + second[1:]
    return None


def _route(path: list[Spot]) -> str:
    """A path by its ends, and the cells in which it turns."""
    turns = [cell for before, cell, after in zip(path, path[1:], path[2:], strict=False) if not _in_line(before, after)]
    start, *via, end = (name(cell_of(cell)) for cell in (path[0], *turns, path[-1]))
    return " ".join([f"from {start}", *(f"via {cell}" for cell in via), f"to {end}"])


def _in_line(one: Spot, other: Spot) -> bool:
    return one[0] == other[0] or one[1] == other[1]


def _ends(board: Board, step: Mark) -> tuple[Spot, ...]:
    """The cells that a step joins. Parallel lines run from clue to clue, like bridges."""
    ends = []
    for cell in beside(step.spot):
        way = cell[0] - step.spot[0], cell[1] - step.spot[1]
        while step.text and Layer.CLUE not in board.at(cell) and board.is_floor(moved(cell, way, 2)):
            cell = moved(cell, way, 2)
        ends.append(cell)
    return tuple(ends)


# Marks


def label_name(board: Board, text: str) -> str:
    look = board.declared.look("labels", text)
    if look and look.symbol == "triangle":
        return f"a {COMPASS.get(look.where, '')} triangle"
    if look and look.symbol in NAMED_BY_LOOK:
        return f"a {look.symbol}"
    if look and look.symbol in SYMBOL_NAMES:
        return SYMBOL_NAMES[look.symbol]
    return with_article(text) if re.fullmatch("[a-z]{3,}", text) else text  # a word, such as moon


def _line_name(board: Board, mark: Mark) -> str:
    if mark.layer == Layer.STEP:
        return PARALLEL_LINES[mark.text]
    return "line" if board.declared.style("fences") == "lines" else "border"


def _line_places(board: Board, marks: Sequence[Mark]) -> list[str]:
    return _stretches(board, marks) if marks[0].layer == Layer.STEP else side_names(board, _spots(marks))


def _spots(marks: Iterable[Mark]) -> list[Spot]:
    return [mark.spot for mark in marks]


def thing(board: Board, mark: Mark) -> str:
    """A mark with its place, such as "the line below row 1, column 2"."""
    if mark.layer == Layer.NOTE:
        what = f"the note against {label_name(board, mark.text)}" if mark.text else "the cross"
        if is_gap(mark.spot):
            return f"{what} {side_names(board, [mark.spot])[0]}"
    elif mark.layer in (Layer.STEP, Layer.FENCE):
        return f"the {_line_name(board, mark)} {_line_places(board, [mark])[0]}"
    else:
        what = "the shading" if mark.layer == Layer.SHADE else label_name(board, mark.text)
    return f"{what} in {spot_name(board, mark.spot)}"


def supposition(board: Board, mark: Mark, is_drawn: bool) -> str:
    """What follows "Suppose that"."""
    if mark.layer == Layer.SHADE:
        return f"{spot_name(board, mark.spot)} were {'shaded' if is_drawn else 'unshaded'}"
    if mark.layer == Layer.LABEL:
        return f"{spot_name(board, mark.spot)} {'held' if is_drawn else 'did not hold'} {label_name(board, mark.text)}"
    return f"there were {'a' if is_drawn else 'no'} {_line_name(board, mark)} {_line_places(board, [mark])[0]}"


def _alike(marks: Iterable[Mark]) -> list[list[Mark]]:
    """Sorts marks into groups that differ only in their spots."""
    ordered = sorted(marks, key=lambda mark: (mark.layer, len(mark.text), mark.text, mark.spot))
    return [list(group) for _, group in groupby(ordered, lambda mark: (mark.layer, mark.text))]


def move(board: Board, marks: Iterable[Mark]) -> str:
    """What to draw, with every mark named, as a sentence without its full stop."""
    parts = []
    for group in _alike(marks):
        first = group[0]
        if first.layer == Layer.SHADE:
            parts.append(f"shade {series(cell_names(_spots(group)))}")
        elif first.layer == Layer.LABEL:
            parts.append(f"put {label_name(board, first.text)} in {series(cell_names(_spots(group)))}")
        else:
            places, line = _line_places(board, group), _line_name(board, first)
            parts.append(f"draw {f'a {line}' if len(places) == 1 else f'{line}s'} {series(places)}")
    return series(parts)


def exclusion(board: Board, marks: Sequence[Mark], emptied: Iterable[Spot]) -> str:
    """What it does to rule out some marks, as in "That ...". On the spots that are `emptied`, nothing can stand."""
    parts, emptied = [], set(emptied)
    if cells := sorted({mark.spot for mark in marks if mark.spot in emptied and is_cell(mark.spot)}):
        state = "unshaded" if any(mark.layer == Layer.SHADE for mark in marks) else "empty"
        parts.append(f"leaves {_few(cell_names(cells), f'the {len(cells)} cells with a new dot')} {state}")
    texts_at = defaultdict(list)
    for group in _alike(mark for mark in marks if mark.spot not in cells):
        first = group[0]
        if is_gap(first.spot) and not (first.text > "1" and emptied.issuperset(_spots(group))):
            names = _stretches(board, group) if first.text else side_names(board, _spots(group))
            places = _few(names, "at each new cross")
            parts.append(f"rules out a {_line_name(board, first)} {places}")
        elif not is_gap(first.spot):
            for mark in group:
                texts_at[mark.spot].append(label_name(board, mark.text) if mark.text else "shading")
    spots_with = defaultdict(list)
    for spot in sorted(texts_at):
        spots_with[series(texts_at[spot])].append(spot)
    if labels := [f"{texts} in {series(cell_names(spots))}" for texts, spots in spots_with.items()]:
        parts.append(f"rules out {_few(labels, 'what is newly struck out in the picture')}")
    return series(parts)


def _few(names: Sequence[str], otherwise: str) -> str:
    return series(names) if len(names) <= MOST_GROUPS_NAMED else otherwise


# Reasons


def quoted(board: Board, reasons: Iterable[Reason], named: Callable[[Sequence[Spot]], str] | None = None) -> str:
    """Each rule once, with the places where it is used. `named` gives the words for a place."""
    groups: dict[str, list[Sequence[Spot]]] = {}
    for rule, spots in reasons:
        groups.setdefault(rule, []).extend([spots] if spots else [])
    places = {}
    for rule, some in groups.items():
        merged = [sorted({spot for spots in some for spot in spots})] if len(some) > MOST_PLACES_NAMED else some
        places[rule] = dict.fromkeys(named(spots) if named else place(board, spots) for spots in merged)
    return " ".join(
        f"{rule.removesuffix('.')} ({series(list(names))})." if names else rule for rule, names in places.items()
    )
