"""Boards marked for advice, and the one warning that solving gives."""

from collections.abc import Iterable

import numpy as np

from solver.board.model import Layer, Mark, Spot, Tone, spot_of
from solver.core.arrays import Cell
from solver.core.puzzle import Instance
from solver.core.words import counted
from solver.output.advice import Advice, Scene
from solver.puzzles.alcazar.advice.search import some_solutions
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.pencil import to_board
from solver.settings import Options

MOST_MARKED = 40_000  # cells; a larger board is drawn from its arrays, with no marks


def spot_at(board: ArrayBoard, gap: int) -> Spot:
    return divmod(gap, int(board.plan.shape[1]))


def marked(
    board: ArrayBoard, cells: Iterable[Cell] = (), gaps: Iterable[int] = (), wrong: Iterable[int] = ()
) -> list[Scene]:
    if board.cells.size > MOST_MARKED:
        return []
    focus = [*map(spot_of, cells), *(spot_at(board, gap) for gap in gaps)]
    steps = [Mark(Layer.GIVEN, spot_at(board, gap)) for gap in wrong]
    marks = [
        *(Mark(Layer.FOCUS, spot) for spot in focus),
        *(Mark(Layer.STEP, step.spot, "", Tone.WRONG) for step in steps),
    ]
    return [Scene("", to_board(board).changed(marks, steps))]


def doubt(instance: Instance, options: Options) -> Advice | None:
    """A warning for whoever has typed in a level of the game, which should have only one solution."""
    board: ArrayBoard = instance.problem
    if len(solutions := some_solutions(board, 2)) < 2:
        return None
    differing = np.flatnonzero(solutions[0] != solutions[1]).tolist()
    reason = (
        f"this board has several solutions. Two of them differ at {counted(len(differing), 'marked step')}, the first "
        f"{board.where(differing[0])}. If it is a level of the game, a wall may be missing."
    )
    return Advice(instance, "solved", reason, scenes=marked(board, gaps=differing))
