"""The SAT solver that the user chooses, which may be a program of its own."""

import os
import re
import shutil
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.core.words import split_words
from solver.engines.programs import Finished, run_program
from solver.engines.sat_solver import BACK_ENDS, DEFAULT_BACK_END, Clause, Sat
from solver.engines.scratch import ScratchFile
from solver.errors import InputError, Stopped, WrongAnswer
from solver.settings import FileName, Options

SATISFIABLE, UNSATISFIABLE = 10, 20  # These are a SAT solver's exit codes.
VERDICT = re.compile(r"(?m)^s +(\w+)")
VALUES = re.compile(r"(?m)^v +([-\d \t]*)")


def chosen_solver(options: Options) -> Sat:
    sat = program_named(options.sat_solver) or Sat(options.sat_solver or DEFAULT_BACK_END)
    sat.kept = [] if options.proof else None
    return sat


def program_named(back_end: FileName | None) -> "SatProgram | None":
    """The SAT solver that a path or a name stands for, perhaps with options. None stands for one of PySAT's."""
    if back_end is None or back_end in BACK_ENDS:
        return None
    choice = os.fspath(back_end)
    readings = [[choice]]
    with suppress(ValueError):
        readings.append(split_words(choice) or [""])
    for name, *options in readings:
        if found := shutil.which(name) or shutil.which(Path(name).absolute()):
            return SatProgram([os.fspath(found), *options])
    if os.path.isfile(choice):
        raise InputError("this SAT solver cannot be run, as the file is not executable", choice)
    raise InputError(
        f"no tested SAT solver is called {choice!r}; choose from {', '.join(BACK_ENDS)}, or give the path of a program"
    )


class SatProgram(Sat):
    """A SAT solver that is given a DIMACS file, and prints an `s` line and `v` lines, as in the SAT Competition.

    It starts afresh each time, takes no budget, and gives no unsatisfiable core.
    """

    def __init__(self, command: Sequence[str]) -> None:
        self.command, self.name = command, Path(command[0]).name
        self._seconds = 0.0  # This is the time spent in the program, over all calls.
        self._seed: int | None = None
        self._lines: list[str] = []
        self._literals: Ints = np.zeros(1, np.int32)  # This has all the clauses, with a 0 before and after each.
        self._true: Mask = np.zeros(1, bool)  # This has each variable's value in the latest model.

    def __exit__(self, *_: object) -> None:
        """Nothing outlasts a call."""

    def _load(self, clauses: Sequence[Clause]) -> None:
        self._lines += (" ".join(map(str, (*clause, "0\n"))) for clause in clauses)
        added = np.fromiter((literal for clause in clauses for literal in (*clause, 0)), np.int32)
        self._literals = np.concatenate((self._literals, added))

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        variables = max([int(abs(self._literals).max()), *map(abs, assumptions)])
        lines = self._lines + [f"{literal} 0\n" for literal in assumptions]
        if self._seed is not None:
            Random(self._seed).shuffle(lines)
        with closing(ScratchFile()) as cnf:
            cnf.write(f"p cnf {variables} {len(lines)}\n{''.join(lines)}".encode("ascii"))
            with Path(cnf.path).open("rb") as piped:
                finished = run_program([*self.command, cnf.path], piped)
        self._seconds += finished.seconds
        if satisfiable := self._satisfiable(finished):
            self._true = self._checked(finished.output, variables, assumptions)
        return satisfiable

    def model(self, variables: int) -> Mask:
        return np.isin(np.arange(1, variables + 1), np.flatnonzero(self._true))

    def prefer(self, values: Mask) -> None:
        """Do nothing, since a program cannot be told which values to try first."""

    def vary(self, seed: int | None, variables: int) -> None:
        """The seed shuffles the clauses, which is all that every solver heeds."""
        self._seed = seed

    def statistics(self) -> dict[str, float]:
        variables = int(abs(self._literals).max())
        return {"variables": variables, "constraints": self.clauses, "solver_seconds": self._seconds}

    def _satisfiable(self, finished: Finished) -> bool:
        codes = {SATISFIABLE: "SATISFIABLE", UNSATISFIABLE: "UNSATISFIABLE"}
        if finished.exit_code not in (0, *codes):
            raise Stopped("crash", f"unknown: {self.name} failed with {finished.crash()}".strip(": \n"))
        said = VERDICT.search(finished.output)
        verdict = said[1] if said else codes.get(finished.exit_code)
        if verdict is None:
            raise InputError(f"{self.name} printed neither `s SATISFIABLE` nor `s UNSATISFIABLE`")
        if verdict not in codes.values():
            raise Stopped("timeout", f"unknown: {self.name} gave up (s {verdict})")
        return verdict == "SATISFIABLE"

    def _checked(self, output: str, variables: int, assumptions: Sequence[int]) -> Mask:
        """Check the printed model against the clauses, and return its values. A variable that it omits is false."""
        if not (lines := VALUES.findall(output)) and variables:
            raise InputError(f"{self.name} printed no model; it must give one in lines that begin with `v`")
        printed = np.array(re.findall(r"-?\d{1,18}", " ".join(lines)), np.int64)
        true = np.isin(np.arange(variables + 1), printed)
        holding = (true[abs(self._literals)] == (self._literals > 0)) & (self._literals != 0)
        broken = np.count_nonzero(np.diff(holding.cumsum()[self._literals == 0]) == 0)
        broken += sum(true[abs(literal)] != (literal > 0) for literal in assumptions)
        if broken:
            raise WrongAnswer(f"the model that {self.name} printed breaks {broken:,} of the clauses")
        return true
