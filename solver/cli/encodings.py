"""`solve encodings`."""

from argparse import Namespace

from solver.cli import batch
from solver.cli.console import Console
from solver.errors import InputError
from solver.solving.arguments import Parser
from solver.solving.catalogue import NAMES, puzzle_named
from solver.solving.encodings import bundled


def add_arguments(parser: Parser) -> None:
    parser.add_argument("files", nargs="*", metavar="NAME", help="an encoding to print, or a puzzle's to list")
    parser.add_argument("--puzzle", choices=NAMES, help="list those of one puzzle")
    batch.add_output_arguments(parser, formats=False)


def run(arguments: Namespace, console: Console) -> int:
    words = [word for name in arguments.files for word in name.replace(":", "/").split("/")]
    kinds = [word for word in (*words, arguments.puzzle) if word in NAMES] or NAMES
    puzzles = {puzzle.name: puzzle for puzzle in map(puzzle_named, kinds)}.values()
    available = [(puzzle, path) for puzzle in puzzles for path in bundled(puzzle).values()]
    if wanted := [word for word in words if word not in NAMES]:
        for word in wanted:
            found = {path: puzzle.name for puzzle, path in available if word in (path.stem, path.name)}
            if not found:
                raise InputError(f"no encoding is called {word!r}; `solve encodings` lists them")
            if len(found) > 1:
                raise InputError(f"say whose: {', '.join(f'{puzzle}/{word}' for puzzle in found.values())}")
            console.answer(next(iter(found)).read_text("utf-8"))
        return 0
    for puzzle, path in available:
        engine = next(engine for engine in puzzle.engines if engine.language == path.suffix)
        default = "*" if engine.encoding == path.stem else " "
        summary = path.read_text("utf-8").partition("\n")[0].strip('%" ')
        console.answer(f"{puzzle.name:<11} {path.stem:<14}{default} {engine.name:<7} {summary}\n")
    console.answer("\n* is the engine's default. `solve encodings NAME` prints one.\n")
    return 0
