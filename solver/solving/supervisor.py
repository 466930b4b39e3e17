"""Hands items to workers, holds each worker to the limits, and puts what they send back in the order of the items."""

import selectors
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from solver.errors import Stopped
from solver.settings import Options
from solver.solving import machine
from solver.solving.worker import Usage, Work, Worker

TICK = 0.05  # The clock and the memory are looked at after so many seconds.
LONGEST_NAP = 0.02  # While items are done in quick succession, their messages may pile up for so many seconds.
BATCH_SECONDS = 0.1  # A worker gets as many items at once as take about so long.
MOST_IN_A_BATCH = 256
MOST_ITEMS_AHEAD = 10_000  # So many may be done while an earlier item still holds up their outputs.
MOST_OUTPUTS_AHEAD = 1000  # A worker whose item has so many outputs waiting is made to wait too.
SECONDS_TO_HAND_IN = 0.5  # Work that has a draft gets these on top, since it may be about to end with a better one.
DEFAULT_MEMORY_SHARE = 0.5  # Unless a limit is given, the workers together get this much of the machine's memory.

# It is called at least every tick, for the earliest item that is not done: with its index, its seconds so far and its
# latest activity. It may raise an exception to end all the work.
Watcher = Callable[[int, float, str], None]


class Limits(NamedTuple):
    """What the work on one item may use. A limit of 0 is none. For memory, None is the default limit."""

    seconds: float | None = None
    mebibytes: float | None = None
    overtime: float = 0  # Work that stops by itself at the limit gets these further seconds to do so.
    processor_time: bool = False  # If set, the time in which a worker waits for a free core does not count.

    @classmethod
    def of(cls, options: Options) -> "Limits":
        return cls(options.time_limit, options.memory_limit)

    def at_least(self, seconds: float, mebibytes: float = 0) -> "Limits":
        """Limits for work of our own beside the user's, which need not hurry because theirs must."""
        return self._replace(
            seconds=self.seconds and max(self.seconds, seconds),
            mebibytes=self.mebibytes and max(self.mebibytes, mebibytes),
        )


@dataclass(eq=False)
class _Task:
    """One item, and what its worker has said of it so far."""

    index: int
    item: Any
    outputs: deque[Any] = field(default_factory=deque)  # These have not been handed on yet.
    is_done: bool = False
    activity: str = ""
    measured: dict[str, float] = field(default_factory=dict)
    draft: Any = None

    @property
    def during(self) -> str:
        """The end of a message that says why the work was stopped."""
        return f" ({self.activity})" if self.activity else ""


class _Shift:
    """A worker, the tasks that it has yet to finish, and what it has used for the first of them."""

    def __init__(self, work: Work, tasks: list[_Task]) -> None:
        self.worker = Worker(work, [task.item for task in tasks])
        self.tasks = deque(tasks)
        self._batch_size, self._batch_began = len(tasks), time.monotonic()
        self._seconds_per_task = self.mebibytes = 0.0
        self._at_start: Usage | None = None  # This stays None until the worker has started up.
        self._begin_task(0)

    def _begin_task(self, processor_seconds: float) -> None:
        self._began = self._looked = time.monotonic()
        self._processor_before = self._processor_now = processor_seconds
        self._slept = 0.0

    def give(self, tasks: list[_Task]) -> None:
        self.worker.give([task.item for task in tasks])
        self.tasks += tasks
        self._batch_size, self._batch_began = len(tasks), time.monotonic()
        self._begin_task(self._processor_before)

    @property
    def next_batch_size(self) -> int:
        """It is at most twice the last, since the items so far may have been the easy ones."""
        fitting = int(BATCH_SECONDS / max(self._seconds_per_task, 1e-6))
        return max(1, min(fitting, 2 * self._batch_size, MOST_IN_A_BATCH))

    @property
    def seconds_of_work_left(self) -> float:
        """An estimate from the previous batch, without the current task."""
        return self._seconds_per_task * (len(self.tasks) - 1)

    def listen(self) -> None:
        for kind, value in self.worker.receive():
            task = self.tasks[0]
            match kind:
                case "ready":
                    self._at_start = value
                    self._begin_task(value.processor_seconds)
                case "output":
                    task.outputs.append(value)
                case "draft":
                    task.draft = value
                case "activity":
                    task.activity = value[0]
                    task.measured |= value[1]
                case "done":
                    error, processor_seconds = value
                    task.outputs += [error] if error else []
                    self.tasks.popleft().is_done = True
                    self._begin_task(processor_seconds)
        if not self.tasks:
            self._seconds_per_task = (time.monotonic() - self._batch_began) / self._batch_size

    def measure(self) -> None:
        """Not in a task's first tick, so that small work is done before psutil would have loaded."""
        if self._at_start and (interval := time.monotonic() - self._looked) >= TICK:
            usage, self._looked = self.worker.usage(), time.monotonic()
            if usage.is_asleep and usage.processor_seconds <= self._processor_now:
                self._slept += interval
            self._processor_now = max(usage.processor_seconds, self._processor_now)
            self.mebibytes = usage.mebibytes - self._at_start.mebibytes  # A fork begins with all that its parent has.

    def seconds(self, processor_time: bool = False) -> float:
        """The time of the current task. Processor time includes sleep, or work that hangs would never be ended."""
        if processor_time:
            return self._processor_now - self._processor_before + self._slept
        return time.monotonic() - self._began if self._at_start else 0

    def excuse(self, seconds: float) -> None:
        """Leave out some time in which the worker was held up through no fault of its own."""
        self._began += seconds
        self._looked += seconds


class Supervisor:
    def __init__(self, work: Work, items: Iterable[Any], limits: Limits, watch: Watcher | None, jobs: int) -> None:
        self._work, self._limits, self._watch, self._jobs = work, limits, watch, jobs
        # A single worker gets a list all at once, so that a fork can inherit items that cannot be pickled.
        self._first_batch_size = len(items) if jobs == 1 and isinstance(items, Sequence) else 1
        self._new = (_Task(index, item) for index, item in enumerate(items))
        self._returned: list[_Task] = []  # Their worker was killed before it had done them.
        self._open: deque[_Task] = deque()  # These are all the tasks that were begun and are not yet handed on.
        self._shifts: list[_Shift] = []

    def outputs(self) -> Iterator[tuple[Any, Any]]:
        """Each item with each of its outputs. When this ends or is closed, no worker is left."""
        try:
            self._assign()
            while self._open:
                self._listen()
                self._enforce_limits()
                self._assign()
                yield from self._hand_on()
                if not self._open:
                    self._assign()
                self._report()
        except KeyboardInterrupt as interrupt:
            vars(interrupt)["draft"] = self._open[0].draft if self._open else None
            raise
        finally:
            for shift in self._shifts:
                shift.worker.kill()

    @property
    def _busy(self) -> list[_Shift]:
        return [shift for shift in self._shifts if shift.tasks]

    def _assign(self) -> None:
        """Give work to each idle worker, and start one more if there is a core and work for it."""
        for shift in self._shifts:
            if not shift.tasks and (tasks := self._take(shift.next_batch_size)):
                shift.give(tasks)
        if len(self._shifts) < self._jobs and (tasks := self._take(self._first_batch_size)):
            self._shifts.append(_Shift(self._work, tasks))

    def _take(self, number: int) -> list[_Task]:
        if self._returned:
            tasks, self._returned = self._returned[:number], self._returned[number:]
            return tasks
        tasks = list(islice(self._new, number)) if len(self._open) < MOST_ITEMS_AHEAD else []
        self._open += tasks
        return tasks

    def _listen(self) -> None:
        """Wait for up to a tick, and take in what the workers have sent."""
        began = time.monotonic()
        held = [shift for shift in self._busy if len(shift.tasks[0].outputs) >= MOST_OUTPUTS_AHEAD]
        held = [] if self._returned else held  # The earliest item may be waiting for one of these workers.
        # To wake for each message would take a good part of the time of a Sudoku.
        if nap := min((shift.seconds_of_work_left / 2 for shift in self._busy), default=0):
            time.sleep(min(nap, LONGEST_NAP))
        with selectors.DefaultSelector() as selector:
            for shift in self._busy:
                if shift not in held:
                    selector.register(shift.worker, selectors.EVENT_READ, shift)
            ready = selector.select(TICK)
        for shift in (key.data for key, _ in ready):
            try:
                shift.listen()
            except EOFError:
                self._dismiss(shift, shift.worker.cause_of_death(shift.tasks[0].during))
        for shift in held:
            shift.excuse(time.monotonic() - began)

    def _enforce_limits(self) -> None:
        seconds, mebibytes, overtime, processor_time = self._limits
        for shift in self._busy:
            if mebibytes != 0 or processor_time:
                shift.measure()
            task = shift.tasks[0]
            extra = overtime + SECONDS_TO_HAND_IN * (task.draft is not None)
            if seconds and shift.seconds(processor_time) > seconds + extra:
                message = f"unknown: the time limit of {seconds:g} s ran out{task.during}"
                self._dismiss(shift, Stopped("timeout", message))
            elif mebibytes and shift.mebibytes > mebibytes:
                self._dismiss(shift, _out_of_memory(mebibytes, task))
        if mebibytes is None and (used := sum(shift.mebibytes for shift in self._busy)):
            most = int(machine.memory() * DEFAULT_MEMORY_SHARE) >> 20
            if used > most:
                self._make_room(most)

    def _make_room(self, most: float) -> None:
        """An item fails only if it needs too much memory alone. Until then, the latest item is put off."""
        latest = max(self._busy, key=lambda shift: shift.tasks[0].index)
        if len(self._busy) == 1:
            self._dismiss(latest, _out_of_memory(most, latest.tasks[0]))
        else:
            self._jobs = len(self._busy) - 1
            latest.tasks[0].outputs.clear()
            for shift in [latest, *(shift for shift in self._shifts if not shift.tasks)]:
                self._dismiss(shift)

    def _dismiss(self, shift: _Shift, stop: Stopped | None = None) -> None:
        """Kill a worker. With `stop`, that is the end of its current task. Other workers will take the rest."""
        shift.worker.kill()
        self._shifts.remove(shift)
        if stop:
            task = shift.tasks.popleft()
            stop.stats, stop.draft, task.is_done = task.measured, task.draft, True
            task.outputs.append(stop)
        self._returned = sorted([*self._returned, *shift.tasks], key=lambda task: task.index)

    def _hand_on(self) -> Iterator[tuple[Any, Any]]:
        while self._open:
            task = self._open[0]
            while task.outputs:
                handed_on = time.monotonic()
                yield task.item, task.outputs.popleft()
                if (pause := time.monotonic() - handed_on - TICK) > 0:  # The reader may be a pager.
                    for shift in self._shifts:
                        shift.excuse(pause)
            if not task.is_done:
                return
            self._open.popleft()

    def _report(self) -> None:
        if self._watch and self._open:
            task = self._open[0]
            seconds = sum(shift.seconds() for shift in self._busy if shift.tasks[0] is task)
            self._watch(task.index, seconds, task.activity)


def _out_of_memory(most: float, task: _Task) -> Stopped:
    return Stopped("memory", f"unknown: out of memory at the limit of {most:g} MiB{task.during}")
