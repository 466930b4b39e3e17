"""One run: all that it needs travels with it, so it can execute on any machine."""

import io
import os
import time
from collections.abc import Callable, Mapping
from contextlib import nullcontext, redirect_stderr
from dataclasses import replace
from importlib import import_module
from math import inf
from typing import Any, NamedTuple

from solver.compare.configs import Config
from solver.compare.outside import Race
from solver.compare.rows import ANSWERED, FEASIBLE, Row
from solver.core.encoding import flattened
from solver.core.versions import versions
from solver.engines.outline import outline_of
from solver.errors import InputError, SolveError, Stopped, TemporaryFileError, WrongAnswer
from solver.output.result import Result
from solver.solving import limits, pipeline
from solver.solving.plan import Plan
from solver.solving.worker import peak_mebibytes

SECONDS_TO_WIND_UP = 1  # clingo gets so long beyond the limit to stop by itself, and to tell the size of its program.
# An engine would load these in the middle of its work, where that would be timed.
LOADED_LATE = "scipy.ndimage", "scipy.sparse.csgraph", "pysat.card", "solver.tours.flow", "solver.tours.frontier"


class Run(NamedTuple):
    row: Row  # It is filled in as far as is known before the run.
    config: Config
    work: Plan | Race | InputError  # An error says why the run cannot be made.


def execute(run: Run, watch: Callable[..., None]) -> Row:
    row, started = run.row._replace(versions=versions()), time.monotonic()
    try:
        row = row._replace(**_limited(run, watch))
    except SolveError as error:
        measured = _columns(error.stats) if isinstance(error, Stopped) else {}
        seconds = round(time.monotonic() - started, 6)
        row = row._replace(status=_status(run, error), seconds=seconds, message=_one_line(error), **measured)
        if isinstance(error, Stopped) and (best := pipeline.after(error)) and isinstance(run.work, Plan):
            row = row._replace(**_costs(run.work, best, row.checked))
    late = row.status in ANSWERED and (row.seconds or 0) > (row.time_limit or inf)
    if late:
        row = row._replace(status=FEASIBLE, optimal=False) if row.cost else row._replace(status="timeout")
    if row.status == "timeout":
        return row._replace(seconds=row.time_limit or row.seconds)
    return row._replace(seconds=min(row.seconds or 0, row.time_limit or inf)) if row.status == FEASIBLE else row


def _limited(run: Run, watch: Callable[..., None]) -> dict[str, Any]:
    row, _, work = run
    allowed = limits.Limits(row.time_limit, row.memory_limit or 0)
    if isinstance(work, InputError):
        raise work
    if isinstance(work, Race):
        return work.columns(allowed, watch)
    if work.engine.name == "clingo":
        allowed = allowed._replace(overtime=SECONDS_TO_WIND_UP)
    return limits.call(lambda: _solve(work, row), allowed, watch)


def _status(run: Run, error: SolveError) -> str:
    if isinstance(error, Stopped):
        return error.cause
    if isinstance(error, TemporaryFileError):
        return "error"
    if isinstance(error, InputError):
        mismatched = error is run.work and run.config.options.encoding is not None
        return "refused" if run.config.plain and not mismatched else "error"
    return "wrong" if isinstance(error, WrongAnswer) else "crash"


def _solve(planned: Plan, row: Row) -> dict[str, Any]:
    planned = planned._replace(job=replace(planned.job, options=replace(planned.job.options, seed=row.seed)))
    warnings = io.StringIO()  # clingo's warnings are the same on every puzzle, so the report prints them once.
    for name in () if planned.engine.name == "clingo" else LOADED_LATE:
        import_module(name)
    before = peak_mebibytes()  # This is the memory of Python, and of all that the worker has inherited.
    began = _processor_seconds()
    with redirect_stderr(warnings) if planned.engine.language == ".lp" else nullcontext():
        result = next(pipeline.results(planned))
    outcome = {"status": result.status, "seconds": round(result.seconds, 6), "message": _one_line(warnings.getvalue())}
    used = {
        "peak_mib": round(peak_mebibytes() - before, 1),
        "processor_seconds": round(_processor_seconds() - began, 6),
    }
    return _columns(result.stats) | outcome | used | _costs(planned, result, row.checked)


def _processor_seconds() -> float:
    """The processor time of this process, and of the programs that it has run."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def _costs(planned: Plan, result: Result, checked: bool) -> dict[str, Any]:
    """The columns on the cost.

    An objective that only the encoding has is ignored, since any answer solves the puzzle.
    """
    asked = flattened([*planned.instance.puzzle.scripts, *planned.job.further])
    if not result.cost or (checked and not outline_of(*asked).priorities):
        return {}
    costs = {"cost": tuple(result.cost), "optimal": bool(result.optimal)}
    if result.optimal:
        return costs
    why = "" if result.message else "it does not optimise the objective of the rules, so its cost is not proved optimal"
    return costs | {"status": FEASIBLE, "message": why}


def _columns(stats: Mapping[str, float]) -> dict[str, Any]:
    return {name: round(value, 6) for name, value in stats.items() if name in Row._fields}


def _one_line(message: object) -> str:
    return " ".join(str(message).split())
