"""A window is a part of a graph as a graph of its own, while a 2-factor stays as it is everywhere else."""

from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph, one_of_each, slots_of
from solver.tours.subtours import Subtours


class Window(NamedTuple):
    """Each stretch of subtour that leaves the window's nodes and comes back is one more edge, a forced one."""

    graph: Graph
    edges: Ints  # of the whole graph, ascending; the stretches come after them
    away: Ints  # for each node, the length of the stretch that follows it

    def inside(self, used: Mask) -> Mask:
        """A 2-factor of the whole graph as one of the window."""
        return np.concatenate((used[self.edges], self.graph.forced[len(self.edges) :]))

    def numbers(self, edges: Ints) -> Ints:
        """What some edges of the whole graph are called in the window."""
        return np.searchsorted(self.edges, edges)


class Windows:
    """Cuts windows from the subtours as they are now. Only the `free` edges may change."""

    def __init__(self, graph: Graph, used: Mask, free: Mask, subtours: Subtours, squares: Ints) -> None:
        self.graph, self.used, self.label = graph, used, subtours.label
        self.possible, self.certain = used | free, used & ~free
        self.rank, self.length = subtours.ranks(), np.bincount(subtours.label)
        self.movable = np.zeros(graph.size, bool)
        self.movable[graph.ends.compress(free, axis=0)] = True
        self.squares, self.square_under = squares, np.full(len(used), -1, np.int32)
        self.square_under[squares[:, 0]] = np.arange(len(squares))
        self._place = np.full(graph.size, -1, np.int32)

    def around(self, seeds: Ints, size: int) -> Ints:
        """About `size` nodes that are nearest to the seeds, without the hubs."""
        _, edge, other = self.graph.incidence
        unseen, scratch = ~self.graph.is_hub, np.empty(self.graph.size, np.int32)
        nodes, rings = seeds, [seeds[:0]]
        while size > 0 and len(nodes := nodes[unseen[nodes] & one_of_each(nodes, scratch)]):
            rings.append(nodes)
            unseen[nodes] = False
            size -= len(nodes)
            slots, _ = slots_of(self.graph, nodes)
            nodes = other[slots[self.possible[edge[slots]]]]
        return np.concatenate(rings)

    def in_order(self, nodes: Ints) -> Ints:
        """Those of the nodes that have a choice, in walking order."""
        nodes = nodes[self.movable[nodes]]
        return nodes[self.rank[nodes].argsort()]

    def cut_out(self, nodes: Ints) -> Window:
        """The window on some nodes, which are given in walking order."""
        edges, ends = self._edges_among(nodes)
        following, away = self._stretches(nodes)
        leaving = np.flatnonzero(away)
        stretches = np.column_stack((leaving, following[leaving]))
        graph = Graph(
            size=len(nodes),
            ends=np.concatenate((ends, stretches)),
            forced=np.concatenate((self.certain[edges], np.ones(len(stretches), bool))),
            bipartite=True,  # a stretch may not be, but no cut ever crosses a forced edge
            squares=self._squares_among(edges),
        )
        return Window(graph, edges, away)

    def _edges_among(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The usable edges between some nodes, ascending, and their ends as places in `nodes`."""
        _, edge, other = self.graph.incidence
        slots, owner = slots_of(self.graph, nodes)
        place = self._place  # kept between windows, as filling it anew would cost a pass over the graph
        place[nodes] = np.arange(len(nodes))
        seen_from_the_earlier_end = place[other[slots]] >= owner
        edges = edge[slots[seen_from_the_earlier_end]]
        edges = np.sort(edges[self.possible[edges]])
        edges = edges[np.diff(edges, prepend=-1) > 0]  # an edge from a node to itself is seen twice
        ends = place[self.graph.ends[edges]]
        place[nodes] = -1
        return edges, ends

    def _stretches(self, nodes: Ints) -> tuple[Ints, Ints]:
        """For each node, the place of the next one on its subtour, and how many other nodes lie on the way there."""
        label = self.label[nodes]
        last_of_its_subtour = np.append(label[1:] != label[:-1], True)
        first_of_its_subtour = np.roll(last_of_its_subtour, 1)
        following = np.arange(1, len(nodes) + 1)
        following[last_of_its_subtour] = np.flatnonzero(first_of_its_subtour)
        away = (self.rank[nodes[following]] - self.rank[nodes] - 1) % self.length[label]
        return following, away

    def _squares_among(self, edges: Ints) -> Ints:
        """The squares whose four sides are all among some ascending edges, as places in `edges`."""
        under = self.square_under[edges]
        squares = self.squares[under[under >= 0]]
        places = np.searchsorted(edges, squares).clip(max=len(edges) - 1)
        whole: Ints = places[(edges[places] == squares).all(axis=1)]
        return whole
