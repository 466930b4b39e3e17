"""A configuration: an engine with its encoding and options, or another program to race against."""

import hashlib
import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from solver.compare import wording
from solver.compare.matrix import combinations
from solver.compare.wording import CONFIGURABLE, EXTERNAL
from solver.core.encoding import Script, flattened
from solver.core.imports import deferred_imports
from solver.core.options import flag, given
from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.settings import ENGINE_OPTIONS, Options
from solver.solving import encodings
from solver.solving.plan import Plan

with deferred_imports():
    from solver.engines.sat_solver import program_named
    from solver.engines.scripts import mentions


class Config(NamedTuple):
    name: str
    options: Options  # holds the text of the user's files, so that a worker needs no disk
    definition: str = ""  # what the name stands for, if the user chose the name
    command: str | None = None
    fault: InputError | None = None  # a file of its own cannot be read

    @property
    def scripts(self) -> list[Script]:
        return encodings.own_scripts(self.options)

    @property
    def plain(self) -> bool:
        """Whether it has nothing of the user's that could be at fault."""
        ours = not self.command and isinstance(self.options.encoding, str | None)
        return ours and not set(ENGINE_OPTIONS).intersection(given(self.options))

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
            return _files_digest(wording.split(self.command))
        encoding, texts = planned and planned.job.encoding, []
        if encoding:
            texts = [script.text for script in flattened([encoding.script])[: None if encoding.bundled else 1]]
        if self.options.sat_solver and (program := getattr(program_named(self.options.sat_solver), "command", None)):
            texts.append(_files_digest(program))
        return fingerprint_of(texts, self.scripts)


def fingerprint_of(texts: list[str], scripts: list[Script]) -> str:
    return digest("\0".join([*texts, *(script.text for script in scripts)]).encode())


def digest(data: bytes) -> str:
    return "sha256:" + hashlib.sha256(data).hexdigest()[:16]


def _files_digest(words: list[str]) -> str:
    return digest(b"".join(Path(word).read_bytes() for word in words if os.path.isfile(word)))


def parse_configs(text: str, common: Options, engines: list[str]) -> list[Config]:
    """`[NAME=]ENGINE[:ENCODING] [OPTION | FILE.lp]...`, or `[NAME=]run:COMMAND`. Lists of values make several."""
    name, text = wording.named(text)
    if text.startswith(EXTERNAL):
        _refuse_clashes(text, common, None)
        return [Config(name or text, common, text if name else "", text.removeprefix(EXTERNAL))]
    words = wording.split(text) or [""]
    own = given(wording.options_in(next(combinations(words))[0], engines))
    _refuse_clashes(text, common, own)
    files, shared = wording.words_of(common, own)
    configs = []
    for chosen, labels in combinations([*words, *shared]):
        start, rest = chosen[: len(words)], chosen[len(words) :]
        written = " ".join([text if start == words else shlex.join(start), *map(shlex.quote, [*files, *rest])])
        config = Config(" ".join([name, *labels]), common, written) if name else Config(written, common)
        configs.append(_with_files(config, replace(common, **given(wording.options_in(chosen, engines)))))
    return configs


def _refuse_clashes(text: str, common: Options, own: dict[str, Any] | None) -> None:
    for name, value in given(common).items():
        if name not in CONFIGURABLE:
            continue
        if own is None:
            clash = True
        elif name == "constants":
            clash = any(str(value.get(key, term)) != term for key, term in own.get(name, {}).items())
        else:  # clingo itself refuses an option that comes twice
            clash = name != "clingo_options" and own.get(name, value) != value
        if clash:
            raise InputError(f"{flag(common, name)} is given for all runs, and does not go with {text!r}")


def _with_files(config: Config, options: Options) -> Config:
    choice: Any = options.encoding
    try:
        encoding = encodings.script_of(choice) if encodings.language_of(choice) else choice
        constraints = tuple(map(encodings.script_of, options.constraints))
    except InputError as error:
        return config._replace(options=options, fault=error)
    return config._replace(options=replace(options, encoding=encoding, constraints=constraints))
