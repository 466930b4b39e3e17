"""Starts a child process that runs one function, and talks to its parent through a socket.

On Linux the child is forked, which takes milliseconds. But a fork inherits any lock that another thread holds, in
clingo or in Python. So in a program with threads of its own, and on other systems, a new Python is spawned, and the
function is sent to it by cloudpickle. Neither way runs the user's script again, as multiprocessing would.
"""

import gc
import os
import pickle
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, Protocol

from solver.core import lifeline

Main = Callable[[socket.socket], None]

OUR_THREADS = "solve"  # A thread whose name begins like this only waits for children, so it holds no lock.
ALL_SIGNALS = signal.valid_signals()
SPAWNED_PROGRAM = """
import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
from solver.solving.children import run_spawned
run_spawned()
"""

always_fork = False  # The command line sets this, since all the threads of its process are our own.


class Child(Protocol):
    @property
    def pid(self) -> int: ...

    def end(self) -> int:
        """Kill the child if it still runs. The result is its exit code, or minus the signal that ended it."""


def start(main: Main) -> tuple[Child, socket.socket]:
    """Start a child that calls `main` with its end of a socket. Return the child and our end."""
    ours, theirs = socket.socketpair()
    ours.settimeout(None)  # The program may have set a default.
    with theirs:
        flush_standard_streams()
        return (_Forked(main, theirs) if will_fork() else _Spawned(main, theirs)), ours


def will_fork() -> bool:
    """A program may choose by `multiprocessing.set_start_method`, as it does for its own children."""
    multiprocessing = sys.modules.get("multiprocessing")
    if chosen := multiprocessing and multiprocessing.get_start_method(allow_none=True):
        return bool(chosen == "fork")
    users_threads = [thread for thread in threading.enumerate() if not thread.name.startswith(OUR_THREADS)]
    return sys.platform == "linux" and (always_fork or len(users_threads) <= 1)


class _Forked:
    def __init__(self, main: Main, connection: socket.socket) -> None:
        their_lifeline, self._lifeline = os.pipe()
        self._handled = [number for number in ALL_SIGNALS if callable(signal.getsignal(number))]
        try:
            with _blocked(self._handled):  # None of these may arrive before the child has dropped the user's handlers.
                self.pid = os.fork()
                if not self.pid:
                    self._run_child(main, connection, their_lifeline)
        except BaseException:  # Such as a Ctrl-C that was held back. Cutting the lifeline ends the child.
            os.close(self._lifeline)
            raise
        finally:
            os.close(their_lifeline)

    def _run_child(self, main: Main, connection: socket.socket, their_lifeline: int) -> NoReturn:
        """Whatever happens, this must not return into the program that was forked."""
        try:
            os.close(self._lifeline)
            gc.freeze()  # A collection would copy every page that was inherited, and be timed as the engine's work.
            signal.set_wakeup_fd(-1)
            for number in self._handled:
                signal.signal(number, signal.SIG_DFL)
            _run(main, connection, their_lifeline)
        except SystemExit as exit:
            os._exit(exit.code if isinstance(exit.code, int) else 1)
        finally:
            os._exit(1)

    def end(self) -> int:
        os.close(self._lifeline)
        lifeline.kill_group(self.pid)
        with suppress(ProcessLookupError, ChildProcessError):  # The program may have collected it, or ignore SIGCHLD.
            os.kill(self.pid, signal.SIGKILL)
            return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return 0


class _Spawned:
    """Its standard input first brings what it has to run, and then serves as its lifeline."""

    def __init__(self, main: Main, connection: socket.socket) -> None:
        import subprocess

        pickled = dumps(main, by_value=True)
        inherited = [] if sys.platform == "win32" else [connection.fileno()]
        with _blocked({signal.SIGINT}):
            command = [sys.executable, "-P", "-c", SPAWNED_PROGRAM]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=inherited)
        self.pid = self._process.pid
        if sys.platform == "win32":
            handle = connection.share(self.pid)
        else:
            handle = connection.fileno()
        assert self._process.stdin
        with suppress(BrokenPipeError):  # If it has died already, its socket will tell.
            self._process.stdin.write(pickle.dumps(sys.path) + pickle.dumps((handle, pickled)))
            self._process.stdin.flush()

    def end(self) -> int:
        lifeline.kill_group(self.pid)
        self._process.kill()
        self._process.communicate()
        return self._process.returncode


def run_spawned() -> None:
    """The main function of a spawned child."""
    handle, pickled = pickle.load(sys.stdin.buffer)
    if sys.platform == "win32":
        connection = socket.fromshare(handle)
    else:
        connection = socket.socket(fileno=handle)
    _run(lambda connection: pickle.loads(pickled)(connection), connection, sys.stdin.fileno())


def _run(main: Main, connection: socket.socket, their_lifeline: int) -> None:
    lifeline.end_with_parent(their_lifeline)
    connection.settimeout(None)
    sys.stdin = open(os.devnull)  # noqa: SIM115, PTH123
    # Ctrl-C is for the parent alone. Blocking it too holds even against the handler that PySAT installs.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, [signal.SIGINT])
    main(connection)


@contextmanager
def _blocked(signals: Iterable[int]) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, signals)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def flush_standard_streams() -> None:
    """A windowed or daemon program may have none, or may have closed them."""
    for stream in sys.stdout, sys.stderr:
        with suppress(AttributeError, OSError, ValueError):
            stream.flush()


def dumps(value: object, by_value: bool = False) -> bytes:
    """Pickle for another process. cloudpickle can store lambdas and the user's own classes, but is slow to import."""
    if not by_value:
        with suppress(pickle.PicklingError, AttributeError):
            return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    import cloudpickle

    return bytes(cloudpickle.dumps(value))
