"""A SAT solver that is a program of its own, with the methods of PySAT's solvers that `Sat` calls.

It is given a DIMACS file, and prints an `s` line and `v` lines, as in the SAT Competition. It starts afresh each time.
"""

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
from solver.engines.programs import Finished, ScratchFile, run_program
from solver.errors import InputError, Stopped, WrongAnswer

SATISFIABLE, UNSATISFIABLE = 10, 20  # exit codes
VERDICT = re.compile(r"(?m)^s +(\w+)")
VALUES = re.compile(r"(?m)^v +([-\d \t]*)")


def command_of(choice: str) -> list[str] | None:
    """A program's path or name, perhaps with options of its own. None if there is no such program."""
    readings = [[choice]]
    with suppress(ValueError):
        readings.append(split_words(choice) or [""])
    for name, *options in readings:
        if found := shutil.which(name) or shutil.which(Path(name).absolute()):
            return [os.fspath(found), *options]
    return None


class SatProgram:
    def __init__(self, command: Sequence[str]) -> None:
        self.command, self.name = command, Path(command[0]).name
        self.seconds = 0.0  # in the program, over all calls
        self.seed: int | None = None  # shuffles the clauses, which is all that every solver heeds
        self._lines: list[str] = []
        self._literals: Ints = np.zeros(1, np.int32)  # of all the clauses, with a 0 before and after each
        self._assumed: Sequence[int] = ()
        self._model: list[int] = []

    def append_formula(self, clauses: Sequence[Sequence[int]]) -> None:
        self._lines += (" ".join(map(str, (*clause, "0\n"))) for clause in clauses)
        added = np.fromiter((literal for clause in clauses for literal in (*clause, 0)), np.int32)
        self._literals = np.concatenate((self._literals, added))

    def nof_vars(self) -> int:
        return int(abs(self._literals).max())

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        self._assumed = assumptions
        variables = max([self.nof_vars(), *map(abs, assumptions)])
        lines = self._lines + [f"{literal} 0\n" for literal in assumptions]
        if self.seed is not None:
            Random(self.seed).shuffle(lines)
        with closing(ScratchFile()) as cnf:
            Path(cnf.path).write_text(f"p cnf {variables} {len(lines)}\n{''.join(lines)}", "ascii", newline="\n")
            with Path(cnf.path).open("rb") as piped:
                finished = run_program([*self.command, cnf.path], piped)
        self.seconds += finished.seconds
        if not self._satisfiable(finished):
            return False
        true = self._checked(finished.output, variables)
        self._model = (np.where(true, 1, -1) * np.arange(variables + 1))[1:].tolist()
        return True

    def get_model(self) -> list[int]:
        return self._model

    def get_core(self) -> Sequence[int]:
        return self._assumed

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

    def _checked(self, output: str, variables: int) -> Mask:
        """The value of each variable. One that the model leaves out is false."""
        if not (lines := VALUES.findall(output)) and variables:
            raise InputError(f"{self.name} printed no model; it must give one in lines that begin with `v`")
        printed = np.array(re.findall(r"-?\d{1,18}", " ".join(lines)), np.int64)
        true = np.isin(np.arange(variables + 1), printed)
        holding = (true[abs(self._literals)] == (self._literals > 0)) & (self._literals != 0)
        broken = np.count_nonzero(np.diff(holding.cumsum()[self._literals == 0]) == 0)
        broken += sum(true[abs(literal)] != (literal > 0) for literal in self._assumed)
        if broken:
            raise WrongAnswer(f"the model that {self.name} printed breaks {broken:,} of the clauses")
        return true
