"""Clark's completion: an atom holds if the body of one of its rules does, and only then."""

from typing import NamedTuple

from solver.engines.assat.circuit import Circuit
from solver.engines.assat.program import Program, Rule


class Support(NamedTuple):
    """One reason for an atom."""

    atom: int
    literal: int  # true when the reason holds
    rule: Rule


class Completion:
    def __init__(self, program: Program) -> None:
        self.circuit = circuit = Circuit(program.atoms)
        self.supports: list[Support] = []
        for rule in program.rules:
            self._add(rule)
        reasons: list[list[int]] = [[] for _ in range(program.atoms + 1)]
        for atom, literal, _ in self.supports:
            reasons[atom].append(literal)
        for atom in range(1, program.atoms + 1):
            circuit.add(-atom, *reasons[atom])
        self.shown = {atom: circuit.any_of(map(circuit.all_of, cases)) for atom, cases in program.shown.items()}

    def _add(self, rule: Rule) -> None:
        circuit = self.circuit
        if rule.weights is not None:
            body = circuit.at_least(rule.bound, list(zip(rule.body, rule.weights, strict=True)))
        elif rule.head or rule.choice:
            body = circuit.all_of(rule.body)
        else:  # a plain constraint needs no name for its body
            circuit.add(*(-literal for literal in rule.body))
            return
        if not rule.choice:
            circuit.add(-body, *rule.head)
        for atom in rule.head:
            # A disjunction is a reason for one of its atoms only while the others are false.
            rivals = [] if rule.choice else [-other for other in rule.head if other != atom]
            self.supports.append(Support(atom, circuit.all_of([body, *rivals]), rule))
