"""puzz.link addresses, such as https://puzz.link/p?masyu/6/6/000609000020. They hold the whole puzzle."""

import re
from math import isqrt
from typing import NamedTuple

from solver.board.codecs import CODECS, Stream
from solver.board.declarations import ADDRESS_NAME, Declarations, all_bundled
from solver.board.model import MAX_CELLS, Board, Layer, Mark, Marks, cell_of, is_cell
from solver.core.arrays import name as cell_name
from solver.core.source import WORD, Line, Source
from solver.errors import InputError
from solver.reading import size_limits

ADDRESS = re.compile(
    rf"(?:^\s*|\?(?:\w+=\w*&)*)(?:m\+|p=)?(?P<name>{ADDRESS_NAME})(?:_edit|_play)?/(?P<flags>(?:[a-z][^/\s]*/)*)"
    r"(?P<width>\d{1,9})/(?P<height>\d{1,9})/?(?P<data>[^\s&#>)\"]*)",
    re.IGNORECASE,
)
HEAD_CHARACTERS = 4000  # An address must begin within this much of the text.
LOOKS = "b"  # a flag that changes only how the puzzle is drawn
AFTERWARDS = r"[/.,;!'\]]*"  # as at the end of a sentence
VARIANT = "{!r} marks a variant with other rules; take it out to solve by the usual ones"
OTHER_BOXES = "puzz.link has other boxes in a grid of this size"


class Address(NamedTuple):
    line: Line
    parts: re.Match[str]

    @property
    def name(self) -> str:
        return self.parts["name"].lower()


def find(source: Source) -> Address | None:
    """The address that a text consists of, if any. One in a title above a grid only says where the grid is from."""
    if not re.search(r"/\d+/\d", source.text[:HEAD_CHARACTERS]) or source.text.strip().count("\n") > HEAD_CHARACTERS:
        return None
    found = [Address(line, parts) for line in source.lines if (parts := ADDRESS.search(line.text))]
    others = [
        line for line in source.lines if line.text.strip(" \t=_~") and not WORD.search(line.text[:HEAD_CHARACTERS])
    ]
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
    margin = _margin(declared)
    size_limits.require_cells(height + margin, width + margin, MAX_CELLS)
    board = Board(height + margin, width + margin, declared=declared)
    for name in declared.codecs:
        if stream.rest.strip("/") or not _is_optional(name, declared):
            board = CODECS[name].read(stream, board)
    close(stream, height, width)
    return board


def opened(address: Address, declared: Declarations) -> tuple[int, int, Stream]:
    """The rows, the columns and the data of an address. One of another puzzle, or of a variant, is refused."""
    line, parts = address
    if address.name not in declared.address_names:
        raise line.error(f"this address is of a {address.name} puzzle{instead(address.name, declared)}", parts.start(1))
    for flag in parts["flags"].split("/"):
        if flag not in ("", LOOKS) and f"{address.name}/{flag}" not in declared.address_names:
            raise line.error(VARIANT.format(flag), parts.start("flags"))
    height, width = int(parts["height"]), int(parts["width"])
    if not (height and width):
        raise line.error("the size must be at least 1 × 1", parts.start("width"))
    return height, width, Stream(line, *parts.span("data"), is_blank=not parts["data"].strip("/"))


def close(stream: Stream, height: int, width: int) -> None:
    if not re.fullmatch(AFTERWARDS, stream.rest):
        raise stream.error(f"the address goes on after its {width} × {height} cells")


def instead(name: str, declared: Declarations) -> str:
    """The end of a sentence that says of which other puzzle an address or a file is."""
    if name == "simpleloop" or any(name in other.address_names for other in all_bundled().values()):
        return f", not of {declared.name}"
    return ", whose rules are not known here; `solve puzzles` lists those that are"


def write(board: Board) -> str:
    """The address of the puzzle, without any drawing. A puzzle that it cannot hold exactly is refused."""
    board, declared = board.bare, board.declared
    if not declared.codecs:
        raise InputError(f"{declared.name} has no puzz.link address")
    if has_other_boxes(board):
        raise InputError(f"a puzz.link address cannot hold this puzzle: {OTHER_BOXES}")
    size = f"{board.width - _margin(declared)}/{board.height - _margin(declared)}"
    has = {"numbers": board.clues, "borders": board.layer(Layer.BORDER), "blocked": board.holes}
    needed = [name for name in declared.codecs if not _is_optional(name, declared) or has[name]]
    try:
        data = "".join(CODECS[name].write(board) for name in needed)
        link = f"https://puzz.link/p?{declared.address_names[0]}/{size}/{data}"
        found = find(Source("", link))
        assert found
        kept = read(found, declared)
    except ValueError:
        raise InputError("a puzz.link address cannot hold one of this puzzle's clues") from None
    if lost := _lost(board, kept):
        raise InputError(f"a puzz.link address of {declared.name} cannot hold this puzzle's {lost[0]}")
    return link


def has_other_boxes(board: Board) -> bool:
    """Whether puzz.link would divide a grid of this size into other boxes than the rules are given."""
    side = board.height
    return board.declared.boxes and side > 3 and side not in (6, isqrt(side) ** 2)


def _margin(declared: Declarations) -> int:
    return sum(CODECS[name].margin for name in declared.codecs)


def _is_optional(codec: str, declared: Declarations) -> bool:
    """Whether an address may end before a codec. It does where the puzzle has nothing for that codec to hold."""
    optional = {"numbers": "clues?" in declared.blocks, "borders": "rooms" not in declared.blocks, "blocked": True}
    return codec == declared.codecs[-1] != declared.codecs[0] and optional.get(codec, False)


def _lost(board: Board, kept: Board) -> list[str]:
    """What differs between a puzzle and the one that is read from its address, in words."""
    changed = sorted(_as_addressed(board) ^ kept.marks)
    lost = [_in_words(board, mark) for mark in changed[:1]] + ["further facts"] * bool(board.further)
    if len(board.clues) > len(kept.clues) and not changed:
        lost.append("second clue in a room")
    for name, value in board.constants.items():
        only_the_size = name in board.declared.size_constants and name not in kept.constants
        if value not in (("0", str(board.height)) if only_the_size else (kept.constants.get(name),)):
            lost.append(f"constant {name}")
    return lost


def _as_addressed(board: Board) -> Marks:
    """An address that has a number for each room puts it in the room's first cell, which changes nothing."""
    if "room-numbers" not in board.declared.codecs:
        return board.marks
    return board.with_clues({board.rooms[cell]: clue for cell, clue in board.clues.items()}).marks


def _in_words(board: Board, mark: Mark) -> str:
    if mark.layer == Layer.CLUE and is_cell(mark.spot) and board.covers(mark.spot):
        return f"clue at {cell_name(cell_of(mark.spot))}"
    return f"{mark.layer} marks"
