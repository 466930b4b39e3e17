"""`solve puzzles` and `solve encodings`, which list what is bundled."""

from argparse import Namespace
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from solver.cli import batch
from solver.cli.console import Console
from solver.core.encoding import BESIDE_RULES, BUNDLED
from solver.errors import InputError
from solver.solving.arguments import Parser
from solver.solving.catalogue import NAMES, puzzle_named
from solver.solving.encodings import bundled

COMMON = "common"  # This folder holds the files that any program can include.


class Entry(NamedTuple):
    owner: str
    path: Path
    engine: str = ""
    is_default: bool = False


def add_arguments(parser: Parser) -> None:
    if parser.get_default("command") == "puzzles":
        return
    parser.add_argument("files", nargs="*", metavar="NAME", help="an encoding to print, or a puzzle's to list")
    parser.add_argument("--puzzle", choices=NAMES, metavar="NAME", help="list those of one puzzle")
    batch.add_output_arguments(parser, formats=())


def run(arguments: Namespace, console: Console) -> int:
    return _puzzles(console) if arguments.command == "puzzles" else _encodings(arguments, console)


def _puzzles(console: Console) -> int:
    for name in NAMES:
        console.answer(f"{name:<12} {_first_sentence(puzzle_named(name).tasks[name])}\n")
    return 0


def _encodings(arguments: Namespace, console: Console) -> int:
    owners = [*NAMES, COMMON]
    words = [word for name in arguments.files for word in name.replace(":", "/").split("/")]
    named = [word for word in (*words, arguments.puzzle) if word in owners]
    wanted = [word for word in words if word not in owners]
    if COMMON in words:  # `common/loop` names a file, although `loop` is a puzzle too.
        named, wanted = [COMMON], [word for word in words if word != COMMON]
    entries = list(dict.fromkeys(entry for owner in named or owners for entry in _entries(owner)))
    for word in wanted:
        console.answer(_whole(_only(word, entries)))
    if not wanted:
        for owner, path, engine, is_default in entries:
            summary = _first_sentence(_opening_comment(path))
            console.answer(f"{owner:<12} {path.stem:<14}{'*' if is_default else ' '} {engine:<7} {summary}\n")
        console.answer("\n* is the engine's default. `solve encodings NAME` or `PUZZLE/NAME` prints one.\n")
    return 0


def _opening_comment(path: Path) -> str:
    lines = (line.strip('%" ') for line in path.read_text("utf-8").split("\n"))
    return " ".join(takewhile(bool, lines))


def _first_sentence(text: str) -> str:
    return text.partition(". ")[0].removesuffix(".") + "."


def _entries(owner: str) -> list[Entry]:
    if owner == COMMON:
        return [Entry(COMMON, path) for path in sorted((BUNDLED / COMMON).glob("*.lp"))]
    puzzle, entries = puzzle_named(owner), []
    for path in bundled(puzzle).values():
        engine = next(engine for engine in puzzle.engines if engine.language == path.suffix)
        entries.append(Entry(puzzle.name, path, engine.name, engine.encoding == path.stem))
    return entries


def _only(word: str, entries: list[Entry]) -> Path:
    found = {entry.path: entry.owner for entry in entries if word in (entry.path.stem, entry.path.name)}
    if not found:
        raise InputError(f"no encoding is called {word!r}; `solve encodings` lists them")
    if len(found) > 1:
        raise InputError(f"say whose: {', '.join(f'{owner}/{word}' for owner in found.values())}")
    return next(iter(found))


def _whole(path: Path) -> str:
    """The text of an encoding. Rules come with the files beside them, so that a copy can do all that they can."""
    beside = [path.with_stem(stem) for stem in BESIDE_RULES if path.stem == "rules"]
    texts = [file.read_text("utf-8") for file in (path, *beside) if file.is_file()]
    ending = ["% Whatever is added below is a rule again.\n#program base.\n"] if len(texts) > 1 else []
    return "\n".join(texts + ending)
