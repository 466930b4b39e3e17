"""Drives PySAT, or a SAT solver outside. Knows no puzzle."""

import os
import signal
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from pysat.solvers import MainThread, Solver

from solver.core.arrays import Mask
from solver.errors import GaveUp, InputError
from solver.settings import FileName

if TYPE_CHECKING:
    from solver.engines.sat_program import SatProgram

Clause = list[int]

# Kissat ignores assumptions and cannot solve twice; Lingeling and MapleSat crash on trivial formulas.
BACK_ENDS = ("cadical195", "cadical153", "glucose4", "glucose42", "minisat22")
DEFAULT_BACK_END = BACK_ENDS[0]
SLICE = 10_000  # conflicts


@contextmanager
def leaving_ctrl_c_to_python() -> Iterator[None]:
    """For work in the user's own process. In the main thread, PySAT would catch Ctrl-C by a jump out of the solver.

    That leaves the signal blocked, and may leave a lock of malloc's held. So PySAT is told that this is another thread.
    """
    check = MainThread.check
    if not check():
        yield
        return
    MainThread.check = staticmethod(lambda: False)
    try:
        yield
    finally:
        MainThread.check = staticmethod(check)


class Sat:
    """An incremental SAT solver that counts what it is given, and can keep a copy for a proof."""

    def __init__(self, back_end: FileName | None = None, budget: int | None = None, keep: bool = False) -> None:
        program = program_named(back_end)
        self._outside = program is not None
        self._solver: Any = program or Solver(name=back_end or DEFAULT_BACK_END)
        self.budget = None if program else budget  # conflicts, over all calls together
        self.kept: list[Clause] | None = [] if keep else None
        self.clauses = self.calls = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if not self._outside:
            self._solver.delete()

    def add(self, clauses: Sequence[Clause]) -> None:
        self.clauses += len(clauses)
        if self.kept is not None:
            self.kept += clauses
        if self._outside:
            self._solver.append_formula(clauses)
            return
        add = self._solver.solver.add_clause
        for clause in clauses:
            add(clause)

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        self.calls += 1
        if self.budget is None:
            if self._outside or signal.getsignal(signal.SIGINT) == signal.SIG_IGN:  # as it is in a worker
                return bool(self._solver.solve(assumptions))
            while (verdict := self._within(SLICE, assumptions)) is None:  # between slices, Python sees a Ctrl-C
                pass
            return verdict
        # Every call counts as a conflict, or a long run of easy calls would never end.
        left = self.budget - self.conflicts - self.calls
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
        if not self._outside:
            self._solver.set_phases(literals_of(values))

    def vary(self, seed: int | None, variables: int) -> None:
        """The back ends take no seed, so it sets their first guesses."""
        if self._outside:
            self._solver.seed = seed
        elif seed is not None:
            self.prefer(np.random.RandomState(seed).random_sample(variables) < 0.5)

    @property
    def conflicts(self) -> int:
        return 0 if self._outside else int(self._solver.accum_stats()["conflicts"])

    def statistics(self) -> dict[str, float]:
        size = {"variables": self._solver.nof_vars(), "constraints": self.clauses}
        if self._outside:
            return size | {"solver_seconds": self._solver.seconds}
        effort = self._solver.accum_stats()
        return size | {"conflicts": effort["conflicts"], "choices": effort["decisions"], "restarts": effort["restarts"]}


def program_named(back_end: FileName | None) -> "SatProgram | None":
    """A solver outside, or None for one of PySAT's."""
    if back_end is None or back_end in BACK_ENDS:
        return None
    from solver.engines.sat_program import SatProgram, command_of

    name = os.fspath(back_end)
    if command := command_of(name):
        return SatProgram(command)
    if os.path.isfile(name):
        raise InputError("this SAT solver cannot be run, as the file is not executable", name)
    raise InputError(
        f"no tested SAT solver is called {name!r}; choose from {', '.join(BACK_ENDS)}, or give the path of a program"
    )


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
