"""Reads a board from a screenshot or a photograph. No code here knows any one puzzle.

| Step | Module |
|---|---|
| Find the grid | `lattice` |
| Make it square and evenly lit | `straighten` |
| Measure its lines, colours and signs | `ink`, `digits` |
| List what they may mean, with costs | `meaning`, `readings` |
| Let the rules choose a reading | `verdict` |
"""

from importlib.util import find_spec

from solver.board.declarations import RANGE, Declarations
from solver.board.model import Board
from solver.core.arrays import Array
from solver.core.source import Source
from solver.errors import InputError
from solver.scan.readings import Readings
from solver.scan.verdict import Scan, SolutionCounter, has_possible_shape, judged

__all__ = ["Scan", "read"]

READABLE_LOOKS = "black", "circled", "white-circle", "black-circle"
NO_GRID = "found no grid in this picture. It needs lines or dots that can be seen, and cells of 30 pixels or more"


def read(source: Source, declared: Declarations, count_solutions: SolutionCounter) -> Scan:
    if not (source.encoded and source.encoded.colours):
        raise InputError(f"{declared.name} is read from text, or from a picture in PNG or JPEG")
    if obstacle := _obstacle(declared):
        raise InputError(f"{declared.name} is not read from a picture, as it has {obstacle}; give it as text")
    if not find_spec("cv2"):
        raise InputError('reading a picture needs OpenCV; in the project folder, run: pip install ".[scan]"')
    scan = judged(_readings(source.encoded.colours(), declared), count_solutions)
    source.notes.append(f"read {scan.board.height} × {scan.board.width} cells from the picture")
    source.notes.extend(filter(None, [scan.remark, scan.refusal]))
    return scan


def _readings(image: Array, declared: Declarations) -> Readings:
    from solver.scan.lattice import find_grids
    from solver.scan.meaning import readings_of
    from solver.scan.straighten import straighten

    if not (grids := find_grids(image)):
        raise InputError(NO_GRID)
    straightened = (straighten(image, grid) for grid in grids)
    possible = (each for each in straightened if has_possible_shape(Board(*each.shape, declared=declared)))
    return readings_of(next(possible, None) or straighten(image, grids[0]), declared)


def _obstacle(declared: Declarations) -> str:
    """What a puzzle has that cannot be read from a picture, if anything."""
    if declared.has("across") or declared.has("down"):
        return "clues on the sides of its cells"
    if any(block.rstrip("?") not in ("clues", "rooms") for block in declared.blocks):
        return "clues outside its cells"
    if declared.style("grid") == "nothing":
        return "no grid"
    looks = [look for look in declared.looks if look.of == "clues"]
    drawn = {"?", "x", *(pattern for look in looks for pattern in look.patterns)}
    are_plain = all(RANGE.fullmatch(clue) or clue.isdecimal() or clue in drawn for clue in declared.clues)
    if not are_plain or declared.style("rooms") == "cages" or any(look.symbol not in READABLE_LOOKS for look in looks):
        return "signs other than numbers and circles"
    return ""
