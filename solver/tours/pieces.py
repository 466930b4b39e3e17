"""Connected components with numpy alone, since loading scipy takes longer than most boards do."""

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph


def pieces(size: int, one: Ints, other: Ints) -> Ints:
    """Each node's piece when `one[i]` is joined to `other[i]`. Pieces count from 0, by their first nodes."""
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
    return pieces(int(tree.max()) + 1, tree[one], tree[other])[tree]


def pieces_by(graph: Graph, edges: Mask) -> Ints:
    """Each node's piece when only some of the edges join nodes."""
    return pieces(graph.size, *graph.ends.compress(edges, axis=0).T)
