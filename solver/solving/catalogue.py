"""The puzzles that there are, and the first step: reading some input as one of them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from solver import rules
from solver.core.encoding import RULE_PUZZLES
from solver.core.imports import deferred_imports
from solver.core.options import flag
from solver.core.puzzle import Instance, Puzzle
from solver.core.source import Source
from solver.errors import InputError
from solver.output.result import Result
from solver.reading.load import Input, load
from solver.settings import PUZZLE_OPTIONS, Options

with deferred_imports():
    from solver.puzzles import alcazar, graph, ponds, roof
    from solver.rules.recognise import puzzle_of
    from solver.rules.record import bundled_puzzle, own_puzzle

# In the order in which they get to claim an input.
PACKAGES = {"alcazar": alcazar, "loop": alcazar, "graph": graph, "roof": roof, "ponds": ponds}
NAMES = [*PACKAGES, *RULE_PUZZLES]
# Stands for the puzzle of an input whose reading ran out of time.
UNREAD = Puzzle[None, None]("", lambda *_: None, [], lambda *_: None, lambda *_: "")


def puzzle_named(choice: Any) -> Puzzle[Any, Any]:
    if isinstance(choice, Puzzle):
        return choice
    if (name := str(choice).lower()) in RULE_PUZZLES:
        return bundled_puzzle(name)
    if name.endswith(".lp"):
        return own_puzzle(choice)
    if name not in PACKAGES:
        raise InputError(f"no puzzle is called {str(choice)!r}; choose from {', '.join(NAMES)}, or give a .lp file")
    puzzle: Puzzle[Any, Any] = PACKAGES[name].PUZZLE
    return puzzle


def read(given: Input | Source | Result, options: Options, alone: bool = True) -> Instance:
    """The problem, with the options applied. Unless it is alone, an option may be meant for another puzzle."""
    if isinstance(options.puzzle, str) and options.puzzle.lower() in NAMES:
        options = replace(options, puzzle=options.puzzle.lower())
    instance = _again(given.instance, options) if isinstance(given, Result) else _parsed(given, options)
    if alone:
        refuse_unused(options, [instance.puzzle.options], instance.kind)
    return instance._replace(problem=instance.puzzle.adjust(instance.problem, options))


def refuse_unused(options: Options, taken: Iterable[Iterable[str]], puzzles: str = "any of these puzzles") -> None:
    """`taken` has the options that each of some puzzles takes."""
    used = {name for names in taken for name in names}
    for name in PUZZLE_OPTIONS:
        if getattr(options, name) is not None and name not in used:
            raise InputError(f"{flag(options, name)} does not apply to {puzzles}")


def _again(instance: Instance, options: Options) -> Instance:
    if options.array or (options.puzzle and puzzle_named(options.puzzle).name != instance.puzzle.name):
        raise InputError(f"this has been read as {instance.kind} already; give its file or its text to read it anew")
    return instance


def _parsed(given: Input | Source, options: Options) -> Instance:
    source = load(given, options.array)
    if options.array and (source.array is None or source.name == "<array>"):
        raise InputError("--array does not apply: this is no .npz file", source.name)
    named = puzzle_named(options.puzzle) if options.puzzle else None
    try:
        puzzle = named or _recognised(source, options)
        problem = puzzle.parse(source, options)
    except InputError as error:
        raise InputError(error.message, error.file or source.name, error.line, error.column) from None
    return Instance(source.name, puzzle, problem, "; ".join(source.notes))


def _recognised(source: Source, options: Options) -> Puzzle[Any, Any]:
    if rules.may_be_in(source, options) and (name := puzzle_of(source)):
        return bundled_puzzle(name)
    for package in PACKAGES.values():
        puzzle: Puzzle[Any, Any] = package.PUZZLE
        if puzzle.recognises(source, options):
            return puzzle
    raise source.lines[0].error(
        "this is no puzzle that is known here. Expected a board drawn with ║ and ═ or with +---+ and |, "
        "a loop grid of - and x, a footprint of * or #, or rows of numbers. For a grid of clues, give --puzzle"
    )
