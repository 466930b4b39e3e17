"""Runs an encoding on one instance, and holds its answers against the solutions."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from solver.compare.grading.exam import MOST_OWN_SOLUTIONS, Case, Exam
from solver.core.encoding import Encoding, Script, flattened
from solver.core.imports import deferred_imports
from solver.core.job import Job
from solver.errors import WrongAnswer
from solver.settings import Options

with deferred_imports():
    from solver.compare.grading.parts import derives
    from solver.engines.asp import answer_sets

TOO_WEAK, TOO_STRONG = "too weak", "too strong"
PLAIN = Options()
SPARE_ANSWERS = 20  # an encoding may give one solution again and again, as under other names
MOST_DEMANDED = 5  # solutions that are asked for one by one, where there are too many answers to list


class Fault(NamedTuple):
    verdict: str
    case: Case
    answers: list[Any]  # the non-solution if it can be drawn, or solutions of which none is given
    rule: str = ""  # that the non-solution breaks


class Passed(NamedTuple):
    whole: bool  # every answer was looked at


@dataclass(frozen=True)
class Examinee:
    encoding: Encoding
    exam: Exam
    satisfiability: bool  # it may lose solutions, as long as it keeps one

    def outcome(self, case: Case) -> Fault | Passed:
        problem, puzzle = case.problem, self.exam.puzzle
        most = 2 * len(case.solutions) + SPARE_ANSWERS
        given, number, answer = set(), 0, None
        try:
            for answer in islice(self._answers(problem), most):
                number += 1
                if (atoms := self.exam.atoms.write(problem, answer)) not in case.solutions:
                    puzzle.check(problem, answer)
                given.add(atoms)
                answer = None  # if the next cannot even be read, this one is not to blame
        except WrongAnswer as broken:
            return Fault(TOO_WEAK, case, [] if answer is None else [answer], str(broken))

        lost = [solution for atoms, solution in case.solutions.items() if atoms not in given]
        if self.satisfiability:
            return Fault(TOO_STRONG, case, lost[:MOST_DEMANDED]) if lost and not given else Passed(number < most)
        if number == most:
            demanded = lost[:MOST_DEMANDED] if self._demandable else []
            lost = [solution for solution in demanded if not self.gives(problem, solution)]
        return Fault(TOO_STRONG, case, lost[:1]) if lost else Passed(number < most)

    def gives(self, problem: Any, solution: Any) -> bool:
        write = self.exam.atoms.write
        wanted = write(problem, solution)
        further = [Script("<solution>", self._demand(wanted))] if self._demandable else []
        answers = islice(self._answers(problem, further), 5 * MOST_OWN_SOLUTIONS)
        return any(write(problem, answer) == wanted for answer in answers)

    def _answers(self, problem: Any, further: Sequence[Script] = ()) -> Iterator[Any]:
        engine = next(engine for engine in self.exam.puzzle.engines if engine.language == self.encoding.language)
        options = Options(constants=self.exam.options.constants) if self.exam.options.constants else PLAIN
        job = Job(options, engine.name, self.encoding, further, self.exam.atoms, limit=0)
        if self.encoding.language != ".lp":
            return engine.answers(problem, job)
        return (self.exam.atoms.read(problem, model) for model in answer_sets(problem, job))

    @property
    def _demandable(self) -> list[str]:
        """The output atoms that a constraint can insist on."""
        if self.encoding.language != ".lp":
            return []
        outputs = (atom for atom in self.exam.atoms.outputs if atom not in self.exam.trials.free)
        return [atom for atom in outputs if derives(flattened([self.encoding.script]), atom)]

    def _demand(self, facts: str) -> str:
        """Constraints that allow just these output atoms."""
        lines = ["#defined _wanted/1.", *(f"_wanted({fact.removesuffix('.')})." for fact in facts.splitlines())]
        for signature in self._demandable:
            name, arity = signature.split("/")
            variables = [f"X{place}" for place in range(int(arity))]
            orders = [variables, variables[::-1]] if signature in self.exam.trials.undirected else [variables]
            forms = [f"{name}({','.join(order)})" for order in orders]
            lines.append(f":- _wanted({forms[0]}), {', '.join(f'not {form}' for form in forms)}.")
            lines.append(f":- {forms[0]}, {', '.join(f'not _wanted({form})' for form in forms)}.")
        return "\n".join(lines)


@contextmanager
def quietly() -> Iterator[io.StringIO]:
    """What an encoding prints must not get into the report, and clingo would repeat its warnings on each instance."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as printed:
        yield printed
