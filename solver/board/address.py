"""puzz.link addresses, such as https://puzz.link/p?masyu/6/6/000609000020. They hold the whole puzzle."""

import re
from typing import NamedTuple

from solver.board.codecs import CODES
from solver.board.declarations import Declarations
from solver.board.forms.sheet import Sheet, Token, require_size, sheet_of
from solver.board.model import Board
from solver.core.source import WORD, Line, Source
from solver.errors import InputError

ADDRESS = re.compile(
    r"(?:^\s*|\?(?:\w+=\w*&)*)(?:m\+|p=)?(?P<name>[a-z]+)(?:_edit|_play)?/(?P<flags>(?:[a-z][^/\s]*/)*)"
    r"(?P<width>\d{1,9})/(?P<height>\d{1,9})(?:/(?P<data>[^/\s&#>)\"]*))?",
    re.IGNORECASE,
)
LOOKS = "b"  # a flag that changes only how the puzzle is drawn


class Address(NamedTuple):
    line: Line
    parts: re.Match[str]

    @property
    def name(self) -> str:
        return self.parts["name"].lower()


def find(source: Source) -> Address | None:
    """An address in a title above a grid only says where the grid is from."""
    lines = [line for line in source.lines[:20] if line.text]
    found = [Address(line, parts) for line in lines if (parts := ADDRESS.search(line.text))]
    if not found or not all(ADDRESS.search(line.text) or WORD.search(line.text) for line in lines):
        return None
    if len(found) > 1:
        raise found[1].line.error("this is a second address; keep one puzzle in a file")
    return found[0]


def read(address: Address, declared: Declarations) -> Sheet:
    assert declared.codecs
    line, parts = address
    for flag in parts["flags"].split("/"):
        if flag not in ("", LOOKS):
            message = f"{flag!r} marks a variant with other rules; take it out to solve by the usual ones"
            raise line.error(message, parts.start("flags"))
    height, width = int(parts["height"]), int(parts["width"])
    if not (height and width):
        raise line.error("the size must be at least 1 × 1", parts.start("width"))
    require_size(height, width)

    data, done, code = parts["data"] or "", 0, CODES[declared.codecs[0]]
    tokens: list[Token] = []
    while done < len(data):
        offset = parts.start("data") + done
        if len(tokens) >= height * width:
            raise line.error(f"the address goes on after its {width} × {height} cells", offset)
        if not (piece := code.piece_at(data, done)):
            raise line.error(f"{data[done:][:3]!r} is no clue in an address of {address.name}", offset)
        tokens += [Token(clue, line, offset) for clue in piece[1]]
        done += len(piece[0])
    if data and len(tokens) < height * width:
        message = f"the address ends after {len(tokens)} of its {height * width} cells; copy all of it"
        raise line.error(message, parts.end("data"))
    if surplus := next((token for token in tokens[height * width :] if token.text), None):
        raise surplus.error(f"the address goes on after its {width} × {height} cells")
    tokens = tokens or [Token("")] * (height * width)
    return sheet_of([tokens[row * width : (row + 1) * width] for row in range(height)], [])


def write(declared: Declarations, grid: Board) -> str:
    if not declared.codecs:
        raise InputError("this puzzle has no puzz.link address")
    if grid.walls or grid.holes or grid.further:
        raise InputError("a puzz.link address holds only a rectangle of clues, and this puzzle has more")
    try:
        data = CODES[declared.codecs[0]].write([grid.clues.get(cell, "") for cell in grid.cells])
    except ValueError:
        raise InputError("a puzz.link address cannot hold one of this puzzle's clues") from None
    return f"https://puzz.link/p?{declared.address_names[0]}/{grid.width}/{grid.height}/{data}"
