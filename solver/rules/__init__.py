"""Puzzles that are one rules file: the bundled ones, and the user's own. `record.py` makes a `Puzzle` of one."""

import re
from collections.abc import Collection

from solver.core.encoding import BUNDLED, RULE_PUZZLES
from solver.core.source import Source
from solver.reading.page import take_heading
from solver.settings import PUZZLE_OPTIONS, Options

MOST_TO_RECOGNISE = 100_000  # characters; a larger grid needs its name
EMPTY_CELLS = r"\.\.|--|__|,,|;;|\t\t|[─═]|(?<![\w.])[-._](?![\w.])"


def name_in(source: Source, options: Options, others: Collection[str]) -> str | None:
    """The puzzle that the first line names, or else the rule puzzle that the clues show. `--puzzle` goes before both.

    `others` are the names of the puzzles that are no rules files.
    """

    def puzzle_called(name: str) -> str | None:
        name = name if name in others or name in RULE_PUZZLES else _other_names().get(name, "")
        return name if not options.puzzle or name == options.puzzle else None

    named = take_heading(source, puzzle_called)
    if options.puzzle or named or not _may_be_in(source, options):
        return None if options.puzzle else named
    from solver.rules.recognise import puzzle_of  # loads the readers of boards, and all declarations

    return puzzle_of(source)


def _other_names() -> dict[str, str]:
    """Found without the import of the declarations, as any title asks for them."""
    found = {"simpleloop": "loop"}
    for puzzle in RULE_PUZZLES:
        for names in re.findall(r"(?m)^%@[ \t]*name (.*)", (BUNDLED / puzzle / "rules.lp").read_text("utf-8")):
            found |= dict.fromkeys(names.split(), puzzle)
    return found


def _may_be_in(source: Source, options: Options) -> bool:
    """A glance for an address, or for clues among empty cells."""
    if len(source.text) > MOST_TO_RECOGNISE or any(getattr(options, name) is not None for name in PUZZLE_OPTIONS):
        return False
    if re.search(r"/\d+/\d|^\s*pzprv3", source.text):
        return True
    if re.search(r"""[\[,] ?(null|None|""|'')[\],]""", source.text):
        return True
    return bool(re.search("[0-9wbWB]", source.sample) and re.search(EMPTY_CELLS, source.sample))
