"""What `check`, `hint` and `explain` say of an Alcazar board."""

from functools import partial
from importlib import import_module
from typing import Any

from solver.core.puzzle import Instance
from solver.settings import Options


def _advise(module: str, function: str, instance: Instance, options: Options) -> Any:
    """Each command loads only its own module, as `doubt` is part of solving and must not wait for clingo."""
    return getattr(import_module(f"{__name__}.{module}"), function)(instance, options)


ADVISERS = {
    "check": partial(_advise, "judge", "judge"),
    "hint": partial(_advise, "hint", "hint"),
    "explain": partial(_advise, "explain", "explain"),
    "doubt": partial(_advise, "scenes", "doubt"),
}
