"""Reads a board from a screenshot or a clean scan. No code here knows any one puzzle."""

from importlib.util import find_spec
from typing import NamedTuple

from solver.board.declarations import RANGE, Declarations
from solver.board.model import Board, Spot, cell_of, is_cell, pair_at
from solver.core.arrays import name
from solver.core.source import Source
from solver.core.words import listed
from solver.errors import InputError

DOUBTFUL = 0.5
MOST_NAMED, FEW = 12, 3
READABLE = "black", "circled", "white-circle", "black-circle"
NO_LATTICE = (
    "found no grid in this picture. It should be upright, with lines or dots that can be seen, "
    "and cells of 30 pixels or more"
)


class Scan(NamedTuple):
    board: Board
    doubts: tuple[tuple[Spot, float], ...]  # from 0 to 1, the greatest first

    @property
    def doubtful(self) -> list[Spot]:
        return sorted(spot for spot, doubt in self.doubts if doubt > DOUBTFUL)

    def warning(self, solutions: int) -> str:
        """For a puzzle that was found to have no solution or several."""
        least_sure = self.doubtful or sorted(spot for spot, doubt in self.doubts[:FEW] if doubt)
        where = f"; look at {_named(self.board, least_sure)}" if least_sure else ", though no cell was in doubt"
        return (
            f"as it was read, this puzzle has {'several solutions' if solutions else 'no solution'}, "
            f"so the picture may be misread{where}. `solve play` opens the reading to be mended"
        )


def read(source: Source, declared: Declarations) -> Scan:
    if not (source.encoded and source.encoded.colours):
        raise InputError(f"{declared.name} is read from text, or from a picture in PNG or JPEG")
    if lacking := _unreadable(declared):
        raise InputError(f"{declared.name} is not read from a picture, as it has {lacking}; give it as text")
    if not (find_spec("cv2") and find_spec("matplotlib")):
        raise InputError('reading a screenshot needs OpenCV; in the project folder, run: pip install ".[scan]"')
    from solver.scan import ink, lattice, meaning

    if not (straightened := lattice.straighten(source.encoded.colours())):
        raise InputError(NO_LATTICE)
    board, doubts = meaning.board_of(ink.Print(straightened), declared)
    scan = Scan(board, tuple(sorted(doubts.items(), key=lambda pair: -pair[1])))
    source.notes.append(f"read {board.height} × {board.width} cells from the picture")
    if scan.doubtful:
        source.notes.append(f"unsure of {_named(board, scan.doubtful)}")
    return scan


def _unreadable(declared: Declarations) -> str:
    if any(block.rstrip("?") not in ("clues", "rooms") for block in declared.blocks):
        return "clues outside its cells"
    if declared.style("grid") == "nothing":
        return "no grid"
    looks = [look for look in declared.looks if look.of == "clues"]
    drawn = {"?", "x", *(pattern for look in looks for pattern in look.patterns)}
    are_plain = all(RANGE.fullmatch(clue) or clue.isdecimal() or clue in drawn for clue in declared.clues)
    if not are_plain or declared.style("rooms") == "cages" or any(look.symbol not in READABLE for look in looks):
        return "signs other than numbers and circles"
    return ""


def _named(board: Board, spots: list[Spot]) -> str:
    def words(spot: Spot) -> str:
        if is_cell(spot):
            return f"({name(cell_of(spot))})"
        before, after = pair_at(spot)
        sides = ("left of", "right of") if spot[0] % 2 else ("above", "below")
        return f"the line {sides[0]} ({name(after)})" if after in board else f"the line {sides[1]} ({name(before)})"

    return listed(list(map(words, spots)), MOST_NAMED)
