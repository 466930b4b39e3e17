"""Looks over the user's own puzzles before they are bound into a booklet or a page."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from solver.core import progress
from solver.core.puzzle import Instance
from solver.errors import SolveError, Stopped
from solver.output.book import Book, Proofread
from solver.settings import Options
from solver.solving import commands, limits, pipeline
from solver.solving.limits import Limits, Watcher
from solver.solving.plan import plan

SECONDS_IF_NO_ANSWERS = 10  # for each puzzle; a booklet that needs no answers should not wait long for them


def proofread(instances: Sequence[Instance], options: Options, watch: Watcher | None = None) -> Book[Proofread]:
    """Each puzzle with its fault, if it has one. With `options.answers`, each also has its answer and its level."""
    allowed = Limits.of(options)
    if allowed.seconds is None and not options.answers:
        allowed = allowed._replace(seconds=SECONDS_IF_NO_ANSWERS)
    entries = Book(Proofread(instance, "unsolved") for instance in instances)
    work = partial(_look_over, bool(options.answers))
    with closing(limits.each(work, entries, allowed, watch)) as findings:
        for entry, finding in findings:
            if isinstance(finding, Stopped):
                missing = "its level" if entry.solution is not None else "whether it has exactly one solution"
                entry.fault = f"could not tell {missing}: {finding.message.removeprefix('unknown: ')}"
            elif isinstance(finding, SolveError):
                raise finding
            else:
                vars(entry).update(finding)
    return entries


def _look_over(wants_answers: bool, entry: Proofread) -> Iterator[dict[str, Any]]:
    """Yields fields of the entry as they become known, so that a limit on the rating does not cost the answer."""
    instance = entry.instance
    is_pencil_puzzle = instance.puzzle.pencil is not None  # a roof or a graph need not have just one answer
    if not (is_pencil_puzzle or wants_answers):
        return
    results = pipeline.results(plan(instance, Options(), 2 if is_pencil_puzzle else 1))
    answers = [result.answer for result in results if result.status == "solved"]
    if not answers:
        yield {"fault": "this puzzle has no solution; `solve explain` says why"}
    elif len(answers) > 1:
        yield {"fault": "this puzzle has several solutions; `solve explain` shows two", "is_ambiguous": True}
    if wants_answers and answers:
        yield {"solution": answers[0]}
    if wants_answers and is_pencil_puzzle and len(answers) == 1:
        progress.report("rating")
        yield {"difficulty": commands.advise("explain", instance, Options()).details.get("difficulty")}
