"""Keeps solving away from the screen.

Each piece of work gets a process, since a solver may hold the GIL for ever, and a thread that waits for it.
"""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from typing import TypeVar

from solver.errors import SolveError
from solver.solving import limits
from solver.solving.worker import start_method

T = TypeVar("T")

PATIENCE = 0.15  # seconds before the user is told that there is work under way


class _Stale(Exception):
    """Nobody waits for this work any more."""


class Background:
    def __init__(self, bounds: limits.Limits, post: Callable[[Callable[[], None]], object]) -> None:
        """`post` has a function called on the screen's thread."""
        self._bounds, self._post = bounds, post
        self._wanted: dict[str, threading.Thread] = {}  # by topic
        self._threads: list[threading.Thread] = []
        if start_method() != "fork" and sys.platform != "win32":
            resource_tracker.ensure_running()  # it needs the real standard error, which Textual is about to replace

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def start(
        self,
        topic: str,
        work: Callable[[], T],
        done: Callable[[T | SolveError], None],
        waiting: Callable[[int], None] = lambda seconds: None,
    ) -> None:
        """Any earlier work on the topic is stopped, and nothing more is heard of it."""
        told = -1

        def wanted() -> bool:
            return self._wanted.get(topic) is thread

        def watch(_: int, seconds: float, activity: str) -> None:
            nonlocal told
            if not wanted():
                raise _Stale
            if seconds > PATIENCE and int(seconds) > told:
                told = int(seconds)
                self._post(lambda: waiting(told) if wanted() else None)

        def deliver(outcome: T | SolveError) -> None:
            if wanted():
                self.stop(topic)
                done(outcome)

        def run() -> None:
            with suppress(_Stale):
                outcome = self._outcome(work, watch)
                self._post(lambda: deliver(outcome))

        thread = self._wanted[topic] = threading.Thread(target=run, daemon=True)
        self._threads = [*(other for other in self._threads if other.is_alive()), thread]
        thread.start()

    def stop(self, topic: str) -> None:
        self._wanted.pop(topic, None)

    def close(self) -> None:
        self._wanted.clear()
        for thread in self._threads:
            thread.join()

    def _outcome(self, work: Callable[[], T], watch: limits.Watcher) -> T | SolveError:
        watch(0, 0, "")  # in a burst of edits, most are stale before they start
        try:
            return limits.call(work, self._bounds, watch)
        except SolveError as error:
            return error
        except OSError as error:
            return SolveError(f"cannot start the solver: {error.strerror}")
