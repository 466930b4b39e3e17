"""A position that is written as a grid: one line for each row, with a label, a `#` or a dot for each cell."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solver.board import forms
from solver.board.model import Board, Layer, Mark, Marks, is_gap, spot_of
from solver.core.arrays import name
from solver.core.source import WORD, Line, Source
from solver.core.words import counted
from solver.errors import InputError
from solver.rules.paper.cells import CellReader

UPRIGHT_RULING = "|│┃┆:"
CELL = re.compile(rf"\[[^\]]*\]|[^\s;{UPRIGHT_RULING}]+")
CELL_BETWEEN_COMMAS = re.compile(r'(?:^|(?<=[,;\t]))"?([^,;\t"]*)')


class WrittenRow(NamedTuple):
    line: Line
    cells: list[tuple[int, str]]  # the offset of each in the line, and its text


def read(reader: CellReader, source: Source) -> Marks:
    """Lines that are no row of the puzzle are passed over, as titles, rulings and the clues round the grid are."""
    board = reader.board
    candidates = [row for line in source.lines if (row := _as_row(reader, line))] or _rows_of_one_line(board, source)
    framed = [row for row in candidates if re.search(f"[{UPRIGHT_RULING}]", row.line.text)]
    rows = framed if len(framed) == board.height else _without_other_blocks(reader, candidates)
    if len(rows) > board.height:
        rows = _those_that_fit(reader, rows)
    if len(rows) != board.height:
        _refuse_odd_signs(reader, source, rows)
        raise InputError(
            f"expected {counted(board.height, 'row')} of {counted(board.width, 'cell')}, but found {len(rows)} such; "
            f"{_how_to_write(reader)}",
            line=_first_odd_line(source, rows),
            column=1,
        )
    return frozenset(mark for index, row in enumerate(rows) for mark in _marks(reader, index, row))


def _how_to_write(reader: CellReader) -> str:
    if reader.has_lines:
        return "draw lines as `solve` prints an answer, with a line of text between each two rows"
    return f"write each cell as {reader.expected}"


def _refuse_odd_signs(reader: CellReader, source: Source, rows: list[WrittenRow]) -> None:
    """A line as long as a row may have been passed over for its unknown signs, which are then the cause."""
    taken = {row.line.number for row in rows}
    for line in source.lines:
        if line.number not in taken and not WORD.search(line.text) and (row := _as_row(reader, line, strict=False)):
            index = min(sum(number < line.number for number in taken), reader.board.height - 1)
            list(_marks(reader, index, row))


def _as_row(reader: CellReader, line: Line, strict: bool = True) -> WrittenRow | None:
    """Its cells may be parted by spaces or by commas, or not at all. Clues may stand outside its frame."""
    between = {text for spot, texts in reader.printed.items() if is_gap(spot) for text in texts}
    bars = [found.start() for found in re.finditer(f"[{UPRIGHT_RULING}]", line.text)]
    spans = [(0, len(line.text))]
    if len(bars) > 1:
        spans.insert(0, (bars[0], bars[-1]))
    for start, end in spans:
        words = [(found.start(), found[0]) for found in CELL.finditer(line.text, start, end)]
        fields = [(found.start(1), found[1]) for found in CELL_BETWEEN_COMMAS.finditer(line.text)]
        characters = [(offset + index, text) for offset, word in words for index, text in enumerate(word)]
        for cells in words, [word for word in words if word[1] not in between], fields, characters:
            if len(cells) == reader.board.width and (not strict or _is_mostly_cells(reader, cells)):
                return WrittenRow(line, cells)
    return None


def _is_mostly_cells(reader: CellReader, cells: list[tuple[int, str]]) -> bool:
    """A row with one slip is still a row, so that the slip can be named."""
    rows = range(reader.board.height)
    odd = sum(
        all(reader.marks(spot_of((row, column)), text) is None for row in rows)
        for column, (_, text) in enumerate(cells)
    )
    return odd <= (len(cells) > 2)


def _rows_of_one_line(board: Board, source: Source) -> list[WrittenRow]:
    """A Sudoku is often written as 81 characters."""
    for line in source.lines:
        if len(line.text) == board.height * board.width:
            cells = list(enumerate(line.text))
            return [WrittenRow(line, cells[start : start + board.width]) for start in range(0, len(cells), board.width)]
    return []


def _without_other_blocks(reader: CellReader, rows: list[WrittenRow]) -> list[WrittenRow]:
    """A player may have written into a copy of the puzzle's file, which also has its size, rooms and outer clues."""
    board = reader.board
    clues_are_no_labels = any(look.symbol == "small" for look in board.declared.looks) and Layer.LABEL in reader.layers
    if clues_are_no_labels:  # the sum of a cage would be taken for the player's number
        return rows
    rows = list(rows)
    for line in forms.write(board.with_clues({})).splitlines():
        alike = (row for row in rows if row.line.text.split() == line.split())
        if len(rows) > board.height and line.strip(". ") and (row := next(alike, None)):
            rows.remove(row)
    return rows


def _those_that_fit(reader: CellReader, rows: list[WrittenRow]) -> list[WrittenRow]:
    """The lines that have no slip, as a line of clues between two rows may look like a row that has one."""
    fitting: list[WrittenRow] = []
    for row in rows:
        index = min(len(fitting), reader.board.height - 1)
        cells = (reader.marks(spot_of((index, column)), text) for column, (_, text) in enumerate(row.cells))
        if None not in cells:
            fitting.append(row)
    return fitting


def _first_odd_line(source: Source, rows: list[WrittenRow]) -> int:
    """The first line among the rows or just after them that has cells, but was not taken for a row."""
    taken = {row.line.number for row in rows}
    after = (line for line in source.lines if line.number > min(taken, default=0) and line.number not in taken)
    return next((line.number for line in after if re.search(r"[\w.#]", line.text)), source.lines[-1].number)


def _marks(reader: CellReader, index: int, row: WrittenRow) -> Iterator[Mark]:
    for column, (offset, text) in enumerate(row.cells):
        marks = reader.marks(spot_of((index, column)), text)
        if marks is None:
            raise row.line.error(
                f"{text!r} cannot stand in {name((index, column))}; expected {reader.expected}", offset
            )
        yield from marks
