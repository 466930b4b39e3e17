"""Drivers for clingo and PySAT. They know no puzzle, and each is loaded when it is first asked for answers."""

import math
from collections.abc import Iterator
from typing import Any

from solver.core.job import Job
from solver.core.puzzle import Engine, Export


def logic_engines(encoding: str, max_cells: float = math.inf) -> list[Engine[Any, Any]]:
    """The engines that run `.lp` encodings, for a puzzle that has `atoms`. `encoding` names the default one."""
    return [
        Engine("clingo", _by_clingo, max_cells, ".lp", encoding, ("constraints", "constants", "clingo_options")),
        Engine("pysat", _by_sat, max_cells, ".lp", encoding, ("constraints", "constants", "sat_solver", "proof")),
    ]


def logic_export(encoding: str) -> Export[Any]:
    """The export of a puzzle as one program for stock clingo. `encoding` names the default one."""
    return Export("clingo", encoding, _program)


def _by_clingo(problem: Any, job: Job) -> Iterator[Any]:
    from solver.engines import asp

    return asp.answers(problem, job)


def _by_sat(problem: Any, job: Job) -> Iterator[Any]:
    from solver.engines import assat

    return assat.answers(problem, job)


def _program(problem: Any, job: Job) -> str:
    from solver.engines import grounding

    return grounding.program(problem, job)
