"""The engines of any puzzle whose answers are the tours of a graph. Each loads its code when it begins."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Generic

import numpy as np

from solver.core.arrays import Mask
from solver.core.encoding import P
from solver.core.job import Job
from solver.core.puzzle import Engine, Export
from solver.tours.graph import Reduction


class TourEngines(Generic[P]):
    def __init__(self, reduce: Callable[[P], Reduction]) -> None:
        self.reduce = reduce

    def auto(self, max_cells: float = inf) -> Engine[P, Mask]:
        return Engine("auto", self._by_any, max_cells, counter=self._count_by_any)

    def pysat(self, max_cells: float = inf) -> Engine[P, Mask]:
        return Engine("pysat", self._by_sat, max_cells, ".py", "lazy", ("sat_solver", "proof"))

    def flow(self, max_cells: float = inf) -> Engine[P, Mask]:
        return Engine("flow", self._by_flow, max_cells, lists=False)

    def frontier(self, max_cells: float = inf) -> Engine[P, Mask]:
        return Engine("frontier", self._by_frontier, max_cells, options=["sample"], counter=self._count_by_frontier)

    def dimacs(self) -> Export[P]:
        return Export("pysat", "elimination", self._dimacs)

    def read_literals(self, problem: P, literals: list[int]) -> Mask:
        """A model that a solver outside has found."""
        reduced = self.reduce(problem)
        return reduced.answer(np.isin(np.arange(1, len(reduced.graph.ends) + 1), literals))

    def reference(self, problem: P) -> Iterator[Mask]:
        from solver.tours import search

        reduced = self.reduce(problem)
        return map(reduced.answer, search.reference(reduced.graph))

    def _answers(self, tours: Callable[[Reduction, Job], Iterator[Mask]], problem: P, job: Job) -> Iterator[Mask]:
        reduced = self.reduce(problem)
        yield from map(reduced.answer, tours(reduced, job))

    def _by_any(self, problem: P, job: Job) -> Iterator[Mask]:
        from solver.tours import search

        return self._answers(search.tours, problem, job)

    def _by_sat(self, problem: P, job: Job) -> Iterator[Mask]:
        from solver.tours import cuts

        return self._answers(cuts.tours, problem, job)

    def _by_flow(self, problem: P, job: Job) -> Iterator[Mask]:
        from solver.tours import flow

        return self._answers(flow.tours, problem, job)

    def _by_frontier(self, problem: P, job: Job) -> Iterator[Mask]:
        from solver.tours import frontier

        return self._answers(frontier.tours, problem, job)

    def _count_by_any(self, problem: P, job: Job) -> int | None:
        from solver.tours import search

        return search.count(self.reduce(problem), job)

    def _count_by_frontier(self, problem: P, job: Job) -> int:
        from solver.tours import frontier

        return frontier.count(self.reduce(problem), job)

    def _dimacs(self, problem: P, job: Job) -> str:
        from solver.tours import cuts

        return cuts.dimacs(self.reduce(problem), job)
