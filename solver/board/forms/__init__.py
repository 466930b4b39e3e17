"""Reads the instance of a rule puzzle, in whichever form it has, and holds its clues against the declarations."""

import re
from collections import defaultdict

from solver.board import address
from solver.board.declarations import OUTSIDE, Declarations
from solver.board.forms import drawn, rows
from solver.board.forms.sheet import Sheet, Token
from solver.board.model import MAX_CELLS, Board
from solver.core.arrays import Cell, name
from solver.core.imports import deferred_imports
from solver.core.source import Source
from solver.core.words import counted
from solver.errors import InputError

with deferred_imports():
    from solver.board.forms import facts

MAX_CHARACTERS = 16 * MAX_CELLS  # as a grid that is drawn with walls may take
FACT = re.compile(r"(?m)^[ \t]*(-?[a-z]\w*\(.*\)\s*\.|#const\s)")


def parse(puzzle: str, declared: Declarations, source: Source) -> Board:
    if source.value is not None or source.encoded:
        raise InputError(f"{puzzle} takes a grid or facts, as text, a file or rows of values")
    if len(source.text) > MAX_CHARACTERS and not is_facts(source):
        raise InputError(f"the grid is too large: the limit is {MAX_CELLS:,} cells in {MAX_CHARACTERS:,} characters")
    if found := address.find(source):
        if found.name not in declared.address_names:
            raise found.line.error(f"this address is of a {found.name} puzzle, not of {puzzle}", found.parts.start(1))
        sheet = address.read(found, declared)
    else:
        sheet = read_sheet(source)
    grid = accepted(puzzle, declared, sheet)
    if sheet.notes:
        source.notes.append(f"read {grid.height} × {grid.width} cells with {counted(len(grid.clues), 'clue')}")
        source.notes.extend(sheet.notes)
    return grid


def is_facts(source: Source) -> bool:
    return source.name.lower().endswith(".lp") or bool(FACT.search(source.text))


def read_sheet(source: Source) -> Sheet:
    if source.array is not None:
        return rows.read_array(source.array)
    if is_facts(source):
        return facts.read(source)
    return drawn.read(source) if drawn.recognises(source) else rows.read(source)


def accepted(puzzle: str, declared: Declarations, sheet: Sheet) -> Board:
    """The grid, if the puzzle knows all that is in it."""
    if declared.clues and not sheet.height:
        raise InputError(f"these facts describe no grid; {puzzle} needs size(H,W), and cells counted from (0,0)")
    if odd := next((fact for fact in sheet.further if declared.clues and fact.startswith(("clue(", "wall("))), None):
        raise InputError(f"{odd} does not fit a grid of {sheet.height} × {sheet.width} with one clue to a cell")
    if sheet.walls and not declared.walls:
        raise next(iter(sheet.walls.values())).error(f"there is a wall here, but {puzzle} has none")
    spelt: dict[str, str] = {}
    for cell, token in sheet.clues.items():
        if token.text not in spelt:
            spelt[token.text] = _known(puzzle, declared, cell, token)
    clues = {cell: spelt[token.text] for cell, token in sheet.clues.items()}
    holes = frozenset(sheet.holes)
    if OUTSIDE in declared.clues:
        clues, holes = clues | dict.fromkeys(holes, OUTSIDE), frozenset()
    if declared.times:
        _require_times(puzzle, declared.times, sheet, clues)
    return Board.of(
        sheet.height,
        sheet.width,
        clues,
        frozenset(sheet.walls),
        holes,
        declared=declared,
        further=tuple(sheet.further),
        constants=sheet.constants,
    )


def _known(puzzle: str, declared: Declarations, cell: Cell, token: Token) -> str:
    if re.fullmatch(r"-?[0-9]{10,}", token.text):  # clingo's numbers wrap round in silence
        raise token.error(f"the number at {name(cell)} is too large: the limit is nine digits")
    if not token.text.isprintable() or "\ufffd" in token.text:
        raise token.error(f"the clue at {name(cell)} is not text; save the file in UTF-8")
    for clue in token.text, token.text.lower():
        if declared.knows(clue):
            return str(int(clue)) if re.fullmatch("[0-9]+", clue) else clue
    raise token.error(f"{puzzle} has no clue {token.text!r} ({name(cell)}); expected {declared.expected}")


def _require_times(puzzle: str, times: int, sheet: Sheet, clues: dict[Cell, str]) -> None:
    places = defaultdict(list)
    for cell, clue in clues.items():
        if clue.isdecimal():
            places[clue].append(cell)
    for clue, cells in places.items():
        if len(cells) != times:
            found, wanted = counted(len(cells), "time"), counted(times, "time")
            message = f"{clue} ({name(cells[-1])}) is in the grid {found}, but {puzzle} has each number {wanted}"
            raise sheet.clues[cells[-1]].error(message)
