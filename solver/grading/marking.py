"""Grades one encoding: all that it needs travels with it, so this can be done on any machine."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from random import Random
from typing import NamedTuple

from solver.core.encoding import flattened
from solver.core.puzzle import PLAIN
from solver.core.words import counted
from solver.errors import InputError, SolveError, Stopped
from solver.grading.blame import Blame, blame, mendable, places
from solver.grading.exam import MOST_OWN_SOLUTIONS, Exam
from solver.grading.examinee import TOO_STRONG, TOO_WEAK, Case, Examinee, Fault, Passed, quietly
from solver.grading.search import Search
from solver.grading.statements import is_one_shot
from solver.grading.verdicts import Grade
from solver.solving import limits

SECONDS_FOR_ALL = 60  # the made-up instances together, unless one alone may take longer
SECONDS_TO_EXPLAIN = 15  # at least, for each of searching, shrinking and blaming
SEARCHED_SPACES = 12
LONGEST_WARNINGS = 2000  # characters
Watch = Callable[..., None]


class Paper(NamedTuple):
    file: str
    examinee: Examinee
    exam: Exam
    hidden: Sequence[str] = ()  # files of the lecturer's that it includes
    lemmas: bool = False  # it is the rules with their lemmas


def mark(paper: Paper, watch: Watch) -> Grade:
    exam, examinee = paper.exam, paper.examinee
    cases, started, in_part = [*exam.made_up, *exam.own], time.monotonic(), 0
    for_all = exam.options.time_limit and max(exam.options.time_limit, SECONDS_FOR_ALL)

    def hurry(index: int, *_: object) -> None:
        watch()
        if for_all and index < len(exam.made_up) and time.monotonic() - started > for_all:
            raise Stopped("timeout", f"the made-up instances together took more than {for_all:g} s")

    def remarkable(index: int) -> Iterator[Fault | Passed]:
        with quietly():
            outcome = examinee.outcome(cases[index])
        if not (isinstance(outcome, Passed) and outcome.whole):
            yield outcome

    grade = Grade(paper.file, "right", "", exam.puzzle.name, len(cases))
    with closing(limits.each(remarkable, range(len(cases)), limits.Limits.of(exam.options), hurry)) as outcomes:
        for index, outcome in outcomes:
            if isinstance(outcome, Passed):
                in_part += 1
                continue
            grade = grade._replace(instances=index + 1)
            if isinstance(outcome, SolveError):
                return _unfinished(grade, exam, cases[index], outcome)
            outcomes.close()
            return _explained(grade, paper, outcome, watch)
    with suppress(Stopped, InputError):  # with its facts as choices, a right encoding may ground without end
        if exam.spaces and (fault := limits.call(partial(sought, examinee, exam), _patience(exam), watch)):
            return _explained(grade._replace(instances=len(cases) + 1), paper, fault, watch)
    return grade._replace(reason=_praise(paper, len(cases), in_part))


def sought(examinee: Examinee, exam: Exam) -> Fault | None:
    """A fault on an instance that a solver has chosen so that the encoding and the rules differ."""
    script, random = examinee.encoding.script, Random(exam.options.seed or 0)
    if examinee.encoding.language != ".lp" or not (exam.rules and is_one_shot(flattened([script]))):
        return None
    with quietly():
        for space in filter(None, map(exam.space, exam.spaces[:SEARCHED_SPACES])):
            for found in Search(space, exam.puzzle, exam.options.constants, script).differences(random):
                if exam.allows(problem := exam.adjusted(found.problem)):
                    outcome = examinee.outcome(exam.case_of(found._replace(problem=problem), "searched"))
                    if isinstance(outcome, Fault):
                        return outcome
    return None


def _patience(exam: Exam) -> limits.Limits:
    options = exam.options
    return limits.Limits(options.time_limit and max(options.time_limit, SECONDS_TO_EXPLAIN), options.memory_limit)


def _praise(paper: Paper, tried: int, in_part: int) -> str:
    claim = "it gave just the solutions"
    if paper.examinee.satisfiability:
        claim = "it gave only solutions, and one wherever there is one,"
    if any(case.costs for case in (*paper.exam.made_up, *paper.exam.own)):
        claim = claim.removesuffix(",") + ", in the right order of cost,"
    if paper.lemmas:
        claim = "its lemmas lost no solution"
    is_definition = bool(paper.exam.rules) and paper.exam.rules[0].text == paper.examinee.encoding.script.text
    reason = f"{claim} on {counted(tried, 'instance')} ({paper.exam.extent})"
    if is_definition and not paper.lemmas:
        reason += "; but these rules are the definition that it was held against"
    return f"{reason}; {in_part:,} of them had too many answers to compare them all" if in_part else reason


def _unfinished(grade: Grade, exam: Exam, case: Case, error: SolveError) -> Grade:
    if isinstance(error, InputError) and grade.instances == 1:  # the instance has nothing to do with it
        return grade._replace(verdict="error", reason=str(error))
    slow = isinstance(error, Stopped) and error.cause != "crash"
    where = case.origin if grade.instances > len(exam.made_up) else f"a {case.origin} instance"
    reason = f"{str(error).removeprefix('unknown: ')}, on {where}"
    return _showing(grade, exam, case)._replace(verdict="slow" if slow else "error", reason=reason)


# What a student is shown: the smallest instance with the fault, drawn, and its cause


def _showing(grade: Grade, exam: Exam, case: Case) -> Grade:
    return grade._replace(counterexample=exam.text(case.problem), options=exam.trials.words(case.problem))


def _explained(grade: Grade, paper: Paper, fault: Fault, watch: Watch) -> Grade:
    """The verdict stands even if the encoding hangs on a smaller instance, or without some line."""
    examinee, exam = paper.examinee, paper.exam
    with suppress(SolveError):
        # Only the generator knows which smaller instances are allowed.
        for smaller in () if exam.generator else limits.stream(partial(_shrunk, paper, fault), _patience(exam), watch):
            fault = smaller
    grade = _described(grade, paper, fault)
    with suppress(SolveError):
        warnings, blamed = limits.call(partial(_blamed, paper, fault), _patience(exam), watch)
        reason, parts = ": ".join(filter(None, [grade.reason, blamed.cause])), list(blamed.parts)
        if mended := mendable(examinee, exam, fault, blamed.changes, watch):
            reason, parts = (
                f"{reason}; the fault seems to be in {mended}, where one small change mends it",
                [mended, *parts],
            )
        elif blamed.definitions:
            reason, parts = (
                f"{reason}; see also the rules at {places(blamed.definitions)}",
                [*parts, *blamed.definitions],
            )
        lines = [{"file": part.file, "line": part.line, "text": part.text} for part in dict.fromkeys(parts)]
        grade = grade._replace(reason=reason, lines=lines, warnings=warnings, bindings=blamed.bindings)
    return grade


def _shrunk(paper: Paper, fault: Fault) -> Iterator[Fault]:
    """The same fault on ever smaller instances."""
    exam, tried = paper.exam, set()

    def shown_by_smaller(problem: object) -> Iterator[Fault]:
        for smaller in exam.trials.smaller(problem):
            facts = exam.atoms.facts(smaller)
            if facts not in tried and exam.trials.size(smaller) < exam.trials.size(problem) and exam.allows(smaller):
                tried.add(facts)
                with quietly():
                    outcome = paper.examinee.outcome(exam.case(smaller, "shrunk", MOST_OWN_SOLUTIONS))
                if isinstance(outcome, Fault) and outcome.verdict == fault.verdict:
                    yield outcome

    while better := next(shown_by_smaller(fault.case.problem), None):
        fault = better
        yield fault


def _described(grade: Grade, paper: Paper, fault: Fault) -> Grade:
    puzzle, problem = paper.exam.puzzle, fault.case.problem
    reason, answers = fault.detail, fault.answers
    if fault.verdict == TOO_WEAK:
        reason = f"it allows a non-solution: {fault.detail}"
    elif fault.verdict == TOO_STRONG:
        puzzle.check(problem, (answers := answers[:1])[0])
        reason = "it loses every solution" if paper.examinee.satisfiability else "it loses a solution"
    drawings = [puzzle.text(problem, answer, PLAIN) for answer in answers]
    drawing = "\n".join(text if text.strip() else "(no atoms)\n" for text in drawings) or None
    return _showing(grade, paper.exam, fault.case)._replace(verdict=fault.verdict, reason=reason, drawing=drawing)


def _blamed(paper: Paper, fault: Fault) -> tuple[str, Blame]:
    """With clingo's warnings, but for those that quote the lecturer's files."""
    with quietly() as printed:
        paper.examinee.outcome(fault.case)
    warnings = re.split(r"(?m)^(?=\S)", printed.getvalue())
    own = "".join(warning for warning in warnings if not warning.startswith((*paper.hidden, "<solution>")))
    with quietly():
        return own.strip()[:LONGEST_WARNINGS], blame(paper.examinee, paper.exam, fault, paper.hidden)
