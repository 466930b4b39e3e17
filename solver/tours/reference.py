"""The tours that an encoding is graded against."""

from collections.abc import Iterator

from solver.core.arrays import Mask
from solver.tours.frontier.census import Census
from solver.tours.frontier.limits import TooWide
from solver.tours.graph import Graph
from solver.tours.search import Search

BUDGET = 3_000_000  # states, or about half a second


def every_tour(graph: Graph) -> Iterator[Mask]:
    """The frontier uses neither ASP nor SAT. Only a large case of the user's own can be too wide for it."""
    try:
        yield from Census(graph, budget=BUDGET).tours()
    except TooWide:
        yield from Search(graph)
