"""`solve grade`."""

from argparse import Namespace
from pathlib import Path

from solver.cli.compare import add_workers, counting, deliver, require_apart
from solver.cli.console import Console
from solver.core.options import given
from solver.errors import InputError
from solver.grading import grade
from solver.grading.verdicts import FORMATS
from solver.output import files
from solver.settings import Options, mebibytes
from solver.solving.arguments import Parser, options_of
from solver.solving.encodings import language_of

FORMAT_BY_SUFFIX = {".json": "json", ".jsonl": "json", ".csv": "csv"}


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [options] ENCODING..."
    add("files", nargs="*", metavar="ENCODING", help="a .lp or .py file, a folder of them, or a bundled encoding")
    add("--adapter", metavar="FILE", help="a logic program that is added to each encoding, to translate its atoms")
    add("--satisfiability", action="store_true", help="an encoding may lose solutions, as long as it keeps one")
    add("--trust", action="store_true", help="run .py encodings, which are programs")
    add = parser.group("instances").add_argument
    add(
        "--instances", action="extend", nargs="+", default=[], metavar="PATH",
        help="the exercise's own cases; made-up ones then have only the features of these",
    )  # fmt: skip
    add("--generator", metavar="FILE", help="a logic program whose answer sets show the instances to try")
    add("--only", default="", metavar="FEATURE,...", help="made-up instances have no others, as with --only cycles")
    add("--random", type=int, metavar="N", help="how many random instances to try (default: 80 to 200)")
    add("--seed", type=int, metavar="N", help="of the random instances (default 0)")
    parser.add_described(Options, "grade", without=["seed", "time_limit", "memory_limit"])
    add = parser.group("runs").add_argument
    add("--time-limit", type=float, metavar="SECONDS", help="for an encoding on one instance (default 5)")
    add("--memory-limit", type=mebibytes, metavar="MIB", help="for each encoding (default 1024)")
    add_workers(parser, "encodings at a time (default: one for each core)")
    add = parser.group("output").add_argument
    add("--csv", nargs="?", const="-", metavar="FILE", help="save a row for each encoding; without FILE, print them")
    add("--format", type=str.lower, choices=FORMATS, help="default: text")
    add("-o", "--output", metavar="FILE", help="write the report to a file, whose suffix gives the format")


def run(arguments: Namespace, console: Console) -> int:
    encodings, table = arguments.files, arguments.csv
    # In `--csv alice.lp`, the name is a submission and must not be overwritten.
    if table and (language_of(table) or Path(table).is_dir()):
        encodings, table = [table, *encodings], "-"
    format = arguments.format or FORMAT_BY_SUFFIX.get(Path(console.output or "").suffix.lower(), "text")
    if table == "-":
        if arguments.format not in (None, "csv"):
            raise InputError(f"--csv without a file does not go with --format {format}")
        format, table = "csv", None
    outputs = list(filter(None, (table, console.output)))
    require_apart(outputs)
    grades = grade(
        encodings,
        instances=arguments.instances,
        generator=arguments.generator,
        adapter=arguments.adapter,
        only=[feature.strip() for feature in arguments.only.split(",") if feature.strip()],
        satisfiability=arguments.satisfiability,
        trust=arguments.trust,
        random=arguments.random,
        jobs=arguments.jobs,
        scheduler=arguments.scheduler,
        outputs=outputs,
        progress=counting(console, "graded"),
        **given(options_of(arguments)),
    )
    if table:
        files.write(table, grades.render("csv"))
    deliver(console, grades.render(format))
    if format != "text" and grades.caveat:
        console.tell(grades.caveat)
    return grades.exit_code
