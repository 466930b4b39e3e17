"""An instance as a file of facts. Those that describe a board become its marks; any others are passed on."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import product

from clingo.ast import ASTType

from solver.board.declarations import Declarations
from solver.board.facts import cell_term, clue_atoms, door_atoms, inputs, token
from solver.board.model import (
    EAST,
    MAX_CELLS,
    SOUTH,
    Board,
    Layer,
    Mark,
    Spot,
    are_neighbours,
    around,
    gap_of,
    moved,
    spot_of,
)
from solver.core.arrays import Cell
from solver.core.encoding import Script, flattened
from solver.core.source import Source
from solver.engines.grounding import ground
from solver.engines.scripts import having, read_program
from solver.errors import InputError
from solver.reading.size_limits import require_cells

PLACE = r"\((\d+),(\d+)\)"
CLUES = (
    rf"(clue|corner_clue)\({PLACE},(.*)\)",
    rf"(edge_clue)\({PLACE},{PLACE},(.*)\)",
    r"(outside_clue)\((top|bottom|left|right),(\d+),(.*)\)",
    r"(outside_list)\((top|left),(\d+),\d+,(.*)\)",
)


def read_facts(source: Source, declared: Declarations) -> Board:
    text = re.sub(r"\A(\s*)#(?= )", r"\1%", source.text)  # a heading as grids have it
    script = read_program(source.name, text=text)
    facts = _facts(script)
    board = with_facts(_outline(facts, declared), facts)
    if declared.doors and board.height:
        board = _with_doors(board)
    if declared.clues and not board.height:
        raise InputError(f"these facts describe no grid; {declared.name} needs size(H,W), and cells counted from (0,0)")
    given = tuple(predicate.partition("/")[0] + "(" for predicate in inputs(declared))
    if odd := next((fact for fact in board.further if declared.clues and fact.startswith(given)), None):
        raise InputError(f"{odd} does not fit a grid of {board.height} × {board.width} with one clue to a place")
    definitions = having(flattened([script]), "#const", ASTType.Definition)
    return replace(board, constants={each.name: str(each.value) for each in definitions})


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


def _outline(facts: list[str], declared: Declarations) -> Board:
    """An empty board of the size and shape that the facts describe, or of 0 × 0 if they describe no grid."""
    cells = {_cell(found, 1) for fact in facts if (found := re.fullmatch(rf"cell\({PLACE}\)", fact))}
    sizes = [_cell(found, 1) for fact in facts if (found := re.fullmatch(rf"size{PLACE}", fact))]
    extent = max((row + 1 for row, _ in cells), default=0), max((column + 1 for _, column in cells), default=0)
    height, width = sizes[0] if sizes else extent
    if len(sizes) > 1 or extent[0] > height or extent[1] > width or not height * width:
        return Board(declared=declared)
    require_cells(height, width, MAX_CELLS, "a rule puzzle")
    holes = set(product(range(height), range(width))) - cells if cells else set()
    return Board.of(height, width, holes=holes, declared=declared)


def with_facts(board: Board, facts: list[str]) -> Board:
    """A fact becomes a mark only if the board gives it back as it is."""
    if not board.height:
        return replace(board, further=tuple(facts))
    taken = {fact for fact in facts if re.fullmatch(rf"size{PLACE}|cell\({PLACE}\)", fact)}
    taken |= {f"box({cell_term(cell)},{cell_term(first)})" for cell, first in board.boxes.items()}
    marks, rooms, clues = [], dict[Cell, str](), defaultdict(list)
    predicates = {predicate.partition("/")[0] for predicate in inputs(board.declared)}
    for fact in (fact for fact in facts if fact.partition("(")[0] in predicates):
        if found := re.fullmatch(rf"(wall|loose_border)\({PLACE},{PLACE}\)", fact):
            one, other = _cell(found, 2), _cell(found, 4)
            if one in board and other in board and are_neighbours((one, other)):
                marks.append(Mark(Layer.WALL if found[1] == "wall" else Layer.BORDER, gap_of((one, other))))
                taken.add(fact)
        elif found := re.fullmatch(rf"room\({PLACE},(.*)\)", fact):
            if _cell(found, 1) in board and rooms.setdefault(_cell(found, 1), found[3]) == found[3]:
                taken.add(fact)
        elif found := next(filter(None, (re.fullmatch(form, fact) for form in CLUES)), None):
            clues[_spot(board, found)].append((fact, token(found.groups()[-1], board.declared.clues)))
    for spot, written in clues.items():
        written = written if written[0][0].startswith("outside_list") else written[:1]
        mark = Mark(Layer.CLUE, spot or (0, 0), " ".join(text for _, text in written))
        if spot and clue_atoms(board, mark) == [fact for fact, _ in written]:
            marks.append(mark)
            taken.update(fact for fact, _ in written)
    if roomless := [cell for cell in board.cells if rooms and cell not in rooms]:
        raise InputError(f"cell {cell_term(roomless[0])} has no room")
    return replace(board.with_rooms(rooms).changed(marks), further=tuple(f for f in facts if f not in taken))


def _with_doors(board: Board) -> Board:
    """A fact does not say on which side of its cell a door is, so it goes on the first that lies on the outline."""
    facts, marks = set(board.further), list[Mark]()
    has_edges = any(fact.startswith("edge(") for fact in facts)
    for cell in board.cells:
        term = cell_term(cell)
        outline = [gap for gap in around(spot_of(cell)) if board.floors_beside(gap) == 1]
        doors = outline[: (f"door({term})" in facts) + (f"lone({term})" in facts)]
        marks += (Mark(Layer.DOOR, door) for door in doors)
        marks += (Mark(Layer.GIVEN, door) for door in doors[:1] if f"given_end({term})" in facts)
        for other in filter(board.__contains__, (moved(cell, EAST), moved(cell, SOUTH))):
            pair, gap = f"({term},{cell_term(other)})", gap_of((cell, other))
            if has_edges and f"edge{pair}" not in facts and board.floors_beside(gap) == 2:
                marks.append(Mark(Layer.WALL, gap))
            if f"given{pair}" in facts:
                marks.append(Mark(Layer.GIVEN, gap))
    board = board.changed(marks)
    given_back = set(door_atoms(board))
    return replace(board, further=tuple(fact for fact in board.further if fact not in given_back))


def _spot(board: Board, clue: re.Match[str]) -> Spot | None:
    """The spot of a clue's fact, or None if that is not on the board."""
    if clue[1].startswith("outside"):
        length = board.width if clue[2] in ("top", "bottom") else board.height
        return board.outside(clue[2], int(clue[3])) if int(clue[3]) < length else None
    cell = _cell(clue, 2)
    if clue[1] == "edge_clue":
        spot = gap_of((cell, _cell(clue, 4)))
        return spot if cell in board and _cell(clue, 4) in board else None
    spot = spot_of(cell) if clue[1] == "clue" else (2 * cell[0], 2 * cell[1])
    return spot if board.covers(spot) else None


def _cell(found: re.Match[str], group: int) -> Cell:
    return int(found[group]), int(found[group + 1])
