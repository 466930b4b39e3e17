"""How `auto` finds and counts tours: by the quickest engine that may do, and by the next if that one gives up.

SAT is quick on most graphs, but can take hours on a narrow one with few tours. The frontier engine does not mind how
few tours there are, but only takes narrow graphs. Flow takes boards of any size, and nothing else.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain, islice, repeat
from math import inf
from random import Random

import numpy as np

from solver.core import progress
from solver.core.arrays import Mask
from solver.core.job import Job
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.settings import Options
from solver.tours.cuts import Tours
from solver.tours.graph import Graph, PlaneGraph, Reduction, TooWide
from solver.tours.subtours import flippable, free_squares

# These limits are for boards.
MOST_NODES_FOR_SAT_FIRST = 3600  # Up to here SAT is about as quick as flow, and it can go on to further tours.
FIRST_CONFLICTS = 700  # SAT gets this many for the first tour, which is about as long as flow takes at that size.
SECOND_CONFLICTS = 2000  # SAT gets this many for the second tour.
MOST_STATES_AFTER_FLOW = 20_000_000  # The frontier engine takes about three seconds for these.
MOST_NODES_FOR_FRONTIER = 200_000
MOST_GUESSES = 8  # A second tour is sought without each of this many edges of the first.

# These limits are for other graphs.
BACK_END = "glucose4"  # Over hundreds of short calls it is quicker than CaDiCaL.
KEPT_EDGES = 5  # When a dense graph is thinned, each node keeps this many edges.
DENSE_DEGREE = 4 * KEPT_EDGES  # A graph is dense if its nodes have more edges than this on average.
THIN_CONFLICTS = 5000  # SAT gets this many on a thinned graph, and one more for each node.
MOST_NODES_WITHOUT_GLANCE = 10_000  # A larger graph's width is slow to estimate, so SAT gets a glance first.
GLANCE_CONFLICTS = 20  # An easy graph needs fewer conflicts than this.
TRIAL_CONFLICTS_PER_STATE = 0.02  # Before a sweep, SAT gets this many for each state of the sweep's average table.
MOST_STATES = 300_000_000  # The frontier engine takes about a minute for these.

# These limits are for counting.
FEW_TOURS = 10  # This many tours are listed in a moment, so they need no sweep.
STATES_PER_LISTED_NODE = 20  # Listing a tour takes as long as this many states for each of its nodes.
REFERENCE_STATES = 3_000_000  # The frontier engine takes about half a second for these.
LISTING = "too wide to count along a frontier; listing the solutions one by one, which --limit can stop"


def tours(reduced: Reduction, job: Job) -> Iterator[Mask]:
    job.monitor.built()
    yield from _search(reduced.graph, job)


def tours_of(graph: Graph, seed: int | None = None, brief: bool = False) -> Iterator[Mask]:
    """Yield every tour of a graph, for a question of our own that no plan stands behind."""
    return _search(graph, Job(Options(seed=seed), "auto", limit=0, brief=brief))


def count(reduced: Reduction, job: Job) -> int | None:
    """Count the tours along a frontier. Return None if listing them is quicker, or is the only way."""
    if 0 < job.limit <= FEW_TOURS:
        return None
    from solver.tours.frontier import SWEEPING, Census

    graph = reduced.graph
    census = Census(graph, reduced.orders(), budget=job.limit * graph.size * STATES_PER_LISTED_NODE or inf, job=job)
    try:
        # A puzzle that was made to have one solution may be wide, and yet quick to count by listing.
        if not census.quick and len(list(islice(tours_of(graph, brief=job.brief), FEW_TOURS))) < FEW_TOURS:
            return None
        if job.brief and not census.quick:
            raise GaveUp
        job.monitor.built(SWEEPING)
        return census.count()
    except TooWide:
        if not job.limit:
            progress.tell(LISTING)
        return None


def reference(graph: Graph) -> Iterator[Mask]:
    """The tours that an encoding is graded against. The frontier uses neither ASP nor SAT, and takes most cases."""
    from solver.tours.frontier import Census

    try:
        yield from Census(graph, budget=REFERENCE_STATES).tours()
    except TooWide:
        yield from tours_of(graph)


def _search(graph: Graph, job: Job) -> Iterator[Mask]:
    """Yield every tour once, or any one if the job wants no more. The monitor is told which engine did the work.

    An engine that gives up does so before it yields a tour that the next one would repeat.
    """
    return _on_board(graph, job) if isinstance(graph, PlaneGraph) else _by_width(graph, job)


def _on_board(graph: Graph, job: Job) -> Iterator[Mask]:
    """Try SAT for a short while, then flow, and then SAT without a limit. A brief job gets only the first try."""
    found: list[Mask] = []
    # If a graph plainly has no tour, SAT sees that at once, at any size.
    if graph.plainly_has_no_tour or graph.size - graph.hubs <= MOST_NODES_FOR_SAT_FIRST:
        budgets = chain([FIRST_CONFLICTS], repeat(SECOND_CONFLICTS) if job.brief else [SECOND_CONFLICTS])
        with Sat() as sat, suppress(GaveUp):
            for tour in Tours(graph, sat, job.options.seed).each(job, budgets):
                found = [tour]
                yield tour
            return
    if job.brief:
        raise GaveUp
    if not found:
        if (first := _by_flow(graph, job)) is None:
            return
        found.append(first)
        yield first
    if (second := _guessed(graph, found[0], job)) is not None:
        found.append(second)
        yield second
    with Sat() as sat:
        rest = Tours(graph, sat, job.options.seed)
        for tour in found:
            rest.exclude(tour)
            sat.prefer(tour)
        yield from rest.each(job)


def _by_flow(graph: Graph, job: Job) -> Mask | None:
    """Find a tour by flow. Before flow's last and slowest step, a narrow board is handed to the frontier engine."""
    from solver.tours.flow import finish, join_subtours

    tally: Counter[str] = Counter()
    joiner = join_subtours(graph, tally, job.options.seed or 0)
    if joiner and joiner.strays and graph.size <= MOST_NODES_FOR_FRONTIER:
        from solver.tours.frontier import Census

        with suppress(TooWide):
            census = Census(graph, budget=MOST_STATES_AFTER_FLOW, job=job)
            if census.quick or census.order.cost <= MOST_STATES_AFTER_FLOW:
                return census.find()
    tour = finish(joiner) if joiner else None
    job.monitor.measured({"variables": len(graph.ends), **tally}, engine="flow")
    return tour


def _guessed(graph: Graph, tour: Mask, job: Job) -> Mask | None:
    """Look for a second tour. Where a tour passes itself side by side, another can often do without one such edge."""
    squares = free_squares(graph, graph.forced)
    edges = squares[flippable(squares, tour)].ravel()
    edges = edges[tour[edges]]
    for edge in edges[:: len(edges) // MOST_GUESSES + 1].tolist():
        if (other := next(_on_board(graph.without(edge), Job(job.options, "auto")), None)) is not None:
            return np.insert(other, edge, False)
    return None


def _by_width(graph: Graph, job: Job) -> Iterator[Mask]:
    """Sweep a narrow graph along its frontier, after a short try with SAT. Any other graph is left to SAT."""
    from solver.tours.frontier import Census

    seed, single, is_dense = job.options.seed, job.limit == 1, graph.degree.mean() > DENSE_DEGREE
    if single and is_dense and (tour := _by_thinning(graph, job)) is not None:
        yield tour
        return
    with Sat(BACK_END) as sat:
        by_sat = cache(lambda: Tours(graph, sat, seed))  # Each try goes on where the last gave up.
        if single and not is_dense and graph.size > MOST_NODES_WITHOUT_GLANCE:
            with suppress(GaveUp):
                yield from by_sat().each(job, [GLANCE_CONFLICTS])
                return
        with suppress(TooWide):
            census = Census(graph, budget=MOST_STATES, job=job)
            if census.order.cost <= MOST_STATES:
                if not census.quick:
                    with suppress(GaveUp):
                        yield from by_sat().each(job, [int(TRIAL_CONFLICTS_PER_STATE * census.order.cost / graph.size)])
                        return
                yield from census.tours(None if seed is None else Random(seed), single)
                return
        yield from by_sat().each(job)


def _by_thinning(graph: Graph, job: Job) -> Mask | None:
    """A dense graph mostly keeps a tour when all but a few edges of each node are dropped. None proves nothing."""
    random = np.random.RandomState(job.options.seed or 0)
    start, edge, _ = graph.incidence
    shuffled = edge[np.argsort(np.repeat(np.arange(graph.size), graph.degree) + random.random_sample(len(edge)))]
    place = np.arange(len(edge)) - np.repeat(start[:-1], graph.degree)
    kept = graph.forced.copy()
    kept[shuffled[place < KEPT_EDGES]] = True
    thin = replace(graph, ends=graph.ends[kept], forced=graph.forced[kept], opposed=graph.opposed[:0])
    with Sat(BACK_END) as sat, suppress(GaveUp):
        for tour in Tours(thin, sat, job.options.seed).each(job, [THIN_CONFLICTS + graph.size]):
            kept[kept] = tour
            return kept
    return None
