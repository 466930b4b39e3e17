"""A board as the facts that its rules are given."""

import re
from collections.abc import Iterator
from functools import lru_cache

from solver.board.declarations import SIDES, Declarations, is_compound, matches
from solver.board.model import EAST, SOUTH, Board, Layer, Mark, cell_of, is_cell, is_gap, moved, pair_at
from solver.core.arrays import Cell
from solver.core.encoding import PATH_INPUTS, STRING

MOST_LISTED = 100  # more cells are written as a range, which clingo reads several times faster
NAME = r"(?!not$)[a-z][A-Za-z0-9_]*"
MISSING = "none"  # a part that a clue such as `11,` leaves out
PREDICATE_OF_BLOCK = {
    "corners": "corner_clue/2",
    "across": "edge_clue/3",
    "down": "edge_clue/3",
    "top-lists": "outside_list/4",
    "left-lists": "outside_list/4",
} | dict.fromkeys(SIDES, "outside_clue/3")


def inputs(declared: Declarations) -> tuple[str, ...]:
    """The predicates that `facts` may give."""
    found = ["size/2", "cell/1", "clue/2", "wall/2", *(["box/2"] if declared.boxes else [])]
    found += (predicate for block, predicate in PREDICATE_OF_BLOCK.items() if declared.has(block))
    found += PATH_INPUTS if declared.doors else ()
    if declared.has("rooms") or "borders" in declared.codecs:
        found += "room/2", "loose_border/2"
    return tuple(dict.fromkeys(found))


def facts(board: Board) -> str:
    """The facts and constants of the puzzle alone, without anything that is drawn on it."""
    constants = "".join(f"#const {name}={value}. [override]\n" for name, value in board.constants.items())
    return constants + "".join(f"{atom}.\n" for atom in _atoms(board))


def _atoms(board: Board) -> Iterator[str]:
    if board.height:
        yield f"size({board.height},{board.width})"
    if board.holes or board.height * board.width <= MOST_LISTED:
        yield from (f"cell({cell_term(cell)})" for cell in board.cells)
    else:
        yield f"cell((0..{board.height - 1},0..{board.width - 1}))"
    for mark in board.layer(Layer.CLUE):
        yield from clue_atoms(board, mark)
    for one, other in sorted(board.walls):
        yield f"wall({cell_term(one)},{cell_term(other)})"
        yield f"wall({cell_term(other)},{cell_term(one)})"
    for predicate, firsts in ("room", board.rooms), ("box", board.boxes):
        yield from (f"{predicate}({cell_term(cell)},{cell_term(firsts[cell])})" for cell in sorted(firsts))
    if board.declared.doors:
        yield from door_atoms(board)
    yield from (f"loose_border({cell_term(one)},{cell_term(other)})" for one, other in board.loose_borders)
    yield from board.further


def door_atoms(board: Board) -> Iterator[str]:
    """Where a path can go on a board with doors, and what of it is drawn already."""
    cells = set(board.cells)
    for cell in board.cells:
        for other in moved(cell, EAST), moved(cell, SOUTH):
            if other in cells and (cell, other) not in board.walls:
                yield f"edge({cell_term(cell)},{cell_term(other)})"
    yield from (f"door({cell_term(cell)})" for cell in sorted(board.doors))
    leaving = {door: cell for cell in board.doors for door in board.ways_out(cell)}
    for given in board.layer(Layer.GIVEN):
        if given.spot in leaving:
            yield f"given_end({cell_term(leaving[given.spot])})"
        elif board.floors_beside(given.spot):
            yield f"given({','.join(map(cell_term, pair_at(given.spot)))})"
    if not board.doors:
        yield "loop"
    yield from (f"lone({cell_term(cell)})" for cell in board.doors if len(board.ways_out(cell)) == 2)


def clue_atoms(board: Board, clue: Mark) -> list[str]:
    """The atom of a clue, or one atom for each number of a list."""
    value = term(clue.text, board.declared.clues)
    if not board.covers(clue.spot):
        side, index = board.side_of(clue.spot)
        if not board.takes_list(clue.spot):
            return [f"outside_clue({side},{index},{value})"]
        values = (term(part, board.declared.clues) for part in clue.text.split())
        return [f"outside_list({side},{index},{place},{value})" for place, value in enumerate(values, 1)]
    if is_gap(clue.spot):
        return [f"edge_clue({','.join(map(cell_term, pair_at(clue.spot)))},{value})"]
    return [f"{'clue' if is_cell(clue.spot) else 'corner_clue'}({cell_term(cell_of(clue.spot))},{value})"]


@lru_cache(4096)
def term(token: str, patterns: tuple[str, ...] = ()) -> str:
    """A clue as the rules see it: 12 is a number, w a constant, 2n the pair (2,n), and anything else a string.

    One that fits a declared pattern of several parts is a tuple: 6* is (6,"*"), and 11, is (11,none).
    """
    if re.fullmatch(r"-?[0-9]{1,9}", token):
        return str(int(token))
    if re.fullmatch(NAME, token):
        return token
    if found := re.fullmatch(rf"([0-9]{{1,9}})({NAME})", token):
        return f"({int(found[1])},{found[2]})"
    if any(is_compound(pattern) and matches(pattern, token) for pattern in patterns):
        parts = token.split(",") if "," in token else re.findall(r"[0-9]+|[^0-9]+", token)
        return f"({','.join(term(part) if part else MISSING for part in parts)})"
    return '"' + token.replace("\\", "\\\\").replace('"', '\\"') + '"'


@lru_cache(4096)
def token(value: str, patterns: tuple[str, ...] = ()) -> str:
    """A term as it is written in a cell: the reverse of `term`."""
    if value.startswith('"'):
        return re.sub(r'\\(["\\])', r"\1", value[1:-1])
    if value.startswith("("):
        parts = [token(part) for part in re.findall(f"{STRING}|[^,()]+", value)]
        for written in ",".join("" if part == MISSING else part for part in parts), "".join(parts):
            if term(written, patterns) == value:
                return written
    return value


def cell_term(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"
