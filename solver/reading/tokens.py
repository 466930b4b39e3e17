"""The last step for a grid of clues: its rows become tokens. An empty cell may be a blank field, or a mere space."""

import re
from collections import Counter
from functools import reduce
from operator import and_
from typing import NamedTuple

from solver.core.source import Source
from solver.core.words import counted
from solver.reading.layout import BARS, are_runs_of_cells, fields, filled_columns, most, usual
from solver.reading.page import FILLED, Token
from solver.reading.rows import Rows

EMPTY_MARKS = "-._"
SAMPLED_LINES = 50  # The width of a grid is judged from so many of its lines.


class ClueRow(NamedTuple):
    line: Token
    cells: list[str]

    def offset(self, column: int) -> int:
        """Where a cell stands in the text. This is slow, so it is worked out only for an error."""
        at = 0
        for cell in self.cells[:column]:
            at = self.line.text.find(cell, at) + len(cell)
        return self.line.start + max(self.line.text.find("".join(self.cells[column : column + 1]), at), 0)


class ClueTable:
    """The lines of a grid of clues, and the way to part them into cells. Lines that are only padding are left out."""

    def __init__(self, rows: Rows, width: int = 0) -> None:
        """`width` is the number of columns, if a size line gives it."""
        self.notes: list[str] = []
        self.separator, self._source = rows.layout.separator, rows.page.source
        self._are_words, self._margin, self._padded = rows.form == "lists", 0, True
        self._columns: list[int] = []  # the places of the cells in a line, where spaces are empty ones
        self.lines = lines = [line for line in rows.page.rows() if line.text or rows.form == "table"]
        if self.separator:
            self._weigh_blank_fields()
        elif not (self._are_words or rows.layout.alphabet.is_ragged):
            self._weigh_spaces(width)
        if not self._columns:
            blank = " " if not self._padded else f' \t"{self.separator}'
            self.lines = [line for line in lines if line.text.strip(blank)]

    def rows(self, lines: list[Token], width: int = 0) -> list[ClueRow]:
        """Part the lines of one block into cells. The rows may differ in length."""
        return list(map(ClueRow, lines, self._cells([line.text for line in lines], width)))

    def _cells(self, lines: list[str], width: int) -> list[list[str]]:
        if self._columns:
            return [[line[at : at + 1].strip() for at in self._columns] for line in lines]
        rows = [fields(line, self.separator)[self._margin :] for line in lines]
        if self.separator:
            end = max(width, filled_columns(rows)[1])
            return [row[:end] for row in rows] if width or self._padded else rows
        are_characters = not most(len(row) > 1 for row in rows) or are_runs_of_cells(rows)
        return [list("".join(row)) for row in rows] if are_characters and width != 1 and not self._are_words else rows

    def _weigh_blank_fields(self) -> None:
        """Blank fields are empty cells. Round a grid that is full, or has . or - for those, they are only padding."""
        table = [row for line in self.lines if any(row := fields(line.text, self.separator))]
        left, right = filled_columns(table)
        is_full = min(len(table), right - left) > 2 and all(all(row[left:right]) for row in table)
        self._padded = is_full or any(not {"-", "."}.isdisjoint(row) for row in table)
        if self._padded:
            self._margin = left
        elif not all(map(all, table)) and self.separator != "|":
            lines = [line.text for line in self.lines if line.text.strip(" ")]
            has_margin = left or right < len(table[0]) or not (FILLED.search(lines[0]) and FILLED.search(lines[-1]))
            doubt = ", also where they fill a row or column at the edge" if has_margin else ""
            self.notes.append(f"took blank fields for empty cells{doubt}")

    def _weigh_spaces(self, width: int) -> None:
        """Decide whether spaces are empty cells. They are if all of these hold:

        1. No cell is marked as empty in another way.
        2. The words do not stand in columns, as those of a full table do.
        3. All lines have one length, or their characters make a grid of the stated width, or else a square one.
        """
        filled = [line for line in self.lines if line.text.strip()]
        if len(filled) < 2 or any(mark in line.text for line in filled for mark in f"{EMPTY_MARKS}\t"):
            return
        length = max(len(line.text) for line in filled)
        padded = all(len(line.text) == length for line in filled)
        if padded:  # a line of as many spaces is an empty row
            lines = [line for line in self.lines if len(line.text) == length]
        else:
            lines = self.lines[self.lines.index(filled[0]) : self.lines.index(filled[-1]) + 1]
        is_double_spaced = lines[::2] == filled and len(filled[0].text.split()) > 2
        has_empty_rows = padded and lines != filled and not is_double_spaced
        if _in_columns([line.text for line in filled], padded) and not has_empty_rows:
            return
        choices = self._places_of_cells(filled[0], length, width)
        used = {at for text, _ in filled for at, mark in enumerate(text) if mark != " "}
        fitting = [columns for columns in choices if len(columns) == (width or len(lines)) and used.issubset(columns)]
        if fitting or padded:
            self.lines, self._columns = lines, (fitting or choices)[0]
            self.notes.append("took spaces for empty cells")
        elif len(filled[0].text.split()) != (width or len(filled)):
            self.notes.append("took uneven spaces only for what parts the cells; write . for an empty cell")

    def _places_of_cells(self, line: Token, length: int, width: int) -> list[list[int]]:
        """The places in a line that may be its cells: all of them, the even ones, or the odd ones. A bar is no cell."""
        written = self._source.text[line.start : line.start + length].translate(BARS)  # the page has lost its bars
        spans = range(max(length, width)), range(0, length, 2), range(1, length, 2)
        return [[at for at in span if written[at : at + 1] != "|"] for span in spans]


def _in_columns(texts: list[str], padded: bool) -> bool:
    """Whether the words of all lines have the same gaps between them, or stand below each other."""
    counts = {len(text.split()) for text in texts}
    gaps = Counter(re.sub(r"\S+", "x", text if padded and counts == {1} else text.rstrip()) for text in texts)
    if len(gaps) == 1 or (not padded and 2 * max(gaps.values()) > len(texts)):
        return True
    shared = reduce(and_, ({at for at, mark in enumerate(text) if mark != " "} for text in texts))
    return counts == {sum(at - 1 not in shared for at in shared)} != {1}


def group_width(source: Source, row: ClueRow) -> int:
    """The number of cells in each of the equal groups that bars or wider gaps part a row into, or else 0."""
    written = source.text[row.line.start : row.line.start + len(row.line.text)].translate(BARS).strip(" |")
    gaps = sorted(set(re.findall(r"[\s|]+", written)), key=len)
    is_packed = sum(map(len, written.replace("|", " ").split())) == len(row.cells) > len(written.split())
    groups = written.split("|") if "|" in written else written.split(gaps[-1]) if gaps else [written]
    widths = {len(group.replace(" ", "")) if is_packed else len(group.split()) for group in groups}
    return len(row.cells) // len(groups) if widths == {len(row.cells) / len(groups)} else 0


def require_rectangle(source: Source, rows: list[ClueRow], width: int = 0) -> None:
    """Refuse a row that does not have `width` cells, or by default as many as most rows have."""
    wanted = width or usual_width(rows)
    for row in rows:
        if len(row.cells) != wanted:
            others = "it needs" if width else "the others have"
            message = f"this row has {counted(len(row.cells), 'cell')}, but {others} {wanted}"
            raise source.error(f"{message}; write . for an empty cell", row.offset(wanted))


def usual_width(rows: list[ClueRow]) -> int:
    return usual(len(row.cells) for row in rows)
