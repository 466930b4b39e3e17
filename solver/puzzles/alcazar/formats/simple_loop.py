"""Simple Loop puzzles, which have blocked cells and no walls, as a grid below a line of rows and columns."""

from solver.core.source import COMMENT, WORD, Source
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.formats.glyphs import MAX_CELLS, require_size
from solver.reading.characters import without_separators
from solver.reading.page import Page, numbers_in

CELLS, BLOCKS = "-.", "xX#*"
SEPARATORS = ' \t,;"'
WITHOUT_SEPARATORS = str.maketrans("", "", SEPARATORS)


def is_grid(source: Source) -> bool:
    """A grid of only . and # could also be a roof, so it is not claimed."""
    marks = _below_the_size(source)
    return 3 * sum(map(marks.count, "-x.")) > 2 * len(marks) and ("-" in marks or "x" in marks)


def has_size_line(source: Source) -> bool:
    return bool(_below_the_size(source))


def _below_the_size(source: Source) -> str:
    lines = [line[:400] for line in Page(source).first(40)]
    for index, line in enumerate(lines):
        if len(numbers_in(line)) == 2:
            rows = [row for row in lines[index + 1 :] if not WORD.search(row)]
            return "".join(rows).translate(WITHOUT_SEPARATORS).lower()
    return ""


def read_grid(source: Source) -> ArrayBoard:
    page = Page(source)
    page.take_titles(lambda line: len(numbers_in(line)) == 2 or len(_marks(line)) > 1)  # dashes alone may be a rule
    size = page.take_size(1)
    if not size or len(size.numbers) != 2:
        raise page.error("expected a line with the numbers of rows and columns, and the grid below it")
    page.take_prose(lambda line: _marks(line) or not (WORD.search(line) or COMMENT.match(line)))
    require_size(*size.numbers)
    glyphs = without_separators(page, MAX_CELLS, "a board", SEPARATORS)
    cells = glyphs.among(CELLS)
    glyphs.refuse(
        source, ~(cells | glyphs.among(BLOCKS)), "unknown glyph {}; expected - for a cell or x for a blocked one"
    )
    if not size.fits(*cells.shape):
        raise size._replace(offset=page.end).mismatch(source, *cells.shape)
    return ArrayBoard.build(cells)


def _marks(line: str) -> set[str]:
    """Those in a line that has only cells and blocks."""
    marks = set(line.translate(WITHOUT_SEPARATORS))
    return marks if marks <= set(CELLS + BLOCKS) else set()
