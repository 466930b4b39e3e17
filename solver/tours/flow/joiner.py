"""The local ways to join the loops of a cover."""

from collections import Counter, deque
from contextlib import suppress
from random import Random

import numpy as np

from solver.core import progress
from solver.core.arrays import Mask
from solver.core.imports import deferred_imports
from solver.tours.flow.cover import steer
from solver.tours.flow.deduce import Refuted
from solver.tours.flow.excerpt import Excerpts
from solver.tours.flow.reroute import Rerouter, exits
from solver.tours.flow.window import Windows
from solver.tours.graph import Graph
from solver.tours.loops import Loops, free_squares, merge, trace
from solver.tours.pieces import pieces_by

with deferred_imports():
    from solver.tours.flow.large import walk

LARGE = 150_000  # nodes; from here on scipy repays loading it
REACH = 15  # how many windows' worth of nodes a search for a cycle may visit
MEMORY = 4  # rounds for which an exit that was opened stays open, so that two loops do not take it by turns
HEADWAY = 0.9  # a round helps if it leaves at most this share of the loops
PATIENCE = 3  # rounds in a row that need not help
MANY = 100  # loops; with more, a round that does not help is too dear to repeat
SHRINKING = 3  # an excerpt must be this many times smaller than its graph
EXITS = 12  # of a loop's exits, how many one window takes in
LARGEST_ADVICE = 3000  # nodes; what is less local than this is left to the whole board


class Joiner:
    """Every step leaves `used` a cover, and then merges all the loops that it can."""

    loops: Loops  # up to date only while there are strays
    strays: int  # the loops beyond the first

    def __init__(self, graph: Graph, used: Mask, free: Mask, tally: Counter[str], random: Random) -> None:
        self.graph, self.used, self.free, self.tally, self.random = graph, used, free, tally, random
        self.opened: deque[list[int]] = deque(maxlen=MEMORY)
        self.squares = free_squares(graph, ~free)
        self.merge()

    def merge(self) -> None:
        graph, used = self.graph, self.used
        number, label = merge(graph, used, pieces_by(graph, used), self.squares)
        self.strays = number - 1
        progress.report(f"joining loops: {self.strays:,} to go")
        if self.strays:
            self.loops = walk(graph, used, label) if graph.size > LARGE else trace(graph, used)

    def wander(self, size: int) -> None:
        """Try windows of some size and bold flips for as long as that helps, and end on the best cover that was met."""
        best, fewest = self.used.copy(), self.strays
        goal, idle = HEADWAY * self.strays, 0
        while self.strays and idle < (PATIENCE if self.strays < MANY else 1):
            if self.strays * size * REACH * SHRINKING < self.graph.size:
                self._wander_nearby(size)
                return
            if idle:
                self.solve_windows(size)
            if self.strays:
                self.reroute(size * REACH, bold=True)
            if self.strays <= fewest:
                best, fewest = self.used.copy(), self.strays
            idle += 1
            if self.strays <= goal:
                goal, idle = HEADWAY * self.strays, 0
        if self.strays > fewest:
            self.used[:] = best
            self.merge()

    def _wander_nearby(self, size: int) -> None:
        """A round costs a pass over the graph, so the last few loops get a smaller graph of their own."""
        excerpts = Excerpts(self.graph, self.used, self.free, self.loops, self.squares)
        seeds = self.graph.ends[[edge for some in self._some_exits() for edge in some]].ravel()
        part, edges, _ = excerpts.cut_out(excerpts.in_order(excerpts.around(seeds, self.strays * size * REACH)))
        used = part.forced.copy()
        used[: len(edges)] = self.used[edges]
        self.tally["excerpts"] += 1
        with suppress(Refuted):  # the cure may lie outside the excerpt
            Joiner(part, used, ~part.forced, self.tally, self.random).wander(size)
        self.used[edges] = used[: len(edges)]
        self.merge()

    def reroute(self, reach: int, bold: bool, within: Mask | None = None) -> None:
        free = (self.free if within is None else within).copy()
        for edges in self.opened:
            free[edges] &= ~self.used[edges]
        rerouter = Rerouter(self.graph, self.used, free, self.loops)
        for leaving in exits(self.graph, self.loops, free):
            rerouter.join(leaving, reach, bold, self.random)
        self.opened.append(rerouter.opened if bold else [])
        self.tally["reroutes"] += len(rerouter.opened)
        if rerouter.opened:
            self.merge()

    def solve_windows(self, size: int) -> None:
        windows = Windows(self.graph, self.used, self.free, self.loops, self.squares)
        banned = np.zeros_like(self.used)
        for some in self._some_exits():
            self.tally["windows"] += 1
            if not windows.join(some, size):
                if (advice := windows.advise(some, min(size, LARGEST_ADVICE))) is None:
                    raise Refuted("in a window")
                banned[advice] = True
        if (banned & self.used).any():
            self.tally["steered"] += 1
            steer(self.graph, self.used, self.free, banned)
        self.merge()

    def _some_exits(self) -> list[list[int]]:
        """For each stray loop, all the exits of a short one, or one exit of a long one."""
        every = exits(self.graph, self.loops, self.free)
        if not all(every):
            raise Refuted("by pieces")
        return [leaving if len(leaving) <= EXITS else [self.random.choice(leaving)] for leaving in every]
