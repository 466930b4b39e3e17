"""A configuration as words: its name, the options in it, and the question that it asks."""

import os
import re
import shlex
from itertools import pairwise
from typing import Any

from solver.core.encoding import Script
from solver.core.options import described, flag, given
from solver.errors import InputError
from solver.settings import ENGINE_OPTIONS, Options
from solver.solving import encodings
from solver.solving.arguments import Parser, options_of

EXTERNAL = "run:"
CONFIGURABLE = "engine", "encoding", "seed", *ENGINE_OPTIONS


def named(text: str) -> tuple[str, str]:
    """The two sides of `NAME=CONFIGURATION`. Without a name, the first is empty."""
    name, _, rest = text.partition("=")
    has_option = re.search(r"(^|\s)-\S", name)
    if not rest or has_option or text.startswith(EXTERNAL) or _begins_with_file(text, name):
        return "", text
    return name.strip(), rest.strip()


def _begins_with_file(text: str, before_sign: str) -> bool:
    """Whether the sign is part of a file's name, as in k=1.lp."""
    words = [word.strip("'\"") for word in text.split() if "=" in word]
    return before_sign.startswith(("'", '"')) or any(map(os.path.isfile, (words[0], words[0].partition(":")[2])))


def split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise InputError(f"--config {text}: {error}") from None


def options_in(words: list[str], engines: list[str]) -> Options:
    """The first word is `ENGINE[:ENCODING]`, or an encoding without its engine."""
    parser = Parser(prog="solve compare", add_help=False, allow_abbrev=False)
    parser.add_described(Options, "compare", without=set(described(Options)).difference(CONFIGURABLE))
    arguments, rest = parser.parse_known_args(words[1:])
    engine, _, choice = words[0].partition(":")
    if not choice and engine not in ("auto", *engines):
        engine, choice = "auto", engine
    if (choice and arguments.encoding) or (engine != "auto" and arguments.engine):
        raise InputError(f"--config {shlex.join(words)}: the engine or the encoding is named twice")
    arguments.engine, arguments.encoding = arguments.engine or engine, arguments.encoding or choice or None
    constraints = [word for word in rest if encodings.language_of(word) == ".lp"]
    return options_of(arguments, constraints, [word for word in rest if word not in constraints])


def words_of(common: Options, own: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The engine options that were given for all runs. They go into a configuration's name, as its own do.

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
    """The further constraints of a configuration, with their constants. They make a puzzle another question."""
    words = [] if definition.startswith(EXTERNAL) else split(definition)
    pairs = list(pairwise(words))
    further = [word for before, word in pairs if encodings.language_of(word) == ".lp" and before != "--encoding"]
    further = [word for word in further if not word.startswith("--encoding=")]
    constants = [word for before, word in pairs if before in ("-c", "--const") or word.startswith(("-c", "--const="))]
    return frozenset(further + constants if further else ())
