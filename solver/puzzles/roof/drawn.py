"""Footprints in characters: `*` or `#` is covered, and a space or `.` is open."""

import re

from solver.core.arrays import Mask
from solver.core.source import WORD, Source
from solver.puzzles.roof.footprint import MAX_CELLS
from solver.reading import characters, drawings
from solver.reading.characters import Glyphs
from solver.reading.page import Page
from solver.reading.sizes import Size, numbers_in

UNKNOWN = (
    "unknown glyph {}; a roof has * or # for a covered cell, and a space or . for an open one. "
    "For lakes or islands, name the character that is water with --water"
)
LOOP_OR_ROOF = (
    "with this size line, the grid could be a loop (# is blocked) or a roof (# is covered); "
    "say which with --puzzle loop or --puzzle roof"
)


def read_listed(source: Source) -> Mask:
    return _covered(source, characters.listed(Page(source), MAX_CELLS, "a roof"))


def read_drawn(source: Source, named: bool) -> Mask:
    """`named` is whether the user has said that this is a roof."""
    widths = {len(line.strip()) for line in Page(source).first(50) if not line.strip(" \t,;*#.")}
    page, size = drawings.frame(source, lambda line: _is_row(line, widths))
    if re.search(r"\S[\t,;]\s*\S", page.top):
        glyphs = characters.without_separators(page, MAX_CELLS, "a roof")
    else:
        glyphs = _without_spacing(source, characters.as_drawn(page, MAX_CELLS, "a roof"), size)
    covered = _covered(source, glyphs)
    if size:
        _check_size(source, size, glyphs, named)
    return covered


def _is_row(line: str, widths: set[int]) -> bool:
    text = line.strip()[:2000]
    if WORD.search(text):  # a whole row with a note beside it, and not `# Title` or `** Title **`
        cells = re.match(r"[*#.][*#. ]*?(?=\s+[^*#.\s])", text)
        is_a_heading = text[-1] in "*#" or re.match("#+ [A-Z]", text)
        return bool(cells and len(cells[0]) >= max([2, *widths]) and not is_a_heading)
    marks = "".join(text.split())
    if "*" in marks or "#" in marks or 2 * marks.count(".") >= len(marks):
        return True
    is_a_rule = len(marks) > 2 and not marks.strip("-=_~")
    return not is_a_rule and not numbers_in(line) and text.isascii() and marks == text and len(text) in {1, *widths}


def _without_spacing(source: Source, glyphs: Glyphs, size: Size | None) -> Glyphs:
    """Where `.` is the open cell, a space after every cell only parts them."""
    rows, width = glyphs.codes.shape
    if width < 3 or (glyphs.codes[:, 1::2] != characters.SPACE).any():
        return glyphs
    spaced = glyphs.columns(range(0, width, 2))
    if spaced.among(".").any() or (size and size.fits(rows, width // 2 + 1)):
        source.skipped.append("the spaces between the cells")
        return spaced
    source.notes.append("took the spaces for open cells; leave them out if they only part the cells")
    return glyphs


def _covered(source: Source, glyphs: Glyphs) -> Mask:
    covered = glyphs.among("*#")
    glyphs.refuse(source, ~(covered | glyphs.among(" .")), UNKNOWN)
    return covered


def _check_size(source: Source, size: Size, glyphs: Glyphs, named: bool) -> None:
    rows, columns = glyphs.codes.shape
    if not named and not glyphs.among("* ").any():
        raise source.error(LOOP_OR_ROOF, size.offset)
    if not glyphs.among(".").any():  # open cells at the right may be spaces that were trimmed
        columns = next((stated for stated in size.numbers if stated > columns and size.fits(rows, stated)), columns)
    size.check(source, rows, columns)
