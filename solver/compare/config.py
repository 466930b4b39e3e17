"""A configuration: an engine with its encoding and options, or another program to race against."""

import hashlib
import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from solver.core.job import plan
from solver.errors import InputError
from solver.settings import Options, Script
from solver.solving import encodings
from solver.solving.catalogue import PACKAGES, Instance, puzzle_named
from solver.solving.option_words import Parser, add_engine_options, settings_from

EXTERNAL = "run:"
READING = ("puzzle", "array", "water_level", "connectivity", "pitch", "cell_size")


class Config(NamedTuple):
    name: str
    options: Options  # holds the text of the user's files, so that a worker needs no disk
    command: str | None = None

    @property
    def scripts(self) -> list[Script]:
        return encodings.own_scripts(self.options)

    def fits(self, instance: Instance) -> bool:
        puzzle, engine, choice = instance.puzzle, self.options.engine, self.options.encoding
        if engine not in ("auto", *puzzle.engines):
            return False
        if isinstance(choice, Script) and choice.name.lower().endswith(".py"):
            return "pysat" in puzzle.engines
        if isinstance(choice, Script):  # an encoding tells its puzzle by the atoms that it shows
            return any(puzzle.output_atom.partition("/")[0] + "(" in script.text for script in self.scripts)
        return choice is None or choice in encodings.bundled(puzzle.name)

    def fingerprint(self, instance: Instance) -> str:
        """Changes when a file that the runs rest on is edited."""
        if self.command:
            files = [Path(word) for word in shlex.split(self.command) if os.path.isfile(word)]
            return digest(b"".join(file.read_bytes() for file in files))
        try:
            texts = [job.encoding.script.text for job in plan(instance, self.options) if job.encoding]
        except InputError:
            texts = []  # the run will report it
        return fingerprint_of(texts, self.scripts)


def fingerprint_of(texts: list[str], scripts: list[Script]) -> str:
    return digest("\0".join([*texts, *(script.text for script in scripts)]).encode())


def digest(data: bytes) -> str:
    return "sha256:" + hashlib.sha256(data).hexdigest()[:16]


def parse_config(text: str, reading: Options) -> Config:
    """`ENGINE[:ENCODING] [OPTION | FILE.lp]...`, or `run:COMMAND`. An encoding may stand without its engine."""
    try:
        head, *words = shlex.split(text) or [""]
    except ValueError as error:
        raise InputError(f"--config {text}: {error}") from None
    if text.startswith(EXTERNAL):
        return Config(text, reading, text.removeprefix(EXTERNAL))
    parser = Parser(prog="solve compare", add_help=False, allow_abbrev=False)
    add_engine_options(parser)
    arguments, rest = parser.parse_known_args(words)
    engine, _, choice = head.partition(":")
    if not choice and not any(engine in ("auto", *puzzle_named(name).engines) for name in PACKAGES):
        engine, choice = "auto", engine
    constraints = [word for word in rest if encodings.is_constraints(word)]
    own = settings_from(arguments, constraints, [word for word in rest if word not in constraints])
    choice = choice or arguments.encoding
    own_file = choice and Path(choice).suffix.lower() in encodings.ENGINE_BY_SUFFIX
    scripts = tuple(map(encodings.script_of, constraints))
    options = replace(
        own, engine=engine, encoding=encodings.script_of(choice) if own_file else choice, constraints=scripts
    )
    return Config(text, replace(options, **{name: getattr(reading, name) for name in READING}))
