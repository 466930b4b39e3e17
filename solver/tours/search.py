"""The quickest way to the tours of a bipartite graph: SAT on a budget, then flow."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from solver.core.arrays import Mask
from solver.core.imports import deferred_imports
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.tours.cuts import Tours
from solver.tours.graph import Graph
from solver.tours.loops import flippable, free_squares

with deferred_imports():
    from solver.tours.flow.search import find_tour

SAT_FIRST = 3600  # up to this many nodes SAT is usually done before scipy, which flow needs, has loaded
TRIAL_CONFLICTS = 2000  # about as long as that takes
GUESSES = 8


class Search:
    """Yields every tour once. `engine` and `stats` tell how the latest tour, or the end, was found."""

    def __init__(self, graph: Graph, seed: int | None = None) -> None:
        self.graph, self.seed = graph, seed
        self.engine = "pysat"
        self.stats: dict[str, float] = {}

    def __iter__(self) -> Iterator[Mask]:
        found: list[Mask] = []
        if self.graph.size - self.graph.hubs <= SAT_FIRST:
            with suppress(GaveUp):
                yield from self._by_sat(found, TRIAL_CONFLICTS)
                return
        if not found:
            if (first := self._by_flow()) is None:
                return
            found.append(first)
            yield first
        if (second := self._guessed(found[0])) is not None:
            found.append(second)
            yield second
        yield from self._by_sat(found, None)

    def _by_sat(self, found: list[Mask], budget: int | None) -> Iterator[Mask]:
        """The tours that are not among those found. The budget holds until there are two."""
        self.engine = "pysat"
        with Sat(budget=budget) as sat:
            tours = Tours(self.graph, sat)
            sat.vary(self.seed, len(self.graph.ends))
            for tour in found:
                tours.exclude(tour)
                sat.prefer(tour)
            for tour in tours:
                if found:
                    sat.budget = None
                else:
                    found.append(tour)
                self.stats = sat.statistics()
                yield tour
            self.stats = sat.statistics()

    def _by_flow(self) -> Mask | None:
        tally: Counter[str] = Counter()
        tour = find_tour(self.graph, tally, self.seed or 0)
        self.engine, self.stats = "flow", {"variables": len(self.graph.ends), **tally}
        return tour

    def _guessed(self, tour: Mask) -> Mask | None:
        """Where a tour passes itself side by side, another one can often do without one of those edges."""
        squares = free_squares(self.graph, self.graph.forced)
        edges = squares[flippable(squares, tour)].ravel()
        edges = edges[tour[edges]]
        for edge in edges[:: len(edges) // GUESSES + 1].tolist():
            if (other := next(iter(Search(self.graph.without(edge), self.seed)), None)) is not None:
                return np.insert(other, edge, False)
        return None
