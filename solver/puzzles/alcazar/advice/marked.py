"""Advice that shows a board with marks on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from solver.core.puzzle import PLAIN, Style
from solver.output.advice import Advice, Scene
from solver.puzzles.alcazar import picture
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.marks import Marks
from solver.puzzles.alcazar.text import board_text


@dataclass(repr=False, eq=False)
class BoardAdvice(Advice):
    board: ArrayBoard
    gaps: Sequence[int] = ()  # to be marked

    def drawing(self, style: Style = PLAIN) -> str:
        return board_text(self.board, None, style, self._marks)

    def draw(self, axes: Any) -> None:
        picture.draw(self.board, None, axes, self._marks)

    @property
    def _marks(self) -> Marks:
        return Marks(self.cells, self.gaps)


def scene(words: str, board: ArrayBoard, marks: Marks) -> Scene:
    return Scene(words, partial(board_text, board, None, marks=marks), partial(picture.draw, board, None, marks=marks))
