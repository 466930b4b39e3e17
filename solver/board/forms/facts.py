"""An instance as a file of facts. Those that describe a grid are drawn as one; any others are passed on."""

import re
from itertools import product

from clingo.ast import ASTType

from solver.board.facts import term, token
from solver.board.forms.sheet import Sheet, Token, require_size
from solver.board.model import are_neighbours
from solver.core.arrays import Cell
from solver.core.encoding import Script, flattened
from solver.core.source import Source
from solver.engines.grounding import ground
from solver.engines.scripts import having, read_program
from solver.errors import InputError

PLACE = r"\((\d+),(\d+)\)"


def read(source: Source) -> Sheet:
    script = read_program(source.name, text=source.text)
    sheet = _sheet(_facts(script))
    sheet.constants = {each.name: str(each.value) for each in having(flattened([script]), "#const", ASTType.Definition)}
    return sheet


def _facts(script: Script) -> list[str]:
    for rule in having([script], ":-", ASTType.Rule):
        if str(rule.head) == "#false":
            place = rule.location.begin
            message = "an instance holds only facts; name constraints after the instance, or put them in the rules"
            raise InputError(message, script.name, place.line, place.column)
    control = ground(script, "", warn=True)  # its atoms last only as long as it does
    atoms = list(control.symbolic_atoms)
    if open_atom := next((atom for atom in atoms if not atom.is_fact), None):
        raise InputError(f"an instance holds only facts, but this leaves {open_atom.symbol} open")
    return [str(symbol) for symbol in sorted(atom.symbol for atom in atoms)]


def _sheet(facts: list[str]) -> Sheet:
    cells = {_cell(found, 1) for fact in facts if (found := re.fullmatch(rf"cell\({PLACE}\)", fact))}
    sizes = [_cell(found, 1) for fact in facts if (found := re.fullmatch(rf"size{PLACE}", fact))]
    extent = max((row + 1 for row, _ in cells), default=0), max((column + 1 for _, column in cells), default=0)
    height, width = sizes[0] if sizes else extent
    if len(sizes) > 1 or extent[0] > height or extent[1] > width or not height * width:
        return Sheet(0, 0, {}, further=facts)

    require_size(height, width)
    places = set(product(range(height), range(width)))
    sheet = Sheet(height, width, {}, holes=places - cells if cells else set())
    sheet.further = [fact for fact in facts if not _took(sheet, fact, places)]
    return sheet


def _took(sheet: Sheet, fact: str, places: set[Cell]) -> bool:
    """Put a fact on the sheet, if the sheet can give it back as it is."""
    if found := re.fullmatch(rf"clue\({PLACE},(.*)\)", fact):
        cell, clue = _cell(found, 1), token(found[3])
        if cell in places and cell not in sheet.clues and term(clue) == found[3]:
            sheet.clues[cell] = Token(clue)
            return True
    if found := re.fullmatch(rf"wall\({PLACE},{PLACE}\)", fact):
        one, other = sorted([_cell(found, 1), _cell(found, 3)])
        if places.issuperset([one, other]) and are_neighbours((one, other)):
            sheet.walls[one, other] = Token("")
            return True
    return bool(re.fullmatch(rf"size{PLACE}|cell\({PLACE}\)", fact))


def _cell(found: re.Match[str], group: int) -> Cell:
    return int(found[group]), int(found[group + 1])
