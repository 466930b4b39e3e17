"""The quickest way to the tours of any graph. The choice rests on its density and its width alone.

SAT is quick on most graphs, but can take hours on a narrow one with few tours. The frontier engine does not mind how
few tours there are, but only takes narrow graphs.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from solver.core.arrays import Mask
from solver.core.imports import deferred_imports
from solver.core.job import Job
from solver.errors import GaveUp
from solver.tours.frontier import engine as frontier
from solver.tours.frontier.census import Census
from solver.tours.frontier.limits import TooWide
from solver.tours.graph import Graph

with deferred_imports():
    from solver.engines.sat_solver import Sat
    from solver.tours.cuts import Tours

BACK_END = "glucose4"  # over hundreds of short calls it is quicker than CaDiCaL
TRIAL_SHARE = 0.02  # conflicts for each state that a node would cost: a small part of the time of a sweep
THIN_CONFLICTS = 5000  # and one for each node
KEPT_EDGES = 5  # at each node, when a dense graph is thinned
DENSE = 4 * KEPT_EDGES  # the mean degree
MOST_STATES = 300_000_000  # about a minute


def tours(graph: Graph, job: Job) -> Iterator[Mask]:
    """Every tour once. Each attempt that gives up does so before its first tour."""
    if job.limit == 1 and graph.degree.mean() > DENSE and (tour := _by_thinning(graph, job)) is not None:
        yield tour
        return
    with suppress(TooWide):
        census = Census(graph, budget=MOST_STATES)
        if census.order.cost <= MOST_STATES:
            if not census.quick:
                with suppress(GaveUp):
                    yield from _by_sat(graph, job, int(TRIAL_SHARE * census.order.cost / graph.size))
                    return
            yield from frontier.tours(census, job)
            return
    yield from _by_sat(graph, job)


def _by_sat(graph: Graph, job: Job, budget: int | None = None) -> Iterator[Mask]:
    job.engine = "pysat"
    with Sat(BACK_END, budget) as sat:
        search = Tours(graph, sat)
        sat.vary(job.options.seed, len(graph.ends))
        job.built("searching with SAT")
        for tour in search:
            sat.budget = None
            job.stats |= sat.statistics()
            yield tour
        job.stats |= sat.statistics()


def _by_thinning(graph: Graph, job: Job) -> Mask | None:
    """A dense graph mostly keeps a tour when all but a few edges of each node are dropped. None proves nothing."""
    start, edge, _ = graph.incidence
    random = np.random.RandomState(job.options.seed or 0)
    shuffled = edge[np.argsort(np.repeat(np.arange(graph.size), graph.degree) + random.random_sample(len(edge)))]
    place = np.arange(len(edge)) - np.repeat(start[:-1], graph.degree)
    kept = graph.forced.copy()
    kept[shuffled[place < KEPT_EDGES]] = True
    thin = replace(graph, ends=graph.ends[kept], forced=graph.forced[kept])
    with suppress(GaveUp):
        for tour in _by_sat(thin, job, THIN_CONFLICTS + graph.size):
            kept[kept] = tour
            return kept
    return None
