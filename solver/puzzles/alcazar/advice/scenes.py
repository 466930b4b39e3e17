"""Boards marked for advice, and the one warning that solving gives."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from solver.board.model import Layer, Mark, Spot, Tone, spot_of
from solver.core.puzzle import Instance
from solver.core.words import counted
from solver.output.advice import Advice, Scene, coloured, focused
from solver.puzzles.alcazar.advice.search import some_solutions
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.pencil import to_board
from solver.puzzles.alcazar.text import Marks, board_text
from solver.settings import Options

MOST_PICTURED = 40_000  # cells; the picture of a larger board is made from its arrays, with no marks


def spot_at(board: ArrayBoard, gap: int) -> Spot:
    return divmod(gap, int(board.plan.shape[1]))


def marked(
    advice: Advice, board: ArrayBoard, gaps: Sequence[int] = (), wrong: bool = False, argument: str = ""
) -> Advice:
    """Gives the advice a board on which its cells are marked, and some gaps, which may be `wrong` steps."""
    advice.text = partial(board_text, board, None, marks=Marks(advice.cells, gaps))
    if board.cells.size <= MOST_PICTURED:
        spots = [spot_at(board, gap) for gap in gaps]
        steps = [Mark(Layer.STEP, spot, tone=Tone.WRONG) for spot in spots if wrong]
        shown = to_board(board).changed(steps, (Mark(Layer.GIVEN, step.spot) for step in steps))
        shown = focused(shown, [*map(spot_of, advice.cells), *(() if wrong else spots)])
        advice.scenes = [Scene("", coloured(shown, argument))]
    return advice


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
    return marked(Advice(instance, "solved", reason), board, differing)
