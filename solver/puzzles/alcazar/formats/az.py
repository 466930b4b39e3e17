"""Boards in the `.az` form: `+---+` and `|`, with a gap in the border for a door.

Alcazam, whose format it is, looks only for `|` on a line of corners and for `-` midway between two. We too ignore
the rest, and say so, unless a character shows that the board is damaged or looks like a wall of another kind.
"""

import re
from itertools import pairwise

import numpy as np

from solver.core.arrays import Array
from solver.core.source import Line, Source, code_points, dedent
from solver.puzzles.alcazar.board import CELLS, ArrayBoard, cells_beside
from solver.puzzles.alcazar.formats.box import COLLAPSED
from solver.puzzles.alcazar.formats.glyphs import BLOCK, PIECES, among, board_lines, pointed_at, refuse, require_size

BLOCKS = BLOCK + "Xx"
PATH = "*─│"
CROSSED_WALL, DOOR_BESIDE_BLOCK, DRAWN_DOOR_BESIDE_BLOCK = "!Dd"
IN_A_GAP = " " + PATH + CROSSED_WALL + DOOR_BESIDE_BLOCK + DRAWN_DOOR_BESIDE_BLOCK + BLOCKS
LIKE_LEVEL_WALLS, LIKE_UPRIGHT_WALLS = "=_#═━–—−", "#Il[]║┃¦"
FRAME = re.compile(r"^\+(-+| +|[^+|\n]{3})\+|^\+--- |^---[- ]*$(?=\n.*\|)", re.MULTILINE)
BESIDE_TEXT = r"(?m)^[^-+|\n]*(\+---|\+   )+\+"


def recognises(source: Source) -> bool:
    return bool(FRAME.search(source.sample) or len(re.findall(BESIDE_TEXT, source.text[:4000])) > 1)


def read(source: Source) -> ArrayBoard:
    lines = _rows(source)
    wall = next((found for line in lines[::2] if (found := re.search(r"\+(-{1,3})\+", line.text))), None)
    pitch = len(wall[1]) + 1 if wall else 4
    text = code_points(lines, _width(lines, pitch))
    text = _without_ornaments(source, text, lines, pitch)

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
    lines = board_lines(source, re.compile(r"\+[-+ *]|---|\+$|\|").search)
    second = next((line for line in lines[1:] if line.text), lines[0])
    if not lines[0].text.strip(" \t-") and second.text.lstrip().startswith(("+", "-")):  # a rule under the title
        lines = lines[lines.index(second) :]
    lines = dedent(_without_margins(source, lines))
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


def _without_margins(source: Source, lines: list[Line]) -> list[Line]:
    """Labels may stand left of the first corner, and notes right of the last."""
    corners = re.match(r"[^-+|]*(\+[^|]*\+)[^-+|]*$", lines[0].text)
    if not corners:
        return lines
    left, right = corners.span(1)
    outside = "".join(line.text[:left] + line.text[right:] for line in lines)
    set_apart = all(line.text[right : right + 1] in " " for line in lines)
    if not outside.strip() or re.search("[-+|]", outside) or not set_apart:
        return lines
    source.skipped.append("the text beside the board")
    return [Line(line.number, line.text[left:right].rstrip(), left) for line in lines]


def _without_ornaments(source: Source, text: Array, lines: list[Line], pitch: int) -> Array:
    """The board with a space for each character that means nothing where it stands."""
    offset = np.arange(text.shape[1]) % pitch
    on_line, middle = offset == 0, offset == pitch // 2
    corners, cells = text[::2], text[1::2]
    known = np.empty(text.shape, bool)
    known[::2] = np.where(on_line, among(corners, " +-|." + BLOCKS), among(corners, IN_A_GAP + "-"))
    known[1::2] = np.where(on_line, among(cells, IN_A_GAP + "|"), among(cells, " *─" + BLOCKS))
    known[1::2] |= middle & among(cells, ".·▒" + PIECES)
    blocked = among(cells[:, middle], BLOCKS).repeat(pitch - 1, axis=1)
    known[1::2, ~on_line] &= blocked | ~among(cells[:, ~on_line], BLOCKS)

    if _has_a_broken_wall(corners[:, ~on_line], pitch):
        source.notes.append("took a gap with no - in its middle for open")
    if known.all():
        return text
    misplaced = ~known & among(text, "+|\t" + BLOCKS)
    refuse(misplaced, text, lines, "{} is out of line with the rest of the board. " + COLLAPSED)
    doubtful = np.empty(text.shape, bool)
    doubtful[::2] = middle & among(corners, LIKE_LEVEL_WALLS)
    doubtful[1::2] = on_line & among(cells, LIKE_UPRIGHT_WALLS)
    refuse(doubtful, text, lines, "{} looks like a wall, but only - and | are; write one of those, or a space")
    if len(cells) > 1 and (cells[:, on_line] == ord("|")).all():
        refuse(~known, text, lines, "{} stands in a table with a frame round each cell; save a grid without the frame")
    ignored = "".join(map(chr, np.unique(text[~known])[:20].tolist()))
    source.notes.append(f"ignored the characters {ignored!r}")
    return np.where(known, text, ord(" "))


def _has_a_broken_wall(between_corners: Array, pitch: int) -> bool:
    gaps = between_corners.reshape(len(between_corners), -1, pitch - 1)
    is_wall = among(gaps[:, :, pitch // 2 - 1], "-" + CROSSED_WALL)
    return bool(((gaps == ord("-")).any(axis=2) & ~is_wall).any())
