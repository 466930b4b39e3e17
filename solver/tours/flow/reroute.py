"""Join loops that no single square joins, by flipping short cycles of the residual graph."""

from collections.abc import Sequence
from random import Random

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.flow.cover import LOCKED, UNUSED, USED, states
from solver.tours.graph import Graph
from solver.tours.loops import Loops

TRIES = 3
BUSY = 1000  # edges
FEW_EXITS = 4  # edges at a hub count as a loop's exits only while it has fewer than this


def exits(graph: Graph, loops: Loops, free: Mask) -> list[list[int]]:
    """For every loop but the longest, edges by which some cover leaves it."""
    sides = loops.label.take(graph.ends)
    crossing = np.flatnonzero((sides[:, 0] != sides[:, 1]) & free)
    at_hub = graph.is_hub[graph.ends[crossing]].any(axis=1)
    leaving: list[list[int]] = [[] for _ in range(loops.number)]
    # A long loop may pass thousands of a hub's neighbours, which would hide the few places where it meets another loop.
    for edges, enough in (crossing[~at_hub], len(sides)), (crossing[at_hub], FEW_EXITS):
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
        self.ends, self.used, self.state = graph.ends.ravel().data, used.data, bytearray(states(used, free).data)
        self.label, self.rank = loops.label.data, ranks(loops).data
        self.opened: list[int] = []  # the exits that were taken
        self.busy: dict[int, list[int]] = {}  # hubs with too many edges to look through, and the slots of those in use
        start, edge, _ = graph.incidence
        for hub in np.flatnonzero(graph.degree > BUSY).tolist():
            self.busy[hub] = (start[hub] + np.flatnonzero(used[edge[start[hub] : start[hub + 1]]])).tolist()

    def join(self, exits: list[int], reach: int, bold: bool, random: Random) -> None:
        """Flip the best of a few cycles through a loop's exits. Only a bold flip may make more loops."""
        choice: list[int] = []
        least = -reach if bold else 0
        for edge in random.sample(exits, min(TRIES, len(exits))):
            if (cycle := self._cycle_through(edge, reach)) and (saved := self._loops_saved(cycle)) >= least:
                choice, least = cycle, saved + 1
                if saved > 0:
                    break
        for edge in choice:
            self.used[edge], self.state[edge] = not self.used[edge], LOCKED
        self.opened += choice[:1]

    def _cycle_through(self, first: int, reach: int) -> list[int]:
        """A short cycle that starts with an unused edge, searched from both its ends until `reach` nodes are seen."""
        start, edges, other, state = self.start, self.edge, self.other, self.state
        if state[first] != UNUSED:
            return []
        dark, light = self.ends[2 * first], self.ends[2 * first + 1]
        nodes, entry, wanted = [dark], {dark: first}, USED
        opposite = [light], {light: first}, USED
        while nodes and len(entry) < reach:
            following, facing = [], opposite[1]
            for node in nodes:
                slots: Sequence[int] = range(start[node], start[node + 1])
                if node in self.busy:  # its unused edges are left to the search from the other end
                    slots = self.busy[node]
                for slot in slots:
                    if state[edges[slot]] == wanted and (far := other[slot]) not in entry:
                        entry[far] = edges[slot]
                        if far in facing:
                            return [first, *reversed(self._way_back(far, entry)), *self._way_back(far, facing)]
                        following.append(far)
            (nodes, entry, wanted), opposite = opposite, (following, entry, USED if wanted == UNUSED else UNUSED)
        return []

    def _way_back(self, node: int, entry: dict[int, int]) -> list[int]:
        """The edges from a node to where the search that reached it began."""
        origin, way = next(iter(entry)), []
        while node != origin:
            way.append(edge := entry[node])
            node = self.ends[2 * edge] + self.ends[2 * edge + 1] - node
        return way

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
