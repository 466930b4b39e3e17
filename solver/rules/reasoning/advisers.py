"""The commands hint, check and explain, for a puzzle that a rules file defines."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from solver.board.answer import Answer, answer_of, label_value, solved
from solver.board.facts import term
from solver.board.model import Board, Layer, Mark, cell_of, is_cell, is_gap, pair_at, spot_of
from solver.core import progress
from solver.core.arrays import Cell, name
from solver.core.puzzle import Instance
from solver.core.words import counted, listed
from solver.errors import InputError
from solver.output.advice import Advice, Scene, Walkthrough, focused
from solver.output.figures import Layout
from solver.rules.engines import solutions
from solver.rules.reasoning import conflict, words
from solver.rules.reasoning.difficulty import MOST_RATED, Rating, rate
from solver.rules.reasoning.hints import Hint, hints
from solver.rules.reasoning.judging import Judge, judge
from solver.rules.reasoning.theory import Reason
from solver.rules.rules import Rules
from solver.settings import Options

WHERE, WHY, MOVE = 1, 2, 3  # the stages of a hint
SECONDS_TO_PROVE = 3  # that no smaller set of clues conflicts
FOR_THE_RULES = 20_000  # conflicts, in looking for those that an impossible puzzle breaks
MOST_WALKED = 2500  # cells; a walkthrough draws the board for every hint
MOST_NAMED = 12


def _puzzle(instance: Instance) -> tuple[Rules, Board]:
    assert instance.puzzle.pencil
    return instance.puzzle.pencil.rules(), instance.problem


def hint(instance: Instance, options: Options) -> Advice:
    rules, board = _puzzle(instance)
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
        details |= {"rub_out": _drawn(instance, hint.wrong)} if hint.wrong else {}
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


def _drawn(instance: Instance, marks: Sequence[Mark]) -> dict[str, Any]:
    return {key: some for key, some in _added(instance, marks).items() if some}


def check(instance: Instance, options: Options) -> Advice:
    rules, board = _puzzle(instance)
    if not board.height:
        raise InputError("check has nothing to say of rules with no grid; --model checks a solver's output")
    verdict = judge(rules, board)
    details = {
        "on_track": verdict.status in ("solved", "on track"),
        "mistake": _drawn(instance, verdict.wrong[:1]) or None,
        "reasons": reason_fields(board, verdict.reasons),
    }
    spots = [mark.spot for mark in (*verdict.wrong[:1], *verdict.board.layer(Layer.FOCUS))]
    status, scenes = "solved" if verdict.solved else "error", [Scene("", verdict.board)]
    return Advice(
        instance, status, verdict.sentence, cells=words.cells_at(board, spots), scenes=scenes, details=details
    )


def explain(instance: Instance, options: Options) -> Advice:
    rules, board = _puzzle(instance)
    board = board.bare
    answers = solutions(rules, board, 2)
    if not answers:
        return _impossible(instance, rules, board)
    if len(answers) == 2:
        return _ambiguous(instance, board, *answers)
    scenes = [Scene("", board)] if board.height else []
    advice = Advice(instance, "solved", "This puzzle has exactly one solution.", scenes=scenes)
    return rated(advice, rules, board, solved(board, answers[0]))


def rated(advice: Advice, rules: Rules, board: Board, solution: Board) -> Advice:
    """Adds the difficulty to the advice that a puzzle has one solution."""
    advice.details |= {"unique": True, "difficulty": None, "score": None}
    progress.keep(advice)
    if solution.undrawn or not 0 < board.height * board.width <= MOST_RATED:
        return advice
    rating = rate(rules, board, solution.drawing)
    advice.details |= {"difficulty": rating.level, "score": rating.score}
    advice.reason += f" {_in_words(rating)}"
    return advice


def _in_words(rating: Rating) -> str:
    score = f"a score of {'' if rating.complete else 'at least '}{rating.score:g}"
    if rating.level is None:
        return f"It has {score}, and is too large to be rated to its end."
    return f"Its difficulty is {rating.level}, with {score}."


def _ambiguous(instance: Instance, board: Board, one: Answer, other: Answer) -> Advice:
    difference = one ^ other
    marks = solved(board, one).drawing ^ solved(board, other).drawing
    cells = sorted(words.cells_at(board, (mark.spot for mark in marks)))
    where = listed([f"({name(cell)})" for cell in cells] or difference.atoms(), MOST_NAMED)
    return Advice(
        instance,
        "solved",
        f"This puzzle has more than one solution. These two differ at {where}.",
        cells=cells,
        scenes=[Scene("", focused(solved(board, answer), map(spot_of, cells))) for answer in (one, other)],
        details={"unique": False, "differences": difference.atoms(), "difficulty": None, "score": None},
    )


def _impossible(instance: Instance, rules: Rules, board: Board) -> Advice:
    advice = Advice(instance, "impossible", "This puzzle has no solution.")
    progress.keep(advice)
    givens, thing = conflict.givens_of(board), "clue" if board.layer(Layer.CLUE) else "fact"
    found, proved = conflict.smallest(givens, conflict.solvable_with(rules, board), SECONDS_TO_PROVE)
    clues = sorted(clue for given in found if not isinstance(given, str) for clue in given)
    names = [f"{clue.text} ({words.place(board, [clue.spot])})" for clue in clues] or list(map(str, found))
    if len(names) > 1:
        claim = "No smaller set does." if proved else "None of them can be spared, but a smaller set may exist."
        advice.reason += f" {counted(len(names), thing)} already conflict: {listed(names, MOST_NAMED)}. {claim}"
    elif names:
        advice.reason += f" 1 {thing} cannot hold even alone: {names[0]}."
    advice.cells = words.cells_at(board, (clue.spot for clue in clues))
    advice.scenes = [Scene("", focused(board, (clue.spot for clue in clues)))] if board.height else []
    advice.details = {"conflict": [(_position(clue), clue.text) for clue in clues] or found, "smallest": proved}
    progress.keep(advice)

    reasons = _broken_rules(rules, conflict.with_only(board, found) if found else board)
    advice.details["reasons"] = reason_fields(board, reasons)
    if reasons:
        advice.notes = "These rules cannot all be kept:\n"
        for rule in dict.fromkeys(reason.rule for reason in reasons):
            advice.notes += f"  {words.quoted(board, (reason for reason in reasons if reason.rule == rule))}\n"
    return advice


def _position(clue: Mark) -> Cell | tuple[Cell, Cell]:
    """A clue outside the frame lies in row or column -1, or one beyond the last."""
    return pair_at(clue.spot) if is_gap(clue.spot) else cell_of(clue.spot)


def _broken_rules(rules: Rules, board: Board) -> list[Reason]:
    if board.height * board.width > MOST_RATED:
        return []
    judge = Judge(rules, board)
    return judge.theory.reasons(judge.broken([], conflicts=FOR_THE_RULES), [])


ADVISERS = {"check": check, "hint": hint, "explain": explain}
