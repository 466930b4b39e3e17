"""How deep work tells whoever is waiting what it is doing, and what it has measured so far."""

from collections.abc import Callable

listener: Callable[[str, dict[str, float]], None] | None = None


def report(activity: str, **measured: float) -> None:
    if listener:
        listener(activity, measured)
