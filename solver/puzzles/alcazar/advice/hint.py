"""Alcazar's hints: the reasoner's, and a count over a region where that has no short reason.

A board's file holds steps but no crosses. So each hint draws a step, and tells of all the crosses that it rests on.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from solver.board.model import Board, Layer, Mark, Tone, pair_at, spot_of
from solver.core.arrays import Mask, cells_of
from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.output.advice import Advice, Scene, coloured, focused
from solver.puzzles.alcazar.advice import marked, rub_out, some_solutions
from solver.puzzles.alcazar.board import WALL, ArrayBoard
from solver.puzzles.alcazar.graph import graph_of
from solver.puzzles.alcazar.pencil import from_board, pencil_rules, to_board
from solver.puzzles.alcazar.text import with_route
from solver.rules.reasoning import words
from solver.rules.reasoning.difficulty import LARGEST_STEP, begin
from solver.rules.reasoning.hinting import MOVE, WHERE, first_or_all, reason_fields, told
from solver.rules.reasoning.hints import Hint, Link, Stage, Tutor, merged
from solver.rules.reasoning.theory import MOST_CELLS, Reason
from solver.settings import Options

CELLS_COUNTED = 10_000  # in all, in looking for a step that a count shows
CELLS_SEARCHED = 1000  # likewise, for the step whose obstacle marks the fewest cells


def hint(instance: Instance, options: Options) -> Advice:
    return first_or_all(instance, options, _hints(instance, options.stage or MOVE))


def _hints(instance: Instance, stage: int) -> Iterator[Advice]:
    """The last adds nothing, and says why."""
    board: ArrayBoard = instance.problem
    if not (found := some_solutions(board, 1)):
        if not (board.drawn.any() and some_solutions(board.with_drawn(False), 1)):
            reason = "The board is impossible, whatever is drawn. `solve explain` says why."
            yield marked(Advice(instance, "impossible", reason), board)
            return
        yield (advice := rub_out(instance))
        gaps = [(a + c + 1) * board.plan.shape[1] + b + d + 1 for (a, b), (c, d) in advice.details["rub_out"]]
        yield from _hints(instance._replace(problem=board.with_drawn(board.drawn & ~board.mask(gaps))), stage)
        return
    if (found[0] & ~board.drawn).any():
        if board.cells.size > MOST_CELLS:
            raise InputError(f"the path is on track, but hints are for boards of up to {MOST_CELLS:,} cells")
        start = to_board(board)
        tutor = Tutor(begin(pencil_rules(), start, to_board(board, found[0]).drawing), start, moves_only=True)
        while (found[0] & ~board.drawn).any() and (parts := _up_to_a_step(tutor, found[0])):
            board = from_board(tutor.board)
            yield _advice(instance, parts, board, stage)
    if (found[0] & ~board.drawn).any():
        reason = "No step is forced: the board has several solutions from here, with no further step in common."
    else:
        reason, board = "The path is complete.", with_route(board, found[0])
    yield marked(Advice(instance, "solved", reason, details={"step": None, "steps": []}), board)


def _up_to_a_step(tutor: Tutor, solution: Mask) -> list[Hint]:
    """A step through a door is not enough."""
    parts: list[Hint] = []
    while not _steps(parts):
        found = tutor.next_hints(LARGEST_STEP["medium"]) or _by_obstacle(tutor, solution, search=False)
        if not (found := found or tutor.next_hints() or _by_obstacle(tutor, solution, search=True)):
            return []
        parts += found
    return parts


def _steps(parts: list[Hint]) -> list[Mark]:
    steps = ((part.board, mark) for part in parts for mark in part.marks if mark.layer == Layer.STEP)
    return [step for board, step in steps if board.floors_beside(step.spot) == 2]


def _by_obstacle(tutor: Tutor, solution: Mask, search: bool) -> list[Hint]:
    """A step, with the reason why the board would be impossible with a wall in its place."""
    from solver.puzzles.alcazar.advice.obstacles import by_counting, why_impossible  # it needs scipy

    board = from_board(tutor.board)
    missing = solution & ~board.drawn
    gaps = _indispensable(board, missing) if search else np.flatnonzero(missing).tolist()
    obstacles = {}
    for gap in islice(gaps, max(1, (CELLS_SEARCHED if search else CELLS_COUNTED) // board.size)):
        walled = board.with_gaps([gap], WALL)
        if obstacle := why_impossible(walled) if search else by_counting(walled, graph_of(walled)):
            obstacles[gap] = obstacle
    if not obstacles:
        return []
    gap, obstacle = min(obstacles.items(), key=lambda item: item[1].cells.sum())
    step, spots = Mark(Layer.STEP, board.spot(gap)), tuple(map(spot_of, cells_of(obstacle.cells)))
    reason = Reason(obstacle.words, spots)
    shown = coloured(focused(tutor.board, spots), obstacle.words).changed(
        [Mark(Layer.NOTE, step.spot, "", Tone.SUPPOSED)]
    )
    why = Stage(f"Suppose that there were a wall {board.where(gap)}. {obstacle.words}", shown)
    found = Hint(tutor.board, "search", (Link((reason,), (step,)),), why=why)
    tutor.deduction.learn([step])
    tutor.board = found.after
    return [found]


def _indispensable(board: ArrayBoard, missing: Mask) -> Iterator[int]:
    missing = missing.copy()
    while missing.any():
        gap = int(missing.argmax())
        missing.flat[gap] = False
        if others := some_solutions(board.with_gaps([gap], WALL), 1):
            missing &= others[0]
        else:
            yield gap


def _advice(instance: Instance, parts: list[Hint], after: ArrayBoard, stage: int) -> Advice:
    parts = merged(parts)
    board, last = parts[0].board, parts[-1]
    reasons = [reason for part in parts for reason in part.reasons]
    methods = {part.method for part in parts}
    details: dict[str, Any] = {
        "method": "search" if "search" in methods else "run" if methods == {"run"} else "supposition"
    }
    details |= {"reasons": reason_fields(board, reasons)} if stage > WHERE else {}
    cells = words.cells_at(board, (spot for reason in last.reasons for spot in reason.spots))
    heading, scenes = told(last, stage)
    for part in reversed(parts[:-1]) if stage > WHERE else ():
        first, (scene, *_) = told(part, MOVE)
        scenes.insert(0, Scene(f"First, {first[0].lower()}{first[1:]}\n{scene.words}", scene.board))
    if stage < MOVE:
        return Advice(instance, "solved", heading, cells=cells, scenes=scenes, details=details)
    steps = [pair_at(step.spot) for step in _steps(parts)]
    details |= {"step": steps[0], "steps": steps, "argument": [_argued(board, part) for part in parts]}
    return Advice(instance, "solved", heading, cells=cells, scenes=scenes, after=after, details=details)


def _argued(board: Board, part: Hint) -> dict[str, object]:
    """One part of the argument, for the JSON."""
    links = part.chain or part.links
    refuted = part.method != "run"
    chain, contradiction = (links[:-1], links[-1:]) if refuted else (links, ())
    marks = [mark for link in chain for mark in link.marks]
    if refuted:
        decided = part.links[-1].marks[0]
        marks.append(decided._replace(layer=Layer.STEP if decided.layer == Layer.NOTE else Layer.NOTE))

    def cells(links: tuple[Link, ...]) -> object:
        return words.cells_at(board, (spot for link in links for reason in link.reasons for spot in reason.spots))

    return {
        "text": told(part, MOVE)[1][0].words,
        "chain": cells(chain),
        "contradiction": cells(contradiction),
        "supposed": [pair_at(mark.spot) for mark in marks if mark.layer == Layer.STEP and refuted],
        "shut": [pair_at(mark.spot) for mark in marks if mark.layer == Layer.NOTE],
    }
