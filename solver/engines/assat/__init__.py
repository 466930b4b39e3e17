"""The pysat engine for logic programs. clingo only grounds; a SAT solver does all the search.

The models of a program's completion are its answer sets, and those in which some atoms hold only because they
support each other. Each such unfounded set is forbidden by a loop formula when it turns up.
After Lin and Zhao, "ASSAT: Computing Answer Sets of a Logic Program by SAT Solvers", 2004.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from clingo.ast import ASTType

from solver.core import progress
from solver.core.arrays import Mask
from solver.core.job import Job, Proof
from solver.engines import sat_solver
from solver.engines.assat.completion import Completion
from solver.engines.assat.loops import Loops
from solver.engines.assat.program import Program, grounded
from solver.engines.grounding import distinct_answers, instance_text, scripts_of
from solver.engines.scripts import having


def answers(problem: Any, job: Job) -> Iterator[Any]:
    assert job.encoding
    assert job.atoms
    options, atoms = job.options, job.atoms
    program = grounded(job.encoding.script, instance_text(problem, job), job.further, warn=job.custom)
    # A term that is only shown belongs to no predicate, but tells answers apart too.
    outputs = () if having(scripts_of(job), "#show", ASTType.ShowTerm) else atoms.outputs
    progress.report("writing clauses")
    with sat_solver.Sat(options.sat_solver, keep=bool(options.proof)) as sat:
        search = Search(program, sat)
        sat.vary(options.seed, program.atoms)
        job.stats |= sat.statistics()
        job.built("searching with SAT")
        solved = False
        for answer in distinct_answers(search.best() if job.limit == 1 else search.distinct(outputs), problem, job):
            solved = True
            job.stats |= sat.statistics()
            yield answer
        job.stats |= sat.statistics()
        if sat.kept and not solved:
            legend = (f"{literal} {atom}" for atom, literal in search.completion.shown.items())
            job.proof = Proof(sat_solver.dimacs(sat.kept, legend), sat_solver.refutation(sat.kept))


class Search:
    def __init__(self, program: Program, sat: sat_solver.Sat) -> None:
        self.program, self.sat = program, sat
        self.completion = Completion(program)
        self.circuit = self.completion.circuit
        self.loops = Loops(program, self.completion)
        self._hand_over()

    def best(self) -> list[str]:
        """An answer set if there is one; with #minimize, an optimal one."""
        if (truth := self._next()) is None:
            return []
        for _, terms in sorted(self.program.costs.items(), reverse=True):
            while True:
                cost = sum(weight for literal, weight in terms if truth[literal])
                if (better := self._next(-self.circuit.at_least(cost, terms))) is None:
                    break
                truth = better
            self.circuit.add(-self.circuit.at_least(cost + 1, terms))
        return [self._text(truth)]

    def distinct(self, outputs: Sequence[str]) -> Iterator[str]:
        """Answer sets that differ in the atoms of some predicates, or if there are none, in any that are shown."""
        starts = tuple(signature.partition("/")[0] + "(" for signature in outputs) or ""
        telling = [literal for atom, literal in self.completion.shown.items() if f"{atom}(".startswith(starts)]
        while (truth := self._next()) is not None:
            yield self._text(truth)
            self.circuit.add(*(-literal if truth[literal] else literal for literal in telling))

    def _next(self, *assumptions: int) -> Mask | None:
        """An answer set, as the truth of each literal: a negative one counts from the end."""
        while True:
            self._hand_over()
            if not self.sat.solve(assumptions):
                return None
            truth = self.circuit.truth(self.sat.model(self.circuit.variables))
            if not self.loops.forbid(truth):
                return truth

    def _hand_over(self) -> None:
        self.sat.add(self.circuit.clauses)
        self.circuit.clauses = []

    def _text(self, truth: Mask) -> str:
        holds = truth.tolist()
        return "\n".join(atom for atom, literal in self.completion.shown.items() if holds[literal])
