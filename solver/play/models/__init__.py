"""One model for each kind of puzzle that can be played."""

from solver.core.imports import deferred_imports
from solver.core.source import Source
from solver.errors import InputError
from solver.play.models.boards import Boards
from solver.play.models.model import Model
from solver.puzzles import alcazar
from solver.settings import Options
from solver.solving import catalogue

with deferred_imports():
    from solver.play.models.grids import Grids
    from solver.rules import record


def model_for(options: Options, source: Source | None = None) -> Model:
    """For what a file holds, or with no file for an empty sheet."""
    if source is None or options.puzzle:
        puzzle = catalogue.puzzle_named(options.puzzle or alcazar.PUZZLE)
    else:
        puzzle = catalogue.read(source, options).puzzle
    if puzzle is alcazar.PUZZLE:
        return Boards(options, source)
    if isinstance(puzzle, record.RulePuzzle):
        return Grids(puzzle, source)
    raise InputError(f"{puzzle.name} cannot be played; boards, loops and rule puzzles can")
