"""The Python API. docs/python.md shows it in use."""

import os
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from solver.core.job import Job, plan
from solver.core.puzzle import Recipe
from solver.errors import Stopped
from solver.output.result import Result
from solver.reading.load import Input
from solver.settings import Options
from solver.solving import commands, worker
from solver.solving.catalogue import Instance
from solver.solving.commands import Count
from solver.solving.worker import Limits

if TYPE_CHECKING:
    from solver.output.advice import Advice

R = TypeVar("R")
Given = Input | Result

GAME_SIZED = 400  # cells; such a puzzle is solved sooner than a process is forked


def read(given: Given, **keywords: Any) -> Result:
    """The puzzle unsolved, to draw, to save, or to hand to the other functions."""
    with worker.forking:
        return Result(commands.read(given, Options(**keywords)), "unsolved")


def solve(given: Given, **keywords: Any) -> Result:
    """One checked answer, or the status `impossible`, or `unknown` if time or memory ran out."""
    [result] = solutions(given, 1, **keywords)
    return result


def solutions(given: Given, limit: int = 0, **keywords: Any) -> Iterator[Result]:
    """Up to `limit` answers (0 is all) as they are found. The last result may be `impossible` or `unknown`."""
    options = Options(**keywords)
    instance = Instance(os.fspath(given) if isinstance(given, os.PathLike) else "<unread>", "", None)
    try:
        instance, job, limits = _read_in_time(given, options)
        if limit == 1 and _is_brief(instance, job):
            with worker.forking:
                [result] = commands.solutions(instance, options, limit)
            yield result
            return
        yield from worker.stream(lambda: commands.solutions(instance, options, limit), limits)
    except Stopped as stop:
        yield Result(instance, "unknown", message=stop.message)


def count(given: Given, limit: int = 0, **keywords: Any) -> Count:
    """How many solutions there are, up to `limit` (0 is no limit)."""
    options = Options(**keywords)
    instance, job, limits = _read_in_time(given, options)
    if 0 < limit <= 10 and _is_brief(instance, job):
        with worker.forking:
            return commands.count(instance, options, limit)
    return worker.call(lambda: commands.count(instance, options, limit), limits)


def check(given: Given, **keywords: Any) -> "Advice":
    """Whether the path that is drawn on a board solves it, and if not, its first fault."""
    return _limited(given, Options(**keywords), lambda instance: commands.advise("check", instance))


def check_model(given: Given, output: str, **keywords: Any) -> list[Result]:
    """The checked answers in what stock clingo or a DIMACS solver printed."""
    from solver.solving.exchange import read_models

    return _limited(given, Options(**keywords), lambda instance: list(read_models(instance, output)))


def hint(given: Given, **keywords: Any) -> "Advice":
    """One more step that every solution has, or the fewest drawn steps to rub out."""
    return _limited(given, Options(**keywords), lambda instance: commands.advise("hint", instance))


def explain(given: Given, **keywords: Any) -> "Advice":
    """Why a board is impossible and how to mend it, or where two of its solutions differ."""
    return _limited(given, Options(**keywords), lambda instance: commands.advise("explain", instance))


def export(given: Given, to: str = "facts", **keywords: Any) -> str:
    """The `facts`, a whole program for stock clingo (`lp`), or a whole CNF (`dimacs`)."""
    from solver.solving import exchange

    options = Options(**keywords)
    return _limited(given, options, lambda instance: exchange.export(instance, options, to))


def generate(
    puzzle: str,
    width: int,
    height: int,
    seed: int = 0,
    *,
    walls: float | None = None,
    difficulty: str | None = None,
    density: float | None = None,
    time_limit: float | None = None,
) -> Result:
    """A new puzzle, the same for the same arguments. `str()` of it is its text."""
    recipe = Recipe(puzzle, width, height, seed, walls, difficulty, density)
    return worker.call(lambda: commands.generate(recipe), Limits(time_limit))


def _limited(given: Given, options: Options, work: Callable[[Instance], R]) -> R:
    return worker.call(lambda: work(commands.read(given, options)), Limits(options.time_limit))


def _read_in_time(given: Given, options: Options) -> tuple[Instance, Job, Limits]:
    """The parsed puzzle, its first job, and the time that is left. The engine is imported here, not in every fork."""
    started = time.monotonic()
    if options.time_limit and not isinstance(given, Result):  # reading a huge file takes seconds
        instance = _limited(given, options, lambda instance: instance)
    else:
        with worker.forking:
            instance = commands.read(given, options)
    with worker.forking:
        job = plan(instance, options)[0]
        job.load_engine()
    if not options.time_limit:
        return instance, job, Limits()
    return instance, job, Limits(options.time_limit, spent=time.monotonic() - started)


def _is_brief(instance: Instance, job: Job) -> bool:
    options = job.options
    if options.time_limit or options.cross_check:
        return False
    automatic = options.engine == "auto" and options.encoding is None and not job.custom and not options.clingo_options
    return job.engine == "numpy" or (automatic and instance.puzzle.cells(instance.problem) <= GAME_SIZED)
