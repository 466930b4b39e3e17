"""Covers: sets of edges with two at every node. A cover falls into loops; a tour is a cover with one."""

from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph


class Loops(NamedTuple):
    number: int
    label: Ints  # each node's loop
    order: Ints  # the nodes as they are met by walking one loop after another


def trace(graph: Graph, used: Mask) -> Loops:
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
    return Loops(len(lengths), label, walk)


def flippable(squares: Ints, used: Mask) -> Mask:
    """Which squares have two opposite sides in use, and the other two free."""
    top, bottom, left, right = used[squares].T
    result: Mask = (top == bottom) & (left == right) & (top != left)
    return result


def merge(graph: Graph, used: Mask, label: Ints, squares: Ints) -> tuple[int, Ints]:
    """Join loops that run side by side through one of `squares`, by flipping its four edges in `used`.

    Returns how many loops are left, and each node's new loop.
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
        for loop, above in enumerate(parent):  # a parent is never larger than its child
            parent[loop] = number if above == loop else parent[above]
            number += above == loop
        label = np.array(parent, np.int32)[label]
    return number, label


def free_squares(graph: Graph, pinned: Mask) -> Ints:
    """The squares that may be flipped without touching a pinned edge."""
    return graph.squares[~pinned[graph.squares].any(axis=1)] if pinned.any() else graph.squares
