"""A process that does some work and sends back what comes of it.

On Linux it is forked, which takes milliseconds. But a fork inherits any lock that another thread holds, in clingo or
in Python, so a program that has threads of its own gets its workers from a fork server. Elsewhere they are spawned, and
`multiprocessing.set_start_method` overrides all that. Work that is not inherited is sent by cloudpickle.

Starting and warming up take longer than a small puzzle does. So a *shared* worker stays for a few seconds, and takes
further work that does not depend on the state of the program.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from solver.core import progress
from solver.errors import InternalError, SolveError, Stopped

if sys.platform != "win32":
    import fcntl
    import resource

Work = Callable[[Any], Iterable[Any]]
Task = bytes | tuple[Work, Sequence[Any]]  # pickled, or inherited

OUR_THREADS = "solve"  # how the names begin of threads that only wait for workers
PRELOADED = "solver.public", "solver.puzzles.alcazar", "solver.rules.record", "solver.engines.assat", "cloudpickle"
LIFETIME = 5  # seconds in which a shared worker takes work. It is short, as a fork holds on to its parent's old memory

# What earlier workers had to import. This process does so before it forks again, so that the next ones need not.
_needed: dict[str, None] = {}
# Held while a worker is started, and while anything is imported that a worker would wait for in vain.
_starting = threading.Lock()
# Shared workers that wait for work, by the process that started them.
_idle: defaultdict[int, list["Worker"]] = defaultdict(list)


class Message(NamedTuple):
    kind: str  # started, output, activity, draft, done, or tick if none came
    value: Any = None


class Worker:
    def __init__(self, work: Work, items: Sequence[Any], shared: bool = False) -> None:
        self.activity = ""
        self.measured: dict[str, float] = {}
        self.draft: Any = None
        self._inherited = 0.0  # MiB; a fork begins with all that its parent has
        self._shared, self._retires, self._left = shared, time.monotonic() + LIFETIME, len(items)
        method = start_method()
        context: Any = multiprocessing.get_context(method)
        with _starting:  # so that no other thread's child inherits the sending end
            while _needed:
                with suppress(ImportError):
                    import_module(_needed.popitem()[0])
            if method == "forkserver":
                context.set_forkserver_preload([*PRELOADED, *_loaded()])
            self._pipe, theirs = context.Pipe()
            task = (work, items) if method == "fork" else _cloudpickled((work, items))
            self._process = context.Process(target=_serve, args=(task, theirs, method, shared), daemon=True)
            with theirs, _without_demands(method == "fork"), _deaf_to_ctrl_c():
                self._process.start()
            if shared:  # the program is not to wait for it among its own children, nor a fork of the program to end it
                multiprocessing.process._children.discard(self._process)  # type: ignore[attr-defined]

    @classmethod
    def at(cls, work: Work, items: Sequence[Any], shared: bool) -> "Worker":
        """One that has begun the work: a new one, or a shared one that was idle."""
        with suppress(IndexError):
            while shared:
                if (worker := _idle[os.getpid()].pop())._takes(work, items):
                    return worker
        return cls(work, items, shared)

    def _takes(self, work: Work, items: Sequence[Any]) -> bool:
        """Or else it is ended. It may have retired or been killed, or lack a class that the work has."""
        try:
            with suppress(Exception):  # a fork needs no pickling, and will do
                if time.monotonic() < self._retires and not self.has_message():  # which would be of its end
                    self._pipe.send_bytes(_pickled((work, items)))
                    self._pipe.recv_bytes()
                    self._left = len(items)
        finally:
            if not self._left:
                self.kill()
        return bool(self._left)

    def receive(self, patience: float) -> Message:
        try:
            if not self._pipe.poll(patience):  # on Windows, it is this that notices a closed pipe
                return Message("tick")
            data = self._pipe.recv_bytes()
        except (EOFError, OSError):
            raise self._lost() from None
        with _starting:  # unpickling may import
            message = Message(*pickle.loads(data))
            if message.kind == "done":
                _needed.update(dict.fromkeys(message.value))
                self._left -= 1
                self.activity, self.measured, self.draft = "", {}, None
            elif message.kind == "started":
                self._inherited = message.value
            elif message.kind == "draft":
                self.draft = message.value
            elif message.kind == "activity":
                self.activity = message.value[0]
                self.measured |= message.value[1]
        return message

    def has_message(self) -> bool:
        with suppress(OSError):
            return bool(self._pipe.poll())
        return True  # `receive` will tell of the loss

    @property
    def during(self) -> str:
        """For a message on why the work was stopped."""
        return f" ({self.activity})" if self.activity else ""

    def mebibytes(self) -> float:
        """What the work holds, with any programs that it has started."""
        from psutil import Process

        with suppress(Exception):  # psutil has errors of its own for a process that has just ended
            process = Process(self._process.pid)
            held = sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
            return held / 2**20 - self._inherited
        return 0

    def close(self) -> None:
        if self._shared and not self._left:
            _idle[os.getpid()].append(self)
        else:
            self.kill()

    def kill(self) -> None:
        if not self._pipe.closed:
            self._process.kill()
            if sys.platform != "win32":
                with suppress(OSError):  # work that starts programs leads a process group
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.join()
            self._pipe.close()

    def _lost(self) -> Stopped:
        self._process.join(1)
        code = self._process.exitcode  # None if the program ignores SIGCHLD
        if sys.platform != "win32" and code == -signal.SIGKILL:
            cause = f"the worker was killed{self.during}, as the system does when it is out of memory"
            return Stopped("memory", f"unknown: {cause}")
        how = signal.strsignal(-code) if code and code < 0 else f"exit code {code}"
        return Stopped("crash", f"unknown: the worker crashed ({how})")


def peak_mebibytes() -> float:
    """The most memory that this process has held."""
    if sys.platform == "win32":
        from psutil import Process

        return round(Process().memory_info().peak_wset / 2**20, 1)
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), 1)


def start_method() -> str:
    if chosen := multiprocessing.get_start_method(allow_none=True):
        return chosen
    if sys.platform != "linux":
        return "spawn"
    users_threads = [thread for thread in threading.enumerate() if not thread.name.startswith(OUR_THREADS)]
    return "fork" if len(users_threads) <= 1 else "forkserver"


def _loaded() -> list[str]:
    return [name for name in list(sys.modules) if name.startswith(("solver.", "scipy.", "psutil"))]


@contextmanager
def _without_demands(forking: bool) -> Iterator[None]:
    """Lifts what multiprocessing would otherwise ask of the user's program."""
    ours = multiprocessing.current_process()
    daemon, main, chosen = ours.daemon, sys.modules["__main__"], multiprocessing.get_start_method(allow_none=True)
    # A daemon, such as a worker of Dask's, may have no children. Ours end with their parent, so they do no harm.
    ours.daemon = False
    if not forking:  # the child would run the user's script again, unless that has a `__main__` guard
        sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        ours.daemon, sys.modules["__main__"] = daemon, main
        multiprocessing.set_start_method(chosen, force=True)  # spawning settles it as a side effect


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ctrl-C is for the parent alone. A child inherits the mask, which holds even against PySAT's own handler."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _serve(task: Task, pipe: Connection, method: str, shared: bool) -> None:
    global _starting

    def send(kind: str, value: object) -> None:
        pipe.send_bytes(_pickled((kind, value)))

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a handler of the user's is not for us to run
    gc.freeze()  # a collection would copy every page that was inherited, and be timed as the engine's work
    _end_with_parent()
    if shared:
        _let_go_of_files(pipe, method)
    _starting, inherited = threading.Lock(), set(_loaded())
    if method != "spawn":
        send("started", peak_mebibytes())
    progress.listener = lambda *report: send("activity", report)
    progress.keeper = lambda draft: send("draft", draft)
    for work, item in _assignments(task, pipe, patience=LIFETIME + 1 if shared else 0):
        progress.started = time.monotonic()
        try:
            for output in work(item):
                send("output", output)
        except SolveError as error:
            send("output", error)
        except MemoryError:
            send("output", Stopped("memory", "unknown: out of memory"))
        except Exception:
            from traceback import format_exc

            send("output", InternalError(f"this is a fault of the program's, not of your input:\n{format_exc()}"))
        sys.stdout.flush()
        send("done", [name for name in _loaded() if name not in inherited] if method == "fork" else [])


def _assignments(task: Task, pipe: Connection, patience: float) -> Iterator[tuple[Work, Any]]:
    """Those of the first task, and of any that are sent within some seconds."""
    deadline = time.monotonic() + patience
    work, items = pickle.loads(task) if isinstance(task, bytes) else task
    while True:
        yield from ((work, item) for item in items)
        if not (patience and pipe.poll(max(deadline - time.monotonic(), 0))):
            return
        work, items = pipe.recv()
        pipe.send_bytes(b"taken")


def _let_go_of_files(pipe: Connection, method: str) -> None:
    """A socket, a pipe or a lock that the program closes must not stay open in a worker that outlasts its call."""
    parent = multiprocessing.parent_process()
    assert parent
    nothing = os.open(os.devnull, os.O_RDWR)
    inherited = [int(path.name) for path in Path("/dev/fd").iterdir()] if method == "fork" else [1, 2]
    for number in set(inherited) - {pipe.fileno(), parent.sentinel}:
        os.dup2(nothing, number)  # and not closed, or another file would get its number


def _pickled(value: object) -> bytes:
    try:
        return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    except (pickle.PicklingError, AttributeError):
        return _cloudpickled(value)


def _cloudpickled(value: object) -> bytes:
    """It can store more than pickle, but is slow to import."""
    import cloudpickle

    return bytes(cloudpickle.dumps(value))


def _end_with_parent() -> None:
    """The parent holds one end of a pipe for as long as it lives, whichever of its threads started us."""
    parent = multiprocessing.parent_process()
    assert parent
    if sys.platform == "linux":  # the kernel kills us when the pipe closes, even inside a solver that holds the GIL
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
    else:

        def wait_and_end() -> None:
            parent.join()
            if sys.platform != "win32":
                with suppress(OSError):  # work that starts programs leads a process group
                    os.killpg(os.getpid(), signal.SIGKILL)
            os._exit(1)

        threading.Thread(target=wait_and_end, daemon=True).start()
