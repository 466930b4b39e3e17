"""Signs that stand between their cells, as a Futoshiki is printed.

    . < .   .
    ^
    .   2 > .

The signs are the clues that `%@ only` allows in the blocks `across` and `down`.
"""

import re
from collections.abc import Iterator

from solver.board.declarations import Declarations
from solver.board.forms.blocks import Draft
from solver.board.model import MAX_CELLS, Board, Spot
from solver.core.source import COMMENT, Source
from solver.core.words import counted
from solver.errors import InputError
from solver.reading.page import Page, Token, has_words, numbers_in
from solver.reading.size_limits import require_cells

Word = re.Match[str]


def read(source: Source, declared: Declarations) -> Iterator[Draft]:
    """One draft if the text is a grid with signs in its gaps, or with no signs at all."""
    across, down = _signs(declared, "across"), _signs(declared, "down")
    if not (across and down and set(declared.blocks) <= {"clues", "across", "down", "across?", "down?"}):
        return
    marks = re.escape("".join(sign for sign in across | down if len(sign) == 1 and not sign.isalnum()))
    word = re.compile(rf"[{marks}]|[^\s{marks}]+" if marks else r"\S+")
    page = Page(source)
    page.take_prose(lambda line: not has_words(line) or any(map(declared.knows, line.lower().split())))
    size = page.take_size(1) if len(numbers_in(page.top)) == 2 < len(word.findall(page.first(2)[-1])) else None
    lines = [list(word.finditer(source.text, start, start + len(text))) for text, start in page.rows(COMMENT.match)]
    lines = list(filter(None, lines))
    signed = [number for number, words in enumerate(lines) if any(word[0].lower() in across | down for word in words)]
    if not signed and (size or len(lines) < 3 or len(set(map(len, lines))) > 1):
        return  # it is a file of blocks, or one that is cut short
    try:
        draft = _draft(source, lines, across, down)
    except InputError:
        if signed and 3 * signed[0] < len(lines):  # in a file of blocks, the first third has only cells
            raise
        return
    if not size or size.fits(draft.board.height, draft.board.width):
        yield draft if signed else draft._replace(notes=["found no signs between the cells"])


def _draft(source: Source, lines: list[list[Word]], across: set[str], down: set[str]) -> Draft:
    tokens: dict[Spot, Token] = {}
    rows: list[list[Word]] = []  # of cells
    for words in lines:
        if rows and all(word[0].lower() in down for word in words):
            for sign in words:
                _put(source, tokens, (2 * len(rows), 2 * _column_of(source, sign, rows[-1]) + 1), sign)
            continue
        rows.append([])
        for word in words:
            is_cell = word[0].lower() not in across
            _put(source, tokens, (2 * len(rows) - 1, 2 * len(rows[-1]) + is_cell), word)
            if is_cell:
                rows[-1].append(word)
    board = Board(len(rows), len(rows[0]))
    _require_grid(source, board, rows, tokens)
    return Draft(
        board, {spot: token.text for spot, token in tokens.items()}, {}, [], lambda _, spot: tokens[spot].start
    )


def _signs(declared: Declarations, block: str) -> set[str]:
    """The clues of a block, in all their spellings."""
    signs = {sign for name, *patterns in declared.only if name == block for sign in patterns}
    return signs | {written for written, clue, *_ in declared.aliases if clue in signs}


def _put(source: Source, tokens: dict[Spot, Token], spot: Spot, word: Word) -> None:
    if spot in tokens:
        raise source.error("this is a second sign between the same two cells", word.start())
    tokens[spot] = Token(word[0], word.start())


def _column_of(source: Source, sign: Word, cells: list[Word]) -> int:
    """The column of the cell that a sign stands below."""

    def span(word: Word) -> range:
        line = source.text.rfind("\n", 0, word.start())
        return range(word.start() - line, word.end() - line)

    below = [column for column, cell in enumerate(cells) if set(span(cell)).intersection(span(sign))]
    if len(below) != 1:
        raise source.error("this sign stands below no cell; line it up with spaces", sign.start())
    return below[0]


def _require_grid(source: Source, board: Board, rows: list[list[Word]], tokens: dict[Spot, Token]) -> None:
    require_cells(board.height, board.width, MAX_CELLS, "a rule puzzle")
    for cells in rows:
        if cells and len(cells) != board.width:
            message = f"this row has {counted(len(cells), 'cell')}, but the first has {board.width}"
            raise source.error(f"{message}; write . for an empty cell", cells[0].start())
    for (row, column), token in tokens.items():
        if not (0 < row < 2 * board.height and 0 < column < 2 * board.width and rows[(row - 1) // 2]):
            raise source.error("this sign does not stand between two cells", token.start)
