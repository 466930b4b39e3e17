"""The third and fourth step: run a plan's engine, check each answer, and cross-check."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from solver.core import progress
from solver.core.imports import clock, deferred_imports
from solver.core.puzzle import PLAIN, Instance
from solver.errors import InputError, WrongAnswer
from solver.output.result import Count, Result
from solver.settings import Options
from solver.solving.plan import Plan, plan

with deferred_imports():
    from solver.solving import proofs

MOST_RELISTED = 1_000_000


def results(planned: Plan) -> Iterator[Result]:
    """As many answers as were planned, or else one result that says there is none."""
    found = _run(planned)
    first = next(found)
    if planned.job.options.cross_check:
        _cross_check(planned, first)
    yield first
    yield from found


def count(planned: Plan) -> Count:
    options, limit = planned.job.options, planned.job.limit
    number, last = _count(planned)
    if options.cross_check:
        partner = _on_other_solver(planned) if options.constraints else _partner(planned, limit)
        if number > MOST_RELISTED and planned.engine.counter and not partner.engine.counter:
            raise InputError("there are too many solutions for a second engine to list; cross-check with --limit")
        second, other = _count(partner)
        if second != number:
            raise WrongAnswer(f"the engines disagree: {last.engine} counts {number}, {other.engine} counts {second}")
        last.cross_checked = other.engine
    return Count(number, not limit or number < limit, last.summary())


def verify(instance: Instance, answer: Any, thorough: bool = True) -> None:
    puzzle = instance.puzzle
    try:
        puzzle.check(instance.problem, answer)
        if thorough and puzzle.audit:
            puzzle.audit(instance.problem, answer)
    except WrongAnswer as fault:
        drawing = puzzle.text(instance.problem, answer, PLAIN)
        raise WrongAnswer(f"the answer breaks the rules: {fault}", fault.cells, drawing) from None


def _run(planned: Plan) -> Iterator[Result]:
    instance, engine, job = planned
    if job.options.proof:
        proofs.protect_inputs(planned)
    progress.report(f"solving with {job.engine}")
    job.started = clock()
    result = None
    for answer in islice(engine.answers(instance.problem, job), job.limit or None):
        result = _result(planned, answer)
        verify(instance, answer, thorough=bool(job.encoding or job.options.cross_check))
        yield result
    if result is None:
        yield _no_answer(planned)


def _count(planned: Plan) -> tuple[int, Result]:
    """The number of answers, and a result that tells how it was found."""
    instance, engine, job = planned
    job.started = clock()
    if engine.counter and (number := engine.counter(instance.problem, job)) is not None:
        return min(number, job.limit or number), _result(planned, None) if number else _no_answer(planned)
    number, reported = 0, time.monotonic()
    for result in _run(planned):
        number += result.status == "solved"
        if time.monotonic() - reported > 0.1:
            progress.report(f"{number:,} solutions so far")
            reported = time.monotonic()
    return number, result


def _result(planned: Plan, answer: Any) -> Result:
    instance, _, job = planned
    seconds = clock() - job.started
    build = job.stats.get("build_seconds", 0.0)
    stats = {"cells": instance.cells, "build_seconds": build, "solve_seconds": seconds - build} | job.stats
    # `auto` answers with the default encoding of the engine that it names.
    usual = next((engine.encoding for engine in instance.puzzle.engines if engine.name == job.engine), None)
    encoding = job.encoding.name if job.encoding else usual
    return Result(instance, "solved", answer, job.engine, encoding, seconds, stats, model=job.model, inputs=job.files)


def _no_answer(planned: Plan) -> Result:
    job, result = planned.job, _result(planned, None)
    result.status, result.message = "impossible", "impossible: this puzzle has no solution"
    if job.encoding and job.custom and (job.options.encoding or job.further):
        rules = f"{job.encoding.name} with your constraints" if job.further else job.encoding.name
        lacking = "answer set" if job.encoding.language == ".lp" else "model"
        result.message = f"the encoding {rules} has no {lacking} for this input"
    if bounds := [word for word in job.options.clingo_options if word.startswith("--opt-m") and "," in word]:
        result.message = f"no answer is within the bound of {bounds[0]}"
    if job.proof:
        result.message += f"; {proofs.save(planned)}"
    return result


def _partner(planned: Plan, limit: int) -> Plan:
    instance, _, job = planned
    puzzle = instance.puzzle
    others = [name for name in puzzle.engine_names if name != job.engine]
    if not others:
        raise InputError(f"{instance.kind} has no second engine to cross-check with")
    name = puzzle.partner(instance.problem, job.engine) if puzzle.partner else others[0]
    return plan(instance, Options(engine=name, seed=job.options.seed, cross_check=True), limit)


def _on_other_solver(planned: Plan) -> Plan:
    """The same logic program, since further constraints may speak of its atoms."""
    instance, _, job = planned
    engine = "pysat" if job.engine == "clingo" else "clingo"
    options = replace(job.options, engine=engine, clingo_options=(), sat_solver=None, proof=None)
    return plan(instance, options, job.limit)


def _cross_check(planned: Plan, first: Result) -> None:
    second = next(_run(_partner(planned, 1)))
    one, other = first.engine, second.engine
    if planned.job.further and (first.status, second.status) == ("impossible", "solved"):
        first.message += f"; {other} solves the puzzle without them"
        return
    if first.status != second.status:
        raise WrongAnswer(f"the engines disagree: {one} says {first.status}, {other} says {second.status}")
    if first.status == "solved" and not planned.instance.puzzle.agree(first.answer, second.answer):
        raise WrongAnswer(f"the engines disagree: {one} and {other} give different answers")
    first.cross_checked = other
