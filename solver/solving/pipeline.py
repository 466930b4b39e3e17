"""The third and fourth step: run a plan's engine, check each answer, and cross-check."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from types import GeneratorType
from typing import Any

from solver.core import progress
from solver.core.job import Candidate, Monitor, Proof
from solver.core.puzzle import PLAIN, Instance
from solver.errors import InputError, Stopped, WrongAnswer
from solver.output.result import Count, Result
from solver.settings import Options
from solver.solving import proofs
from solver.solving.plan import Plan, plan

MOST_RELISTED = 1_000_000  # To cross-check a count, a second engine lists at most this many solutions.
OWN_CHECK = "rules"  # This is what a result calls the puzzle's own check.
ANY_COST = "these are the answers of any cost; --opt-mode=optN takes only the optimal ones"


def results(planned: Plan) -> Iterator[Result]:
    """Yield as many checked answers as were planned, or else one result that says there is none."""
    found = EngineRun(planned).results()
    first = next(found)
    if planned.job.options.cross_check:
        _cross_check(planned, first)
    yield first
    yield from found


def count(planned: Plan) -> Count:
    options, limit = planned.job.options, planned.job.limit
    number, how = EngineRun(planned).count()
    if options.cross_check:
        partner = _on_other_solver(planned) if options.constraints else _partner(planned, how, limit)
        if number > MOST_RELISTED and planned.engine.counter and not partner.engine.counter:
            raise InputError("there are too many solutions for a second engine to list; cross-check with --limit")
        second, other = EngineRun(partner).count()
        if second != number:
            raise WrongAnswer(f"the engines disagree: {how.engine} counts {number}, {other.engine} counts {second}")
        how.cross_checked = other.engine
    return Count(number, not limit or number < limit, how.summary())


def after(stop: Stopped) -> Result | None:
    """The best answer that was known when a limit ended the search for an optimal one."""
    if not isinstance(stop.draft, Result):
        return None
    return replace(stop.draft, message=stop.message.removeprefix("unknown: "), stats=stop.draft.stats | stop.stats)


def verify(instance: Instance, answer: Any) -> None:
    """Run the puzzle's own check. The error for a wrong answer has a drawing of it."""
    puzzle = instance.puzzle
    try:
        puzzle.check(instance.problem, answer)
    except WrongAnswer as fault:
        drawing = puzzle.text(instance.problem, answer, PLAIN)
        raise WrongAnswer(f"the answer breaks the rules: {fault}", fault.cells, drawing) from None


class EngineRun(Monitor):
    """One run of a plan's engine. It hears what the engine tells of its work, and makes results of its answers."""

    def __init__(self, planned: Plan) -> None:
        self._planned, self._instance = planned, planned.instance
        options = planned.job.options
        if options.proof:
            proofs.protect_inputs(planned)
        deadline = (progress.started or time.monotonic()) + options.time_limit if options.time_limit else None
        self._job = replace(planned.job, deadline=deadline, monitor=self)
        self._engine_name, self._started = planned.job.engine, time.perf_counter()
        self._stats: dict[str, float] = {}
        self._proof: Proof | None = None
        self._note = ""  # This goes with the next result only.

    def results(self) -> Iterator[Result]:
        number = 0
        for number, candidate in enumerate(self._candidates(), 1):
            result = self._checked(candidate)
            if number > 1:
                result.note = ""
            yield result
        if not number:
            yield self._no_answer()

    def count(self) -> tuple[int, Result]:
        """Return the number of answers, and a result that tells how it was found."""
        counter, limit = self._planned.engine.counter, self._job.limit
        number = counter(self._instance.problem, self._job) if counter else None
        if number is None:
            number, reported = 0, time.monotonic()
            for number, candidate in enumerate(self._candidates(), 1):
                self.examine(candidate)
                if time.monotonic() - reported > 0.1:
                    progress.report(f"{number:,} solutions so far")
                    reported = time.monotonic()
        return min(number, limit or number), self._result(Candidate(None)) if number else self._no_answer()

    # What the engine tells

    def built(self, activity: str = "searching") -> None:
        self._stats["build_seconds"] = time.perf_counter() - self._started
        progress.report(activity, **self._stats)

    def measured(self, stats: Mapping[str, float], engine: str | None = None) -> None:
        self._stats |= stats
        self._engine_name = engine or self._engine_name

    def examine(self, candidate: Candidate) -> None:
        """Every answer comes through here. It gets the puzzle's own check unless it names another that it passed."""
        if candidate.passed is None:
            verify(self._instance, candidate.answer)
        self._note = self._note_on(candidate)

    def improved(self, candidate: Candidate) -> None:
        progress.keep(self._checked(candidate))

    def refuted(self, proof: Proof | None) -> None:
        self._proof = proof

    # Results

    def _candidates(self) -> Iterator[Candidate]:
        progress.report(f"solving with {self._engine_name}")
        self._started = time.perf_counter()
        try:
            answers = self._planned.engine.answers(self._instance.problem, self._job)
            if isinstance(answers, GeneratorType):  # So far the engine has only been loaded, which is not timed.
                self._started = time.perf_counter()
            for answer in islice(answers, self._job.limit or None):
                yield answer if isinstance(answer, Candidate) else Candidate(answer)
        except Stopped as stop:
            stop.stats = self._stats | stop.stats
            raise

    def _checked(self, candidate: Candidate) -> Result:
        result = self._result(candidate)
        self.examine(candidate)
        result.check, result.note = candidate.passed or OWN_CHECK, self._note
        # Another check has worked the cost out too. Otherwise only the rules know what an answer costs.
        by_the_rules = None if candidate.passed else self._instance.puzzle.cost(self._instance.problem, result.answer)
        if cost := by_the_rules or candidate.cost:
            result.cost, result.message = cost, candidate.cut_short
            result.optimal = candidate.optimal and cost == candidate.cost
            mode = _chosen_opt_mode(self._job.options).partition("=")[2]
            result.sought_optimum = mode.startswith("opt") if mode else self._job.limit == 1
        return result

    def _note_on(self, candidate: Candidate) -> str:
        """Say so if the answers that are listed or counted take no notice of an objective."""
        is_unasked = self._job.limit != 1 and not _chosen_opt_mode(self._job.options)
        return candidate.note or (ANY_COST if candidate.cost and is_unasked else "")

    def _result(self, candidate: Candidate) -> Result:
        instance, job = self._instance, self._job
        seconds, build = time.perf_counter() - self._started, self._stats.get("build_seconds", 0.0)
        stats: dict[str, float] = {"cells": instance.cells} if instance.cells else {}
        stats |= {"build_seconds": build, "solve_seconds": seconds - build} | self._stats
        encoding = candidate.encoding or (job.encoding.name if job.encoding else None)
        result = Result(instance, "solved", candidate.answer, self._engine_name, encoding, seconds, stats)
        result.model, result.inputs, result.note = candidate.model, job.files, self._note
        return result

    def _no_answer(self) -> Result:
        result = self._result(Candidate(None))
        result.status, result.message = "impossible", self._why_no_answer()
        if self._proof:
            result.message += f"; {proofs.save(self._proof, self._job.options)}"
        return result

    def _why_no_answer(self) -> str:
        job, step = self._job, self._stats.get("step")
        if "," in (opt_mode := _chosen_opt_mode(job.options)):
            return f"no answer is within the bound of {opt_mode}"
        horizon = "" if step is None else f" within this horizon (up to step {step})"
        if job.encoding and job.custom and (job.options.encoding or job.further):
            rules = f"{job.encoding.name} with your constraints" if job.further else job.encoding.name
            lacking = "answer set" if job.encoding.language == ".lp" else "model"
            return f"the encoding {rules} has no {lacking} for this input{horizon}"
        if horizon or (job.runs_the_rules and not self._instance.cells):
            return f"this program has no answer set{horizon}"
        return "impossible: this puzzle has no solution"


def _chosen_opt_mode(options: Options) -> str:
    return next((word for word in options.clingo_options if word.startswith("--opt-m")), "")


def _partner(planned: Plan, first: Result, limit: int) -> Plan:
    """The plan for another engine than the one that gave the `first` result, with its own default encoding."""
    instance, _, job = planned
    puzzle = instance.puzzle
    others = [name for name in puzzle.engine_names if name != first.engine]
    if not others:
        raise InputError(f"{instance.kind} has no second engine to cross-check with")
    name = puzzle.partner(instance.problem, str(first.engine)) if puzzle.partner else others[0]
    return plan(instance, Options(engine=name, seed=job.options.seed, cross_check=True), limit)


def _on_other_solver(planned: Plan) -> Plan:
    """The plan for the same logic program on the other solver, since further constraints may speak of its atoms."""
    instance, _, job = planned
    engine = "pysat" if job.engine == "clingo" else "clingo"
    options = replace(job.options, engine=engine, clingo_options=(), sat_solver=None, proof=None)
    return plan(instance, options, job.limit)


def _cross_check(planned: Plan, first: Result) -> None:
    second = next(EngineRun(_partner(planned, first, 1)).results())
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
