"""Runs puzzles × configurations × seeds, each in a process of its own, and scores them."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from solver.compare import rows as table
from solver.compare.config import Config, digest, parse_config
from solver.compare.resume import resume
from solver.compare.rows import Row
from solver.compare.runs import Run, execute
from solver.compare.scores import Comparison
from solver.errors import InputError
from solver.output import files
from solver.reading.load import from_bytes, read_puzzle
from solver.settings import FileName, Options
from solver.solving.catalogue import parse

__all__ = ["Comparison", "Row", "compare", "puzzle_files", "report"]

SUFFIXES = (".txt", ".az", ".csv", ".tsv", ".json", ".asc", ".npy", ".npz", ".url")


def compare(
    paths: Sequence[FileName] | FileName,
    configs: Sequence[str] = (),
    *,
    seeds: Sequence[int] = (),
    memory_limit: float | None = 4096,
    jobs: int = 1,
    scheduler: str | None = None,
    csv: FileName | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    **keywords: Any,
) -> Comparison:
    """Takes files and folders, and configurations as `--config` does. `options` say how to read the puzzles."""
    keywords.setdefault("time_limit", 60)
    reading = Options(**keywords)
    names = puzzle_files([paths] if isinstance(paths, str | os.PathLike) else paths)
    chosen = [parse_config(text, reading) for text in dict.fromkeys(configs)]
    if csv:
        files.protect(csv, [*names, *(script.name for config in chosen for script in config.scripts)])
    rows, runs = _planned(names, chosen, seeds, reading, memory_limit)
    history = table.begin(csv) if csv else []
    settled, todo = resume(runs, history)
    rows += settled
    # A report shows the last row of each run, so an older one that counts again is written again.
    reported = {(row.key, row.status != "error" or row.message) for row in Comparison.of_latest(history).rows}
    for row in rows:
        if csv and (row.key, row.status != "error" or row.message) not in reported:
            table.append(csv, row)
    with _executor(jobs, scheduler) as (executor, work):
        pending = {executor.submit(work, run) for run in todo}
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


def _planned(
    names: list[str], configs: list[Config], seeds: Sequence[int], reading: Options, memory_limit: float | None
) -> tuple[list[Row], list[Run]]:
    """A row for each file that cannot be read, and the runs on the others."""
    unreadable, runs = [], []
    for name in names:
        try:
            data = read_puzzle(name)
            instance = parse(from_bytes(name, data, reading.array), reading)
        except InputError as error:
            unreadable.append(Row(name, "reading", "error", message=str(error)))
            continue
        how_read = reading.puzzle, reading.array, reading.water_level, reading.connectivity
        common = Row(name, "", "", puzzle=instance.kind, cells=instance.puzzle.cells(instance.problem))._replace(
            time_limit=reading.time_limit, memory_limit=memory_limit, puzzle_hash=digest(data + repr(how_read).encode())
        )
        for config in configs or [parse_config(engine, reading) for engine in instance.puzzle.engines]:
            if config.fits(instance):
                row = common._replace(config=config.name, encoding_hash=config.fingerprint(instance))
                for seed in dict.fromkeys(seeds if config.options.seed is None and seeds else [config.options.seed]):
                    runs.append(Run(row._replace(seed=seed), instance, config, data if config.command else b""))
    used = {run.config.name for run in runs}
    if len(unreadable) < len(names) and (idle := [config.name for config in configs if config.name not in used]):
        raise InputError(
            f"the configuration {idle[0]!r} fits none of the puzzles. `solve encodings` lists the bundled "
            "encodings; one of your own must derive its puzzle's output atom (step, depth or pond)"
        )
    return unreadable, runs


@contextmanager
def _executor(jobs: int, scheduler: str | None) -> Iterator[tuple[Executor, Callable[[Run], Row]]]:
    if scheduler:
        try:
            from distributed import Client
        except ImportError:
            raise InputError('a cluster needs Dask; in the project folder, run: pip install ".[cluster]"') from None
        try:
            client = Client(scheduler, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach the scheduler: {error}") from None
        with client:
            yield client.get_executor(pure=False), execute
        return
    if jobs < 0:
        raise InputError("the number of jobs cannot be negative; 0 means one for each core")
    cancel, threads = threading.Event(), ThreadPoolExecutor(jobs or os.cpu_count())
    try:
        yield threads, partial(execute, cancel=cancel)
    finally:
        cancel.set()
        threads.shutdown(cancel_futures=True)
