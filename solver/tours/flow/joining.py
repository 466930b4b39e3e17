"""The local ways to join subtours: flip squares, flip short alternating cycles, and solve windows anew."""

from collections import Counter, deque
from collections.abc import Sequence
from contextlib import suppress
from random import Random

import numpy as np

from solver.core import progress
from solver.core.arrays import Ints, Mask
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.tours.cuts import Region, Tours
from solver.tours.flow.factors import LOCKED, UNUSED, USED, states, steer
from solver.tours.flow.parity import Refuted
from solver.tours.graph import Graph, components_by
from solver.tours.subtours import Subtours, Windows, free_squares, merge, trace, trace_large

LEAST_NODES_FOR_SCIPY = 150_000  # For a graph of this size, scipy is worth the time that it takes to load.
REACH_IN_WINDOWS = 15  # A search for a cycle may visit as many nodes as this many windows have.
ROUNDS_KEPT_OPEN = 4  # An exit that was opened stays open this long, so that two subtours do not take it by turns.
HELPFUL_SHARE = 0.9  # A round helps if it leaves at most this share of the subtours.
MOST_IDLE_ROUNDS = 3  # Wandering ends when this many rounds in a row do not help.
MANY_SUBTOURS = 100  # With this many subtours, a round that does not help is too dear to repeat.
LEAST_SHRINKING = 3  # An excerpt must be this many times smaller than its graph.
MOST_EXITS = 12  # One window takes in at most this many of a subtour's exits.
MOST_NODES_FOR_ADVICE = 3000  # Advice that would need more nodes is left to the search of the whole board.

EXITS_TRIED = 3  # A reroute looks for cycles through this many of a subtour's exits.
MOST_HUB_EDGES = 1000  # A hub with more edges than this is too slow to look through.
FEW_EXITS = 4  # Edges at a hub count as a subtour's exits only while it has fewer than this.

BACK_END = "minisat22"  # It is the quickest to start, and it keeps to the values that it is told to prefer.
CONFLICTS_PER_WINDOW = 1000


class Joiner:
    """Joins the subtours of the 2-factor `used`. Every step leaves it a 2-factor, and merges what subtours it can."""

    subtours: Subtours  # These are up to date only while there are strays.
    strays: int  # This is the number of subtours beyond the first.

    def __init__(self, graph: Graph, used: Mask, free: Mask, tally: Counter[str], random: Random) -> None:
        self.graph, self.used, self.free, self.tally, self.random = graph, used, free, tally, random
        self.opened: deque[list[int]] = deque(maxlen=ROUNDS_KEPT_OPEN)
        self.squares = free_squares(graph, ~free)
        self.merge()

    def merge(self) -> None:
        graph, used = self.graph, self.used
        number, label = merge(graph, used, components_by(graph, used), self.squares)
        self.strays = number - 1
        progress.report(f"joining loops: {self.strays:,} to go")
        if self.strays:
            self.subtours = (
                trace_large(graph, used, label) if graph.size > LEAST_NODES_FOR_SCIPY else trace(graph, used)
            )

    def wander(self, size: int) -> None:
        """Try windows of some size and bold flips while that helps, and end on the best 2-factor that was met."""
        best, fewest = self.used.copy(), self.strays
        goal, idle = HELPFUL_SHARE * self.strays, 0
        while self.strays and idle < (MOST_IDLE_ROUNDS if self.strays < MANY_SUBTOURS else 1):
            if self.strays * size * REACH_IN_WINDOWS * LEAST_SHRINKING < self.graph.size:
                self._wander_nearby(size)
                return
            if idle:
                self.solve_windows(size)
            if self.strays:
                self.reroute(size * REACH_IN_WINDOWS, bold=True)
            if self.strays <= fewest:
                best, fewest = self.used.copy(), self.strays
            idle += 1
            if self.strays <= goal:
                goal, idle = HELPFUL_SHARE * self.strays, 0
        if self.strays > fewest:
            self.used[:] = best
            self.merge()

    def _wander_nearby(self, size: int) -> None:
        """A round costs a pass over the graph, so the last few subtours get a smaller graph of their own."""
        windows = Windows(self.graph, self.used, self.free, self.subtours, self.squares)
        seeds = self.graph.ends[[edge for some in self._some_exits() for edge in some]].ravel()
        part = windows.cut_out(windows.in_order(windows.around(seeds, self.strays * size * REACH_IN_WINDOWS)))
        used = part.inside(self.used)
        self.tally["excerpts"] += 1
        with suppress(Refuted):  # The cure may lie outside the excerpt.
            Joiner(part.graph, used, ~part.graph.forced, self.tally, self.random).wander(size)
        self.used[part.edges] = used[: len(part.edges)]
        self.merge()

    def reroute(self, reach: int, bold: bool, within: Mask | None = None) -> None:
        free = (self.free if within is None else within).copy()
        for edges in self.opened:
            free[edges] &= ~self.used[edges]
        rerouter = Rerouter(self.graph, self.used, free, self.subtours)
        for leaving in exits(self.graph, self.subtours, free):
            rerouter.join(leaving, reach, bold, self.random)
        self.opened.append(rerouter.opened if bold else [])
        self.tally["reroutes"] += len(rerouter.opened)
        if rerouter.opened:
            self.merge()

    def solve_windows(self, size: int) -> None:
        windows = WindowRound(self.graph, self.used, self.free, self.subtours, self.squares)
        banned = np.zeros_like(self.used)
        for some in self._some_exits():
            self.tally["windows"] += 1
            if not windows.join(some, size):
                if (advice := windows.advise(some, min(size, MOST_NODES_FOR_ADVICE))) is None:
                    raise Refuted("in a window")
                banned[advice] = True
        if (banned & self.used).any():
            self.tally["steered"] += 1
            steer(self.graph, self.used, self.free, banned)
        self.merge()

    def _some_exits(self) -> list[list[int]]:
        """For each subtour, all the exits of a short one, or one exit of a long one."""
        every = exits(self.graph, self.subtours, self.free)
        if not all(every):
            raise Refuted("by pieces")
        return [leaving if len(leaving) <= MOST_EXITS else [self.random.choice(leaving)] for leaving in every]


def exits(graph: Graph, subtours: Subtours, free: Mask) -> list[list[int]]:
    """For every subtour but the longest, edges by which some 2-factor leaves it."""
    sides = subtours.label.take(graph.ends)
    crossing = np.flatnonzero((sides[:, 0] != sides[:, 1]) & free)
    at_hub = graph.is_hub[graph.ends[crossing]].any(axis=1)
    leaving: list[list[int]] = [[] for _ in range(subtours.number)]
    # A long subtour may pass thousands of a hub's neighbours, which would hide the few places where it meets another.
    for edges, enough in (crossing[~at_hub], len(sides)), (crossing[at_hub], FEW_EXITS):
        for edge, pair in zip(edges.tolist(), sides[edges].tolist(), strict=True):
            for subtour in pair:
                if len(leaving[subtour]) < enough:
                    leaving[subtour].append(edge)
    del leaving[int(np.bincount(subtours.label).argmax())]
    return leaving


class Rerouter:
    """One round of flips, all judged against the subtours as they were when the round began.

    Two flips can undo each other's good. That is rare and harmless: the result is a 2-factor in any case.
    """

    def __init__(self, graph: Graph, used: Mask, free: Mask, subtours: Subtours) -> None:
        self.start, self.edge, self.other = (array.data for array in graph.incidence)
        self.ends, self.used, self.state = graph.ends.ravel().data, used.data, bytearray(states(used, free).data)
        self.label, self.rank = subtours.label.data, subtours.ranks().data
        self.opened: list[int] = []  # These exits were taken.
        # For each hub with too many edges to look through, this has the slots of those in use.
        self.busy: dict[int, list[int]] = {}
        start, edge, _ = graph.incidence
        for hub in np.flatnonzero(graph.degree > MOST_HUB_EDGES).tolist():
            self.busy[hub] = (start[hub] + np.flatnonzero(used[edge[start[hub] : start[hub + 1]]])).tolist()

    def join(self, exits: list[int], reach: int, bold: bool, random: Random) -> None:
        """Flip the best of a few cycles through a subtour's exits. Only a bold flip may make more subtours."""
        choice: list[int] = []
        least = -reach if bold else 0
        for edge in random.sample(exits, min(EXITS_TRIED, len(exits))):
            if (cycle := self._cycle_through(edge, reach)) and (saved := self._subtours_saved(cycle)) >= least:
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
                if node in self.busy:  # Its unused edges are left to the search from the other end.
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

    def _subtours_saved(self, cycle: list[int]) -> int:
        """Cut the subtours at the cycle's used edges, tie the pieces with its unused ones, and count."""
        ends, rank = self.ends, self.rank
        cut: dict[int, list[tuple[int, int, int]]] = {}
        for edge in cycle[1::2]:
            a, b = ends[2 * edge], ends[2 * edge + 1]
            if rank[b] != rank[a] + 1 and (rank[a] == rank[b] + 1 or rank[a] < rank[b]):
                a, b = b, a  # Now the walk goes from a to b, also where it closes.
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


class WindowRound(Windows):
    """Solves windows anew with SAT. They do not overlap, and are cut from the subtours as they were at first."""

    def __init__(self, graph: Graph, used: Mask, free: Mask, subtours: Subtours, squares: Ints) -> None:
        super().__init__(graph, used, free, subtours, squares)
        self.taken = bytearray(graph.size)

    def join(self, exits: list[int], size: int) -> bool:
        """Join the subtour that has some exits to others, within `size` nodes. False if there is no way."""
        seeds = self.graph.ends[exits].ravel()
        stray = min(self.label[seeds[:2]], key=lambda subtour: self.length[subtour])
        taken = np.frombuffer(self.taken, bool)
        if (taken[seeds] & ~self.graph.is_hub[seeds]).any():
            return True  # Another window is at work here; the next round will tell.
        nodes = self.in_order(np.array(self._near(seeds[~taken[seeds]], size)))
        window, edges, away = self.cut_out(nodes)
        # A long subtour may be split on the way, since long subtours touch in many places and are soon merged.
        label = self.label[nodes]
        enough = np.where(self.length[label] > size, self.length[stray] + size, 0)
        anchors = np.flatnonzero((label != stray) & (away > enough))
        with Sat(BACK_END, budget=CONFLICTS_PER_WINDOW) as sat, suppress(GaveUp):
            tours = Tours(window, sat)
            sat.prefer(self.used[edges])
            if (factor := tours.find(anchors=anchors)) is not None:
                self.used[edges] = factor[: len(edges)]
                taken[nodes] = True
                return True
        return False

    def advise(self, exits: list[int], size: int) -> list[int] | None:
        """Factor the nodes near some exits as if the rest of the graph would put up with anything.

        Returns the edges that this leaves unused in the middle, or None if even this cannot be done.
        """
        nodes = self._near(self.graph.ends[exits].ravel(), size)
        with Sat(BACK_END, budget=CONFLICTS_PER_WINDOW) as sat, suppress(GaveUp):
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
                continue  # A hub's neighbours are not near each other.
            for slot in range(start[node], start[node + 1]):
                far = other[slot]
                if far not in seen and possible[edge[slot]] and not taken[far]:
                    seen.add(far)
                    nodes.append(far)
                    size -= movable[far]
        return nodes
