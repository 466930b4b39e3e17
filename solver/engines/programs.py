"""Runs another program, so that it ends when the work that started it is stopped."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO, NamedTuple

from solver.errors import InputError, Stopped

if sys.platform == "linux":
    import fcntl


class ScratchFile:
    """For another program to open. On Linux it has no name in any folder, so a run that is killed leaves nothing."""

    def __init__(self) -> None:
        if sys.platform == "linux":
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
            self.path, self.close = f"/proc/{os.getpid()}/fd/{self._file.fileno()}", self._file.close
        else:  # Windows would let no other program open a NamedTemporaryFile
            folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            self.path, self.close = str(Path(folder.name, "scratch")), folder.cleanup

    def read(self) -> bytes:
        return Path(self.path).read_bytes()


class Finished(NamedTuple):
    exit_code: int
    output: str
    errors: str
    seconds: float

    def crash(self) -> Stopped:
        return Stopped("crash", f"exit code {self.exit_code}: {self.errors[-200:]}")


def run_program(words: Sequence[str], piped: IO[bytes] | None = None) -> Finished:
    lifelines = _lead_a_group()
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        try:
            done = subprocess.run(
                words,
                stdin=piped or subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.PIPE,
                pass_fds=lifelines,
            )
        except (OSError, IndexError) as error:
            raise InputError(f"cannot start the program: {error}") from None
        seconds = time.perf_counter() - started
        output.seek(0)
        printed = output.read().decode(errors="replace")
    return Finished(done.returncode, printed, done.stderr.decode(errors="replace"), seconds)


def _lead_a_group() -> list[int]:
    """A worker is killed with its whole process group, which takes in the children of a wrapper script too.

    On Linux the kernel does that when the parent's pipe closes, as long as one of the group still holds its end.
    """
    if sys.platform == "win32" or not (parent := multiprocessing.parent_process()):
        return []
    os.setpgid(0, 0)
    if sys.platform != "linux":
        return []
    fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, -os.getpid())
    return [parent.sentinel]
