"""Two edges at every node is a flow problem: find a cover, or a region that shows there is none.

The *residual graph* leads from dark to light along unused edges, and back along used ones that are not
forced. Flipping a path of it adds an edge at both ends; flipping a cycle turns one cover into another.
"""

from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, connected_components

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph

GREEDY_ROUNDS = 4


class Cover(NamedTuple):
    used: Mask
    # If there is no cover: nodes whose dark ones, or light ones, need more edges than the rest can take.
    crowded: Mask | None


def find_cover(graph: Graph, seed: int = 0) -> Cover:
    used = graph.forced.copy()
    need = _need(graph, used)
    if (hopeless := (need < 0) | (graph.degree < 2)).any():
        return Cover(used, hopeless)
    _start_greedily(graph, used, need, seed)
    return Cover(used, _augment(graph, used, graph.forced))


def steer(graph: Graph, used: Mask, banned: Mask) -> None:
    """Change a cover so that it does without the banned edges, or without as many as it can."""
    used &= ~banned
    if _augment(graph, used, graph.forced | banned) is not None:
        _augment(graph, used, graph.forced)


def _need(graph: Graph, used: Mask) -> Ints:
    return 2 - np.bincount(graph.ends[used].ravel(), minlength=graph.size)


def _augment(graph: Graph, used: Mask, locked: Mask) -> Mask | None:
    """Grow a forest from all the nodes that lack an edge at once, and flip one path in each of its trees.

    On grids this takes a dozen breadth-first searches, and a third of the time of Dinic's method.
    Returns the crowded nodes if no cover comes of it.
    """
    need = _need(graph, used)
    start, edge, other = graph.incidence
    owner = np.repeat(np.arange(graph.size, dtype=np.int32), graph.degree)
    other = np.where(locked[edge], owner, other)  # an arc that may not be taken leads to its own tail
    weights = np.ones(len(edge) + graph.size)
    side = np.zeros(graph.size, bool)
    side[graph.ends[:, 0]] = True
    root = graph.size
    while need.any():
        side = ~side  # searching from each colour in turn keeps the trees from blocking each other
        sources = np.flatnonzero(side & (need > 0))
        if not len(sources):
            continue
        heads = np.concatenate((np.where(used[edge] != side[owner], other, owner), sources), dtype=np.int32)
        rows = np.append(start, np.int32(len(heads)))
        parent = breadth_first_order(csr_array((weights[: len(heads)], heads, rows), (root + 1,) * 2), root)[1]
        reached = parent[:root] >= 0
        sinks = np.flatnonzero(reached & ~side & (need > 0))
        if not len(sinks):
            return reached
        _flip_paths(graph, used, need, parent, sinks, side)
    return None


def _start_greedily(graph: Graph, used: Mask, need: Ints, seed: int) -> None:
    dark, light = graph.ends.T
    # Scattering the edges spreads the nodes that stay unserved, so that later paths are short.
    candidates = np.argsort(np.frombuffer(Random(seed).randbytes(len(used)), np.uint8) % 8, kind="stable")
    winner = np.empty(graph.size, np.intp)
    for _ in range(GREEDY_ROUNDS):
        wanting = need > 0
        chosen = candidates = candidates[(wanting[dark] & wanting[light] & ~used)[candidates]]
        for end in dark, light:
            nodes = end[chosen]
            winner[nodes] = chosen
            chosen = chosen[winner[nodes] == chosen]
        used[chosen] = True
        need[dark[chosen]] -= 1
        need[light[chosen]] -= 1


def _flip_paths(graph: Graph, used: Mask, need: Ints, parents: Ints, sinks: Ints, side: Mask) -> None:
    start, edge, other = (array.data for array in graph.incidence)
    parent, in_use, lacking, source_side = parents.data, used.data, need.data, side.data
    taken = bytearray(graph.size + 1)
    taken[graph.size] = 1
    for node in sinks.tolist():
        path = []
        while not taken[node]:
            taken[node] = 1
            path.append(node)
            node = parent[node]
        if node == graph.size:
            lacking[path[0]] -= 1
            lacking[path[-1]] -= 1
            for head, tail in pairwise(path):
                slot = start[head]
                while other[slot] != tail or in_use[edge[slot]] == source_side[tail]:
                    slot += 1
                in_use[edge[slot]] = source_side[tail]


def changeable(graph: Graph, used: Mask) -> Mask:
    """The edges that some covers use and others do not: those on a cycle of the residual graph."""
    tail, head = np.where(used, graph.ends.T[::-1], graph.ends.T)[:, ~graph.forced]
    component = components(graph.size, tail, head, strong=True)[graph.ends]
    free: Mask = (component[:, 0] == component[:, 1]) & ~graph.forced
    return free


def components(size: int, tail: Ints, head: Ints, strong: bool = False) -> Ints:
    arcs = csr_array((np.ones(len(tail)), (tail, head)), (size, size))
    return connected_components(arcs, connection="strong" if strong else "weak")[1]
