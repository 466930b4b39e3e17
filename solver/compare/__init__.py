"""Runs puzzles × configurations × seeds, each in a process of its own, and scores them."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from solver.compare import rows as table
from solver.compare.comparison import Comparison
from solver.compare.planning import planned
from solver.compare.rows import Row
from solver.compare.runs import Run, execute
from solver.core.options import refuse_others
from solver.errors import InputError
from solver.grading import Grade, Grades, grade
from solver.output import files
from solver.reading.folders import is_encoding, puzzle_files
from solver.settings import FileName, Options
from solver.solving import executors

__all__ = ["Comparison", "Grade", "Grades", "Row", "compare", "grade", "puzzle_files", "report"]


def compare(
    paths: Sequence[FileName] | FileName = (),
    configs: Sequence[str] = (),
    *,
    vary: Mapping[str, Any] | None = None,
    seeds: Sequence[int] = (),
    jobs: int = 1,
    scheduler: str | None = None,
    csv: FileName | None = None,
    outputs: Sequence[FileName] = (),
    progress: Callable[[int, int], None] = lambda done, total: None,
    **keywords: Any,
) -> Comparison:
    """Run every configuration on every puzzle of some files and folders.

    Each configuration is written as for `--config`, and the keywords hold for every run. `vary` makes instances from
    constants, as in `{"n": range(8, 20)}`. `outputs` are the files that the caller means to write, which are refused if
    any of them is an input.
    """
    defaults: dict[str, Any] = {"time_limit": 60, "memory_limit": 4096}
    common = Options(**defaults | keywords)
    refuse_others(common, "compare")
    if (scheduler and jobs != 1) or (seeds and common.seed is not None):
        raise InputError("jobs do not go with a scheduler, nor does a seed with seeds")
    names = puzzle_files(paths)
    own = [name for name in names if is_encoding(name) and name != str(common.puzzle)]
    # Encodings may stand among the files, as for clingo. A program that stands alone is run on every engine.
    if not (configs or common.encoding) and (len(names) > 1 or vary or common.constants):
        names, configs = [name for name in names if name not in own], list(map(shlex.quote, own))
    if not (names or vary):  # Then only the constants can make instances.
        vary, common = common.constants, replace(common, constants={})
    if not (names or configs or common.puzzle):
        raise InputError("give puzzle files or folders, or the encodings to run without them")
    rows, runs = planned(names, vary or {}, list(configs), seeds, common)
    for output in filter(None, (csv, *outputs)):
        files.protect(output, {*names, *(name for run in runs for name in _files_of(run))})
    history = table.begin(csv) if csv else []
    saved, todo = {row.key: row for row in history}, []
    for run in runs:
        if (earlier := saved.get(run.row.key)) and earlier.settles(run.row):
            rows.append(earlier)
        else:
            todo.append(run)
    # A report shows the last row of each run. So an older row that counts again must be appended again.
    reported = {(row.key, row.status != "error" or row.message) for row in Comparison.of_latest(history).rows}
    for row in rows:
        if csv and (row.key, row.status != "error" or row.message) not in reported:
            table.append(csv, row)
    for row in executors.finished(execute, todo, jobs, scheduler, progress):
        rows.append(row)
        if csv:
            table.append(csv, row)
    order = {run.row.key: index for index, run in enumerate(runs)}
    return Comparison(sorted(rows, key=lambda row: order.get(row.key, -1)))


def report(csv: FileName, configs: Sequence[str] = ()) -> Comparison:
    """Read a saved comparison, without running anything. If `configs` are given, keep only these."""
    comparison = Comparison.of_latest(table.load(csv))
    return comparison.select(*configs) if configs else comparison


def _files_of(run: Run) -> list[object]:
    options = run.config.options
    if run.config.fault:
        return [options.encoding, *options.constraints]
    return [script.name for script in (*getattr(options.puzzle, "scripts", ()), *run.config.scripts)]
