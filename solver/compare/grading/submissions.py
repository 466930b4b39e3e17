"""Reads the encodings that are to be graded, and tells which puzzle each is for."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from solver.core.encoding import BUNDLED, LANGUAGES, Encoding, flattened
from solver.core.imports import deferred_imports
from solver.core.puzzle import Puzzle
from solver.errors import InputError, SolveError
from solver.settings import FileName, Options
from solver.solving import catalogue, encodings, limits

with deferred_imports():
    from solver.compare.grading.parts import derives
    from solver.engines.scripts import mentions, own_options, read_program

Puzzles = Sequence[Puzzle[Any, Any]]
LEAST_SECONDS = 10  # to read a file, however short the limit for an instance is


class Submission(NamedTuple):
    name: str
    encoding: Encoding
    puzzle: Puzzle[Any, Any]


def names_in(paths: Sequence[FileName]) -> list[str]:
    names = []
    for path in paths:
        if not Path(path).is_dir():
            names.append(os.fspath(path))
            continue
        found = [file for file in sorted(Path(path).rglob("[!.]*")) if encodings.language_of(file) and file.is_file()]
        if not found:
            raise InputError(f"this folder has no encodings ({' '.join(LANGUAGES)})", os.fspath(path))
        names += map(str, found)
    if not names:
        raise InputError("give the encodings to grade: .lp files, or a folder of them")
    return list(dict.fromkeys(names))


def read_all(
    names: list[str], stated: Puzzle[Any, Any] | None, trust: bool, options: Options
) -> dict[str, Submission | SolveError]:
    """Even parsing a stranger's file is done under the limits."""
    known = [stated] if stated else list(dict.fromkeys(map(catalogue.puzzle_named, catalogue.NAMES)))
    puzzles = [puzzle for puzzle in known if puzzle.trials]
    allowed = limits.Limits(options.time_limit and max(options.time_limit, LEAST_SECONDS), options.memory_limit)
    return {
        name: outcome if isinstance(outcome, SolveError) else Submission(name, outcome[0], puzzles[outcome[1]])
        for name, outcome in limits.each(lambda name: [_read(name, puzzles, trust)], names, allowed)
    }


def _read(name: str, puzzles: Puzzles, trust: bool) -> tuple[Encoding, int]:
    """The encoding, and the place of its puzzle in the list."""
    language = encodings.language_of(name)
    if language == ".lp":
        encoding = Encoding(name, language, read_program(name, within=[Path(name).parent, BUNDLED]))
        for option in own_options(encoding.script):
            if os.path.isfile(option.partition("=")[2]):  # clingo takes a configuration from a file, wherever it is
                raise InputError(f"{option}: the options of a submission may not name a file", name)
        return encoding, puzzles.index(_the_one(_best_fitting(encoding, puzzles), name))
    if language and not trust:
        raise InputError("a .py encoding is a program, and could do anything; give --trust to run it", name)
    if language:
        fitting = [puzzle for puzzle in puzzles if any(engine.language == language for engine in puzzle.engines)]
        reason = f"{puzzles[0].name} has no encodings in Python"
    else:
        fitting = [puzzle for puzzle in puzzles if name in encodings.bundled(puzzle)]
        reason = "this is neither a .lp or .py file nor a bundled encoding"
    if not fitting:
        raise InputError(reason, name)
    puzzle = _the_one(fitting, name)
    return encodings.find(puzzle, name), puzzles.index(puzzle)


def _best_fitting(encoding: Encoding, puzzles: Puzzles) -> Puzzles:
    """Of the puzzles whose answer it derives, those whose facts it makes most use of."""
    scripts, uses = flattened([encoding.script]), {}
    outputs = list(dict.fromkeys(atom for puzzle in puzzles if puzzle.atoms for atom in puzzle.atoms.outputs))
    derived = {atom for atom in outputs if derives(scripts, atom, shown_too=True)}
    for puzzle in puzzles:
        if puzzle.atoms and (not puzzle.atoms.outputs or derived.intersection(puzzle.atoms.outputs)):
            inputs = (atom.split("/") for atom in puzzle.atoms.inputs)
            uses[puzzle] = sum(mentions(scripts, name, as_predicate=arity != "0") for name, arity in inputs)
    if not uses:
        wanted = " or ".join(outputs) if len(puzzles) == 1 else f"an answer, such as {outputs[0]}"
        raise InputError(f"no rule derives {wanted}; is a name misspelt?", encoding.name)
    return [puzzle for puzzle in uses if uses[puzzle] == max(uses.values())]


def _the_one(fitting: Puzzles, name: str) -> Puzzle[Any, Any]:
    """Boards and graphs share their encodings, and the first of such puzzles is meant."""
    at_home = [puzzle for puzzle in fitting if Path(name).resolve().parent == puzzle.encodings_folder.resolve()]
    if not at_home and len({puzzle.encodings_folder for puzzle in fitting}) > 1:
        choices = ", ".join(puzzle.name for puzzle in fitting)
        raise InputError(f"this could be for any of {choices}; say which with --puzzle", name)
    return (at_home or fitting)[0]
