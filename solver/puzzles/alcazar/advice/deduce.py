"""Solving as a person would, by rules that need no search. Hints and grades both rest on this."""

from collections import deque
from copy import copy
from math import inf

from solver.puzzles.alcazar.graph import BoardGraph

OPEN, USED, CLOSED = range(3)
FORESIGHT = 4  # forced steps that a player is taken to follow in the head


class Deduction:
    """Three rules: a node with just two ways uses both, one with two steps takes no more, and no loop closes early."""

    def __init__(self, graph: BoardGraph, order: list[int] | None = None) -> None:
        self.size, self.edges_at = graph.size, graph.edges_at
        self.ends: list[list[int]] = graph.ends.tolist()
        self.state = bytearray(len(self.ends))
        self.steps, self.ways = [0] * graph.size, [len(edges) for edges in self.edges_at]
        self.far = list(range(graph.size))  # for the end of a stretch of path, its other end
        self.used = 0
        self.broken = False
        self.log: list[tuple[int, int]] = []  # each edge that a node's lack of choice forced, and that node
        self.would_loop: set[int] = set()
        self._waiting = deque(order or range(graph.size))
        for edge in graph.forced.nonzero()[0].tolist():
            self._set(edge, USED)
        self._propagate()

    @property
    def solved(self) -> bool:
        return self.used == self.size and not self.broken

    def decide(self, edge: int, value: int) -> None:
        self._set(edge, value)
        self._propagate()

    def refutes(self, edge: int, value: int, within: float = inf) -> bool:
        """Whether the rules run from one supposition into a contradiction, within some forced steps."""
        trial = copy(self)
        trial.state, trial.steps, trial.ways, trial.far = (self.state[:], self.steps[:], self.ways[:], self.far[:])
        trial.log, trial.would_loop, trial._waiting = [], set(), deque()
        trial._set(edge, value)
        trial._propagate(within)
        return trial.broken

    def look_ahead(self) -> None:
        """Decide every edge for which one of the two suppositions fails, until none is left."""
        edge, since_change = 0, 0
        while since_change < len(self.state) and not self.broken:
            since_change += 1
            for value, opposite in (USED, CLOSED), (CLOSED, USED):
                if self.state[edge] == OPEN and self.refutes(edge, value, FORESIGHT):
                    self.decide(edge, opposite)
                    since_change = 0
            edge = (edge + 1) % len(self.state)

    def _set(self, edge: int, value: int) -> None:
        if self.state[edge] != OPEN:
            self.broken |= self.state[edge] != value
            return
        self.state[edge] = value
        a, b = self.ends[edge]
        self._waiting += a, b
        if value == CLOSED:
            self.ways[a] -= 1
            self.ways[b] -= 1
            return
        self.steps[a] += 1
        self.steps[b] += 1
        self.used += 1
        tip, other_tip = self.far[a], self.far[b]
        if self.steps[a] > 2 or self.steps[b] > 2 or (tip == b and self.used < self.size):
            self.broken = True
            return
        self.far[tip], self.far[other_tip] = other_tip, tip
        if self.used < self.size - 1:
            for closing in self.edges_at[min(tip, other_tip)]:
                if self.state[closing] == OPEN and max(tip, other_tip) in self.ends[closing]:
                    self.would_loop.add(closing)
                    self._set(closing, CLOSED)

    def _propagate(self, steps_ahead: float = inf) -> None:
        while self._waiting and not self.broken and len(self.log) <= steps_ahead:
            node = self._waiting.popleft()
            steps, ways = self.steps[node], self.ways[node]
            if ways < 2:
                self.broken = True
            elif steps < ways and 2 in (steps, ways):
                for edge in self.edges_at[node]:
                    if self.state[edge] == OPEN:
                        self._set(edge, USED if ways == 2 else CLOSED)
                        if ways == 2:
                            self.log.append((edge, node))


def grade(graph: BoardGraph) -> str:
    """Easy if the rules solve the board, medium if they do with short suppositions, else hard."""
    deduction = Deduction(graph)
    if deduction.solved:
        return "easy"
    deduction.look_ahead()
    return "medium" if deduction.solved else "hard"
