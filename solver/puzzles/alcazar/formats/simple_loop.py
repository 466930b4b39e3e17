"""Simple Loop puzzles, which have blocked cells and no walls: as a grid, or as a puzz.link address."""

import re

import numpy as np

from solver.core.source import Line, Source
from solver.puzzles.alcazar.board import Board
from solver.puzzles.alcazar.formats.glyphs import require_size

ADDRESS = re.compile(
    r"\?([a-z_]+)/(?:v:[^/]*/)?(\d{1,9})/(\d{1,9})/?(\w*)|^\s*(simpleloop)/(\d{1,9})/(\d{1,9})/?(\w*)", re.IGNORECASE
)
SIZE = re.compile(r"\s*([0-9]{1,9})[\s,;x×]+([0-9]{1,9})[\s,;]*", re.IGNORECASE)
SEPARATORS = " \t,;"
WITHOUT_SEPARATORS = str.maketrans("", "", SEPARATORS)


def _addresses(source: Source) -> list[tuple[Line, re.Match[str]]]:
    return [(line, found) for line in source.lines[:20] if "/" in line.text and (found := ADDRESS.search(line.text))]


def is_address(source: Source) -> bool:
    # An address in a comment or title above a grid only says where the grid is from.
    return (
        bool(_addresses(source))
        and len(source.sample.split("\n")) < 3
        and ("\n" not in source.sample or "/" in source.sample)
    )


def read_address(source: Source) -> Board:
    (line, found), *others = _addresses(source)
    if others:
        raise others[0][0].error("this is a second address; keep one puzzle in a file")
    kind, columns, rows, data = (group for group in found.groups() if group is not None)
    if kind.lower().removesuffix("_edit") != "simpleloop":
        raise line.error(f"this address is of a {kind} puzzle; only simpleloop can be read", found.start())
    height, width = int(rows), int(columns)
    require_size(height, width)
    digits, begin = -(-height * width // 5), found.end() - len(data)
    if odd := re.search("[^0-9a-vA-V]", data):
        raise line.error(f"expected a base-32 digit (0-9, a-v), but found {odd[0]!r}", begin + odd.start())
    if data and len(data) != digits:
        raise line.error(
            f"{width} × {height} cells take {digits} digits, but the address has {len(data)}; copy all of it", begin
        )
    values = np.array([int(digit, 32) for digit in data or "0" * digits], np.uint8)
    blocked = np.unpackbits(values[:, None], axis=1)[:, 3:].ravel()[: height * width]
    return Board.build(blocked.reshape(height, width) == 0)


def _size_line(source: Source) -> int | None:
    """Where the size stands, if rows of - and x follow it."""
    lines = [(index, line.text) for index, line in enumerate(source.lines[:40]) if line.text.strip(SEPARATORS)]
    for place, (index, text) in enumerate(lines):
        if SIZE.fullmatch(text):
            below = (
                "".join(text[:400] for _, text in lines[place + 1 : place + 4]).translate(WITHOUT_SEPARATORS).lower()
            )
            if 3 * (below.count("-") + below.count("x")) > 2 * len(below):
                return index
    return None


def is_grid(source: Source) -> bool:
    return _size_line(source) is not None


def read_grid(source: Source) -> Board:
    size, *lines = (line for line in source.lines[_size_line(source) :] if line.text.strip(SEPARATORS))
    height, width = map(int, re.findall("[0-9]+", size.text))
    require_size(height, width)
    rows = [line.text.translate(WITHOUT_SEPARATORS) for line in lines]
    for line, row in zip(lines, rows, strict=True):
        if odd := re.search(f"[^-xX{SEPARATORS}]", line.text):
            raise line.error(f"unknown glyph {odd[0]!r}; expected - for a cell or x for a blocked one", odd.start())
        if len(row) != width:
            raise line.error(f"this row has {len(row)} cells, but the size line says {height} rows of {width}")
    if len(rows) != height:
        cause = "the grid is cut short" if len(rows) < height else "the grid is too long"
        raise lines[-1].error(f"{cause}: it has {len(rows)} rows, but the size line says {height}")
    return Board.build(np.frombuffer("".join(rows).encode(), np.uint8).reshape(height, width) == ord("-"))
