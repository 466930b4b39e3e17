"""`solve compare`."""

import time
from argparse import Namespace

from solver.cli.console import Console
from solver.compare import compare, puzzle_files, report
from solver.compare.config import CONFIGURABLE
from solver.compare.plots import plot_format
from solver.errors import InputError
from solver.output import files
from solver.settings import Options, mebibytes
from solver.solving.arguments import Parser, keywords_of


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [options] FILE..."
    add("files", nargs="*", metavar="FILE", help="a puzzle, or a folder of them")
    parser.add_described(Options, "compare", without=[*CONFIGURABLE, "time_limit", "memory_limit"])
    add(
        "--config", action="extend", nargs="+", default=[], metavar="ENGINE[:ENCODING]",
        help='with options of its own in quotes, such as "pysat:counter --sat-solver glucose4", '
        'or another program, as "run:COMMAND {}" (default: every engine that fits)',
    )  # fmt: skip
    add("--seeds", type=int, default=0, metavar="N", help="run each pair with the seeds 1 to N")
    add("--seed", dest="these", type=int, action="extend", nargs="+", metavar="N", help="or with these seeds")
    add("--time-limit", type=float, metavar="SECONDS", help="for each run (default 60)")
    add("--memory-limit", type=mebibytes, metavar="MIB", help="for each run (default 4096)")
    add("-j", "--jobs", type=int, default=1, metavar="N", help="runs at a time; 0 is one for each core")
    add("--scheduler", metavar="ADDRESS", help="send the runs to a Dask cluster")
    add("--csv", metavar="FILE", help="save a row for each run and skip those that it holds; alone, report it")
    add("--plot", metavar="FILE", help="a cactus plot, or a scatter plot for two configurations (.svg, .png or .pdf)")


def run(arguments: Namespace, console: Console) -> int:
    if arguments.these and arguments.seeds:
        raise InputError("give --seeds or --seed, not both")
    if arguments.plot:
        plot_format(arguments.plot)
        files.protect(arguments.plot, [*puzzle_files(arguments.files), arguments.csv])
    started = time.monotonic()
    if arguments.files:
        comparison = compare(
            arguments.files,
            arguments.config,
            seeds=arguments.these or range(1, arguments.seeds + 1),
            jobs=arguments.jobs,
            scheduler=arguments.scheduler,
            csv=arguments.csv,
            progress=lambda done, total: console.progress(time.monotonic() - started, f"{done} of {total} runs done"),
            **keywords_of(Options, arguments),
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
