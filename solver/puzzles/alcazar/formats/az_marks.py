"""Which characters of an `.az` board mean something.

Alcazam, whose format it is, looks only for `|` on a line of corners and for `-` midway between two. We too ignore
the rest, and say so, unless a character shows that the board is damaged or looks like a wall of another kind.
"""

import re

import numpy as np

from solver.core.arrays import Array
from solver.core.source import Line, Source
from solver.puzzles.alcazar.formats.box import COLLAPSED
from solver.puzzles.alcazar.formats.glyphs import BLOCK, PIECES, among, refuse

BLOCKS = BLOCK + "Xx"
PATH = "*─│"
CROSSED_WALL, DOOR_BESIDE_BLOCK, DRAWN_DOOR_BESIDE_BLOCK = "!Dd"
IN_A_GAP = " " + PATH + CROSSED_WALL + DOOR_BESIDE_BLOCK + DRAWN_DOOR_BESIDE_BLOCK + BLOCKS
LIKE_LEVEL_WALLS, LIKE_UPRIGHT_WALLS = "=_#═━–—−", "#Il[]║┃¦"


def without_margins(source: Source, lines: list[Line]) -> list[Line]:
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


def without_ornaments(source: Source, text: Array, lines: list[Line], pitch: int) -> Array:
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
