"""For a setter: why a board has no solution, or more than one, and what to change."""

import numpy as np

from solver.core.arrays import Mask, cells_of, name
from solver.core.imports import deferred_imports
from solver.core.puzzle import Instance
from solver.core.words import counted
from solver.puzzles.alcazar.advice.deduce import grade
from solver.puzzles.alcazar.advice.hint import rub_out
from solver.puzzles.alcazar.advice.marked import BoardAdvice
from solver.puzzles.alcazar.advice.search import some_solutions
from solver.puzzles.alcazar.board import WALL, Board
from solver.puzzles.alcazar.graph import graph_of
from solver.puzzles.alcazar.text import with_route
from solver.settings import Options

with deferred_imports():
    from solver.puzzles.alcazar.advice.reasons import why_impossible
    from solver.puzzles.alcazar.advice.repairs import repairs

MOST_GRADED = 10_000  # cells; looking ahead is quadratic
MOST_CELLS_TRIED = 10_000  # in all, in looking for a wall that leaves one solution


def explain(instance: Instance, options: Options) -> BoardAdvice:
    board: Board = instance.problem
    solutions = some_solutions(board, 2)
    if len(solutions) == 2:
        advice = _ambiguous(instance, *solutions)
    elif solutions:
        difficulty = grade(graph_of(board)) if board.size <= MOST_GRADED else None
        reason = "The board has exactly one solution."
        if difficulty:
            reason += f" Its difficulty is {difficulty}."
        advice = BoardAdvice(instance, "solved", reason, board, details={"unique": True, "difficulty": difficulty})
    elif board.drawn.any() and some_solutions(board.with_drawn(False), 1):
        advice = rub_out(instance)
    else:
        advice = _impossible(instance, board.with_drawn(False))
    advice.details.setdefault("repairs", [])
    return advice


def _ambiguous(instance: Instance, one: Mask, other: Mask) -> BoardAdvice:
    board: Board = instance.problem
    differing = np.flatnonzero(one != other).tolist()
    tried = differing[: MOST_CELLS_TRIED // board.size]
    settling = next((gap for gap in tried if len(some_solutions(board.with_gaps([gap], WALL), 2)) == 1), None)
    wall = settling or differing[0]
    reason = "The board has more than one solution. Two of them share the path that is drawn, and differ at the marks."
    effect = "parts them and leaves a single solution" if settling else "parts them"
    notes = f"A wall {board.where(wall)} {effect}.\n"
    details = {"unique": False, "differences": [board.beside(gap) for gap in differing], "wall": board.beside(wall)}
    shared = board.with_drawn(with_route(board, one).drawn & with_route(board, other).drawn)
    return BoardAdvice(instance, "solved", reason, shared, gaps=differing, notes=notes, details=details)


def _impossible(instance: Instance, board: Board) -> BoardAdvice:
    reason = why_impossible(board)
    found, complete = repairs(board, reason.cells)
    lines, by_walls, by_doors = [], [], []
    for repair in found:
        doors = [board.cells_at(gap)[0] for gap in repair.doors]
        changes = [f"add a door at {name(cell)}" for cell in doors]
        changes += [f"remove the wall {board.where(gap)}" for gap in repair.walls]
        remark = " (leaves a single solution)" if repair.unique else ""
        lines.append(f"  {' and '.join(changes)}{remark}\n")
        entry = {"remove": [board.beside(gap) for gap in repair.walls], "unique": repair.unique}
        if doors:
            by_doors.append({"add": doors, **entry})
        else:
            by_walls.append(entry)
    if not found:
        heading = "No change of walls or doors can mend it: the shape of the board is at fault.\n"
    else:
        heading = "Removing walls is not enough: a door is missing. " if by_doors else ""
        heading += f"{counted(len(found), 'way')} to mend it with the fewest changes"
        heading += ":\n" if complete else " (there are more):\n"
    details = {"cause": reason.kind, "repairs": by_walls, "doors": by_doors, "complete": complete}
    return BoardAdvice(
        instance,
        "impossible",
        f"Impossible. {reason.words}",
        board,
        cells=cells_of(reason.cells),
        notes=heading + "".join(lines),
        details=details,
    )
