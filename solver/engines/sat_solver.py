"""Drives PySAT. Knows no puzzle."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from pysat.solvers import Solver

from solver.core.arrays import Mask
from solver.errors import GaveUp, InputError

Clause = list[int]

# Kissat ignores assumptions and cannot solve twice; Lingeling and MapleSat crash on trivial formulas.
BACK_ENDS = ("cadical195", "cadical153", "glucose4", "glucose42", "minisat22")
DEFAULT_BACK_END = BACK_ENDS[0]


class Sat:
    """An incremental SAT solver that counts what it is given, and can keep a copy for a proof."""

    def __init__(self, back_end: str | None = None, budget: int | None = None, keep: bool = False) -> None:
        if back_end not in (None, *BACK_ENDS):
            raise InputError(f"no tested SAT solver is called {back_end!r}; choose from {', '.join(BACK_ENDS)}")
        self._solver = Solver(name=back_end or DEFAULT_BACK_END)
        self.budget = budget  # conflicts, over all calls together
        self.kept: list[Clause] | None = [] if keep else None
        self.clauses = self.calls = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.delete()

    def add(self, clauses: Sequence[Clause]) -> None:
        self.clauses += len(clauses)
        if self.kept is not None:
            self.kept += clauses
        add = self._solver.solver.add_clause
        for clause in clauses:
            add(clause)

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        self.calls += 1
        if self.budget is None:
            return bool(self._solver.solve(assumptions))
        # Every call counts as a conflict, or a long run of easy calls would never end.
        left = self.budget - self.conflicts - self.calls
        if left > 0:
            self._solver.conf_budget(left)
            if (verdict := self._solver.solve_limited(assumptions)) is not None:
                return bool(verdict)
        raise GaveUp

    def model(self, variables: int) -> Mask:
        """The values of the first `variables` variables."""
        literals = self._solver.get_model()[:variables]
        values = np.zeros(variables, bool)
        values[: len(literals)] = np.fromiter(literals, np.int32, len(literals)) > 0
        return values

    def core(self) -> list[int]:
        """Assumptions that were enough to make the last call fail."""
        return list(self._solver.get_core() or ())

    def prefer(self, values: Mask) -> None:
        self._solver.set_phases(literals_of(values))

    def vary(self, seed: int | None, variables: int) -> None:
        """The back ends take no seed, so it sets their first guesses."""
        if seed is not None:
            self.prefer(np.random.RandomState(seed).random_sample(variables) < 0.5)

    @property
    def conflicts(self) -> int:
        return int(self._solver.accum_stats()["conflicts"])

    def statistics(self) -> dict[str, float]:
        return {"variables": self._solver.nof_vars(), "constraints": self.clauses, "conflicts": self.conflicts}


def literals_of(values: Mask) -> Clause:
    variables = np.arange(1, len(values) + 1)
    literals: Clause = np.where(values, variables, -variables).tolist()
    return literals


def dimacs(clauses: Sequence[Clause], comments: Iterable[str] = (), variables: int = 0) -> str:
    variables = max(variables, max((abs(literal) for clause in clauses for literal in clause), default=0))
    lines = [f"c {comment}" for comment in comments] + [f"p cnf {variables} {len(clauses)}"]
    lines += (" ".join(map(str, (*clause, 0))) for clause in clauses)
    return "\n".join(lines) + "\n"


def refutation(clauses: Sequence[Clause]) -> str:
    """A DRAT proof that the clauses cannot be satisfied."""
    # PySAT reads CaDiCaL's proof file before it is flushed, and so loses its end. Glucose's is whole.
    with Solver(name="glucose4", bootstrap_with=clauses, with_proof=True) as solver:
        if solver.solve():
            raise RuntimeError("the formula is satisfiable after all")
        return "".join(f"{line}\n" for line in [*solver.get_proof(), "0"])
