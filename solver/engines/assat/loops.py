"""Finds what keeps a model of the completion from being an answer set, and adds clauses against it."""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

import numpy as np

from solver.core.arrays import Mask
from solver.engines.aspif import GroundProgram
from solver.engines.assat.completion import Completion, Support
from solver.errors import InputError

ATOMS_PER_FOUNDED = 3  # Little of a component is founded if there are more atoms than this to each founded one.
LEAST_ARCS_FOR_SCIPY = 100_000  # With this many, scipy is worth the time that it takes to load.
HEAD_CYCLE = (
    "the pysat engine does not cover a disjunction whose atoms depend on each other (a head cycle), "
    "which recursion through an aggregate with != or negative weights also makes; use --engine clingo"
)


def strong_components(size: int, arcs: list[tuple[int, int]]) -> list[int]:
    """The number of each node's strongly connected component."""
    if not arcs:
        return list(range(size))
    tails, heads = np.array(arcs).T
    from scipy.sparse import csr_array  # It is slow to load, and a small tight program does without it.
    from scipy.sparse.csgraph import connected_components

    matrix = csr_array((np.ones(len(arcs)), (tails, heads)), (size, size))
    labels: list[int] = connected_components(matrix, connection="strong")[1].tolist()
    return labels


def _is_acyclic(arcs: list[tuple[int, int]]) -> bool:
    sorter = TopologicalSorter[int]()
    for tail, head in arcs:
        sorter.add(tail, head)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


class Loops:
    """The positive loops of a program, on which a model of the completion may have atoms without a reason."""

    def __init__(self, program: GroundProgram, completion: Completion) -> None:
        self.circuit = completion.circuit
        self.edges = [(tail, head, self.circuit.all_of(condition)) for tail, head, condition in program.edges]
        arcs = [(atom, other) for atom, _, rule in completion.supports for other in rule.body if other > 0]
        is_small_and_tight = len(arcs) < LEAST_ARCS_FOR_SCIPY and _is_acyclic(arcs)
        self.component = component = strong_components(program.atoms + 1, [] if is_small_and_tight else arcs)
        cyclic = {component[atom] for atom, other in arcs if component[atom] == component[other]}
        self.supports: defaultdict[int, list[Support]] = defaultdict(list)  # Only the atoms on positive loops are here.
        for support in completion.supports:
            atom, _, rule = support
            if component[atom] in cyclic:
                self.supports[atom].append(support)
                rivals = () if rule.choice else rule.head
                if any(other != atom and component[other] == component[atom] for other in rivals):
                    raise InputError(HEAD_CYCLE)
        self.members: defaultdict[int, list[int]] = defaultdict(list)
        for atom in self.supports:
            self.members[component[atom]].append(atom)

    def forbid(self, truth: Mask) -> bool:
        """Add clauses against the model's unfounded sets and its cycles of #edge. Return whether it had any."""
        holds, before = truth.tolist(), len(self.circuit.clauses)
        unfounded = self._unfounded(holds)
        for atoms in *self._closed_parts(unfounded, holds), *self._all_but_founded(unfounded, holds):
            self._forbid_set(atoms, holds)
        self._forbid_cycles(holds)
        return len(self.circuit.clauses) > before

    def _unfounded(self, holds: list[bool]) -> set[int]:
        """The true atoms that cannot be derived from what lies outside their component."""
        component = self.component
        unfounded = {atom for atom in self.supports if holds[atom]}
        active = [support for atom in unfounded for support in self.supports[atom] if holds[support.literal]]
        lacking, waiting = [], defaultdict(list)
        for index, support in enumerate(active):
            need = support.rule.bound
            for literal, weight in support.rule.terms():
                if literal > 0 and component[literal] == component[support.atom]:
                    waiting[literal].append((index, weight))
                elif holds[literal]:
                    need -= weight
            lacking.append(need)
        derived = [support.atom for support, need in zip(active, lacking, strict=True) if need <= 0]
        for atom in derived:
            if atom in unfounded:
                unfounded.remove(atom)
                for index, weight in waiting[atom]:
                    lacking[index] -= weight
                    if lacking[index] <= 0:
                        derived.append(active[index].atom)
        return unfounded

    def _closed_parts(self, unfounded: set[int], holds: list[bool]) -> list[set[int]]:
        """The parts that lean on no other part. Each is unfounded by itself, and gives shorter clauses."""
        place = {atom: index for index, atom in enumerate(unfounded)}
        active = [support for atom in unfounded for support in self.supports[atom] if holds[support.literal]]
        arcs = [(place[atom], place[other]) for atom, _, rule in active for other in rule.body if other in place]
        label = strong_components(len(place), arcs)
        leaning = {label[tail] for tail, head in arcs if label[tail] != label[head]}
        parts = defaultdict(set)
        for atom, index in place.items():
            if label[index] not in leaning:
                parts[label[index]].add(atom)
        return list(parts.values())

    def _all_but_founded(self, unfounded: set[int], holds: list[bool]) -> Iterator[set[int]]:
        """Where little of a component is founded, yield all the rest as one set, or its loops come up one by one."""
        for component in {self.component[atom] for atom in unfounded}:
            atoms = self.members[component]
            if ATOMS_PER_FOUNDED * sum(holds[atom] and atom not in unfounded for atom in atoms) < len(atoms):
                idle = (atom for atom in atoms if not any(holds[support.literal] for support in self.supports[atom]))
                yield unfounded.intersection(atoms).union(idle)

    def _forbid_set(self, atoms: set[int], holds: list[bool]) -> None:
        """The loop formula: none of the atoms holds without some support from outside them."""
        outside = []
        for support in (support for atom in atoms for support in self.supports[atom]):
            others = [(literal, weight) for literal, weight in support.rule.terms() if literal not in atoms]
            if sum(weight for _, weight in others) < support.rule.bound:
                continue
            if holds[support.literal]:  # A sum that reaches its bound only with the atoms' help needs one more term.
                outside += [literal for literal, _ in others if not holds[literal]]
            else:
                outside.append(support.literal)
        supported = self.circuit.any_of(dict.fromkeys(outside))
        for atom in atoms:
            self.circuit.add(-atom, supported)

    def _forbid_cycles(self, holds: list[bool]) -> None:
        edges = [edge for edge in self.edges if holds[edge[2]]]
        size = 1 + max((node for edge in edges for node in edge[:2]), default=0)
        label = strong_components(size, [(tail, head) for tail, head, _ in edges])
        onward = {tail: (head, literal) for tail, head, literal in edges if label[tail] == label[head]}
        for node in {label[tail]: tail for tail in onward}.values():
            walked: dict[int, int] = {}  # Within a component, any walk runs into a cycle.
            while node not in walked:
                walked[node] = len(walked)
                node = onward[node][0]
            self.circuit.add(*(-onward[tail][1] for tail in list(walked)[walked[node] :]))
