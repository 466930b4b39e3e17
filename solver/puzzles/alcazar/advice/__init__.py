"""What `check`, `hint` and `explain` say of an Alcazar board. Here is what they share: two questions, and a picture."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np
from pysat.card import ITotalizer

from solver.board.model import Layer, Mark, Tone, spot_of
from solver.core.arrays import Ints, Mask
from solver.engines.sat_solver import Sat
from solver.output.advice import Advice, Scene, coloured, focused
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.check import check
from solver.puzzles.alcazar.graph import BoardGraph, graph_of, steps_of
from solver.puzzles.alcazar.pencil import to_board
from solver.puzzles.alcazar.text import Marks, board_text
from solver.tours.cuts import Tours
from solver.tours.search import tours_of

MOST_PICTURED = 40_000  # cells; the picture of a larger board is made from its arrays, with no marks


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


def marked(
    advice: Advice, board: ArrayBoard, gaps: Sequence[int] = (), wrong: bool = False, argument: str = ""
) -> Advice:
    """Gives the advice a board on which its cells are marked, and some gaps, which may be `wrong` steps."""
    advice.text = partial(board_text, board, None, marks=Marks(advice.cells, gaps))
    if board.cells.size <= MOST_PICTURED:
        spots = [board.spot(gap) for gap in gaps]
        steps = [Mark(Layer.STEP, spot, tone=Tone.WRONG) for spot in spots if wrong]
        shown = to_board(board).changed(steps, (Mark(Layer.GIVEN, step.spot) for step in steps))
        shown = focused(shown, [*map(spot_of, advice.cells), *(() if wrong else spots)])
        advice.scenes = [Scene("", coloured(shown, argument))]
    return advice
