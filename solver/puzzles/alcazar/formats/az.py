"""Boards in the `.az` form: `+---+` and `|`, with a gap in the border for a door."""

import re
from itertools import pairwise

import numpy as np

from solver.core.source import Line, Source, code_points, dedent
from solver.puzzles.alcazar.board import CELLS, ArrayBoard, cells_beside
from solver.puzzles.alcazar.formats.az_marks import (
    BLOCKS,
    CROSSED_WALL,
    DOOR_BESIDE_BLOCK,
    DRAWN_DOOR_BESIDE_BLOCK,
    PATH,
    without_margins,
    without_ornaments,
)
from solver.puzzles.alcazar.formats.box import COLLAPSED
from solver.puzzles.alcazar.formats.glyphs import among, board_lines, pointed_at, require_size

FRAME = re.compile(r"^\+(-+| +|[^+|\n]{3})\+|^\+--- |^---[- ]*$(?=\n.*\|)", re.MULTILINE)
BESIDE_TEXT = r"(?m)^[^-+|\n]*(\+---|\+   )+\+"


def recognises(source: Source) -> bool:
    return bool(FRAME.search(source.sample) or len(re.findall(BESIDE_TEXT, source.text[:4000])) > 1)


def read(source: Source) -> ArrayBoard:
    lines = _rows(source)
    wall = next((found for line in lines[::2] if (found := re.search(r"\+(-{1,3})\+", line.text))), None)
    pitch = len(wall[1]) + 1 if wall else 4
    text = code_points(lines, _width(lines, pitch))
    text = without_ornaments(source, text, lines, pitch)

    columns = np.arange(text.shape[1] // pitch * 2 + 1)
    glyphs = text[:, columns // 2 * pitch + columns % 2 * (pitch // 2)]
    cells = ~among(glyphs[CELLS], BLOCKS)
    outline, walls = cells_beside(cells) == 1, among(glyphs, "-|" + CROSSED_WALL + BLOCKS)
    doors = outline & ~walls
    # Blocks are often put in with no walls round them. A gap beside one is a door only if most have walls.
    inner = np.s_[1:-1, 1:-1]
    if 2 * doors[inner].sum() > outline[inner].sum():
        doors[inner] = among(glyphs[inner], DOOR_BESIDE_BLOCK + DRAWN_DOOR_BESIDE_BLOCK)
    drawn = among(glyphs, PATH + CROSSED_WALL + DRAWN_DOOR_BESIDE_BLOCK) | pointed_at(glyphs)
    return ArrayBoard.build(cells, walls, doors, drawn)


def _rows(source: Source) -> list[Line]:
    text = re.sub(r"(?m)^[ \t]*#.*", "", source.text)
    uncommented = Source(source.name, text, skipped=source.skipped)
    comments = {line.number for line in source.lines if line.text.lstrip().startswith("#")}
    lines = [
        line
        for line in board_lines(uncommented, re.compile(r"\+[-+ *]|---|\+$|\|").search)
        if line.number not in comments
    ]
    second = next((line for line in lines[1:] if line.text), lines[0])
    if not lines[0].text.strip(" \t-") and second.text.lstrip().startswith(("+", "-")):  # a rule under the title
        lines = lines[lines.index(second) :]
    lines = dedent(without_margins(source, lines))
    if (
        "+" not in lines[0].text and lines[0].text.startswith("-") and not any(line.text[:1] == "|" for line in lines)
    ):  # no corner, and only doors on the left
        lines = [Line(line.number, f" {line.text}".rstrip(), line.indent - 1) for line in lines]

    # A blank line may be a row of cells or just a blank line. The rows of corners tell which.
    corner_rows = [index for index, line in enumerate(lines) if "+" in line.text]
    between = [lines[above + 1 : below] for above, below in pairwise(corner_rows)]
    filled = [[line for line in part if line.text] for part in between]
    if corner_rows[:1] == [0] and corner_rows[-1] == len(lines) - 1 and all(len(part) < 2 for part in filled):
        rows = [lines[0]]
        for part, written, below in zip(between, filled, corner_rows[1:], strict=True):
            if not part:
                raise lines[below].error(
                    "a row of cells is missing above this line; a blank line will do for an open one"
                )
            rows += (written or part)[0], lines[below]
        return rows
    return lines


def _width(lines: list[Line], pitch: int) -> int:
    top = lines[0].text
    length = len(top) if top.endswith("+") and top.startswith("+") else max(len(line.text) for line in lines)
    columns = -(-(length - 1) // pitch)
    require_size(len(lines) // 2, columns)
    width = columns * pitch + 1
    for row, line in enumerate(lines):
        marked = row % 2 == 0 and line.text.startswith("+") and (top.endswith("+") or line.text.endswith("+"))
        if len(line.text) > width or (marked and len(line.text) < width):
            cause = "Is the board cut short?" if line is lines[-1] else COLLAPSED
            message = f"this line is {len(line.text)} characters wide, but the board is {width}. {cause}"
            raise line.error(message, min(len(line.text), width))
    if len(lines) % 2 == 0 or len(lines) < 3 or not columns:
        raise lines[-1].error("the board is cut short: it should end with a row of walls such as +---+. Copy all of it")
    return width
