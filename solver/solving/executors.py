"""Spreads runs over this machine, with a thread that watches each, or over a Dask cluster."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from typing import TypeVar

from solver.core.progress import tell
from solver.errors import InputError
from solver.solving.children import OUR_THREADS
from solver.solving.machine import cores

T = TypeVar("T")
R = TypeVar("R")

POLL_SECONDS = 0.25  # After so many seconds, we look again whether work is done or still wanted.
# A pool is an executor, and a function that tells its work when that is no longer wanted.
Pool = tuple[Executor, Callable[[], bool]]


class Cancelled(Exception):
    pass


def finished(
    work: Callable[[T, Callable[..., None]], R],
    items: Sequence[T],
    jobs: int,
    scheduler: str | None,
    progress: Callable[[int, int], None],
) -> Iterator[R]:
    """Yield what comes of each item, as it is done. The work gets a watcher for its limits, which ends it on Ctrl-C."""
    with _cluster(scheduler) if scheduler else _threads(jobs) as (executor, cancelled):
        pending = {executor.submit(_watched, partial(work, item), cancelled) for item in items}
        while pending:
            progress(len(items) - len(pending), len(items))
            done, pending = wait(pending, POLL_SECONDS, FIRST_COMPLETED)
            yield from (future.result() for future in done)


def _watched(work: Callable[[Callable[..., None]], R], cancelled: Callable[[], bool]) -> R:
    asked = 0.0

    def watch(*_: object) -> None:
        nonlocal asked
        if time.monotonic() - asked > POLL_SECONDS:  # On a cluster, each question takes a trip to the scheduler.
            asked = time.monotonic()
            if cancelled():
                raise Cancelled

    return work(watch)


@contextmanager
def _threads(jobs: int) -> Iterator[Pool]:
    if jobs < 0:
        raise InputError("the number of jobs cannot be negative; 0 means one for each core")
    cancel, executor = threading.Event(), ThreadPoolExecutor(jobs or cores(), OUR_THREADS)
    try:
        yield executor, cancel.is_set
    finally:
        cancel.set()
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(scheduler: str) -> Iterator[Pool]:
    if not find_spec("distributed"):
        raise InputError('a cluster needs Dask; in the project folder, run: pip install ".[cluster]"')
    from distributed import Client, Event

    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler: {error}") from None
    with client:
        if not client.nthreads():  # Workers may still be waiting in a batch queue, so this is no error.
            advice = f"start one with `dask worker {scheduler}`"
            tell(f"The scheduler has no worker yet; {advice}. Waiting.")
        name = f"solve-{os.urandom(8).hex()}"
        try:
            yield client.get_executor(pure=False), lambda: bool(Event(name).is_set())
        except BaseException:
            Event(name, client).set()
            raise
