"""A configuration: an engine with its encoding and options, or another program to race against."""

import hashlib
import os
import shlex
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from solver.core.encoding import Script
from solver.core.imports import deferred_imports
from solver.core.options import described, flag, given
from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.settings import ENGINE_OPTIONS, Options
from solver.solving import encodings
from solver.solving.arguments import Parser, options_of
from solver.solving.plan import Plan

with deferred_imports():
    from solver.engines.scripts import mentions

EXTERNAL = "run:"
CONFIGURABLE = "engine", "encoding", "seed", *ENGINE_OPTIONS


class Config(NamedTuple):
    name: str
    options: Options  # holds the text of the user's files, so that a worker needs no disk
    command: str | None = None

    @property
    def scripts(self) -> list[Script]:
        return encodings.own_scripts(self.options)

    def fits(self, instance: Instance) -> bool:
        puzzle, choice = instance.puzzle, self.options.encoding
        if self.options.engine not in ("auto", *puzzle.engine_names):
            return False
        if choice is None or isinstance(choice, str):
            return choice is None or choice in encodings.bundled(puzzle)
        if not isinstance(choice, Script) or encodings.language_of(choice.name) == ".py":
            return any(engine.language == ".py" for engine in puzzle.engines)
        if puzzle.atoms is None:
            return False
        try:  # an encoding tells its puzzle by the atoms that it derives
            names = [atom.partition("/")[0] for atom in puzzle.atoms.outputs]
            return not names or any(mentions(self.scripts, name, as_predicate=True) for name in names)
        except InputError:
            return True  # its runs will report the error

    def fingerprint(self, planned: Plan | None) -> str:
        """Changes when a file that the runs rest on is edited."""
        if self.command:
            files = [Path(word) for word in shlex.split(self.command) if os.path.isfile(word)]
            return digest(b"".join(file.read_bytes() for file in files))
        encoding = planned and planned.job.encoding
        return fingerprint_of([encoding.script.text] if encoding else [], self.scripts)


def fingerprint_of(texts: list[str], scripts: list[Script]) -> str:
    return digest("\0".join([*texts, *(script.text for script in scripts)]).encode())


def digest(data: bytes) -> str:
    return "sha256:" + hashlib.sha256(data).hexdigest()[:16]


def parse_config(text: str, common: Options, engines: list[str]) -> Config:
    """`ENGINE[:ENCODING] [OPTION | FILE.lp]...`, or `run:COMMAND`. An encoding may stand without its engine."""
    own = {} if text.startswith(EXTERNAL) else given(_own_options(text, engines))
    for name, value in given(common).items():
        if name in CONFIGURABLE and (text.startswith(EXTERNAL) or own.get(name, value) != value):
            raise InputError(f"{flag(common, name)} is given for all runs, and does not go with {text!r}")
    options = replace(common, **own)
    choice: Any = options.encoding
    options = replace(
        options,
        encoding=encodings.script_of(choice) if encodings.language_of(choice) else choice,
        constraints=tuple(map(encodings.script_of, options.constraints)),
    )
    command = text.removeprefix(EXTERNAL) if text.startswith(EXTERNAL) else None
    return Config(" ".join([text, *map(shlex.quote, _words_of(common, own))]), options, command)


def _words_of(common: Options, own: dict[str, Any]) -> list[str]:
    """The engine options that were given for all runs. They go into a configuration's name, as its own do."""
    words = [getattr(file, "name", "") if isinstance(file, Script) else os.fspath(file) for file in common.constraints]
    words += [*common.clingo_options, *(f"-c{name}={value}" for name, value in common.constants.items())]
    for name, value in given(common).items():
        if name in ("engine", "encoding", "sat_solver") and name not in own:
            words += flag(common, name), getattr(value, "__name__", str(value))
    return words


def _own_options(text: str, engines: list[str]) -> Options:
    head, *words = split(text) or [""]
    parser = Parser(prog="solve compare", add_help=False, allow_abbrev=False)
    parser.add_described(Options, "compare", without=set(described(Options)).difference(CONFIGURABLE))
    arguments, rest = parser.parse_known_args(words)
    engine, _, choice = head.partition(":")
    if not choice and engine not in ("auto", *engines):
        engine, choice = "auto", engine
    if (choice and arguments.encoding) or (engine != "auto" and arguments.engine):
        raise InputError(f"--config {text}: the engine or the encoding is named twice")
    arguments.engine, arguments.encoding = arguments.engine or engine, arguments.encoding or choice or None
    constraints = [word for word in rest if encodings.language_of(word) == ".lp"]
    return options_of(arguments, constraints, [word for word in rest if word not in constraints])


def split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise InputError(f"--config {text}: {error}") from None


def question_of(name: str) -> frozenset[str]:
    """The further constraints of a configuration, with their constants. They make a puzzle another question."""
    words = [] if name.startswith(EXTERNAL) else split(name)
    pairs = list(pairwise(words))
    further = [word for before, word in pairs if encodings.language_of(word) == ".lp" and before != "--encoding"]
    further = [word for word in further if not word.startswith("--encoding=")]
    constants = [word for before, word in pairs if before in ("-c", "--const") or word.startswith(("-c", "--const="))]
    return frozenset(further + constants if further else ())
