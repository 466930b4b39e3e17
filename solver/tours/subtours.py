"""A 2-factor has two edges at every node. It falls into subtours, and is a tour if there is just one.

A *window* is a part of the graph as a graph of its own, while the 2-factor stays as it is everywhere else.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph, one_of_each, slots_of


class Subtours(NamedTuple):
    """The cycles that a 2-factor falls into."""

    number: int
    label: Ints  # This is the number of each node's subtour.
    order: Ints  # The nodes are met in this order by walking one subtour after another.

    def ranks(self) -> Ints:
        """Each node's place in `order`."""
        rank = np.empty_like(self.order)
        rank[self.order] = np.arange(len(rank))
        return rank


def trace(graph: Graph, used: Mask) -> Subtours:
    """Walk round each subtour of a 2-factor."""
    near, far = graph.ends[used].T
    both = np.bincount(near, far, graph.size) + np.bincount(far, near, graph.size)
    either = np.empty(graph.size, np.int32)
    either[near], either[far] = far, near
    # The sum of a node's two neighbours, less the one we came from, is the one to go to.
    neighbour_sum, neighbour = both.astype(np.int32).data, either.data
    seen = bytearray(graph.size)
    walk = np.empty(graph.size, np.int32)
    order, walked, lengths = walk.data, 0, []
    start = seen.find(0)
    while start >= 0:
        previous, node, begun = neighbour[start], start, walked
        while not seen[node]:
            seen[node] = 1
            order[walked] = node
            walked += 1
            previous, node = node, neighbour_sum[node] - previous
        lengths.append(walked - begun)
        start = seen.find(0, start)
    label = np.empty(graph.size, np.int32)
    label[walk] = np.repeat(np.arange(len(lengths)), lengths)
    return Subtours(len(lengths), label, walk)


def flippable(squares: Ints, used: Mask) -> Mask:
    """Which squares have two opposite sides in use, and the other two free."""
    top, bottom, left, right = used[squares].T
    result: Mask = (top == bottom) & (left == right) & (top != left)
    return result


def merge(graph: Graph, used: Mask, label: Ints, squares: Ints) -> tuple[int, Ints]:
    """Join subtours that run side by side through one of `squares`, by flipping its four edges in `used`.

    Returns how many subtours are left, and each node's new subtour.
    """
    number = int(label.max()) + 1
    in_use = used.data
    while number > 1:
        # The top and bottom edges have their dark nodes at opposite corners of the square.
        one, other = label[graph.ends[squares[:, 0], 0]], label[graph.ends[squares[:, 1], 0]]
        apart = one != other
        squares, one, other = squares[apart], one[apart], other[apart]
        ready = flippable(squares, used)
        if not ready.any():
            break
        parent = list(range(number))
        for a, b, top, bottom, left, right in np.column_stack((one, other, squares))[ready].tolist():
            while a != parent[a]:
                parent[a] = a = parent[parent[a]]
            while b != parent[b]:
                parent[b] = b = parent[parent[b]]
            across = in_use[top]
            if a != b and across == in_use[bottom] != in_use[left] == in_use[right]:
                in_use[top] = in_use[bottom] = not across
                in_use[left] = in_use[right] = across
                parent[max(a, b)] = min(a, b)
        number = 0
        for subtour, above in enumerate(parent):  # A parent is never larger than its child.
            parent[subtour] = number if above == subtour else parent[above]
            number += above == subtour
        label = np.array(parent, np.int32)[label]
    return number, label


def free_squares(graph: Graph, pinned: Mask) -> Ints:
    """The squares that may be flipped without touching a pinned edge."""
    return graph.squares[~pinned[graph.squares].any(axis=1)] if pinned.any() else graph.squares


def trace_large(graph: Graph, used: Mask, label: Ints) -> Subtours:
    """Do what `trace` does, with scipy, for a 2-factor whose subtours have their labels already."""
    from scipy.sparse import csgraph, csr_array

    _, edge, other = graph.incidence
    length = np.bincount(label)
    first = np.empty(len(length), np.int32)
    first[label] = np.arange(graph.size, dtype=np.int32)
    # One search walks all the subtours in turn: a subtour's first node leads on round it, and then to the next subtour.
    neighbours = other.compress(used.take(edge))
    neighbours[2 * first[:-1] + 1] = first[1:]
    rows = np.arange(0, 2 * graph.size + 1, 2, dtype=np.int32)
    arcs = csr_array((np.ones(len(neighbours)), neighbours, rows), (graph.size, graph.size))
    return Subtours(len(length), label, csgraph.depth_first_order(arcs, first[0], return_predecessors=False))


class Merger:
    """Merges subtours in a graph that does not list its squares. A dense one has too many, but few touch a 2-factor."""

    def __init__(self, graph: Graph, pinned: Mask) -> None:
        self.graph, self.pinned = graph, pinned
        keys = self._keys(*graph.ends.T)
        self.by_key = np.argsort(keys)
        self.sorted_keys = keys[self.by_key]

    def merge(self, used: Mask, label: Ints) -> tuple[int, Ints]:
        """Do what the function `merge` does, for as long as there is a square to flip."""
        number = int(label.max()) + 1
        while number > 1 and len(squares := self._squares(used, label)):
            number, label = merge(self.graph, used, label, squares)
        return number, label

    def _squares(self, used: Mask, label: Ints) -> Ints:
        """Find the squares whose top and bottom edges lie on different subtours."""
        ends = self.graph.ends
        in_use = np.flatnonzero(used)
        flat = ends[in_use].ravel()
        slots = np.argsort(flat).reshape(-1, 2)
        edge_at, neighbour = in_use[slots >> 1], flat[slots ^ 1]  # Each node has two of either.

        left = np.flatnonzero(label[ends[:, 0]] != label[ends[:, 1]])
        upper, lower = ends[left].T
        found = []
        for above, below in product((0, 1), repeat=2):
            wanted = self._keys(neighbour[upper, above], neighbour[lower, below])
            place = np.searchsorted(self.sorted_keys, wanted).clip(max=len(ends) - 1)
            sides = edge_at[upper, above], edge_at[lower, below], left, self.by_key[place]
            found.append(np.column_stack(sides)[self.sorted_keys[place] == wanted])
        squares = np.concatenate(found)
        return squares.compress(~self.pinned[squares].any(axis=1), axis=0)

    def _keys(self, one: Ints, other: Ints) -> Ints:
        keys: Ints = np.minimum(one, other).astype(np.int64) * self.graph.size + np.maximum(one, other)
        return keys


class Window(NamedTuple):
    """Some nodes as a graph of their own. Each stretch of subtour that leaves them and comes back is a forced edge."""

    graph: Graph
    edges: Ints  # These are its edges' numbers in the whole graph, ascending. The stretches come after them.
    away: Ints  # This is the length of the stretch that follows each node.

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
            bipartite=True,  # A stretch may not be, but no cut ever crosses a forced edge.
            squares=self._squares_among(edges),
        )
        return Window(graph, edges, away)

    def _edges_among(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The usable edges between some nodes, ascending, and their ends as places in `nodes`."""
        _, edge, other = self.graph.incidence
        slots, owner = slots_of(self.graph, nodes)
        place = self._place  # It is kept between windows, as filling it anew would cost a pass over the graph.
        place[nodes] = np.arange(len(nodes))
        seen_from_the_earlier_end = place[other[slots]] >= owner
        edges = edge[slots[seen_from_the_earlier_end]]
        edges = np.sort(edges[self.possible[edges]])
        edges = edges[np.diff(edges, prepend=-1) > 0]  # An edge from a node to itself is seen twice.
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
