"""How `auto` counts: along a frontier, unless listing the tours is quicker or the only way."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from math import inf

from solver.core import progress
from solver.core.arrays import Ints
from solver.core.imports import deferred_imports
from solver.core.job import Job
from solver.tours.frontier.limits import TooWide
from solver.tours.graph import Graph

with deferred_imports():
    from solver.tours.frontier import engine
    from solver.tours.frontier.census import Census

LISTING = "too wide to count along a frontier; listing the solutions one by one, which --limit can stop"
FEW = 10  # tours, which are listed in a moment
STATES_PER_LISTED_NODE = 20  # as long as it takes to list a tour, for each of its nodes


def count(graph: Graph, hints: Sequence[Ints], job: Job, listing: Callable[[], Iterable[object]]) -> int | None:
    """None leaves the tours to be listed."""
    if 0 < job.limit <= FEW:
        return None
    census = Census(graph, hints, budget=job.limit * graph.size * STATES_PER_LISTED_NODE or inf)
    try:
        # A puzzle that was made to have one solution may be wide, and yet quick to count by listing.
        if not census.quick and len(list(islice(listing(), FEW))) < FEW:
            return None
        return engine.count(census, job)
    except TooWide:
        if not job.limit:
            progress.tell(LISTING)
        return None
