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
# So many answers are read beyond twice the solutions, since an encoding may give one solution many times.
SPARE_ANSWERS = 20
MOST_DEMANDED = 5  # If there are too many answers to list, so many solutions are asked for one by one.
MOST_SEARCHED = 1000  # So many answer sets are searched for one that has a certain answer.
Cost = tuple[int, ...]


class Case(NamedTuple):
    problem: Any
    origin: str  # This is one of `exam.MADE_UP`, or the file of an exercise's own instance.
    solutions: dict[str, Any]  # Each solution stands under the text of its atoms.
    complete: bool  # This tells whether those are all the solutions.
    costs: Mapping[str, Cost] | None = None  # If the puzzle has an objective, this has the cost of each solution.
    near_misses: Sequence[Any] = ()  # Each of these answers breaks just one constraint.


class Fault(NamedTuple):
    verdict: str
    case: Case
    # These are to be drawn: a non-solution, or the solutions that are lost, or two whose costs are in the wrong order.
    answers: list[Any]
    detail: str = ""


class Passed(NamedTuple):
    whole: bool  # Every answer was looked at.


@dataclass(frozen=True)
class Examinee:
    encoding: Encoding
    puzzle: Puzzle[Any, Any]
    constants: Mapping[str, str | int]
    # If this is set, it may lose solutions as long as it keeps one, and with costs an optimal one.
    satisfiability: bool = False
    hidden: Sequence[str] = ()  # It includes these files of the lecturer's, of which the feedback may name no line.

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
                answer = None  # If the next answer cannot even be read, this one is not to blame.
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
        """Find two solutions that its costs put in another order than the rules' do.

        The values themselves may differ.
        """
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
        """Of some answers, given as atoms, find those that the encoding has, each with its lowest cost."""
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
        """Yield each answer with its answer set. A CNF encoding has no answer sets, and takes no further programs."""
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
        """The options for a run.

        They leave out a constant that only the rules have, since it comes with the instance.
        """
        encoding, rules = outline_of(*self._scripts), outline_of(*self.puzzle.scripts)
        own = (each for each in self.constants if encoding.has_constant(each) or not rules.has_constant(each))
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
        """Write constraints by which the atom `__asked(I)` allows just the answer with the number I."""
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
    """Write constraints that two predicates hold the same answer. A line may be drawn from either end."""
    assert puzzle.trials
    lines = []
    for signature in signatures:
        atom = general(signature)
        forms = [atom, atom.replace("X0,X1", "X1,X0")] if signature in puzzle.trials().undirected else [atom]
        for first, second in (one, other), (other, one):
            lines.append(f"\n:- {first}({atom}), {', '.join(f'not {second}({form})' for form in forms)}.")
    return "".join(lines)


def _discreet(broken: WrongAnswer) -> str:
    """Say which rule is broken. The rules are the model solution, so quote its comment, but never its code."""
    if not isinstance(broken, BrokenRule):
        return str(broken)
    where = f" at {' and '.join(map(name, broken.cells))}" if broken.cells else ""
    # A comment with these signs may be code that was commented out.
    if broken.sentence and not re.search(r":[-~]|[{}]|#\w", broken.sentence):
        return f'"{broken.sentence}" fails{where}'
    return f"the constraint at {Path(broken.file).name}:{broken.line} fails{where}"


@contextmanager
def quietly() -> Iterator[io.StringIO]:
    """What an encoding prints must not get into the report, and clingo would repeat its warnings on each instance."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as printed:
        yield printed
