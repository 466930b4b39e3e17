"""A ground program as a list of rules, which is how the clauses are written from it."""

from itertools import pairwise
from typing import NamedTuple

from solver.engines.aspif import FREE, TRUE, Column, GroundProgram
from solver.errors import InputError


class Rule(NamedTuple):
    choice: bool
    head: list[int]  # none for a constraint; several are a choice, or else a disjunction
    body: list[int]
    weights: list[int] | None = None  # if there are some, those of the true literals must reach the bound
    bound: int = 0


class Program:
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
