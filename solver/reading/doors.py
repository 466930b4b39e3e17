"""Boards that are drawn with walls and doors. They are read into arrays, as they may have millions of cells.

Box drawing has one character for each spot of the lattice. The `.az` form has `+---+` and `|`, with a gap for a door.
"""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Cell, Mask
from solver.core.source import Source
from solver.core.spots import CELLS, CORNERS, LEVEL_GAPS, SIDES, UPRIGHT_GAPS, cells_beside
from solver.reading import size_limits
from solver.reading.lattice import BLOCK as BLOCK
from solver.reading.lattice import COLLAPSED, drawn_lines, require_shape
from solver.reading.page import Glyphs, Token

MAX_CELLS = 10_000_000

# A piece's index is the sum of the sides that it points to: north 1, east 2, south 4, west 8.
PIECES = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
BEYOND = 0x2600  # no glyph of ours has a higher code point

# Box drawing
JOINTS = "═║╔╗╚╝╠╣╦╩╬"
BOX_GLYPHS = (
    (CELLS, "▒░▓.·" + PIECES + BLOCK, "in a cell; expected ▒, a space, █ or a piece of path"),
    (UPRIGHT_GAPS, " ║─╣╠" + BLOCK, "beside a cell; expected a space, the wall ║, the path ─ or a door ╣ ╠"),
    (LEVEL_GAPS, " ═│╩╦" + BLOCK, "above or below a cell; expected a space, the wall ═, the path │ or a door ╩ ╦"),
    (CORNERS, JOINTS + PIECES + BLOCK + "+.·•*o", "at a corner; expected a space or a joint such as ╬"),
)

# The .az form
BLOCKS = BLOCK + "Xx"
PATH = "*─│"
CROSSED_WALL, DOOR_BESIDE_BLOCK, DRAWN_DOOR_BESIDE_BLOCK = "!Dd"
IN_A_GAP = " " + PATH + CROSSED_WALL + DOOR_BESIDE_BLOCK + DRAWN_DOOR_BESIDE_BLOCK + BLOCKS
LIKE_LEVEL_WALLS, LIKE_UPRIGHT_WALLS = "=_#═━–—−", "#Il[]║┃¦"
FRAME = r"(?m)^\+(-+| +|[^+|\n]{3})\+|^\+--- |^---[- ]*$(?=\n.*\|)"
BESIDE_TEXT = r"(?m)^[^-+|\n]*(\+---|\+   )+\+"


class WalledBoard(NamedTuple):
    """Each mask but `cells` has a place for every spot of the lattice."""

    cells: Mask  # false where a cell is blocked
    walls: Mask
    doors: Mask
    drawn: Mask  # the gaps that a path is drawn through
    clues: dict[Cell, Token]


def is_box(source: Source) -> bool:
    return bool(re.search("[║╔╗╚╝╠╣╦╩╬]", source.sample))


def read_box(source: Source, has_clues: bool = False) -> WalledBoard:
    lines = _box_rows(source)
    lines, clues = _without_clues(lines, pitch=2) if has_clues else (lines, {})
    glyphs = _glyphs(source, lines, _box_width(source, lines))
    codes = glyphs.codes
    for place, allowed, complaint in BOX_GLYPHS:
        if not (known := _among(codes[place], allowed)).all():
            wrong = np.zeros(codes.shape, bool)
            wrong[place] = ~known
            glyphs.refuse(wrong, "unknown glyph {} " + complaint)
    cells = codes[CELLS] != ord(BLOCK)
    neighbours, doors = cells_beside(cells), _among(codes, "╣╠╩╦")
    glyphs.refuse(doors & (neighbours == 2), "{} is a door, but lies between two cells; draw a wall with ║ or ═")

    gaps = (neighbours == 1) & (codes == ord(" "))
    gaps[1:-1, 1:-1] = False
    if gaps[-1].any() and lines[-1].text[:1] in "║╠╣" and lines[0].text[0] == "╔" and not gaps[:-1].any():
        raise source.error("the board is cut short: its bottom border is missing. Copy all of it", lines[-1].start)
    glyphs.refuse(gaps, "the border has a gap here; close it with ║ or ═, or draw a door with ╣ ╠ ╩ or ╦")
    return WalledBoard(cells, _among(codes, "═║" + BLOCK), doors, _among(codes, "─│") | _pointed_at(codes), clues)


def _box_rows(source: Source) -> list[Token]:
    lines = drawn_lines(source, re.compile(f"[{JOINTS}{BLOCK}]").search, has_doors=True)
    if not any(line.text for line in lines[1::2]):
        lines = lines[::2]
    # Where the frame has no joints, a blank line is a row of corners with no wall in it.
    starts = [bool(line.text[:1].strip()) for line in lines[1:-1]]
    if any(one and other for one, other in pairwise(starts)) or sum(starts) < 2:
        lines = [line for line in lines if line.text]
    return lines


def _box_width(source: Source, lines: list[Token]) -> int:
    top, start = lines[0]
    # A frame may go round the shape, and so leave out blocked cells at the right.
    blocked = [line.text.endswith(BLOCK) for line in lines]
    width = (len(top) if top.endswith("╗") and not any(blocked) else max(len(line.text) for line in lines)) | 1
    require_size(len(lines) // 2, width // 2)
    if top.endswith("╗") and len(top) % 2 == 0:
        message = f"this line is {len(top)} characters wide, but a board of W cells takes 2W+1"
        raise source.error(message, start + len(top))

    def may_stop(row: int) -> bool:
        """Corner marks may be left off the end."""
        text = lines[row].text
        if len(text) == width - 1 and text.endswith(BLOCK if row % 2 else ("═", "╩", "╦", BLOCK)):
            return True
        return row % 2 == 0 and (text[:1] in " " or all(blocked[row - 1 if row else 1 : row + 2 : 2]))

    require_shape(source, lines, width, may_stop)
    return width


def is_az(source: Source) -> bool:
    return bool(re.search(FRAME, source.sample) or len(re.findall(BESIDE_TEXT, source.text[:4000])) > 1)


def read_az(source: Source, has_clues: bool = False) -> WalledBoard:
    """As in Alcazam, whose format it is, a wall is a `|` in line with the corners or a `-` midway between two."""
    lines = _az_rows(source)
    wall = next((found for line in lines[::2] if (found := re.search(r"\+(-{1,3})\+", line.text))), None)
    pitch = len(wall[1]) + 1 if wall else 4
    lines, clues = _without_clues(lines, pitch) if has_clues else (lines, {})
    text = _without_ornaments(_glyphs(source, lines, _az_width(source, lines, pitch)), pitch)

    columns = np.arange(text.shape[1] // pitch * 2 + 1)
    glyphs = text[:, columns // 2 * pitch + columns % 2 * (pitch // 2)]
    cells = ~_among(glyphs[CELLS], BLOCKS)
    outline, walls = cells_beside(cells) == 1, _among(glyphs, "-|" + CROSSED_WALL + BLOCKS)
    doors = outline & ~walls
    # Blocks are often put in with no walls round them. A gap beside one is a door only if most have walls.
    inner = np.s_[1:-1, 1:-1]
    if 2 * doors[inner].sum() > outline[inner].sum():
        doors[inner] = _among(glyphs[inner], DOOR_BESIDE_BLOCK + DRAWN_DOOR_BESIDE_BLOCK)
    drawn = _among(glyphs, PATH + CROSSED_WALL + DRAWN_DOOR_BESIDE_BLOCK) | _pointed_at(glyphs)
    return WalledBoard(cells, walls, doors, drawn, clues)


def _az_rows(source: Source) -> list[Token]:
    lines = _without_margins(source, drawn_lines(source, re.compile(r"\+[-+ *]|---|\+$|\|").search, has_doors=True))
    top = lines[0].text
    if "+" not in top and top.startswith("-") and not any(line.text[:1] == "|" for line in lines):
        lines = [Token(f" {text}".rstrip(), start - 1) for text, start in lines]  # only doors on the left

    # A blank line may be a row of cells or just a blank line. The rows of corners tell which.
    corner_rows = [index for index, line in enumerate(lines) if "+" in line.text]
    between = [lines[above + 1 : below] for above, below in pairwise(corner_rows)]
    filled = [[line for line in part if line.text] for part in between]
    if corner_rows[:1] != [0] or corner_rows[-1] != len(lines) - 1 or any(len(part) > 1 for part in filled):
        return lines
    rows = [lines[0]]
    for part, written, below in zip(between, filled, corner_rows[1:], strict=True):
        if not part:
            message = "a row of cells is missing above this line; a blank line will do for an open one"
            raise source.error(message, lines[below].start)
        rows += (written or part)[0], lines[below]
    return rows


def _az_width(source: Source, lines: list[Token], pitch: int) -> int:
    top = lines[0].text
    length = len(top) if top.endswith("+") and top.startswith("+") else max(len(line.text) for line in lines)
    columns = -(-(length - 1) // pitch)
    require_size(len(lines) // 2, columns)

    def may_stop(row: int) -> bool:
        text = lines[row].text
        return row % 2 == 1 or not (text.startswith("+") and (top.endswith("+") or text.endswith("+")))

    require_shape(source, lines, columns * pitch + 1, may_stop)
    return columns * pitch + 1


def _without_margins(source: Source, lines: list[Token]) -> list[Token]:
    """Cuts off any labels to the left of the first corner, and any notes to the right of the last."""
    corners = re.match(r"[^-+|]*(\+[^|]*\+)[^-+|]*$", lines[0].text)
    if not corners:
        return lines
    left, right = corners.span(1)
    outside = "".join(line.text[:left] + line.text[right:] for line in lines)
    set_apart = all(line.text[right : right + 1] in " " for line in lines)
    if not outside.strip() or re.search("[-+|]", outside) or not set_apart:
        return lines
    source.skipped.append("the text beside the board")
    return [Token(line.text[left:right].rstrip(), line.start + left) for line in lines]


def _without_clues(lines: list[Token], pitch: int) -> tuple[list[Token], dict[Cell, Token]]:
    """The lines with a dot in place of each clue, and the clues. A cell and its left wall take `pitch` characters."""
    plain, clues = list(lines), {}
    for row, (text, start) in enumerate(lines[1::2]):
        for column, left in enumerate(range(1, len(text), pitch)):
            inside = text[left : left + pitch - 1]
            clue = inside.strip(".·▒░▓*|" + PIECES)
            if clue.strip(BLOCKS):
                clues[row, column] = Token(clue, start + left + inside.index(clue))
                text = text[:left] + ".".center(pitch - 1) + text[left + pitch - 1 :]
        plain[2 * row + 1] = Token(text, start)
    return plain, clues


def _without_ornaments(glyphs: Glyphs, pitch: int) -> Array:
    """Replaces each character that means nothing by a space. One that shows damage or looks like a wall is refused."""
    source, text, _ = glyphs
    offset = np.arange(text.shape[1]) % pitch
    on_line, middle = offset == 0, offset == pitch // 2
    corners, cells = text[::2], text[1::2]
    known = np.empty(text.shape, bool)
    known[::2] = np.where(on_line, _among(corners, " +-|." + BLOCKS), _among(corners, IN_A_GAP + "-"))
    known[1::2] = np.where(on_line, _among(cells, IN_A_GAP + "|"), _among(cells, " *─" + BLOCKS))
    known[1::2] |= middle & _among(cells, ".·▒" + PIECES)
    blocked = _among(cells[:, middle], BLOCKS).repeat(pitch - 1, axis=1)
    known[1::2, ~on_line] &= blocked | ~_among(cells[:, ~on_line], BLOCKS)

    gaps = corners[:, ~on_line].reshape(len(corners), -1, pitch - 1)
    if ((gaps == ord("-")).any(axis=2) & ~_among(corners[:, middle], "-" + CROSSED_WALL)).any():
        source.notes.append("took a gap with no - in its middle for open")
    if known.all():
        return text
    misplaced = ~known & _among(text, "+|\t" + BLOCKS)
    glyphs.refuse(misplaced, "{} is out of line with the rest of the board. " + COLLAPSED)
    doubtful = np.empty(text.shape, bool)
    doubtful[::2] = middle & _among(corners, LIKE_LEVEL_WALLS)
    doubtful[1::2] = on_line & _among(cells, LIKE_UPRIGHT_WALLS)
    glyphs.refuse(doubtful, "{} looks like a wall, but only - and | are; write one of those, or a space")
    if len(cells) > 1 and (cells[:, on_line] == ord("|")).all():
        glyphs.refuse(~known, "{} stands in a table with a frame round each cell; save a grid without the frame")
    ignored = "".join(map(chr, np.unique(text[~known])[:20].tolist()))
    source.notes.append(f"ignored the characters {ignored!r}")
    return np.where(known, text, ord(" "))


def require_size(rows: int, columns: int) -> None:
    size_limits.require_cells(rows, columns, MAX_CELLS, "a board")


def _glyphs(source: Source, lines: list[Token], width: int) -> Glyphs:
    padded = "".join(line.text.ljust(width) for line in lines)
    codes = np.frombuffer(padded.encode("utf-32-le", "replace"), "<u4").reshape(len(lines), width)
    return Glyphs(source, codes, lambda row, column: lines[row].start + min(column, len(lines[row].text)))


def _among(glyphs: Array, characters: str) -> Mask:
    found: Mask = _table(characters).take(glyphs, mode="clip") > 0
    return found


def _pointed_at(glyphs: Array) -> Mask:
    """The gaps that the pieces in the cells point into."""
    sides = np.maximum(_table(PIECES).take(glyphs[CELLS], mode="clip"), 1) - 1
    gaps = np.zeros(glyphs.shape, bool)
    for bit, side in enumerate(SIDES):
        gaps[side] |= sides >> bit & 1 > 0
    return gaps


@cache
def _table(characters: str) -> Array:
    """Maps each code point to its place among the characters, counting from 1, or to 0 if it is not there."""
    table = np.zeros(BEYOND + 1, np.uint8)
    table[[ord(character) for character in characters]] = np.arange(1, len(characters) + 1)
    return table
