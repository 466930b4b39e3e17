"""Re-solve a small part of the graph with SAT, while the cover stays as it is everywhere else."""

from contextlib import suppress

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.tours.cuts import Tours
from solver.tours.flow.excerpt import Excerpts
from solver.tours.graph import Graph
from solver.tours.loops import Loops
from solver.tours.region import Region

BACK_END = "minisat22"  # the quickest to start, and it keeps to the values that it is told to prefer
CONFLICTS = 1000


class Windows(Excerpts):
    """One round of windows that do not overlap, all cut from the loops as they were when the round began."""

    def __init__(self, graph: Graph, used: Mask, free: Mask, loops: Loops, squares: Ints) -> None:
        super().__init__(graph, used, free, loops, squares)
        self.taken = bytearray(graph.size)

    def join(self, exits: list[int], size: int) -> bool:
        """Join the loop that has some exits to others, within `size` nodes. False if there is no way."""
        seeds = self.graph.ends[exits].ravel()
        stray = min(self.label[seeds[:2]], key=lambda loop: self.length[loop])
        taken = np.frombuffer(self.taken, bool)
        if (taken[seeds] & ~self.graph.is_hub[seeds]).any():
            return True  # another window is at work here; the next round will tell
        nodes = self.in_order(np.array(self._near(seeds[~taken[seeds]], size)))
        window, edges, away = self.cut_out(nodes)
        # A long loop may be split on the way, since long loops touch in many places and are soon merged.
        label = self.label[nodes]
        enough = np.where(self.length[label] > size, self.length[stray] + size, 0)
        anchors = np.flatnonzero((label != stray) & (away > enough))
        with Sat(BACK_END, budget=CONFLICTS) as sat, suppress(GaveUp):
            tours = Tours(window, sat)
            sat.prefer(self.used[edges])
            if (cover := tours.find(anchors=anchors)) is not None:
                self.used[edges] = cover[: len(edges)]
                taken[nodes] = True
                return True
        return False

    def advise(self, exits: list[int], size: int) -> list[int] | None:
        """Cover the nodes near some exits as if the rest of the graph would put up with anything.

        Returns the edges that this leaves unused in the middle, or None if even this cannot be done.
        """
        nodes = self._near(self.graph.ends[exits].ravel(), size)
        with Sat(BACK_END, budget=CONFLICTS) as sat, suppress(GaveUp):
            region = Region(self.graph, sat, nodes, self.possible, self.certain)
            edges = np.array(list(region.variable))
            sat.prefer(self.used[edges])
            if region.obstacle(nodes):
                return None
            middle = np.isin(self.graph.ends[edges], nodes[: len(nodes) // 3])
            unused: list[int] = edges[middle.any(axis=1) & ~sat.model(len(edges))].tolist()
            return unused
        return []

    def _near(self, seeds: Ints, size: int) -> list[int]:
        """The nodes nearest to the seeds, until `size` of them have a choice."""
        start, edge, other = (array.data for array in self.graph.incidence)
        possible, movable, taken = self.possible.data, self.movable.data, self.taken
        nodes = list(dict.fromkeys(seeds.tolist()))
        seen, size = set(nodes), size - len(nodes)
        for node in nodes:
            if size <= 0:
                break
            if start[node + 1] - start[node] > 4:
                continue  # a hub's neighbours are not near each other
            for slot in range(start[node], start[node + 1]):
                far = other[slot]
                if far not in seen and possible[edge[slot]] and not taken[far]:
                    seen.add(far)
                    nodes.append(far)
                    size -= movable[far]
        return nodes
