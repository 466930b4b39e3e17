"""Puzzles that are one rules file: the bundled ones, and the user's own. `record.py` makes a `Puzzle` of one."""

import re

from solver.core.source import Source
from solver.settings import PUZZLE_OPTIONS, Options

MOST_TO_RECOGNISE = 100_000  # characters; a larger grid needs --puzzle
EMPTY_CELLS = r"\.\.|--|,,|;;|\t\t|[─═]|(?<![\w.])[-.](?![\w.])"


def may_be_in(source: Source, options: Options) -> bool:
    """A glance for an address, or for clues among empty cells. It spares other puzzles the import of the readers."""
    if len(source.text) > MOST_TO_RECOGNISE or any(getattr(options, name) is not None for name in PUZZLE_OPTIONS):
        return False
    if re.search(r"/\d+/\d", source.text):
        return True
    return bool(re.search("[0-9wbWB]", source.sample) and re.search(EMPTY_CELLS, source.sample))
