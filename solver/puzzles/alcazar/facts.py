"""A board as ASP facts, and a route to and from `step` atoms."""

from collections.abc import Iterator

import numpy as np

from solver.core.arrays import Mask, name
from solver.engines.atoms import arguments, cell_facts, facts
from solver.errors import WrongAnswer
from solver.puzzles.alcazar.board import PASSAGE, ArrayBoard

PAIR = "((%d,%d),(%d,%d))"


def board_facts(board: ArrayBoard) -> str:
    return "".join(_board_facts(board))


def _board_facts(board: ArrayBoard) -> Iterator[str]:
    passages = board.plan == PASSAGE
    yield cell_facts("cell", board.cells)
    yield _gap_facts("edge", passages)
    yield cell_facts("door", board.doors > 0)
    yield _gap_facts("given", (board.drawn & passages) | board.misdrawn)
    yield cell_facts("given_end", board.given_ends > 0)
    if board.loop:
        yield "loop.\n"
    if board.size == 1:
        yield cell_facts("lone", board.doors > 1)


def step_atoms(board: ArrayBoard, steps: Mask) -> str:
    return _gap_facts("step", steps)


def _gap_facts(predicate: str, gaps: Mask) -> str:
    spots = np.argwhere(gaps)
    return facts(predicate + PAIR, np.hstack(((spots - 1) // 2, spots // 2)))


def read_steps(board: ArrayBoard, atoms: str) -> Mask:
    pairs = arguments("step" + PAIR, atoms).reshape(-1, 2, 2)
    on_board = np.asarray(((pairs >= 0) & (pairs < board.cells.shape)).all(axis=2))
    on_board[on_board] = board.cells[tuple(pairs[on_board].T)]
    sound = on_board.all(axis=1) & (abs(pairs[:, 0] - pairs[:, 1]).sum(axis=1) == 1)
    if not sound.all():
        one, other = pairs[sound.argmin()].tolist()
        raise WrongAnswer(f"a step joins {name(one)} and {name(other)}, which are not neighbouring cells")
    steps = np.zeros_like(board.drawn)
    steps[tuple((pairs.sum(axis=1) + 1).T)] = True
    return steps
