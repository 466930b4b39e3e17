"""Orders in which to visit the nodes. The work grows exponentially with the frontier, so the order is everything."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph, TooWide

# Each node on a frontier multiplies the number of its states by about one of these factors.
LINE_GROWTH = 2.3  # This is for a node with one edge behind it, or few ahead.
BUSY_GROWTH = 3.3  # This is for a node that may have no edge so far, one or two.
TREE_GROWTH = 3.0  # This is the average in a tree of tables.

FEW_STATES_PER_NODE = 1000  # With so few states, looking for a better order would cost more than it saves.
MOST_NODES_TO_SEARCH = 200_000  # In a larger graph, no better order is looked for.
MOST_WIDTH = 40  # The width is the number of nodes on the largest frontier.
MOST_TREE_WIDTH = 30
MOST_NEIGHBOURS_SCORED = 20  # A node with more neighbours is scored by their number alone.


class Network:
    """The graph without the edges that plainly cannot be used.

    A node with only two edges needs both, and a node that needs two edges can use no other.
    """

    def __init__(self, graph: Graph) -> None:
        self.size = graph.size
        self.start, self.edge, self.other = (array.data for array in graph.incidence)
        self.alive, self.forced = bytearray([True]) * len(graph.ends), bytearray(graph.forced.tobytes())
        forced_degree = np.bincount(graph.ends[graph.forced].ravel(), minlength=graph.size)
        self.degree: list[int] = graph.degree.tolist()
        self.forced_degree: list[int] = forced_degree.tolist()
        self._settle(np.flatnonzero((graph.degree == 2) | (forced_degree == 2)).tolist())
        self.hopeless = graph.hopeless or min(self.degree) < 2 or max(self.forced_degree) > 2

    def links(self, node: int) -> list[tuple[int, int, bool]]:
        """Each edge of the node, with its far end and whether it is forced."""
        span = slice(self.start[node], self.start[node + 1])
        pairs = zip(self.edge[span], self.other[span], strict=True)
        return [(edge, far, bool(self.forced[edge])) for edge, far in pairs if self.alive[edge]]

    def neighbours(self, node: int) -> set[int]:
        return {far for _, far, _ in self.links(node)}

    def falls_apart(self) -> bool:
        """Whether the graph is in pieces, or would be without one of its nodes. A tour has no such weak spot."""
        # Each node has a number in a depth-first search, and the lowest that an edge from its subtree reaches.
        number, lowest = {0: 0}, {0: 0}
        trail = [(0, iter(self.neighbours(0)))]
        while True:
            node, untried = trail[-1]
            for far in untried:
                if far not in number:
                    number[far] = lowest[far] = len(number)
                    trail.append((far, iter(self.neighbours(far))))
                    break
                lowest[node] = min(lowest[node], number[far])
            else:
                trail.pop()
                if len(trail) <= 1:
                    return len(number) < self.size
                parent = trail[-1][0]
                if lowest[node] >= number[parent]:
                    return True
                lowest[parent] = min(lowest[parent], lowest[node])

    def _settle(self, waiting: list[int]) -> None:
        while waiting:
            node = waiting.pop()
            satisfied, short = self.forced_degree[node] == 2, self.degree[node] == 2
            if satisfied == short:
                continue
            for edge, far, forced in self.links(node):
                if forced:
                    continue
                waiting.append(far)
                if satisfied:
                    self.alive[edge] = False
                    self.degree[node] -= 1
                    self.degree[far] -= 1
                else:
                    self.forced[edge] = True
                    self.forced_degree[node] += 1
                    self.forced_degree[far] += 1


class NodeOrder(NamedTuple):
    """An order in which to visit the nodes, with what it is expected to cost."""

    cost: float  # This estimates the states in all tables together.
    width: int
    nodes: list[int]
    peak: float = 0  # This estimates the states in the largest table. For a tree it cannot be foreseen.


NEEDLESS = NodeOrder(0, 0, [])  # This is the order for a graph that plainly has no tour.


def best_order(graph: Graph, network: Network, hints: Iterable[Ints] = ()) -> NodeOrder:
    """The cheapest of a few orders: the nodes as they are numbered, each of `hints`, a wave, and a tree."""
    if network.hopeless:
        return NEEDLESS
    ends = graph.ends[np.frombuffer(network.alive, bool)]
    best = min(_line(nodes, ends) for nodes in (np.arange(graph.size), *hints))
    if best.cost > FEW_STATES_PER_NODE * graph.size and graph.size <= MOST_NODES_TO_SEARCH:
        if network.falls_apart():
            return NEEDLESS
        best = min(best, _line(_wave(network, graph.hubs), ends))
        best = _tree(network, best.cost) or best
    if best.width > MOST_WIDTH:
        raise TooWide
    return best


def _line(nodes: Ints, ends: Ints) -> NodeOrder:
    """Estimate a sweep with one table. A node is on the frontier from its first neighbour's visit until its own."""
    size, rank = len(nodes), np.argsort(nodes)
    early, late = np.sort(rank[ends], axis=1).T

    def on_frontier(edges: Mask) -> tuple[Ints, Ints]:
        """When each node is first met by one of some edges, and how many are waiting after each visit."""
        met = np.arange(size)
        np.minimum.at(met, late[edges], early[edges])
        return met, (np.bincount(met, minlength=size) - 1).cumsum()

    met, widths = on_frontier(np.ones(len(ends), bool))
    has_four = np.bincount(rank[ends].ravel(), minlength=size) >= 4
    _, busy = on_frontier((early > met[late]) & has_four[late])
    states = LINE_GROWTH ** widths.clip(max=100) * (BUSY_GROWTH / LINE_GROWTH) ** busy.clip(max=100)
    return NodeOrder(float(states.sum()), int(widths.max()), nodes.tolist(), float(states.max()))


def _wave(network: Network, hubs: int) -> Ints:
    """Order the nodes breadth first from a remote one. The hubs come last, as every node is near them."""
    inner, start = network.size - hubs, 0
    for _ in range(3):
        order, seen = [start], {start}
        for node in order:
            fresh = [far for far in network.neighbours(node) if far < inner and far not in seen]
            order += sorted(fresh, key=network.degree.__getitem__)
            seen.update(fresh)
        start = order[-1]
    return np.array(order + [node for node in range(network.size) if node not in seen])


def _tree(network: Network, most_cost: float) -> NodeOrder | None:
    """Visit next the node that makes the fewest strangers share a frontier: the minimum fill-in heuristic."""
    near = [network.neighbours(node) for node in range(network.size)]

    def score(node: int) -> tuple[int, int, int]:
        around = near[node]
        if len(around) > MOST_NEIGHBOURS_SCORED:
            return MOST_NEIGHBOURS_SCORED**2, len(around), node
        return sum(len(around - near[other]) - 1 for other in around), len(around), node

    scores = {node: score(node) for node in range(network.size)}
    waiting = list(scores.values())
    heapify(waiting)
    cost, widest, order = 0.0, 0, []
    while waiting:
        _, width, node = entry = heappop(waiting)
        if scores.get(node) != entry:
            continue  # The entry is outdated.
        if width > MOST_TREE_WIDTH or (cost := cost + TREE_GROWTH**width) >= most_cost:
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
    return NodeOrder(cost, widest, order)
