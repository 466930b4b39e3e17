"""Reads the board in what `check` and `hint` print. The numbers of its rows and columns say where each cell is."""

import re
from itertools import pairwise
from math import ceil

from solver.board.model import Board, Mark, Marks, Spot, around, cell_of, is_cell, spot_of
from solver.core.arrays import name
from solver.core.source import Source
from solver.errors import InputError
from solver.rules.paper import lines as line_drawings
from solver.rules.paper.cells import CellReader

ORNAMENTS = re.compile(r"[≠~]\S*|[][()░!⁰¹²³⁴⁵⁶⁷⁸⁹┆×]")  # what advice adds to a cell, and is no mark of the player's
NEW_OR_WRONG_SHADING = re.compile("[▓@]|!!")
SUPPOSED = re.compile(r"[▒%]|\S\?")


class NumberedBoard:
    """A hint of several steps prints a board for each. This is the last, which has the move."""

    def __init__(self, board: Board, source: Source) -> None:
        self.lines = source.text.split("\n")
        self.rows: list[int] = []  # the line of each row of cells; it stays empty if the text has no such board
        self.edges: list[int] = []  # the offsets in a line at which the cells begin and end
        columns = [str(number) for number in range(1, board.width + 1)]
        for top in reversed(range(len(self.lines))):
            if self.lines[top].replace("c", " ").split() == columns and (rows := self._rows_below(top, board.height)):
                centres = [(found.start() + found.end() - 1) / 2 for found in re.finditer(r"\S+", self.lines[top])]
                self.rows, self.edges = rows, _edges(centres)
                break
        for row in self.rows:
            self.lines[row] = re.sub(r"\S+", lambda number: " " * len(number[0]), self.lines[row], count=1)

    def _rows_below(self, top: int, height: int) -> list[int]:
        """Beside clues, the columns are numbered c1, c2 and so on, and the rows r1, r2."""
        letter = "r" if "c" in self.lines[top] else ""
        rows: list[int] = []
        for index in range(top + 1, len(self.lines)):
            if len(rows) < height and re.match(rf" *{letter}{len(rows) + 1} ", self.lines[index]):
                rows.append(index)
        return rows if len(rows) == height else []

    def position(self, spot: Spot) -> tuple[int, int]:
        """The line and the offset at which a spot's text begins."""
        row, column = spot
        line = self.rows[row // 2] if row % 2 else self.rows[row // 2 - 1] + 1 if row else self.rows[0] - 1
        return line, max(self.edges[column // 2] + column % 2, 0)

    def text(self, spot: Spot) -> str:
        line, start = self.position(spot)
        end = self.edges[spot[1] // 2 + 1] if spot[1] % 2 else start + 1
        return (self.lines[line] if line < len(self.lines) else "")[start:end].ljust(end - start)


def _edges(centres: list[float]) -> list[int]:
    """Each edge lies midway between two centres. The outer ones lie as far out as the narrowest cell allows."""
    pitch = min((right - left for left, right in pairwise(centres)), default=4)
    inner = [(left + right) / 2 for left, right in pairwise(centres)]
    return [ceil(edge - 0.5) for edge in (centres[0] - pitch / 2, *inner, centres[-1] + pitch / 2)]


def read(reader: CellReader, numbered: NumberedBoard) -> Marks:
    marks = {mark for cell in reader.board.cells for mark in _in_cell(reader, numbered, spot_of(cell))}
    has_lines_between_rows = all(below - above == 2 for above, below in pairwise(numbered.rows))
    if reader.has_lines and has_lines_between_rows:
        for spot in line_drawings.all_spots(reader.board):
            marks.update(line_drawings.pointed_at(reader, spot, numbered.text(spot)))
            if not is_cell(spot):  # a letter or a sign may hide a line here, which its pieces then tell
                marks.update(line_drawings.marks_at(reader, spot, numbered.text(spot).replace("X", "x")) or ())
    return frozenset(marks)


def _in_cell(reader: CellReader, numbered: NumberedBoard, cell: Spot) -> list[Mark]:
    written = numbered.text(cell)
    if SUPPOSED.search(written):
        return []
    text = ORNAMENTS.sub("", NEW_OR_WRONG_SHADING.sub("#", written)).strip(line_drawings.UNICODE_PIECES)
    without_lines = text.strip(line_drawings.LINE_CHARACTERS)
    without_regions = re.sub("^[A-Z]+", "", without_lines).strip(line_drawings.LINE_CHARACTERS)
    beside = {sign for gap in around(cell) for sign in reader.printed[gap]}  # a wide gap may reach into the cell
    alone = "".join(word for word in without_regions.split() if word not in beside)
    for candidate in text, without_lines, re.sub("^[A-Z]", "", without_lines), without_regions, alone:
        if (marks := reader.marks(cell, candidate)) is not None:
            return marks
    line, offset = numbered.position(cell)
    message = f"{written.strip()!r} cannot stand in {name(cell_of(cell))}; expected {reader.expected}"
    raise InputError(message, line=line + 1, column=offset + 1)
