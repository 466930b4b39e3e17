"""A configuration: an engine with its encoding and options, or another program to race against.

It is given as words. An option with several values, such as `-c k=1,2,3`, makes one configuration for each.
"""

import hashlib
import os
import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from clingo import Control

from solver.core.encoding import STRING, Script, flattened
from solver.core.options import described, flag, given
from solver.core.puzzle import Instance, Puzzle
from solver.core.words import split_words
from solver.engines.sat_program import program_named
from solver.errors import InputError
from solver.grading.statements import derives
from solver.settings import ENGINE_OPTIONS, Options
from solver.solving import encodings
from solver.solving.arguments import Parser, options_of
from solver.solving.plan import Plan

EXTERNAL = "run:"
CONFIGURABLE = "engine", "encoding", "seed", *ENGINE_OPTIONS
MOST_COMBINATIONS = 1000  # Lists of values may make at most so many configurations, or so many instances.
CONSTANT = re.compile(r"(-c|--const)[ =]?([^=]*=)(.*)")
OUR_FLAGS = "-c", "--const", "--engine", "--encoding", "--sat-solver", "--seed"
CLINGO_FLAGS = {"-t": "--parallel-mode", "--threads": "--parallel-mode", "--configuration": "--configuration"}


class Config(NamedTuple):
    name: str
    options: Options  # They hold the text of the user's files, so that a worker needs no disk.
    definition: str = ""  # If the user chose the name, this is what it stands for.
    command: str | None = None
    fault: InputError | None = None  # This is set if one of its files cannot be read.
    own_constants: Collection[str] = ()  # These are set by this configuration itself, and not for all runs.
    # If its encoding derives none of the puzzle's atoms, it runs as a program of its own, which is this.
    rules: Puzzle[Any, Any] | None = None

    @property
    def scripts(self) -> list[Script]:
        return encodings.own_scripts(self.options)

    @property
    def program(self) -> Script | None:
        """The user's own encoding, if it is a logic program."""
        choice = self.options.encoding
        return choice if isinstance(choice, Script) and encodings.language_of(choice.name) == ".lp" else None

    @property
    def plain(self) -> bool:
        """Whether it is purely bundled, with no file or engine option of the user's that could be at fault."""
        ours = not self.command and isinstance(self.options.encoding, str | None)
        return ours and not set(ENGINE_OPTIONS).intersection(given(self.options))

    def fits(self, instance: Instance) -> bool:
        puzzle, choice = instance.puzzle, self.options.encoding
        if self.options.engine not in ("auto", *puzzle.engine_names):
            return False
        if choice is None or isinstance(choice, str):
            return choice is None or choice in encodings.bundled(puzzle)
        if not self.program:
            return any(engine.language == ".py" for engine in puzzle.engines)
        if puzzle.atoms is None:
            return False
        try:  # An encoding fits the puzzles whose atoms it derives.
            outputs = puzzle.atoms.outputs
            return not outputs or any(derives(self.scripts, atom) for atom in outputs)
        except InputError:
            return True  # Its runs will report the error.

    def fingerprint(self, planned: Plan | None) -> str:
        """A hash that changes whenever a file is edited that the runs depend on."""
        if self.command:
            return _files_digest(split(self.command))
        encoding, texts = planned and planned.job.encoding, []
        if encoding:
            texts = [script.text for script in flattened([encoding.script])[: None if encoding.bundled else 1]]
        if self.options.sat_solver and (program := program_named(self.options.sat_solver)):
            texts.append(_files_digest(program.command))
        return digest("\0".join([*texts, *(script.text for script in self.scripts)]).encode())


def digest(data: bytes) -> str:
    return "sha256:" + hashlib.sha256(data).hexdigest()[:16]


def _files_digest(words: Sequence[str]) -> str:
    return digest(b"".join(Path(word).read_bytes() for word in words if os.path.isfile(word)))


def parse_configs(text: str, common: Options, engines: list[str]) -> list[Config]:
    """Read `[NAME=]ENGINE[:ENCODING] [OPTION | FILE.lp]...` or `[NAME=]run:COMMAND`. Lists of values make several."""
    name, text = named(text)
    if text.startswith(EXTERNAL):
        _refuse_clashes(text, common, None)
        return [Config(name or text, common, text if name else "", text.removeprefix(EXTERNAL))]
    words = split(text) or [""]
    own = given(_options_in(next(combinations(words))[0], engines))
    _refuse_clashes(text, common, own)
    files, shared = _shared_words(common, own)
    configs = []
    for chosen, labels in combinations([*words, *shared]):
        start, rest = chosen[: len(words)], chosen[len(words) :]
        written = " ".join([text if start == words else shlex.join(start), *map(shlex.quote, [*files, *rest])])
        options = replace(common, **given(_options_in(chosen, engines)))
        config = Config(" ".join([name, *labels]), options, written) if name else Config(written, options)
        configs.append(_with_files(config._replace(own_constants=tuple(own.get("constants", ())))))
    return configs


def _refuse_clashes(text: str, common: Options, own: dict[str, Any] | None) -> None:
    for name, value in given(common).items():
        if name not in CONFIGURABLE:
            continue
        if own is None:
            clash = name != "constants"
        elif name == "constants":
            clash = any(str(value.get(key, term)) != term for key, term in own.get(name, {}).items())
        else:  # clingo itself refuses an option that comes twice.
            clash = name != "clingo_options" and own.get(name, value) != value
        if clash:
            raise InputError(f"{flag(common, name)} is given for all runs, and does not go with {text!r}")


def _with_files(config: Config) -> Config:
    choice: Any = config.options.encoding
    try:
        encoding = encodings.script_of(choice) if encodings.language_of(choice) else choice
        constraints = tuple(map(encodings.script_of, config.options.constraints))
    except InputError as error:
        return config._replace(fault=error)
    return config._replace(options=replace(config.options, encoding=encoding, constraints=constraints))


# Words


def named(text: str) -> tuple[str, str]:
    """Split `NAME=CONFIGURATION` into its two sides. Without a name, the first is empty."""
    name, _, rest = text.partition("=")
    has_option = re.search(r"(^|\s)-\S", name)
    if not rest or has_option or text.startswith(EXTERNAL) or _begins_with_file(text, name):
        return "", text
    return name.strip(), rest.strip()


def _begins_with_file(text: str, before_sign: str) -> bool:
    """Whether the first equals sign is part of a file's name, as in k=1.lp."""
    words = [word.strip("'\"") for word in text.split() if "=" in word]
    return before_sign.startswith(("'", '"')) or any(map(os.path.isfile, (words[0], words[0].partition(":")[2])))


def split(text: str) -> list[str]:
    try:
        return split_words(text)
    except ValueError as error:
        raise InputError(f"--config {text}: {error}") from None


def _options_in(words: list[str], engines: list[str]) -> Options:
    """Read the words of a configuration. The first is `ENGINE[:ENCODING]`, or an encoding without its engine."""
    parser = Parser(prog="solve compare", add_help=False, allow_abbrev=False)
    parser.add_described(Options, "compare", without=set(described(Options)).difference(CONFIGURABLE))
    arguments, rest = parser.parse_words(words[1:])
    engine, _, choice = words[0].partition(":")
    if not choice and engine not in ("auto", *engines):
        engine, choice = "auto", engine
    if (choice and arguments.encoding) or (engine != "auto" and arguments.engine):
        raise InputError(f"--config {shlex.join(words)}: the engine or the encoding is named twice")
    arguments.engine, arguments.encoding = arguments.engine or engine, arguments.encoding or choice or None
    constraints = [word for word in rest if encodings.language_of(word) == ".lp"]
    return options_of(arguments, constraints, [word for word in rest if word not in constraints])


def _shared_words(common: Options, own: dict[str, Any]) -> tuple[list[str], list[str]]:
    """Write out the engine options that were given for all runs, since they become part of a configuration's name.

    The first list only names files and functions. The second can be read as options again.
    """
    files = [file.name if isinstance(file, Script) else os.fspath(file) for file in common.constraints]
    words = [option for option in common.clingo_options if option not in own.get("clingo_options", ())]
    for name, value in common.constants.items():
        if name not in own.get("constants", ()):
            words.append(f"-c{name}={','.join(map(str, value)) if isinstance(value, list | range) else value}")
    for name, value in given(common).items():
        if name not in ("engine", "encoding", "sat_solver") or name in own:
            continue
        if isinstance(value, str | os.PathLike):
            words += flag(common, name), os.fspath(value)
        else:
            files += flag(common, name), value.name if isinstance(value, Script) else getattr(value, "__name__", "")
    return files, words


def question_of(definition: str) -> frozenset[str]:
    """The further constraints of a configuration, with their constants. Only runs that share these can be compared."""
    words = [] if definition.startswith(EXTERNAL) else split(definition)
    options = [_with_option(word, before) for before, word in pairwise(words)]
    further = [each for each in options if encodings.language_of(each) == ".lp" and not each.startswith("--encoding")]
    constants = [found[2] + found[3] for found in map(CONSTANT.fullmatch, options) if found]
    return frozenset(further + constants if further else ())


def _with_option(word: str, before: str | None) -> str:
    """If a word is the value of the option before it, return the two together."""
    return f"{before} {word}" if before in (*OUR_FLAGS, *CLINGO_FLAGS) else word


# Lists of values


def combinations(words: Sequence[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Yield the words of each configuration that lists of values make, with labels for the values that it got."""
    choices = [_choices(word, before) for before, word in zip([None, *words], words, strict=False)]
    if (number := prod(map(len, choices))) > MOST_COMBINATIONS:
        raise InputError(f"these options make {number:,} configurations, and the limit is {MOST_COMBINATIONS:,}")
    for chosen in product(*choices):
        yield [word for word, _ in chosen], [label for _, label in chosen if label]


def _choices(word: str, before: str | None) -> list[tuple[str, str]]:
    """The words that a word with a list of values stands for, each with a label that tells it from the others."""
    whole = _with_option(word, before)
    if before is None:
        option, label, value = "--encoding", "", word.partition(":")[2] or word
    elif found := CONSTANT.fullmatch(whole):
        option, label, value = found.groups()
    elif found := re.fullmatch(r"(-t|--[\w-]+(?=[ =]))[ =]?(.*)", whole):
        option, label, value = found[1], f"{found[1].lstrip('-')}=", found[2]
    else:
        return [(word, "")]
    if not _varies(option, value):
        return [(word, "")]
    return [(word.removesuffix(value) + each, label + each) for each in dict.fromkeys(values_in(value))]


def values_in(value: str) -> list[str]:
    """Split a list of values at its commas, except within brackets and strings: a constant may be the tuple (1,2)."""
    parts, depth = [""], 0
    for token in re.findall(f"{STRING}|.", value):
        depth += (token == "(") - (token == ")")
        if token == "," and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return parts


def _varies(option: str, value: str) -> bool:
    if len(values := values_in(value)) == 1 or not all(values):
        return False
    if option in OUR_FLAGS:
        return not os.path.isfile(value)
    # Some of clingo's options have commas of their own, as in --restarts=x,100,1.5.
    option = CLINGO_FLAGS.get(option, option)
    return not _accepted(f"{option}={value}") and any(_accepted(f"{option}={each}") for each in values)


def _accepted(option: str) -> bool:
    try:
        Control([option], logger=lambda *_: None)
    except RuntimeError:
        return False
    return True
