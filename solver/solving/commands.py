"""Puts the questions of check, hint and explain to a puzzle. The callers run them under limits."""

import time
from functools import partial
from typing import Any

from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.reading.load import load
from solver.settings import Options


def advise(command: str, instance: Instance, options: Options) -> Any:
    """Return the `Advice` of check, hint or explain."""
    has_no_grid = instance.puzzle.pencil and not instance.cells
    if command == "explain" and (has_no_grid or _is_about_an_encoding(options)):
        from solver.debugging import explain

        answer = partial(explain, instance)
    elif instance.puzzle.pencil:
        answer = getattr(instance.puzzle.pencil.adviser(_with_position(instance, options)), command)
    else:
        instead = "; --model checks a solver's output" if command == "check" else ""
        raise InputError(f"{command} has nothing to say of {instance.kind}{instead}", instance.file)
    refuse_unused_constants(instance, options)
    started = time.perf_counter()
    advice = answer(options)
    advice.seconds = time.perf_counter() - started
    return advice


def _with_position(instance: Instance, options: Options) -> Instance:
    if options.drawing is None:
        return instance
    from solver.rules.paper import with_position

    return with_position(instance, load(options.drawing))


def _is_about_an_encoding(options: Options) -> bool:
    return bool(options.encoding or options.constraints) or options.expected is not None


def refuse_unused_constants(instance: Instance, options: Options) -> None:
    """Refuse a `-c` that has not become part of the problem. This is for a command that runs no encoding."""
    if _is_about_an_encoding(options):  # Then grounding refuses them.
        return
    for name in options.constants.keys() - getattr(instance.problem, "constants", {}).keys():
        raise InputError(f"-c {name}: the rules have no constant of this name")
