"""From a parsed problem to checked results: run the engine, check each answer, and cross-check."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from solver.core import progress
from solver.core.job import Job, plan
from solver.core.puzzle import Style
from solver.errors import GaveUp, WrongAnswer
from solver.output.result import Result
from solver.settings import Options
from solver.solving.catalogue import Instance


def results(instance: Instance, options: Options, limit: int = 1) -> Iterator[Result]:
    """Up to `limit` answers (0 is all), or else one result that says there is none."""
    found = _from_first_able(instance, options, limit)
    first = next(found)
    if options.cross_check:
        _cross_check(instance, options, first)
    yield first
    yield from found


def _from_first_able(instance: Instance, options: Options, limit: int) -> Iterator[Result]:
    for job in plan(instance, options, limit):
        if limit != 1 and job.engine not in job.puzzle.enumerators:
            # It cannot count, but it is the quickest to see that there is nothing to count.
            if (verdict := next(run(instance, replace(job, limit=1)))).status == "impossible":
                yield verdict
                return
            job = plan(instance, replace(options, engine=job.puzzle.enumerators[-1]), limit)[0]
        try:
            yield from run(instance, job)
        except GaveUp:
            continue
        return


def run(instance: Instance, job: Job) -> Iterator[Result]:
    engine = job.load_engine()
    progress.report(f"solving with {job.engine}")
    job.started = time.perf_counter()
    result = None
    for answer in islice(engine.answers(instance.problem, job), job.limit or None):
        result = _result(instance, job, answer)
        verify(instance, answer, thorough=job.engine == "clingo" or job.options.cross_check)
        yield result
    if result is None:
        yield _result(instance, job, None)


def verify(instance: Instance, answer: Any, thorough: bool = True) -> None:
    try:
        instance.puzzle.check(instance.problem, answer, thorough)
    except WrongAnswer as fault:
        drawing = instance.puzzle.text(instance.problem, answer, Style())
        raise WrongAnswer(f"the answer breaks the rules: {fault}", fault.cells, drawing) from None


def _result(instance: Instance, job: Job, answer: Any) -> Result:
    seconds = time.perf_counter() - job.started
    build = job.stats.get("build_seconds", 0.0)
    stats = {"cells": job.puzzle.cells(instance.problem), "build_seconds": build, "solve_seconds": seconds - build}
    name = job.encoding.name if job.encoding else None
    result = Result(instance, "solved", answer, job.engine, name, seconds, stats | job.stats, model=job.model)
    if answer is None:
        result.status = "impossible"
        result.message = "impossible: this puzzle has no solution"
        if job.custom:
            rules = f"the encoding {name}" + " with your constraints" * bool(job.options.constraints)
            result.message = f"{rules} has no {'answer set' if job.engine == 'clingo' else 'model'} for this input"
    return result


def _cross_check(instance: Instance, options: Options, result: Result) -> None:
    other = instance.puzzle.partner(instance.problem, str(result.engine))
    second = next(run(instance, plan(instance, Options(engine=other, seed=options.seed, cross_check=True))[0]))
    if options.constraints and (result.status, second.status) == ("impossible", "solved"):
        result.message += f"; {other} solves the puzzle without them"
        return
    if result.status != second.status:
        raise WrongAnswer(f"the engines disagree: {result.engine} says {result.status}, {other} says {second.status}")
    if result.status == "solved" and not instance.puzzle.agree(result.answer, second.answer):
        raise WrongAnswer(f"the engines disagree: {result.engine} and {other} give different answers")
    result.cross_checked = other


def recount(instance: Instance, result: Result, number: int, limit: int) -> None:
    other = instance.puzzle.partner(instance.problem, str(result.engine))
    if (second := sum(1 for _ in results(instance, Options(engine=other), limit))) != number:
        raise WrongAnswer(f"the engines disagree: {result.engine} counts {number}, {other} counts {second}")
