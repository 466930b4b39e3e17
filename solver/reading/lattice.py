"""Grids that are drawn with their corners, in ASCII, box characters or dots.

All drawings get their lines here. Those with clues in the cells become tokens; those with doors go into arrays.
"""

import os
import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from solver.core.source import COMMENT, WORD, Source
from solver.reading.page import VISIBLE, Cells, IsRow, Page, Token, is_caption

LEVEL, UPRIGHT, HEAVY = "-=─━═╌┄", "|│┃║╎┆", "=━═┃║"
JOINTS = "+" + "".join(map(chr, [*range(0x250C, 0x254C), *range(0x2552, 0x2571), *range(0x2574, 0x2580)]))
DOTS = "+.·•∙●*o"
BLANK, BLOCK = "▒░▓·", "█"
TOP = rf"(?m)^[ \t]*[+┌┏╔╭][{LEVEL}][{LEVEL}{JOINTS}]*[+┐┓╗╮][ \t]*$"
DOTTED = rf"(?m)^[ \t]*(([{DOTS}])( +)(?:\2\3)*\2)[ \t]*$"
COLLAPSED = "If it was copied from a web page, runs of spaces may have collapsed; copy it again from the page's source"

Spot = tuple[int, int]


class Lattice(NamedTuple):
    cells: Cells
    walls: dict[Spot, Token]  # by their places among the (2H+1) × (2W+1) cells, gaps and corners


def drawn_lines(source: Source, is_frame: IsRow, has_doors: bool) -> list[Token]:
    """The lines of a drawing, without its titles, comments and captions, its trailing spaces and its indentation."""
    page = Page(source, filled=VISIBLE)
    page.take_titles(lambda line: is_frame(line) and not _is_comment(line) and not _is_worded(line))
    if re.fullmatch(r"\s*[-─═]+\s*\n\s*[-+╔].*", "\n".join(page.first(2))):  # a rule under the title
        page.take_top()
    # Beside a door, a row that is cut short may have nothing of the frame.
    page.take_captions(lambda line: (is_frame(line) or (has_doors and not is_caption(line))) and not _is_comment(line))
    page.narrow(page.start, page.end)
    lines = [Token(text.rstrip(), start) for text, start in page.rows(_is_comment)]
    margin = len(os.path.commonprefix([text[: -len(text.lstrip())] for text, _ in lines if text]))
    return [Token(text[margin:], start + min(margin, len(text))) for text, start in lines]


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "%", "//"))


def _is_worded(line: str) -> bool:
    """Whether a line is a title such as `--- Level 3 ---`, rather than a row of the drawing with a note beside it."""
    return bool(WORD.search(line)) and not re.search(r"(\+[- ]{3}){2}\+|^\s*(\+[- ]{3}\+\s|[|║╔╠╣])", line)


def require_shape(
    source: Source, lines: list[Token], width: int, may_stop: Callable[[int], bool] = lambda row: False
) -> None:
    """Refuse a drawing unless it has 2H+1 lines of one width. `may_stop` says whether a line may be shorter."""
    for row, (text, start) in enumerate(lines):
        if len(text) > width or (len(text) < width and not may_stop(row)):
            cause = COLLAPSED if len(text) < width or " " in lines[0].text else "Take off what is too much"
            cause = "Is the drawing cut short?" if row == len(lines) - 1 and len(text) < width else cause
            message = f"this line is {len(text)} characters wide, but the drawing is {width}. {cause}"
            raise source.error(message, start + min(len(text), width))
    if len(lines) % 2 == 0 or len(lines) < 3 or width < 3:
        message = f"the drawing is cut short: it has {len(lines)} lines, but H rows of cells take 2H+1"
        raise source.error(f"{message}. Copy all of it", lines[-1].start)


def read_lattice(source: Source) -> Lattice | None:
    """The cells and walls of a framed or dotted drawing, or None if the text is no such drawing."""
    if top := re.search(TOP, source.text):
        below = [text for text in source.text[top.end() :].split("\n", 8) if text.strip()]
        if len(below) < 2 or not re.search(r"[\w.]", below[1]):  # else these are boxes of several rows, or a table
            return _framed(source)
    dots = re.search(DOTTED, source.text)
    return _dotted(source, dots) if dots and _is_dotted(source.text[dots.start() :], dots[0].rstrip()) else None


def _framed(source: Source) -> Lattice:
    lines = drawn_lines(source, lambda line: line.lstrip()[0] in UPRIGHT + JOINTS, has_doors=False)
    lines = [line for line in lines if line.text]
    require_shape(source, lines, len(lines[0].text))
    for row, (text, start) in enumerate(lines):
        side = f"[^{UPRIGHT}{JOINTS}]"
        if gap := re.search(f"^{side}|{side}$" if 0 < row < len(lines) - 1 else f"[^{LEVEL}{JOINTS}]", text):
            raise source.error("the border has a gap here; close it with | or -", start + gap.start())
    return _lattice(source, lines, _borders(lines))


def _is_dotted(text: str, dots: str) -> bool:
    """Whether a text has rows of dots alone, with a clue somewhere between them and none below a dot."""
    lines = [line.rstrip() for line in text.split("\n")]
    between = [line for line in lines[: len(lines) - lines[::-1].index(dots)] if line != dots]
    columns = [found.start() for found in VISIBLE.finditer(dots)]
    has_clues = any(between) or (bool(between) and dots.strip()[0] != ".")
    return has_clues and not any(line[column : column + 1].strip() for line in between for column in columns)


def _dotted(source: Source, dots: re.Match[str]) -> Lattice:
    page, corners = Page(source, filled=VISIBLE), dots[0].rstrip()
    page.take_prose(lambda line: not COMMENT.match(line) and not re.search(r"[^\W\d_]{2}|^[\s=-]+$", line))
    rows = [line for line in page.rows(COMMENT.match) if line.text.strip()]
    lines: list[Token] = []
    for text, start in rows:
        is_dots = text.rstrip() == corners
        if is_dots and len(lines) % 2:  # a row without clues
            lines.append(Token(" " * len(corners), start))
        if (
            is_dots == len(lines) % 2
            or len(text.rstrip()) > len(corners)
            or text[: len(corners) - len(dots[1])].strip()
        ):
            raise source.error("expected rows of dots, with at most one line of clues between two of them", start)
        lines.append(Token(text.ljust(len(corners)), start))
    if len(lines) % 2 == 0:
        raise source.error("the grid is cut short: it should end with a row of dots", lines[-1].start)
    return _lattice(source, lines, [found.start() for found in VISIBLE.finditer(corners)])


def _borders(lines: list[Token]) -> list[int]:
    """The offsets in a line at which cells begin and end."""
    width = len(lines[0].text)
    marks = {found.start() for line in lines for found in re.finditer(f"[{JOINTS}{UPRIGHT}]", line.text)}
    corners = sorted({found.start() for line in lines[::2] for found in re.finditer(f"[{JOINTS}·]", line.text)})
    if lines[0].text[0] == "+" and len(corners) > 2:
        return corners
    # Corners may be left out. Then the cells are the narrowest that have the marks on their borders, and no clue.
    clues = {found.start() for line in lines[1::2] for found in re.finditer(f"[^ {UPRIGHT}]", line.text)}
    for pitch in range(2, width):
        borders = range(0, width, pitch)
        if marks.union(corners).issubset(borders) and clues.isdisjoint(borders):
            return list(borders)
    return corners


def _lattice(source: Source, lines: list[Token], borders: list[int]) -> Lattice:
    cells = [[_content(source, line, left, right) for left, right in pairwise(borders)] for line in lines[1::2]]
    walls = {}
    for row, (text, start) in enumerate(lines[1:-1], 1):
        if row % 2:
            gaps, glyphs = [(2 * column, at, at + 1) for column, at in enumerate(borders)][1:-1], UPRIGHT
        else:
            gaps, glyphs = [(2 * column + 1, at + 1, end) for column, (at, end) in enumerate(pairwise(borders))], LEVEL
        for column, left, right in gaps:
            if odd := re.search(f"[^{glyphs} {BLOCK}]", text[left:right]):
                message = f"found {odd[0]!r} between two cells; expected a space or {glyphs[0]}"
                raise source.error(message, start + left + odd.start())
            if wall := text[left:right].strip():
                walls[row, column] = Token(wall[0], start + left)
    return Lattice(cells, walls)


def _content(source: Source, line: Token, left: int, right: int) -> Token:
    inside = line.text[left + 1 : right]
    if odd := re.search(rf"[{UPRIGHT}]|(?<=\S) +\S", inside):
        message = "expected one clue in this cell, and walls only below the corner marks"
        raise source.error(message, line.start + left + odd.end())
    text = inside.strip(" " + BLANK)
    return Token(BLOCK if text.startswith(BLOCK) else text, line.start + right - len(inside.lstrip()))
