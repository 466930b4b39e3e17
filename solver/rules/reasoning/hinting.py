"""The command `hint`, for any pencil puzzle."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from solver.board.answer import answer_of, label_value
from solver.board.facts import term
from solver.board.model import Board, Layer, Mark, cell_of, is_cell, is_gap, pair_at
from solver.core import progress
from solver.core.puzzle import Instance
from solver.core.words import counted
from solver.errors import InputError
from solver.output.advice import Advice, Scene, Walkthrough
from solver.output.figures import Layout
from solver.rules.reasoning import words
from solver.rules.reasoning.hints import Hint, hints
from solver.rules.reasoning.theory import Reason
from solver.settings import Options

WHERE, WHY, MOVE = 1, 2, 3  # the stages of a hint
MOST_WALKED = 2500  # cells; a walkthrough draws the board for every hint


def hint(instance: Instance, options: Options) -> Advice:
    assert instance.puzzle.pencil
    rules, board = instance.puzzle.pencil.rules(), instance.problem
    stage = options.stage or MOVE
    return first_or_all(instance, options, (_hinted(instance, hint, stage) for hint in hints(rules, board)))


def first_or_all(instance: Instance, options: Options, coming: Iterator[Advice]) -> Advice:
    if not options.walkthrough:
        return next(coming)
    if options.stage:
        raise InputError("--stage does not apply to --all, which gives every hint in full")
    if instance.cells > MOST_WALKED:
        raise InputError(f"{instance.cells:,} cells are too many: the limit for a walkthrough is {MOST_WALKED:,}")
    found = []
    for advice in coming:
        found.append(advice)
        progress.report(f"{counted(len(found), 'hint')} so far")
    return Walkthrough(instance, found[0].status, found[-1].reason, found, Layout.of(options))


def _hinted(instance: Instance, hint: Hint, stage: int) -> Advice:
    board = hint.board
    if hint.remark:
        status = "solved" if hint.method in ("solved", "stuck") else "impossible"
        details: dict[str, Any] = {"method": hint.method, **_added(instance, []), "reasons": []}
        details |= {"rub_out": mark_fields(instance, hint.wrong)} if hint.wrong else {}
        cells = words.cells_at(board, (mark.spot for mark in hint.wrong))
        scenes = [Scene("", hint.remark.board)]
        return Advice(instance, status, hint.remark.sentence, cells=cells, scenes=scenes, details=details)
    reason, scenes = told(hint, stage)
    details = {"method": hint.method} | (_added(instance, hint.marks) if stage == MOVE else {})
    details |= {"reasons": reason_fields(board, hint.reasons)} if stage > WHERE else {}
    cells = words.cells_at(board, (spot for reason in hint.reasons for spot in reason.spots))
    return Advice(instance, "solved", reason, cells=cells, scenes=scenes, details=details)


def told(hint: Hint, stage: int) -> tuple[str, list[Scene]]:
    """A hint up to some stage, as a heading and what stands below it."""
    where, why, move = hint.stages
    lines = "".join(f"  {number}. {line}\n" for number, line in enumerate(hint.lines, 1))
    if stage == WHERE:
        return where.sentence, [Scene("", where.board)]
    if stage == WHY:
        return why.sentence, [Scene(lines if hint.chain else "", why.board)]
    if hint.chain or hint.why:
        return move.sentence, [Scene(f"{why.sentence}\n{lines}", why.board), Scene("", move.board)]
    return move.sentence, [Scene(lines or f"{why.sentence}\n", move.board)]


def reason_fields(board: Board, reasons: Iterable[Reason]) -> list[dict[str, Any]]:
    return [{"rule": rule, "cells": words.cells_at(board, spots)} for rule, spots in reasons]


def _added(instance: Instance, marks: Sequence[Mark]) -> dict[str, Any]:
    """In the fields of an answer, and three more for what stays empty."""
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
    return {key: some for key, some in _added(instance, marks).items() if some}
