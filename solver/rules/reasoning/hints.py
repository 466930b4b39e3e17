"""The hints for a position, from the first to the last."""

from collections.abc import Callable, Iterator
from functools import partial

from solver.board.answer import DRAWN, drawn_signatures
from solver.board.model import Board, Layer, Marks
from solver.errors import InputError
from solver.rules.reasoning.deduction import Deduction
from solver.rules.reasoning.judging import Judge
from solver.rules.reasoning.slides import Hint, Slide
from solver.rules.reasoning.theory import Theory
from solver.rules.reasoning.tutor import MOST_CELLS_OF_A_SMALL_BOARD, ObstacleFinder, Tutor
from solver.rules.rules import Rules

MOST_EFFORT_FOR_STORED_HINTS = 1_000_000  # the general reasoner may search for about a second in all
STUCK = "No mark is forced: the puzzle has several solutions from here, with no further mark in common."


def hints(
    rules: Rules,
    board: Board,
    judge_of: Callable[[Board], Judge] | None = None,
    obstacles: ObstacleFinder | None = None,
) -> Iterator[Hint]:
    """One hint after another. Wrong marks are rubbed out first. The last hint adds nothing, and says why."""
    judge_of = judge_of or partial(Judge, rules)
    while (judge := judge_of(board)).solution is None:
        verdict = judge.mistake()
        hint = Hint(board, verdict.status, remark=Slide(verdict.sentence, verdict.board), wrong=verdict.wrong)
        yield hint
        if not verdict.wrong:
            return
        board = hint.after
    doors = {mark for mark in judge.solution if Layer.DOOR in board.at(mark.spot)}
    if not (judge.drawn and judge.solution <= doors.union(judge.drawn)):
        if not judge.theory.marks and not _draws_on_a_grid(rules, board):
            raise InputError("hints need rules whose answer is drawn on a grid, with step, fence, shaded or label")
        theory = Theory(rules, board, intended=judge.solution) if rules.has_part("conventions") else judge.theory
        tutor = Tutor(Deduction(theory, judge.solution, judge.drawn), board, obstacles)
        yield from tutor
        board = tutor.board
        if not tutor.solved:
            yield Hint(board, "stuck", remark=Slide(STUCK, board))
            return
    board = board.changed(doors)
    yield Hint(board, "solved", remark=Slide("The puzzle is solved.", board))


def _draws_on_a_grid(rules: Rules, board: Board) -> bool:
    return bool(board.height) and not set(rules.shown.signatures or DRAWN).isdisjoint(drawn_signatures(board.declared))


def certain_hints(rules: Rules, board: Board, solution: Marks, is_unique: bool) -> Iterator[Hint]:
    """The hints from the empty board on that hold in every solution."""
    # On a large board the techniques take most of the time that a user will wait.
    effort = MOST_EFFORT_FOR_STORED_HINTS * min(1, MOST_CELLS_OF_A_SMALL_BOARD / (board.height * board.width))
    theory = Theory(rules, board, intended=solution if is_unique else ())
    for hint in Tutor(Deduction(theory, solution), board, most_effort=effort):
        if hint.method == "search" and not is_unique:  # its mark was only read off one solution
            return
        yield hint


def next_hint(rules: Rules, board: Board) -> Hint:
    return next(hints(rules, board))


def walkthrough(rules: Rules, board: Board) -> list[Hint]:
    return list(hints(rules, board))
