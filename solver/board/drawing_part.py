"""Finds the part `#program drawing.` of a rules file, and grounds it on a board.

The part sees the puzzle's facts, the marks that are drawn so far, and whatever the rules define from those. It is
given none of the rules' choices and constraints, so it works on a half-played grid too.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from clingo import Control, Observer
from clingo.ast import AST, ASTType

from solver.board.answer import ANSWERING, atom_of
from solver.board.facts import facts
from solver.board.model import Board, Tone
from solver.core.encoding import STRING, Script, flattened
from solver.engines.grounding import ground
from solver.engines.scripts import read_program, statements
from solver.engines.syntax import in_parts, is_atom
from solver.errors import InputError

HEADING = re.compile(r"#program\s+drawing\b")
NAME = re.compile(r"(?<![\w'])_*[a-z][\w']*")


class DrawingPart(NamedTuple):
    script: Script  # the part as a program of its own
    file: str  # that errors name
    names: frozenset[str]  # of all the predicates, functions and constants in it
    own_names: frozenset[str]  # the same, without the definitions that it takes from the rules

    def grounded(self, given: str, observer: Observer | None = None) -> Control:
        return ground(self.script, given, ["--warn=none"], observer=observer)

    def reads(self, atom: str) -> bool:
        return atom.partition("(")[0].rstrip(".") in self.names

    def given(self, board: Board) -> str:
        """Only the facts that the part reads are listed, so that many boards can share one grounding."""
        puzzle = [line for line in facts(board).splitlines() if line.startswith("#const") or self.reads(line)]
        layers = (layer for layer, predicate in ANSWERING.items() if predicate in self.names)
        marks = [atom_of(mark) for layer in layers for mark in board.layer(layer) if mark.tone == Tone.PLAIN]
        return "\n".join([*puzzle, *(f"{atom}." for atom in [*marks, *filter(self.reads, board.undrawn)])])


def with_drawing(rules: Script) -> Script | None:
    """The rules with the drawing.lp that may stand beside a rules.lp, or None if neither draws anything."""
    path = Path(rules.name)
    if path.stem == "rules" and (beside := path.with_stem("drawing")).is_file():
        rules = rules._replace(includes=(*rules.includes, read_program(beside)))
    return rules if any(HEADING.search(script.text) for script in flattened([rules])) else None


@lru_cache(16)
def drawing_part(rules: Script) -> DrawingPart:
    scripts = flattened([rules])
    kept = {script: _own_statements(script) for script in scripts}
    own_names = _names_in(statement for found in kept.values() for statement in found.values())
    waiting = [(script, *definition) for script in scripts for definition in _definitions(script)]
    names = set(own_names)
    while needed := [(script, head, place, rule) for script, head, place, rule in waiting if head in names]:
        waiting = [definition for definition in waiting if definition[1] not in names]
        for script, _, place, rule in needed:
            kept[script][place] = rule
            names |= _names_in([rule])
    first, *others = (Script(script.name, _in_place(found)) for script, found in kept.items())
    file = next(script.name for script in scripts if HEADING.search(script.text))
    return DrawingPart(first._replace(includes=tuple(others)), file, frozenset(names), frozenset(own_names))


def _own_statements(script: Script) -> dict[tuple[int, int], str]:
    """The rules of the part and all the constants of a file, by line and column."""
    if not HEADING.search(script.text):
        return {_place(each): str(each) for each in statements(script) if each.ast_type == ASTType.Definition}
    found = {}
    for statement in in_parts(script, ["drawing"]):
        if statement.ast_type == ASTType.Definition or _is_plain_rule(statement):
            found[_place(statement)] = str(statement)
        elif statement.ast_type not in (ASTType.Comment, ASTType.Defined):
            message = "`#program drawing.` may only derive atoms; move this to `#program base.`"
            raise InputError(message, script.name, *_place(statement))
    return found


def _definitions(script: Script) -> list[tuple[str, tuple[int, int], str]]:
    """The head's name, the place and the text of each plain rule of the base part. Only the player adds marks."""
    rules = [(_place(rule), str(rule)) for rule in in_parts(script, ["base"]) if _is_plain_rule(rule)]
    named = [(NAME.findall(text)[0], place, text) for place, text in rules]
    return [definition for definition in named if definition[0] not in ANSWERING.values()]


def _is_plain_rule(statement: AST) -> bool:
    return statement.ast_type == ASTType.Rule and is_atom(statement.head)


def _place(statement: AST) -> tuple[int, int]:
    begin = statement.location.begin
    return begin.line, begin.column


def _names_in(texts: Iterable[str]) -> set[str]:
    return set(NAME.findall(re.sub(STRING, "", " ".join(texts))))


def _in_place(found: dict[tuple[int, int], str]) -> str:
    """Each statement stands on the line that it came from, so that an error names that line."""
    lines = [""] * max((line for line, _ in found), default=0)
    for (line, _), text in sorted(found.items()):
        lines[line - 1] += text
    return "\n".join(lines)
