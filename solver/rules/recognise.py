"""Tells which bundled rule puzzle some input is, when the user has not said."""

from solver.board import address, forms
from solver.board.declarations import GAPS, all_bundled
from solver.board.forms.rows import BLANK_FIELDS
from solver.board.forms.sheet import Sheet
from solver.core.source import Source
from solver.errors import InputError

# Boards, roofs and terrains are told apart from these grids here. A terrain may have a few missing cells.
LEAST_EMPTY = 0.2
LEAST_KNOWN = 0.75  # of the clues, for the others to be taken as slips


def puzzle_of(source: Source) -> str | None:
    """None if the input is no such puzzle. One that fits several is refused."""
    if found := address.find(source):
        return next((name for name, declared in all_bundled().items() if found.name in declared.address_names), None)
    if (sheet := _sheet(source)) is None:
        return None
    clues = [token.text for token in sheet.clues.values() if token.text.lower() not in GAPS]
    numeric = all(clue.isdecimal() for clue in clues)
    if not clues or (numeric and not sheet.walls and _is_full(sheet)):
        return None
    if len(set(clues)) == 1 and len(clues[0]) == 1 and clues[0].isupper():  # such as W for water
        return None
    fitting = [name for name in all_bundled() if _fits(name, sheet)] or _nearly(clues)
    if len(fitting) > 1:
        raise InputError(f"this grid could be {' or '.join(fitting)}; say which with --puzzle")
    source.notes.extend(f"took this for {name}, by its clues" for name in fitting)
    return fitting[0] if fitting else None


def _sheet(source: Source) -> Sheet | None:
    try:
        return None if forms.is_facts(source) else forms.read_sheet(source)
    except InputError:
        return None


def _is_full(sheet: Sheet) -> bool:
    """A spreadsheet may save blank rows and columns around a terrain, so those at the edge do not count."""
    rows, columns = zip(*sheet.clues, strict=True)
    inner = (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1)
    padded = BLANK_FIELDS in sheet.notes
    return len(sheet.clues) > (1 - LEAST_EMPTY) * (inner if padded else sheet.height * sheet.width)


def _fits(name: str, sheet: Sheet) -> bool:
    try:
        forms.accepted(name, all_bundled()[name], sheet)
    except InputError:
        return False
    return True


def _nearly(clues: list[str]) -> list[str]:
    """The puzzles that know most of the clues. Their readers will say where the others are."""
    known = {name: sum(declared.knows(clue.lower()) for clue in clues) for name, declared in all_bundled().items()}
    return [name for name, count in known.items() if count >= LEAST_KNOWN * len(clues)]
