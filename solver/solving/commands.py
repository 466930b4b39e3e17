"""The commands that hang from a puzzle's record. The Python API and the command line run them under limits."""

from typing import Any

from solver.core.imports import clock
from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.settings import Options


def advise(command: str, instance: Instance, options: Options) -> Any:
    """The `Advice` of check, hint or explain."""
    if command not in instance.puzzle.advisers:
        instead = "; --model checks a solver's output" if command == "check" else ""
        raise InputError(f"{command} has nothing to say of {instance.kind}{instead}", instance.file)
    if options.constants and not instance.puzzle.definition:
        raise InputError(f"-c does not apply to {command} on {instance.kind}", instance.file)
    started = clock()
    advice = instance.puzzle.advisers[command](instance, options)
    advice.seconds = clock() - started
    return advice
