"""The `solve` command: arguments and printing only. Each command is in a module with `add_arguments` and `run`."""

import argparse
import gc
import os
import sys
import warnings
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from solver.errors import InputError, SolveError
from solver.solving import children

if TYPE_CHECKING:
    from solver.solving.arguments import Parser


class Command(NamedTuple):
    does: str
    example: str
    module: str = "questions"


SOLVE = Command("solve puzzles, or run a logic program", "board.txt -o answer.svg")
COMMANDS = {
    "count": Command("print the number of solutions", "board.txt --limit 2"),
    "hint": Command("give the easiest next deduction, and say why", "level.txt -o hint.png"),
    "check": Command("say whether a drawing is right so far, or check a solver's output", "level.txt.play"),
    "explain": Command("say how hard a puzzle is, or why a puzzle or a program has no solution", "board.txt"),
    "play": Command("enter or play a puzzle in the terminal, with mouse or keyboard", "level.txt", "play"),
    "generate": Command(
        "make a new puzzle, or a booklet of them", "sudoku --difficulty easy --count 6 -o book.pdf", "generate"
    ),
    "draw": Command(
        "show a puzzle unsolved: to print it, play it in a browser or convert it", "level.txt -o level.html"
    ),
    "puzzles": Command("list the puzzles that are known", "", "listings"),
    "encodings": Command("list the bundled encodings, or print one", "masyu/rules > mine.lp", "listings"),
    "export": Command("print the facts, a program for stock clingo, or a CNF", "board.txt --to lp | clingo"),
    "compare": Command(
        "race encodings and engines, and tabulate and plot them", "instances/ --config old.lp new.lp", "compare"
    ),
    "grade": Command(
        "test encodings against the rules, and show where each is wrong", "class/ --puzzle rules.lp", "grade"
    ),
}
INTERRUPTED = 130


def program() -> NoReturn:
    """Run the installed command. Starting and ending take most of a small puzzle's time, so both are cut short."""
    # A library may warn, for instance of a character that no font has.
    warnings.formatwarning = lambda message, *_, **__: f"solve: {message}\n"
    gc.set_threshold(100_000)  # Imports make many objects and no garbage.
    if "OPENBLAS_NUM_THREADS" not in os.environ:  # numpy would start a thread for each core, and we never use them.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        import_module("numpy")
        del os.environ["OPENBLAS_NUM_THREADS"]
    children.always_fork = True
    os._exit(main())  # This saves the time of tearing down the interpreter.


def main() -> int:
    from solver.cli.console import Console  # This loads numpy.

    console = Console()
    try:
        words = sys.argv[1:]
        name = words.pop(0) if words and words[0] in COMMANDS else None
        if not name and words:
            _refuse_slip(words[0])
        command = import_module(f"solver.cli.{COMMANDS.get(name or '', SOLVE).module}")
        parser = _parser(name)
        parser.set_defaults(command=name or "solve", words=words)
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
        return 0  # Whoever reads our output has closed the pipe, and wants no more.
    except OSError as error:
        console.tell(f"solve: {error}")
        return 2
    return exit_code


def _refuse_slip(word: str) -> None:
    if word.isalpha() and not os.path.lexists(word):
        from difflib import get_close_matches

        for near in get_close_matches(word.lower(), COMMANDS, 1):
            raise InputError(f"there is no file or command {word!r}; did you mean `solve {near}`?")


def _parser(name: str | None) -> "Parser":
    from solver.solving.arguments import Parser

    prog, (does, example, _) = f"solve {name}" if name else "solve", COMMANDS[name] if name else SOLVE
    description = f"example: {prog} {example}\n\n{does[0].upper()}{does[1:]}."
    if not name:
        listing = "".join(f"  solve {word:<10} {command.does}\n" for word, command in COMMANDS.items())
        description = f"commands:\n  solve FILE...    {does}\n{listing}\nexample: {prog} {example}"
    return Parser(
        prog=prog,
        description=description,
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, max_help_position=32, width=110),
        allow_abbrev=False,
    )


def _parse(parser: "Parser", words: list[str]) -> argparse.Namespace:
    """Parse the words. Names that follow an option join `files`, and options that may be clingo's go to `unknown`."""
    from solver.solving.arguments import refuse_our_options

    arguments, rest = parser.parse_words(words)
    names = [word for word in rest if word == "-" or not word.startswith("-")] if "files" in arguments else []
    arguments.unknown = [word for word in rest if word not in (*names, "--")]
    if arguments.unknown and "threads" not in arguments:
        refuse_our_options(arguments.unknown)
        parser.error(f"unrecognised arguments: {' '.join(arguments.unknown)}")
    if names:
        arguments.files += names
    return arguments
