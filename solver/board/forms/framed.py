"""Outside clues that are written round the grid, as they are printed.

. 2 1 .        . T 1
2 . . 1        . . 0
1 . . 2        1 0
. 1 2 .
"""

from collections.abc import Iterator
from itertools import product

from solver.board.declarations import Declarations
from solver.board.forms.blocks import ALSO_EMPTY, EMPTY, Draft, alphabet_of, draft_of
from solver.board.model import MAX_CELLS, Board
from solver.core.source import Source
from solver.reading.layout import fields, filled_columns, usual
from solver.reading.page import Page
from solver.reading.rows import find_rows
from solver.reading.size_limits import require_cells
from solver.reading.tokens import ClueRow, ClueTable, usual_width

# The blocks before and after the cells of a column, or of a row. An empty name means that there is none.
Ends = tuple[str, str]


def read(source: Source, declared: Declarations) -> Iterator[Draft]:
    """A draft for each way in which the lines can be a grid inside its margins."""
    sides = [side for side in ("top", "bottom", "left", "right") if declared.has(side)]
    if not (sides and {block for block in declared.blocks if "?" not in block} <= {"clues", *sides}):
        return
    rows = find_rows(Page(source), alphabet_of(declared, source.text))
    if rows.size:
        table, size = ClueTable(rows), rows.size.numbers
        yield from _drafts(declared, table, sides, size)
        if size[0] > len(table.lines) or usual_width(table.rows(table.lines[:1])) in size[:2]:
            return  # it is a true size line, above a grid that is cut short
        rows = rows._replace(page=rows.size.page)  # that line may rather be the top margin
    yield from _drafts(declared, ClueTable(rows), sides, [])


def _drafts(declared: Declarations, table: ClueTable, sides: list[str], size: list[int]) -> Iterator[Draft]:
    constants = dict(zip(declared.size_constants, map(str, size[2:]), strict=False))
    lines = [ClueRow(line, fields(line.text, table.separator)) for line in table.lines]
    if table.separator and len(sides) < 4:  # with clues on all sides, a blank edge may be a margin that has none
        lines = _without_padding(lines)
    for vertical, horizontal in product(_ends(sides, "top", "bottom"), _ends(sides, "left", "right")):
        if blocks := _blocks(lines, vertical, horizontal, is_spaced=not table.separator):
            height, width = len(blocks["clues"]), len(blocks["clues"][0].cells)
            require_cells(height, width, MAX_CELLS, "a rule puzzle")
            has_cells = declared.has("clues") or all(cell in EMPTY for row in blocks["clues"] for cell in row.cells)
            if has_cells and set(size[:2]) in (set(), {height, width}):
                yield draft_of(Board(height, width, constants=constants), blocks, [])


def _ends(sides: list[str], before: str, after: str) -> list[Ends]:
    """Where a puzzle has clues at only one end of its lines, they may be written at either."""
    has = [side for side in (before, after) if side in sides]
    return [(has[0], ""), ("", has[0])] if len(has) == 1 else [(before, after) if has else ("", "")]


def _without_padding(lines: list[ClueRow]) -> list[ClueRow]:
    """Drop the blank rows and the blank columns at the sides, which a spreadsheet may save."""
    left, right = filled_columns([cells for _, cells in lines])
    return [ClueRow(line, cells[left:right]) for line, cells in lines if any(cells)]


def _blocks(lines: list[ClueRow], vertical: Ends, horizontal: Ends, is_spaced: bool) -> dict[str, list[ClueRow]] | None:
    """The rows of each block, if the margins lie at these ends."""
    (above, below), (left, right) = map(bool, vertical), map(bool, horizontal)
    inner = [_spread(row, left, right) if is_spaced else row for row in lines[above : len(lines) - below]]
    width = usual(len(row.cells) for row in inner) - left - right
    if min(width, len(inner)) < 2 or any(len(row.cells) != left + width + right for row in inner):
        return None
    blocks = {"clues": [ClueRow(row.line, row.cells[left : left + width]) for row in inner]}
    for side, end in zip(horizontal, (0, -1), strict=True):
        if side:
            blocks[side] = [ClueRow(inner[0].line, [row.cells[end] for row in inner])]
    for side, margin in zip(vertical, (lines[0], lines[-1]), strict=True):
        if side:
            cells = (_spread(margin, False, False) if is_spaced else margin).cells
            corners = cells[:left] + cells[left + width :]
            if len(cells) == left + width + right and all(corner in (*EMPTY, *ALSO_EMPTY) for corner in corners):
                cells = cells[left : left + width]
            if len(cells) != width:
                return None
            blocks[side] = [ClueRow(margin.line, cells)]
    return blocks


def _spread(row: ClueRow, left: bool, right: bool) -> ClueRow:
    """One word between the margins, or a line of one word, has a character for each cell."""
    if len(row.cells) not in (1, left + 1 + right):
        return row
    middle = left if len(row.cells) > 1 else 0
    return ClueRow(row.line, [*row.cells[:middle], *row.cells[middle], *row.cells[middle + 1 :]])
