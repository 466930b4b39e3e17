"""The graph whose tours (Hamiltonian cycles) are wanted, and passes over it. A tour is a mask over its edges.

The search is at its best on a bipartite graph, whose nodes are called dark and light. `cuts.py` then has
stronger clauses, and `flow/` works on no other. Both ask `bipartite`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask

NONE = -1  # This stands in place of a node or an edge.


class TooWide(Exception):
    """A frontier has more nodes or states than allowed. That says nothing about the graph's tours."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Graph:
    """An undirected graph, with its edges in arrays."""

    size: int  # Nodes count from 0.
    ends: Ints  # Each row has an edge's two nodes.
    forced: Mask  # Every tour must use these edges.
    bipartite: bool = False  # If so, each row of `ends` has the dark node first.
    # Cycles of four edges, as two opposite ones (top, bottom) and then the other two (left, right).
    squares: Ints = field(default_factory=lambda: np.empty((0, 4), np.int32))
    opposed: Ints = field(default_factory=lambda: np.empty((0, 2), np.int32))  # Each pair would close a subtour.
    hubs: int = 0  # This many of the last nodes are hubs, which have edges from all over the graph.
    hopeless: bool = False  # Whoever built the graph knows that it has no tour.

    def without(self, edge: int) -> "Graph":
        """Return the graph without one edge. Each later edge's number falls by one."""
        squares = self.squares[(self.squares != edge).all(axis=1)]
        return Graph(
            size=self.size,
            ends=np.delete(self.ends, edge, axis=0),
            forced=np.delete(self.forced, edge),
            bipartite=self.bipartite,
            squares=squares - (squares > edge),
            hubs=self.hubs,
            hopeless=self.hopeless or bool(self.forced[edge]),
        )

    @property
    def plainly_has_no_tour(self) -> bool:
        return bool(self.hopeless or self.degree.min() < 2)

    @cached_property
    def is_hub(self) -> Mask:
        return np.arange(self.size) >= self.size - self.hubs

    @cached_property
    def degree(self) -> Ints:
        return np.bincount(self.ends.ravel(), minlength=self.size)

    @cached_property
    def incidence(self) -> tuple[Ints, Ints, Ints]:
        """The arrays `start, edge, other`. Slots start[n] up to start[n+1] hold node n's edges and far ends."""
        flat = self.ends.ravel()
        order = np.argsort(flat, kind="stable").astype(np.int32)
        start = np.concatenate(([0], self.degree.cumsum()), dtype=np.int32)
        return start, order >> 1, flat[order ^ 1]

    @cached_property
    def edges_at(self) -> list[list[int]]:
        start, edge = self.incidence[0].tolist(), self.incidence[1].tolist()
        return [edge[start[node] : start[node + 1]] for node in range(self.size)]


class PlaneGraph(Graph):
    """A graph that is drawn without crossings, if its hubs count as one node that lies in a face of the rest."""

    def headings(self) -> Ints:
        """The way that each edge leads from its first node to its second, in quarter turns from north."""
        raise NotImplementedError


class Reduction(NamedTuple):
    """A problem as a graph whose tours are its answers, one for one."""

    graph: Graph
    answer: Callable[[Mask], Mask]  # This turns a tour into the problem's answer.
    legend: Iterable[str]  # These lines say what the variables of a CNF mean.
    orders: Callable[[], Sequence[Ints]] = tuple  # This gives orders of the nodes that may keep a frontier small.


def components(size: int, one: Ints, other: Ints) -> Ints:
    """Each node's component when `one[i]` is joined to `other[i]`. They count from 0, by their first nodes.

    Loading scipy for this would take longer than most boards do.
    """
    apart = one != other
    if not apart.any():
        return np.arange(size, dtype=np.int32)
    one, other = one[apart], other[apart]
    nodes = np.arange(size, dtype=np.int32)
    parent = nodes.copy()
    np.minimum.at(parent, np.maximum(one, other), np.minimum(one, other).astype(np.int32))
    while not np.array_equal(parent, higher := parent[parent]):
        parent = higher
    tree = np.cumsum(parent == nodes, dtype=np.int32)[parent] - 1
    return components(int(tree.max()) + 1, tree[one], tree[other])[tree]


def components_by(graph: Graph, edges: Mask) -> Ints:
    """Each node's component when only some of the edges join nodes."""
    return components(graph.size, *graph.ends.compress(edges, axis=0).T)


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
    """Pick each of the values once, without sorting them. `scratch` is overwritten at the values."""
    places = np.arange(len(values), dtype=scratch.dtype)
    scratch[values] = places
    picked: Mask = scratch.take(values) == places
    return picked
