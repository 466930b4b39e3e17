"""Alcazar's hooks for the one adviser: the tour engines as its solver, obstacles, repairs, and the board's own text."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from solver.board.model import Board, Layer, Mark, Marks, beside, pair_at, spot_of
from solver.core.arrays import Mask, cells_of
from solver.core.words import counted
from solver.errors import WrongAnswer
from solver.output.advice import Advice
from solver.puzzles.alcazar.advice import fewest_to_rub_out, marked, some_solutions, with_text
from solver.puzzles.alcazar.advice.hint import by_obstacle, presented
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.check import UnfinishedPath, check
from solver.puzzles.alcazar.pencil import from_board, to_board
from solver.rules.reasoning import words
from solver.rules.reasoning.adviser import Adviser
from solver.rules.reasoning.difficulty import MOST_RATED
from solver.rules.reasoning.judging import Judge
from solver.rules.reasoning.slides import Hint
from solver.rules.reasoning.theory import Reason
from solver.rules.reasoning.tutor import ObstacleFinder
from solver.settings import Options

MOST_CELLS_TRACKED = 10_000  # to tell whether a path is on track, the board is solved several times


class PathJudge(Judge):
    """It solves with the tour engines, and grounds the rules only to say which of them a wrong line breaks."""

    def is_complete(self) -> bool:
        return bool(self.drawn) and _fault_of(from_board(self.board)) is None

    def solution_with(self, marks: Sequence[Mark]) -> Marks | None:
        if any(mark.layer == Layer.NOTE for mark in marks):  # the arrays have no place for crosses
            return super().solution_with(marks)
        arrays = from_board(self.board.bare.changed(marks))
        found = some_solutions(arrays, 1)
        return to_board(arrays, found[0]).drawing.union(marks) if found else None

    def to_rub_out(self, solution: Marks) -> list[Mark]:
        if any(mark.layer == Layer.NOTE for mark in self.drawn):
            return super().to_rub_out(solution)
        return [Mark(Layer.STEP, spot) for spot in cells_of(fewest_to_rub_out(from_board(self.board)))]

    def plainest(self, wrong: list[Mark]) -> tuple[Mark, str, list[Reason]]:
        """The checker has the plainest words for a path that branches, closes or crosses a wall."""
        fault = _fault_of(from_board(self.board))
        if fault and not isinstance(fault, UnfinishedPath):
            spots = tuple(map(spot_of, fault.cells))
            there = (mark for mark in wrong if set(beside(mark.spot)).intersection(spots))
            mark = next(there, wrong[0])
            reason = Reason(words.sentence(str(fault)), spots)
            return mark, f"{words.thing(self.board, mark)} is wrong. {reason.rule}", [reason]
        if self.board.height * self.board.width > MOST_RATED:
            return wrong[0], self.in_no_solution(wrong[0]), []
        return super().plainest(wrong)


class PathAdviser(Adviser):
    """What it loads for one command alone, it imports there, as the obstacles need scipy."""

    def check(self, options: Options) -> Advice:
        """A very large board gets only the checker's word."""
        board: ArrayBoard = self.instance.problem
        if board.size <= MOST_CELLS_TRACKED:
            return super().check(options)
        if not (fault := _fault_of(board)):
            return Advice(self.instance, "solved", "Solved: every rule is kept.", details={"on_track": True})
        reason = f"Not solved: {fault}. On a board this large, `solve hint` says whether it is on track."
        details = {"on_track": None, "mistake": None}
        return marked(Advice(self.instance, "error", reason, cells=fault.cells, details=details), board)

    def explain(self, options: Options) -> Advice:
        advice = super().explain(options)
        advice.details.setdefault("repairs", [])
        return advice

    def doubt(self) -> Advice | None:
        """A level of the game has only one solution, so with several it may lack a wall."""
        board: ArrayBoard = self.instance.problem
        if len(solutions := self.answers(2)) < 2:
            return None
        differing = np.flatnonzero(solutions[0] != solutions[1]).tolist()
        reason = (
            f"this board has several solutions. Two of them differ at {counted(len(differing), 'marked line')}, "
            f"the first {board.where(differing[0])}. If it is a level of the game, a wall may be missing."
        )
        return marked(Advice(self.instance, "solved", reason), board, differing)

    def judge(self, board: Board) -> Judge:
        return PathJudge(self.rules, board)

    def obstacle_finder(self) -> ObstacleFinder:
        return by_obstacle

    def presented(self, hint: Hint, stage: int) -> Advice:
        return presented(self.instance, hint, stage)

    def answers(self, limit: int) -> list[Mask]:
        return some_solutions(self.instance.problem, limit)

    def in_own_form(self, advice: Advice, wrong: Sequence[Mark] = ()) -> Advice:
        board: ArrayBoard = self.instance.problem
        return with_text(advice, board, [row * board.plan.shape[1] + column for _, (row, column), _, _ in wrong])

    def mistake_field(self, mark: Mark) -> Any:
        return pair_at(mark.spot)

    def where_they_differ(self, one: Any, other: Any) -> Advice:
        from solver.puzzles.alcazar.advice.explain import ambiguous

        return ambiguous(self.instance, one, other)

    def why_impossible(self) -> Advice:
        from solver.puzzles.alcazar.advice.explain import impossible

        return impossible(self.instance)


def _fault_of(board: ArrayBoard) -> WrongAnswer | None:
    """The first thing that keeps the drawn path from being a solution."""
    try:
        check(board, board.drawn)
    except WrongAnswer as fault:
        return fault
    return None
