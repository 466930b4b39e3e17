"""Ties a worker, and the programs that it starts, to the life of its parent.

The lifeline is a pipe that nothing is written to. The parent holds one end for as long as it lives, so the worker's
end becomes readable just when the parent is gone.
"""

import os
import signal
import sys
import threading
from contextlib import suppress

if sys.platform == "linux":
    import fcntl

_lifeline: int | None = None


def end_with_parent(lifeline: int) -> None:
    """A worker calls this first, with the descriptor of its end of the pipe."""
    global _lifeline
    _lifeline = lifeline
    if sys.platform == "linux":  # The kernel kills us, which works even inside a solver that holds the GIL.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    else:

        def wait_and_end() -> None:
            os.read(lifeline, 1)
            kill_group(os.getpid())
            os._exit(1)

        threading.Thread(target=wait_and_end, daemon=True).start()


def is_in_worker() -> bool:
    return _lifeline is not None


def lead_a_group() -> list[int]:
    """Call this before starting a program, and let the program inherit the descriptors that are returned.

    The worker becomes the leader of a process group, and is killed together with it. That takes in the children of a
    wrapper script too. On Linux the kernel does the killing, as long as one of the group still holds the lifeline.
    """
    if sys.platform == "win32" or _lifeline is None:
        return []
    os.setpgid(0, 0)
    if sys.platform != "linux":
        return []
    fcntl.fcntl(_lifeline, fcntl.F_SETOWN, -os.getpid())
    return [_lifeline]


def kill_group(worker_pid: int) -> None:
    """Kill the programs that a worker has started, if there are any."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(worker_pid, signal.SIGKILL)
