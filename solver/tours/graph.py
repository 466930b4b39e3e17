"""The graph whose tours are wanted. A tour is a mask over its edges.

The search is at its best on a bipartite graph, whose nodes are called dark and light. `cuts.py` then has
stronger clauses, and `flow/` works on no other. Both ask `bipartite`.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from solver.core.arrays import Ints, Mask


@dataclass(frozen=True, kw_only=True)
class Graph:
    size: int  # nodes count from 0
    ends: Ints  # each edge's two nodes
    forced: Mask  # the edges that every tour must use
    bipartite: bool = False  # if so, each row of `ends` has the dark node first
    # Cycles of four edges, as two opposite ones (top, bottom) and then the other two (left, right).
    squares: Ints = field(default_factory=lambda: np.empty((0, 4), np.int32))
    hubs: int = 0  # how many of the last nodes meet edges from far and wide
    hopeless: bool = False  # whoever built the graph knows that it has no tour

    def without(self, edge: int) -> "Graph":
        """The later edges move up by one."""
        squares = self.squares[(self.squares != edge).all(axis=1)]
        return Graph(
            size=self.size,
            ends=np.delete(self.ends, edge, axis=0),
            forced=np.delete(self.forced, edge),
            bipartite=self.bipartite,
            squares=squares - (squares > edge),
            hubs=self.hubs,
            hopeless=self.hopeless or bool(self.forced[edge]),
        )

    @cached_property
    def is_hub(self) -> Mask:
        return np.arange(self.size) >= self.size - self.hubs

    @cached_property
    def degree(self) -> Ints:
        return np.bincount(self.ends.ravel(), minlength=self.size)

    @cached_property
    def incidence(self) -> tuple[Ints, Ints, Ints]:
        """`start, edge, other`: slots start[n] to start[n+1] hold node n's edges and their far ends."""
        flat = self.ends.ravel()
        order = np.argsort(flat, kind="stable").astype(np.int32)
        start = np.concatenate(([0], self.degree.cumsum()), dtype=np.int32)
        return start, order >> 1, flat[order ^ 1]

    @cached_property
    def edges_at(self) -> list[list[int]]:
        start, edge = self.incidence[0].tolist(), self.incidence[1].tolist()
        return [edge[start[node] : start[node + 1]] for node in range(self.size)]
