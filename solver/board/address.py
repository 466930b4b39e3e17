"""puzz.link addresses, such as https://puzz.link/p?masyu/6/6/000609000020. They hold the whole puzzle."""

import re
from collections import Counter
from typing import NamedTuple

from solver.board.codecs import CODECS, Codec, Stream
from solver.board.declarations import Declarations, all_bundled
from solver.board.model import MAX_CELLS, Board
from solver.core.source import WORD, Line, Source
from solver.errors import InputError
from solver.reading import size_limits

ADDRESS = re.compile(
    r"(?:^\s*|\?(?:\w+=\w*&)*)(?:m\+|p=)?(?P<name>[a-z]+(?:-[a-z]+|\d)?)(?:_edit|_play)?/(?P<flags>(?:[a-z][^/\s]*/)*)"
    r"(?P<width>\d{1,9})/(?P<height>\d{1,9})/?(?P<data>[^\s&#>)\"]*)",
    re.IGNORECASE,
)
HEAD = 4000  # characters
LOOKS = "b"  # a flag that changes only how the puzzle is drawn
AFTERWARDS = r"[/.,;!'\]]*"  # as at the end of a sentence
VARIANT = "{!r} marks a variant with other rules; take it out to solve by the usual ones"


class Address(NamedTuple):
    line: Line
    parts: re.Match[str]

    @property
    def name(self) -> str:
        return self.parts["name"].lower()


def find(source: Source) -> Address | None:
    """An address in a title above a grid only says where the grid is from."""
    if not re.search(r"/\d+/\d", source.text[:HEAD]) or source.text.strip().count("\n") > HEAD:
        return None
    found = [Address(line, parts) for line in source.lines if (parts := ADDRESS.search(line.text))]
    others = [line for line in source.lines if line.text.strip(" \t=_~") and not WORD.search(line.text[:HEAD])]
    others = [line for line in others if not ADDRESS.search(line.text) and not re.fullmatch(r"\s*-{3,}", line.text)]
    if not found or len(others) > 1 or (others and found[0].line.text.lstrip().startswith("#")):
        return None
    if len(found) > 1:
        raise found[1].line.error("this is a second address; keep one puzzle in a file")
    if others:
        raise others[0].error("this line is neither the address nor a title; keep one puzzle in a file")
    return found[0]


def read(address: Address, declared: Declarations) -> Board:
    height, width, stream = opened(address, declared)
    codecs = [CODECS[name] for name in declared.codecs]
    margin = sum(codec.margin for codec in codecs)
    size_limits.require_cells(height + margin, width + margin, MAX_CELLS)
    board = Board(height + margin, width + margin, declared=declared)
    if not re.fullmatch("/*", stream.rest):  # as in the address of a new, empty board
        for codec in codecs:
            if stream.rest.strip("/") or not _is_optional(codec, declared):
                board = codec.read(stream, board)
    close(stream, height, width)
    return board


def opened(address: Address, declared: Declarations) -> tuple[int, int, Stream]:
    """The rows, the columns, and the rest of an address that is of this puzzle and no variant."""
    line, parts = address
    if address.name not in declared.address_names:
        raise line.error(f"this address is of a {address.name} puzzle{instead(address.name, declared)}", parts.start(1))
    for flag in parts["flags"].split("/"):
        if flag not in ("", LOOKS):
            raise line.error(VARIANT.format(flag), parts.start("flags"))
    height, width = int(parts["height"]), int(parts["width"])
    if not (height and width):
        raise line.error("the size must be at least 1 × 1", parts.start("width"))
    return height, width, Stream(line, *parts.span("data"))


def close(stream: Stream, height: int, width: int) -> None:
    if not re.fullmatch(AFTERWARDS, stream.rest):
        raise stream.error(f"the address goes on after its {width} × {height} cells")


def instead(name: str, declared: Declarations) -> str:
    """The end of a sentence that says of which other puzzle an address or a file is."""
    if name == "simpleloop" or any(name in other.address_names for other in all_bundled().values()):
        return f", not of {declared.name}"
    return ", whose rules are not known here; `solve puzzles` lists those that are"


def write(board: Board) -> str:
    """Of the puzzle alone, without any drawing."""
    board, declared = board.bare, board.declared
    if not declared.codecs:
        raise InputError(f"{declared.name} has no puzz.link address")
    codecs = [CODECS[name] for name in declared.codecs]
    margin = sum(codec.margin for codec in codecs)
    try:
        data = "".join(codec.write(board) for codec in codecs if board.clues or not _is_optional(codec, declared))
        link = f"https://puzz.link/p?{declared.address_names[0]}/{board.width - margin}/{board.height - margin}/{data}"
        found = find(Source("", link))
        assert found
        kept = read(found, declared)
    except ValueError:
        raise InputError("a puzz.link address cannot hold one of this puzzle's clues") from None
    if lost := _lost(board, kept):
        raise InputError(f"a puzz.link address of {declared.name} cannot hold this puzzle's {lost[0]}")
    return link


def _is_optional(codec: Codec, declared: Declarations) -> bool:
    """Clues in cells that the text file may leave out, after others that it may not."""
    return codec is CODECS["numbers"] and "clues?" in declared.blocks and len(declared.codecs) > 1


def _lost(board: Board, kept: Board) -> list[str]:
    """What did not come back. Marks are only counted, as a room's clue moves to its first cell."""
    layers = Counter(mark.layer for mark in board.marks) - Counter(mark.layer for mark in kept.marks)
    lost = [f"{layer} marks" for layer in layers] + ["further facts"] * bool(board.further)
    for name, value in board.constants.items():
        only_the_size = name in board.declared.size_constants and name not in kept.constants
        if value not in (("0", str(board.height)) if only_the_size else (kept.constants.get(name),)):
            lost.append(f"constant {name}")
    return lost
