"""What only Python can tell of an Alcazar board. `adviser.py` hooks it in; here is what the other files share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
from pysat.card import ITotalizer

from solver.board.model import Layer, Mark, Tone, spot_of
from solver.core.arrays import Ints, Mask
from solver.core.puzzle import Instance
from solver.core.words import counted
from solver.engines.sat_solver import Sat
from solver.errors import WrongAnswer
from solver.output.advice import Advice, Scene, chessboard_marks, focused
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.check import check
from solver.puzzles.alcazar.graph import NOWHERE, BoardGraph, graph_of, steps_of
from solver.puzzles.alcazar.pencil import to_board
from solver.puzzles.alcazar.text import Marks, board_text
from solver.tours.cuts import Tours
from solver.tours.search import tours_of

MOST_PICTURED = 40_000  # cells; the picture of a larger board is made from its arrays, with no marks
MOST_GAPS_NAMED = 10


def some_solutions(board: ArrayBoard, number: int) -> list[Mask]:
    """The steps of up to `number` solutions, each one checked."""
    graph = graph_of(board)
    found = [steps_of(board, graph, tour) for tour in islice(tours_of(graph), number)]
    for steps in found:
        check(board, steps)
    return found


def smallest_sets(graph: BoardGraph, edges: Ints, when_used: bool) -> Iterator[tuple[Ints, Mask]]:
    """Some edges cost something: when they are used, or else when they are not. The graph must have a tour.

    Yields each smallest set of them that a tour gets by with paying for, and such a tour.
    """
    literals: list[int] = ((edges + 1) * (1 if when_used else -1)).tolist()
    pinned = np.zeros(len(graph.ends), bool)
    pinned[edges] = True
    with Sat() as sat:
        tours = Tours(graph, sat)
        if (tour := tours.find([-literal for literal in literals], pinned)) is not None:
            yield edges[:0], tour
            return
        with ITotalizer(literals, 1, tours.formula.variables) as counter:
            sat.add(counter.cnf.clauses)
            for most in range(1, len(edges) + 1):
                if most > 1:
                    known = len(counter.cnf.clauses)
                    counter.increase(most)
                    sat.add(counter.cnf.clauses[known:])
                bound = [-counter.rhs[most]] if most < len(edges) else []
                found = False
                while (tour := tours.find(bound, pinned)) is not None:
                    paid, found = np.flatnonzero(tour[edges] == when_used), True
                    yield edges[paid], tour
                    sat.add([[-literals[index] for index in paid]])
                if found:
                    return


def fewest_to_rub_out(board: ArrayBoard) -> Mask:
    """The fewest drawn gaps that must go. The board has a solution, but none that keeps all that is drawn."""
    graph = graph_of(board.with_drawn(board.drawn & ~board.misdrawn))
    drawn = np.flatnonzero(graph.forced & (graph.gaps != NOWHERE))
    _, tour = next(smallest_sets(replace(graph, forced=graph.gaps == NOWHERE, hopeless=False), drawn, when_used=False))
    lost: Mask = board.drawn & ~graph.drawn(tour)
    if not some_solutions(board.with_drawn(board.drawn & ~lost), 1):
        raise WrongAnswer("the board is still impossible without the lines that were chosen to go")
    return lost


def rub_out(instance: Instance) -> Advice:
    """The advice for a board that has a solution, but none that keeps all that is drawn."""
    board: ArrayBoard = instance.problem
    gaps = np.flatnonzero(fewest_to_rub_out(board)).tolist()
    reason = f"The drawn path leads nowhere. Rub out {counted(len(gaps), 'line')}: "
    reason += "; ".join(board.where(gap) for gap in gaps[:MOST_GAPS_NAMED])
    if len(gaps) > MOST_GAPS_NAMED:
        reason += "; and the others that are marked"
    details = {"rub_out": [board.beside(gap) for gap in gaps]}
    return marked(Advice(instance, "impossible", reason + ".", details=details), board, gaps, wrong=True)


def with_text(advice: Advice, board: ArrayBoard, gaps: Sequence[int] = ()) -> Advice:
    """Has the advice printed in the board's own form, with its cells and some gaps marked."""
    advice.text = partial(board_text, board, None, marks=Marks(advice.cells, gaps))
    return advice


def marked(
    advice: Advice, board: ArrayBoard, gaps: Sequence[int] = (), wrong: bool = False, on_chessboard: bool = False
) -> Advice:
    """Gives the advice a board on which its cells are marked, and some gaps, which may be `wrong` steps."""
    with_text(advice, board, gaps)
    if board.cells.size <= MOST_PICTURED:
        spots = [board.spot(gap) for gap in gaps]
        steps = [Mark(Layer.STEP, spot, tone=Tone.WRONG) for spot in spots if wrong]
        shown = to_board(board).changed(steps, (Mark(Layer.GIVEN, step.spot) for step in steps))
        shown = focused(shown, [*map(spot_of, advice.cells), *(() if wrong else spots)])
        advice.scenes = [Scene("", shown.changed(chessboard_marks(shown) if on_chessboard else ()))]
    return advice
