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
GLANCE = 50  # lines from which the layout of all is judged


class Row(NamedTuple):
    line: Token
    cells: list[str]

    def offset(self, column: int) -> int:
        """In the text. It is worked out only for an error, as that takes longer than all the rest."""
        at = 0
        for cell in self.cells[:column]:
            at = self.line.text.find(cell, at) + len(cell)
        return self.line.start + max(self.line.text.find("".join(self.cells[column : column + 1]), at), 0)


class Table:
    """The lines of a grid of clues, without those that are only padding, and the way to part them."""

    def __init__(self, rows: Rows, width: int = 0) -> None:
        """`width` is what a size line says."""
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

    def rows(self, lines: list[Token], width: int = 0) -> list[Row]:
        """Of some lines that belong together. They may be ragged."""
        return list(map(Row, lines, self._cells([line.text for line in lines], width)))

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
        """They are empty cells. But round a grid that marks those, or has none, they are a spreadsheet's padding."""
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
        """Where no cell is marked as empty and the words are not in columns, each character is a cell."""
        lines = [line for line in self.lines if line.text]
        filled = [line for line in lines if line.text.strip()]
        if len(filled) < 2 or any(mark in line.text for line in filled for mark in f"{EMPTY_MARKS}\t"):
            return
        length = max(len(line.text) for line in filled)
        if padded := all(len(line.text) == length for line in filled):
            lines = [line for line in lines if len(line.text) == length]
        else:
            lines = self.lines[self.lines.index(filled[0]) : self.lines.index(filled[-1]) + 1]
        double_spaced = lines[::2] == filled and len(filled[0].text.split()) > 2
        if _in_columns([line.text for line in filled], padded) and (not padded or lines == filled or double_spaced):
            return
        used = {at for text, _ in filled for at, mark in enumerate(text) if mark != " "}
        written = self._source.text[filled[0].start :][:length].translate(BARS).ljust(length)
        bars = {at for at in range(length) if written[at] == "|"}  # they have been written over
        spans = range(max(length, width)), range(0, length, 2), range(1, length, 2)
        choices = [[at for at in span if at not in bars] for span in spans]
        fitting = [columns for columns in choices if len(columns) == (width or len(lines)) and used.issubset(columns)]
        if fitting or padded:
            self.lines, self._columns = lines, (fitting or choices)[0]
            self.notes.append("took spaces for empty cells")
        elif len(filled[0].text.split()) != (width or len(filled)):
            self.notes.append("took uneven spaces only for what parts the cells; write . for an empty cell")


def _in_columns(texts: list[str], padded: bool) -> bool:
    """Whether the words of all lines have the same gaps between them, or stand below each other."""
    counts = {len(text.split()) for text in texts}
    gaps = Counter(re.sub(r"\S+", "x", text if padded and counts == {1} else text.rstrip()) for text in texts)
    if len(gaps) == 1 or (not padded and 2 * max(gaps.values()) > len(texts)):
        return True
    shared = reduce(and_, ({at for at, mark in enumerate(text) if mark != " "} for text in texts))
    return counts == {sum(at - 1 not in shared for at in shared)} != {1}


def group_width(source: Source, row: Row) -> int:
    """The number of cells in each of the equal groups that bars or wider gaps part a row into, or else 0."""
    written = source.text[row.line.start : row.line.start + len(row.line.text)].translate(BARS).strip(" |")
    gaps = sorted(set(re.findall(r"[\s|]+", written)), key=len)
    is_packed = sum(map(len, written.replace("|", " ").split())) == len(row.cells) > len(written.split())
    groups = written.split("|") if "|" in written else written.split(gaps[-1]) if gaps else [written]
    widths = {len(group.replace(" ", "")) if is_packed else len(group.split()) for group in groups}
    return len(row.cells) // len(groups) if widths == {len(row.cells) / len(groups)} else 0


def require_rectangle(source: Source, rows: list[Row], width: int = 0) -> None:
    """`width` is that of the grid, if it is known from elsewhere."""
    wanted = width or usual_width(rows)
    for row in rows:
        if len(row.cells) != wanted:
            others = "it needs" if width else "the others have"
            message = f"this row has {counted(len(row.cells), 'cell')}, but {others} {wanted}"
            raise source.error(f"{message}; write . for an empty cell", row.offset(wanted))


def usual_width(rows: list[Row]) -> int:
    return usual(len(row.cells) for row in rows)
