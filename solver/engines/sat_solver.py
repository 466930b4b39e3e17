"""Drives PySAT. Knows no puzzle."""

import signal
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from pysat.solvers import Solver

from solver.core import progress
from solver.core.arrays import Mask
from solver.core.job import Proof
from solver.errors import GaveUp

Clause = list[int]

# Kissat ignores assumptions and cannot solve twice; Lingeling and MapleSat crash on trivial formulas.
BACK_ENDS = ("cadical195", "cadical153", "glucose4", "glucose42", "minisat22")
DEFAULT_BACK_END = BACK_ENDS[0]
CONFLICTS_PER_SLICE = 10_000  # A search is made in slices, so that Python can notice Ctrl-C between them.


class Sat:
    """An incremental SAT solver that counts what it is given, and can keep a copy for a proof."""

    kept: list[Clause] | None = None  # If this is set to a list, it gets a copy of every clause.
    clauses = calls = 0

    def __init__(self, back_end: str = DEFAULT_BACK_END, budget: int | None = None) -> None:
        self._solver = Solver(name=back_end)
        self.budget = budget  # This limits the conflicts of all calls together.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.delete()

    def add(self, clauses: Sequence[Clause]) -> None:
        self.clauses += len(clauses)
        if self.kept is not None:
            self.kept += clauses
        self._load(clauses)

    def _load(self, clauses: Sequence[Clause]) -> None:
        add = self._solver.solver.add_clause
        for clause in clauses:
            add(clause)

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        self.calls += 1
        if self.budget is None:
            # A worker ignores Ctrl-C and is killed from outside, so it needs no slices.
            if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
                return bool(self._solver.solve(assumptions))
            while (verdict := self._within(CONFLICTS_PER_SLICE, assumptions)) is None:
                pass
            return verdict
        # Every call counts as a conflict, or a long run of easy calls would never end.
        left = self.budget - self._solver.accum_stats()["conflicts"] - self.calls
        if left > 0 and (verdict := self._within(left, assumptions)) is not None:
            return verdict
        raise GaveUp

    def _within(self, conflicts: int, assumptions: Sequence[int]) -> bool | None:
        self._solver.conf_budget(conflicts)
        verdict: bool | None = self._solver.solve_limited(assumptions)
        return verdict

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

    def statistics(self) -> dict[str, float]:
        size = {"variables": self._solver.nof_vars(), "constraints": self.clauses}
        effort = self._solver.accum_stats()
        return size | {"conflicts": effort["conflicts"], "choices": effort["decisions"], "restarts": effort["restarts"]}

    def proof(self, legend: Iterable[str]) -> Proof | None:
        """The clauses, if they were kept, and a DRAT proof that they cannot be satisfied."""
        if not self.kept:
            return None
        from solver.engines.scratch import require_room

        progress.report("writing the proof")
        # PySAT reads CaDiCaL's proof file before it is flushed, and so loses its end. Glucose's is whole.
        with Solver(name="glucose4", bootstrap_with=self.kept, with_proof=True) as solver:
            if solver.solve():
                raise RuntimeError("the formula is satisfiable after all")
            drat = "".join(f"{line}\n" for line in [*solver.get_proof(), "0"])
            require_room(2 * len(drat))  # PySAT's temporary file has more spaces than the lines that it reads from it.
            return Proof(dimacs(self.kept, legend), drat)


def literals_of(values: Mask) -> Clause:
    variables = np.arange(1, len(values) + 1)
    literals: Clause = np.where(values, variables, -variables).tolist()
    return literals


def dimacs(clauses: Sequence[Clause], comments: Iterable[str] = (), variables: int = 0) -> str:
    variables = max(variables, max((abs(literal) for clause in clauses for literal in clause), default=0))
    lines = [f"c {comment}" for comment in comments] + [f"p cnf {variables} {len(clauses)}"]
    lines += (" ".join(map(str, (*clause, 0))) for clause in clauses)
    return "\n".join(lines) + "\n"
