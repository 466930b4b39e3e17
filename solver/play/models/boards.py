"""Alcazar boards and loops. A board has the same lattice as a sheet."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from solver.board.model import Board, Layer, Mark, Marks, Spot, gap_of, spot_of
from solver.core.arrays import Mask, cells_of
from solver.core.puzzle import Instance, Style
from solver.core.source import Source
from solver.errors import InputError
from solver.play import require_size
from solver.play.models.model import Model, Reply
from solver.puzzles.alcazar import PUZZLE
from solver.puzzles.alcazar.board import CELLS, DOOR, ArrayBoard
from solver.puzzles.alcazar.formats import az, box
from solver.puzzles.alcazar.text import numeral, with_route
from solver.settings import Options
from solver.solving import commands


class Boards(Model):
    def __init__(self, options: Options, source: Source | None) -> None:
        self.options = replace(options, puzzle=str(options.puzzle).lower() if options.puzzle else None)
        self.layers = frozenset([Layer.WALL, Layer.DOOR, Layer.BLOCK, Layer.STEP])
        self.ascii = False
        if source and not box.recognises(source):
            self.ascii = self.keeps_form = az.recognises(source)
        if self.options.puzzle == "loop":  # which walls up any doors that the file has
            self.layers -= {Layer.DOOR}
            self.keeps_form &= source is None or PUZZLE.parse(source, options).loop

    def read(self, source: Source) -> Board:
        board = PUZZLE.adjust(PUZZLE.parse(source, self.options), self.options)
        height, width = board.cells.shape
        require_size(height, width)
        blocks = {Mark(Layer.BLOCK, spot_of(cell)) for cell in cells_of(~board.cells)}
        gaps = _marks(Layer.WALL, board.inner_walls) | _marks(Layer.DOOR, board.plan == DOOR)
        return Board(height, width, gaps | blocks | _marks(Layer.GIVEN, board.drawn))

    def write(self, sheet: Board, name: str) -> str:
        return self.write_drawing(sheet.bare, name)

    def read_drawing(self, sheet: Board, source: Source) -> Marks:
        drawn = PUZZLE.parse(source, self.options).drawn
        if drawn.shape != _shape(sheet):
            raise InputError("it is of another board")
        return _steps(sheet, drawn)

    def write_drawing(self, sheet: Board, name: str) -> str:
        return PUZZLE.text(self._board(sheet), None, Style(ascii=self.ascii or name.lower().endswith(".az")))

    def kind(self, sheet: Board) -> str:
        doors = (mark.spot for mark in sheet.marks if mark.layer == Layer.DOOR)
        return self.options.puzzle or ("alcazar" if 1 in map(sheet.floors_beside, doors) else "loop")

    def instance(self, sheet: Board) -> Instance:
        if not (board := self._board(sheet)).size:
            raise InputError("the board has no cell to visit")
        return Instance("<screen>", PUZZLE, board)

    def marks_of(self, problem: ArrayBoard, answer: Mask) -> Marks:
        return _marks(Layer.STEP, with_route(problem, answer).drawn)

    def drawn_answer(self, problem: ArrayBoard, sheet: Board) -> Mask:
        return problem.drawn

    def advise(self, command: str, sheet: Board) -> Reply:
        instance = self.instance(sheet.bare if command == "explain" else sheet)
        advice = commands.advise(command, instance, Options())
        drawn = _steps(sheet, advice.board.drawn)
        if command == "explain":  # it may draw what two solutions share
            return Reply(f"{advice.reason}\n{advice.notes}", _marked(advice), sketch=drawn or None)
        if command == "check":
            return Reply(advice.reason, frozenset() if advice.details.get("on_track") else _marked(advice))
        reasons = tuple(_reason(sheet, part) for part in advice.details.get("argument", ()))
        marked = frozenset() if reasons else _marked(advice)
        return Reply(advice.reason, marked, drawn, reasons=reasons)

    def _board(self, sheet: Board) -> ArrayBoard:
        cells = ~_mask(sheet, [Layer.BLOCK])[CELLS]
        walls, doors = _mask(sheet, [Layer.WALL]), _mask(sheet, [Layer.DOOR])
        return PUZZLE.adjust(
            ArrayBoard.build(cells, walls, doors, _mask(sheet, [Layer.STEP, Layer.GIVEN])), self.options
        )


def _shape(sheet: Board) -> tuple[int, int]:
    return 2 * sheet.height + 1, 2 * sheet.width + 1


def _mask(sheet: Board, layers: Iterable[Layer]) -> Mask:
    mask = np.zeros(_shape(sheet), bool)
    for mark in sheet.marks:
        if mark.layer in layers:
            mask[mark.spot] = True
    return mask


def _marks(layer: Layer, mask: Mask) -> Marks:
    return frozenset(Mark(layer, spot) for spot in cells_of(mask))


def _steps(sheet: Board, drawn: Mask) -> Marks:
    """The player's part of a drawn path."""
    return _marks(Layer.STEP, drawn & ~_mask(sheet, [Layer.GIVEN]))


def _marked(advice: Any) -> frozenset[Spot]:
    return frozenset([*map(spot_of, advice.cells), *cells_of(advice.board.mask(list(advice.gaps)))])


def _reason(sheet: Board, part: dict[str, Any]) -> Reply:
    """One part of a hint's argument, sketched on the board as it was before the hint."""
    sketch = {Mark(Layer.LABEL, spot_of(cell), numeral(index)) for index, cell in enumerate(part["chain"])}
    sketch |= {Mark(Layer.SUPPOSED, gap_of(pair)) for pair in part["supposed"]}
    sketch |= {Mark(Layer.NOTE, gap_of(pair)) for pair in part["shut"]}
    return Reply(part["text"], frozenset(map(spot_of, part["contradiction"])), sketch=sheet.drawing | sketch)
