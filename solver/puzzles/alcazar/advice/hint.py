"""What Alcazar adds to hints: a count over a region where the reasoner has no short reason, and its own output."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from solver.board.model import Board, Layer, Mark, Marks, Tone, pair_at, spot_of
from solver.core.arrays import Mask, cells_of
from solver.core.puzzle import Instance
from solver.output.advice import Advice, chessboard_marks
from solver.puzzles.alcazar.advice import some_solutions, with_text
from solver.puzzles.alcazar.board import WALL, ArrayBoard
from solver.puzzles.alcazar.graph import graph_of
from solver.puzzles.alcazar.pencil import from_board
from solver.rules.reasoning import hinting, words
from solver.rules.reasoning.slides import Argument, Hint
from solver.rules.reasoning.theory import Reason

# Each try puts a wall in the place of one step, and looks at the whole board. These limit the cells in all tries.
MOST_CELLS_COUNTED = 10_000
MOST_CELLS_SEARCHED = 1000


def by_obstacle(position: Board, solution: Marks, may_search: bool) -> Argument | None:
    """A step, with the reason why the board would be impossible with a wall in its place."""
    from solver.puzzles.alcazar.advice.obstacles import by_counting, why_impossible  # it needs scipy

    board = from_board(position)
    inner = (mark for mark in solution if position.floors_beside(mark.spot) == 2)
    missing = from_board(position.changed(inner)).drawn & ~board.drawn
    gaps = _indispensable(board, missing) if may_search else np.flatnonzero(missing).tolist()
    obstacles = {}
    for gap in islice(gaps, max(1, (MOST_CELLS_SEARCHED if may_search else MOST_CELLS_COUNTED) // board.size)):
        walled = board.with_gaps([gap], WALL)
        if obstacle := why_impossible(walled) if may_search else by_counting(walled, graph_of(walled)):
            obstacles[gap] = obstacle
    if not obstacles:
        return None
    gap, obstacle = min(obstacles.items(), key=lambda item: item[1].cells.sum())
    step, spots = Mark(Layer.STEP, board.spot(gap)), tuple(map(spot_of, cells_of(obstacle.cells)))
    places = [Mark(Layer.FOCUS, spot) for spot in spots] + (
        chessboard_marks(position) if obstacle.on_chessboard else []
    )
    return Argument(
        "search",
        f"Suppose that there were a wall {board.where(gap)}. {obstacle.words}",
        marks=(step,),
        reasons=(Reason(obstacle.words, spots),),
        where=words.place(position, spots or [step.spot]),
        places=tuple(places),
        supposed=(*places, Mark(Layer.NOTE, step.spot, "", Tone.SUPPOSED)),
    )


def _indispensable(board: ArrayBoard, missing: Mask) -> Iterator[int]:
    """Those of some steps that every solution has."""
    missing = missing.copy()
    while missing.any():
        gap = int(missing.argmax())
        missing.flat[gap] = False
        if others := some_solutions(board.with_gaps([gap], WALL), 1):
            missing &= others[0]
        else:
            yield gap


def presented(instance: Instance, hint: Hint, stage: int) -> Advice:
    """With the board in its own form, so that it can be given to `hint` again."""
    advice, position = hinting.in_words(instance, hint, stage), hint.board
    if hint.remark:
        board = from_board(position)
        advice.details |= {"rub_out": [pair_at(mark.spot) for mark in hint.wrong]} if hint.wrong else {}
        advice.details |= {"step": None, "steps": []} if advice.ok else {}
        return with_text(advice, board, [row * board.plan.shape[1] + column for _, (row, column), _, _ in hint.wrong])
    if hint.method == "reasons":
        advice.details["method"] = "supposition"
    if stage == hinting.MOVE:
        steps = [pair_at(mark.spot) for mark in hint.move if position.floors_beside(mark.spot) == 2]
        advice.details |= {"step": steps[0], "steps": steps}
        advice.details["argument"] = [_argument_fields(position, argument) for argument in hint.arguments]
        advice.after = from_board(hint.after)
    return advice


def _argument_fields(board: Board, argument: Argument) -> dict[str, Any]:
    """One step of a hint, for the JSON. A step that is argued directly has no `contradiction`."""
    spots = [spot for reason in argument.reasons for spot in reason.spots]
    failing = [mark.spot for mark in argument.supposed if mark.layer == Layer.FOCUS]
    numerals = sorted((int(mark.text), mark.spot) for mark in argument.supposed if mark.layer == Layer.NUMERAL)
    return {
        "text": argument.text,
        "chain": words.cells_at(board, [spot for _, spot in numerals] if numerals or failing else spots),
        "contradiction": words.cells_at(board, failing),
        "supposed": [pair_at(mark.spot) for mark in argument.supposed if mark.layer == Layer.STEP],
        "shut": [pair_at(mark.spot) for mark in argument.supposed or argument.marks if mark.layer == Layer.NOTE],
    }
