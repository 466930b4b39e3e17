"""The boards that an encoding is graded on, and their solutions."""

from collections.abc import Iterator

import numpy as np

from solver.core.arrays import Mask
from solver.core.puzzle import Style
from solver.core.trials import Trials
from solver.puzzles.alcazar.board import DOOR, PASSAGE, ArrayBoard
from solver.puzzles.alcazar.graph import graph_of, steps_of
from solver.puzzles.alcazar.text import board_text
from solver.puzzles.alcazar.trials.features import features
from solver.puzzles.alcazar.trials.planted import planted
from solver.puzzles.alcazar.trials.small import size, smaller, tiny
from solver.tours.reference import every_tour


def _solutions(board: ArrayBoard) -> Iterator[Mask]:
    graph = graph_of(board)
    return (steps_of(board, graph, tour) for tour in every_tour(graph))


def _text(board: ArrayBoard) -> str:
    """Box characters cannot show a step through a wall."""
    return board_text(board, None, Style(ascii=bool(np.any(board.drawn & ~np.isin(board.plan, (DOOR, PASSAGE))))))


TRIALS = Trials[ArrayBoard, Mask](
    _solutions, tiny, planted, size, smaller, features=features, text=_text, undirected=["step/2"]
)
