"""For a player in the middle of a board: is the path right, and what comes next?"""

from dataclasses import replace

import numpy as np

from solver.core.arrays import Mask, name
from solver.core.puzzle import Instance
from solver.core.words import counted
from solver.errors import WrongAnswer
from solver.puzzles.alcazar.advice.deduce import CLOSED, OPEN, Deduction
from solver.puzzles.alcazar.advice.marked import BoardAdvice
from solver.puzzles.alcazar.advice.search import smallest_sets, some_solutions
from solver.puzzles.alcazar.board import DOOR, PASSAGE, WALL, Board
from solver.puzzles.alcazar.check import check
from solver.puzzles.alcazar.graph import NOWHERE, BoardGraph, graph_of
from solver.puzzles.alcazar.text import with_route
from solver.settings import Options


def judge(instance: Instance, options: Options) -> BoardAdvice:
    board: Board = instance.problem
    try:
        check(board, board.drawn)
    except WrongAnswer as fault:
        return BoardAdvice(instance, "error", f"Not solved: {fault}.", board, cells=fault.cells)
    return BoardAdvice(instance, "solved", "Solved: the path keeps every rule.", board)


def hint(instance: Instance, options: Options) -> BoardAdvice:
    board: Board = instance.problem
    if not (found := some_solutions(board, 1)):
        if board.drawn.any() and some_solutions(board.with_drawn(False), 1):
            return rub_out(instance)
        return BoardAdvice(
            instance, "impossible", "The board is impossible, whatever is drawn. `solve explain` says why.", board
        )
    missing = found[0] & ~board.drawn
    if not missing.any():
        return BoardAdvice(
            instance, "solved", "The path is complete.", with_route(board, found[0]), details={"step": None}
        )
    graph = graph_of(board)
    if (step := _deduced(board, graph, missing) or _searched(board, missing)) is None:
        reason = "No step is forced: the board has several solutions from here, with no further step in common."
        return BoardAdvice(instance, "solved", reason, board, details={"step": None})
    gap, why = step
    if some_solutions(board.with_gaps([gap], WALL), 1):
        raise WrongAnswer(f"the step {board.where(gap)} was deduced, but a solution does without it")
    drawn = board.with_drawn(board.drawn | board.mask([gap]))
    return BoardAdvice(
        instance, "solved", f"Draw the step {board.where(gap)}: {why}.", drawn, details={"step": board.beside(gap)}
    )


def rub_out(instance: Instance) -> BoardAdvice:
    """For a board that has a solution, but none that keeps all its drawn steps."""
    board: Board = instance.problem
    graph = graph_of(board.with_drawn(board.drawn & ~board.misdrawn))
    drawn = np.flatnonzero(graph.forced & (graph.gaps != NOWHERE))
    _, tour = next(smallest_sets(replace(graph, forced=graph.gaps == NOWHERE, hopeless=False), drawn, when_used=False))
    lost = board.drawn & ~board.mask(graph.gaps[tour & (graph.gaps != NOWHERE)])
    if not some_solutions(board.with_drawn(board.drawn & ~lost), 1):
        raise WrongAnswer("the board is still impossible without the steps that were chosen to go")
    gaps = np.flatnonzero(lost).tolist()
    reason = f"The drawn path leads nowhere. Rub out {counted(len(gaps), 'step')}: "
    reason += "; ".join(board.where(gap) for gap in gaps[:10])
    if len(gaps) > 10:
        reason += "; and the others that are marked"
    return BoardAdvice(
        instance, "impossible", reason + ".", board, gaps=gaps, details={"rub_out": [board.beside(gap) for gap in gaps]}
    )


def _deduced(board: Board, graph: BoardGraph, missing: Mask) -> tuple[int, str] | None:
    exits = (board.around(board.plan == PASSAGE) + (board.doors > 0))[board.cells]
    # The fewer exits a cell has, the easier it is to see what it forces.
    deduction = Deduction(graph, [*np.argsort(exits, kind="stable").tolist(), *range(board.size, graph.size)])
    for edge, node in deduction.log:
        if (gap := int(graph.gaps[edge])) != NOWHERE and missing.flat[gap]:
            cell = board.cell_at(graph.spots[node])
            closed = {other for other in graph.edges_at[node] if deduction.state[other] == CLOSED}
            to_doors = {other for other in closed if board.plan.flat[graph.gaps[other]] == DOOR}
            causes = {
                "a neighbour already has its two steps": closed - to_doors - deduction.would_loop,
                "another step would close the path too early": closed & deduction.would_loop,
                "the path already has all its ends on cells of this chessboard colour": to_doors - deduction.would_loop,
                "on a chessboard, its door is of the wrong colour for an end": exits[node] > len(graph.edges_at[node]),
            }
            since = " and ".join(cause for cause, holds in causes.items() if holds)
            why = f"the cell at {name(cell)} has only two ways in and out"
            return gap, f"{why} left, since {since}" if since else why
    for edge in np.flatnonzero(missing.flat[graph.gaps]).tolist():
        if deduction.state[edge] == OPEN and deduction.refutes(edge, CLOSED):
            return int(graph.gaps[edge]), "without it, the steps that follow run into a dead end or close too early"
    return None


def _searched(board: Board, missing: Mask) -> tuple[int, str] | None:
    while missing.any():
        gap = int(missing.argmax())
        if not (others := some_solutions(board.with_gaps([gap], WALL), 1)):
            return gap, "every solution has it, though no simple rule shows why"
        missing = missing & others[0]
    return None
