"""The frontier engine as a job runs it."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from solver.core.arrays import Mask
from solver.core.job import Job
from solver.errors import InputError
from solver.tours.frontier.census import Census
from solver.tours.frontier.limits import TooWide

SWEEPING = "sweeping along the frontier"


def tours(census: Census, job: Job) -> Iterator[Mask]:
    """If this raises `TooWide`, it does so before the first tour."""
    job.built(SWEEPING)
    if job.options.sample or job.options.seed is not None:
        found = census.tours(Random(job.options.seed))
    elif job.limit == 1:
        found = iter([] if (tour := census.find()) is None else [tour])
    else:
        found = census.tours()
    for tour in found:
        _credit(census, job)
        yield tour
    _credit(census, job)


def count(census: Census, job: Job) -> int:
    job.built(SWEEPING)
    number = census.count()
    _credit(census, job)
    return number


@contextmanager
def refusing_wide(job: Job) -> Iterator[None]:
    """For a job that no other engine may take over."""
    try:
        yield
    except TooWide:
        advice = "--seed varies the solution of another engine" if job.options.sample else "try without --engine"
        raise InputError(f"this is too wide for the frontier engine; {advice}") from None


def _credit(census: Census, job: Job) -> None:
    job.engine = "frontier"
    job.stats |= census.statistics
