"""The engines of any puzzle whose answers are the tours of a graph. Each loads its code when it begins."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from math import inf
from typing import Any, Generic

import numpy as np

from solver.core.arrays import Mask
from solver.core.encoding import P
from solver.core.job import Job
from solver.core.puzzle import Engine, Export
from solver.tours.graph import Reduction


class TourEngines(Generic[P]):
    """Makes the engines of a puzzle from the function that reduces its problems to graphs."""

    def __init__(self, reduce: Callable[[P], Reduction]) -> None:
        self.reduce = reduce

    def auto(self, max_cells: float = inf) -> Engine[P, Mask]:
        return Engine("auto", partial(self._answers, "search"), max_cells, counter=partial(self._count, "search"))

    def pysat(self, max_cells: float = inf) -> Engine[P, Mask]:
        return Engine("pysat", partial(self._answers, "cuts"), max_cells, ".py", "lazy", ("sat_solver", "proof"))

    def flow(self, max_cells: float = inf) -> Engine[P, Mask]:
        return Engine("flow", partial(self._answers, "flow"), max_cells, lists=False)

    def frontier(self, max_cells: float = inf) -> Engine[P, Mask]:
        answers, count = partial(self._answers, "frontier"), partial(self._count, "frontier")
        return Engine("frontier", answers, max_cells, options=["sample"], counter=count)

    def dimacs(self) -> Export[P]:
        return Export("pysat", "elimination", lambda problem, job: _loaded("cuts").dimacs(self.reduce(problem), job))

    def read_literals(self, problem: P, literals: list[int]) -> Mask:
        """Read the answer in a model that an outside SAT solver has found."""
        reduced = self.reduce(problem)
        return reduced.answer(np.isin(np.arange(1, len(reduced.graph.ends) + 1), literals))

    def reference(self, problem: P) -> Iterator[Mask]:
        """Yield the answers that an encoding is graded against."""
        reduced = self.reduce(problem)
        return map(reduced.answer, _loaded("search").reference(reduced.graph))

    def _answers(self, module: str, problem: P, job: Job) -> Iterator[Mask]:
        reduced = self.reduce(problem)
        yield from map(reduced.answer, _loaded(module).tours(reduced, job))

    def _count(self, module: str, problem: P, job: Job) -> int | None:
        number: int | None = _loaded(module).count(self.reduce(problem), job)
        return number


def _loaded(module: str) -> Any:
    return import_module(f"solver.tours.{module}")
