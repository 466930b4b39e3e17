"""The instances that an encoding is tried on, each with its solutions."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice, zip_longest
from random import Random
from typing import Any

from solver.core.encoding import Atoms, Encoding, Script
from solver.core.options import flag, given
from solver.core.puzzle import PLAIN, Instance, Puzzle
from solver.core.trials import Space, Trials
from solver.engines.grounding import ground
from solver.engines.outline import outline_of
from solver.errors import InputError, SolveError, Stopped, WrongAnswer
from solver.grading.examinee import Case, Examinee
from solver.grading.search import Found, Search, generated, lenient_rules
from solver.grading.statements import Statement, is_one_shot, rules_in
from solver.reading.folders import puzzle_files
from solver.reading.load import load_file
from solver.settings import PUZZLE_OPTIONS, FileName, Options
from solver.solving import catalogue, limits, many
from solver.solving.limits import Limits

MADE_UP = "tiny", "random", "searched", "shrunk", "stretched"
MOST_SOLUTIONS = 30  # A made-up instance with more solutions is passed over.
MOST_OWN_SOLUTIONS = 200  # An exercise's own instance with more solutions is compared only in part.
MOST_STRETCHED_SOLUTIONS = 12
SECONDS_TO_STRETCH = 3  # The solutions of all the stretched instances must be listed within this time.
MOST_RICH_INSTANCES = 8  # So many random instances may have up to MOST_OWN_SOLUTIONS all the same.
DRAWS_PER_INSTANCE = 10  # At most so many instances are drawn for each random one that is wanted.
# At most so many spaces are tried for each, since few random layouts of rooms allow a solution.
SPACES_PER_INSTANCE = 3
# Each space gives so many instances with a solution, and half as many on which a constraint matters.
INSTANCES_PER_SPACE = 4
WITNESSES_PER_CONSTRAINT = 3  # So many instances are sought on which a constraint matters.
SECONDS_TO_PREPARE, SECONDS_PER_SPACE, MEBIBYTES_TO_PREPARE = 120, 15, 1024
MOST_LOST_SPACES = 2  # Once so many spaces have grounded without end, the others are given up too.


@dataclass
class Exam:
    puzzle: Puzzle[Any, Any]
    options: Options
    features: Set[str] | None = None  # An instance may have only these features. None allows all.
    generator: Script | None = None  # If the lecturer gives this program, all the made-up instances come from it.
    made_up: list[Case] = field(default_factory=list)  # The smallest comes first.
    own: list[Case] = field(default_factory=list)
    # These have other constants or large values. The mildest comes first.
    stretched: list[Case] = field(default_factory=list)
    spaces: list[int] = field(default_factory=list)  # These are the numbers of the spaces that have solvable instances.
    # This counts, for each constraint, the instances on which it matters.
    witnessed: Counter[int] = field(default_factory=Counter)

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
        return self.puzzle.scripts

    @cached_property
    def _reference(self) -> Examinee | None:
        if not (outline_of(*self.rules).priorities and is_one_shot(self.rules)):
            return None
        return Examinee(Encoding(self.puzzle.name, ".lp", self.rules[0], bundled=True), self.puzzle, {})

    @cached_property
    def constraints(self) -> dict[int, Statement]:
        """The constraints of the rules that speak of the answer, by their numbers."""
        parts = lenient_rules(self.puzzle).constraints if is_one_shot(self.rules) else []
        return {number: part for number, part in enumerate(parts) if part not in self._preconditions}

    @cached_property
    def _preconditions(self) -> list[Statement]:
        """Constraints on the instance alone, such as that a grid is square. No encoding need repeat them."""
        parts = rules_in(self.rules)
        derived = {signature for part in parts for signature in part.heads}
        return [part for part in parts if part.broken and not part.heads and derived.isdisjoint(part.reads)]

    @property
    def limits(self) -> Limits:
        """The limits count processor time, so that a mark does not depend on what else the machine is doing."""
        return Limits.of(self.options)._replace(processor_time=True)

    def space(self, number: int) -> Space[Any] | None:
        if self.generator:
            return generated(self.generator, self.puzzle)
        random = Random(f"space {self.options.seed or 0} {number}")
        own = [case.problem for case in self.own]
        return self.trials.space(random, self.features, own) if self.trials.space else None

    def is_sole(self, problem: Any, origin: str) -> bool:
        """Whether this is the empty instance, which is the only one of rules that need no instance."""
        return origin == "tiny" and not self.puzzle.cells(problem)

    def case(self, problem: Any, origin: str, most: int = MOST_SOLUTIONS, first: Sequence[Any] = ()) -> Case:
        """List up to `most` solutions of a problem. Those that are given as `first` come before them."""
        is_generated = self.generator and origin != "stretched"
        is_chosen = is_generated or origin not in MADE_UP or self.is_sole(problem, origin)
        solve = self.trials.solutions if is_chosen else self.trials.quick_solutions or self.trials.solutions
        try:
            found = list(islice(solve(problem), most + 1))
        except Stopped:
            if is_chosen:
                raise
            return Case(problem, origin, {}, complete=False)
        solutions = {self.atoms.write(problem, each): each for each in (*first, *found)}
        costs = self._reference.costs(problem, list(solutions)) if self._reference and solutions else None
        return Case(problem, origin, solutions, len(found) <= most, costs)

    def case_of(self, found: Found, origin: str) -> Case:
        """Make the case of an instance that a search found.

        Its answer is always tried, however many others there are.
        """
        try:
            self.puzzle.check(found.problem, found.answer)
        except WrongAnswer:
            return self.case(found.problem, origin)._replace(near_misses=[found.answer])
        return self.case(found.problem, origin, first=[found.answer])

    def adjusted(self, problem: Any) -> Any:
        applied = {name: getattr(self.options, name) for name in (*self.trials.options, "constants")}
        return self.puzzle.adjust(problem, Options(**applied)) if any(applied.values()) else problem

    def allows(self, problem: Any) -> bool:
        """Whether a made-up problem is well formed, has only allowed features, and is of the kind that is asked for."""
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
        counts = {kind: sum(case.origin == kind for case in self.made_up) for kind in ("tiny", "random")}
        counts["of your own"] = len(self.own)
        counts["with other constants or large values"] = len(self.stretched)
        return ", ".join(f"{number:,} {kind}" for kind, number in counts.items() if number)

    @property
    def untested(self) -> list[Statement]:
        """The constraints that never mattered. An encoding that lacks one passes."""
        return [part for number, part in self.constraints.items() if not self.witnessed[number]]


def own_instances(paths: Sequence[FileName] | FileName, options: Options) -> list[Instance]:
    options = many.with_rules_read(options)
    sources = (load_file(name, options.array) for name in puzzle_files(paths))
    own = [many.read(part, options) for source in sources for part in catalogue.puzzles_in(source, options)]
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
    allowed = exam.limits.at_least(SECONDS_TO_PREPARE, MEBIBYTES_TO_PREPARE)
    subject = puzzle.name
    try:
        for instance in own:
            subject = instance.file
            exam.own.append(limits.call(partial(exam.case, instance.problem, subject, MOST_OWN_SOLUTIONS), allowed))
        subject = puzzle.name
        if not generator:
            drawn = number // 4 if exam.trials.space else number
            exam.made_up = limits.call(lambda: _made_up(exam, drawn), allowed)
    except Stopped as stop:
        raise InputError(f"the solutions to grade against could not be listed; {stop}", subject) from None
    if is_one_shot(exam.rules) and exam.space(0):
        _add_searched(exam, number)
    elif generator:
        raise InputError("a generator cannot be used with rules that are grounded step by step")
    _add_near_misses(exam)
    exam.made_up.sort(key=lambda case: exam.trials.size(case.problem))
    if not exam.made_up and (generator or not own):
        advice = "the generator has no answer set" if generator else "give some with --instances, or a --generator"
        raise InputError(f"no instance of {puzzle.name} could be made up; {advice}")
    _add_stretched(exam)
    return exam


def _named_features(exam: Exam, only: Sequence[str]) -> set[str]:
    samples = [*exam.trials.tiny(), *islice(exam.trials.random(Random(0), None, ()), 100)]
    known = sorted({feature for problem in samples for feature in exam.trials.features(problem)})
    if odd := [feature for feature in only if feature not in known]:
        raise InputError(f"{exam.puzzle.name} has no feature called {odd[0]!r}; it has {', '.join(known) or 'none'}")
    return set(only)


def _made_up(exam: Exam, number: int) -> list[Case]:
    trials, own = exam.trials, [case.problem for case in exam.own]
    seen, rich = set(map(exam.atoms.facts, own)), iter(range(MOST_RICH_INSTANCES))
    deadline = time.process_time() + SECONDS_TO_PREPARE / 2  # Variations of large instances may be slow to solve.

    def cases(problems: Iterable[Any], origin: str) -> Iterator[Case]:
        for problem in map(exam.adjusted, problems):
            if time.process_time() > deadline:
                return
            if (facts := exam.atoms.facts(problem)) not in seen and exam.allows(problem):
                seen.add(facts)
                case = exam.case(problem, origin)
                sole = exam.is_sole(problem, origin)
                if not case.complete and (sole or (origin == "random" and next(rich, None) is not None)):
                    case = exam.case(problem, origin, MOST_OWN_SOLUTIONS)
                if case.complete or sole:
                    yield case

    drawn = islice(trials.random(Random(exam.options.seed or 0), exam.features, own), DRAWS_PER_INSTANCE * number)
    return [*cases(trials.tiny(), "tiny"), *islice(cases(drawn, "random"), number)]


def _add_stretched(exam: Exam) -> None:
    """Stretch a few instances, and keep those that the rules themselves are quick on."""
    solvable = [case for case in exam.made_up if case.solutions]
    originals = [case.problem for case in (*solvable[:1], *solvable[len(solvable) // 2 :][:1], *exam.own[:1])]
    if not any(True for problem in originals for _ in exam.trials.stretched(problem)):
        return
    seen = {exam.atoms.facts(case.problem) for case in (*exam.made_up, *exam.own)}

    def cases() -> Iterator[Case]:
        for problems in zip_longest(*map(exam.trials.stretched, originals)):
            for problem in (exam.adjusted(each) for each in problems if each is not None):
                if (facts := exam.atoms.facts(problem)) not in seen and exam.allows(problem):
                    seen.add(facts)
                    yield exam.case(problem, "stretched", MOST_STRETCHED_SOLUTIONS)

    with suppress(Stopped, InputError):  # The rest would take longer still.
        for case in limits.stream(cases, Limits(SECONDS_TO_STRETCH, MEBIBYTES_TO_PREPARE, processor_time=True)):
            if case.complete or case.solutions:
                exam.stretched.append(case)


# Instances that a solver chooses


def _add_searched(exam: Exam, number: int) -> None:
    """Add instances until `number` are random, and each constraint has mattered on a few or seems never to."""
    spaces, draws = (1, max(number, 1)) if exam.generator else (SPACES_PER_INSTANCE * number, INSTANCES_PER_SPACE)
    seen = {exam.atoms.facts(case.problem) for case in (*exam.own, *exam.made_up)}
    wanted, lost = number - sum(case.origin == "random" for case in exam.made_up), 0
    seconds = SECONDS_TO_PREPARE if exam.generator else SECONDS_PER_SPACE
    allowed = exam.limits.at_least(seconds, MEBIBYTES_TO_PREPARE)
    work = partial(cases_in_space, exam, draws, Counter())
    with closing(limits.each(lambda space: [work(space)], range(spaces), allowed)) as outputs:
        for space, found in outputs:
            if isinstance(found, SolveError):
                if exam.generator or not isinstance(found, Stopped | InputError):
                    raise found
                lost, found = lost + 1, []
            if is_fertile := bool(exam.generator) or any(case.solutions for case, _ in found):
                exam.spaces.append(space)
            for case, constraint in found:
                facts = exam.atoms.facts(case.problem)
                if constraint is not None and exam.witnessed[constraint] < WITNESSES_PER_CONSTRAINT:
                    exam.witnessed[constraint] += 1
                elif not (is_fertile and wanted > 0 and facts not in seen and (case.complete or exam.generator)):
                    continue
                exam.made_up.append(case)
                seen.add(facts)
                wanted -= 1
            all_mattered = all(exam.witnessed[each] >= WITNESSES_PER_CONSTRAINT for each in exam.constraints)
            is_enough = wanted <= 0 or len(exam.spaces) >= number // 2
            if lost >= MOST_LOST_SPACES or (is_enough and (all_mattered or space >= number // 2)):
                break


def cases_in_space(exam: Exam, draws: int, witnessed: Counter[int], number: int) -> list[tuple[Case, int | None]]:
    """Draw cases from one space. If a case was sought for a constraint to matter on it, its number comes with it."""
    space, random = exam.space(number), Random(f"draws {exam.options.seed or 0} {number}")
    assert space
    search = Search(space, exam.puzzle, exam.options.constants)
    asked: list[tuple[Found | None, int | None]] = [(search.solvable(random), None)]
    constraints = [each for each in exam.constraints if witnessed[each] < WITNESSES_PER_CONSTRAINT]
    if asked[0][0] or exam.generator:
        asked += [(search.solvable(random), None) for _ in range(draws - 1)]
        asked += [(search.any_instance(random), None) for _ in range(draws // 4)]
        constraints += random.choices(sorted(witnessed), k=draws // 2) if witnessed else []
    asked += [(search.breaking(each, random), each) for each in constraints]

    cases: list[tuple[Case, int | None]] = []
    seen = set()
    for found, constraint in asked:
        if not (found and exam.allows(problem := exam.adjusted(found.problem))):
            continue
        if constraint is not None:
            case = exam.case_of(found._replace(problem=problem), "random")
            if case.near_misses and (case.complete or case.solutions):
                witnessed[constraint] += 1
                cases.append((case, constraint))
        elif (facts := exam.atoms.facts(problem)) not in seen:
            seen.add(facts)
            cases.append((exam.case(problem, "random"), None))
    return cases


def _add_near_misses(exam: Exam) -> None:
    """Try the untested constraints on the exercise's own instances, and on the empty one of rules that need none."""
    for cases in exam.own, exam.made_up:
        for index, case in enumerate(cases):
            if exam.untested and (cases is exam.own or exam.is_sole(case.problem, case.origin)):
                with suppress(Stopped):
                    allowed = exam.limits.at_least(SECONDS_PER_SPACE, MEBIBYTES_TO_PREPARE)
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
