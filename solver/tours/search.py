"""The quickest way to the tours of a bipartite graph: SAT on a budget, then flow, then the frontier if it is narrow."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from solver.core.arrays import Mask
from solver.core.imports import deferred_imports
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.tours.cuts import Tours
from solver.tours.frontier.limits import TooWide
from solver.tours.graph import Graph
from solver.tours.loops import flippable, free_squares

with deferred_imports():
    from solver.tours.flow.search import finish, join_loops
    from solver.tours.frontier.census import Census

SAT_FIRST = 3600  # up to this many nodes SAT is about as quick as flow, and it goes on to further tours
FIRST_CONFLICTS = 700  # about as long as flow takes at that size
SECOND_CONFLICTS = 2000
MOST_STATES = 20_000_000  # about three seconds of the frontier engine
MOST_FOR_FRONTIER = 200_000  # nodes
GUESSES = 8


class Search:
    """Yields every tour once. `engine` and `stats` tell how the latest tour, or the end, was found."""

    def __init__(self, graph: Graph, seed: int | None = None) -> None:
        self.graph, self.seed = graph, seed
        self.engine = "pysat"
        self.stats: dict[str, float] = {}

    def __iter__(self) -> Iterator[Mask]:
        found: list[Mask] = []
        plainly_none = self.graph.hopeless or self.graph.degree.min() < 2  # which SAT says at once, at any size
        if plainly_none or self.graph.size - self.graph.hubs <= SAT_FIRST:
            with suppress(GaveUp):
                yield from self._by_sat(found, FIRST_CONFLICTS)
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
        """The tours that are not among those found. Once there are two, the budget is lifted."""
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
                    sat.budget = SECOND_CONFLICTS
                self.stats = sat.statistics()
                yield tour
            self.stats = sat.statistics()

    def _by_flow(self) -> Mask | None:
        tally: Counter[str] = Counter()
        self.engine = "flow"
        joiner = join_loops(self.graph, tally, self.seed or 0)
        if joiner and joiner.strays and self.graph.size <= MOST_FOR_FRONTIER:
            with suppress(TooWide):
                return self._by_frontier()
        tour = finish(joiner) if joiner else None
        self.stats = {"variables": len(self.graph.ends), **tally}
        return tour

    def _by_frontier(self) -> Mask | None:
        census = Census(self.graph, budget=MOST_STATES)
        if not census.quick and census.order.cost > MOST_STATES:
            raise TooWide
        tour = census.find()
        self.engine, self.stats = "frontier", census.statistics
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
