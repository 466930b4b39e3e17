"""From a fault to what a student is shown: the smallest instance that has it, drawn, and its cause."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from solver.compare.grading.exam import MOST_OWN_SOLUTIONS, Case, Exam
from solver.compare.grading.faults import TOO_STRONG, Examinee, Fault, quietly
from solver.compare.grading.verdicts import Grade
from solver.core.imports import deferred_imports
from solver.core.puzzle import PLAIN
from solver.errors import SolveError
from solver.solving import limits

with deferred_imports():
    from solver.compare.grading.blame import blame

SECONDS_TO_EXPLAIN = 15
LONGEST_WARNINGS = 2000  # characters


def showing(grade: Grade, exam: Exam, case: Case) -> Grade:
    return grade._replace(counterexample=exam.text(case.problem), options=exam.trials.words(case.problem))


def explained(grade: Grade, examinee: Examinee, fault: Fault, watch: Callable[..., None]) -> Grade:
    """The verdict stands even if the encoding hangs on a smaller instance, or without some line."""
    options = examinee.exam.options
    allowed = limits.Limits(options.time_limit and max(options.time_limit, SECONDS_TO_EXPLAIN), options.memory_limit)
    with suppress(SolveError):
        for smaller in limits.stream(partial(_shrunk, examinee, fault), allowed, watch):
            fault = smaller
    grade = _described(grade, examinee, fault)
    with suppress(SolveError):
        grade = limits.call(lambda: _with_lines(grade, examinee, fault), allowed, watch)
    return grade


def _shrunk(examinee: Examinee, fault: Fault) -> Iterator[Fault]:
    """The same fault on ever smaller instances."""
    exam, tried = examinee.exam, set()

    def shown_by_smaller(problem: object) -> Iterator[Fault]:
        for smaller in exam.trials.smaller(problem):
            facts = exam.atoms.facts(smaller)
            if facts not in tried and exam.allows(smaller) and exam.trials.size(smaller) < exam.trials.size(problem):
                tried.add(facts)
                with quietly():
                    outcome = examinee.outcome(exam.case(smaller, "shrunk", MOST_OWN_SOLUTIONS))
                if isinstance(outcome, Fault) and outcome.verdict == fault.verdict:
                    yield outcome

    while better := next(shown_by_smaller(fault.case.problem), None):
        fault = better
        yield fault


def _described(grade: Grade, examinee: Examinee, fault: Fault) -> Grade:
    puzzle, problem = examinee.exam.puzzle, fault.case.problem
    reason = f"it allows a non-solution: {fault.rule}"
    if fault.verdict == TOO_STRONG:
        puzzle.check(problem, fault.answers[0])
        reason = "it loses every solution" if examinee.satisfiability else "it loses a solution"
    drawing = puzzle.text(problem, fault.answers[0], PLAIN) if fault.answers else None
    return showing(grade, examinee.exam, fault.case)._replace(verdict=fault.verdict, reason=reason, drawing=drawing)


def _with_lines(grade: Grade, examinee: Examinee, fault: Fault) -> Grade:
    with quietly() as printed:
        examinee.outcome(fault.case)
    grade = grade._replace(warnings=printed.getvalue().strip()[:LONGEST_WARNINGS])
    if fault.verdict != TOO_STRONG:
        return grade
    with quietly():
        parts, excluded = blame(examinee, fault)
    if not parts:
        return grade
    places = ", ".join(dict.fromkeys(map(str, parts)))
    cause = f"it is excluded by {places}" if excluded else f"no constraint is to blame, but {places} cannot derive it"
    lines = [{"file": part.file, "line": part.line, "text": part.text} for part in parts]
    return grade._replace(reason=f"{grade.reason}: {cause}", lines=lines)
