"""Finds the squares at which the loops of a cover can be merged, in a graph that does not list its squares."""

from itertools import product

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph
from solver.tours.loops import merge


class Merger:
    """A dense graph has too many squares to list, but few of them touch one cover."""

    def __init__(self, graph: Graph, pinned: Mask) -> None:
        self.graph, self.pinned = graph, pinned
        keys = self._keys(*graph.ends.T)
        self.by_key = np.argsort(keys)
        self.sorted_keys = keys[self.by_key]

    def merge(self, used: Mask, label: Ints) -> tuple[int, Ints]:
        """As `loops.merge`, for as long as there is a square to flip."""
        number = int(label.max()) + 1
        while number > 1 and len(squares := self._squares(used, label)):
            number, label = merge(self.graph, used, label, squares)
        return number, label

    def _squares(self, used: Mask, label: Ints) -> Ints:
        """Their top and bottom edges lie on different loops."""
        ends = self.graph.ends
        on_cover = np.flatnonzero(used)
        flat = ends[on_cover].ravel()
        slots = np.argsort(flat).reshape(-1, 2)
        edge_at, neighbour = on_cover[slots >> 1], flat[slots ^ 1]  # the two of each node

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
