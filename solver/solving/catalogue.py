"""The puzzles that there are, and how to tell which one some input is."""

from importlib import import_module
from typing import Any, NamedTuple

from solver.core.puzzle import Puzzle
from solver.core.source import Source
from solver.errors import InputError
from solver.settings import Options

# In the order in which they get to claim an input.
PACKAGES = {
    "alcazar": "solver.puzzles.alcazar",
    "loop": "solver.puzzles.alcazar",
    "roof": "solver.puzzles.roof",
    "ponds": "solver.puzzles.ponds",
}


def puzzle_named(name: str) -> Puzzle[Any, Any]:
    if name not in PACKAGES:
        raise InputError(f"no puzzle is called {name!r}; choose from {', '.join(PACKAGES)}")
    puzzle: Puzzle[Any, Any] = import_module(PACKAGES[name]).PUZZLE
    return puzzle


class Instance(NamedTuple):
    """A parsed problem, with where it came from and what kind it is."""

    file: str
    kind: str
    problem: Any

    @property
    def puzzle(self) -> Puzzle[Any, Any]:
        return puzzle_named(self.kind)


def parse(source: Source, options: Options) -> Instance:
    try:
        puzzle = puzzle_named(options.puzzle) if options.puzzle else _recognise(source)
        problem = puzzle.parse(source, options)
    except InputError as error:
        raise InputError(error.message, source.name, error.line, error.column) from None
    return Instance(source.name, puzzle.kind(problem), problem)


def _recognise(source: Source) -> Puzzle[Any, Any]:
    for name in PACKAGES:
        if (puzzle := puzzle_named(name)).recognises(source):
            return puzzle
    raise source.lines[0].error(
        "this is no puzzle that is known here. Expected a board drawn with ║ and ═ or with +---+ and |, "
        "a loop grid of - and x, a footprint of * or #, or rows of numbers"
    )
