"""Runs puzzles × configurations × seeds, each in a process of its own, and scores them."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from pathlib import Path
from typing import Any

from solver.compare import executors
from solver.compare import rows as table
from solver.compare.config import CONFIGURABLE, Config, digest, parse_config
from solver.compare.resume import resume
from solver.compare.rows import Row
from solver.compare.runs import Run, execute
from solver.compare.scores import Comparison
from solver.core.options import given, refuse_others
from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.output import files
from solver.reading.load import from_bytes, read_puzzle
from solver.settings import FileName, Options
from solver.solving import catalogue
from solver.solving.plan import Plan, plan

__all__ = ["Comparison", "Row", "compare", "puzzle_files", "report"]

SUFFIXES = (".txt", ".az", ".csv", ".tsv", ".json", ".asc", ".npy", ".npz", ".url")


def compare(
    paths: Sequence[FileName] | FileName,
    configs: Sequence[str] = (),
    *,
    seeds: Sequence[int] = (),
    jobs: int = 1,
    scheduler: str | None = None,
    csv: FileName | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    **keywords: Any,
) -> Comparison:
    """Takes files and folders, and configurations as `--config` does. The keywords hold for every run."""
    defaults: dict[str, Any] = {"time_limit": 60, "memory_limit": 4096}
    common = Options(**defaults | keywords)
    refuse_others(common, "compare")
    if (scheduler and jobs != 1) or (seeds and common.seed is not None):
        raise InputError("jobs do not go with a scheduler, nor does a seed with seeds")
    names = puzzle_files([paths] if isinstance(paths, str | os.PathLike) else paths)
    rows, runs = _planned(names, list(dict.fromkeys(configs)), seeds, common)
    if csv:
        files.protect(csv, {*names, *(script.name for run in runs for script in run.config.scripts)})
    history = table.begin(csv) if csv else []
    settled, todo = resume(runs, history)
    rows += settled
    # A report shows the last row of each run, so an older one that counts again is written again.
    reported = {(row.key, row.status != "error" or row.message) for row in Comparison.of_latest(history).rows}
    for row in rows:
        if csv and (row.key, row.status != "error" or row.message) not in reported:
            table.append(csv, row)
    with executors.cluster(scheduler) if scheduler else executors.threads(jobs) as (executor, cancelled):
        pending = {executor.submit(execute, run, cancelled) for run in todo}
        while pending:
            progress(len(todo) - len(pending), len(todo))
            finished, pending = wait(pending, 0.25, FIRST_COMPLETED)
            for future in finished:
                rows.append(future.result())
                if csv:
                    table.append(csv, rows[-1])
    order = {run.row.key: index for index, run in enumerate(runs)}
    return Comparison(sorted(rows, key=lambda row: order.get(row.key, -1)))


def report(csv: FileName) -> Comparison:
    """A saved comparison, without running anything."""
    return Comparison.of_latest(table.load(csv))


def puzzle_files(paths: Sequence[FileName]) -> list[str]:
    names = []
    for path in paths:
        if not Path(path).is_dir():
            names.append(os.fspath(path))
            continue
        found = [file for file in sorted(Path(path).rglob("*")) if file.suffix.lower() in SUFFIXES and file.is_file()]
        if not (found := [file for file in found if not file.name.startswith(".") and not table.is_table(file)]):
            raise InputError(f"this folder has no puzzle files ({' '.join(SUFFIXES)})", os.fspath(path))
        names += map(str, found)
    return list(dict.fromkeys(names))


def _planned(names: list[str], texts: list[str], seeds: Sequence[int], common: Options) -> tuple[list[Row], list[Run]]:
    """A row for each file that cannot be read, and the runs on the others."""
    unreadable, puzzles, runs = [], [], []
    for name in names:
        try:
            data = read_puzzle(name)
            puzzles.append((catalogue.read(from_bytes(name, data, common.array), common, alone=False), data))
        except InputError as error:
            unreadable.append(Row(name, "reading", "error", message=str(error)))
    if not puzzles:
        return unreadable, []
    catalogue.refuse_unused(common, [instance.puzzle.options for instance, _ in puzzles])

    engines = list(dict.fromkeys(name for instance, _ in puzzles for name in instance.puzzle.engine_names))
    if not texts and set(given(common)) & set(CONFIGURABLE) - {"seed"}:
        texts = [common.engine]
    configs = [parse_config(text, common, engines) for text in texts or engines]
    for instance, data in puzzles:
        for config in configs:
            if config.fits(instance):
                runs += _runs(instance, data, config, seeds)
    if idle := {config.name for config in configs} - {run.config.name for run in runs}:
        raise InputError(
            f"the configuration {min(idle)!r} fits none of the puzzles. `solve encodings` lists the bundled "
            "encodings; one of your own must derive its puzzle's output atom (step, depth or pond)"
        )
    return unreadable, runs


def _runs(instance: Instance, data: bytes, config: Config, seeds: Sequence[int]) -> list[Run]:
    options = config.options
    planned: Plan | InputError | None
    try:
        planned = None if config.command else plan(instance, options)
    except InputError as error:
        planned = error
    how_read: tuple[Any, ...] = getattr(options.puzzle, "name", options.puzzle), options.array, options.water_level
    how_read += options.connectivity or 8, *(value for value in (options.water, options.ends) if value is not None)
    row = Row(instance.file, config.name, "", puzzle=instance.kind, cells=instance.cells)._replace(
        time_limit=options.time_limit,
        memory_limit=options.memory_limit,
        puzzle_hash=digest(data + repr(how_read).encode()),
        encoding_hash=config.fingerprint(planned if isinstance(planned, Plan) else None),
    )
    chosen = dict.fromkeys(seeds if options.seed is None and seeds else [options.seed])
    return [Run(row._replace(seed=seed), instance, config, planned, data if config.command else b"") for seed in chosen]
