"""The easiest kind of hint: cells that have only two ways, one after another."""

from solver.core.words import counted
from solver.puzzles.alcazar.advice.deduce import USED
from solver.puzzles.alcazar.advice.lesson import Lesson, Pupil
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.marks import Marks

LONGEST = 9  # cells in one hint, so that it does not give the board away


def forced_run(board: ArrayBoard) -> Lesson | None:
    pupil = Pupil(board)
    deduction, start = pupil.deduction, len(pupil.deduction.trail)
    # The fewer exits a cell has, the easier it is to see what it forces.
    starts = sorted(set(deduction.ready), key=lambda node: (pupil.exits[node] if node < board.size else 5, node))
    plain = [node for node in starts if node < board.size and pupil.exits[node] == 2]
    run: list[int] = []
    for group in plain, *([node] for node in starts):
        _follow(pupil, group, run)
        edges = [edge for edge in deduction.trail[start:] if deduction.state[edge] == USED]
        if not all(map(pupil.is_door, edges)):
            return _lesson(pupil, run, edges)
    return None


def _follow(pupil: Pupil, starts: list[int], run: list[int]) -> None:
    """Add to the run these nodes, and those that are forced as a result. It keeps to one stretch of path if it can."""
    deduction, room = pupil.deduction, len(run) + LONGEST
    deduction.ready = starts[::-1]
    while deduction.ready and len(run) < room:
        if deduction.steps[node := deduction.ready.pop()] < 2:
            run.append(node)
            deduction.take_both_ways(node)


def _lesson(pupil: Pupil, run: list[int], edges: list[int]) -> Lesson:
    shut = [edge for node in run if node < pupil.board.size for edge in pupil.closed_at(node)]
    marks = Marks(numbered=[pupil.cell(node) for node in run], new=pupil.gaps(edges), shut=pupil.gaps(shut))
    if len(run) == 1:
        return Lesson("run", pupil.gaps(edges), pupil.forced(run[0]), [("", marks)])
    why = f"{counted(len(run), 'cell')} in turn have no other choice"
    return Lesson("run", pupil.gaps(edges), why, [(pupil.listed(run), marks)])
