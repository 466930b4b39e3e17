"""The pysat engine for logic programs. clingo only grounds; a SAT solver does all the search.

The models of a program's completion are its answer sets, and those in which some atoms hold only because they
support each other. Each such unfounded set is forbidden by a loop formula when it turns up.
After Lin and Zhao, "ASSAT: Computing Answer Sets of a Logic Program by SAT Solvers", 2004.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from solver.core import progress
from solver.core.arrays import Mask
from solver.core.job import Candidate, Job
from solver.engines import grounding, stability
from solver.engines.aspif import GroundProgram, read_ground_program
from solver.engines.assat.completion import Completion
from solver.engines.assat.loops import Loops
from solver.engines.candidates import candidate, checked_candidate, distinct
from solver.engines.sat_program import chosen_solver
from solver.engines.sat_solver import Sat
from solver.engines.scratch import ScratchFile


def answers(problem: Any, job: Job) -> Iterator[Candidate]:
    assert job.encoding
    with closing(ScratchFile()) as aspif:
        facts = grounding.instance_text(problem, job)
        control = grounding.ground(job.encoding.script, facts, (), job.further, job.custom, aspif, solving=False)
        for horizon in grounding.horizons(control, grounding.outline_for(job)):
            job.monitor.measured(horizon)
            control.solve()  # With no solver behind it, this only writes the file.
            found = None
            for found in _answers(read_ground_program(aspif), problem, job):
                yield found
            if found:
                return


def _answers(program: GroundProgram, problem: Any, job: Job) -> Iterator[Candidate]:
    assert job.atoms
    progress.report("writing clauses")
    with chosen_solver(job.options) as sat:
        search, check, models = SatSearch(program, sat), stability.StabilityCheck(program), 0
        sat.vary(job.options.seed, program.atoms)
        job.monitor.measured(sat.statistics())
        job.monitor.built("searching with SAT")

        def candidate_of(truth: Mask) -> Candidate:
            nonlocal models
            models += 1
            job.monitor.measured(sat.statistics() | {"models": models})
            if job.runs_the_rules:
                return checked_candidate(problem, job, check, truth.item)
            return candidate(problem, job, stability.shown_in(program, truth), stability.cost_of(program, truth))

        if job.limit == 1:
            yield from _optimum(map(candidate_of, search.improving()), job, bool(program.costs))
        else:
            # A term that is only shown belongs to no predicate, but tells answers apart too.
            outputs = () if grounding.outline_for(job).shown_terms else job.atoms.outputs
            yield from distinct(map(candidate_of, search.distinct(outputs)), problem, job)
        job.monitor.measured(sat.statistics())
        if not models:
            job.monitor.refuted(sat.proof(f"{literal} {atom}" for atom, literal in search.completion.shown.items()))


def _optimum(improving: Iterator[Candidate], job: Job, has_costs: bool) -> list[Candidate]:
    """The last answer, if there is one. The monitor gets the others, in case the work is killed."""
    best = None
    for best in improving:
        if has_costs:
            job.monitor.improved(best)
    return [best._replace(optimal=True)] if best else []


class SatSearch:
    """Finds the answer sets of one ground program with a SAT solver."""

    def __init__(self, program: GroundProgram, sat: Sat) -> None:
        self.program, self.sat = program, sat
        self.completion = Completion(program)
        self.circuit = self.completion.circuit
        self.loops = Loops(program, self.completion)
        self._hand_over()

    def improving(self) -> Iterator[Mask]:
        """Yield answer sets, each better than the one before. The last is optimal."""
        if (truth := self._next()) is None:
            return
        yield truth
        for _, terms in sorted(self.program.costs.items(), reverse=True):
            while True:
                cost = sum(weight for literal, weight in terms if truth[literal])
                if (better := self._next(-self.circuit.at_least(cost, terms))) is None:
                    break
                yield (truth := better)
            self.circuit.add(-self.circuit.at_least(cost + 1, terms))

    def distinct(self, outputs: Sequence[str]) -> Iterator[Mask]:
        """Yield answer sets that differ in the atoms of the `outputs`, or, if there are none, in any shown atom."""
        starts = tuple(signature.partition("/")[0] + "(" for signature in outputs) or ""
        telling = [literal for atom, literal in self.completion.shown.items() if f"{atom}(".startswith(starts)]
        while (truth := self._next()) is not None:
            yield truth
            self.circuit.add(*(-literal if truth[literal] else literal for literal in telling))

    def _next(self, *assumptions: int) -> Mask | None:
        """Find an answer set, as the truth of each literal. A negative literal counts from the end of the array."""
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
