"""Reads a puzzle from a picture, with its own engine to tell which reading has one solution."""

from typing import Any

from solver import scan
from solver.board.model import Board
from solver.core.puzzle import Instance, Puzzle
from solver.core.source import Source
from solver.errors import InputError
from solver.output.text import board_text
from solver.settings import Options
from solver.solving import pipeline
from solver.solving.plan import plan


def read_picture(source: Source, puzzle: Puzzle[Any, Any], options: Options, mending: bool = False) -> Instance:
    """A reading that cannot be trusted is refused and shown, unless a person is `mending` it."""
    pencil = puzzle.pencil
    assert pencil

    def count_solutions(board: Board) -> int:
        instance = Instance(source.name, puzzle, puzzle.adjust(pencil.problem(board), options))
        return pipeline.count(plan(instance, Options(), 2)).number

    found = scan.read(source, pencil.rules().declared, count_solutions)
    if found.refusal and not mending:
        shown = board_text(found.board, numbered=True)
        raise InputError(
            f"{found.refusal}. This is what was read, and `solve play` opens it to be mended:\n{shown}".strip()
        )
    return Instance(source.name, puzzle, pencil.problem(found.board), "; ".join(source.notes), found)
