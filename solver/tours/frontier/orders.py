"""Orders in which to visit the nodes. The work grows exponentially with the frontier, so the order is everything."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints
from solver.tours.frontier.limits import MOST_WATCHED, MOST_WIDTH, TooWide
from solver.tours.frontier.network import Network
from solver.tours.graph import Graph

# A frontier of w nodes has roughly GROWTH ** w states. Joins cost more than their tables suggest.
LINE_GROWTH, TREE_GROWTH = 2.3, 3.0
GOOD_ENOUGH = 1000  # states per node: looking for a better order would cost more than it saves
MOST_NODES_TO_SEARCH = 200_000


class Order(NamedTuple):
    cost: float  # an estimate of the states in all tables together
    width: int
    nodes: list[int]


NEEDLESS = Order(0, 0, [])  # for a graph that plainly has no tour


def best_order(graph: Graph, network: Network, hints: Iterable[Ints] = ()) -> Order:
    """The cheapest of a few orders: the nodes as they are numbered, each of `hints`, a wave, and a tree."""
    if network.hopeless:
        return NEEDLESS
    ends = graph.ends[np.frombuffer(network.alive, bool)]
    best = min(_line(nodes, ends) for nodes in (np.arange(graph.size), *hints))
    if best.cost > GOOD_ENOUGH * graph.size and graph.size <= MOST_NODES_TO_SEARCH:
        if network.falls_apart():
            return NEEDLESS
        best = min(best, _line(_wave(network, graph.hubs), ends))
        best = _tree(network, best.cost) or best
    if best.width > MOST_WIDTH:
        raise TooWide
    return best


def _line(nodes: Ints, ends: Ints) -> Order:
    """A node is on the frontier from the visit to its first neighbour until its own."""
    rank = np.argsort(nodes)
    early, late = np.sort(rank[ends], axis=1).T
    met = np.arange(len(nodes))
    np.minimum.at(met, late, early)
    widths = (np.bincount(met, minlength=len(nodes)) - 1).cumsum()
    return Order(float((LINE_GROWTH ** widths.clip(max=2 * MOST_WIDTH)).sum()), int(widths.max()), nodes.tolist())


def _wave(network: Network, hubs: int) -> Ints:
    """Breadth first from a remote node. The hubs come last, as every node is near them."""
    inner, start = network.size - hubs, 0
    for _ in range(3):
        order, seen = [start], {start}
        for node in order:
            fresh = [far for far in network.neighbours(node) if far < inner and far not in seen]
            order += sorted(fresh, key=network.degree.__getitem__)
            seen.update(fresh)
        start = order[-1]
    return np.array(order + [node for node in range(network.size) if node not in seen])


def _tree(network: Network, most_cost: float) -> Order | None:
    """Visit next the node that makes the fewest strangers share a frontier: the minimum fill-in heuristic."""
    near = [network.neighbours(node) for node in range(network.size)]

    def score(node: int) -> tuple[int, int, int]:
        around = near[node]
        if len(around) >= MOST_WATCHED:
            return MOST_WATCHED**2, len(around), node
        return sum(len(around - near[other]) - 1 for other in around), len(around), node

    scores = {node: score(node) for node in range(network.size)}
    waiting = list(scores.values())
    heapify(waiting)
    cost, widest, order = 0.0, 0, []
    while waiting:
        _, width, node = entry = heappop(waiting)
        if scores.get(node) != entry:
            continue  # an outdated entry
        if width >= MOST_WATCHED or (cost := cost + TREE_GROWTH**width) >= most_cost:
            return None
        widest = max(widest, width)
        order.append(node)
        del scores[node]
        for other in near[node]:
            near[other] |= near[node]
            near[other] -= {node, other}
        for other in near[node]:
            scores[other] = score(other)
            heappush(waiting, scores[other])
    return Order(cost, widest, order)
