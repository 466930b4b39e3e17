"""Re-solve a small part of the graph with SAT, while the cover stays as it is everywhere else."""

from contextlib import suppress

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.tours.cuts import Tours
from solver.tours.flow.reroute import ranks
from solver.tours.graph import Graph
from solver.tours.loops import Loops
from solver.tours.region import Region

BACK_END = "minisat22"  # the quickest to start, and it keeps to the values that it is told to prefer
CONFLICTS = 1000


class Windows:
    """One round of windows that do not overlap, all cut from the loops as they were when the round began."""

    def __init__(self, graph: Graph, used: Mask, free: Mask, loops: Loops, squares: Ints) -> None:
        self.graph, self.used, self.free, self.label = graph, used, free, loops.label
        self.possible, self.certain = used | free, used & ~free
        self.rank, self.length = ranks(loops), np.bincount(loops.label)
        self.longest = int(self.length.argmax())
        self.movable = np.zeros(graph.size, bool)
        self.movable[graph.ends[free]] = True
        self.taken = bytearray(graph.size)
        self.squares, self.square_under = squares, np.full(len(used), -1)
        self.square_under[squares[:, 0]] = np.arange(len(squares))
        self._place = np.full(graph.size, -1, np.int32)

    def join(self, exits: list[int], size: int) -> bool:
        """Join the loop that has some exits to others, within `size` nodes. False if there is no way."""
        seeds = self.graph.ends[exits].ravel()
        stray = min(self.label[seeds[:2]], key=lambda loop: self.length[loop])
        taken = np.frombuffer(self.taken, bool)
        if (taken[seeds] & ~self.graph.is_hub[seeds]).any():
            return True  # another window is at work here; the next round will tell
        nodes = np.array(self._near(seeds[~taken[seeds]], size))
        nodes = nodes[self.movable[nodes]]
        nodes = nodes[self.rank[nodes].argsort()]
        window, edges, away = self._cut_out(nodes)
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

    def _cut_out(self, nodes: Ints) -> tuple[Graph, Ints, Ints]:
        """The graph on some nodes, given in walking order, and which edges it has kept.

        Each stretch of loop that leaves the nodes and comes back becomes one more edge, a forced one.
        The last result is the length of the stretch that follows each node.
        """
        edges, ends = self._edges_among(nodes)
        following, away = self._stretches(nodes)
        leaving = np.flatnonzero(away)
        stretches = np.column_stack((leaving, following[leaving]))
        window = Graph(
            size=len(nodes),
            ends=np.concatenate((ends, stretches)),
            forced=np.concatenate((self.certain[edges], np.ones(len(stretches), bool))),
            bipartite=True,  # a stretch may not be, but no cut ever crosses a forced edge
            squares=self._squares_among(edges),
        )
        return window, edges, away

    def _edges_among(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The usable edges between some nodes, ascending, and their ends as places in `nodes`."""
        start, edge, other = self.graph.incidence
        degree = self.graph.degree[nodes]
        slots_before = degree.cumsum() - degree
        slots = np.repeat(start[nodes] - slots_before, degree) + np.arange(degree.sum())
        place = self._place  # kept between windows, as filling it anew would cost a pass over the graph
        place[nodes] = np.arange(len(nodes))
        seen_from_the_earlier_end = place[other[slots]] > np.repeat(place[nodes], degree)
        edges = edge[slots[seen_from_the_earlier_end]]
        edges = np.sort(edges[self.possible[edges]])
        ends = place[self.graph.ends[edges]]
        place[nodes] = -1
        return edges, ends

    def _stretches(self, nodes: Ints) -> tuple[Ints, Ints]:
        """For each node, the place of the next one on its loop, and how many other nodes lie on the way there."""
        label = self.label[nodes]
        last_of_its_loop = np.append(label[1:] != label[:-1], True)
        first_of_its_loop = np.roll(last_of_its_loop, 1)
        following = np.arange(1, len(nodes) + 1)
        following[last_of_its_loop] = np.flatnonzero(first_of_its_loop)
        away = (self.rank[nodes[following]] - self.rank[nodes] - 1) % self.length[label]
        return following, away

    def _squares_among(self, edges: Ints) -> Ints:
        """The squares whose four sides are all among some ascending edges, as places in `edges`."""
        under = self.square_under[edges]
        squares = self.squares[under[under >= 0]]
        places = np.searchsorted(edges, squares).clip(max=len(edges) - 1)
        whole: Ints = places[(edges[places] == squares).all(axis=1)]
        return whole
