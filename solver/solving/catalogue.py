"""The puzzles that there are, and the first step: reading some input as one of them."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from solver import rules
from solver.core.encoding import RULE_PUZZLES
from solver.core.options import flag
from solver.core.puzzle import Instance, Puzzle
from solver.core.source import Source
from solver.errors import InputError
from solver.output.result import Result
from solver.reading import several
from solver.reading.load import Input, load
from solver.settings import PUZZLE_OPTIONS, Options
from solver.solving.encodings import language_of

# The packages under solver.puzzles, in the order in which they get to claim an input. Each is loaded in its turn.
PACKAGES = {"alcazar": "alcazar", "loop": "alcazar", "graph": "graph", "roof": "roof", "ponds": "ponds"}
NAMES = [*PACKAGES, *RULE_PUZZLES]
DRAWING = ".play"  # A player's marks are saved under the name of the puzzle's file, with this added.
HEADING = re.compile(r"# *([\w-]{1,80}) *\n")
DRAWN_ATOMS = re.compile(r"\s*(%.*\s*)*[a-z]+\(")
# Stands for the puzzle of an input whose reading ran out of time.
UNREAD = Puzzle[None, None]("", lambda *_: None, [], lambda *_: None, lambda *_: "")


def puzzle_named(choice: Any) -> Puzzle[Any, Any]:
    if isinstance(choice, Puzzle):
        return choice
    if (name := str(choice).lower()) in PACKAGES:
        puzzle: Puzzle[Any, Any] = import_module(f"solver.puzzles.{PACKAGES[name]}").PUZZLE
        return puzzle
    from solver.rules.record import bundled_puzzle, own_puzzle

    return own_puzzle(choice) if language_of(choice) == ".lp" else bundled_puzzle(_rule_puzzle(name))


@cache
def _rule_puzzle(name: str) -> str:
    """The bundled rule puzzle that goes by a name, such as `Star Battle` or `queens`."""
    from difflib import get_close_matches

    from solver.board.declarations import all_bundled

    if (plain := re.sub(r"[ _-]", "", name)) in RULE_PUZZLES:
        return plain
    for declared in all_bundled().values():
        if plain in (*declared.other_names, *declared.address_names):
            return declared.name
    guess = "".join(f"did you mean {near}? " for near in get_close_matches(plain, NAMES, 1))
    raise InputError(f"no puzzle is called {name!r}; {guess}`solve puzzles` lists them, or give a .lp file")


def read(given: Input | Source | Result, options: Options, alone: bool = True, mending: bool = False) -> Instance:
    """Read one puzzle, and apply the options to it.

    An option that it does not take is refused, unless it is not `alone`: the option may then be meant for another.
    A picture that may be misread is refused, unless a person is `mending` it.
    """
    options = _with_plain_name(options)
    if isinstance(given, Result):
        instance = _again(given.instance, options)
    else:
        instance = _parsed(_one(given, options), options, mending)
    if alone:
        refuse_unused(options, [instance.puzzle.options], instance.kind)
    return instance._replace(problem=instance.puzzle.adjust(instance.problem, options))


def puzzles_in(given: Input | Source, options: Options) -> Iterator[Source]:
    """The puzzles of a file, one after another, for `read`. If there are several, each has its `line` set."""
    source = load(given, options.array)
    return _several(source, _with_plain_name(options)) or iter([source])


def _one(given: Input | Source, options: Options) -> Source:
    source = load(given, options.array)
    if (parts := _several(source, options)) is None:
        return source
    first = next(parts)
    if second := next(parts, None):
        message = "a second puzzle begins here; keep one in a file for this. `solve` and `solver.each` take them all"
        raise InputError(message, source.name, second.line, second.indent + 1)
    return first


def _several(source: Source, options: Options) -> Iterator[Source] | None:
    if source.line or not source.is_text or source.value is not None or source.name.endswith(DRAWING):
        return None

    def is_name(word: str) -> bool:
        is_given = bool(options.puzzle) and word == puzzle_named(options.puzzle).name
        return bool(is_given or rules.puzzle_called(word.lower(), PACKAGES) or _rules_file(word, source))

    def heading(text: Source) -> str:
        own = HEADING.match(text.text)
        return rules.heading_of(text.afresh(), options, PACKAGES) or str((own and _rules_file(own[1], text)) or "")

    def trial(piece: Source) -> several.Trial:
        try:
            instance = _parsed(piece, options)
        except InputError:
            return several.Trial()
        if not instance.puzzle.pencil:  # any part of a list of edges is a graph too, so only a grid's fit counts
            return several.Trial(several.Fit.PLAIN, piece.puzzle) if instance.puzzle.array else several.Trial()
        name = piece.puzzle or (instance.puzzle.name if instance.puzzle.name in RULE_PUZZLES else "")
        return several.Trial(several.Fit.CLUES, name, instance.puzzle.pencil.board(instance.problem, None).height)

    return several.split(source, several.Reader(is_name, heading, trial))


def _with_plain_name(options: Options) -> Options:
    name = options.puzzle.lower() if isinstance(options.puzzle, str) else None
    return replace(options, puzzle=name) if name != options.puzzle and name in NAMES else options


def refuse_unused(options: Options, taken: Iterable[Iterable[str]], puzzles: str = "any of these puzzles") -> None:
    """Refuse an option that none of some puzzles takes. `taken` has the options of each."""
    used = {name for names in taken for name in names}
    for name in PUZZLE_OPTIONS:
        if getattr(options, name) is not None and name not in used:
            raise InputError(f"{flag(options, name)} does not apply to {puzzles}")


def _again(instance: Instance, options: Options) -> Instance:
    if options.array or (options.puzzle and puzzle_named(options.puzzle).name != instance.puzzle.name):
        raise InputError(f"this has been read as {instance.kind} already; give its file or its text to read it anew")
    return instance


def _parsed(source: Source, options: Options, mending: bool = False) -> Instance:
    if options.array and (source.array is None or source.name == "<array>"):
        raise InputError("--array does not apply: this is no .npz file", source.name)
    if source.name.endswith(DRAWING) and DRAWN_ATOMS.match(source.text):
        return with_drawing(_parsed(load(_puzzle_beside(source.name)), options), source)
    named = puzzle_named(options.puzzle) if options.puzzle else None
    try:
        if named is None and (named := _program(source, options)):
            options = replace(options, puzzle=named)
        if name := rules.name_in(source, options, PACKAGES):
            options = replace(options, puzzle=name)  # for the reader alone: a title does not close a board's doors
        puzzle = named or (puzzle_named(name) if name else recognised(source, options))
        if source.encoded and puzzle.pencil:
            from solver.solving.scanning import read_picture

            return read_picture(source, puzzle, options, mending)
        problem = puzzle.parse(source, options)
    except InputError as error:
        raise source.placed(error) from None
    return Instance(source.name, puzzle, problem, "; ".join(source.notes))


def _puzzle_beside(drawing: str) -> Path:
    if not (puzzle := Path(drawing.removesuffix(DRAWING))).is_file():
        raise InputError(f"this file holds only a player's marks, and the puzzle's file {puzzle} is missing", drawing)
    return puzzle


def with_drawing(instance: Instance, drawing: Source | None = None) -> Instance:
    """A rule puzzle with the marks that `solve play` has saved beside it, if there are any."""
    name, pencil = instance.file + DRAWING, instance.puzzle.pencil
    if not pencil or pencil.holds_drawing or instance.problem.drawing or not (drawing or os.path.isfile(name)):
        return instance
    from solver.board.answer import read_drawing

    board = instance.problem.changed(read_drawing(instance.problem, drawing or load(Path(name))))
    notes = filter(None, [instance.reading, "" if drawing else f"took your marks from {name}"])
    return instance._replace(problem=board, reading="; ".join(notes))


def _program(source: Source, options: Options) -> Puzzle[Any, Any] | None:
    """The puzzle of the user's own rules, if the input names them, is them, or comes with them."""
    if (heading := HEADING.match(source.text)) and (file := _rules_file(heading[1], source)):
        source.notes.append(f"took the rules from {file}")
        return puzzle_named(file)
    if not (source.is_logic or options.constraints or language_of(options.encoding) == ".lp"):
        return None
    from solver.rules.record import puzzle_of
    from solver.solving.programs import rules_among

    return puzzle_of(found) if (found := rules_among(source, options)) else None


def _rules_file(name: str, source: Source) -> Path | None:
    """The user's rules that a heading such as `# mine` names. They lie beside the input or in the working folder."""
    files = [] if name in NAMES else [folder / f"{name}.lp" for folder in (Path(source.name).parent, Path())]
    return next((file for file in files if os.path.isfile(file) and b"%@" in file.read_bytes()), None)


def recognised(source: Source, options: Options) -> Puzzle[Any, Any]:
    for puzzle in map(puzzle_named, PACKAGES):
        if puzzle.recognises(source, options):
            return puzzle
    raise source.lines[0].error(
        "this is no puzzle that is known here. Expected a board drawn with ║ and ═ or with +---+ and |, "
        "a loop grid of - and x, a footprint of * or #, or rows of numbers. For a grid of clues, give --puzzle, "
        "or a first line such as `# hitori`"
    )
