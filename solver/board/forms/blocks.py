"""The text form of a board: a size line, and the blocks of rows that its puzzle declares."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from math import isqrt
from typing import NamedTuple

from solver.board.declarations import SIDES, Declarations
from solver.board.model import MAX_CELLS, Board, Layer, Spot, spot_of
from solver.core.source import Source
from solver.core.words import counted
from solver.errors import InputError
from solver.reading import layout, lists, tokens
from solver.reading.lattice import BLOCK
from solver.reading.page import FILLED, Cells, Page, Size, Token, numbers_in
from solver.reading.size_limits import require_cells
from solver.reading.tokens import Rows

# The first spot of each block that lies on the grid. The others follow in steps of two.
FIRST_SPOTS = {"clues": (1, 1), "rooms": (1, 1), "corners": (0, 0), "across": (1, 2), "down": (2, 1)}
SECOND = "a second puzzle begins here; keep one puzzle in a file"
RUN_LENGTHS = re.compile(r"\s*(\d+(x\d+)?\w*[:#])?(?=.*[a-z])(?=.*[\dA-Z])\w{12,}\s*|\s*\d+x\d+\w*[:#]\S+\s*")


class Draft(NamedTuple):
    """A board as it was written, before its tokens are held against the puzzle's clues."""

    board: Board  # its size, walls and constants
    clues: dict[Spot, list[Token]]  # only a list outside the frame has several
    rooms: dict[Spot, Token]
    notes: list[str]


def spots(board: Board, block: str) -> list[list[Spot]]:
    """Those of each line of a block."""
    side = block.removesuffix("-lists")
    if side in SIDES:
        line = [board.outside(side, index) for index in range(board.width if side in SIDES[:2] else board.height)]
        return [line] if side == block else [[spot] for spot in line]
    top, left = FIRST_SPOTS[block]
    columns = range(left, 2 * board.width + (left == 0), 2)
    return [[(row, column) for column in columns] for row in range(top, 2 * board.height + (top == 0), 2) if columns]


def _shape(block: str, height: int, width: int) -> tuple[int, int]:
    """The lines of a block and the cells in each, as `spots` has them."""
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
    """The blocks that a file may have, with the most first."""
    options = [(block[:-1], "") if block.endswith("?") else (block,) for block in declared.blocks]
    return [blocks for chosen in product(*options) if (blocks := list(filter(None, chosen)))]


def _lines(blocks: list[str], height: int, width: int) -> int:
    return sum(_shape(block, height, width)[0] for block in blocks)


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


def read(source: Source, declared: Declarations) -> Iterator[Draft]:
    """The ways to read a text, with the likeliest first. There is one at least."""
    page, separators = Page(source), layout.SEPARATORS
    if len(page.first(2)) == 1 and RUN_LENGTHS.fullmatch(page.top):
        raise page.error(
            "this is a game ID or a code of run lengths, which is not read; write the grid in rows, "
            "or give a puzz.link address"
        )
    narrowest = "space" if set(_choices(declared)[0]) <= {"clues", "rooms", "corners"} else "character"
    if not lists.is_list(source.text):
        if "," in "".join(declared.clues) and not re.search(r'"\d*,\d*"|\\', page.body):
            separators = separators.replace(",", "")
        return _Text(source, declared, separators, narrowest).drafts(layout.lines_of_clues(page, separators))
    if not lists.unfold(page, lists.find_list(page)):
        page.text, narrowest = re.sub(r'"[^"\n]*"|\b(None|null)\b|, *(?=\n)', _as_in_rows, page.text), "word"
    return _Text(source, declared, separators, narrowest).drafts([line for line in page.rows() if line.text], True)


def _as_in_rows(part: re.Match[str]) -> str:
    """A string, a missing value or a last comma of a list, at the same length."""
    text = "" if part[0][0] == "," else "." if part[1] or not part[0].strip('" ') else part[0].replace("\\\\", "\\")
    return text.ljust(len(part[0]))


def _are_coordinates(table: Cells, height: int, width: int) -> bool:
    """Whether each line is a place on the grid, and one or two parts of a clue."""
    places = [cell.text for row in table for cell in row[:2]]
    are_places = all(re.fullmatch("[0-9]{1,4}", text) and int(text) <= max(height, width) for text in places)
    return are_places and set(map(len, table)) in ({3}, {4}) and len(table[0]) != width


class _Text:
    """Shares the lines of a text out among the blocks."""

    def __init__(self, source: Source, declared: Declarations, separators: str, narrowest: str) -> None:
        self.source, self.declared, self.separators, self.narrowest = source, declared, separators, narrowest
        self.choices = _choices(declared)
        self.has_lists = any(block.endswith("-lists") for block in self.choices[0])

    def drafts(self, lines: list[Token], listed: bool = False) -> Iterator[Draft]:
        first = next((line for line in lines if FILLED.search(line.text)), lines[0])
        numbers = numbers_in(first.text, 2 + len(self.declared.size_constants))
        below, fault = lines[lines.index(first) + 1 :], None
        if not any(FILLED.search(line.text) for line in below):
            if len(numbers) > 1 and not listed and len(self._rows(lines).lines) == 1:
                raise self.source.error("this looks like a size line, but no rows follow it", first.start)
        elif numbers:
            try:
                draft = self._sized(Size(numbers, first.start), below)
            except InputError as error:
                fault = error
                if not self._could_be_a_row(first, lines):
                    raise
            else:
                is_small = listed or (draft.board.height, draft.board.width) == (1, 2)  # as `1 2` above one more row
                if not (is_small and self._could_be_a_row(first, lines)):
                    yield draft
                    return
        if self.has_lists:
            raise self.source.error("expected a line with the numbers of rows and columns above the lists", first.start)
        yield from self._unsized(self._rows(lines), fault)

    def _rows(self, lines: list[Token], width: int = 0) -> Rows:
        return Rows(lines, self.separators, width, self.narrowest)

    def _could_be_a_row(self, first: Token, lines: list[Token]) -> bool:
        rows = self._rows(lines)
        if self.has_lists or first not in rows.lines or re.search(r"\d\s*[xX×]\s*\d{2}|×", first.text):
            return False
        cells = rows.cells(rows.lines[: tokens.GLANCE])
        own = cells.pop(rows.lines.index(first)) if first in rows.lines[: tokens.GLANCE] else []
        is_squeezed = " " in first.text.strip() and len(own) > len(first.text.split()) and not rows.notes
        return len(own) == tokens.usual_width(cells) and not (is_squeezed and not rows.separator)

    def _sized(self, size: Size, lines: list[Token]) -> Draft:
        height, width, *further = size.numbers * 2 if len(size.numbers) == 1 else size.numbers
        require_cells(height, width, MAX_CELLS, "a rule puzzle")
        constants = dict(zip(self.declared.size_constants, map(str, further), strict=False))
        rows = self._rows(lines, _shape(self.choices[0][0], height, width)[1])
        faults = []
        for shape in dict.fromkeys([(height, width), (width, height)]):
            for blocks in self.choices:
                if _lines(blocks, *shape) == len(rows.lines):
                    try:
                        draft = self._draft(rows, blocks, Board(*shape, constants=constants), size)
                    except InputError as fault:
                        faults.append(fault)
                        continue
                    if shape != (height, width):
                        draft.notes.append("took the size for columns and rows")
                    return draft
        raise faults[0] if faults else self._miscount(size, rows, height, width)

    def _miscount(self, size: Size, rows: Rows, height: int, width: int) -> InputError:
        """Why the lines are not as many as the size line says."""
        lines, counts = rows.lines, sorted(_lines(blocks, height, width) for blocks in self.choices)
        wanted = f"{' or '.join(map(str, counts))} lines should follow ({self._order})"
        message = f"the size line says {height} × {width}, so {wanted}, but {len(lines)} do"
        if self.has_lists:
            return self.source.error(f"{message}. The size must come first, and an empty list is 0", size.offset)
        table = rows.cells(lines[: tokens.GLANCE])
        if _are_coordinates(table, height, width):
            message = "these lines look like clues with their coordinates, which are not read; write the grid in rows"
            return self.source.error(message, lines[0].start)
        for beyond in (lines[count] for count in counts if count < len(lines)):
            if len(numbers_in(beyond.text, 3)) == len(size.numbers) != width:
                return self.source.error(SECOND, beyond.start)
        if counts[-1] < len(lines):
            message = f"this line follows the {counted(counts[-1], 'row')} that the size line names"
            cure = "remove what follows, or start its lines with #"
            return self.source.error(f"{message}; {cure}", lines[counts[-1]].start)
        if self.choices == [["clues"]]:
            return size.mismatch(self.source, len(lines), tokens.usual_width(table))
        return self.source.error(message, size.offset)

    @property
    def _order(self) -> str:
        return ", then ".join(block.replace("-", " ") for block in self.choices[0])

    def _unsized(self, rows: Rows, size_fault: InputError | None) -> Iterator[Draft]:
        """The number of lines gives the height. Where that leaves a choice, the squarest grid comes first."""
        if not rows.lines:
            raise InputError("there is no grid in this text", line=1, column=1)
        if self.declared.boxes and len(rows.lines) == 1:  # a Sudoku in one line
            [cells] = rows.cells(rows.lines)
            if len(cells) == (side := isqrt(len(cells))) ** 2:
                places = (spot for line in spots(Board(side, side), "clues") for spot in line)
                yield Draft(Board(side, side), {spot: [cell] for spot, cell in zip(places, cells, strict=True)}, {}, [])
        shapes = []
        for blocks in self.choices:
            fixed, each = _lines(blocks, 0, 2), _lines(blocks, 1, 2) - _lines(blocks, 0, 2)
            height = (len(rows.lines) - fixed) // each if each else len(rows.cells(rows.lines[:1])[0])
            count, of_two = _shape(blocks[0], height, 2)
            width = tokens.usual_width(rows.cells(rows.lines[: min(count, tokens.GLANCE)])) + 2 - of_two
            if min(height, width) > 0 and _lines(blocks, height, width) == len(rows.lines):
                shapes.append((max(height / width, width / height), blocks, Board(height, width)))
        if not shapes:
            message = f"{self.declared.name} takes {self._order}, and these {len(rows.lines)} lines are not that"
            raise size_fault or self.source.error(f"{message}; is a line missing?", rows.lines[0].start)
        for _, blocks, board in sorted(shapes, key=lambda shape: shape[0]):
            if len(blocks) == 1 and 2 < board.width < board.height and board.height % board.width == 0:
                self._require_one_puzzle(rows.lines, board.width)
            yield self._draft(rows, blocks, board)

    def _require_one_puzzle(self, lines: list[Token], side: int) -> None:
        """Squares with an empty line between each two are not one tall grid."""
        breaks = [self.source.text.count("\n", above.start, below.start) for above, below in pairwise(lines)]
        if [index for index, count in enumerate(breaks, 1) if count > 1] == list(range(side, len(lines), side)):
            raise self.source.error(SECOND, lines[side].start)

    def _draft(self, rows: Rows, blocks: list[str], board: Board, size: Size | None = None) -> Draft:
        require_cells(board.height, board.width, MAX_CELLS, "a rule puzzle")
        draft, done = Draft(board, {}, {}, list(rows.notes)), 0
        for block in blocks:
            count, width = _shape(block, board.height, board.width)
            lines, done = rows.lines[done : done + count], done + count
            if block.endswith("-lists"):
                for [spot], (text, start) in zip(spots(board, block), lines, strict=True):
                    parts = re.finditer(r'[^\s,;|"]+', text)
                    draft.clues[spot] = [Token(part[0], start + part.start()) for part in parts]
                continue
            cells = rows.cells(lines, width)
            if size and blocks == ["clues"] and tokens.usual_width(cells) != width:
                raise size.mismatch(self.source, count, tokens.usual_width(cells))
            tokens.require_rectangle(self.source, cells, width if len(blocks) > 1 or size else 0)
            for line, row in zip(spots(board, block), cells, strict=True):
                if block == "rooms":
                    draft.rooms.update(zip(line, row, strict=False))
                else:
                    draft.clues.update((spot, [cell]) for spot, cell in zip(line, row, strict=False))
        return draft
