"""Work on many nodes at once."""

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph


def slots_of(graph: Graph, nodes: Ints) -> tuple[Ints, Ints]:
    """The places of some nodes' edges in `graph.incidence`, and for each the place of its node in `nodes`."""
    start = graph.incidence[0]
    stop = start.take(nodes + 1).astype(np.intp)
    degree = stop - start.take(nodes)
    owner = np.arange(len(nodes)).repeat(degree)
    return (stop - degree.cumsum()).take(owner) + np.arange(len(owner)), owner


def degrees(graph: Graph, edges: Mask) -> Ints:
    """How many of some edges each node has."""
    return np.bincount(graph.ends.compress(edges, axis=0).ravel(), minlength=graph.size)


def one_of_each(values: Ints, scratch: Ints) -> Mask:
    """Picks each value once, without sorting. `scratch` is overwritten at the values."""
    places = np.arange(len(values), dtype=scratch.dtype)
    scratch[values] = places
    picked: Mask = scratch.take(values) == places
    return picked
