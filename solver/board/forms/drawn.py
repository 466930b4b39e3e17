"""Grids that are drawn with walls, in ASCII or with box characters, and have their clues in the cells."""

import re
from itertools import pairwise

from solver.board.forms.sheet import Sheet, Token, require_size, sheet_of, without_prose
from solver.core.source import Line, Source, dedent

LEVEL, UPRIGHT, JOINTS = "-=─━═", "|│┃║", "+┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬"
BLANK, BLOCK = "▒░▓·", "█"
TOP = re.compile(rf"(?m)^[ \t]*[+┌┏╔][{LEVEL}][{LEVEL}{JOINTS}]*[+┐┓╗][ \t]*$")


def recognises(source: Source) -> bool:
    """There is a top border, and the second line after it is one of corners. A Sudoku's boxes are higher."""
    if not (top := TOP.search(source.text)):
        return False
    below = [text for text in source.text[top.end() :].split("\n", 8) if text.strip()]
    return len(below) < 2 or not re.search(r"[\w.]", below[1])


def read(source: Source) -> Sheet:
    notes: list[str] = []
    lines = [line for line in source.lines if line.text]
    lines = dedent(without_prose(lines, lambda line: line.text.lstrip()[0] not in UPRIGHT + JOINTS, notes))
    _require_frame(lines)
    borders = _borders(lines)
    require_size(len(lines) // 2, len(borders) - 1)
    rows = [[_content(line, left, right) for left, right in pairwise(borders)] for line in lines[1::2]]
    sheet = sheet_of(rows, notes)
    sheet.holes = {cell for cell, token in sheet.clues.items() if not token.text.strip(BLOCK)}
    sheet.clues = {cell: token for cell, token in sheet.clues.items() if cell not in sheet.holes}

    for row, line in enumerate(lines[1::2]):
        for column, offset in enumerate(borders[1:-1]):
            if _is_wall(line, offset, offset + 1, UPRIGHT):
                sheet.walls[(row, column), (row, column + 1)] = Token("", line, offset)
    for row, line in enumerate(lines[2:-1:2]):
        for column, (left, right) in enumerate(pairwise(borders)):
            if _is_wall(line, left + 1, right, LEVEL):
                sheet.walls[(row, column), (row + 1, column)] = Token("", line, left + 1)
    if sheet.walls and len(sheet.walls) == 2 * sheet.height * sheet.width - sheet.height - sheet.width > 1:
        sheet.walls = {}
        notes.append("every cell is boxed in, so the lines were not taken as walls")
    return sheet


def _require_frame(lines: list[Line]) -> None:
    width = len(lines[0].text)
    for line in lines:
        if len(line.text) != width:
            raise line.error(
                f"this line is {len(line.text)} characters wide, but the grid is {width}. "
                "If it was copied from a web page, runs of spaces may have collapsed",
                min(len(line.text), width),
            )
        for offset in 0, width - 1:
            if line.text[offset] not in UPRIGHT + JOINTS:
                raise line.error("the border has a gap here; close it with |", offset)
    if len(lines) % 2 == 0 or len(lines) < 3:
        raise lines[-1].error(f"the grid is cut short: it has {len(lines)} lines, but H rows of cells take 2H+1")
    for line in lines[0], lines[-1]:
        if gap := re.search(f"[^{LEVEL}{JOINTS}]", line.text):
            raise line.error("the border has a gap here; close it with -", gap.start())


def _borders(lines: list[Line]) -> list[int]:
    """The offsets in a line at which cells begin and end."""
    width = len(lines[0].text)
    marks = {found.start() for line in lines for found in re.finditer(f"[{JOINTS}{UPRIGHT}]", line.text)}
    corners = sorted({found.start() for line in lines[::2] for found in re.finditer(f"[{JOINTS}]", line.text)})
    if lines[0].text[0] == "+" and len(corners) > 2:
        return corners
    # Corners may be left out. Then the cells are the narrowest that have the marks on their borders, and no clue.
    clues = {found.start() for line in lines[1::2] for found in re.finditer(f"[^ {UPRIGHT}]", line.text)}
    for pitch in range(2, width):
        borders = range(0, width, pitch)
        if marks.issubset(borders) and clues.isdisjoint(borders):
            return list(borders)
    return corners


def _content(line: Line, left: int, right: int) -> Token:
    inside = line.text[left + 1 : right]
    if odd := re.search(rf"[{UPRIGHT}]|(?<=\S) +\S", inside):
        raise line.error("expected one clue in this cell, and walls only below the corner marks", left + odd.end())
    return Token(inside.strip(" " + BLANK), line, right - len(inside.lstrip()))


def _is_wall(line: Line, start: int, end: int, glyphs: str) -> bool:
    if odd := re.search(f"[^{glyphs} {BLOCK}]", line.text[start:end]):
        raise line.error(f"found {odd[0]!r} between two cells; expected a space or {glyphs[0]}", start + odd.start())
    return not line.text[start:end].isspace()
