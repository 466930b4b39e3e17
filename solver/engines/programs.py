"""Runs another program, so that it ends when the work that started it is stopped."""

import subprocess
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import IO, NamedTuple

from solver.core.lifeline import lead_a_group
from solver.engines.scratch import ScratchFile
from solver.errors import InputError, Stopped


class Finished(NamedTuple):
    """What a program printed, and how it ended."""

    exit_code: int
    output: str
    errors: str
    seconds: float

    def crash(self) -> Stopped:
        return Stopped("crash", f"exit code {self.exit_code}: {self.errors[-200:]}")


def run_program(words: Sequence[str], piped: IO[bytes] | None = None) -> Finished:
    """Run a command, with the file `piped` as its standard input, and wait for it to end."""
    lifelines = lead_a_group()
    with closing(ScratchFile()) as scratch, Path(scratch.path).open("wb") as output:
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
        printed = scratch.read().decode(errors="replace")
    return Finished(done.returncode, printed, done.stderr.decode(errors="replace"), seconds)
