"""`solve compare`."""

import time
from argparse import Namespace

from solver.cli.console import Console
from solver.compare import compare, puzzle_files, report
from solver.compare.config import READING
from solver.compare.plots import plot_format
from solver.errors import InputError
from solver.output import files


def run(arguments: Namespace, console: Console) -> int:
    if arguments.plot:
        plot_format(arguments.plot)
        files.protect(arguments.plot, [*puzzle_files(arguments.files), arguments.csv])
    started = time.monotonic()
    if arguments.files:
        comparison = compare(
            arguments.files,
            arguments.config,
            seeds=arguments.seed or range(1, (arguments.seeds or 0) + 1),
            memory_limit=arguments.memory_limit,
            jobs=arguments.jobs,
            scheduler=arguments.scheduler,
            csv=arguments.csv,
            progress=lambda done, total: console.progress(time.monotonic() - started, f"{done} of {total} runs done"),
            time_limit=arguments.time_limit,
            **{name: value for name in READING if (value := getattr(arguments, name)) is not None},
        )
    elif arguments.csv:
        comparison = report(arguments.csv)
    else:
        raise InputError("give puzzle files or folders, or --csv FILE to report saved results")
    console.answer(comparison.table())
    for fault in comparison.faults:
        console.tell(fault)
    if arguments.plot:
        comparison.plot(arguments.plot)
    return comparison.exit_code
