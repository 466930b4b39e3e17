"""For a player in the middle of a board: what comes next, and why?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from solver.core import progress
from solver.core.arrays import Mask, cells_of
from solver.core.imports import deferred_imports
from solver.core.puzzle import PLAIN, Instance, Style
from solver.core.words import counted
from solver.errors import InputError, WrongAnswer
from solver.output.advice import Advice
from solver.output.walkthrough import Walkthrough
from solver.puzzles.alcazar.advice.judge import rub_out
from solver.puzzles.alcazar.advice.lesson import Lesson
from solver.puzzles.alcazar.advice.marked import BoardAdvice, scene
from solver.puzzles.alcazar.advice.runs import forced_run
from solver.puzzles.alcazar.advice.search import in_every_solution, some_solutions
from solver.puzzles.alcazar.advice.suppose import supposition
from solver.puzzles.alcazar.board import PASSAGE, WALL, ArrayBoard
from solver.puzzles.alcazar.marks import Marks
from solver.puzzles.alcazar.text import board_text, with_route
from solver.settings import Options

with deferred_imports():
    from solver.puzzles.alcazar.advice.reasons import why_impossible

MOST_WALKED = 2500  # cells; a walkthrough draws the board for every hint
CELLS_ARGUED = 1000  # in all, in looking for the step whose reason marks the fewest cells


@dataclass(repr=False, eq=False)
class Hint(BoardAdvice):
    """Its drawing is the board with the new steps and no marks, so that it can be read again."""

    def drawing(self, style: Style = PLAIN) -> str:
        return board_text(self.board, None, style)


def hint(instance: Instance, options: Options) -> Advice:
    return _walkthrough(instance) if options.walkthrough else _next(instance)


def _walkthrough(instance: Instance) -> Walkthrough:
    if instance.cells > MOST_WALKED:
        raise InputError(f"{instance.cells:,} cells are too many: the limit for a walkthrough is {MOST_WALKED:,}")
    hints = [_next(instance)]
    while hints[-1].gaps or hints[-1].details.get("step"):
        board = hints[-1].board
        board = board.with_drawn(board.drawn & ~board.mask(list(hints[-1].gaps)))
        progress.report(f"{counted(len(hints), 'hint')} so far")
        hints.append(_next(instance._replace(problem=board)))
    return Walkthrough(instance, hints[0].status, hints[-1].reason, hints)


def _next(instance: Instance) -> BoardAdvice:
    board: ArrayBoard = instance.problem
    if not (found := some_solutions(board, 1)):
        if board.drawn.any() and some_solutions(board.with_drawn(False), 1):
            return rub_out(instance)
        return BoardAdvice(
            instance, "impossible", "The board is impossible, whatever is drawn. `solve explain` says why.", board
        )
    missing = found[0] & ~board.drawn
    nothing: dict[str, object] = {"step": None, "steps": []}
    if not missing.any():
        return BoardAdvice(instance, "solved", "The path is complete.", with_route(board, found[0]), details=nothing)
    if lesson := forced_run(board) or supposition(board, found[0]):
        if not in_every_solution(board, lesson.gaps):
            raise WrongAnswer(f"steps were deduced from {board.where(lesson.gaps[0])}, but a solution does without one")
    elif not (lesson := _searched(board, missing)):
        reason = "No step is forced: the board has several solutions from here, with no further step in common."
        return BoardAdvice(instance, "solved", reason, board, details=nothing)
    return _taught(instance, lesson)


def _taught(instance: Instance, lesson: Lesson) -> Hint:
    board: ArrayBoard = instance.problem
    first, *others = steps = [gap for gap in lesson.gaps if board.plan.flat[gap] == PASSAGE]
    more = f", and {len(others)} more" if others else ""
    details = {"step": board.beside(first), "steps": [board.beside(gap) for gap in steps], "method": lesson.kind}
    argument = [_argued(board, words, marks) for words, marks in lesson.parts]
    last = lesson.parts[-1][1]
    return Hint(
        instance,
        "solved",
        f"Draw the step {board.where(first)}{more}: {lesson.why}.",
        board.with_drawn(board.drawn | board.mask(lesson.gaps)),
        cells=[*last.numbered, *last.cells],
        notes="".join(words for words, _ in lesson.parts),
        scenes=[scene(words, board, marks) for words, marks in lesson.parts],
        details=details | {"argument": argument},
    )


def _argued(board: ArrayBoard, words: str, marks: Marks) -> dict[str, object]:
    """One part of the argument, for the JSON."""
    gaps = {"supposed": marks.supposed, "shut": [*marks.gaps, *marks.shut]}
    pairs = {key: [board.beside(gap) for gap in some] for key, some in gaps.items()}
    return {"text": words, "chain": marks.numbered, "contradiction": marks.cells, **pairs}


def _searched(board: ArrayBoard, missing: Mask) -> Lesson | None:
    """A step that no supposition shows, with the reason why the board would be impossible without it."""
    gaps = islice(_indispensable(board, missing), max(1, CELLS_ARGUED // board.size))
    reasons = {gap: why_impossible(board.with_gaps([gap], WALL)) for gap in gaps}
    if not reasons:
        return None
    gap = min(reasons, key=lambda gap: reasons[gap].cells.sum())
    words = f"Suppose that there were a wall {board.where(gap)}.\n{reasons[gap].words}\n"
    marks = Marks(cells_of(reasons[gap].cells), [gap])
    return Lesson("search", [gap], "without it, the rest of the board cannot be covered", [(words, marks)])


def _indispensable(board: ArrayBoard, missing: Mask) -> Iterator[int]:
    missing = missing.copy()
    while missing.any():
        gap = int(missing.argmax())
        missing.flat[gap] = False
        if others := some_solutions(board.with_gaps([gap], WALL), 1):
            missing &= others[0]
        else:
            yield gap
