"""Boards in box drawing, one character for each spot of the lattice."""

import re
from itertools import pairwise

import numpy as np

from solver.core.arrays import Array
from solver.core.source import Line, Source, code_points, dedent
from solver.puzzles.alcazar.board import CELLS, ArrayBoard, cells_beside
from solver.puzzles.alcazar.formats.glyphs import (
    BLOCK,
    CORNERS,
    LEVEL_GAPS,
    PIECES,
    UPRIGHT_GAPS,
    among,
    board_lines,
    pointed_at,
    refuse,
    require_size,
)

JOINTS = "═║╔╗╚╝╠╣╦╩╬"
DOORS = "╣╠╩╦"
EMPTY_CELLS = "▒░▓.·"
CORNER_MARKS = JOINTS + PIECES + BLOCK + "+.·•*o"
WALLS = re.compile("[║╔╗╚╝╠╣╦╩╬]")
COLLAPSED = "If it was copied from a web page, runs of spaces may have collapsed; copy it again from the page's source"


def recognises(source: Source) -> bool:
    return bool(WALLS.search(source.sample))


def read(source: Source) -> ArrayBoard:
    lines = _rows(source)
    glyphs = code_points(lines, _width(lines))
    _check_glyphs(glyphs, lines)
    cells = glyphs[CELLS] != ord(BLOCK)
    neighbours, doors = cells_beside(cells), among(glyphs, DOORS)
    refuse(
        doors & (neighbours == 2), glyphs, lines, "{} is a door, but lies between two cells; draw a wall with ║ or ═"
    )

    border = neighbours == 1
    border[1:-1, 1:-1] = False
    gaps = border & (glyphs == ord(" "))
    if gaps[-1].any() and lines[-1].text[:1] in "║╠╣" and lines[0].text[0] == "╔" and not gaps[:-1].any():
        raise lines[-1].error("the board is cut short: its bottom border is missing. Copy all of it")
    refuse(gaps, glyphs, lines, "the border has a gap here; close it with ║ or ═, or draw a door with ╣ ╠ ╩ or ╦")
    walls = among(glyphs, "═║" + BLOCK)
    return ArrayBoard.build(cells, walls, doors, drawn=among(glyphs, "─│") | pointed_at(glyphs))


def _rows(source: Source) -> list[Line]:
    lines = board_lines(source, re.compile(f"[{JOINTS}{BLOCK}]").search)
    if len(lines) > 3 and not lines[0].text.strip(" ═─") and lines[0].text.strip() == lines[0].text.split()[0]:
        top = next(line for line in lines[1:] if line.text)
        lines = lines[lines.index(top) :] if top.text.lstrip()[0] == "╔" else lines  # a rule under the title
    lines = dedent(lines)
    if not any(line.text for line in lines[1::2]):
        lines = lines[::2]
    # Where the frame has no joints, a blank line is a row of corners with no wall in it.
    starts = [bool(line.text[:1].strip()) for line in lines[1:-1]]
    if any(one and other for one, other in pairwise(starts)) or sum(starts) < 2:
        lines = [line for line in lines if line.text]
    return lines


def _width(lines: list[Line]) -> int:
    top = lines[0].text
    # A frame may go round the shape, and so leave out blocked cells at the right.
    blocked = [line.text.endswith(BLOCK) for line in lines]
    width = (len(top) if top.endswith("╗") and not any(blocked) else max(len(line.text) for line in lines)) | 1
    require_size(len(lines) // 2, width // 2)
    if top.endswith("╗") and len(top) % 2 == 0:
        raise lines[0].error(f"this line is {len(top)} characters wide, but a board of W cells takes 2W+1", len(top))
    for row, line in enumerate(lines):
        length = len(line.text)
        if row % 2:
            may_stop = blocked[row] and length == width - 1
        else:  # corner marks may be left off the end
            open_end = line.text[:1] in " " or all(blocked[row - 1 if row else 1 : row + 2 : 2])
            may_stop = open_end or (length == width - 1 and line.text.endswith(("═", "╩", "╦", BLOCK)))
        if length > width or (length < width and not may_stop):
            cause = (
                "Is the board cut short?"
                if line is lines[-1]
                else COLLAPSED
                if length < width
                else "Take off what is too much"
            )
            raise line.error(
                f"this line is {length} characters wide, but the board is {width}. {cause}", min(length, width)
            )
    if len(lines) % 2 == 0 or len(lines) < 3 or width < 3:
        raise lines[-1].error(
            f"the board is cut short or a line is missing: it has {len(lines)} lines, "
            "but H rows of cells take 2H+1. Copy all of it"
        )
    return width


def _check_glyphs(glyphs: Array, lines: list[Line]) -> None:
    places = (
        (CELLS, EMPTY_CELLS + PIECES + BLOCK, "in a cell; expected ▒, a space, █ or a piece of path"),
        (UPRIGHT_GAPS, " ║─╣╠" + BLOCK, "beside a cell; expected a space, the wall ║, the path ─ or a door ╣ ╠"),
        (LEVEL_GAPS, " ═│╩╦" + BLOCK, "above or below a cell; expected a space, the wall ═, the path │ or a door ╩ ╦"),
        (CORNERS, CORNER_MARKS, "at a corner; expected a space or a joint such as ╬"),
    )
    for place, allowed, complaint in places:
        if not (known := among(glyphs[place], allowed)).all():
            wrong = np.zeros(glyphs.shape, bool)
            wrong[place] = ~known
            refuse(wrong, glyphs, lines, "unknown glyph {} " + complaint)
