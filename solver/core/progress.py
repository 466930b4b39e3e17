"""How deep work tells whoever is waiting what it is doing, and what it has measured so far."""

import sys
from collections.abc import Callable

listener: Callable[[str, dict[str, float]], None] | None = None


def report(activity: str, **measured: float) -> None:
    if listener:
        listener(activity, measured)


def tell(line: str) -> None:
    """For what the user should know before a long wait."""
    print(f"\r\033[K{line}" if sys.stderr.isatty() else line, file=sys.stderr, flush=True)
