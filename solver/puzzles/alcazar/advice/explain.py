"""For a setter: why a board has no solution or more than one, and what to change."""

from typing import Any

import numpy as np

from solver.core import progress
from solver.core.arrays import Mask, cells_of, name
from solver.core.puzzle import Instance
from solver.core.words import counted
from solver.output.advice import Advice
from solver.puzzles.alcazar.advice import marked, rub_out, some_solutions
from solver.puzzles.alcazar.advice.obstacles import why_impossible
from solver.puzzles.alcazar.advice.repairs import Repair, Repairs, repairs, reshaped
from solver.puzzles.alcazar.board import WALL, ArrayBoard
from solver.puzzles.alcazar.text import with_route

MOST_CELLS_TRIED = 10_000  # the search for a wall that leaves one solution solves boards of this many cells in all


def ambiguous(instance: Instance, one: Mask, other: Mask) -> Advice:
    board: ArrayBoard = instance.problem
    differing = np.flatnonzero(one != other).tolist()
    tried = differing[: MOST_CELLS_TRIED // board.size]
    settling = next((gap for gap in tried if len(some_solutions(board.with_gaps([gap], WALL), 2)) == 1), None)
    wall = settling or differing[0]
    reason = "The board has more than one solution. Two of them share the path that is drawn, and differ at the marks."
    effect = "parts them and leaves a single solution" if settling else "parts them"
    notes = f"A wall {board.where(wall)} {effect}.\n"
    details = {"unique": False, "differences": [board.beside(gap) for gap in differing], "wall": board.beside(wall)}
    shared = board.with_drawn(with_route(board, one).drawn & with_route(board, other).drawn)
    return marked(Advice(instance, "solved", reason, notes=notes, details=details), shared, differing)


def impossible(instance: Instance) -> Advice:
    """The simplest obstacle, and then the smallest repairs. A time limit gets what is known by then."""
    board: ArrayBoard = instance.problem.with_drawn(False)
    if instance.problem.drawn.any() and some_solutions(board, 1):
        return rub_out(instance)
    details: dict[str, Any] = {"cause": None, "repairs": [], "doors": [], "shapes": [], "complete": False}
    advice = Advice(instance, "impossible", "Impossible.", details=details)
    progress.keep(advice)
    reason = why_impossible(board)
    advice.reason, advice.cells = f"Impossible. {reason.words}", cells_of(reason.cells)
    marked(advice, board, on_chessboard=reason.on_chessboard)
    advice.details["cause"] = reason.kind
    progress.keep(advice)
    for found in repairs(board, reason.cells):
        advice.notes = _heading(board, found) + "".join(f"  {_in_words(board, repair)}\n" for repair in found.found)
        advice.details |= _as_fields(board, found)
        progress.keep(advice)
    return advice


def _heading(board: ArrayBoard, found: Repairs) -> str:
    if not found.found:
        route = "loop" if board.loop else "path from door to door"
        return f"No repair is offered: the board is too narrow to hold a {route}, even with no wall on it.\n"
    heading = ""
    if found.found[0].cells:
        heading = "No change of walls can mend it: the shape of the board is at fault. "
    elif found.found[0].doors:
        heading = "Removing walls is not enough: a door is missing. "
    heading += f"{counted(len(found.found), 'way')} to mend it"
    if not found.fewest:
        return f"{heading}, though fewer changes may do:\n"
    return f"{heading} with the fewest changes{'' if found.complete else ' (there may be more)'}:\n"


def _in_words(board: ArrayBoard, repair: Repair) -> str:
    mended = reshaped(board, list(repair.cells)) if repair.cells else board
    changes = [f"{'block' if board.cells[cell] else 'free'} the cell at {name(cell)}" for cell in repair.cells]
    changes += [f"add a door at {name(mended.cells_at(gap)[0])}" for gap in repair.doors]
    changes += [f"remove the wall {board.where(gap)}" for gap in repair.walls]
    return " and ".join(changes) + (" (leaves a single solution)" if repair.unique else "")


def _as_fields(board: ArrayBoard, found: Repairs) -> dict[str, Any]:
    lists: dict[str, list[Any]] = {"repairs": [], "doors": [], "shapes": []}
    for repair in found.found:
        mended = reshaped(board, list(repair.cells)) if repair.cells else board
        entry = {"remove": [board.beside(gap) for gap in repair.walls], "unique": repair.unique}
        doors = [mended.cells_at(gap)[0] for gap in repair.doors]
        if repair.cells:
            blocked = [cell for cell in repair.cells if board.cells[cell]]
            freed = [cell for cell in repair.cells if not board.cells[cell]]
            lists["shapes"].append({"block": blocked, "free": freed, "add": doors, **entry})
        elif doors:
            lists["doors"].append({"add": doors, **entry})
        else:
            lists["repairs"].append(entry)
    return {**lists, "complete": found.complete}
