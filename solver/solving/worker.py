"""A child process that does the same work on one item after another, and sends back what comes of each."""

import pickle
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from solver.core import progress
from solver.errors import InternalError, SolveError, Stopped
from solver.solving import children

if sys.platform != "win32":
    import resource

Work = Callable[[Any], Iterable[Any]]
# A message is its kind and a value: ("ready", Usage), ("output", anything), ("activity", (words, figures)),
# ("draft", anything), or ("done", (an error or None, processor seconds)) at the end of each item.
Message = tuple[str, Any]

HEADER_BYTES = 8  # Each message begins with its length.
BYTES_AT_ONCE = 2**15  # More of them would be read at once only to finish a message.
# To find a worker's children takes a look at every process. One that is busy itself has seldom started any.
SECONDS_BETWEEN_CENSUSES = 0.5

# Earlier workers had to import these modules. This process does so before it forks again, so that the next need not.
_needed_modules: set[str] = set()
# This is held while a worker is started, and while anything is imported. A fork would wait for that import for ever.
_starting = threading.Lock()


class Usage(NamedTuple):
    """What a worker has used, together with any programs that it has started."""

    mebibytes: float = 0
    processor_seconds: float = 0
    is_asleep: bool = False


class Worker:
    def __init__(self, work: Work, items: Sequence[Any]) -> None:
        """Start on some items. A fork inherits them and the work, so that neither need be pickled."""
        with _starting:
            self._is_fork = children.will_fork()
            while self._is_fork and _needed_modules:
                with suppress(ImportError):
                    import_module(_needed_modules.pop())
            self._child, self._connection = children.start(partial(_serve, work, items))
        self._exit_code: int | None = None
        self._offspring: list[Any] = []  # The processes that the worker has started.
        self._next_census = 0.0

    def give(self, items: Sequence[Any]) -> None:
        """Send further items to a worker that has done all the earlier ones."""
        with suppress(OSError):  # If it has died, `receive` will tell.
            _send(self._connection, items, by_value=not self._is_fork)

    def fileno(self) -> int:
        """This becomes readable when there is something to receive."""
        return self._connection.fileno()

    def receive(self) -> Iterator[Message]:
        """The messages that have arrived, and at least one. If the worker has died, this raises EOFError."""
        for data in _receive(self._connection):
            with _starting:  # Unpickling may import.
                kind, value = pickle.loads(data)
                if kind == "imported":
                    _needed_modules.update(value)
                    continue
            yield kind, value

    def usage(self) -> Usage:
        import psutil

        with suppress(psutil.Error):  # One of the processes may just have ended.
            process = psutil.Process(self._child.pid)
            if process.status() == psutil.STATUS_SLEEPING or time.monotonic() > self._next_census:
                self._offspring = process.children(recursive=True)
                self._next_census = time.monotonic() + SECONDS_BETWEEN_CENSUSES
            family = [process, *filter(psutil.Process.is_running, self._offspring)]
            return Usage(
                sum(each.memory_info().rss for each in family) / 2**20,
                sum(sum(each.cpu_times()[:4]) for each in family),
                all(each.status() == psutil.STATUS_SLEEPING for each in family),
            )
        return Usage()

    def kill(self) -> None:
        if self._exit_code is None:
            self._exit_code = self._child.end()
            self._connection.close()

    def cause_of_death(self, during: str) -> Stopped:
        """For a worker that has ended by itself. `during` says what it was doing."""
        self.kill()
        code = self._exit_code or 0
        if sys.platform != "win32" and code == -signal.SIGKILL:
            cause = f"the worker was killed{during}, as the system does when it is out of memory"
            return Stopped("memory", f"unknown: {cause}")
        how = signal.strsignal(-code) if code < 0 else f"exit code {code}"
        return Stopped("crash", f"unknown: the worker crashed ({how})")


def _send(connection: socket.socket, value: object, by_value: bool = False) -> None:
    data = children.dumps(value, by_value)
    connection.sendall(len(data).to_bytes(HEADER_BYTES) + data)


def _receive(connection: socket.socket) -> Iterator[bytearray]:
    """Wait for a message, and yield it and those that came with it. One call to the system can fetch hundreds."""
    buffer = bytearray()

    def read(most: int) -> None:
        with suppress(ConnectionError):
            if data := connection.recv(most):
                buffer.extend(data)
                return
        raise EOFError

    def take(length: int) -> bytearray:
        while len(buffer) < length:
            read(min(length - len(buffer), 2**20))
        taken = buffer[:length]
        del buffer[:length]
        return taken

    read(BYTES_AT_ONCE)
    while buffer:
        yield take(int.from_bytes(take(HEADER_BYTES)))


# What follows runs in the worker.


def _serve(work: Work, items: Sequence[Any], connection: socket.socket) -> None:
    global _starting
    _starting = threading.Lock()  # A fork inherits it locked.

    def send(kind: str, value: object) -> None:
        _send(connection, (kind, value))

    progress.listener = lambda *report: send("activity", report)
    progress.keeper = partial(send, "draft")
    known_modules = set(sys.modules)
    send("ready", Usage(peak_mebibytes(), time.process_time()))
    while True:
        for item in items:
            progress.started = time.monotonic()
            error = _do(work, item, partial(send, "output"))
            children.flush_standard_streams()
            if len(sys.modules) > len(known_modules):
                new_modules, known_modules = sys.modules.keys() - known_modules, set(sys.modules)
                send("imported", [name for name in new_modules if name.startswith(("solver.", "scipy.", "psutil"))])
            send("done", (error, time.process_time()))
        items = pickle.loads(next(_receive(connection)))


def _do(work: Work, item: Any, send_output: Callable[[Any], None]) -> SolveError | None:
    """Return the error that ended the work, if one did."""
    try:
        for output in work(item):
            send_output(output)
    except SolveError as error:
        return error
    except MemoryError:
        return Stopped("memory", "unknown: out of memory")
    except Exception:
        from traceback import format_exc

        return InternalError(f"this is a fault of the program's, not of your input:\n{format_exc()}")
    return None


def peak_mebibytes() -> float:
    """The most memory that this process has held."""
    if sys.platform == "win32":
        from psutil import Process

        return round(Process().memory_info().peak_wset / 2**20, 1)
    with suppress(OSError, IndexError):  # On Linux, getrusage would count the peak of whoever spawned this process.
        return round(int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 2**10, 1)
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), 1)
