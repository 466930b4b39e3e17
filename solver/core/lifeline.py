"""Ties a worker, and the programs that it starts, to the life of its parent."""

import multiprocessing
import os
import sys

if sys.platform == "linux":
    import fcntl


def lead_a_group() -> list[int]:
    """Call this before starting a program, and let the program inherit the descriptors that are returned."""
    if sys.platform == "win32" or not (parent := multiprocessing.parent_process()):
        return []
    os.setpgid(0, 0)
    if sys.platform != "linux":
        return []
    fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, -os.getpid())
    return [parent.sentinel]
