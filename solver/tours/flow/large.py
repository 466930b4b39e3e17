"""The passes over a whole graph that scipy makes. They repay loading it only on large or stubborn boards."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, depth_first_order

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph
from solver.tours.loops import Loops


def changeable(graph: Graph, used: Mask, free: Mask) -> Mask:
    """The free edges that some covers use and others do not: those on a cycle of the residual graph."""
    dark, light = graph.ends.compress(free, axis=0).T
    tail, head = np.where(used[free], (light, dark), (dark, light))
    arcs = csr_array((np.ones(len(tail)), (tail, head)), (graph.size, graph.size))
    component = connected_components(arcs, connection="strong")[1].take(graph.ends)
    still_free: Mask = (component[:, 0] == component[:, 1]) & free
    return still_free


def walk(graph: Graph, used: Mask, label: Ints) -> Loops:
    """What `trace` gives, for a cover whose loops have their labels already."""
    _, edge, other = graph.incidence
    length = np.bincount(label)
    first = np.empty(len(length), np.int32)
    first[label] = np.arange(graph.size, dtype=np.int32)
    # One search walks all the loops in turn: a loop's first node leads on round it, and then to the next loop.
    neighbours = other.compress(used.take(edge))
    neighbours[2 * first[:-1] + 1] = first[1:]
    rows = np.arange(0, 2 * graph.size + 1, 2, dtype=np.int32)
    arcs = csr_array((np.ones(len(neighbours)), neighbours, rows), (graph.size, graph.size))
    return Loops(len(length), label, depth_first_order(arcs, first[0], return_predecessors=False))
