"""Finds the tours that a formula allows: with lazy cuts, SAT finds covers, and each stray loop is merged
away or cut off. encodings/alcazar/lazy.py gives the source.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.sat_solver import Clause, Sat
from solver.tours.formula import Formula
from solver.tours.graph import Graph
from solver.tours.loops import free_squares, merge, trace


class Tours:
    """Finds tours of one graph, again and again, and keeps the cuts that it learns."""

    def __init__(self, graph: Graph, sat: Sat, formula: Formula | None = None) -> None:
        if formula is None:
            formula = Formula(graph)
            formula.cut_lazily()
        self.graph, self.sat, self.formula = graph, sat, formula
        sat.add(formula.clauses)
        formula.clauses = []
        self._excluded: set[bytes] = set()

    def find(
        self, assumptions: Sequence[int] = (), pinned: Mask | None = None, anchors: Ints | None = None
    ) -> Mask | None:
        """A tour, or None if there is none. Merging sees no clauses, so pin the edges that yours speak of.

        With `anchors`, any cover will do in which each loop has one of these nodes.
        """
        graph, squares = self.graph, None
        while self.sat.solve(assumptions):
            used = self.sat.model(len(graph.ends))
            if not self.formula.lazy:
                return used
            loops = trace(graph, used)
            if loops.number == 1:
                return used
            if squares is None:
                fixed = graph.forced | (not self.formula.merging)
                squares = free_squares(graph, fixed if pinned is None else fixed | pinned)
            number, label = merge(graph, used, loops.label, squares)
            stray = set(range(number)).difference(() if anchors is None else label[anchors].tolist())
            if number > 1 and stray:
                self.sat.prefer(used)
                self.sat.add(cuts(graph, label, stray))
            elif used.tobytes() in self._excluded:
                self.sat.add(cuts(graph, loops.label, range(loops.number)))
            else:
                return used
        return None

    def exclude(self, tour: Mask) -> None:
        self._excluded.add(tour.tobytes())
        self.sat.add([other_than(tour)] if tour.any() else [[1], [-1]])

    def __iter__(self) -> Iterator[Mask]:
        while (tour := self.find()) is not None:
            yield tour
            self.exclude(tour)


def other_than(tour: Mask) -> Clause:
    clause: Clause = (-1 - np.flatnonzero(tour)).tolist()
    return clause


def cuts(graph: Graph, label: Ints, loops: Iterable[int]) -> list[Clause]:
    """A tour leaves the nodes of each loop. In a bipartite graph, it does so from a dark one and from a light one."""
    sides = label[graph.ends]
    crossing = np.flatnonzero(sides[:, 0] != sides[:, 1])
    leaving: defaultdict[tuple[int, int], Clause] = defaultdict(list)
    for edge, (dark, light) in zip((crossing + 1).tolist(), sides[crossing].tolist(), strict=True):
        leaving[dark, 0].append(edge)
        leaving[light, 1].append(edge)
    if graph.bipartite:  # a loop has as many nodes of one colour as of the other
        clauses = [leaving[loop, colour] for loop in loops for colour in (0, 1)]
    else:
        clauses = [leaving[loop, 0] + leaving[loop, 1] for loop in loops]
    return clauses if all(clauses) else [[1], [-1]]
