"""The pysat engine on a graph: runs a `.py` encoding, and solves or exports its formula."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from solver.core import progress
from solver.core.arrays import Mask
from solver.core.encoding import Script
from solver.core.imports import deferred_imports
from solver.core.job import Job, Proof
from solver.engines import sat_solver
from solver.errors import InputError, SolveError
from solver.tours.cuts import Tours
from solver.tours.formula import Formula
from solver.tours.graph import Graph

with deferred_imports():
    from traceback import extract_tb


def tours(graph: Graph, job: Job, legend: Iterable[str]) -> Iterator[Mask]:
    """`legend` says what the variables mean, for the CNF of a proof."""
    options, formula = job.options, formula_of(graph, job)
    with sat_solver.Sat(options.sat_solver, keep=bool(options.proof)) as sat:
        search = Tours(graph, sat, formula)
        sat.vary(options.seed, len(graph.ends))
        job.stats |= sat.statistics()
        job.built("searching with SAT")
        solved = False
        for tour in search:
            solved = True
            job.stats |= sat.statistics()
            yield tour
        job.stats |= sat.statistics()
        if sat.kept and not solved:
            progress.report("writing the proof")
            job.proof = Proof(sat_solver.dimacs(sat.kept, legend), sat_solver.refutation(sat.kept))


def dimacs(graph: Graph, job: Job, legend: Iterable[str]) -> str:
    formula = formula_of(graph, job)
    if formula.lazy:
        raise InputError("a lazy encoding has no whole CNF; choose another")
    return sat_solver.dimacs(formula.clauses, legend, formula.variables)


def used_by(graph: Graph, literals: list[int]) -> Mask:
    """The edges of a model that a solver outside has found."""
    return np.isin(np.arange(1, len(graph.ends) + 1), literals)


def formula_of(graph: Graph, job: Job) -> Formula:
    assert job.encoding
    formula, script = Formula(graph), job.encoding.script
    try:
        returned = (job.encoding.function or _builder(script))(formula)
        if not job.encoding.bundled:
            _vet(formula, returned)
    except (SolveError, MemoryError):
        raise
    except Exception as error:
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == script.name]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        raise InputError(f"{type(error).__name__}: {error}", script.name, line) from None
    return formula


def _vet(formula: Formula, returned: object) -> None:
    if returned not in (None, formula):
        raise TypeError("build should return nothing, and add its clauses with cnf.add")
    formula.clauses = [[int(literal) for literal in clause] for clause in formula.clauses]
    if not all(0 < abs(literal) <= formula.variables for clause in formula.clauses for literal in clause):
        raise ValueError("a literal is neither an edge's variable nor one from cnf.new()")
    if not all(formula.clauses):
        formula.clauses = []
        formula.contradict()


@cache
def _builder(script: Script) -> Callable[[Formula], object]:
    names: dict[str, Any] = {"__name__": "builtins", "__file__": script.name}
    # Version 0.1.0 had its encodings import Formula from a module that has moved.
    text = script.text.replace("from solver.alcazar.cnf.formula import", "from solver import")
    exec(compile(text, script.name, "exec"), names)
    if not callable(build := names.get("build")):
        raise InputError("this file should define build(cnf); `solve encodings counter` shows one", script.name)
    return build  # type: ignore[no-any-return]
