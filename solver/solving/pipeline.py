"""The third and fourth step: run a plan's engine, check each answer, and cross-check."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from types import GeneratorType
from typing import Any

from solver.core import progress
from solver.core.puzzle import PLAIN, Instance
from solver.errors import InputError, Stopped, WrongAnswer
from solver.output.result import Count, Result
from solver.settings import Options
from solver.solving import proofs
from solver.solving.plan import Plan, plan

MOST_RELISTED = 1_000_000


def results(planned: Plan) -> Iterator[Result]:
    """As many answers as were planned, or else one result that says there is none."""
    planned = _doubted(planned)
    found = _run(planned)
    first = next(found)
    if planned.job.options.cross_check:
        _cross_check(planned, first)
    yield first
    yield from found


def count(planned: Plan) -> Count:
    planned = _doubted(planned)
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


def after(stop: Stopped) -> Result | None:
    """The best answer that was known when a limit ended the search for an optimal one."""
    if not isinstance(stop.draft, Result):
        return None
    return replace(stop.draft, message=stop.message.removeprefix("unknown: "), stats=stop.draft.stats | stop.stats)


def verify(instance: Instance, answer: Any) -> None:
    puzzle = instance.puzzle
    try:
        puzzle.check(instance.problem, answer)
    except WrongAnswer as fault:
        drawing = puzzle.text(instance.problem, answer, PLAIN)
        raise WrongAnswer(f"the answer breaks the rules: {fault}", fault.cells, drawing) from None


def _doubted(planned: Plan) -> Plan:
    """A published puzzle has one solution, so a picture with any other number may be misread."""
    instance = planned.instance
    if not instance.scan or (number := _count(plan(instance, Options(), 2))[0]) == 1:
        return planned
    warning = instance.scan.warning(number)
    progress.tell(f"{instance.file}: {warning}")
    return planned._replace(instance=instance._replace(reading=f"{instance.reading}; {warning}"))


def _run(planned: Plan) -> Iterator[Result]:
    instance, engine, job = planned
    if job.options.proof:
        proofs.protect_inputs(planned)
    progress.report(f"solving with {job.engine}")
    job.keep = lambda answer: progress.keep(_checked(planned, answer))
    job.started = time.perf_counter()
    if job.options.time_limit:
        job.deadline = (progress.started or time.monotonic()) + job.options.time_limit
    answers = engine.answers(instance.problem, job)
    if isinstance(answers, GeneratorType):  # so far the engine has only been loaded
        job.started = time.perf_counter()
    result = None
    for answer in islice(answers, job.limit or None):
        yield (result := _checked(planned, answer))
    if result is None:
        yield _no_answer(planned)


def _checked(planned: Plan, answer: Any) -> Result:
    """An answer set of the rules themselves needs no second grounding, once it is checked against the first."""
    instance, _, job = planned
    result = _result(planned, answer)
    if not job.is_stable:
        verify(instance, answer)
    if job.limit == 1:
        by_the_rules = None if job.is_stable else instance.puzzle.cost(instance.problem, answer)
        if cost := by_the_rules or job.cost:
            result.cost, result.optimal, result.message = cost, job.optimal and cost == job.cost, job.cut_short
    return result


def _count(planned: Plan) -> tuple[int, Result]:
    """The number of answers, and a result that tells how it was found."""
    instance, engine, job = planned
    job.started = time.perf_counter()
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
    seconds = time.perf_counter() - job.started
    build = job.stats.get("build_seconds", 0.0)
    stats: dict[str, float] = {"cells": instance.cells} if instance.cells else {}
    stats |= {"build_seconds": build, "solve_seconds": seconds - build} | job.stats
    encoding = job.encoding.name if job.encoding else None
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
    if first.optimal and second.optimal and first.cost != second.cost and not planned.job.further:
        raise WrongAnswer(f"the engines disagree: the optimum is {first.cost} for {one}, {second.cost} for {other}")
    first.cross_checked = other
