"""The text form of a board: a size line, and the blocks of rows that its puzzle declares."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise, product
from math import isqrt
from textwrap import indent
from typing import NamedTuple

from solver.board.declarations import SIDES, Declarations, sample_of
from solver.board.model import MAX_CELLS, Board, Layer, Mark, Spot, boxes_of, spot_of
from solver.core.source import Source
from solver.core.words import counted
from solver.errors import InputError
from solver.reading import tokens
from solver.reading.lattice import BLOCK
from solver.reading.layout import SEPARATORS, Alphabet, layout_of_rows
from solver.reading.page import Page, Size, Token, numbers_in
from solver.reading.rows import Rows, find_rows
from solver.reading.size_limits import require_cells
from solver.reading.tokens import ClueRow, ClueTable

# The first spot of each block that lies on the grid. The others follow in steps of two.
FIRST_SPOTS = {"clues": (1, 1), "rooms": (1, 1), "corners": (0, 0), "across": (1, 2), "down": (2, 1)}
MARKS = "0123456789-._"
EMPTY = "", "-", "."
ALSO_EMPTY = "_", "0", "-1", "none", "null", "nan"  # wherever the puzzle has no such clue
SECOND = "a second puzzle begins here, but it or the first cannot be read; give each a title, such as `Grid 1`"
ONE_WORD = re.compile(r"[0-9A-Z._*?-]+|[0-9x.]+")
RUN_LENGTHS = re.compile(r"\s*(\d+(x\d+)?\w*[:#])?(?=.*[a-z])(?=.*[\dA-Z])\w{12,}\s*|\s*\d+x\d+\w*[:#]\S+\s*")


class Draft(NamedTuple):
    """A board as it was written, before its tokens are held against the puzzle's clues."""

    board: Board  # its size, walls and constants
    clues: dict[Spot, str]  # a list outside the frame has spaces between its numbers
    rooms: dict[Spot, str]
    notes: list[str]
    offset: Callable[[str, Spot], int] | None = None  # in the text, of a spot of the "clues" or the "rooms"


def spots(board: Board, block: str) -> list[list[Spot]]:
    """The spots of a block, line by line."""
    side = block.removesuffix("-lists")
    if side in SIDES:
        line = board.margin(side)
        return [line] if side == block else [[spot] for spot in line]
    top, left = FIRST_SPOTS[block]
    columns = range(left, 2 * board.width + (left == 0), 2)
    return [[(row, column) for column in columns] for row in range(top, 2 * board.height + (top == 0), 2) if columns]


def shape_of(block: str, height: int, width: int) -> tuple[int, int]:
    """How many lines a block has, and how many cells each line has. For lists, which vary, that is 0."""
    return {
        "corners": (height + 1, width + 1),
        "across": (height * (width > 1), width - 1),
        "down": (height - 1, width),
        "top-lists": (width, 0),
        "left-lists": (height, 0),
        **dict.fromkeys(SIDES[:2], (1, width)),
        **dict.fromkeys(SIDES[2:], (1, height)),
    }.get(block, (height, width))


def _choices(declared: Declarations) -> list[list[str]]:
    """The sets of blocks that a file may have, with the largest first."""
    options = [(block[:-1], "") if block.endswith("?") else (block,) for block in declared.blocks]
    return [blocks for chosen in product(*options) if (blocks := list(filter(None, chosen)))]


def _lines(blocks: list[str], height: int, width: int) -> int:
    return sum(shape_of(block, height, width)[0] for block in blocks)


def write(board: Board) -> str:
    numbers = {room: str(number) for number, room in enumerate(sorted(set(board.rooms.values())), 1)}
    rooms = {spot_of(cell): numbers[room] for cell, room in board.rooms.items()}
    clues = {mark.spot: mark.text for mark in board.layer(Layer.CLUE)} | dict.fromkeys(map(spot_of, board.holes), BLOCK)
    constants = [board.constants[name] for name in board.declared.size_constants if name in board.constants]
    size = "1 x 2" if (board.height, board.width) == (1, 2) else f"{board.height} {board.width}"  # or it would be a row
    lines = [" ".join([size, *constants])]
    for declaration in board.declared.blocks:
        block = declaration.removesuffix("?")
        texts, empty = rooms if block == "rooms" else clues, "0" if block.endswith("-lists") else "."
        rows = [[texts.get(spot, empty) for spot in line] for line in spots(board, block)]
        written = [text for row in rows for text in row if text != empty]
        if written or block == declaration:
            if len(lines) > 1 and block not in SIDES:
                lines.append("")
            widest = 0 if block.endswith("-lists") else max(map(len, written), default=0)
            lines += (" ".join(text.rjust(widest) for text in row) for row in rows)
    return "".join(f"{line}\n" for line in lines)


def example(declared: Declarations) -> str:
    """The end of a message, which shows a small grid of the puzzle in a form that is read."""
    side = 4 if declared.boxes else 3
    board = Board(side, side, declared=declared._replace(blocks=tuple(_choices(declared)[-1])))
    if "rooms" in declared.blocks:
        board = board.with_rooms({cell: cell[0] for cell in board.cells})
    for block in set(board.declared.blocks) - {"rooms"}:
        only = [patterns for name, *patterns in declared.only if name == block]
        clue = sample_of(next(chain(*only, declared.clues), "1"))
        first = list(chain(*spots(board, block)))[: declared.times or 1]
        board = board.changed(Mark(Layer.CLUE, spot, clue) for spot in first)
    return f". A {side} × {side} grid is written like this:\n{indent(write(board).rstrip(), '    ')}"


def in_one_line(source: Source, declared: Declarations) -> Draft | None:
    """The short way for a square grid with boxes that is one word, as each puzzle of a large file of Sudokus is."""
    line = source.text.rstrip()
    side = isqrt(len(line))
    if not (declared.boxes and side > 3 and side**2 == len(line) and ONE_WORD.fullmatch(line)):
        return None
    board, places = _square(side)
    return Draft(board, dict(zip(places, line, strict=True)), {}, [], lambda part, spot: places.index(spot))


@lru_cache(8)
def _square(side: int) -> tuple[Board, list[Spot]]:
    """An empty square board, and the spots of its cells."""
    require_cells(side, side, MAX_CELLS, "a rule puzzle")
    return Board(side, side), list(chain(*spots(Board(side, side), "clues")))


def read(source: Source, declared: Declarations) -> Iterator[Draft]:
    """The ways to read a text as a size line and blocks of rows, with the likeliest first. There is one at least."""
    page = Page(source)
    if source.line and declared.boxes and len(page.first(2)) == 1 and len(page.top) < 16:
        raise page.error(f"expected a whole {declared.name} here, as in the other lines")
    if len(page.first(2)) == 1 and RUN_LENGTHS.fullmatch(page.top):
        raise page.error(
            "this is a game ID or a code of run lengths, which is not read; write the grid in rows, "
            f"or give a puzz.link address{example(declared)}"
        )
    yield from _Text(source, declared).drafts(find_rows(page, alphabet_of(declared, page.body)))


def alphabet_of(declared: Declarations, text: str) -> Alphabet:
    """What a cell of the puzzle may hold. Where a clue may have a comma, that parts cells only if the text shows so."""
    has_commas_in_clues = "," in "".join(declared.clues) and not re.search(r'"\d*,\d*"|\\', text)
    return Alphabet(
        MARKS,
        is_open=True,
        knows=lambda cell: cell.lower() in ALSO_EMPTY or (bool(declared.clues) and declared.knows(cell.lower())),
        has_blanks=True,
        separators=SEPARATORS.replace(",", "") if has_commas_in_clues else SEPARATORS,
        constants=len(declared.size_constants),
        is_ragged=not set(_choices(declared)[0]) <= {"clues", "rooms", "corners"},
    )


def _are_coordinates(rows: list[ClueRow], height: int, width: int) -> bool:
    """Whether each line is a place on the grid, and one or two parts of a clue."""
    places = [cell for row in rows for cell in row.cells[:2]]
    are_places = all(re.fullmatch("[0-9]{1,4}", text) and int(text) <= max(height, width) for text in places)
    return (
        are_places and len(rows) > 1 and {len(row.cells) for row in rows} in ({3}, {4}) and len(rows[0].cells) != width
    )


class _Text:
    """Shares the rows of a text out among the blocks."""

    def __init__(self, source: Source, declared: Declarations) -> None:
        self.source, self.declared = source, declared
        self.choices = _choices(declared)
        self.has_lists = any(block.endswith("-lists") for block in self.choices[0])

    def drafts(self, rows: Rows) -> Iterator[Draft]:
        """Read with the size line if the blocks bear it out. If not, or if it may be the first row, read without it."""
        size, page, fault = rows.size, rows.page, None
        if size:
            whole = rows._replace(page=size.page, layout=layout_of_rows(size.page, rows.layout.alphabet))
            try:
                draft = self._sized(size, rows)
            except InputError as error:
                fault = error
                if not self._begins_with_a_row(whole):
                    raise
            else:
                is_small = rows.form != "table" or (size.numbers in ([1, 2], [2, 1]) and draft.board.height == 1)
                is_small &= "x" not in size.page.top  # `1 2` above one more row is a row, but `1 x 2` is not
                if not (is_small and self._begins_with_a_row(whole)):
                    yield draft
                    return
            rows = whole
        elif rows.form == "table" and len(numbers_in(page.top, 3)) > 1 and len(ClueTable(rows).lines) == 1:
            raise page.error("this looks like a size line, but no rows follow it")
        if self.has_lists:
            raise rows.page.error(f"{self._lists_need_a_size}{example(self.declared)}")
        yield from self._unsized(ClueTable(rows), fault)

    def _begins_with_a_row(self, rows: Rows) -> bool:
        table, first = ClueTable(rows), Token(rows.page.top, rows.page.start)
        lines = table.lines[: tokens.SAMPLED_LINES]
        if self.has_lists or first not in lines or re.search(r"\d\s*[xX×]\s*\d{2}|×", first.text):
            return False
        others = table.rows(lines)
        own = others.pop(lines.index(first)).cells
        is_squeezed = " " in first.text.strip() and len(own) > len(first.text.split()) and not table.notes
        if len(others) == 1 and min(numbers_in(first.text, 3)[:2], default=0) > 2:
            return False  # so small a grid has no such clues, so this is a larger one that is cut after its first row
        return len(own) == tokens.usual_width(others) and not (is_squeezed and not table.separator)

    def _sized(self, size: Size, rows: Rows) -> Draft:
        height, width, *further = size.numbers * 2 if len(size.numbers) == 1 else size.numbers
        require_cells(height, width, MAX_CELLS, "a rule puzzle")
        constants = dict(zip(self.declared.size_constants, map(str, further), strict=False))
        table = ClueTable(rows, shape_of(self.choices[0][0], height, width)[1])
        faults = []
        for shape in dict.fromkeys([(height, width), (width, height)]):
            for blocks in self.choices:
                if _lines(blocks, *shape) == len(table.lines):
                    try:
                        draft = self._draft(table, blocks, Board(*shape, constants=constants), size)
                    except InputError as fault:
                        faults.append(fault)
                        continue
                    if shape != (height, width):
                        draft.notes.append("took the size for columns and rows")
                    return draft
        raise faults[0] if faults else self._miscount(size, table, height, width)

    def _miscount(self, size: Size, table: ClueTable, height: int, width: int) -> InputError:
        """Why the lines are not as many as the size line says."""
        lines, counts = table.lines, sorted(_lines(blocks, height, width) for blocks in self.choices)
        wanted = f"{' or '.join(map(str, counts))} lines should follow ({self._order})"
        message = f"the size line says {height} × {width}, so {wanted}, but {len(lines)} do"
        if self.has_lists:
            cure = f"An empty list is 0. If this is no size line, {self._lists_need_a_size}"
            return self.source.error(f"{message}. {cure}{example(self.declared)}", size.offset)
        first = table.rows(lines[: tokens.SAMPLED_LINES])
        if _are_coordinates(first, height, width):
            message = "these lines look like clues with their coordinates, which are not read; write the grid in rows"
            return self.source.error(message + example(self.declared), lines[0].start)
        for beyond in (lines[count] for count in counts if count < len(lines)):
            if len(numbers_in(beyond.text, 3)) == len(size.numbers) != width:
                return self.source.error(SECOND, beyond.start)
        if counts[-1] < len(lines):
            message = f"this line follows the {counted(counts[-1], 'row')} that the size line names"
            cure = "remove what follows, or start its lines with #"
            return self.source.error(f"{message}; {cure}", lines[counts[-1]].start)
        if self.choices == [["clues"]]:
            return size.mismatch(self.source, len(lines), tokens.usual_width(first))
        return self.source.error(message + example(self.declared), size.offset)

    @property
    def _lists_need_a_size(self) -> str:
        return "the lists need the numbers of rows and columns above them, or the headings `columns` and `rows`"

    @property
    def _order(self) -> str:
        return ", then ".join(block.replace("-", " ") for block in self.choices[0])

    def _unsized(self, table: ClueTable, size_fault: InputError | None) -> Iterator[Draft]:
        """Read a text with no size line. Where its number of lines leaves a choice, the squarest grid comes first."""
        if not table.lines:
            raise InputError("there is no grid in this text", line=1, column=1)
        if self.declared.boxes and len(table.lines) == 1:  # a Sudoku in one line
            [row] = table.rows(table.lines)
            if len(row.cells) == (side := isqrt(len(row.cells))) ** 2:
                board, places = _square(side)
                cells = dict(zip(places, row.cells, strict=True))
                yield Draft(board, cells, {}, [], lambda part, spot: row.offset(places.index(spot)))
        self._refuse_a_longer_size_line(table)
        shapes = []
        for blocks in self.choices:
            fixed, each = _lines(blocks, 0, 2), _lines(blocks, 1, 2) - _lines(blocks, 0, 2)
            height = (len(table.lines) - fixed) // each if each else len(table.rows(table.lines[:1])[0].cells)
            count, of_two = shape_of(blocks[0], height, 2)
            width = tokens.usual_width(table.rows(table.lines[: min(count, tokens.SAMPLED_LINES)])) + 2 - of_two
            if min(height, width) > 0 and _lines(blocks, height, width) == len(table.lines):
                shapes.append((max(height / width, width / height), blocks, Board(height, width)))
        if not shapes:
            found = f"but this text has {counted(len(table.lines), 'line')}"
            message = f"{self.declared.name} takes {self._order}, each on lines of its own, {found}"
            raise size_fault or self.source.error(message + example(self.declared), table.lines[0].start)
        for _, blocks, board in sorted(shapes, key=lambda shape: shape[0]):
            if len(blocks) == 1 and 2 < board.width < board.height and board.height % board.width == 0:
                self._require_one_puzzle(table.lines, board.width)
            yield self._draft(table, blocks, board)

    def _refuse_a_longer_size_line(self, table: ClueTable) -> None:
        first, *others = table.lines
        numbers = numbers_in(first.text, 5)
        width = tokens.usual_width(table.rows(others[: tokens.SAMPLED_LINES])) if len(numbers) > 2 else 0
        if len(numbers) not in (0, width) and sorted(numbers[:2]) == sorted([len(others), width]):
            message = f"this size line has more numbers than {self.declared.name} takes; remove {numbers[-1]} from it"
            raise self.source.error(message + example(self.declared), first.start)

    def _require_one_puzzle(self, lines: list[Token], side: int) -> None:
        """Refuse square grids with an empty line between each two, which are not one tall grid."""
        breaks = [self.source.text.count("\n", above.start, below.start) for above, below in pairwise(lines)]
        if [index for index, count in enumerate(breaks, 1) if count > 1] == list(range(side, len(lines), side)):
            raise self.source.error(SECOND, lines[side].start)

    def _draft(self, table: ClueTable, blocks: list[str], board: Board, size: Size | None = None) -> Draft:
        require_cells(board.height, board.width, MAX_CELLS, "a rule puzzle")
        placed, done = {}, 0
        for block in blocks:
            count, width = shape_of(block, board.height, board.width)
            lines, done = table.lines[done : done + count], done + count
            if block.endswith("-lists"):
                rows = list(map(list_row, lines))
            else:
                rows = table.rows(lines, width)
                if size and blocks == ["clues"] and tokens.usual_width(rows) != width:
                    raise size.mismatch(self.source, count, tokens.usual_width(rows))
                tokens.require_rectangle(self.source, rows, width if len(blocks) > 1 or size else 0)
            placed[block] = rows
        draft = draft_of(board, placed, list(table.notes))
        return self._with_drawn_boxes(draft, placed["clues"]) if self.declared.boxes and "clues" in placed else draft

    def _with_drawn_boxes(self, draft: Draft, rows: list[ClueRow]) -> Draft:
        """Bars or spaces may part the rows into other boxes than the usual ones. These then become rooms."""
        side, usual = draft.board.width, replace(draft.board, declared=self.declared).box_shape
        widths = {tokens.group_width(self.source, row) for row in rows}
        width = widths.pop() if len(widths) == 1 else 0
        is_a_jigsaw = draft.rooms and "rooms?" in self.declared.blocks
        if not usual or is_a_jigsaw or width in (0, 1, side, usual[1]) or side % width:
            return draft
        drawn = f"boxes of {side // width} rows and {width} columns"
        if "rooms?" not in self.declared.blocks:
            message = f"this grid is drawn with {drawn}, but {self.declared.name} has {usual[0]} and {usual[1]}"
            raise self.source.error(f"{message}; turn the grid on its side", rows[0].line.start)
        draft.notes.append(f"took the {drawn} as they are drawn")
        return draft._replace(board=draft.board.with_rooms(boxes_of(draft.board.cells, side // width, width)))


def list_row(line: Token) -> ClueRow:
    """A list outside the frame is one cell, with spaces between its numbers."""
    return ClueRow(line, [" ".join(re.findall(r'[^\s,;|"\[\]]+', line.text))])


def draft_of(board: Board, rows: Mapping[str, list[ClueRow]], notes: list[str]) -> Draft:
    """`board` has the size and the constants, and `rows` the rows of each block."""
    placed = defaultdict[str, list[tuple[list[Spot], ClueRow]]](list)
    for block, lines in rows.items():
        placed["rooms" if block == "rooms" else "clues"] += zip(spots(board, block), lines, strict=True)

    def texts(part: str) -> dict[Spot, str]:
        return dict(chain.from_iterable(zip(line, row.cells, strict=False) for line, row in placed[part]))

    def offset(part: str, spot: Spot) -> int:
        return next(row.offset(line.index(spot)) for line, row in placed[part] if spot in line)

    return Draft(board, texts("clues"), texts("rooms"), notes, offset)
