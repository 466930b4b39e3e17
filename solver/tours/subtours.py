"""A 2-factor has two edges at every node. It falls into subtours, and is a tour if there is just one."""

from itertools import product
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph


class Subtours(NamedTuple):
    number: int
    label: Ints  # each node's subtour
    order: Ints  # the nodes as they are met by walking one subtour after another

    def ranks(self) -> Ints:
        """Each node's place in `order`."""
        rank = np.empty_like(self.order)
        rank[self.order] = np.arange(len(rank))
        return rank


def trace(graph: Graph, used: Mask) -> Subtours:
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
        for subtour, above in enumerate(parent):  # a parent is never larger than its child
            parent[subtour] = number if above == subtour else parent[above]
            number += above == subtour
        label = np.array(parent, np.int32)[label]
    return number, label


def free_squares(graph: Graph, pinned: Mask) -> Ints:
    """The squares that may be flipped without touching a pinned edge."""
    return graph.squares[~pinned[graph.squares].any(axis=1)] if pinned.any() else graph.squares


def trace_large(graph: Graph, used: Mask, label: Ints) -> Subtours:
    """What `trace` gives, for a 2-factor whose subtours have their labels already."""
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
    """For a graph that does not list its squares. A dense one has too many, but few touch one 2-factor."""

    def __init__(self, graph: Graph, pinned: Mask) -> None:
        self.graph, self.pinned = graph, pinned
        keys = self._keys(*graph.ends.T)
        self.by_key = np.argsort(keys)
        self.sorted_keys = keys[self.by_key]

    def merge(self, used: Mask, label: Ints) -> tuple[int, Ints]:
        """As the function `merge`, for as long as there is a square to flip."""
        number = int(label.max()) + 1
        while number > 1 and len(squares := self._squares(used, label)):
            number, label = merge(self.graph, used, label, squares)
        return number, label

    def _squares(self, used: Mask, label: Ints) -> Ints:
        """Their top and bottom edges lie on different subtours."""
        ends = self.graph.ends
        in_use = np.flatnonzero(used)
        flat = ends[in_use].ravel()
        slots = np.argsort(flat).reshape(-1, 2)
        edge_at, neighbour = in_use[slots >> 1], flat[slots ^ 1]  # the two of each node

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
