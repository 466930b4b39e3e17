"""One run: all that it needs travels with it, so it can execute on any machine."""

import os
import platform
import resource
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from solver.compare.config import Config
from solver.compare.rows import Row
from solver.core.job import plan
from solver.errors import InputError, SolveError, Stopped, WrongAnswer
from solver.reading.load import read_bytes
from solver.solving import exchange, pipeline, worker
from solver.solving.catalogue import PACKAGES, Instance


class Run(NamedTuple):
    row: Row  # filled in as far as it is known beforehand
    instance: Instance
    config: Config
    data: bytes  # the puzzle's file, if another program is to read it


class Cancelled(Exception):
    pass


@cache
def versions() -> str:
    libraries = (f"{name} {version(name)}" for name in ("solve", "clingo", "python-sat", "numpy", "scipy"))
    return "; ".join((*libraries, f"python {platform.python_version()}"))


def execute(run: Run, cancel: threading.Event | None = None) -> Row:
    def watch(*_: object) -> None:
        if cancel and cancel.is_set():
            raise Cancelled

    row, started = run.row, time.monotonic()
    limits = worker.Limits(row.time_limit, row.memory_limit)
    try:
        with worker.forking:  # once here, and not in every run's process
            row = row._replace(versions=versions())
            import_module(f"{PACKAGES[run.instance.kind]}.facts")
            for job in [] if run.config.command else plan(run.instance, run.config.options):
                job.load_engine()
        started = time.monotonic()
        if not run.config.command:
            return row._replace(**worker.call(lambda: _solve(run), limits, watch))
        with tempfile.TemporaryDirectory() as folder:
            return row._replace(**worker.call(lambda: _race(run, Path(folder)), limits, watch))
    except SolveError as error:
        status = error.cause if isinstance(error, Stopped) else "wrong" if isinstance(error, WrongAnswer) else "error"
        seconds = row.time_limit if status == "timeout" else round(time.monotonic() - started, 6)
        return row._replace(status=status, seconds=seconds, message=" ".join(str(error).split()))


def _solve(run: Run) -> dict[str, Any]:
    result = next(pipeline.results(run.instance, replace(run.config.options, seed=run.row.seed)))
    measured = {name: round(value, 6) for name, value in result.stats.items() if name in Row._fields}
    return measured | {
        "status": result.status,
        "seconds": round(result.seconds, 6),
        "peak_mib": _peak(resource.RUSAGE_SELF),
    }


def _race(run: Run, folder: Path) -> dict[str, Any]:
    """Time another program from start to exit. It prints what `solve` would, or exits with 1 for impossible."""
    os.setpgid(0, 0)  # so that all that the program starts is ended with it
    file = folder / f"puzzle{Path(run.instance.file).suffix}"
    file.write_bytes(run.data)
    words = [word.replace("{}", str(file)) for word in shlex.split(run.config.command or "")]
    with (folder / "output").open("wb") as output:
        started = time.perf_counter()
        try:
            done = subprocess.run(
                words, input=b"", stdout=output, stderr=subprocess.PIPE, preexec_fn=worker.die_with_parent
            )
        except (OSError, IndexError) as error:
            raise InputError(f"cannot start the program: {error}") from None
        seconds = time.perf_counter() - started
    if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
        raise Stopped("crash", f"exit code {done.returncode}: {done.stderr.decode(errors='replace')[-200:]}")
    if done.returncode == 0:
        exchange.check_printed(run.instance, read_bytes(str(folder / "output")).decode(errors="replace"))
    status = "impossible" if done.returncode else "solved"
    return {"status": status, "seconds": round(seconds, 6), "peak_mib": _peak(resource.RUSAGE_CHILDREN)}


def _peak(who: int) -> float:
    return round(resource.getrusage(who).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), 1)
