"""The pysat engine for logic programs. clingo only grounds; a SAT solver does all the search.

The models of a program's completion are its answer sets, and those in which some atoms hold only because they
support each other. Each such unfounded set is forbidden by a loop formula when it turns up.
After Lin and Zhao, "ASSAT: Computing Answer Sets of a Logic Program by SAT Solvers", 2004.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from clingo.ast import ASTType

from solver.core import progress
from solver.core.arrays import Mask
from solver.core.job import Job
from solver.engines import grounding, stability
from solver.engines.aspif import GroundProgram
from solver.engines.assat.completion import Completion
from solver.engines.assat.loops import Loops
from solver.engines.programs import ScratchFile
from solver.engines.sat_program import chosen_solver
from solver.engines.sat_solver import Sat
from solver.engines.scripts import having


def answers(problem: Any, job: Job) -> Iterator[Any]:
    assert job.encoding
    with closing(ScratchFile()) as aspif:
        facts = grounding.instance_text(problem, job)
        control = grounding.ground(job.encoding.script, facts, (), job.further, job.custom, aspif, solving=False)
        for _ in grounding.horizons(control, grounding.scripts_of(job)):
            control.solve()  # with no solver behind it, this only writes the file
            job.model = None
            yield from _answers(GroundProgram(aspif.read()), problem, job)
            if job.model is not None:
                return


def _answers(program: GroundProgram, problem: Any, job: Job) -> Iterator[Any]:
    assert job.atoms
    options, scripts = job.options, grounding.scripts_of(job)
    # A term that is only shown belongs to no predicate, but tells answers apart too.
    outputs = () if having(scripts, "#show", ASTType.ShowTerm) else job.atoms.outputs
    progress.report("writing clauses")
    with chosen_solver(options) as sat:
        search = Search(program, sat)
        sat.vary(options.seed, program.atoms)
        job.stats |= sat.statistics()
        job.built("searching with SAT")

        def reported(truth: Mask) -> str:
            job.stats |= sat.statistics() | {"models": job.stats.get("models", 0) + 1}
            if job.runs_the_rules:
                truth, job.is_stable = stability.checked(program, truth.item)
            if job.limit == 1:
                job.cost = grounding.cost_list(scripts, stability.cost_of(program, truth))
            return stability.shown_in(program, truth)

        models = search.improving() if job.limit == 1 else search.distinct(outputs)
        found = grounding.distinct_answers(map(reported, models), problem, job)
        yield from _optimum(found, job, bool(program.costs)) if job.limit == 1 else found
        job.stats |= sat.statistics()
        legend = (f"{literal} {atom}" for atom, literal in search.completion.shown.items())
        job.proof = sat.proof(legend) if job.model is None else None


def _optimum(improving: Iterator[Any], job: Job, has_costs: bool) -> list[Any]:
    """The last answer, if there is one. The others are kept, in case the work is killed."""
    best = []
    for answer in improving:
        best = [answer]
        if has_costs:
            job.keep(answer)
    job.optimal = True
    return best


class Search:
    def __init__(self, program: GroundProgram, sat: Sat) -> None:
        self.program, self.sat = program, sat
        self.completion = Completion(program)
        self.circuit = self.completion.circuit
        self.loops = Loops(program, self.completion)
        self._hand_over()

    def improving(self) -> Iterator[Mask]:
        """Answer sets, each better than the one before. The last is optimal."""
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
        """Answer sets that differ in the atoms of some predicates, or if there are none, in any that are shown."""
        starts = tuple(signature.partition("/")[0] + "(" for signature in outputs) or ""
        telling = [literal for atom, literal in self.completion.shown.items() if f"{atom}(".startswith(starts)]
        while (truth := self._next()) is not None:
            yield truth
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
