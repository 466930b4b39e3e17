"""The commands and their arguments. Only the parser of the command that is called gets built."""

import argparse
import re

from solver.output.result import FORMATS
from solver.solving.catalogue import PACKAGES
from solver.solving.option_words import Parser, add_engine_options, add_input_options

COMMANDS = {
    "count": "print the number of solutions",
    "check": "say whether the path drawn on a board solves it, or check a solver's output",
    "hint": "add one forced step to a partly drawn path",
    "explain": "say why a board is impossible and how to mend it, or where two solutions differ",
    "generate": "print a new puzzle",
    "draw": "show a puzzle without solving it, to print it or to convert it",
    "encodings": "list the bundled encodings, or print one",
    "export": "print the facts, a program for stock clingo, or a CNF",
    "compare": "run configurations on puzzles, and tabulate and plot them",
}
WITH_ENGINE = ("solve", "count", "export")


def parser_for(command: str) -> Parser:
    listing = "other commands:\n" + "".join(f"  solve {name:<10} {does}\n" for name, does in COMMANDS.items())
    parser = Parser(
        prog="solve" if command == "solve" else f"solve {command}",
        usage="%(prog)s [options] FILE..." if command not in ("generate", "encodings") else None,
        description=COMMANDS.get(command, "solve grid puzzles: Alcazar, loops, hip roofs and ponds"),
        epilog=listing if command == "solve" else None,
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=110),
        allow_abbrev=False,
    )
    add = parser.add_argument
    if command == "encodings":
        add("names", nargs="*", metavar="NAME", help="an encoding to print, or a puzzle whose encodings to list")
        add("--puzzle", choices=PACKAGES, help="list those of one puzzle")
    elif command == "generate":
        add("puzzle", type=str.lower, choices=PACKAGES)
        add("--size", type=size, default=(8, 8), metavar="WxH", help="width and height in cells (default 8x8)")
        add("--seed", type=int, metavar="N", help="by default a random one, which is shown on standard error")
        add("--difficulty", choices=("easy", "medium", "hard"), help="boards: how far simple deductions get")
        add(
            "--walls",
            type=share,
            metavar="SHARE",
            help="boards: wall this share of the unused passages; solvable, but not unique",
        )
        add("--density", "--water", type=share, metavar="SHARE", help="the share of covered cells or of water")
    else:
        add("files", nargs="*", metavar="FILE", help="a puzzle, - for standard input, or a puzz.link address")
        add_input_options(parser)
    if command == "solve":
        add("-n", "--models", type=int, default=1, metavar="N", help="print up to N solutions; 0 is all")
        add("--proof", metavar="FILE", help="if impossible, save a DRAT proof, and its CNF beside it as .cnf")
        add("--version", action="store_true", help="print the versions of this program and its libraries")
    elif command == "count":
        add("--limit", "-n", type=int, default=0, metavar="N", help="stop at N solutions, and print N+")
    elif command == "check":
        add("--model", metavar="FILE", help="the output of stock clingo or of a DIMACS solver")
    elif command == "export":
        add("--to", choices=("facts", "lp", "dimacs"), default="facts", help="default: facts")
    elif command == "compare":
        _add_compare_options(parser)
        return parser
    if command in ("solve", "count"):
        add("--cross-check", action="store_true", help="also solve with the other engine, and compare")
        add("--stats", action="store_true", help="print times and sizes on standard error")
    if command in WITH_ENGINE:
        add_engine_options(parser)
    add("--time-limit", type=float, metavar="SECONDS", help="for each puzzle")
    add("-o", "--output", metavar="FILE", help="write to a file, whose suffix gives the format")
    if command not in ("export", "encodings"):
        add("--format", type=str.lower, choices=FORMATS, help="default: text")
        add("--ascii", action="store_true", help="draw boards without box characters")
    return parser


def _add_compare_options(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "--config", action="extend", nargs="+", default=[], metavar="ENGINE[:ENCODING]",
        help='with options of its own in quotes, such as "pysat:counter --sat-solver glucose4", '
        'or another program, as "run:COMMAND {}" (default: every engine that fits)',
    )  # fmt: skip
    add("--seeds", type=int, metavar="N", help="run each pair with the seeds 1 to N")
    add("--seed", type=int, action="extend", nargs="+", default=[], metavar="N", help="or with these seeds")
    add("--time-limit", type=float, default=60, metavar="SECONDS", help="for each run (default 60)")
    add("--memory-limit", type=mebibytes, default=4096, metavar="MIB", help="for each run (default 4096)")
    add("-j", "--jobs", type=int, default=1, metavar="N", help="runs at a time; 0 is one for each core")
    add("--scheduler", metavar="ADDRESS", help="send the runs to a Dask cluster")
    add(
        "--csv",
        metavar="FILE",
        help="save a row for each run, and skip the runs that it holds; without puzzles, report it",
    )
    add("--plot", metavar="FILE", help="a cactus plot, or a scatter plot for two configurations (.svg, .png or .pdf)")


def size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,9})(?:\s*[x×,]\s*(\d{1,9}))?", text.lower())):
        raise argparse.ArgumentTypeError(f"expected width and height such as 10x15, but found {text!r}")
    return int(found[1]), int(found[2] or found[1])


def share(text: str) -> float:
    """0.3, 30 and 30% are the same."""
    number = float(text.removesuffix("%"))
    return number / 100 if text.endswith("%") or number >= 2 else number


def mebibytes(text: str) -> float:
    number = text.upper().removesuffix("B").removesuffix("I")
    return float(number.rstrip("MG")) * (1024 if number.endswith("G") else 1)
