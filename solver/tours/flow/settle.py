"""What follows from two edges at every node, one node at a time."""

from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.flow.slots import degrees, one_of_each, slots_of
from solver.tours.graph import Graph

LONGEST_CHAIN = 200  # of conclusions that follow from one another; the flow finds the rest at less cost


class Known(NamedTuple):
    certain: Mask  # edges that every tour uses
    free: Mask  # edges that are still open; no tour uses the rest


def settle(graph: Graph, known: Known | None = None) -> Known | None:
    """None if some node cannot have two edges."""
    if graph.hopeless or graph.degree.min() < 2:
        return None
    certain, free = map(np.copy, known or (graph.forced, ~graph.forced))
    need = 2 - degrees(graph, certain)
    # How many of a node's free edges must stay unused.
    spare = (degrees(graph, certain | free) if known else graph.degree) - 2
    scratch = np.empty(max(graph.size, len(free)), np.intp)
    nodes: Ints = np.flatnonzero((need <= 0) | (spare == 0))
    for _ in range(LONGEST_CHAIN):
        if not len(nodes) or need[nodes].min() < 0 or spare[nodes].min() < 0:
            break
        slots, owner = slots_of(graph, nodes)
        edges = graph.incidence[1][slots]
        news = np.flatnonzero(free[edges] & one_of_each(edges, scratch))
        edges, taken = edges[news], need[nodes[owner[news]]] > 0
        free[edges], certain[edges] = False, taken
        ends = graph.ends.take(edges, axis=0)
        np.subtract.at(need, ends[taken].ravel(), 1)
        np.subtract.at(spare, ends[~taken].ravel(), 1)
        nodes = ends.ravel()
        nodes = nodes[((need[nodes] <= 0) | (spare[nodes] <= 0)) & one_of_each(nodes, scratch)]
    return Known(certain, free) if min(need.min(), spare.min()) >= 0 else None
