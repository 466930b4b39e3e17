"""Clark's completion: an atom holds if the body of one of its rules does, and only then."""

from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import NamedTuple

from solver.engines.aspif import FREE, TRUE, GroundProgram, RuleParts
from solver.engines.assat.circuit import Circuit
from solver.errors import InputError


class GroundRule(NamedTuple):
    """A rule of a ground program."""

    choice: bool
    head: list[int]  # A constraint has no atom here. Several are a choice, or else a disjunction.
    body: list[int]
    bound: int  # The weights of the body's true literals must reach this.
    weights: list[int] | None = None  # By default each is 1.

    def terms(self) -> Iterator[tuple[int, int]]:
        return zip(self.body, self.weights or repeat(1), strict=False)


def rules_of(program: GroundProgram) -> list[GroundRule]:
    """The program's rules as records, with a rule for each external atom that may be true."""
    heads, bodies = program.heads, program.bodies
    rules = list(map(GroundRule, program.choice.tolist(), _lists(heads), _lists(bodies), program.bounds.tolist()))
    for index in program.weighted.nonzero()[0].tolist():
        weights = program.weights[bodies.starts[index] : bodies.starts[index + 1]].tolist()
        rules[index] = rules[index]._replace(weights=weights)

    possible = {atom: value for atom, value in program.externals.items() if value in (FREE, TRUE)}
    if possible and not possible.keys().isdisjoint(heads.literals.tolist()):
        # Whether clingo keeps it external depends on which of the rules it can simplify away.
        raise InputError("the pysat engine does not cover an #external that a rule derives too; use --engine clingo")
    return rules + [GroundRule(value == FREE, [atom], [], 0) for atom, value in possible.items()]


def _lists(column: RuleParts) -> list[list[int]]:
    literals = column.literals.tolist()
    return [literals[start:end] for start, end in pairwise(column.starts.tolist())]


class Support(NamedTuple):
    """One reason for an atom."""

    atom: int
    literal: int  # This is true when the reason holds.
    rule: GroundRule


class Completion:
    """The clauses of a program's completion, and a literal for each term that it shows."""

    def __init__(self, program: GroundProgram) -> None:
        self.circuit = circuit = Circuit(program.atoms)
        self.supports: list[Support] = []
        for rule in rules_of(program):
            self._add(rule)
        reasons: list[list[int]] = [[] for _ in range(program.atoms + 1)]
        for atom, literal, _ in self.supports:
            reasons[atom].append(literal)
        for atom in range(1, program.atoms + 1):
            circuit.add(-atom, *reasons[atom])
        self.shown = {atom: circuit.any_of(map(circuit.all_of, cases)) for atom, cases in program.shown.items()}

    def _add(self, rule: GroundRule) -> None:
        circuit = self.circuit
        if rule.weights is not None:
            body = circuit.at_least(rule.bound, list(rule.terms()))
        elif rule.head or rule.choice:
            body = circuit.all_of(rule.body)
        else:  # A plain constraint needs no name for its body.
            circuit.add(*(-literal for literal in rule.body))
            return
        if not rule.choice:
            circuit.add(-body, *rule.head)
        for atom in rule.head:
            # A disjunction is a reason for one of its atoms only while the others are false.
            rivals = [] if rule.choice else [-other for other in rule.head if other != atom]
            self.supports.append(Support(atom, circuit.all_of([body, *rivals]), rule))
