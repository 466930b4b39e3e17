"""The `solve` command: arguments and printing only. Each command is a module with `add_arguments` and `run`."""

import argparse
import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

from solver.core.imports import deferred_imports
from solver.errors import SolveError

with deferred_imports():
    from solver.cli import check, compare, count, draw, encodings, explain, export, generate, grade, hint, play, solve
    from solver.cli.console import Console
    from solver.solving.arguments import Parser

COMMANDS = {
    "count": (count, "print the number of solutions"),
    "check": (check, "say whether the path drawn on a board solves it, or check a solver's output"),
    "hint": (hint, "add the next forced steps to a partly drawn path, and say why"),
    "explain": (explain, "say why a board is impossible and how to mend it, or where two solutions differ"),
    "play": (play, "enter or play a puzzle on the screen, with mouse or keyboard"),
    "generate": (generate, "make a new puzzle, or a booklet of them"),
    "draw": (draw, "show a puzzle without solving it, to print it or to convert it"),
    "encodings": (encodings, "list the bundled encodings, or print one"),
    "export": (export, "print the facts, a program for stock clingo, or a CNF"),
    "compare": (compare, "run configurations on puzzles, and tabulate and plot them"),
    "grade": (grade, "test encodings against the puzzle's definition, and show where each is wrong"),
}
INTERRUPTED = 130


def program() -> NoReturn:
    """The installed command. Starting and ending are most of a small puzzle's time, so both are cut short."""
    gc.set_threshold(100_000)  # imports make many objects and no garbage
    if "OPENBLAS_NUM_THREADS" not in os.environ:  # numpy would start a thread for each core, and we never use them
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        import_module("numpy")
        del os.environ["OPENBLAS_NUM_THREADS"]
    os._exit(main())  # without tearing down the interpreter


def main() -> int:
    console = Console()
    try:
        words = sys.argv[1:]
        name = words.pop(0) if words and words[0] in COMMANDS else None
        command = COMMANDS[name][0] if name else solve
        parser = _parser(name)
        command.add_arguments(parser)
        arguments = _parse(parser, words)
        console = Console(getattr(arguments, "output", None), getattr(arguments, "ascii", False))
        exit_code: int = command.run(arguments, console)
        console.finish(failed=exit_code > 1)
    except SolveError as error:
        console.tell(str(error) if getattr(error, "file", None) else f"solve: {error}")
        return error.exit_code
    except KeyboardInterrupt:
        console.clear()
        return INTERRUPTED
    except BrokenPipeError:
        return 0  # the reader has all that it wants
    except OSError as error:
        console.tell(f"solve: {error}")
        return 2
    return exit_code


def _parser(name: str | None) -> Parser:
    listing = "".join(f"  solve {command:<10} {does}\n" for command, (_, does) in COMMANDS.items())
    return Parser(
        prog=f"solve {name}" if name else "solve",
        description=COMMANDS[name][1] if name else "solve grid puzzles: Alcazar, loops, hip roofs and ponds",
        epilog=None if name else f"other commands:\n{listing}",
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=110),
        allow_abbrev=False,
    )


def _parse(parser: Parser, words: list[str]) -> argparse.Namespace:
    """Names that follow an option join `files`. For a command that drives clingo, other options go to `unknown`."""
    arguments, rest = parser.parse_known_args(words)
    names = [word for word in rest if word == "-" or not word.startswith("-")] if "files" in arguments else []
    arguments.unknown = [word for word in rest if word not in (*names, "--")]
    if arguments.unknown and "threads" not in arguments:
        parser.error(f"unrecognised arguments: {' '.join(arguments.unknown)}")
    if names:
        arguments.files += names
    return arguments
