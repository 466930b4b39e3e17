"""Runs work under limits of time and memory.

Nothing interrupts clingo's grounding, and CaDiCaL holds the GIL while it searches, so a limit or Ctrl-C
can only be enforced from outside, on a process that can be killed.
"""

import operator
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from solver.errors import SolveError, Stopped
from solver.settings import Options
from solver.solving.worker import Worker

T = TypeVar("T")
R = TypeVar("R")

TICK = 0.05  # seconds between looks at the clock and the memory
GRACE = 2  # messages still read when time is up: a last answer may be on its way
MEMORY_SHARE = 0.5  # of what there is, unless a limit is given
TO_HAND_IN = 0.5  # further seconds for work that has a draft, and so may be about to end with a better one
CGROUPS = Path("/sys/fs/cgroup")


class Limits(NamedTuple):
    seconds: float | None = None  # 0 is no limit, here and below
    mebibytes: float | None = None
    overtime: float = 0  # further seconds, for work that stops by itself at the limit

    @classmethod
    def of(cls, options: Options) -> "Limits":
        return cls(options.time_limit, options.memory_limit)

    def at_least(self, seconds: float, mebibytes: float = 0) -> "Limits":
        """For work of our own beside the user's, whose limits are no reason to hurry with it."""
        return Limits(self.seconds and max(self.seconds, seconds), self.mebibytes and max(self.mebibytes, mebibytes))


# Called every tick with the item's number, its seconds so far and its latest activity. It may raise.
Watcher = Callable[[int, float, str], None]


def each(
    work: Callable[[T], Iterable[R]],
    items: Sequence[T],
    limits: Limits,
    watch: Watcher | None = None,
    shared: bool = False,
) -> Generator[tuple[T, R | SolveError], None, None]:
    """What `work` yields for each item, and the error that ends it, if one does.

    The limits hold for each item. One process serves until it is lost; then a new one takes the next item.
    Work is `shared` if it holds all that it needs, so that a process that is left from earlier work will do.
    """
    index = 0
    while index < len(items):
        with closing(Worker.at(work, items[index:], shared and not limits.mebibytes)) as worker:
            try:
                while index < len(items):
                    for output in _supervised(worker, limits, index, watch):
                        yield items[index], output
                    index += 1
            except Stopped as stop:
                worker.kill()
                stop.stats, stop.draft = worker.measured, worker.draft
                yield items[index], stop
                index += 1
            except KeyboardInterrupt as interrupt:
                vars(interrupt)["draft"] = worker.draft
                raise


def stream(
    work: Callable[[], Iterable[R]], limits: Limits, watch: Watcher | None = None, shared: bool = False
) -> Iterator[R]:
    """What `work` yields in a process of its own. Its errors are raised here."""
    with closing(each(operator.call, [work], limits, watch, shared)) as outputs:
        for _, output in outputs:
            if isinstance(output, SolveError):
                raise output
            yield output


def call(work: Callable[[], R], limits: Limits, watch: Watcher | None = None, shared: bool = False) -> R:
    [output] = stream(partial(_alone, work), limits, watch, shared)
    return output


def _alone(work: Callable[[], R]) -> list[R]:
    return [work()]


def _supervised(worker: Worker, limits: Limits, index: int, watch: Watcher | None) -> Iterator[Any]:
    """The outputs of the item that a worker is at."""
    started = time.monotonic()
    weighed = started + TICK  # small work is done before psutil would have loaded
    grace, has_failed = GRACE, False
    while (message := worker.receive(TICK)).kind != "done":
        if message.kind == "output":
            has_failed |= isinstance(message.value, SolveError)
            handed_over = time.monotonic()
            yield message.value
            # A reader that pauses, such as a pager, holds up the work through no fault of the work's.
            started += max(time.monotonic() - handed_over - TICK, 0)
        if has_failed:  # it has said how it ended, and is about to be done
            continue
        elapsed = time.monotonic() - started
        if watch:
            watch(index, elapsed, worker.activity)
        if limits.seconds and elapsed > limits.seconds + limits.overtime + TO_HAND_IN * (worker.draft is not None):
            grace -= 1
            if grace < 0 or not worker.has_message():
                raise Stopped("timeout", f"unknown: the time limit of {limits.seconds:g} s ran out{worker.during}")
        if limits.mebibytes != 0 and time.monotonic() - weighed >= TICK:
            weighed = time.monotonic()
            most = limits.mebibytes or int(_memory() * MEMORY_SHARE) >> 20
            if worker.mebibytes() > most:
                raise Stopped("memory", f"unknown: out of memory at the limit of {most:g} MiB{worker.during}")


@cache
def _memory() -> int:
    """The bytes that the machine has, or the fewest that a container or another control group allows."""
    from psutil import virtual_memory

    sizes, groups = [virtual_memory().total], [Path()]
    with suppress(OSError):
        groups += (Path(line.partition(":/")[2]) for line in Path("/proc/self/cgroup").read_text().splitlines())
    for folder in {folder for group in groups for folder in (group, *group.parents)}:
        for file in CGROUPS / folder / "memory.max", CGROUPS / "memory" / folder / "memory.limit_in_bytes":
            with suppress(OSError, ValueError):
                sizes.append(int(file.read_text()))
    return min(sizes)
