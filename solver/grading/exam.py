"""The instances that an encoding is tried on, each with its solutions."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from random import Random
from typing import Any

from solver.core.encoding import Atoms, Encoding, Script, flattened
from solver.core.options import flag, given
from solver.core.puzzle import PLAIN, Instance, Puzzle
from solver.core.trials import Space, Trials
from solver.engines.grounding import ground, priorities
from solver.errors import InputError, SolveError, Stopped, WrongAnswer
from solver.grading.examinee import Case, Examinee
from solver.grading.search import Found, Search, generated, lenient_rules
from solver.grading.statements import Part, is_one_shot, rules_in
from solver.reading.folders import puzzle_files
from solver.reading.load import load_file
from solver.settings import PUZZLE_OPTIONS, FileName, Options
from solver.solving import catalogue, limits

MOST_SOLUTIONS = 30  # of a made-up instance; one with more is passed over
MOST_OWN_SOLUTIONS = 200  # of an exercise's own; one with more is compared in part
RICH = 8  # so many random instances may have as many solutions as that
DRAWS = 10  # for each random instance that is wanted, at most
PER_SPACE = 4  # instances with a solution, and half as many that break a constraint
WITNESSES = 3  # instances that are sought for each constraint
SECONDS_TO_PREPARE, SECONDS_PER_SPACE = 120, 15
MOST_LOST_SPACES = 2  # that ground without end, before the others are given up too


@dataclass
class Exam:
    puzzle: Puzzle[Any, Any]
    options: Options
    features: Set[str] | None = None  # those that an instance may have; None is all
    generator: Script | None = None  # of all made-up instances, if the lecturer gives one
    made_up: list[Case] = field(default_factory=list)  # the smallest first
    own: list[Case] = field(default_factory=list)
    spaces: list[Space[Any]] = field(default_factory=list)  # in which to search for an encoding's faults
    witnessed: Counter[int] = field(default_factory=Counter)  # for each constraint, the instances on which it matters

    @cached_property
    def trials(self) -> Trials[Any, Any]:
        assert self.puzzle.trials
        return self.puzzle.trials()

    @property
    def atoms(self) -> Atoms[Any, Any]:
        assert self.puzzle.atoms
        return self.puzzle.atoms

    @cached_property
    def rules(self) -> list[Script]:
        """The model solution, if the puzzle is given by one."""
        return flattened(filter(None, [self.puzzle.definition]))

    @cached_property
    def _reference(self) -> Examinee | None:
        if not (priorities(self.rules) and is_one_shot(self.rules)):
            return None
        return Examinee(Encoding(self.puzzle.name, ".lp", self.rules[0], bundled=True), self.puzzle, {})

    @cached_property
    def constraints(self) -> dict[int, Part]:
        """Those of the rules that speak of the answer, by their numbers."""
        parts = lenient_rules(self.puzzle).constraints if is_one_shot(self.rules) else []
        return {number: part for number, part in enumerate(parts) if part not in self._preconditions}

    @cached_property
    def _preconditions(self) -> list[Part]:
        """Constraints on the instance alone, such as that a grid is square. No encoding need repeat them."""
        parts = [part for script in self.rules for part in rules_in(script)]
        derived = {signature for part in parts for signature in part.heads}
        return [part for part in parts if part.broken and not part.heads and derived.isdisjoint(part.reads)]

    def case(self, problem: Any, origin: str, most: int = MOST_SOLUTIONS, first: Sequence[Any] = ()) -> Case:
        """The solutions begin with those that are given `first`."""
        found = list(islice(self.trials.solutions(problem), most + 1))
        solutions = {self.atoms.write(problem, each): each for each in (*first, *found)}
        costs = self._reference.costs(problem, list(solutions)) if self._reference and solutions else None
        return Case(problem, origin, solutions, len(found) <= most, costs)

    def case_of(self, found: Found, origin: str) -> Case:
        """With an answer that is asked for by name, however many others there are."""
        try:
            self.puzzle.check(found.problem, found.answer)
        except WrongAnswer:
            return self.case(found.problem, origin)._replace(near_misses=[found.answer])
        return self.case(found.problem, origin, first=[found.answer])

    def adjusted(self, problem: Any) -> Any:
        applied = {name: getattr(self.options, name) for name in (*self.trials.options, "constants")}
        return self.puzzle.adjust(problem, Options(**applied)) if any(applied.values()) else problem

    def allows(self, problem: Any) -> bool:
        """`--puzzle` may name one kind of a puzzle's problems, as `loop` does."""
        name, kind = str(self.options.puzzle).lower(), self.puzzle.kind
        if kind and name in catalogue.NAMES and name not in (self.puzzle.name, kind(problem)):
            return False
        if self.features is not None and not self.trials.features(problem) <= self.features:
            return False
        if not self._preconditions:
            return True
        program = [*lenient_rules(self.puzzle).constants.values(), *(part.text for part in self._preconditions)]
        return bool(ground(Script("", "\n".join(program)), self.atoms.facts(problem)).solve().satisfiable)

    def text(self, problem: Any) -> str:
        return self.trials.text(problem) if self.trials.text else self.puzzle.text(problem, None, PLAIN)

    @property
    def extent(self) -> str:
        """What was tried, in words."""
        counts = Counter(case.origin for case in self.made_up) + Counter({"of your own": len(self.own)})
        return ", ".join(f"{counts[kind]:,} {kind}" for kind in ("tiny", "random", "of your own") if counts[kind])

    @property
    def untested(self) -> list[Part]:
        """The constraints that never mattered. An encoding that lacks one passes."""
        return [part for number, part in self.constraints.items() if not self.witnessed[number]]


def own_instances(paths: Sequence[FileName] | FileName, options: Options) -> list[Instance]:
    if options.puzzle and not isinstance(options.puzzle, Puzzle) and str(options.puzzle).lower() not in catalogue.NAMES:
        options = replace(options, puzzle=catalogue.puzzle_named(options.puzzle))  # read a rules file once
    own = [catalogue.read(load_file(name, options.array), options) for name in puzzle_files(paths)]
    if len(names := list(dict.fromkeys(instance.puzzle.name for instance in own))) > 1:
        raise InputError(f"the instances are of several puzzles ({', '.join(names)}); grade one at a time")
    return own


def exam_of(
    puzzle: Puzzle[Any, Any],
    own: Sequence[Instance],
    options: Options,
    random: int | None = None,
    generator: Script | None = None,
    only: Sequence[str] = (),
) -> Exam:
    exam = Exam(puzzle, options, generator=generator)
    number = exam.trials.number if random is None else random
    for name in given(options).keys() & {*PUZZLE_OPTIONS, "array"}:
        if not own and name not in exam.trials.options:
            raise InputError(f"{flag(options, name)} says how to read --instances, and there are none")
    if only:
        exam.features = _named_features(exam, only)
    elif own and not generator:
        exam.features = {feature for instance in own for feature in exam.trials.features(instance.problem)}
    allowed = _limits(options, SECONDS_TO_PREPARE)
    subject = puzzle.name
    try:
        for instance in own:
            subject = instance.file
            exam.own.append(limits.call(partial(exam.case, instance.problem, subject, MOST_OWN_SOLUTIONS), allowed))
        subject = puzzle.name
        if not generator:
            drawn = number // 4 if exam.trials.spaces else number
            exam.made_up = limits.call(lambda: _made_up(exam, drawn), allowed)
    except Stopped as stop:
        raise InputError(f"the solutions to grade against could not be listed; {stop}", subject) from None
    if generator or (exam.trials.spaces and is_one_shot(exam.rules)):
        _add_searched(exam, number)
    exam.made_up.sort(key=lambda case: exam.trials.size(case.problem))
    if not exam.made_up and (generator or not own):
        advice = "the generator has no answer set" if generator else "give some with --instances, or a --generator"
        raise InputError(f"no instance of {puzzle.name} could be made up; {advice}")
    return exam


def _limits(options: Options, seconds: float) -> limits.Limits:
    """Those for an encoding are no reason to hurry with the rules."""
    return limits.Limits(
        options.time_limit and max(options.time_limit, seconds),
        options.memory_limit and max(options.memory_limit, 1024),
    )


def _named_features(exam: Exam, only: Sequence[str]) -> set[str]:
    samples = [*exam.trials.tiny(), *islice(exam.trials.random(Random(0), None, ()), 100)]
    known = sorted({feature for problem in samples for feature in exam.trials.features(problem)})
    for feature in only:
        if feature not in known:
            raise InputError(
                f"{exam.puzzle.name} has no feature called {feature!r}; it has {', '.join(known) or 'none'}"
            )
    return set(only)


def _made_up(exam: Exam, number: int) -> list[Case]:
    trials, own = exam.trials, [case.problem for case in exam.own]
    seen, rich = set(map(exam.atoms.facts, own)), iter(range(RICH))
    deadline = time.monotonic() + SECONDS_TO_PREPARE / 2  # variations of large instances may be slow

    def cases(problems: Iterable[Any], origin: str) -> Iterator[Case]:
        for problem in map(exam.adjusted, problems):
            if time.monotonic() > deadline:
                return
            if (facts := exam.atoms.facts(problem)) not in seen and exam.allows(problem):
                seen.add(facts)
                case = exam.case(problem, origin)
                # Rules that need no instance have only the one, so that is kept in any event.
                sole = origin == "tiny" and not exam.puzzle.cells(problem)
                if not case.complete and (sole or (origin == "random" and next(rich, None) is not None)):
                    case = exam.case(problem, origin, MOST_OWN_SOLUTIONS)
                if case.complete or sole:
                    yield case

    drawn = islice(trials.random(Random(exam.options.seed or 0), exam.features, own), DRAWS * number)
    return [*cases(trials.tiny(), "tiny"), *islice(cases(drawn, "random"), number)]


# Instances that a solver chooses


def _add_searched(exam: Exam, number: int) -> None:
    """Until there are so many random instances, and each constraint has mattered on a few."""
    random, own = Random(exam.options.seed or 0), [case.problem for case in exam.own]
    if exam.generator:
        spaces, draws = [generated(exam.generator, exam.puzzle)], max(number, 1)
    else:
        assert exam.trials.spaces
        spaces, draws = list(islice(exam.trials.spaces(random, exam.features, own), number // 2)), PER_SPACE
    seen = {exam.atoms.facts(case.problem) for case in (*exam.own, *exam.made_up)}
    wanted = number - sum(case.origin == "random" for case in exam.made_up)
    allowed = _limits(exam.options, SECONDS_TO_PREPARE if exam.generator else SECONDS_PER_SPACE)
    witnessed, lost = Counter[int](), 0  # the worker's own tally

    def work(index: int) -> list[list[tuple[Case, int | None]]]:
        return [list(_searched(exam, spaces[index], draws, Random(f"{exam.options.seed} {index}"), witnessed))]

    with closing(limits.each(work, range(len(spaces)), allowed)) as outputs:
        for index, output in outputs:
            if isinstance(output, SolveError):
                if exam.generator or not isinstance(output, Stopped | InputError):
                    raise output
                if (lost := lost + 1) >= MOST_LOST_SPACES:
                    break
                continue
            if any(case.solutions for case, _ in output):
                exam.spaces.append(spaces[index])
            for case, constraint in output:
                facts = exam.atoms.facts(case.problem)
                is_witness = constraint is not None and exam.witnessed[constraint] < WITNESSES
                if is_witness or (wanted > 0 and facts not in seen and (case.complete or exam.generator)):
                    exam.witnessed.update(filter(lambda each: each is not None, [constraint]))
                    exam.made_up.append(case)
                    seen.add(facts)
                    wanted -= 1
            if wanted <= 0 and all(exam.witnessed[each] >= WITNESSES for each in exam.constraints):
                break
    _add_near_misses(exam, allowed)


def _searched(
    exam: Exam, space: Space[Any], draws: int, random: Random, witnessed: Counter[int]
) -> Iterator[tuple[Case, int | None]]:
    """Each case with the constraint that matters on it, if it was sought for one."""
    search = Search(space, exam.puzzle, exam.options.constants)
    needy = [each for each in exam.constraints if witnessed[each] < WITNESSES]
    others = random.choices(list(exam.constraints), k=draws // 2) if exam.constraints else []
    asked: list[tuple[Found | None, int | None]] = [(search.solvable(random), None) for _ in range(draws)]
    asked += [(search.any_instance(random), None) for _ in range(draws // 4)]
    asked += [(search.breaking(each, random), each) for each in (*needy, *others)]
    seen = set()
    for found, constraint in asked:
        if not (found and exam.allows(problem := exam.adjusted(found.problem))):
            continue
        if constraint is not None:
            case = exam.case_of(found._replace(problem=problem), "random")
            witnessed[constraint] += bool(case.near_misses)
            yield case, constraint if case.near_misses else None
        elif (facts := exam.atoms.facts(problem)) not in seen:
            seen.add(facts)
            yield exam.case(problem, "random"), None


def _add_near_misses(exam: Exam, allowed: limits.Limits) -> None:
    """A constraint may matter only on an instance that is given, or on the one of rules that need none."""
    sole = [case for case in exam.made_up if case.origin == "tiny" and not exam.puzzle.cells(case.problem)]
    for cases in exam.own, exam.made_up:
        for index, case in enumerate(cases):
            if exam.untested and (cases is exam.own or any(case is each for each in sole)):
                with suppress(Stopped):
                    misses = limits.call(partial(_near_misses, exam, case.problem), allowed)
                    exam.witnessed.update(misses.keys())
                    cases[index] = case._replace(near_misses=list(misses.values()))


def _near_misses(exam: Exam, problem: Any) -> dict[int, Any]:
    search = Search(Space(exam.atoms.facts(problem), lambda _: problem), exam.puzzle, exam.options.constants)
    misses = {}
    for constraint in exam.constraints:
        if not exam.witnessed[constraint] and (found := search.breaking(constraint, Random(0))):
            try:
                exam.puzzle.check(problem, found.answer)
            except WrongAnswer:
                misses[constraint] = found.answer
    return misses
