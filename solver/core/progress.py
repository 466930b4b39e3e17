"""How deep work tells whoever is waiting what it is doing and what it has measured, and how it is told to stop."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from solver.core.words import printable

listener: Callable[[str, dict[str, float]], None] | None = None
keeper: Callable[[object], None] | None = None
started: float | None = None  # In a worker, this is when its current item began, on the monotonic clock.

_interrupts: dict[threading.Thread, Callable[[], None]] = {}


def report(activity: str, **measured: float) -> None:
    """Say what the work is doing now. It is shown as progress, and in the message if a limit ends the work."""
    if listener:
        listener(activity, measured)


def keep(draft: object) -> None:
    """Hand over what is known so far. If a limit ends the work, the latest is the `draft` of its `Stopped`."""
    if keeper:
        keeper(draft)


def tell(line: str) -> None:
    """Print something that the user should know before a long wait."""
    if sys.stderr:
        line = printable(line)
        print(f"\r\033[K{line}" if sys.stderr.isatty() else line, file=sys.stderr, flush=True)


@contextmanager
def interruptible(stop_search: Callable[[], None]) -> Iterator[None]:
    """Wrap a search that Python cannot break into, so that Ctrl-C can end it in the user's own process."""
    thread = threading.current_thread()
    _interrupts[thread] = stop_search
    try:
        yield
    finally:
        _interrupts.pop(thread, None)


def interrupt(thread: threading.Thread) -> None:
    """End the search that a thread is in, if it is in one."""
    if stop_search := _interrupts.get(thread):
        stop_search()
