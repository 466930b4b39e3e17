"""Work on many nodes at once."""

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph


def slots_of(graph: Graph, nodes: Ints) -> tuple[Ints, Ints]:
    """The places of some nodes' edges in `graph.incidence`, and for each the place of its node in `nodes`."""
    degree = graph.degree[nodes]
    owner = np.repeat(np.arange(len(nodes)), degree)
    shift = graph.incidence[0][nodes] - degree.cumsum() + degree
    return shift[owner] + np.arange(len(owner)), owner


def degrees(graph: Graph, edges: Mask) -> Ints:
    """How many of some edges each node has."""
    return np.bincount(graph.ends.compress(edges, axis=0).ravel(), minlength=graph.size)


def one_of_each(values: Ints, scratch: Ints) -> Mask:
    """Picks each value once, without sorting. `scratch` is overwritten at the values."""
    places = np.arange(len(values))
    scratch[values] = places
    picked: Mask = scratch[values] == places
    return picked
