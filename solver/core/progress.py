"""How deep work tells whoever is waiting what it is doing, and what it has measured so far."""

import sys
from collections.abc import Callable

from solver.core.words import printable

listener: Callable[[str, dict[str, float]], None] | None = None
keeper: Callable[[object], None] | None = None
started: float | None = None  # in a worker: when its item began, on the monotonic clock


def report(activity: str, **measured: float) -> None:
    if listener:
        listener(activity, measured)


def keep(draft: object) -> None:
    """Hand over what is known so far. If a limit ends the work, the latest is the `draft` of its `Stopped`."""
    if keeper:
        keeper(draft)


def tell(line: str) -> None:
    """For what the user should know before a long wait."""
    line = printable(line)
    print(f"\r\033[K{line}" if sys.stderr.isatty() else line, file=sys.stderr, flush=True)
