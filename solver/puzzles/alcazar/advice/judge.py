"""For a player in the middle of a board: is the path right so far, and where did it go wrong?"""

from bisect import bisect_left
from dataclasses import replace

import numpy as np

from solver.core import progress
from solver.core.puzzle import Instance
from solver.core.words import counted
from solver.errors import WrongAnswer
from solver.output.advice import Advice
from solver.puzzles.alcazar.advice import marked, smallest_sets, some_solutions
from solver.puzzles.alcazar.board import DOOR, ArrayBoard
from solver.puzzles.alcazar.check import check
from solver.puzzles.alcazar.graph import NOWHERE, graph_of
from solver.settings import Options

MOST_TRACKED = 10_000  # cells; telling whether a path is on track takes solving the board, again and again


def judge(instance: Instance, options: Options) -> Advice:
    board: ArrayBoard = instance.problem
    try:
        check(board, board.drawn)
    except WrongAnswer as fault:
        return _unsolved(instance, fault, options)
    return Advice(instance, "solved", "Solved: the path keeps every rule.", details={"on_track": True})


def _unsolved(instance: Instance, fault: WrongAnswer, options: Options) -> Advice:
    board: ArrayBoard = instance.problem

    def verdict(reason: str, on_track: bool | None, wrong: int | None = None) -> Advice:
        gaps = [] if wrong is None else [wrong]
        details = {"on_track": on_track, "mistake": None if wrong is None else board.beside(wrong)}
        return marked(Advice(instance, "error", reason, cells=fault.cells, details=details), board, gaps, wrong=True)

    if board.size > MOST_TRACKED:
        return verdict(f"Not solved: {fault}. On a board this large, `solve hint` says whether it is on track.", None)
    if options.time_limit:
        progress.keep(verdict(f"Not solved: {fault}.", None))
    if some_solutions(board, 1):
        return verdict(f"Not solved, but on track: a solution keeps all that is drawn. So far, {fault}.", True)
    if not some_solutions(board.with_drawn(False), 1):
        return verdict(f"Not solved: {fault}. The board is impossible, whatever is drawn.", False)
    wrong, alone = _first_mistake(board)
    step = f"the step {board.where(wrong)}{'' if alone else ' together with those before it'}"
    return verdict(f"Not solved, and off track: no solution has {step}. As it is drawn, {fault}.", False, wrong)


def _first_mistake(board: ArrayBoard) -> tuple[int, bool]:
    """The step from which on the drawn path is doomed, and whether that step is wrong by itself."""

    def doomed(gaps: list[int]) -> bool:
        return not some_solutions(board.with_drawn(board.mask(gaps)), 1)

    steps = _in_order(board)
    wrong = steps[bisect_left(range(len(steps)), True, key=lambda last: doomed(steps[: last + 1]))]
    return wrong, doomed([wrong])


def _in_order(board: ArrayBoard) -> list[int]:
    """The drawn gaps along each piece of path. A piece begins at a door if it can, and else at an end."""
    stride = board.plan.shape[1]
    links = board.around(board.drawn & (board.plan != DOOR))
    rank = np.select([board.given_ends > 0, (links == 1) & (board.doors > 0), links == 1], [0, 1, 2], 3)
    starts = sorted(np.argwhere(board.around(board.drawn)).tolist(), key=lambda cell: rank[cell[0], cell[1]])
    spots = [(2 * row + 1) * stride + 2 * column + 1 for row, column in starts]
    waiting, touched = spots[::-1], set(spots)
    order: dict[int, None] = {}
    while waiting:
        spot = waiting.pop()
        gaps = [spot + move for move in (-stride, 1, stride, -1) if board.drawn.flat[spot + move]]
        for gap in sorted(gaps, key=lambda gap: board.plan.flat[gap] != DOOR):
            if gap not in order and 2 * gap - spot in touched:
                waiting.append(2 * gap - spot)
            order[gap] = None
    return list(order)


def rub_out(instance: Instance) -> Advice:
    """For a board that has a solution, but none that keeps all its drawn steps."""
    board: ArrayBoard = instance.problem
    graph = graph_of(board.with_drawn(board.drawn & ~board.misdrawn))
    drawn = np.flatnonzero(graph.forced & (graph.gaps != NOWHERE))
    _, tour = next(smallest_sets(replace(graph, forced=graph.gaps == NOWHERE, hopeless=False), drawn, when_used=False))
    lost = board.drawn & ~graph.drawn(tour)
    if not some_solutions(board.with_drawn(board.drawn & ~lost), 1):
        raise WrongAnswer("the board is still impossible without the steps that were chosen to go")
    gaps = np.flatnonzero(lost).tolist()
    reason = f"The drawn path leads nowhere. Rub out {counted(len(gaps), 'step')}: "
    reason += "; ".join(board.where(gap) for gap in gaps[:10])
    if len(gaps) > 10:
        reason += "; and the others that are marked"
    details = {"rub_out": [board.beside(gap) for gap in gaps]}
    return marked(Advice(instance, "impossible", reason + ".", details=details), board, gaps, wrong=True)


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
