"""The options that clingo is started with: the user's, the encoding's and ours."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import clingo

from solver.core.encoding import Script
from solver.engines.scripts import own_options
from solver.errors import InputError

GROUNDER_OPTIONS = "const", "warn", "keep-facts", "preserve-facts", "rewrite-minimize", "single-shot", "output-debug"


class Modes(NamedTuple):
    """What some options of clingo's ask for, beyond a way to search."""

    projects: bool  # With `--project`, clingo's own projection tells the answers apart.
    consequences: str | None  # This is brave or cautious, from `--enum-mode`.
    optimisation: str  # This is opt, optN, enum or ignore, from `--opt-mode`.
    bounds: str  # This is the rest of `--opt-mode`, such as ",10,2".
    most_models: int  # `--models` ends a search after this many; 0 means never.


@lru_cache(16)
def modes_of(arguments: tuple[str, ...]) -> Modes:
    try:
        control = _control(arguments)  # Its configuration lasts only as long as it does.
    except RuntimeError as error:
        cure = "" if all("=" in word for word in arguments) else "; write an option's value after `=`"
        raise InputError(f"clingo refuses `{' '.join(arguments)}`: {str(error).strip()}{cure}") from None
    solving: Any = control.configuration.solve
    enumeration = solving.enum_mode
    if enumeration not in ("auto", "bt", "record", "brave", "cautious"):
        raise InputError(f"--enum-mode={enumeration} is not covered; use brave, cautious, bt or record")
    optimisation, comma, bounds = solving.opt_mode.partition(",")
    consequences = enumeration if enumeration in ("brave", "cautious") else None
    return Modes(solving.project != "no", consequences, optimisation, comma + bounds, max(int(solving.models), 0))


@lru_cache(16)
def arguments_for(encoding: Script, users: tuple[str, ...], seed: int | None) -> tuple[str, ...]:
    """The user's options, and those of the encoding and of the seed that these do not replace."""
    given = list(users)
    if not _is_replaced("--configuration=auto", given):
        given += [option for option in own_options(encoding) if not _is_replaced(option, given)]
    seeding = [] if seed is None else [f"--seed={seed}", "--rand-freq=0.01"]  # A seed needs some random choices.
    return *(option for option in seeding if not _is_replaced(option, given)), *given


def _is_replaced(option: str, others: Sequence[str]) -> bool:
    """Whether an option is among some others, perhaps by a short name. clingo refuses to be given one twice."""
    return bool(others) and not _are_accepted([option, *others]) and _are_accepted([option]) and _are_accepted(others)


def _are_accepted(arguments: Sequence[str]) -> bool:
    try:
        _control(arguments)
    except RuntimeError:
        return False
    return True


def _control(arguments: Sequence[str] = ()) -> clingo.Control:
    return clingo.Control(arguments, logger=lambda *_: None)


def full_name(word: str) -> str | None:
    """The name of the option of clingo's that a word such as `--heur=Berkmin` stands for, or None if there is none."""
    written = word.partition("=")[0]
    if written in _option_names():
        return written
    if len(longer := [name for name in _option_names() if name.startswith(written)]) == 1:
        return longer[0]
    return written if _are_accepted([word]) else None  # This finds negations, such as --no-backprop.


@cache
def _option_names() -> set[str]:
    control = _control()
    return {f"--{key}".replace("_", "-") for key in (*_keys(control.configuration), *GROUNDER_OPTIONS)}


def _keys(configuration: clingo.Configuration) -> Iterator[str]:
    for key in configuration.keys or ():
        value = getattr(configuration, key)
        yield from _keys(value) if isinstance(value, clingo.Configuration) else [key]
