"""Puts a graph to the engines that search for tours."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from solver.core.arrays import Mask
from solver.core.imports import deferred_imports
from solver.core.job import Job
from solver.puzzles.graph.facts import terms_of
from solver.puzzles.graph.graph import graph_of
from solver.puzzles.graph.problem import Problem
from solver.tours import counting, general
from solver.tours.frontier import engine as frontier
from solver.tours.frontier.census import Census
from solver.tours.frontier.limits import TooWide

with deferred_imports():
    from solver.tours import cnf


def by_any(problem: Problem, job: Job) -> Iterator[Mask]:
    return _answers(problem, general.tours(graph_of(problem), job))


def by_sat(problem: Problem, job: Job) -> Iterator[Mask]:
    return _answers(problem, cnf.tours(graph_of(problem), job, _legend(problem)))


def by_frontier(problem: Problem, job: Job) -> Iterator[Mask]:
    with frontier.refusing_wide(job):
        yield from _answers(problem, frontier.tours(Census(graph_of(problem)), job))


def count_by_any(problem: Problem, job: Job) -> int | None:
    return counting.count(graph_of(problem), (), job, lambda: by_any(problem, replace(job, stats={})))


def count_by_frontier(problem: Problem, job: Job) -> int:
    with frontier.refusing_wide(job):
        return frontier.count(Census(graph_of(problem)), job)


def partner(problem: Problem, engine: str) -> str:
    """The frontier engine cross-checks the others wherever it is quick."""
    graph = graph_of(problem)
    if graph.hopeless and engine != "clingo":  # the others would only repeat the count of colours
        return "clingo"
    with suppress(TooWide):
        if engine != "frontier" and Census(graph).quick:
            return "frontier"
    return "clingo" if engine == "pysat" else "pysat"


def dimacs(problem: Problem, job: Job) -> str:
    return cnf.dimacs(graph_of(problem), job, _legend(problem))


def read_literals(problem: Problem, literals: list[int]) -> Mask:
    return cnf.used_by(graph_of(problem), literals)[: len(problem.edges)]


def _answers(problem: Problem, tours: Iterable[Mask]) -> Iterator[Mask]:
    return (tour[: len(problem.edges)] for tour in tours)


def _legend(problem: Problem) -> Iterator[str]:
    yield "The variables of the graph's edges. Other variables are auxiliary."
    terms = terms_of(problem)
    for variable, (one, other) in enumerate(problem.edges.tolist(), 1):
        yield f"{variable} step({terms[one]},{terms[other]})"
