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
    job.monitor.built()
    yield from _search(reduced.graph, job)


def tours_of(graph: Graph, seed: int | None = None, brief: bool = False) -> Iterator[Mask]:
    """Every tour, for a question that is no job of the user's."""
    return _search(graph, Job(Options(seed=seed), "auto", limit=0, brief=brief))


def count(reduced: Reduction, job: Job) -> int | None:
    """Along a frontier. None leaves the tours to be listed, where that is quicker or the only way."""
    if 0 < job.limit <= FEW:
        return None
    from solver.tours.frontier import SWEEPING, Census

    graph = reduced.graph
    census = Census(graph, reduced.orders(), budget=job.limit * graph.size * STATES_PER_LISTED_NODE or inf, job=job)
    try:
        # A puzzle that was made to have one solution may be wide, and yet quick to count by listing.
        if not census.quick and len(list(islice(tours_of(graph, brief=job.brief), FEW))) < FEW:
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
    """Every tour once, or any one if the job wants no more. The job is told which engine found the latest, or the end.

    An engine that gives up does so before it yields a tour that the next one would repeat.
    """
    return _on_board(graph, job) if isinstance(graph, PlaneGraph) else _by_width(graph, job)


def _on_board(graph: Graph, job: Job) -> Iterator[Mask]:
    """A brief job gets only the first try."""
    found: list[Mask] = []
    if graph.plainly_has_no_tour or graph.size - graph.hubs <= SAT_FIRST:  # SAT sees the former at once, at any size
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
    """Before its last step, a narrow board goes to the frontier."""
    from solver.tours.flow import finish, join_subtours

    tally: Counter[str] = Counter()
    joiner = join_subtours(graph, tally, job.options.seed or 0)
    if joiner and joiner.strays and graph.size <= MOST_FOR_FRONTIER:
        from solver.tours.frontier import Census

        with suppress(TooWide):
            census = Census(graph, budget=MOST_STATES_AFTER_FLOW, job=job)
            if census.quick or census.order.cost <= MOST_STATES_AFTER_FLOW:
                return census.find()
    tour = finish(joiner) if joiner else None
    job.monitor.measured({"variables": len(graph.ends), **tally}, engine="flow")
    return tour


def _guessed(graph: Graph, tour: Mask, job: Job) -> Mask | None:
    """Where a tour passes itself side by side, another one can often do without one of those edges."""
    squares = free_squares(graph, graph.forced)
    edges = squares[flippable(squares, tour)].ravel()
    edges = edges[tour[edges]]
    for edge in edges[:: len(edges) // GUESSES + 1].tolist():
        if (other := next(_on_board(graph.without(edge), Job(job.options, "auto")), None)) is not None:
            return np.insert(other, edge, False)
    return None


def _by_width(graph: Graph, job: Job) -> Iterator[Mask]:
    from solver.tours.frontier import Census

    seed, single, is_dense = job.options.seed, job.limit == 1, graph.degree.mean() > DENSE
    if single and is_dense and (tour := _by_thinning(graph, job)) is not None:
        yield tour
        return
    with Sat(BACK_END) as sat:
        by_sat = cache(lambda: Tours(graph, sat, seed))  # each try goes on where the last gave up
        if single and not is_dense and graph.size > LARGE:
            with suppress(GaveUp):
                yield from by_sat().each(job, [GLANCE])
                return
        with suppress(TooWide):
            census = Census(graph, budget=MOST_STATES, job=job)
            if census.order.cost <= MOST_STATES:
                if not census.quick:
                    with suppress(GaveUp):
                        yield from by_sat().each(job, [int(TRIAL_SHARE * census.order.cost / graph.size)])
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
