"""Clauses that make a new literal equal to a conjunction, a disjunction or a bound on a weighted sum."""

from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import accumulate, product

import numpy as np

from solver.core.arrays import Mask
from solver.engines.aspif import Terms

WIDEST_DIAGRAM = 60  # A sum whose diagram needs more nodes for each term is added up in binary.


class Circuit:
    """A set of clauses under construction, whose first variables are the atoms of a program."""

    def __init__(self, variables: int) -> None:
        self.variables = variables
        self.true = self.new()
        self.clauses = [[self.true]]
        self._conjunctions: dict[tuple[int, ...], int] = {}
        self._diagrams: defaultdict[tuple[tuple[int, int], ...], dict[tuple[int, int], int]] = defaultdict(dict)

    def new(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, *literals: int) -> None:
        if self.true not in literals:
            self.clauses.append([literal for literal in literals if literal != -self.true] or [-self.true])

    def truth(self, values: Mask) -> Mask:
        """Turn the values of the variables into an array that any literal can index."""
        return np.concatenate(([False], values, ~values[::-1]))

    def all_of(self, literals: list[int]) -> int:
        if len(literals) < 2:
            return literals[0] if literals else self.true
        if (key := tuple(literals)) not in self._conjunctions:
            gate = self._conjunctions[key] = self.new()
            self.clauses += ([-gate, literal] for literal in literals)
            self.clauses.append([gate, *(-literal for literal in literals)])
        return self._conjunctions[key]

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of([-literal for literal in literals])

    def at_least(self, bound: int, terms: Terms) -> int:
        """Return a literal that says that the weights of the true literals add up to the bound or more."""
        bound -= sum(weight for _, weight in terms if weight < 0)
        terms = [(literal, weight) if weight > 0 else (-literal, -weight) for literal, weight in terms if weight]
        terms.sort(key=lambda term: -term[1])
        return self._by_diagram(bound, terms) or self._by_adding(bound, terms)

    def _by_diagram(self, bound: int, terms: Terms) -> int | None:
        """Build a decision diagram, unless it is too wide. Its node (i, k) says that the terms from i on reach k."""
        left = [*accumulate((weight for _, weight in reversed(terms)), initial=0)][::-1]
        layers, size = [{bound} if 0 < bound <= left[0] else set()], 0
        for index, (_, weight) in enumerate(terms, 1):
            layers.append({rest for need in layers[-1] for rest in (need, need - weight) if 0 < rest <= left[index]})
            if (size := size + len(layers[-1])) > WIDEST_DIAGRAM * len(terms):
                return None
        nodes = self._diagrams[tuple(terms)]

        def node(index: int, need: int) -> int:
            return self.true if need <= 0 else nodes.get((index, need), -self.true)

        for index, (literal, weight) in reversed(list(enumerate(terms))):
            for need in layers[index]:
                if (index, need) not in nodes:
                    nodes[index, need] = self._either(literal, node(index + 1, need - weight), node(index + 1, need))
        return node(0, bound)

    def _either(self, literal: int, with_it: int, without_it: int) -> int:
        """Return a literal for `without_it`, or else both `literal` and `with_it`. The first must imply the last."""
        if (with_it, without_it) == (self.true, -self.true):
            return literal
        gate = self.new()
        self.add(-gate, with_it)
        self.add(-gate, literal, without_it)
        self.add(gate, -without_it)
        self.add(gate, -literal, -with_it)
        return gate

    def _by_adding(self, bound: int, terms: Terms) -> int:
        """Add up the columns of bits, from the lowest, and compare each digit of the sum with the bound's."""
        enough, carries = self.true, list[int]()
        for bit in range(sum(weight for _, weight in terms).bit_length()):
            column = deque(carries + [literal for literal, weight in terms if weight >> bit & 1])
            carries = []
            while len(column) > 1:
                digit, carry = self._adder([column.popleft() for _ in range(min(3, len(column)))])
                column.append(digit)
                carries.append(carry)
            digit = column[0] if column else -self.true
            enough = self.all_of([digit, enough]) if bound >> bit & 1 else self.any_of([digit, enough])
        return enough

    def _adder(self, bits: list[int]) -> tuple[int, int]:
        digit, carry = self.new(), self.new()
        for values in product((0, 1), repeat=len(bits)):
            otherwise = [-bit if value else bit for bit, value in zip(bits, values, strict=True)]
            self.add(*otherwise, digit if sum(values) % 2 else -digit)
            self.add(*otherwise, carry if sum(values) > 1 else -carry)
        return digit, carry
