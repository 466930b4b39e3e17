"""Runs an encoding on one instance, and holds its answers against the solutions."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, permutations
from pathlib import Path
from typing import Any, NamedTuple

from clingo import Function, Number

from solver.core.arrays import name
from solver.core.encoding import Atoms, Encoding, Script, flattened
from solver.core.job import Job
from solver.core.puzzle import Puzzle
from solver.engines.asp import answer_sets
from solver.engines.grounding import ground, instance_text
from solver.engines.outline import outline_of
from solver.engines.syntax import general
from solver.errors import WrongAnswer
from solver.grading.statements import derives, is_one_shot, showing, shown_terms
from solver.rules.check import BrokenRule
from solver.settings import Options

TOO_WEAK, TOO_STRONG, WRONG_COSTS = "too weak", "too strong", "wrong costs"
SPARE_ANSWERS = 20  # an encoding may give one solution again and again, as under other names
MOST_DEMANDED = 5  # solutions that are asked for one by one, where there are too many answers to list
MOST_SEARCHED = 1000  # answer sets, for one with a certain answer
Cost = tuple[int, ...]


class Case(NamedTuple):
    problem: Any
    origin: str  # tiny, random, searched, or the file of an exercise's own
    solutions: dict[str, Any]  # by their atoms
    complete: bool  # whether those are all
    costs: Mapping[str, Cost] | None = None  # of each solution, if the puzzle has an objective
    near_misses: Sequence[Any] = ()  # non-solutions that break just one constraint


class Fault(NamedTuple):
    verdict: str
    case: Case
    answers: list[Any]  # the non-solution if it can be drawn, solutions of which none is given, or two in wrong order
    detail: str = ""


class Passed(NamedTuple):
    whole: bool  # every answer was looked at


@dataclass(frozen=True)
class Examinee:
    encoding: Encoding
    puzzle: Puzzle[Any, Any]
    constants: Mapping[str, str | int]
    satisfiability: bool = False  # it may lose solutions, as long as it keeps one, and an optimal one
    hidden: Sequence[str] = ()  # files of the lecturer's that it includes, of which no line may be named

    @property
    def atoms(self) -> Atoms[Any, Any]:
        assert self.puzzle.atoms
        return self.puzzle.atoms

    def faults(self, cases: Iterable[Case]) -> Iterator[Fault]:
        return (outcome for outcome in map(self.outcome, cases) if isinstance(outcome, Fault))

    def outcome(self, case: Case) -> Fault | Passed:
        problem, most = case.problem, 2 * len(case.solutions) + SPARE_ANSWERS
        given, number, answer = set(), 0, None
        try:
            for answer, _ in islice(self._answers(problem), most):
                number += 1
                if (atoms := self.atoms.write(problem, answer)) not in case.solutions:
                    self.puzzle.check(problem, answer)
                given.add(atoms)
                answer = None  # if the next cannot even be read, this one is not to blame
            for answer in case.near_misses if number == most else ():
                if self.gives(problem, answer):
                    self.puzzle.check(problem, answer)
        except WrongAnswer as broken:
            return Fault(TOO_WEAK, case, [] if answer is None else [answer], _discreet(broken))

        lost = [solution for atoms, solution in case.solutions.items() if atoms not in given]
        if self.satisfiability:
            lost = [] if given else lost[:MOST_DEMANDED]
        elif number == most:
            demanded = lost[:: len(lost) // MOST_DEMANDED + 1] if self._demandable else []
            lost = [solution for solution in demanded if not self.gives(problem, solution)]
        if lost:
            return Fault(TOO_STRONG, case, lost if self.satisfiability else lost[:1])
        return self._misordered(case) or Passed(number < most)

    def _misordered(self, case: Case) -> Fault | None:
        """Its costs need not be those of the rules, but must put any two solutions in the same order."""
        if not (case.costs and is_one_shot(self._scripts)):
            return None
        true, own = case.costs, self.costs(case.problem, list(case.solutions))
        pairs = list(permutations(own, 2))
        if self.satisfiability and own:
            optima = [each for each in own if own[each] == min(own.values())]
            best = min(true, key=true.__getitem__)
            if case.complete and min(map(true.__getitem__, own)) > true[best]:
                return Fault(WRONG_COSTS, case, [case.solutions[best]], "it loses every optimal solution")
            pairs = [pair for pair in pairs if pair[1] in optima and true[pair[0]] < true[pair[1]] and case.complete]
        for one, other in pairs:
            if true[one] <= true[other] and (true[one] < true[other]) != (own[one] < own[other]):
                truth = "the first is better" if true[one] < true[other] else "they are equally good"
                mine = " and ".join(" ".join(map(str, own[each])) or "0" for each in (one, other))
                detail = f"its objective makes two solutions cost {mine}, but {truth}"
                return Fault(WRONG_COSTS, case, [case.solutions[one], case.solutions[other]], detail)
        return None

    def costs(self, problem: Any, answers: Sequence[str]) -> dict[str, Cost]:
        """The lowest cost of each of some answers, given as atoms, if it has that answer."""
        control = ground(self.encoding.script, instance_text(problem, self._job()), further=[self._demand(answers)])
        found = {}
        for index, atoms in enumerate(answers):
            with control.solve([(Function("__asked", [Number(index)]), True)], yield_=True) as models:
                for model in models:
                    found[atoms] = tuple(model.cost)
        return found

    def gives(self, problem: Any, answer: Any) -> bool:
        return next(self.models_with(problem, answer), None) is not None

    def models_with(self, problem: Any, answer: Any) -> Iterator[str]:
        """The shown atoms of answer sets that have this answer."""
        wanted = self.atoms.write(problem, answer)
        found = islice(self._answers(problem, self._demand([wanted])), MOST_SEARCHED)
        return (model for each, model in found if self.atoms.write(problem, each) == wanted)

    def _answers(self, problem: Any, *further: Script) -> Iterator[tuple[Any, str]]:
        """Each with its answer set. A formula has none, and takes no further programs."""
        if self.encoding.language == ".lp":
            return ((self.atoms.read(problem, model), model) for model in answer_sets(problem, self._job(further)))
        engine = next(engine for engine in self.puzzle.engines if engine.language == self.encoding.language)
        return ((answer, "") for answer in engine.answers(problem, self._job(engine=engine.name)))

    def _job(self, further: Sequence[Script] = (), engine: str = "clingo") -> Job:
        return Job(self._options, engine, self.encoding, further, self.atoms, limit=0)

    @cached_property
    def _scripts(self) -> list[Script]:
        return flattened([self.encoding.script]) if self.encoding.language == ".lp" else []

    @cached_property
    def _options(self) -> Options:
        """A constant of the rules comes with the instance, whether the encoding has it or not."""
        rules = self.puzzle.scripts
        own = (
            each
            for each in self.constants
            if outline_of(*self._scripts).has_constant(each) or not outline_of(*rules).has_constant(each)
        )
        return Options(constants={each: self.constants[each] for each in own})

    @cached_property
    def _demandable(self) -> list[str]:
        """The signatures of the answer that a constraint can insist on."""
        if shown_terms(self._scripts) and not is_one_shot(self._scripts):
            return []
        assert self.puzzle.trials
        fixed = (each for each in answer_signatures(self.puzzle) if each not in self.puzzle.trials().free)
        return [each for each in fixed if derives(self._scripts, each)]

    def _demand(self, answers: Sequence[str]) -> Script:
        """Constraints that allow just the answer with the number I, for the one I with `__asked(I)`."""
        lines = [f"#defined __wanted/1. {{ __asked(0..{len(answers) - 1}) }} = 1.", self._agreement]
        for index, facts in enumerate(answers):
            lines += [f"__wanted({fact.removesuffix('.')}) :- __asked({index})." for fact in facts.splitlines()]
        return Script("<solution>", "\n".join(lines))

    @cached_property
    def _agreement(self) -> str:
        if not self._demandable:
            return ""
        outputs = [each for each in self._demandable if each in self.atoms.outputs]
        return showing(self._scripts, outputs) + agreement(self.puzzle, self._demandable, "__shown", "__wanted")


def answer_signatures(puzzle: Puzzle[Any, Any]) -> list[str]:
    assert puzzle.atoms
    assert puzzle.trials
    return sorted(puzzle.trials().answer or puzzle.atoms.outputs)


def agreement(puzzle: Puzzle[Any, Any], signatures: Sequence[str], one: str, other: str) -> str:
    """Constraints that two predicates hold the same answer. A line may be drawn from either end."""
    assert puzzle.trials
    lines = []
    for signature in signatures:
        atom = general(signature)
        forms = [atom, atom.replace("X0,X1", "X1,X0")] if signature in puzzle.trials().undirected else [atom]
        for first, second in (one, other), (other, one):
            lines.append(f"\n:- {first}({atom}), {', '.join(f'not {second}({form})' for form in forms)}.")
    return "".join(lines)


def _discreet(broken: WrongAnswer) -> str:
    """The rules are the model solution. A student may read the sentence above a constraint, but never its code."""
    if not isinstance(broken, BrokenRule):
        return str(broken)
    where = f" at {' and '.join(map(name, broken.cells))}" if broken.cells else ""
    if broken.sentence and not re.search(r":[-~]|[{}]|#\w", broken.sentence):  # or it is code that was commented out
        return f'"{broken.sentence}" fails{where}'
    return f"the constraint at {Path(broken.file).name}:{broken.line} fails{where}"


@contextmanager
def quietly() -> Iterator[io.StringIO]:
    """What an encoding prints must not get into the report, and clingo would repeat its warnings on each instance."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as printed:
        yield printed
