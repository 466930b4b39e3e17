"""The pysat engine, and its formulas as DIMACS."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from solver.core import progress
from solver.core.arrays import Mask
from solver.core.job import Job
from solver.engines import sat_solver as driver
from solver.errors import InputError, SolveError
from solver.output import files
from solver.puzzles.alcazar.board import DOOR, Board
from solver.puzzles.alcazar.graph import NOWHERE, BoardGraph, graph_of, steps_of
from solver.settings import Script
from solver.tours.cuts import Tours
from solver.tours.formula import Formula

TRIAL_CONFLICTS = 2000  # about as long as the flow engine takes to load scipy


def answers(board: Board, job: Job) -> Iterator[Mask]:
    options, formula = job.options, _formula(board, job)
    graph = graph_of(board)
    budget = TRIAL_CONFLICTS if job.on_trial else None
    with driver.Sat(options.sat_solver, budget, keep=bool(options.proof)) as sat:
        tours = Tours(graph, sat, formula)
        if options.seed is not None:  # the back ends take no seed, so it sets their first guesses
            sat.prefer(np.random.RandomState(options.seed).random_sample(len(graph.ends)) < 0.5)
        job.built()
        progress.report("searching with SAT")
        solved = False
        for tour in tours:
            solved, sat.budget = True, None
            job.stats |= sat.statistics()
            yield steps_of(board, graph, tour)
        job.stats |= sat.statistics()
        if options.proof and sat.kept and not solved:
            progress.report("writing the proof")
            proof = driver.refutation(sat.kept)
            files.write(Path(options.proof).with_suffix(".cnf"), driver.dimacs(sat.kept, _legend(board, graph)))
            files.write(options.proof, proof)


def dimacs(board: Board, job: Job) -> str:
    formula = _formula(board, job)
    if formula.lazy:
        raise InputError("a lazy encoding has no whole CNF; choose another")
    return driver.dimacs(formula.clauses, _legend(board, graph_of(board)), formula.variables)


def read_literals(board: Board, literals: list[int]) -> Mask:
    graph = graph_of(board)
    return steps_of(board, graph, np.isin(np.arange(1, len(graph.ends) + 1), literals))


def _legend(board: Board, graph: BoardGraph) -> Iterator[str]:
    yield "The variables that make up the route. Cells are (row,column), from 0; other variables are auxiliary."
    for variable, gap in enumerate(graph.gaps.tolist(), 1):
        if gap != NOWHERE:
            cells = ",".join(f"({row},{column})" for row, column in board.cells_at(gap))
            yield f"{variable} {'end' if board.plan.flat[gap] == DOOR else 'step'}({cells})"


def _formula(board: Board, job: Job) -> Formula:
    assert job.encoding
    formula, script = Formula(graph_of(board)), job.encoding.script
    try:
        returned = (job.encoding.function or _builder(script))(formula)
        if not job.encoding.bundled:
            _vet(formula, returned)
    except (SolveError, MemoryError):
        raise
    except Exception as error:
        import traceback

        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == script.name]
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
