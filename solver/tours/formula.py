"""A CNF under construction. Variable e+1 says that edge e of the graph is on the tour."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from traceback import extract_tb
from typing import Any

import numpy as np

from solver.core.encoding import Encoding, Script
from solver.errors import InputError, SolveError
from solver.tours.graph import Graph

Clause = list[int]
# A cut forbids a subtour. It gets the variables of the edges that leave it at their first, and at their second node.
Cut = Callable[[Clause, Clause], list[Clause]]


class Formula:
    """The clauses that say which edges of a graph form a tour. A `.py` encoding builds one."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.variables = len(graph.ends)
        self.clauses: list[Clause] = []
        self.lazy = self.merging = False
        self.cut: Cut | None = None

    def new(self) -> int:
        """Return a variable that is not yet in use."""
        self.variables += 1
        return self.variables

    def add(self, *literals: int) -> None:
        self.clauses.append([*literals])

    def contradict(self) -> None:
        # Some solvers and proof checkers stumble over an empty clause.
        variable = self.new()
        self.clauses += [variable], [-variable]

    def exactly(self, number: int, literals: Sequence[int]) -> None:
        if len(literals) < number:
            self.contradict()
        elif len(literals) <= 6:
            self.clauses += ([-x for x in some] for some in combinations(literals, number + 1))
            self.clauses += map(list, combinations(literals, len(literals) - number + 1))
        else:
            from pysat.card import CardEnc, EncType

            self.variables = max(self.variables, *literals)
            counter = CardEnc.equals(list(literals), number, self.variables, encoding=EncType.seqcounter)
            self.clauses += counter.clauses
            self.variables = max(self.variables, counter.nv)

    def cover(self) -> None:
        """Ask for two edges at every node, the forced edges among them, and for no subtour round a single square."""
        graph = self.graph
        if graph.plainly_has_no_tour:
            self.contradict()
            return
        start, edge, _ = graph.incidence
        for degree in 2, 3, 4:  # This is what `exactly` would say, for all the nodes at once.
            around = edge[start[:-1][graph.degree == degree, None] + np.arange(degree)] + 1
            self.clauses += around[:, list(combinations(range(degree), degree - 1))].reshape(-1, degree - 1).tolist()
            if degree > 2:
                self.clauses += (-around[:, list(combinations(range(degree), 3))]).reshape(-1, 3).tolist()
        for hub in np.flatnonzero(graph.degree > 4):
            self.exactly(2, (edge[start[hub] : start[hub + 1]] + 1).tolist())
        self.clauses += (np.flatnonzero(graph.forced)[:, None] + 1).tolist()
        if graph.size > 4:
            self.clauses += (-1 - graph.squares).tolist() + (-1 - graph.opposed).tolist()

    def cut_lazily(self, merging: bool = True, cut: Cut | None = None) -> None:
        """Ask for a 2-factor, and leave it to the search to add clauses against each subtour that it meets.

        Merging changes a model without asking the solver, so turn it off if you add rules of your own.
        """
        self.cover()
        self.lazy, self.merging, self.cut = True, merging, cut

    def arcs(self) -> list[tuple[int, int, int]]:
        """Give the tour a direction. Returns tail, head and variable for both arcs of every edge."""
        arcs = []
        for edge, (dark, light) in enumerate(self.graph.ends.tolist(), 1):
            forth, back = self.new(), self.new()
            self.clauses += [-edge, forth, back], [edge, -forth], [edge, -back], [-forth, -back]
            arcs += [(dark, light, forth), (light, dark, back)]
        if self.graph.forced.any():  # Either direction will do, so choose one.
            self.add(arcs[2 * int(self.graph.forced.argmax())][2])
        for end in 0, 1:  # One arc leaves every node, and one enters it.
            meeting: list[list[int]] = [[] for _ in range(self.graph.size)]
            for arc in arcs:
                meeting[arc[end]].append(arc[2])
            for variables in meeting:
                self.exactly(1, variables)
        return arcs


def formula_of(graph: Graph, encoding: Encoding) -> Formula:
    """Run a `.py` encoding, and return the formula that it builds."""
    formula, script = Formula(graph), encoding.script
    try:
        returned = (encoding.function or _builder(script))(formula)
        if not encoding.bundled:
            _vet(formula, returned)
    except (SolveError, MemoryError):
        raise
    except Exception as error:
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == script.name]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        raise InputError(f"{type(error).__name__}: {error}", script.name, line) from None
    return formula


def _vet(formula: Formula, returned: object) -> None:
    """Refuse what a user's encoding has built if a solver could not take it."""
    if returned not in (None, formula):
        raise TypeError("build should return nothing, and add its clauses with cnf.add")
    formula.clauses = [[int(literal) for literal in clause] for clause in formula.clauses]
    if not all(0 < abs(literal) <= formula.variables for clause in formula.clauses for literal in clause):
        raise ValueError("a literal is neither an edge's variable nor one from cnf.new()")
    if not all(formula.clauses):
        formula.clauses = []
        formula.contradict()


@cache
def _builder(script: Script) -> Callable[[Formula], object]:
    names: dict[str, Any] = {"__name__": "builtins", "__file__": script.name}
    exec(compile(script.text, script.name, "exec"), names)
    if not callable(build := names.get("build")):
        raise InputError("this file should define build(cnf); `solve encodings counter` shows one", script.name)
    return build  # type: ignore[no-any-return]
