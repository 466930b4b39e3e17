"""Questions about second solutions, each one of many that are put to the same SAT solver."""

from collections.abc import Sequence

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.sat_solver import Sat
from solver.tours.cuts import Tours
from solver.tours.graph import Graph

BACK_END = "minisat22"  # the quickest at many easy questions


def needed(graph: Graph, groups: Sequence[list[int]], closed: Mask) -> Mask:
    """Open each group of closed edges in turn, unless that lets in a second tour. Returns those that stay closed.

    Opening more never makes a needed wall spare, so one pass leaves none.
    """
    closed = closed.copy()
    untried = [-edge - 1 for group in reversed(groups) for edge in group]
    with Sat(BACK_END) as sat:
        tours = Tours(graph, sat)
        sat.add([[literal] for literal in set((-1 - np.flatnonzero(closed)).tolist()).difference(untried)])
        for group in groups:
            del untried[-len(group) :]
            # A second tour would have to use an edge that has just been opened.
            if any(tours.find([*untried, edge + 1], pinned=closed) is not None for edge in group):
                sat.add([[-edge - 1] for edge in group])
            else:
                closed[group] = False
    return closed


def tour_with(tours: Tours, clause: Ints, closed: Ints, pinned: Mask) -> Mask | None:
    """A tour that keeps a clause and avoids some edges. Neither holds for later questions."""
    switch = tours.formula.new()
    tours.sat.add([[-switch, *clause.tolist()]])
    tour = tours.find([switch, *(-1 - closed).tolist()], pinned)
    tours.sat.add([[-switch]])
    return tour
