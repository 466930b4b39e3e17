"""Advice that shows a board with marks on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from solver.core.puzzle import PLAIN, Style
from solver.output.advice import Advice
from solver.puzzles.alcazar import picture
from solver.puzzles.alcazar.board import Board
from solver.puzzles.alcazar.text import board_text


@dataclass(repr=False, eq=False)
class BoardAdvice(Advice):
    board: Board
    gaps: Sequence[int] = ()  # to be marked

    def drawing(self, style: Style = PLAIN) -> str:
        return board_text(self.board, None, style, self.cells, self.gaps)

    def draw(self, axes: Any) -> None:
        picture.draw(self.board, None, axes, self.cells, self.gaps)
