"""Runs the parts of a rules file that only `generate` reads: `#program answer.`, `clues.` and `print.`"""

import re
from collections.abc import Iterable

from clingo import Control, Symbol, SymbolType
from clingo.ast import ASTType

from solver.board.facts import token
from solver.board.model import Board
from solver.core.arrays import Cell
from solver.core.encoding import Script, flattened
from solver.engines.grounding import ground
from solver.engines.scripts import having
from solver.errors import InputError

PART = re.compile(r"#program\s+(\w+)\s*\.")


def has_part(script: Script, name: str) -> bool:
    parts = having(flattened([script]), "#program", ASTType.Program)
    return any(part.name == name and not part.parameters for part in parts)


def only(script: Script, *parts: str) -> Script:
    """These parts as the base program, and the others switched off. Every line stays where it is."""

    def renamed(name: str) -> str:
        return "#program base." if name in parts else "#program unused."

    text = PART.sub(lambda found: renamed(found[1]), script.text)
    includes = tuple(only(each, *parts) for each in script.includes)
    return Script(script.name, text if "base" in parts else renamed("base") + text, includes)


def derived(script: Script, part: str, predicate: str, facts: str, grid: Board) -> list[tuple[Cell, str]]:
    """The clues that one part derives from some facts."""
    if (atoms := first_model(ground(only(script, part), facts))) is None:
        raise InputError(f"`#program {part}.` has no answer set; it should only derive {predicate}(C,V)", script.name)
    return clues_among(atoms, predicate, grid)


def first_model(control: Control) -> list[Symbol] | None:
    with control.solve(yield_=True) as models:
        return next((list(model.symbols(atoms=True)) for model in models), None)


def clues_among(atoms: Iterable[Symbol], predicate: str, grid: Board) -> list[tuple[Cell, str]]:
    found = []
    for place, value in (atom.arguments for atom in atoms if atom.match(predicate, 2)):
        is_pair = place.match("", 2) and all(part.type == SymbolType.Number for part in place.arguments)
        if not is_pair or (cell := (place.arguments[0].number, place.arguments[1].number)) not in grid:
            raise InputError(f"the rules derive {predicate}({place},{value}), but {place} is no cell of the grid")
        found.append((cell, token(str(value))))
    return sorted(found)
