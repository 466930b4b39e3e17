"""Can some nodes be covered, if the rest of the graph helps in any way it can? If not, there is no tour."""

from collections.abc import Iterator, Sequence

from solver.core.arrays import Mask
from solver.engines.sat_solver import Sat
from solver.tours.formula import Formula
from solver.tours.graph import Graph


class Region:
    """Each node's rules hang on a switch, so that one solver answers for any subset of the nodes."""

    def __init__(self, graph: Graph, sat: Sat, nodes: Sequence[int], possible: Mask, certain: Mask) -> None:
        start, edges, other = (array.data for array in graph.incidence)
        self.graph, self.sat = graph, sat
        self.variable: dict[int, int] = {}
        self.links: dict[int, list[tuple[int, int]]] = {}
        inside = set(nodes)
        for node in nodes:
            slots = [slot for slot in range(start[node], start[node + 1]) if possible[edges[slot]]]
            if len(slots) > 4:  # a hub: two of its neighbours outside the region can stand for all of them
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
        """Some of `nodes` that cannot be covered without a stray loop; none, if all of them can."""
        while self.sat.solve([self.switch[node] for node in nodes]):
            cuts = [
                [-self.switch[node] for node in loop]
                + [variable for node in loop for variable, far in self.links[node] if far not in loop]
                for loop in self._stray_loops(nodes)
            ]
            if not cuts:
                return []
            self.sat.add(cuts)
        core = set(self.sat.core())
        return [node for node in nodes if self.switch[node] in core]

    def _stray_loops(self, nodes: Sequence[int]) -> Iterator[dict[int, None]]:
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
