"""Simple Loop as puzz.link has it: an address, or a file saved in the `pzprv3` format."""

import re

import numpy as np

from solver.core.arrays import Array
from solver.core.source import Line, Source
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.formats.glyphs import require_size

ADDRESS = re.compile(
    r"(?:\?(?:\w+=\w*&)*|^\s*(?=simpleloop))(?P<kind>[a-z]+)(?:_edit|_play)?/(?:[a-z][^/\s]*/)*"
    r"(?P<width>\d{1,9})/(?P<height>\d{1,9})/?(?P<data>\w*)",
    re.IGNORECASE,
)
FILE = re.compile(r"(?:^|[?&])pzprv3(?:\.\d+)?[ \t]*[\n/]", re.MULTILINE)
READ = "simpleloop, slither, masyu, yajilin, numlin, nurikabe and hitori"
HEAD = 4000  # characters


def is_address(source: Source) -> bool:
    """An address in a comment or title above a grid only says where the grid is from."""
    if "/" not in source.text[:HEAD] or not any(map(ADDRESS.search, source.text[:HEAD].split("\n"))):
        return False
    rows = source.sample.split("\n")
    return len(rows) < 3 and (len(rows) < 2 or "/" in source.sample)


def read_address(source: Source) -> ArrayBoard:
    (line, found), *others = [(line, found) for line in source.lines if (found := ADDRESS.search(line.text))]
    if others:
        raise others[0][0].error("this is a second address; keep one puzzle in a file")
    for other in source.lines:
        if other is not line and re.fullmatch(r"[\W\d]*\d[\W\d]*", other.text[:400]):
            raise other.error("this line is neither the address nor a title; keep one puzzle in a file")
    if found["kind"].lower() != "simpleloop":
        raise line.error(f"this address is of a {found['kind']} puzzle; those of {READ} can be read", found.start())
    height, width, data = int(found["height"]), int(found["width"]), found["data"]
    require_size(height, width)
    digits, begin = -(-height * width // 5), found.start("data")
    if odd := re.search("[^0-9a-vA-V]", data):
        raise line.error(f"expected a base-32 digit (0-9, a-v), but found {odd[0]!r}", begin + odd.start())
    if data and len(data) != digits:
        raise line.error(
            f"{width} × {height} cells take {digits} digits, but the address has {len(data)}; copy all of it", begin
        )
    if sum(bool(other.text) for other in source.lines) > 1:
        source.skipped.append("the text round the address")
    values = np.array([int(digit, 32) for digit in data or "0" * digits], np.uint8)
    blocked = np.unpackbits(values[:, None], axis=1)[:, 3:].ravel()[: height * width]
    return ArrayBoard.build(blocked.reshape(height, width) == 0)


def is_file(source: Source) -> bool:
    return bool(FILE.search(source.text, 0, HEAD))


def read_file(source: Source) -> ArrayBoard:
    """The kind, the rows, the columns and the cells; then the player's lines, across and down. A / may end a line."""
    lines = _lines(source)
    if len(lines) < 4:
        raise lines[-1].error("the file is cut short: the kind, the rows and the columns should follow pzprv3")
    kind, *size = lines[1:4]
    if kind.text.lower() != "simpleloop":
        raise kind.error(
            f"this file is of a {kind.text[:20]} puzzle; only simpleloop is read from pzprv3. Give its address"
        )
    for line in size:
        if not re.fullmatch("[1-9][0-9]{0,8}", line.text):
            raise line.error("expected the number of rows, and below it the number of columns")
    height, width = (int(line.text) for line in size)
    require_size(height, width)

    rest = lines[4:]
    cells = _section(rest, lines[-1], (height, width), (".", "*", "#")) == "."
    drawn = np.zeros((2 * height + 1, 2 * width + 1), bool)
    for gaps in (drawn[1::2, 2:-1:2], drawn[2:-1:2, 1::2]) if rest else ():
        marks = _section(rest, lines[-1], gaps.shape, ("0", "1", "-1"))
        gaps[:] = marks == "1"
        if (marks == "-1").any() and "the crosses" not in source.skipped:
            source.skipped.append("the crosses")
    if rest:
        raise rest[0].error(f"the file goes on after its {height} × {width} cells and their lines")
    return ArrayBoard.build(cells, drawn=drawn)


def _lines(source: Source) -> list[Line]:
    """From pzprv3 up to the notes on the author and the history of moves."""
    start = source.text.index("pzprv3")
    first = source.line_at(start)
    if first > source.lines[0].number:
        source.skipped.append("the title")
    body = re.split(r"info:\{|history:\{|__HISTORY__|\nhttps?:", source.text[start:])[0].replace("%20", " ")
    return [
        Line(number, part.strip())
        for number, text in enumerate(body.split("\n"), first)
        for part in text.split("/")
        if part.strip()
    ]


def _section(lines: list[Line], last: Line, shape: tuple[int, ...], known: tuple[str, ...]) -> Array:
    """Take some rows off the front of `lines`."""
    height, width = shape if shape[1] else (0, 0)
    if len(lines) < height:
        raise last.error(f"the file is cut short: {height} rows of {width} are due, but {len(lines)} are left")
    rows = [line.text.split() for line in lines[:height]]
    for line, row in zip(lines, rows, strict=False):
        if len(row) != width or not set(row) <= set(known):
            raise line.error(f"expected {width} of {' '.join(known)} in this row, parted by spaces")
    del lines[:height]
    return np.array(rows, str).reshape(shape)
