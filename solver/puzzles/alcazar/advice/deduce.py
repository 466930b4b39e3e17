"""Solving as a person would, by rules that need no search. Hints and grades both rest on this."""

from collections import deque
from math import inf

from solver.tours.graph import Graph

OPEN, USED, CLOSED = range(3)
# Why an edge was decided, if it was not a node's lack of choice.
GIVEN, WOULD_LOOP = -1, -2
FORESIGHT = 4  # forced steps that a player is taken to follow in the head


class Deduction:
    """Three rules: a node with just two ways uses both, one with two steps takes no more, and no loop closes early.

    A `patient` deduction takes no step by itself. It lists the nodes that the first rule applies to in `ready`.
    """

    def __init__(self, graph: Graph, patient: bool = False) -> None:
        self.size, self.edges_at, self.patient = graph.size, graph.edges_at, patient
        self.ends: list[list[int]] = graph.ends.tolist()
        self.state = bytearray(len(self.ends))
        self.cause = [GIVEN] * len(self.ends)
        self.trail: list[int] = []  # the decided edges, in order
        self.steps, self.ways = [0] * graph.size, [len(edges) for edges in self.edges_at]
        self.far = list(range(graph.size))  # for the end of a stretch of path, its other end
        self.used = 0
        self.ready: list[int] = []
        self.fault: int | None = None  # the node at which the rules met a contradiction
        self._joins: list[tuple[int, int, int, int]] = []  # for each used edge, two nodes and their former `far`
        self._waiting = deque(range(graph.size))
        for edge in graph.forced.nonzero()[0].tolist():
            self._set(edge, USED, GIVEN)
        self._propagate(patient)

    @property
    def solved(self) -> bool:
        return self.used == self.size and self.fault is None

    def decide(self, edge: int, value: int) -> None:
        self._set(edge, value, GIVEN)
        self._propagate(self.patient)

    def take_both_ways(self, node: int) -> None:
        self._fill(node, USED)
        self._propagate(self.patient)

    def suppose(self, edge: int, value: int, within: float = inf) -> bool:
        """Whether the rules run into a contradiction, within some forced steps. `undo` takes it all back."""
        self._set(edge, value, GIVEN)
        self._waiting += self.ready
        self._propagate(False, self.used + within)
        return self.fault is not None

    def undo(self, length: int) -> None:
        """Go back to when the trail was this long."""
        self.fault = None
        self._waiting.clear()
        while len(self.trail) > length:
            edge = self.trail.pop()
            a, b = self.ends[edge]
            if self.state[edge] == CLOSED:
                self.ways[a] += 1
                self.ways[b] += 1
            else:
                self.steps[a] -= 1
                self.steps[b] -= 1
                self.used -= 1
                tip, other_tip, self.far[tip], self.far[other_tip] = self._joins.pop()
            self.state[edge] = OPEN

    def look_ahead(self) -> None:
        """Decide every edge for which one of the two suppositions fails, until none is left."""
        edge, since_change = 0, 0
        while since_change < len(self.state) and self.fault is None:
            since_change += 1
            for value, opposite in (USED, CLOSED), (CLOSED, USED):
                if self.state[edge] == OPEN and self._refutes(edge, value):
                    self.decide(edge, opposite)
                    since_change = 0
            edge = (edge + 1) % len(self.state)

    def _refutes(self, edge: int, value: int) -> bool:
        length = len(self.trail)
        refuted = self.suppose(edge, value, FORESIGHT)
        self.undo(length)
        return refuted

    def _set(self, edge: int, value: int, cause: int) -> None:
        if self.state[edge] != OPEN or self.fault is not None:
            return
        self.state[edge], self.cause[edge] = value, cause
        self.trail.append(edge)
        a, b = self.ends[edge]
        self._waiting += a, b
        if value == CLOSED:
            self.ways[a] -= 1
            self.ways[b] -= 1
        else:
            self._join(a, b)

    def _join(self, a: int, b: int) -> None:
        self.steps[a] += 1
        self.steps[b] += 1
        self.used += 1
        tip, other_tip = self.far[a], self.far[b]
        self._joins.append((tip, other_tip, self.far[tip], self.far[other_tip]))
        if self.steps[a] > 2 or self.steps[b] > 2 or (tip == b and self.used < self.size):
            self.fault = a if self.steps[a] > 2 else b
            return
        self.far[tip], self.far[other_tip] = other_tip, tip
        if self.used < self.size - 1:
            for closing in self.edges_at[min(tip, other_tip)]:
                if max(tip, other_tip) in self.ends[closing]:
                    self._set(closing, CLOSED, WOULD_LOOP)

    def _fill(self, node: int, value: int) -> None:
        for edge in self.edges_at[node]:
            self._set(edge, value, node)

    def _propagate(self, patient: bool, most_used: float = inf) -> None:
        while self._waiting and self.fault is None and self.used <= most_used:
            node = self._waiting.popleft()
            steps, ways = self.steps[node], self.ways[node]
            if ways < 2:
                self.fault = node
            elif steps == 2 and ways > 2:
                self._fill(node, CLOSED)
            elif steps < 2 and ways == 2 and patient:
                self.ready.append(node)
            elif steps < 2 and ways == 2:
                self._fill(node, USED)


def grade(graph: Graph) -> str:
    """Easy if the rules solve the board, medium if they do with short suppositions, else hard."""
    deduction = Deduction(graph)
    if deduction.solved:
        return "easy"
    deduction.look_ahead()
    return "medium" if deduction.solved else "hard"
