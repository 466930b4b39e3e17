"""Clark's completion: an atom holds if the body of one of its rules does, and only then."""

from itertools import pairwise
from typing import NamedTuple

from solver.engines.aspif import FREE, TRUE, Column, GroundProgram
from solver.engines.assat.circuit import Circuit
from solver.errors import InputError


class Rule(NamedTuple):
    choice: bool
    head: list[int]  # none for a constraint; several are a choice, or else a disjunction
    body: list[int]
    weights: list[int] | None = None  # if there are some, those of the true literals must reach the bound
    bound: int = 0


class Program:
    """A ground program as a list of rules."""

    def __init__(self, ground: GroundProgram) -> None:
        if ground.has_theory:
            raise InputError("the pysat engine does not cover theory atoms; use --engine clingo")
        self.atoms, self.shown, self.costs, self.edges = ground.atoms, ground.shown, ground.costs, ground.edges
        self.rules = list(map(Rule, ground.choice.tolist(), _lists(ground.heads), _lists(ground.bodies)))
        for index in ground.weighted.nonzero()[0].tolist():
            weights = ground.weights[ground.bodies.starts[index] : ground.bodies.starts[index + 1]].tolist()
            self.rules[index] = self.rules[index]._replace(weights=weights, bound=int(ground.bounds[index]))

        possible = {atom: value for atom, value in ground.externals.items() if value in (FREE, TRUE)}
        if possible and not possible.keys().isdisjoint(ground.heads.literals.tolist()):
            # Whether clingo keeps it external depends on which of the rules it can simplify away.
            raise InputError(
                "the pysat engine does not cover an #external that a rule derives too; use --engine clingo"
            )
        self.rules += [Rule(value == FREE, [atom], []) for atom, value in possible.items()]


def _lists(column: Column) -> list[list[int]]:
    literals = column.literals.tolist()
    return [literals[start:end] for start, end in pairwise(column.starts.tolist())]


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
