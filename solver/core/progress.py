"""How deep work tells whoever is waiting what it is doing."""

from collections.abc import Callable

listener: Callable[[str], None] | None = None


def report(activity: str) -> None:
    if listener:
        listener(activity)
