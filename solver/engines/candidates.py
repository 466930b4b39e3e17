"""Turns the answer sets that a solver finds into candidates for the pipeline. Both logic engines do that alike."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from solver.core.job import Candidate, Job
from solver.engines import stability
from solver.engines.grounding import outline_for
from solver.engines.stability import StabilityCheck


def candidate(problem: Any, job: Job, shown: str, cost: dict[int, int]) -> Candidate:
    """The candidate with some shown atoms, one on each line, and a cost at each priority. It is not checked yet."""
    assert job.atoms
    return Candidate(job.atoms.read(problem, shown), shown, cost=outline_for(job).cost_list(cost))


def checked_candidate(problem: Any, job: Job, check: StabilityCheck, is_true: Callable[[int], bool]) -> Candidate:
    """The candidate for a model of the rules themselves.

    If it passes the check against their ground program, its atoms and its cost are those that the check derived.
    If it fails, it is left to the puzzle's own check, which can say what is wrong with it.
    """
    assert job.runs_the_rules
    stable = check.answer_set(check.guess(is_true))
    truth = check.truth(is_true) if stable is None else stable
    found = candidate(problem, job, stability.shown_in(check.program, truth), stability.cost_of(check.program, truth))
    return found if stable is None else found._replace(passed=stability.PASSED)


def distinct(candidates: Iterable[Candidate], problem: Any, job: Job) -> Iterator[Candidate]:
    """Each answer once. Two answer sets may be one answer, as when a route is found in both directions."""
    assert job.atoms
    first, seen = None, set[int]()
    for found in candidates:
        if first is None:  # Most puzzles have no second answer, so the first is written out only when one comes.
            yield (first := found)
            continue
        seen = seen or {hash(job.atoms.write(problem, first.answer))}
        if (key := hash(job.atoms.write(problem, found.answer))) not in seen:
            seen.add(key)
            yield found
