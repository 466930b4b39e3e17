"""One run: all that it needs travels with it, so it can execute on any machine."""

import ctypes
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from solver.compare.config import Config
from solver.compare.rows import Row
from solver.core.puzzle import Instance
from solver.core.versions import versions
from solver.errors import InputError, SolveError, Stopped, WrongAnswer
from solver.reading.load import read_bytes
from solver.solving import exchange, limits, pipeline
from solver.solving.plan import Plan

if sys.platform != "win32":
    import resource

PR_SET_PDEATHSIG = 1


class Run(NamedTuple):
    row: Row  # filled in as far as it is known beforehand
    instance: Instance
    config: Config
    plan: Plan | InputError | None  # or why there is none; another program needs none
    data: bytes  # the puzzle's file, if another program is to read it


class Cancelled(Exception):
    pass


def execute(run: Run, cancelled: Callable[[], bool]) -> Row:
    def watch(*_: object) -> None:
        if cancelled():
            raise Cancelled

    row, planned = run.row._replace(versions=versions()), run.plan
    allowed, started = limits.Limits(row.time_limit, row.memory_limit or 0), time.monotonic()
    try:
        if isinstance(planned, InputError):
            raise planned
        if planned:
            return row._replace(**limits.call(lambda: _solve(planned, row.seed), allowed, watch))
        with tempfile.TemporaryDirectory() as folder:
            return row._replace(**limits.call(lambda: _race(run, Path(folder)), allowed, watch))
    except SolveError as error:
        failures: dict[type, str] = {InputError: "error", WrongAnswer: "wrong"}
        status = error.cause if isinstance(error, Stopped) else failures.get(type(error), "crash")
        seconds = row.time_limit if status == "timeout" else round(time.monotonic() - started, 6)
        return row._replace(status=status, seconds=seconds, message=" ".join(str(error).split()))


def _solve(planned: Plan, seed: int | None) -> dict[str, Any]:
    planned.job.options = replace(planned.job.options, seed=seed)
    result = next(pipeline.results(planned))
    measured = {name: round(value, 6) for name, value in result.stats.items() if name in Row._fields}
    return measured | {"status": result.status, "seconds": round(result.seconds, 6), "peak_mib": _peak()}


def _race(run: Run, folder: Path) -> dict[str, Any]:
    """Time another program from start to exit. It prints what `solve` would, or exits with 1 for impossible."""
    if sys.platform != "win32":
        os.setpgid(0, 0)  # so that all that the program starts is ended with it
    file = folder / f"puzzle{Path(run.instance.file).suffix}"
    file.write_bytes(run.data)
    words = [word.replace("{}", str(file)) for word in shlex.split(run.config.command or "")]
    with (folder / "output").open("wb") as output:
        started = time.perf_counter()
        try:
            done = subprocess.run(
                words,
                input=b"",
                stdout=output,
                stderr=subprocess.PIPE,
                preexec_fn=_end_with_worker if sys.platform == "linux" else None,
            )
        except (OSError, IndexError) as error:
            raise InputError(f"cannot start the program: {error}") from None
        seconds = time.perf_counter() - started
    if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
        raise Stopped("crash", f"exit code {done.returncode}: {done.stderr.decode(errors='replace')[-200:]}")
    if done.returncode == 0:
        exchange.check_printed(run.instance, read_bytes(str(folder / "output")).decode(errors="replace"))
    status = "impossible" if done.returncode else "solved"
    return {"status": status, "seconds": round(seconds, 6), "peak_mib": _peak(of_children=True)}


def _end_with_worker() -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def _peak(of_children: bool = False) -> float | None:
    if sys.platform == "win32":
        return None if of_children else round(psutil.Process().memory_info().peak_wset / 2**20, 1)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN if of_children else resource.RUSAGE_SELF)
    return round(usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), 1)
