"""Join loops that no single square joins, by flipping short cycles of the residual graph."""

from random import Random

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph
from solver.tours.loops import Loops

FEW_EXITS = 4  # edges at a hub count as a loop's exits only while it has fewer than this


def exits(graph: Graph, loops: Loops, free: Mask) -> list[list[int]]:
    """For every loop but the longest, edges by which some cover leaves it."""
    sides = loops.label[graph.ends]
    crossing = (sides[:, 0] != sides[:, 1]) & free
    at_hub = graph.is_hub[graph.ends].any(axis=1)
    leaving: list[list[int]] = [[] for _ in range(loops.number)]
    # A long loop may pass thousands of a hub's neighbours, which would hide the few places where it meets another loop.
    for kind, enough in (~at_hub, len(sides)), (at_hub, FEW_EXITS):
        edges = np.flatnonzero(crossing & kind)
        for edge, pair in zip(edges.tolist(), sides[edges].tolist(), strict=True):
            for loop in pair:
                if len(leaving[loop]) < enough:
                    leaving[loop].append(edge)
    del leaving[int(np.bincount(loops.label).argmax())]
    return leaving


def ranks(loops: Loops) -> Ints:
    """Each node's place in the walk of the loops."""
    rank = np.empty_like(loops.order)
    rank[loops.order] = np.arange(len(rank))
    return rank


class Rerouter:
    """One round of flips, all judged against the loops as they were when the round began.

    Two flips can undo each other's good. That is rare and harmless: the result is a cover in any case.
    """

    def __init__(self, graph: Graph, used: Mask, free: Mask, loops: Loops) -> None:
        self.start, self.edge, self.other = (array.data for array in graph.incidence)
        self.ends, self.used, self.free = graph.ends.ravel().data, used.data, free.data
        self.label, self.rank = loops.label.data, ranks(loops).data
        self.flipped: set[int] = set()

    def join(self, exits: list[int], tries: int, reach: int, random: Random) -> None:
        """Flip a cycle through one of a loop's exits: one that leaves fewer loops, or else no more."""
        choice: list[int] = []
        for edge in random.sample(exits, min(tries, len(exits))):
            if cycle := self._cycle_through(edge, reach):
                saved = self._loops_saved(cycle)
                if saved > 0 or (saved == 0 and not choice):
                    choice = cycle
                if saved > 0:
                    break
        for edge in choice:
            self.used[edge] = not self.used[edge]
        self.flipped.update(choice)

    def _cycle_through(self, first: int, reach: int) -> list[int]:
        """The shortest cycle that starts with an unused edge, if it is within `reach` nodes of searching."""
        start, edges, other, used, free, flipped = (
            self.start,
            self.edge,
            self.other,
            self.used,
            self.free,
            self.flipped,
        )
        if first in flipped:
            return []
        goal, origin = self.ends[2 * first], self.ends[2 * first + 1]
        entered = {origin: first}
        frontier, want_used = [origin], True
        while frontier and goal not in entered and len(entered) < reach:
            following = []
            for node in frontier:
                # A hub may have far more edges than the search can afford.
                for slot in range(start[node], min(start[node + 1], start[node] + reach)):
                    edge = edges[slot]
                    if used[edge] == want_used and free[edge] and other[slot] not in entered and edge not in flipped:
                        entered[other[slot]] = edge
                        following.append(other[slot])
            frontier, want_used = following, not want_used
        if goal not in entered:
            return []
        cycle, node = [first], goal
        while node != origin:
            cycle.append(edge := entered[node])
            node = self.ends[2 * edge] + self.ends[2 * edge + 1] - node
        return cycle

    def _loops_saved(self, cycle: list[int]) -> int:
        """Cut the loops at the cycle's used edges, tie the pieces with its unused ones, and count."""
        ends, rank = self.ends, self.rank
        cut: dict[int, list[tuple[int, int, int]]] = {}
        for edge in cycle[1::2]:
            a, b = ends[2 * edge], ends[2 * edge + 1]
            if rank[b] != rank[a] + 1 and (rank[a] == rank[b] + 1 or rank[a] < rank[b]):
                a, b = b, a  # so that the walk goes from a to b, also where it closes
            cut.setdefault(self.label[a], []).append((rank[a], a, b))
        piece, tie = {}, {}
        for cuts in cut.values():
            cuts.sort()
            for (_, _, begin), (_, end, _) in zip(cuts, cuts[1:] + cuts[:1], strict=True):
                piece[begin], piece[end] = end, begin
        for edge in cycle[::2]:
            a, b = ends[2 * edge], ends[2 * edge + 1]
            tie[a], tie[b] = b, a
        after = 0
        while piece:
            after += 1
            node = next(iter(piece))
            while node in piece:
                far = piece.pop(node)
                del piece[far]
                node = tie[far]
        return len(cut) - after
