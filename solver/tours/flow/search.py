"""From a cover to a tour: merge, reroute, re-solve ever wider windows, and at last the whole board."""

from collections import Counter
from random import Random

import numpy as np

from solver.core import progress
from solver.core.arrays import Mask
from solver.engines.sat_solver import Sat
from solver.tours.cuts import Tours
from solver.tours.flow.cover import changeable, components, find_cover, steer
from solver.tours.flow.reroute import Rerouter, exits
from solver.tours.flow.window import Windows
from solver.tours.graph import Graph
from solver.tours.loops import Loops, free_squares, merge, trace

FIRST_WINDOW = 100  # nodes
WIDENING = 3
REACH = 3  # how many windows' worth of nodes a search for a cycle may visit
EXITS = 12  # of a loop's exits, how many one round looks at
PATIENCE = 1  # rounds without a new low in loops, before windows widen
LARGEST_ADVICE = 3000  # nodes; what is less local than this is left to the whole board


def find_tour(graph: Graph, tally: Counter[str], seed: int = 0, window: int = FIRST_WINDOW) -> Mask | None:
    """A tour, or None if there is provably none. `tally` counts the steps taken."""
    assert graph.bipartite
    if graph.hopeless:
        return None
    progress.report("covering the board with loops")
    used, crowded = find_cover(graph, seed)
    if crowded is not None:
        tally["refuted by flow"] += 1
        return None
    free = changeable(graph, used)
    if components(graph.size, *graph.ends[used | free].T).any():
        tally["refuted by pieces"] += 1
        return None

    search = Search(graph, used, free, tally, Random(seed))
    size, fewest, patience = window, graph.size, PATIENCE
    while search.loops and size < graph.size // 2:
        tally["rounds"] += 1
        if size == window or search.loops.number >= fewest:
            search.reroute(REACH * size)
        if not search.loops:
            break
        fewest = min(fewest, search.loops.number)
        if not search.solve_windows(size, advised=size > window):
            tally["refuted in a window"] += 1
            return None
        if size < WIDENING**2 * window or not patience:
            size, patience = size * WIDENING, PATIENCE
        elif search.loops and search.loops.number >= fewest:
            patience -= 1
    return search.solve_whole() if search.loops else used


class Search:
    """Every step leaves `used` a cover, and then merges all the loops that it can."""

    def __init__(self, graph: Graph, used: Mask, free: Mask, tally: Counter[str], random: Random) -> None:
        self.graph, self.used, self.free, self.tally, self.random = graph, used, free, tally, random
        self.squares = free_squares(graph, ~free)
        self.loops = self._merged()

    def _merged(self) -> Loops | None:
        """The loops that are left, or None if the cover is a tour."""
        graph, used = self.graph, self.used
        number, _ = merge(graph, used, components(graph.size, *graph.ends[used].T), self.squares)
        progress.report(f"joining loops: {number - 1:,} to go")
        return trace(graph, used) if number > 1 else None

    def reroute(self, reach: int) -> None:
        assert self.loops
        rerouter = Rerouter(self.graph, self.used, self.free, self.loops)
        for leaving in exits(self.graph, self.loops, self.free):
            rerouter.join(leaving, EXITS // 2, reach, self.random)
        self.tally["rerouted edges"] += len(rerouter.flipped)
        if rerouter.flipped:
            self.loops = self._merged()

    def solve_windows(self, size: int, advised: bool) -> bool:
        """False if some window shows that there is no tour."""
        assert self.loops
        windows = Windows(self.graph, self.used, self.free, self.loops, self.squares)
        banned = np.zeros_like(self.used)
        for leaving in exits(self.graph, self.loops, self.free):
            self.tally["windows"] += 1
            some = leaving if len(leaving) <= EXITS else [self.random.choice(leaving)]
            if not windows.join(some, size) and advised:
                if (advice := windows.advise(some, min(size, LARGEST_ADVICE))) is None:
                    return False
                banned[advice] = True
        if (banned & self.used).any():
            self.tally["steered"] += 1
            steer(self.graph, self.used, banned)
        self.loops = self._merged()
        return True

    def solve_whole(self) -> Mask | None:
        self.tally["whole board"] += 1
        progress.report("searching the whole board")
        with Sat() as sat:
            tours = Tours(self.graph, sat)
            fixed = np.flatnonzero(~self.free)
            sat.add(np.where(self.used[fixed], fixed + 1, -fixed - 1)[:, None].tolist())
            sat.prefer(self.used)
            return tours.find()
