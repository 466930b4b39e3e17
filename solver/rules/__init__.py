"""Puzzles that are one rules file: the bundled ones, and the user's own. `record.py` makes a `Puzzle` of one."""

import re
from collections.abc import Collection
from functools import cache

from solver.core.encoding import BUNDLED, RULE_PUZZLES
from solver.core.source import Source
from solver.reading.page import take_heading
from solver.settings import PUZZLE_OPTIONS, Options

MOST_TO_RECOGNISE = 100_000  # A grid of more characters than this needs its name.
MOST_CHARACTERS_A_CELL = 100  # A text that is longer than this for each cell of a `%@ claim` is not held against it.
EMPTY_CELLS = r"\.\.|--|__|,,|;;|\t\t|[─═]|(?<![\w.])[-._](?![\w.])"


def name_in(source: Source, options: Options, others: Collection[str]) -> str | None:
    """The puzzle that the first line names, or else the rule puzzle that the clues show. None if `--puzzle` is given.

    `others` are the names of the puzzles that are no rules files.
    """
    named = heading_of(source, options, others) or source.puzzle
    if options.puzzle or named:
        return None if options.puzzle else named
    if len(source.text) > MOST_TO_RECOGNISE or any(getattr(options, name) is not None for name in PUZZLE_OPTIONS):
        return None
    may_be_claimed, may_have_clues = _may_be_claimed(source), _may_have_clues(source)
    if not (may_be_claimed or may_have_clues):
        return None
    from solver.rules import recognise  # loads the readers of boards, and all declarations

    return (may_be_claimed and recognise.claimed(source)) or (recognise.puzzle_of(source) if may_have_clues else None)


def heading_of(source: Source, options: Options, others: Collection[str]) -> str | None:
    """Take off a first line that names a puzzle, unless `--puzzle` names another, and give that puzzle's name."""

    def wanted(called: str) -> str | None:
        name = puzzle_called(called, others)
        return name if not options.puzzle or name == options.puzzle else None

    return take_heading(source, wanted)


def puzzle_called(name: str, others: Collection[str]) -> str | None:
    """The bundled puzzle that goes by a name, which is in small letters and has no spaces."""
    return name if name in others or name in RULE_PUZZLES else _other_names().get(name)


@cache
def _declared(key: str) -> list[tuple[str, str]]:
    """Each bundled puzzle with the rest of a `%@` line. This spares a terrain the import of the declarations."""
    texts = ((puzzle, (BUNDLED / puzzle / "rules.lp").read_text("utf-8")) for puzzle in RULE_PUZZLES)
    return [(puzzle, rest) for puzzle, text in texts for rest in re.findall(rf"\n%@[ \t]*{key} (.*)", text)]


@cache
def _other_names() -> dict[str, str]:
    return {"simpleloop": "loop"} | {name: puzzle for puzzle, names in _declared("name") for name in names.split()}


def _may_be_claimed(source: Source) -> bool:
    """A glance at whether the input has the size of a grid that some `%@ claim` is about."""
    for _, claim in _declared("claim"):
        width, height, clues = map(int, re.findall(r"\d+", claim))
        if source.array is not None and source.array.size == width * height:
            return True
        if 1 <= len(source.text) / (width * height) <= MOST_CHARACTERS_A_CELL and not source.is_logic:
            return len(re.findall("[1-9]", source.text)) >= clues
    return False


def _may_have_clues(source: Source) -> bool:
    """A glance for an address, for blocks under their names, or for clues among empty cells."""
    if re.search(r"/\d+/\d|^\s*pzprv3", source.text):
        return True
    if re.search(r"""[\[,] ?(null|None|""|'')[\],]|(?im:^\W*col(umn)?s\W*$)|"col(umn)?s" *: *\[""", source.text):
        return True
    return bool(re.search("[0-9wbWB]", source.sample) and re.search(EMPTY_CELLS, source.sample))
