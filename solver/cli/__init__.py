"""The `solve` command: arguments and printing only."""

import os
import sys
from argparse import Namespace
from typing import NoReturn

from solver.cli import puzzles
from solver.cli.arguments import COMMANDS, WITH_ENGINE, parser_for
from solver.cli.console import Console
from solver.core.puzzle import Recipe
from solver.errors import InputError, SolveError
from solver.solving import commands, encodings, worker
from solver.solving.catalogue import PACKAGES, puzzle_named
from solver.solving.option_words import settings_from

INTERRUPTED = 130


def program() -> NoReturn:
    """The installed command. Tearing down the interpreter would take a fifth of a small puzzle's time."""
    os._exit(main())


def main() -> int:
    console = Console()
    try:
        words = sys.argv[1:]
        command = words.pop(0) if words and words[0] in COMMANDS else "solve"
        arguments, unknown = _parse(command, words)
        output = getattr(arguments, "output", None)
        console = Console(output, getattr(arguments, "ascii", False) or str(output).lower().endswith(".az"))
        exit_code = _run(command, arguments, unknown, console)
        console.finish()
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


def _parse(command: str, words: list[str]) -> tuple[Namespace, list[str]]:
    """The arguments, and the options that are left for clingo."""
    parser = parser_for(command)
    arguments, rest = parser.parse_known_args(words)
    unknown = [word for word in rest if word.startswith("-") and word not in ("-", "--")]
    if later := [word for word in rest if word not in unknown and word != "--"]:  # names that follow an option
        names = getattr(arguments, "files", getattr(arguments, "names", unknown))
        names += later
    if unknown and command not in WITH_ENGINE:
        parser.error(f"unrecognised arguments: {' '.join(unknown)}")
    return arguments, unknown


def _run(command: str, arguments: Namespace, unknown: list[str], console: Console) -> int:
    if getattr(arguments, "version", False):
        from solver.compare.runs import versions

        console.answer(versions() + "\n")
    elif command == "encodings":
        console.answer(_encodings(arguments))
    elif command == "generate":
        console.answer(_generated(arguments, console))
    elif command == "compare":
        from solver.cli.comparison import run

        return run(arguments, console)
    else:
        constraints = [name for name in arguments.files if encodings.is_constraints(name) and command in WITH_ENGINE]
        names = [name for name in arguments.files if name not in constraints]
        if not names:
            raise InputError("give a puzzle file, or - for standard input (see `solve --help`)")
        return puzzles.run(command, arguments, names, settings_from(arguments, constraints, unknown), console)
    return 0


def _generated(arguments: Namespace, console: Console) -> str | bytes:
    seed = int.from_bytes(os.urandom(2)) if arguments.seed is None else arguments.seed
    if arguments.seed is None:
        console.tell(f"--seed {seed}")
    width, height = arguments.size
    recipe = Recipe(arguments.puzzle, width, height, seed, arguments.walls, arguments.difficulty, arguments.density)
    return worker.call(
        lambda: commands.generate(recipe).render(puzzles.format_asked(arguments), console.style),
        worker.Limits(arguments.time_limit),
        lambda _, seconds, activity: console.progress(seconds, activity or "generating"),
    )


def _encodings(arguments: Namespace) -> str:
    words = [word for name in arguments.names for word in name.replace(":", "/").split("/")]
    kinds = [word for word in (*words, arguments.puzzle) if word in PACKAGES] or PACKAGES
    chosen = {puzzle.name: puzzle for puzzle in map(puzzle_named, kinds)}
    available = [(puzzle, found) for puzzle in chosen.values() for found in encodings.bundled(puzzle.name).values()]
    for word in words:
        if word not in PACKAGES:
            for _, found in available:
                if word in (found.name, found.script.name):
                    return found.script.text
            raise InputError(f"no encoding is called {word!r}; `solve encodings` lists them")
    lines = []
    for puzzle, found in available:
        default = "*" if puzzle.default_encodings[found.engine] == found.name else " "
        lines.append(f"{puzzle.name:<8} {found.name:<14}{default} {found.engine:<7} {found.summary}\n")
    return "".join(lines) + "\n* is the engine's default. `solve encodings NAME` prints one.\n"
