"""Alcazar's arrays as a `Board`, which has the same lattice, and back."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from solver.board.declarations import bundled
from solver.board.model import Board, Layer, Mark, spot_of
from solver.core.arrays import Mask, cells_of
from solver.core.spots import CELLS
from solver.puzzles.alcazar.board import DOOR, ArrayBoard
from solver.puzzles.alcazar.text import with_route

if TYPE_CHECKING:
    from solver.rules.rules import Rules

ALCAZAR = bundled("alcazar")
LOOP = ALCAZAR._replace(
    name="loop",
    title="Simple Loop",
    task="Draw one loop through the centres of cells, across and down, that visits every white cell exactly once. "
    "It crosses no wall.",
    codecs=("blocked",),
    address_names=("simpleloop",),
)


def to_board(arrays: ArrayBoard, steps: Mask | None = None) -> Board:
    """The steps that the puzzle's own file has become givens, and the rest of an answer becomes the drawing."""
    masks = {Layer.WALL: arrays.inner_walls, Layer.DOOR: arrays.plan == DOOR, Layer.GIVEN: arrays.drawn}
    if steps is not None:
        masks[Layer.STEP] = with_route(arrays, steps).drawn & ~arrays.drawn
    marks = [Mark(layer, spot) for layer, mask in masks.items() for spot in cells_of(mask)]
    marks += [Mark(Layer.BLOCK, spot_of(cell)) for cell in cells_of(~arrays.cells)]
    height, width = arrays.cells.shape
    return Board(height, width, frozenset(marks), LOOP if arrays.loop else ALCAZAR)


def from_board(board: Board) -> ArrayBoard:
    """The arrays do not tell the given steps from the player's: both count as drawn."""

    def mask(*layers: Layer) -> Mask:
        spots = np.zeros((2 * board.height + 1, 2 * board.width + 1), bool)
        for layer in layers:
            for mark in board.layer(layer):
                spots[mark.spot] = True
        return spots

    cells = ~mask(Layer.BLOCK)[CELLS]
    return ArrayBoard.build(cells, mask(Layer.WALL), mask(Layer.DOOR), mask(Layer.GIVEN, Layer.STEP))


@cache
def pencil_rules() -> "Rules":
    from solver.rules.rules import bundled_rules

    return bundled_rules("alcazar")
