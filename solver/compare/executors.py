"""Where runs are made: on this machine, a thread watching each, or on a Dask cluster."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from importlib.util import find_spec

from solver.core.imports import deferred_imports
from solver.errors import InputError

with deferred_imports():
    from distributed import Client, Event

# An executor, and what its work asks to learn that it is no longer wanted.
Pool = tuple[Executor, Callable[[], bool]]


@contextmanager
def threads(jobs: int) -> Iterator[Pool]:
    if jobs < 0:
        raise InputError("the number of jobs cannot be negative; 0 means one for each core")
    cancel, executor = threading.Event(), ThreadPoolExecutor(jobs or os.cpu_count())
    try:
        yield executor, cancel.is_set
    finally:
        cancel.set()
        executor.shutdown(cancel_futures=True)


@contextmanager
def cluster(scheduler: str) -> Iterator[Pool]:
    if not find_spec("distributed"):
        raise InputError('a cluster needs Dask; in the project folder, run: pip install ".[cluster]"')
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler: {error}") from None
    with client:
        if not client.nthreads():  # workers may still be in a queue, so this is no error
            advice = f"start one with `dask worker {scheduler}`"
            print(f"The scheduler has no worker yet; {advice}. Waiting.", file=sys.stderr, flush=True)
        name = f"solve-{os.urandom(8).hex()}"
        try:
            yield client.get_executor(pure=False), lambda: bool(Event(name).is_set())
        except BaseException:
            Event(name, client).set()
            raise
