"""What the screen needs to know of a kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from solver.board.model import Board, Layer, Marks, Spot
from solver.core.puzzle import Instance
from solver.core.source import Source
from solver.errors import WrongAnswer
from solver.settings import Options
from solver.solving import pipeline
from solver.solving.plan import plan


@dataclass(frozen=True)
class Reply:
    """A hint or other advice."""

    words: str
    marked: frozenset[Spot] = frozenset()
    drawing: Marks | None = None  # takes the place of the player's
    added: frozenset[Spot] = frozenset()  # where that has put something new
    sketch: Marks | None = None  # is only shown in place of the player's drawing
    reasons: tuple["Reply", ...] = ()  # the further pages, for a player who asks why


class Model(ABC):
    layers: frozenset[Layer]  # those that can be edited or drawn
    few_clues: Sequence[str] = ()  # all of them, if the puzzle has only a few
    keeps_form = True  # `write` gives the form that the file had

    # Files

    @abstractmethod
    def read(self, source: Source) -> Board: ...

    @abstractmethod
    def write(self, sheet: Board, name: str) -> str:
        """The puzzle alone, for a file of that name."""

    @abstractmethod
    def read_drawing(self, sheet: Board, source: Source) -> Marks: ...

    @abstractmethod
    def write_drawing(self, sheet: Board, name: str) -> str: ...

    # Words and clues

    @abstractmethod
    def kind(self, sheet: Board) -> str: ...

    def accepts(self, layer: Layer, text: str) -> bool:
        """Whether a text may be a clue, or a label."""
        return False

    def expected(self, layer: Layer) -> str:
        """What `accepts` does accept."""
        return "nothing"

    def after_click(self, sheet: Board, clue: str) -> str | None:
        """What a click makes of a cell's clue. "" is no clue, and None says that clues must be typed."""
        return None

    def symbol(self, clue: str) -> str:
        return clue

    # Solving. Any of these may take long, so they are called in a process of their own.

    @abstractmethod
    def instance(self, sheet: Board) -> Instance: ...

    @abstractmethod
    def marks_of(self, problem: Any, answer: Any) -> Marks: ...

    @abstractmethod
    def drawn_answer(self, problem: Any, sheet: Board) -> Any:
        """The player's drawing, as the puzzle's checker takes it."""

    @abstractmethod
    def advise(self, command: str, sheet: Board) -> Reply:
        """The command is hint, check or explain."""

    def passes_check(self, sheet: Board) -> bool:
        instance = self.instance(sheet)
        try:
            instance.puzzle.check(instance.problem, self.drawn_answer(instance.problem, sheet))
        except WrongAnswer:
            return False
        return True

    def is_solved(self, sheet: Board) -> bool:
        return self.passes_check(sheet)

    def solutions(self, sheet: Board, most: int) -> list[Marks]:
        """Of the puzzle alone, each one checked."""
        instance = self.instance(sheet.bare)
        results = pipeline.results(plan(instance, Options(), most))
        return [self.marks_of(instance.problem, result.answer) for result in results if result.status == "solved"]
