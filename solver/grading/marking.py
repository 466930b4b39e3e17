"""Grades one encoding: all that it needs travels with it, so this can be done on any machine."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from random import Random

from solver.core.encoding import Script, flattened
from solver.core.puzzle import PLAIN
from solver.core.words import counted
from solver.errors import InputError, SolveError, Stopped, TemporaryFileError
from solver.grading.blame import Blame
from solver.grading.exam import MADE_UP, MOST_OWN_SOLUTIONS, MOST_STRETCHED_SOLUTIONS, Exam
from solver.grading.examinee import TOO_STRONG, TOO_WEAK, Case, Examinee, Fault, Passed, quietly
from solver.grading.search import Search
from solver.grading.statements import is_one_shot
from solver.grading.verdicts import Grade
from solver.solving import limits

SECONDS_FOR_ALL = 60  # The made-up instances together get this long, unless the limit for a single one is longer.
SECONDS_TO_EXPLAIN = 15  # Searching, shrinking and blaming each get at least this long.
SEARCHED_SPACES = 12
LEMMAS = re.compile(r"#program\s+lemmas\s*\.")
LEMMAS_HOLD = "its lemmas lost no solution"
Watch = Callable[..., None]


def mark(paper: tuple[Examinee, Exam], watch: Watch) -> Grade:
    """Grade an encoding without its lemmas, as solving runs it. If it is right, grade it with them too."""
    examinee, exam = paper
    grade = _marked(examinee, exam, _claim(examinee, exam), watch)
    script = _with_lemmas(examinee.encoding.script)
    if grade.verdict == "right" and script != examinee.encoding.script:
        stronger = replace(examinee, encoding=examinee.encoding._replace(script=script))
        return _marked(stronger, exam, LEMMAS_HOLD, watch)
    return grade


def _with_lemmas(script: Script) -> Script:
    """Turn the lemmas into rules. They lose no solution if the program then still has the same answers."""
    return Script(script.name, LEMMAS.sub("#program base.", script.text), tuple(map(_with_lemmas, script.includes)))


def _claim(examinee: Examinee, exam: Exam) -> str:
    claim = "it gave just the solutions"
    if examinee.satisfiability:
        claim = "it gave only solutions, and one wherever there is one,"
    if any(case.costs for case in (*exam.made_up, *exam.own)):
        claim = claim.removesuffix(",") + ", in the right order of cost,"
    return claim


def _marked(examinee: Examinee, exam: Exam, claim: str, watch: Watch) -> Grade:
    """Try an encoding on all the instances. If it passes, the reason of its verdict begins with the `claim`."""
    cases, in_part, unfinished = [*exam.made_up, *exam.own, *exam.stretched], 0, 0
    for_all = exam.limits.at_least(SECONDS_FOR_ALL).seconds

    def remarkable(index: int) -> Iterator[Fault | Passed]:
        # One worker does them all, so its processor time is their sum.
        if for_all and index < len(exam.made_up) and time.process_time() > for_all:
            raise Stopped("timeout", f"the made-up instances together took more than {for_all:g} s")
        with quietly():
            outcome = examinee.outcome(cases[index])
        if not (isinstance(outcome, Passed) and outcome.whole):
            yield outcome

    grade = Grade(examinee.encoding.name, "right", "", exam.puzzle.name, len(cases))
    with closing(limits.each(remarkable, range(len(cases)), exam.limits, watch)) as outcomes:
        for index, outcome in outcomes:
            if isinstance(outcome, Passed):
                in_part += 1
                continue
            if isinstance(outcome, Stopped) and cases[index].origin == "stretched":  # Nobody asked for speed on these.
                unfinished = len(cases) - index
                break
            grade = grade._replace(instances=index + 1)
            if isinstance(outcome, SolveError):
                return _unfinished(grade, exam, cases[index], outcome)
            outcomes.close()
            return _explained(grade, examinee, exam, outcome, watch)
    allowed = exam.limits.at_least(SECONDS_TO_EXPLAIN)
    # With its facts turned into choices, even a right encoding may ground without end.
    with suppress(Stopped, InputError):
        if exam.spaces and (fault := limits.call(partial(sought, examinee, exam), allowed, watch)):
            return _explained(grade._replace(instances=len(cases) + 1), examinee, exam, fault, watch)

    reason = f"{claim} on {counted(len(cases), 'instance')} ({exam.extent})"
    if exam.rules and exam.rules[0].text == examinee.encoding.script.text and claim != LEMMAS_HOLD:
        reason += "; but these rules are the definition that it was held against"
    if in_part:
        reason += f"; {in_part:,} of them had too many answers to compare them all"
    if unfinished:
        reason += f"; it was too slow for the last {unfinished:,}, which does not count against it"
    return grade._replace(reason=reason)


@quietly()
def sought(examinee: Examinee, exam: Exam) -> Fault | None:
    """Let a solver choose instances on which the encoding and the rules differ, and return the first fault on one."""
    script, random = examinee.encoding.script, Random(exam.options.seed or 0)
    if examinee.encoding.language != ".lp" or not (exam.rules and is_one_shot(flattened([script]))):
        return None
    for space in filter(None, map(exam.space, exam.spaces[:SEARCHED_SPACES])):
        for found in Search(space, exam.puzzle, exam.options.constants, script).differences(random):
            if exam.allows(problem := exam.adjusted(found.problem)):
                outcome = examinee.outcome(exam.case_of(found._replace(problem=problem), "searched"))
                if isinstance(outcome, Fault):
                    return outcome
    return None


def _unfinished(grade: Grade, exam: Exam, case: Case, error: SolveError) -> Grade:
    if isinstance(error, TemporaryFileError):  # No mark may come of this.
        raise error
    # It failed on the very first instance, so the instance is not the cause.
    if isinstance(error, InputError) and grade.instances == 1:
        return grade._replace(verdict="error", reason=str(error))
    slow = isinstance(error, Stopped) and error.cause != "crash"
    where = f"a {case.origin} instance" if case.origin in MADE_UP else case.origin
    reason = f"{str(error).removeprefix('unknown: ')}, on {where}"
    return _showing(grade, exam, case)._replace(verdict="slow" if slow else "error", reason=reason)


# What a student is shown: the smallest instance with the fault, drawn, and its cause


def _showing(grade: Grade, exam: Exam, case: Case) -> Grade:
    return grade._replace(counterexample=exam.text(case.problem), options=exam.trials.words(case.problem))


def _explained(grade: Grade, examinee: Examinee, exam: Exam, fault: Fault, watch: Watch) -> Grade:
    """Add a small counterexample and the lines to blame. The verdict stands even if the search for these fails."""
    allowed = exam.limits.at_least(SECONDS_TO_EXPLAIN)
    if not exam.generator:  # Only the generator knows which smaller instances are allowed.
        with suppress(SolveError):
            for smaller in limits.stream(partial(_shrunk, examinee, exam, fault), allowed, watch):
                fault = smaller
    problem, reason, answers = fault.case.problem, fault.detail, fault.answers
    if fault.verdict == TOO_WEAK:
        reason = f"it allows a non-solution: {fault.detail}"
    elif fault.verdict == TOO_STRONG:
        exam.puzzle.check(problem, (answers := answers[:1])[0])
        reason = "it loses every solution" if examinee.satisfiability else "it loses a solution"
    drawings = [exam.puzzle.text(problem, answer, PLAIN) for answer in answers]
    drawing = "\n".join(text if text.strip() else "(no atoms)\n" for text in drawings) or None
    grade = _showing(grade, exam, fault.case)._replace(verdict=fault.verdict, reason=reason, drawing=drawing)
    with suppress(SolveError):
        return Blame(examinee, exam, fault).added_to(grade, allowed, watch)
    return grade


def _shrunk(examinee: Examinee, exam: Exam, fault: Fault) -> Iterator[Fault]:
    """Yield the same fault on ever smaller instances."""
    tried, most = set(), MOST_STRETCHED_SOLUTIONS if fault.case.origin == "stretched" else MOST_OWN_SOLUTIONS

    def smaller_cases(problem: object) -> Iterator[Case]:
        for smaller in exam.trials.smaller(problem):
            facts = exam.atoms.facts(smaller)
            if facts not in tried and exam.trials.size(smaller) < exam.trials.size(problem) and exam.allows(smaller):
                tried.add(facts)
                yield exam.case(smaller, "shrunk", most)

    def better(known: Fault) -> Fault | None:
        with quietly():
            faults = examinee.faults(smaller_cases(known.case.problem))
            return next((each for each in faults if each.verdict == known.verdict), None)

    while found := better(fault):
        yield (fault := found)
