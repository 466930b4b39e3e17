"""Options with several values, such as `-c k=1,2,3`. Each combination is a configuration of its own."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from solver.core.imports import deferred_imports
from solver.errors import InputError

with deferred_imports():
    from clingo import Control

MOST = 1000  # combinations
CONSTANT = "-c", "--const"
OURS = "--engine", "--encoding", "--sat-solver", "--seed"
CLINGOS = {"-t": "--parallel-mode", "--threads": "--parallel-mode", "--configuration": "--configuration"}


class Choice(NamedTuple):
    word: str
    label: str = ""  # tells it from the other choices for its word, if there are any


def combinations(words: Sequence[str]) -> Iterator[tuple[list[str], list[str]]]:
    """The words of each configuration, and what was chosen for it. The first word names an engine or an encoding."""
    choices = [_choices(word, before) for before, word in zip([None, *words], words, strict=False)]
    if (number := prod(map(len, choices))) > MOST:
        raise InputError(f"these options make {number:,} configurations, and the limit is {MOST:,}")
    for chosen in product(*choices):
        yield [choice.word for choice in chosen], [choice.label for choice in chosen if choice.label]


def _choices(word: str, before: str | None) -> list[Choice]:
    option, value = _option_and_value(word, before)
    values = list(dict.fromkeys(_split(value)))
    if len(_split(value)) == 1 or not _varies(option, value, values):
        return [Choice(word)]
    name = word.removesuffix(value)
    constant = re.sub(r"^(-c|--const=)", "", name) if option in CONSTANT else ""
    labelled = constant or (f"{option.lstrip('-')}=" if option else "")
    return [Choice(name + each, labelled + each) for each in values]


def _option_and_value(word: str, before: str | None) -> tuple[str | None, str]:
    """The option is "" for the engine or encoding at the start, and None for a word that is no option's value."""
    if before is None:
        return "", word.partition(":")[2] or word
    if before in CONSTANT:
        return before, word.partition("=")[2]
    if before in (*OURS, *CLINGOS):
        return before, word
    if found := re.fullmatch(r"(-c|--const)[^=]*=(?:(?<=--const=)[^=]*=)?(.*)|(-t)(.+)|(--[\w-]+)=(.*)", word):
        option, value = (part for part in found.groups() if part is not None)
        return option, value
    return None, ""


def _split(value: str) -> list[str]:
    """At the commas outside brackets and strings, as a constant may be the tuple (1,2)."""
    parts, depth = [""], 0
    for token in re.findall(r'"(?:\\.|[^"\\])*"|.', value):
        depth += (token == "(") - (token == ")")
        if token == "," and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return parts


def _varies(option: str | None, value: str, values: list[str]) -> bool:
    if option is None or not all(values):
        return False
    if option in ("", *OURS, *CONSTANT):
        return not os.path.isfile(value)
    # Some of clingo's options have commas of their own, as in --restarts=x,100,1.5.
    option = CLINGOS.get(option, option)
    return not _accepted(f"{option}={value}") and any(_accepted(f"{option}={each}") for each in values)


def _accepted(option: str) -> bool:
    try:
        Control([option], logger=lambda *_: None)
    except RuntimeError:
        return False
    return True
