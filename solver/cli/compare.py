"""`solve compare`."""

import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from solver.cli.console import Console
from solver.compare import Comparison, compare, report, tables
from solver.compare.comparison import PLOTS, plot_format
from solver.core.options import flag, given
from solver.errors import InputError
from solver.output import files
from solver.settings import Options, constant, mebibytes
from solver.solving.arguments import Parser, options_of


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [options] FILE..."
    add("files", nargs="*", metavar="FILE", help="a puzzle or a folder of them; without --config, also an encoding")
    add(
        "--config", action="extend", nargs="+", default=[], metavar="[NAME=]ENGINE[:ENCODING]",
        help='with options of its own in quotes, such as "fast=mine.lp -c k=1,2,3", which makes three, '
        'or another program, as "run:COMMAND {}" (default: every engine that fits)',
    )  # fmt: skip
    parser.add_described(Options, "compare", without=["seed", "time_limit", "memory_limit"])
    add("--vary", action="append", default=[], metavar="NAME=VALUES", help="make instances, as by n=8,10 or n=8..40:4")
    add = parser.group("runs").add_argument
    add("--seeds", type=int, metavar="N", help="run each pair with the seeds 1 to N")
    add("--seed", dest="these", type=int, action="extend", nargs="+", metavar="N", help="or with these seeds")
    add("--time-limit", type=float, metavar="SECONDS", help="for each run (default 60)")
    add("--memory-limit", type=mebibytes, metavar="MIB", help="for each run (default 4096)")
    add_workers(parser, "runs at a time (default 1); 0 is one for each core")
    add = parser.group("output").add_argument
    add("--csv", metavar="FILE", help="save a row for each run and skip those that it holds; alone, report it")
    add("--plot", metavar="FILE", help="draw the times (.svg, .png or .pdf)")
    add("--plot-kind", type=str.lower, choices=PLOTS, help="default: growth with --vary, scatter for two, or cactus")
    add("--format", type=str.lower, choices=tables.FORMATS, help="of the table (default: text)")
    add("--columns", metavar="NAME,...", help=f"of the table: all, or some of {', '.join(tables.COLUMNS)}")
    add("--by", type=str.lower, choices=tables.GROUPINGS, help="also give a row for each")
    add("--measure", metavar="COLUMN", help="what --by instance shows, such as constraints or cost")
    add("-o", "--output", metavar="FILE", help="write the table to a file, whose suffix gives the format")


def add_workers(parser: Parser, help: str) -> None:
    parser.group("runs").add_argument("-j", "--jobs", type=int, metavar="N", help=help)
    parser.group("runs").add_argument("--scheduler", metavar="ADDRESS", help="send the work to a Dask cluster")


def counting(console: Console, what: str) -> Callable[[int, int], None]:
    started = time.monotonic()
    return lambda done, total: console.progress(time.monotonic() - started, f"{done} of {total} {what}")


def require_apart(outputs: list[str]) -> None:
    if len({Path(name).resolve() for name in outputs}) < len(outputs):
        raise InputError("each output needs a file of its own")
    for name in outputs:
        files.require_writable(name, ())


def deliver(console: Console, report: str) -> None:
    """A wrong answer is a finding, so the report replaces an older file whatever the exit code."""
    if console.output:
        files.write(console.output, report)
    else:
        console.answer(report)


def run(arguments: Namespace, console: Console) -> int:
    format = arguments.format or tables.FORMAT_BY_SUFFIX.get(Path(console.output or "").suffix.lower(), "text")
    columns = (arguments.columns or "").lower().replace(",", " ").split()
    layout = tables.ReportStyle(format, arguments.by, arguments.measure, columns)
    if arguments.plot:
        plot_format(arguments.plot)
    elif arguments.plot_kind:
        raise InputError("--plot-kind goes with --plot FILE")
    outputs = list(filter(None, (arguments.plot, console.output)))
    require_apart([*outputs, arguments.csv] if arguments.csv else outputs)
    without_files = (arguments.config or arguments.puzzle) and (arguments.constants or not arguments.csv)
    running = arguments.files or arguments.vary or without_files
    comparison = _ran(arguments, console, outputs) if running else _saved(arguments)
    deliver(console, tables.render(comparison.rows, layout))
    # These formats have no place for notes.
    if format in ("booktabs", "csv") and (caveat := tables.caveat(comparison.rows)):
        console.tell(caveat)
    for fault in comparison.faults:
        console.tell(fault)
    if arguments.plot:
        comparison.plot(arguments.plot, arguments.plot_kind)
    return comparison.exit_code


def _keywords(arguments: Namespace) -> dict[str, Any]:
    return given(options_of(arguments, unknown=arguments.unknown))


def _ran(arguments: Namespace, console: Console, outputs: list[str]) -> Comparison:
    if arguments.these and arguments.seeds:
        raise InputError("give --seeds or --seed, not both")
    if (arguments.seeds or 0) < 0:
        raise InputError("the number of seeds cannot be negative")
    for seed in arguments.these or ():
        Options(seed=seed)
    return compare(
        arguments.files,
        arguments.config,
        vary=dict(map(constant, arguments.vary)),
        seeds=arguments.these or range(1, (arguments.seeds or 0) + 1),
        jobs=1 if arguments.jobs is None else arguments.jobs,
        scheduler=arguments.scheduler,
        csv=arguments.csv,
        outputs=outputs,
        progress=counting(console, "runs done"),
        **_keywords(arguments),
    )


def _saved(arguments: Namespace) -> Comparison:
    if not arguments.csv:
        raise InputError("give puzzle files or folders, or --csv FILE to report saved results")
    running = {"--seeds": arguments.seeds, "--seed": arguments.these, "--jobs": arguments.jobs}
    running |= {"--scheduler": arguments.scheduler}
    for name, value in _keywords(arguments).items():
        running[value[0] if name == "clingo_options" else flag(Options, name)] = value
    for option, value in running.items():
        if value is not None:
            raise InputError(f"{option} does not apply to a report of saved results; name the puzzles to run them")
    return report(arguments.csv, arguments.config)
