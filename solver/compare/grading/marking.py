"""Grades one encoding: all that it needs travels with it, so this can be done on any machine."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from solver.compare.grading.counterexamples import explained, showing
from solver.compare.grading.exam import Case, Exam
from solver.compare.grading.faults import Examinee, Fault, Passed, quietly
from solver.compare.grading.verdicts import Grade
from solver.core.encoding import Encoding
from solver.core.words import counted
from solver.errors import InputError, SolveError, Stopped
from solver.solving import limits

SECONDS_FOR_ALL = 60  # the made-up instances together, unless one alone may take longer


class Paper(NamedTuple):
    file: str
    encoding: Encoding
    exam: Exam
    satisfiability: bool = False


def mark(paper: Paper, watch: Callable[..., None]) -> Grade:
    exam, examinee = paper.exam, Examinee(*paper[1:])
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
            return explained(grade, examinee, outcome, watch)
    return grade._replace(reason=_praise(paper, len(cases), in_part))


def _praise(paper: Paper, tried: int, in_part: int) -> str:
    claim = "gave only solutions, and one wherever there is one," if paper.satisfiability else "gave just the solutions"
    reason = f"it {claim} on {counted(tried, 'instance')} ({paper.exam.extent})"
    if (rules := paper.exam.puzzle.definition) and rules.text == paper.encoding.script.text:
        reason += "; but these rules are the definition that it was held against"
    return f"{reason}; {in_part:,} of them had too many answers to compare them all" if in_part else reason


def _unfinished(grade: Grade, exam: Exam, case: Case, error: SolveError) -> Grade:
    if isinstance(error, InputError) and grade.instances == 1:  # the instance has nothing to do with it
        return grade._replace(verdict="error", reason=str(error))
    slow = isinstance(error, Stopped) and error.cause != "crash"
    where = case.origin if grade.instances > len(exam.made_up) else f"a {case.origin} instance"
    reason = f"{str(error).removeprefix('unknown: ')}, on {where}"
    return showing(grade, exam, case)._replace(verdict="slow" if slow else "error", reason=reason)
