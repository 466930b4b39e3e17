"""The commands that hang from a puzzle's record. The Python API and the command line run them under limits."""

import time
from typing import Any

from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.settings import Options


def advise(command: str, instance: Instance, options: Options) -> Any:
    """The `Advice` of check, hint or explain."""
    if command not in instance.puzzle.advisers:
        instead = "; --model checks a solver's output" if command == "check" else ""
        raise InputError(f"{command} has nothing to say of {instance.kind}{instead}", instance.file)
    refuse_unused_constants(instance, options)
    if not instance.puzzle.definition and (options.encoding or options.constraints):
        raise InputError(
            f"explain takes an encoding only for a logic program, and not for {instance.kind}", instance.file
        )
    started = time.perf_counter()
    advice = instance.puzzle.advisers[command](instance, options)
    advice.seconds = time.perf_counter() - started
    return advice


def refuse_unused_constants(instance: Instance, options: Options) -> None:
    """For a command that runs no encoding. A constant of the rules has become part of the problem."""
    for name in options.constants.keys() - getattr(instance.problem, "constants", {}).keys():
        if not instance.puzzle.definition:
            raise InputError(f"-c does not apply to this command on {instance.kind}", instance.file)
        if not options.encoding:
            raise InputError(f"-c {name}: the rules have no constant of this name")
