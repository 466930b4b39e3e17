"""Runs work in a process that can be killed.

Nothing interrupts clingo's grounding, and CaDiCaL holds the GIL while it searches, so a limit or Ctrl-C
can only be enforced from outside. The process is forked: that takes milliseconds, and the work need not
be picklable.
"""

import ctypes
import os
import pickle
import select
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any, NamedTuple, NoReturn, TypeVar

from solver.core import progress
from solver.errors import SolveError, Stopped

T = TypeVar("T")
R = TypeVar("R")

TICK = 0.05  # seconds between looks at the clock and the memory
GRACE = 3  # messages still read when time is up: a last answer may be on its way
HEADER = 8  # bytes that give a message's length
PR_SET_PDEATHSIG = 1

# Hold this while importing in a thread: a child that is forked in the middle of an import would hang on it.
forking = threading.RLock()


class Limits(NamedTuple):
    seconds: float | None = None
    mebibytes: float | None = None
    spent: float = 0  # of the seconds, before the work begins


# Called every tick with the item's number, its seconds so far and its latest activity. It may raise.
Watcher = Callable[[int, float, str], None]


def each(
    work: Callable[[T], Iterable[R]], items: Sequence[T], limits: Limits, watch: Watcher | None = None
) -> Generator[tuple[T, R | SolveError], None, None]:
    """What `work` yields for each item, and the error that ends it, if one does.

    The limits hold for each item. One process serves until it is lost; then a new one takes the next item.
    """
    index = 0
    while index < len(items):
        with closing(_Worker(work, items[index:])) as worker:
            started, activity = time.monotonic(), ""
            try:
                while index < len(items):
                    kind, value = worker.receive()
                    if kind == "done":
                        index, started, activity = index + 1, time.monotonic(), ""
                        worker.grace = GRACE
                        continue
                    if kind == "output":
                        handed_over = time.monotonic()
                        yield items[index], value
                        # A reader that pauses, such as a pager, holds up the work through no fault of the work's.
                        started += max(time.monotonic() - handed_over - TICK, 0)
                    elif kind == "activity":
                        activity = value
                    elapsed = time.monotonic() - started
                    if watch:
                        watch(index, elapsed, activity)
                    if limits.seconds and elapsed + limits.spent > limits.seconds and not worker.finishing():
                        during = f" ({activity})" if activity else ""
                        raise Stopped("timeout", f"unknown: the time limit of {limits.seconds:g} s ran out{during}")
                    if limits.mebibytes and kind == "tick" and worker.mebibytes() > limits.mebibytes:
                        raise Stopped("memory", f"unknown: out of memory at the limit of {limits.mebibytes:g} MiB")
            except Stopped as stop:
                worker.close()
                yield items[index], stop
                index += 1


def stream(work: Callable[[], Iterable[R]], limits: Limits, watch: Watcher | None = None) -> Iterator[R]:
    """What `work` yields in a process of its own. Its errors are raised here."""
    for _, output in each(lambda _: work(), [None], limits, watch):
        if isinstance(output, SolveError):
            raise output
        yield output


def call(work: Callable[[], R], limits: Limits, watch: Watcher | None = None) -> R:
    [output] = stream(lambda: [work()], limits, watch)
    return output


def die_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


class _Worker:
    def __init__(self, work: Callable[[T], Iterable[R]], items: Sequence[T]) -> None:
        self.ending: int | None = None
        self.grace = GRACE
        with forking:
            sys.stdout.flush()
            self.pipe, writing = os.pipe()
            # Ctrl-C is for the parent alone, and must not fall between the fork and the parent's `with`.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                self.pid = os.fork()
                if self.pid == 0:
                    os.close(self.pipe)
                    _serve(work, items, writing)
            finally:
                os.close(writing)
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        self.poll = select.poll()
        self.poll.register(self.pipe, select.POLLIN)

    def receive(self) -> tuple[str, Any]:
        if not self.poll.poll(TICK * 1000):
            return "tick", None
        data = self._read(int.from_bytes(self._read(HEADER)))
        with forking:  # unpickling may import
            message: tuple[str, Any] = pickle.loads(data)
        return message

    def finishing(self) -> bool:
        self.grace -= 1
        return self.grace > 0 and bool(self.poll.poll(0))

    def _read(self, size: int) -> bytearray:
        data = bytearray(size)
        rest = memoryview(data)
        while rest:
            if not (count := os.readv(self.pipe, [rest])):
                self.close()
                raise _lost(self.ending or 0)
            rest = rest[count:]
        return data

    def mebibytes(self) -> float:
        with forking:
            import psutil
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 2**20
        return 0

    def close(self) -> None:
        if self.ending is None:
            os.kill(self.pid, signal.SIGKILL)
            with suppress(OSError):  # work that starts programs leads a process group
                os.killpg(self.pid, signal.SIGKILL)
            self.ending = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
            os.close(self.pipe)


def _lost(ending: int) -> Stopped:
    if ending == -signal.SIGKILL:
        return Stopped("memory", "unknown: the worker was killed, as the system does when it is out of memory")
    how = signal.strsignal(-ending) if ending < 0 else f"exit code {ending}"
    return Stopped("crash", f"unknown: the worker crashed ({how})")


def _serve(work: Callable[[T], Iterable[R]], items: Sequence[T], pipe: int) -> NoReturn:
    try:
        die_with_parent()
        with os.fdopen(pipe, "wb", closefd=False) as channel:

            def send(kind: str, value: object = None) -> None:
                data = pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL)
                channel.writelines((len(data).to_bytes(HEADER), data))
                channel.flush()

            progress.listener = lambda activity: send("activity", activity)
            for item in items:
                try:
                    for output in work(item):
                        send("output", output)
                except SolveError as error:
                    send("output", error)
                except MemoryError:
                    send("output", Stopped("memory", "unknown: out of memory"))
                except Exception as error:
                    send("output", Stopped("crash", f"unknown: the worker crashed ({type(error).__name__}: {error})"))
                sys.stdout.flush()
                send("done")
    finally:
        os._exit(1)
