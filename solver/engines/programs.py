"""Runs another program, so that it ends when the work that started it is stopped."""

import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from typing import IO, NamedTuple

from solver.errors import InputError, Stopped

PR_SET_PDEATHSIG = 1


class Finished(NamedTuple):
    exit_code: int
    output: str
    errors: str
    seconds: float

    def crash(self) -> Stopped:
        return Stopped("crash", f"exit code {self.exit_code}: {self.errors[-200:]}")


def run_program(words: Sequence[str], piped: IO[bytes] | None = None) -> Finished:
    if sys.platform != "win32" and multiprocessing.parent_process():
        os.setpgid(0, 0)  # a worker's whole group is killed with it
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        try:
            done = subprocess.run(
                words,
                stdin=piped or subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.PIPE,
                preexec_fn=_end_with_worker if sys.platform == "linux" else None,
            )
        except (OSError, IndexError) as error:
            raise InputError(f"cannot start the program: {error}") from None
        seconds = time.perf_counter() - started
        output.seek(0)
        printed = output.read().decode(errors="replace")
    return Finished(done.returncode, printed, done.stderr.decode(errors="replace"), seconds)


def _end_with_worker() -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
