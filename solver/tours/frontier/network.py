"""The graph as the frontier engine sees it: without the edges that plainly cannot be used."""

import numpy as np

from solver.tours.graph import Graph


class Network:
    """A node with only two edges needs both, and a node that needs two edges can use no other."""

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
        number, lowest = {0: 0}, {0: 0}  # in a depth-first search; the lowest that an edge from its subtree reaches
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
