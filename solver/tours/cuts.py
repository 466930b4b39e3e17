"""Tours by SAT with lazy cuts: the solver finds 2-factors, and each subtour is merged away or cut off.

The encoding `lazy` explains the method, and gives its source.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, combinations, repeat

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.core.job import Job
from solver.engines import sat_solver
from solver.engines.sat_solver import Clause, Sat
from solver.errors import InputError
from solver.tours.formula import Formula, formula_of
from solver.tours.graph import Graph, Reduction
from solver.tours.subtours import Merger, free_squares, merge, trace

CONTRADICTION = [[1], [-1]]


def tours(reduced: Reduction, job: Job) -> Iterator[Mask]:
    """Run the pysat engine on a `.py` encoding."""
    from solver.engines.sat_program import chosen_solver

    assert job.encoding
    formula = formula_of(reduced.graph, job.encoding)
    with chosen_solver(job.options) as sat:
        search = Tours(reduced.graph, sat, job.options.seed, formula)
        job.monitor.measured(sat.statistics())
        job.monitor.built("searching with SAT")
        solved = False
        for tour in search.each(job):
            solved = True
            yield tour
        if not solved:
            job.monitor.refuted(sat.proof(reduced.legend))


def dimacs(reduced: Reduction, job: Job) -> str:
    assert job.encoding
    formula = formula_of(reduced.graph, job.encoding)
    if formula.lazy:
        raise InputError("a lazy encoding has no whole CNF; choose another")
    return sat_solver.dimacs(formula.clauses, reduced.legend, formula.variables)


class Tours:
    """Finds tours of one graph, again and again, and keeps the cuts that it learns."""

    def __init__(self, graph: Graph, sat: Sat, seed: int | None = None, formula: Formula | None = None) -> None:
        if formula is None:
            formula = Formula(graph)
            formula.cut_lazily()
        self.graph, self.sat, self.formula = graph, sat, formula
        sat.add(formula.clauses)
        sat.vary(seed, len(graph.ends))
        formula.clauses = []
        self._excluded: set[bytes] = set()

    def find(
        self, assumptions: Sequence[int] = (), pinned: Mask | None = None, anchors: Ints | None = None
    ) -> Mask | None:
        """Return a tour, or None if there is none.

        Merging subtours takes no notice of clauses. So if you have added any, give the edges that they speak of as
        `pinned`. With `anchors`, any 2-factor will do in which each subtour has one of these nodes.
        """
        graph, merger = self.graph, None
        while self.sat.solve(assumptions):
            used = self.sat.model(len(graph.ends))
            if not self.formula.lazy:
                return used
            subtours = trace(graph, used)
            if subtours.number == 1:
                return used
            merger = merger or self._merger(pinned)
            number, label = merger(used, subtours.label)
            stray = set(range(number)).difference(() if anchors is None else label[anchors].tolist())
            if number > 1 and stray:
                self.sat.prefer(used)
                self.sat.add(self._cuts(label, stray))
                if not len(graph.squares) and anchors is None and number < subtours.number:
                    # Where squares are rare, the subtours that were merged away would soon be back.
                    self.sat.add(self._cuts(subtours.label, range(subtours.number)))
            elif used.tobytes() in self._excluded:
                self.sat.add(self._cuts(subtours.label, range(subtours.number)))
            else:
                return used
        return None

    def exclude(self, tour: Mask) -> None:
        self._excluded.add(tour.tobytes())
        self.sat.add([(-1 - np.flatnonzero(tour)).tolist()] if tour.any() else CONTRADICTION)

    def each(self, job: Job, budgets: Iterable[int] = ()) -> Iterator[Mask]:
        """Yield every tour that is not excluded. The searches for the first few have `budgets` of conflicts."""
        for budget in chain(budgets, repeat(None)):
            self.sat.budget = budget
            tour = self.find()
            job.monitor.measured(self.sat.statistics(), engine="pysat")
            if tour is None:
                return
            yield tour
            self.exclude(tour)

    def _merger(self, pinned: Mask | None) -> Callable[[Mask, Ints], tuple[int, Ints]]:
        fixed = self.graph.forced | (not self.formula.merging)
        if pinned is not None:
            fixed |= pinned
        if len(self.graph.squares):
            return partial(merge, self.graph, squares=free_squares(self.graph, fixed))
        return Merger(self.graph, fixed).merge

    def _cuts(self, label: Ints, subtours: Iterable[int]) -> list[Clause]:
        at_first, at_second = crossings(label[self.graph.ends])
        cut = self.formula.cut or self._plain_cut
        clauses = [clause for subtour in subtours for clause in cut(at_first[subtour], at_second[subtour])]
        return clauses if all(clauses) else CONTRADICTION

    def _plain_cut(self, from_dark: Clause, from_light: Clause) -> list[Clause]:
        if self.graph.bipartite:
            return [from_dark, from_light]
        leaving = from_dark + from_light
        return [list(rest) for rest in combinations(leaving, len(leaving) - 1)] if 0 < len(leaving) <= 6 else [leaving]


def crossings(sides: Ints) -> tuple[defaultdict[int, Clause], defaultdict[int, Clause]]:
    """For each part of the nodes, list the variables of the edges that leave it.

    `sides` has the parts at each edge's two ends. The first result is for edges that leave at their first node, and the
    second for those that leave at their second.
    """
    crossing = np.flatnonzero(sides[:, 0] != sides[:, 1])
    at_first, at_second = defaultdict[int, Clause](list), defaultdict[int, Clause](list)
    for variable, (first, second) in zip((crossing + 1).tolist(), sides[crossing].tolist(), strict=True):
        at_first[first].append(variable)
        at_second[second].append(variable)
    return at_first, at_second


class Region:
    """Can some nodes be covered, if the rest of the graph helps in any way it can? If not, there is no tour.

    Each node's rules hang on a switch, so that one solver answers for any subset of the nodes.
    """

    def __init__(self, graph: Graph, sat: Sat, nodes: Sequence[int], possible: Mask, certain: Mask) -> None:
        start, edges, other = (array.data for array in graph.incidence)
        self.graph, self.sat = graph, sat
        self.variable: dict[int, int] = {}
        self.links: dict[int, list[tuple[int, int]]] = {}
        inside = set(nodes)
        for node in nodes:
            slots = [slot for slot in range(start[node], start[node + 1]) if possible[edges[slot]]]
            if len(slots) > 4:  # This is a hub. Two of its neighbours outside the region can stand for all of them.
                remote = [slot for slot in slots if other[slot] not in inside and not certain[edges[slot]]]
                slots = sorted(set(slots) - set(remote[2:]))
            self.links[node] = [
                (self.variable.setdefault(edges[slot], len(self.variable) + 1), other[slot]) for slot in slots
            ]
        formula = Formula(graph)
        formula.variables = len(self.variable)
        self.switch = {node: formula.new() for node in nodes}
        given = {variable for edge, variable in self.variable.items() if certain[edge]}
        for node, links in self.links.items():
            formula.clauses = [[variable] for variable, _ in links if variable in given]
            formula.exactly(2, [variable for variable, _ in links])
            sat.add([[-self.switch[node], *clause] for clause in formula.clauses])

    def obstacle(self, nodes: Sequence[int]) -> list[int]:
        """Return some of the `nodes` that cannot be covered without a subtour, or none if all can be covered."""
        while self.sat.solve([self.switch[node] for node in nodes]):
            cuts = [
                [-self.switch[node] for node in subtour]
                + [variable for node in subtour for variable, far in self.links[node] if far not in subtour]
                for subtour in self._subtours(nodes)
            ]
            if not cuts:
                return []
            self.sat.add(cuts)
        core = set(self.sat.core())
        return [node for node in nodes if self.switch[node] in core]

    def _subtours(self, nodes: Sequence[int]) -> Iterator[dict[int, None]]:
        used = self.sat.model(len(self.variable)).tolist()
        unseen = dict.fromkeys(nodes)
        for begin in nodes:
            if begin not in unseen:
                continue
            path: dict[int, None] = {}
            node, entry = begin, 0
            while node in unseen:
                path[node] = unseen.pop(node)
                entry, node = next(link for link in self.links[node] if used[link[0] - 1] and link[0] != entry)
            if node == begin and len(path) < self.graph.size:
                yield path
