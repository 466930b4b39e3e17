"""Turns hints into the advice that the command `hint` prints."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from solver.board.answer import answer_of, label_value
from solver.board.facts import term
from solver.board.model import Board, Layer, Mark, cell_of, is_cell, is_gap, pair_at
from solver.core import progress
from solver.core.puzzle import Instance
from solver.core.words import counted
from solver.errors import InputError
from solver.output.advice import Advice, HintAdvice, Scene, Walkthrough
from solver.output.figures import Layout
from solver.rules.reasoning import words
from solver.rules.reasoning.slides import Hint
from solver.rules.reasoning.theory import Reason
from solver.settings import Options

WHERE, WHY, MOVE = 1, 2, 3  # the stages of a hint
MOST_CELLS_IN_A_WALKTHROUGH = 2500  # it draws the board for every hint


def walkthrough(instance: Instance, options: Options, coming: Iterator[Advice]) -> Walkthrough:
    if options.stage:
        raise InputError("--stage does not apply to --all, which gives every hint in full")
    if instance.cells > MOST_CELLS_IN_A_WALKTHROUGH:
        limit = MOST_CELLS_IN_A_WALKTHROUGH
        raise InputError(f"{instance.cells:,} cells are too many: the limit for a walkthrough is {limit:,}")
    found = []
    for advice in coming:
        found.append(advice)
        progress.report(f"{counted(len(found), 'hint')} so far")
    return Walkthrough(instance, found[0].status, found[-1].reason, found, Layout.of(options))


def presented(instance: Instance, hint: Hint, stage: int) -> Advice:
    """For a puzzle whose problem is a board."""
    advice = in_words(instance, hint, stage)
    if stage == MOVE or hint.remark:
        advice.details |= _added(instance, hint.marks)
    if hint.wrong:
        advice.details["rub_out"] = mark_fields(instance, hint.wrong)
    return advice


def in_words(instance: Instance, hint: Hint, stage: int) -> Advice:
    """A hint up to some stage, without the fields that list its marks."""
    board, details = hint.board, dict[str, Any](method=hint.method)
    if stage > WHERE or hint.remark:
        details["reasons"] = reason_fields(board, hint.reasons)
    if hint.remark:
        status = "solved" if hint.method in ("solved", "stuck") else "impossible"
        cells = words.cells_at(board, (mark.spot for mark in hint.wrong))
        scenes = [Scene("", hint.remark.board)]
        return HintAdvice(instance, status, hint.remark.sentence, cells=cells, scenes=scenes, details=details)
    if stage > WHERE:
        details["techniques"] = [argument.technique for argument in hint.arguments if argument.technique]
    reasons = hint.arguments[0].reasons if stage == WHERE else hint.reasons
    cells = words.cells_at(board, (spot for reason in reasons for spot in reason.spots))
    heading, scenes = _scenes(hint, stage)
    return HintAdvice(instance, "solved", heading, cells=cells, scenes=scenes, details=details)


def _scenes(hint: Hint, stage: int) -> tuple[str, list[Scene]]:
    """The heading of a hint, and what stands below it."""
    where, *steps, move = hint.slides
    if stage == WHERE:
        return where.sentence, [Scene("", where.board)]
    scenes = [
        Scene(f"Step {number} of {len(steps)}. {sentence}\n" if len(steps) > 1 else f"{sentence}\n", board)
        for number, (sentence, board) in enumerate(steps, 1)
    ]
    if stage == WHY:
        heading, _, rest = scenes[0].words.partition("\n")
        return heading, [scenes[0]._replace(words=rest), *scenes[1:]]
    if hint.arguments[-1].supposed:
        return move.sentence, [*scenes, Scene("", move.board)]
    return move.sentence, [*scenes[:-1], scenes[-1]._replace(board=move.board)]


def reason_fields(board: Board, reasons: Iterable[Reason]) -> list[dict[str, Any]]:
    return [{"rule": rule, "cells": words.cells_at(board, spots)} for rule, spots in reasons]


def _added(instance: Instance, marks: Sequence[Mark]) -> dict[str, Any]:
    """Some marks in the JSON fields of an answer, with three more fields for what is ruled out."""
    answer = answer_of(marks)
    fields = {key: field(instance.problem, answer) for key, field in instance.puzzle.fields.items()}
    notes = [mark for mark in marks if mark.layer == Layer.NOTE]
    return fields | {
        "crosses": [pair_at(spot) for _, spot, text, _ in notes if is_gap(spot) and not text],
        "empty": [cell_of(spot) for _, spot, text, _ in notes if is_cell(spot) and not text],
        "ruled_out": [
            (pair_at(spot) if is_gap(spot) else cell_of(spot), label_value(term(text)))
            for _, spot, text, _ in notes
            if text
        ],
    }


def mark_fields(instance: Instance, marks: Sequence[Mark]) -> dict[str, Any]:
    """Those of these fields that are not empty."""
    return {key: some for key, some in _added(instance, marks).items() if some}
