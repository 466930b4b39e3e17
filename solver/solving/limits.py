"""The two ways to run work: in a worker under limits of time and memory, or in this process if it is brief.

Nothing interrupts clingo's grounding, and CaDiCaL holds the GIL while it searches. So a limit can only be enforced from
outside, on a process that can be killed.
"""

import operator
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import TypeVar

from solver.core import progress
from solver.errors import SolveError
from solver.solving import machine
from solver.solving.supervisor import Limits, Supervisor, Watcher

__all__ = ["Limits", "Watcher", "call", "each", "in_this_process", "stream"]

T = TypeVar("T")
R = TypeVar("R")


def each(
    work: Callable[[T], Iterable[R]], items: Iterable[T], limits: Limits, watch: Watcher | None = None, jobs: int = 1
) -> Generator[tuple[T, R | SolveError], None, None]:
    """What `work` yields for each item, and the error that ends it, if one does. The items keep their order.

    The limits hold for each item. There are up to `jobs` workers, or one for each core if that is 0. A worker takes
    item after item until it is lost, and then a new one goes on. The items must be fit for pickling, unless they are a
    list for a single worker.
    """
    yield from Supervisor(work, items, limits, watch, jobs or machine.cores()).outputs()


def stream(work: Callable[[], Iterable[R]], limits: Limits, watch: Watcher | None = None) -> Iterator[R]:
    """What `work` yields in a worker. Its errors are raised here."""
    with closing(each(operator.call, [work], limits, watch)) as outputs:
        for _, output in outputs:
            if isinstance(output, SolveError):
                raise output
            yield output


def call(work: Callable[[], R], limits: Limits, watch: Watcher | None = None) -> R:
    """What `work` returns in a worker. Its errors are raised here."""
    [output] = stream(lambda: [work()], limits, watch)
    return output


def in_this_process(work: Callable[[], R]) -> R:
    """For work that either ends soon, or searches under `progress.interruptible`.

    It gets a thread of its own, so that the main thread is free to hear Ctrl-C while a solver runs. That also keeps
    PySAT from installing its own handler, which jumps out of the solver and may leave a lock of malloc's held.
    """
    results: list[R] = []
    errors: list[BaseException] = []
    finished = threading.Event()

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        finished.set()

    thread = threading.Thread(target=run, name="brief work", daemon=True)
    thread.start()
    try:
        while not finished.wait(0.1):  # On Windows, a wait without an end is deaf to Ctrl-C.
            pass
    finally:
        while not finished.is_set():  # The work may not have reached its search yet, or may begin another.
            progress.interrupt(thread)
            finished.wait(0.01)
        thread.join()
    if errors:
        raise errors[0]
    return results[0]
