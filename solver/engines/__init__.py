"""Drivers for clingo and PySAT. They know no puzzle."""

import math
from typing import Any

from solver.core.imports import deferred_imports
from solver.core.puzzle import Engine, Export

with deferred_imports():
    from solver.engines.asp import answers as by_clingo
    from solver.engines.assat import answers as by_sat
    from solver.engines.grounding import program


def logic_engines(encoding: str, max_cells: float = math.inf) -> list[Engine[Any, Any]]:
    """The engines that run `.lp` encodings, for a puzzle that has `atoms`. `encoding` names the default one."""
    return [
        Engine("clingo", by_clingo, max_cells, ".lp", encoding, ("constraints", "constants", "clingo_options")),
        Engine("pysat", by_sat, max_cells, ".lp", encoding, ("constraints", "constants", "sat_solver", "proof")),
    ]


def logic_export(encoding: str) -> Export[Any]:
    return Export("clingo", encoding, program)
