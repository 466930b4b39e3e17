"""The text form of a board whose rules declare doors: a drawing of its walls, with a gap for each door."""

from itertools import product

from solver.board.declarations import Declarations
from solver.board.forms.blocks import Draft
from solver.board.model import MAX_CELLS, Board, Layer, Mark, Spot, cell_of, is_cell, is_corner, spot_of
from solver.core.arrays import cells_of
from solver.core.source import Source
from solver.core.spots import cells_beside
from solver.reading.doors import (
    CROSSED_WALL,
    DOOR_BESIDE_BLOCK,
    DRAWN_DOOR_BESIDE_BLOCK,
    is_az,
    is_box,
    read_az,
    read_box,
)
from solver.reading.size_limits import require_cells

CELL_WIDTH = 3  # characters


def read(source: Source, declared: Declarations) -> Draft | None:
    """None if the text is no such drawing."""
    if not (is_box(source) or is_az(source)):
        return None
    walled = (read_box if is_box(source) else read_az)(source, has_clues=bool(declared.clues))
    height, width = walled.cells.shape
    require_cells(height, width, MAX_CELLS, "a rule puzzle")
    neighbours = cells_beside(walled.cells)
    masks = {
        Layer.WALL: walled.walls & (neighbours == 2),
        Layer.DOOR: walled.doors & (neighbours == 1),
        Layer.GIVEN: walled.drawn & (neighbours > 0),
    }
    marks = [Mark(layer, spot) for layer, mask in masks.items() for spot in cells_of(mask)]
    marks += [Mark(Layer.BLOCK, spot_of(cell)) for cell in cells_of(~walled.cells)]
    clues = {spot_of(cell): clue.text for cell, clue in walled.clues.items()}
    board = Board(height, width, frozenset(marks), declared)
    return Draft(board, clues, {}, [], lambda part, spot: walled.clues[cell_of(spot)].start)


def write(board: Board) -> str | None:
    """None if a clue is too long for its cell."""
    if any(len(clue) > CELL_WIDTH for clue in board.clues.values()):
        return None
    lines = [""] * (2 * board.height + 1)
    for spot in product(range(len(lines)), range(2 * board.width + 1)):
        lines[spot[0]] += _characters(board, spot)
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _characters(board: Board, spot: Spot) -> str:
    here = board.at(spot)
    if is_corner(spot):
        return "+"
    if is_cell(spot):
        return "X" * CELL_WIDTH if Layer.BLOCK in here else here.get(Layer.CLUE, ".").center(CELL_WIDTH)
    row, column = spot
    is_upright, is_drawn = row % 2, Layer.GIVEN in here
    if not board.is_open(spot):
        wall = "|" if is_upright else "-"
        middle = CROSSED_WALL if is_drawn else wall
        return middle if is_upright else f"{wall}{middle}{wall}"
    if board.floors_beside(spot) == 1 and 0 < row < 2 * board.height and 0 < column < 2 * board.width:
        middle = DRAWN_DOOR_BESIDE_BLOCK if is_drawn else DOOR_BESIDE_BLOCK
    else:
        middle = "*" if is_drawn else " "
    return middle if is_upright else middle.center(CELL_WIDTH)
