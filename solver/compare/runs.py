"""One run: all that it needs travels with it, so it can execute on any machine."""

import io
import shlex
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import nullcontext, redirect_stderr
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from solver.compare.config import Config
from solver.compare.rows import ANSWERED, Row
from solver.core.puzzle import Instance
from solver.core.versions import versions
from solver.engines.programs import run_program
from solver.errors import InputError, SolveError, Stopped, WrongAnswer
from solver.solving import exchange, limits, pipeline
from solver.solving.plan import Plan
from solver.solving.worker import peak_mebibytes

WINDING_UP = 1  # seconds beyond the limit, for clingo to stop by itself and tell the size of its program


class Run(NamedTuple):
    row: Row  # filled in as far as it is known beforehand
    instance: Instance
    config: Config
    plan: Plan | InputError | None  # or why there is none; another program needs none
    data: bytes  # the puzzle's file, if another program is to read it


def execute(run: Run, watch: Callable[..., None]) -> Row:
    row, started = run.row._replace(versions=versions()), time.monotonic()
    try:
        row = row._replace(**_limited(run, watch))
    except SolveError as error:
        measured = _columns(error.stats) if isinstance(error, Stopped) else {}
        seconds = round(time.monotonic() - started, 6)
        row = row._replace(status=_status(run, error), seconds=seconds, message=_one_line(error), **measured)
    late = row.status in ANSWERED and (row.seconds or 0) > (row.time_limit or inf)
    if late or row.status == "timeout":
        return row._replace(status="timeout", seconds=row.time_limit or row.seconds)
    return row


def _limited(run: Run, watch: Callable[..., None]) -> dict[str, Any]:
    row, planned = run.row, run.plan
    allowed = limits.Limits(row.time_limit, row.memory_limit or 0)
    if isinstance(planned, InputError):
        raise planned
    if planned is None:
        with tempfile.TemporaryDirectory() as folder:
            return limits.call(lambda: _race(run, Path(folder)), allowed, watch)
    if planned.engine.name == "clingo":
        allowed = allowed._replace(overtime=WINDING_UP)
    return limits.call(lambda: _solve(planned, row.seed), allowed, watch)


def _status(run: Run, error: SolveError) -> str:
    if isinstance(error, Stopped):
        return error.cause
    if isinstance(error, InputError):
        mismatched = error is run.plan and run.config.options.encoding is not None
        return "refused" if run.config.plain and not mismatched else "error"
    return "wrong" if isinstance(error, WrongAnswer) else "crash"


def _solve(planned: Plan, seed: int | None) -> dict[str, Any]:
    planned.job.options = replace(planned.job.options, seed=seed)
    warnings = io.StringIO()  # clingo's are the same on every puzzle, so the report prints them once
    with redirect_stderr(warnings) if planned.engine.language == ".lp" else nullcontext():
        result = next(pipeline.results(planned))
    outcome = {"status": result.status, "seconds": round(result.seconds, 6), "message": _one_line(warnings.getvalue())}
    return _columns(result.stats) | outcome | {"peak_mib": peak_mebibytes()}


def _race(run: Run, folder: Path) -> dict[str, Any]:
    """Time another program from start to exit. It prints what `solve` would, or exits with 1 for impossible."""
    file = folder / f"puzzle{Path(run.instance.file).suffix}"
    file.write_bytes(run.data)
    done = run_program([word.replace("{}", str(file)) for word in shlex.split(run.config.command or "")])
    if done.exit_code not in (0, 1) or "Traceback" in done.errors:
        raise done.crash()
    if done.exit_code == 0:
        exchange.check_printed(run.instance, done.output)
    status = "impossible" if done.exit_code else "solved"
    return {"status": status, "seconds": round(done.seconds, 6), "peak_mib": peak_mebibytes(of_children=True)}


def _columns(stats: Mapping[str, float]) -> dict[str, Any]:
    return {name: round(value, 6) for name, value in stats.items() if name in Row._fields}


def _one_line(message: object) -> str:
    return " ".join(str(message).split())
