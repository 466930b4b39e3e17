"""A part of a graph, with the stretches that a tour takes outside it shrunk to forced edges."""

from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph


class Window(NamedTuple):
    """Each tour of the small graph is one of the large graph's, with the same course outside."""

    graph: Graph
    nodes: Ints  # of the large graph, along the tour
    edges: Ints  # of the large graph, ascending; the shrunk stretches come after them

    def numbers(self, edges: Ints) -> Ints:
        """What some edges of the large graph are called in the small one."""
        return np.searchsorted(self.edges, edges)

    def on_tour(self, tour: Mask) -> Mask:
        return np.concatenate((tour[self.edges], self.graph.forced[len(self.edges) :]))


def window(graph: Graph, order: Ints, inside: Mask, present: Mask) -> Window:
    """`order` has the nodes along the tour. Of the edges inside, those that are `present` are kept."""
    stops = np.flatnonzero(inside[order])
    skipped = (np.roll(stops, -1) - stops - 1) % graph.size
    # A stretch of odd length keeps one node, so that the colours still alternate.
    stops = np.union1d(stops, (stops[skipped % 2 == 1] + 1) % graph.size)
    nodes, following = order[stops], order[np.roll(stops, -1)]
    outside = ~inside[nodes] | ~inside[order[(stops + 1) % graph.size]]
    dark = np.zeros(graph.size, bool)
    dark[graph.ends[:, 0]] = True
    links = np.where(dark[nodes], (nodes, following), (following, nodes)).T[outside]

    within = present & inside[graph.ends[:, 0]] & inside[graph.ends[:, 1]]
    kept = np.flatnonzero(within)
    number = np.zeros(graph.size, np.int32)
    number[nodes] = np.arange(len(nodes))
    squares = graph.squares[within[graph.squares[:, 0]]]
    small = Graph(
        size=len(nodes),
        ends=number[np.concatenate((graph.ends[kept], links))],
        forced=np.concatenate((graph.forced[kept], np.ones(len(links), bool))),
        bipartite=True,
        squares=np.searchsorted(kept, squares[within[squares].all(axis=1)]),
    )
    return Window(small, nodes, kept)
