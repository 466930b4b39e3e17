"""How `auto` finds and counts tours: by the quickest engine that may do, and by the next if that one gives up.

SAT is quick on most graphs, but can take hours on a narrow one with few tours. The frontier engine does not mind how
few tours there are, but only takes narrow graphs. Flow takes boards of any size, and nothing else.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from math import inf
from random import Random

import numpy as np

from solver.core import progress
from solver.core.arrays import Mask
from solver.core.job import Job
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.tours.cuts import Tours
from solver.tours.graph import Graph, PlaneGraph, Reduction, TooWide
from solver.tours.subtours import flippable, free_squares

# Boards
SAT_FIRST = 3600  # up to this many nodes SAT is about as quick as flow, and it goes on to further tours
FIRST_CONFLICTS = 700  # about as long as flow takes at that size
SECOND_CONFLICTS = 2000
MOST_STATES_AFTER_FLOW = 20_000_000  # about three seconds of the frontier engine
MOST_FOR_FRONTIER = 200_000  # nodes
GUESSES = 8

# Other graphs
BACK_END = "glucose4"  # over hundreds of short calls it is quicker than CaDiCaL
KEPT_EDGES = 5  # at each node, when a dense graph is thinned
DENSE = 4 * KEPT_EDGES  # the mean degree
THIN_CONFLICTS = 5000  # and one for each node
LARGE = 10_000  # nodes; from here on the width takes a while to estimate, and SAT is far quicker on an easy graph
GLANCE = 20  # conflicts and calls, which an easy graph does not need
TRIAL_SHARE = 0.02  # conflicts for each state that a node would cost: a small part of the time of a sweep
MOST_STATES = 300_000_000  # about a minute

# Counting
FEW = 10  # tours, which are listed in a moment
STATES_PER_LISTED_NODE = 20  # as long as it takes to list a tour, for each of its nodes
REFERENCE_STATES = 3_000_000  # about half a second
LISTING = "too wide to count along a frontier; listing the solutions one by one, which --limit can stop"


def tours(reduced: Reduction, job: Job) -> Iterator[Mask]:
    job.built()
    search = Search(reduced.graph, job.options.seed, single=job.limit == 1, brief=job.brief)
    for tour in search:
        job.engine, job.stats = search.engine, job.stats | search.stats
        yield tour
    job.engine, job.stats = search.engine, job.stats | search.stats


def count(reduced: Reduction, job: Job) -> int | None:
    """Along a frontier. None leaves the tours to be listed, where that is quicker or the only way."""
    if 0 < job.limit <= FEW:
        return None
    from solver.tours.frontier import SWEEPING, Census

    graph = reduced.graph
    census = Census(graph, reduced.orders(), budget=job.limit * graph.size * STATES_PER_LISTED_NODE or inf)
    try:
        # A puzzle that was made to have one solution may be wide, and yet quick to count by listing.
        if not census.quick and len(list(islice(Search(graph, brief=job.brief), FEW))) < FEW:
            return None
        if job.brief and not census.quick:
            raise GaveUp
        job.built(SWEEPING)
        number = census.count()
    except TooWide:
        if not job.limit:
            progress.tell(LISTING)
        return None
    job.engine, job.stats = "frontier", job.stats | census.statistics
    return number


def reference(graph: Graph) -> Iterator[Mask]:
    """The tours that an encoding is graded against. The frontier uses neither ASP nor SAT, and takes most cases."""
    from solver.tours.frontier import Census

    try:
        yield from Census(graph, budget=REFERENCE_STATES).tours()
    except TooWide:
        yield from Search(graph)


class Search:
    """Yields every tour once, or with `single` any one of them.

    `engine` and `stats` tell how the latest tour, or the end, was found. An engine that gives up does so before it
    yields a tour that the next one would repeat. A `brief` search of a board raises GaveUp after its first try.
    """

    def __init__(self, graph: Graph, seed: int | None = None, single: bool = False, brief: bool = False) -> None:
        self.graph, self.seed, self.single, self.brief = graph, seed, single, brief
        self.engine = "pysat"
        self.stats: dict[str, float] = {}

    def __iter__(self) -> Iterator[Mask]:
        return self._on_board() if isinstance(self.graph, PlaneGraph) else self._by_width()

    def _on_board(self) -> Iterator[Mask]:
        found: list[Mask] = []
        plainly_none = self.graph.hopeless or self.graph.degree.min() < 2  # which SAT says at once, at any size
        if plainly_none or self.graph.size - self.graph.hubs <= SAT_FIRST:
            with suppress(GaveUp):
                yield from self._by_sat(found, FIRST_CONFLICTS)
                return
        if self.brief:
            raise GaveUp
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
        with Sat(budget=budget) as sat:
            tours = self._tours(self.graph, sat)
            for tour in found:
                tours.exclude(tour)
                sat.prefer(tour)
            for tour in self._credited(tours):
                if not found:
                    found.append(tour)
                    sat.budget = SECOND_CONFLICTS
                elif not self.brief:
                    sat.budget = None
                yield tour

    def _by_flow(self) -> Mask | None:
        from solver.tours.flow import finish, join_subtours

        tally: Counter[str] = Counter()
        self.engine = "flow"
        joiner = join_subtours(self.graph, tally, self.seed or 0)
        if joiner and joiner.strays and self.graph.size <= MOST_FOR_FRONTIER:
            with suppress(TooWide):
                return self._after_flow()
        tour = finish(joiner) if joiner else None
        self.stats = {"variables": len(self.graph.ends), **tally}
        return tour

    def _after_flow(self) -> Mask | None:
        from solver.tours.frontier import Census

        census = Census(self.graph, budget=MOST_STATES_AFTER_FLOW)
        if not census.quick and census.order.cost > MOST_STATES_AFTER_FLOW:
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
            if (other := next(Search(self.graph.without(edge), self.seed)._on_board(), None)) is not None:
                return np.insert(other, edge, False)
        return None

    def _by_width(self) -> Iterator[Mask]:
        from solver.tours.frontier import Census

        graph = self.graph
        is_dense = graph.degree.mean() > DENSE
        if self.single and is_dense and (tour := self._by_thinning()) is not None:
            yield tour
            return
        with Sat(BACK_END) as sat:
            tours = cache(lambda: self._tours(graph, sat))  # each try goes on where the last gave up
            if self.single and not is_dense and graph.size > LARGE:
                with suppress(GaveUp):
                    yield from self._trial(tours(), GLANCE)
                    return
            with suppress(TooWide):
                census = Census(graph, budget=MOST_STATES)
                if census.order.cost <= MOST_STATES:
                    if not census.quick:
                        with suppress(GaveUp):
                            yield from self._trial(tours(), int(TRIAL_SHARE * census.order.cost / graph.size))
                            return
                    for tour in census.tours(None if self.seed is None else Random(self.seed), self.single):
                        self.engine, self.stats = "frontier", census.statistics
                        yield tour
                    self.engine, self.stats = "frontier", census.statistics
                    return
            yield from self._trial(tours(), None)

    def _trial(self, tours: Tours, budget: int | None) -> Iterator[Mask]:
        """SAT, with a budget for its first tour."""
        tours.sat.budget = budget
        for tour in self._credited(tours):
            tours.sat.budget = None
            yield tour

    def _by_thinning(self) -> Mask | None:
        """A dense graph mostly keeps a tour when all but a few edges of each node are dropped. None proves nothing."""
        graph, random = self.graph, np.random.RandomState(self.seed or 0)
        start, edge, _ = graph.incidence
        shuffled = edge[np.argsort(np.repeat(np.arange(graph.size), graph.degree) + random.random_sample(len(edge)))]
        place = np.arange(len(edge)) - np.repeat(start[:-1], graph.degree)
        kept = graph.forced.copy()
        kept[shuffled[place < KEPT_EDGES]] = True
        thin = replace(graph, ends=graph.ends[kept], forced=graph.forced[kept], opposed=graph.opposed[:0])
        with Sat(BACK_END) as sat, suppress(GaveUp):
            for tour in self._trial(self._tours(thin, sat), THIN_CONFLICTS + graph.size):
                kept[kept] = tour
                return kept
        return None

    def _tours(self, graph: Graph, sat: Sat) -> Tours:
        tours = Tours(graph, sat)
        sat.vary(self.seed, len(graph.ends))
        return tours

    def _credited(self, tours: Tours) -> Iterator[Mask]:
        self.engine = "pysat"
        for tour in tours:
            self.stats = tours.sat.statistics()
            yield tour
        self.stats = tours.sat.statistics()
