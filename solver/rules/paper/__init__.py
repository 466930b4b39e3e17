"""Reads a position that a player has written down, which `check` and `hint` take with `--drawing`.

cells    what the text of one cell means
table    a grid of the player's digits or shaded cells
lines    a drawing with lines, laid out as `solve` prints it
advice   the numbered board that `check` and `hint` print

Whatever `solve` prints of a position reads back: its text, its atoms and its JSON.
"""

import json
import re
from dataclasses import replace
from itertools import pairwise

from solver.board import pzprv3
from solver.board.answer import Answer, line_atoms, read_drawing
from solver.board.facts import cell_term, term
from solver.board.model import Board, Layer, Mark, Marks
from solver.core.puzzle import Instance
from solver.core.source import Source
from solver.errors import InputError
from solver.reading.doors import is_az, is_box
from solver.rules.paper import advice, lines, table
from solver.rules.paper.cells import CellReader
from solver.rules.reasoning import possible_marks
from solver.settings import Options

TERMINAL_COLOUR = re.compile("\033\\[[0-9;]*m")


def with_position(instance: Instance, source: Source) -> Instance:
    """The puzzle with the marks of a written position, in place of any that it had."""
    pencil = instance.puzzle.pencil
    assert pencil
    board = pencil.board(instance.problem, None).bare
    if not board.height:
        raise InputError("--drawing does not apply: this puzzle has no grid", instance.file)
    try:
        marks = _marks(instance, board, source)
    except InputError as error:
        raise InputError(error.message, source.name, error.line, error.column) from None
    problem = pencil.problem(board.changed(marks))
    if pencil.holds_drawing:  # it is built anew, and has forgotten the options that it was read with
        problem = instance.puzzle.adjust(problem, Options(puzzle=instance.kind))
    return instance._replace(problem=problem)


def _marks(instance: Instance, board: Board, source: Source) -> Marks:
    if not source.is_text:
        raise InputError("a drawing is read from text; write your marks as a grid, or as `solve` prints them")
    source = replace(source, text=TERMINAL_COLOUR.sub("", source.text))
    if source.text.lstrip().startswith("{"):
        return read_drawing(board, Source(source.name, _as_facts(source)))
    if re.match(r"\s*\[\s*\[", source.text):  # a list of rows becomes a table
        source = replace(source, text=re.sub(r"[][\"']", " ", re.sub(r"\]\s*,", "\n", source.text)))
    if pzprv3.recognises(source) or (board.declared.doors and (is_box(source) or is_az(source))):
        return _drawn_in_the_puzzle(instance, board, source)
    if source.is_logic:
        return read_drawing(board, source)
    assert instance.puzzle.pencil
    cells = CellReader(board, possible_marks(instance.puzzle.pencil.rules(), board), source.text)
    if (numbered := advice.NumberedBoard(board, source)).rows:
        return advice.read(cells, numbered)
    if cells.has_lines and lines.is_tall_enough(board, source):
        return lines.read(cells, source)
    return table.read(cells, source)


def _drawn_in_the_puzzle(instance: Instance, board: Board, source: Source) -> Marks:
    """Some forms of a puzzle's own file have a place for a drawing."""
    assert instance.puzzle.pencil
    drawn = instance.puzzle.pencil.board(instance.puzzle.parse(source, Options()), None)
    if (drawn.height, drawn.width) != (board.height, board.width):
        sizes = f"{drawn.height} × {drawn.width} cells, but the puzzle has {board.height} × {board.width}"
        raise InputError(f"this drawing has {sizes}")
    return drawn.drawing.union(Mark(Layer.STEP, mark.spot) for mark in drawn.layer(Layer.GIVEN))


def _as_facts(source: Source) -> str:
    """The answer in the JSON that `solve` writes."""
    try:
        fields = json.loads(source.text)
        steps = [*fields.get("steps", ()), *pairwise(fields.get("path", ()))]
        atoms = [*line_atoms("step", steps), *line_atoms("fence", fields.get("fences", ())), *fields.get("atoms", ())]
        atoms += Answer(shaded=frozenset(map(tuple, fields.get("shaded", ())))).atoms()
        atoms += (f"label({cell_term(cell)},{term(str(value))})" for cell, value in fields.get("labels", ()))
    except (ValueError, TypeError, LookupError):
        raise InputError("expected the JSON of one answer, as `solve --format json` writes it") from None
    return "".join(f"{atom}.\n" for atom in atoms)
