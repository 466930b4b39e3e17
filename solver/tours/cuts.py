"""Finds the tours that a formula allows: with lazy cuts, SAT finds covers, and each stray loop is merged
away or cut off. The encoding `lazy` explains the method, and gives its source.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.sat_solver import Clause, Sat
from solver.tours.formula import Formula
from solver.tours.graph import Graph
from solver.tours.loops import free_squares, merge, trace
from solver.tours.squares import Merger

CONTRADICTION = [[1], [-1]]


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
        graph, merger = self.graph, None
        while self.sat.solve(assumptions):
            used = self.sat.model(len(graph.ends))
            if not self.formula.lazy:
                return used
            loops = trace(graph, used)
            if loops.number == 1:
                return used
            merger = merger or self._merger(pinned)
            number, label = merger(used, loops.label)
            stray = set(range(number)).difference(() if anchors is None else label[anchors].tolist())
            if number > 1 and stray:
                self.sat.prefer(used)
                self.sat.add(self._cuts(label, stray))
                if not len(graph.squares) and anchors is None and number < loops.number:
                    # Where squares are rare, the loops that were merged away would soon be back.
                    self.sat.add(self._cuts(loops.label, range(loops.number)))
            elif used.tobytes() in self._excluded:
                self.sat.add(self._cuts(loops.label, range(loops.number)))
            else:
                return used
        return None

    def exclude(self, tour: Mask) -> None:
        self._excluded.add(tour.tobytes())
        self.sat.add([(-1 - np.flatnonzero(tour)).tolist()] if tour.any() else CONTRADICTION)

    def __iter__(self) -> Iterator[Mask]:
        while (tour := self.find()) is not None:
            yield tour
            self.exclude(tour)

    def _merger(self, pinned: Mask | None) -> Callable[[Mask, Ints], tuple[int, Ints]]:
        fixed = self.graph.forced | (not self.formula.merging)
        if pinned is not None:
            fixed |= pinned
        if len(self.graph.squares):
            return partial(merge, self.graph, squares=free_squares(self.graph, fixed))
        return Merger(self.graph, fixed).merge

    def _cuts(self, label: Ints, loops: Iterable[int]) -> list[Clause]:
        sides = label[self.graph.ends]
        crossing = np.flatnonzero(sides[:, 0] != sides[:, 1])
        leaving: defaultdict[tuple[int, int], Clause] = defaultdict(list)
        for variable, (first, second) in zip((crossing + 1).tolist(), sides[crossing].tolist(), strict=True):
            leaving[first, 0].append(variable)
            leaving[second, 1].append(variable)
        cut = self.formula.cut or self._plain_cut
        clauses = [clause for loop in loops for clause in cut(leaving[loop, 0], leaving[loop, 1])]
        return clauses if all(clauses) else CONTRADICTION

    def _plain_cut(self, from_dark: Clause, from_light: Clause) -> list[Clause]:
        if self.graph.bipartite:
            return [from_dark, from_light]
        leaving = from_dark + from_light
        return [list(rest) for rest in combinations(leaving, len(leaving) - 1)] if 0 < len(leaving) <= 6 else [leaving]
