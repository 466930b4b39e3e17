"""The instances that an encoding is tried on, each with its solutions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from solver.compare.folders import puzzle_files
from solver.core.encoding import Atoms
from solver.core.options import flag, given
from solver.core.puzzle import PLAIN, Instance, Puzzle
from solver.core.trials import Trials
from solver.errors import InputError, Stopped
from solver.reading.load import load_file
from solver.settings import PUZZLE_OPTIONS, FileName, Options
from solver.solving import catalogue, limits

MOST_SOLUTIONS = 30  # of a made-up instance; one with more is passed over
MOST_OWN_SOLUTIONS = 200  # of an exercise's own; one with more is compared in part
RICH = 8  # so many random instances may have as many solutions as that
DRAWS = 10  # for each random instance that is wanted, at most
SECONDS_TO_PREPARE = 120


class Case(NamedTuple):
    problem: Any
    origin: str  # tiny, random, or the file of an exercise's own
    solutions: dict[str, Any]  # by their atoms
    complete: bool  # whether those are all


@dataclass
class Exam:
    puzzle: Puzzle[Any, Any]
    options: Options
    features: Set[str] | None = None  # those that an instance may have; None is all
    made_up: list[Case] = field(default_factory=list)  # the smallest first
    own: list[Case] = field(default_factory=list)

    @property
    def trials(self) -> Trials[Any, Any]:
        assert self.puzzle.trials
        return self.puzzle.trials()

    @property
    def atoms(self) -> Atoms[Any, Any]:
        assert self.puzzle.atoms
        return self.puzzle.atoms

    def case(self, problem: Any, origin: str, most: int = MOST_SOLUTIONS) -> Case:
        found = list(islice(self.trials.solutions(problem), most + 1))
        return Case(problem, origin, {self.atoms.write(problem, each): each for each in found}, len(found) <= most)

    def allows(self, problem: Any) -> bool:
        """`--puzzle` may name one kind of a puzzle's problems, as `loop` does."""
        name, kind = str(self.options.puzzle).lower(), self.puzzle.kind
        if kind and name in catalogue.NAMES and name not in (self.puzzle.name, kind(problem)):
            return False
        return self.features is None or self.trials.features(problem) <= self.features

    def text(self, problem: Any) -> str:
        return self.trials.text(problem) if self.trials.text else self.puzzle.text(problem, None, PLAIN)

    @property
    def extent(self) -> str:
        """What was tried, in words."""
        counts = Counter(case.origin for case in self.made_up) + Counter({"of your own": len(self.own)})
        return ", ".join(f"{counts[kind]:,} {kind}" for kind in ("tiny", "random", "of your own") if counts[kind])


def own_instances(paths: Sequence[FileName] | FileName, options: Options) -> list[Instance]:
    if options.puzzle and not isinstance(options.puzzle, Puzzle) and str(options.puzzle).lower() not in catalogue.NAMES:
        options = replace(options, puzzle=catalogue.puzzle_named(options.puzzle))  # read a rules file once
    own = [catalogue.read(load_file(name, options.array), options) for name in puzzle_files(paths)]
    if len(names := list(dict.fromkeys(instance.puzzle.name for instance in own))) > 1:
        raise InputError(f"the instances are of several puzzles ({', '.join(names)}); grade one at a time")
    return own


def exam_of(puzzle: Puzzle[Any, Any], own: list[Instance], options: Options, random: int | None = None) -> Exam:
    exam = Exam(puzzle, options)
    if own:
        exam.features = {feature for instance in own for feature in exam.trials.features(instance.problem)}
    for name in given(options).keys() & {*PUZZLE_OPTIONS, "array"}:
        if not own and name not in exam.trials.options:
            raise InputError(f"{flag(options, name)} says how to read --instances, and there are none")
    seconds = options.time_limit and max(options.time_limit, SECONDS_TO_PREPARE)
    subject = puzzle.name
    try:
        allowed = limits.Limits(seconds, options.memory_limit and max(options.memory_limit, 1024))
        for subject, _, problem, _ in own:
            exam.own.append(limits.call(partial(exam.case, problem, subject, MOST_OWN_SOLUTIONS), allowed))
        subject = puzzle.name
        exam.made_up = limits.call(lambda: _made_up(exam, exam.trials.number if random is None else random), allowed)
    except Stopped as stop:
        raise InputError(f"the solutions to grade against could not be listed; {stop}", subject) from None
    if not exam.made_up and not own:
        raise InputError(f"no instance of {puzzle.name} could be made up; give some with --instances")
    return exam


def _made_up(exam: Exam, number: int) -> list[Case]:
    trials, own = exam.trials, [case.problem for case in exam.own]
    applied = Options(**{name: getattr(exam.options, name) for name in (*trials.options, "constants")})
    seen, rich = set(map(exam.atoms.facts, own)), iter(range(RICH))

    def cases(problems: Iterable[Any], origin: str) -> Iterator[Case]:
        for problem in (exam.puzzle.adjust(problem, applied) for problem in problems):
            if exam.allows(problem) and (facts := exam.atoms.facts(problem)) not in seen:
                seen.add(facts)
                case = exam.case(problem, origin)
                # Rules that need no instance have only the one, so that is kept in any event.
                sole = not exam.puzzle.cells(problem)
                if not case.complete and (sole or (origin == "random" and next(rich, None) is not None)):
                    case = exam.case(problem, origin, MOST_OWN_SOLUTIONS)
                if case.complete or sole:
                    yield case

    drawn = islice(trials.random(Random(exam.options.seed or 0), exam.features, own), DRAWS * number)
    found = [*cases(trials.tiny(), "tiny"), *islice(cases(drawn, "random"), number)]
    return sorted(found, key=lambda case: trials.size(case.problem))
