"""The Python API. docs/python.md shows it in use. The keyword arguments are the fields of `solver.settings.Options`."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from solver.core.lifeline import is_in_worker
from solver.core.options import described, refuse_others
from solver.core.options import given as given_options
from solver.core.puzzle import Instance
from solver.core.recipe import Recipe
from solver.core.source import Source
from solver.errors import GaveUp, InputError, Stopped
from solver.output.result import Count, Result
from solver.reading.load import Input, load
from solver.settings import PUZZLE_OPTIONS, Options
from solver.solving import catalogue, commands, limits, many, pipeline
from solver.solving.encodings import language_of
from solver.solving.limits import Limits
from solver.solving.many import NamedOutput
from solver.solving.plan import Plan, plan

if TYPE_CHECKING:
    from solver.output.advice import Advice
    from solver.output.book import Book, Generated

R = TypeVar("R")
Given = Input | Result | None  # Rules that need no instance take None.
Work = Callable[[Plan], Iterable[Any]]

PICTURE_SUFFIXES = ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff"
MOST_BRIEF_SOLUTIONS = 10  # A call that asks for more runs in a worker.
MOST_BRIEF_NUMPY_CELLS = 16_000_000  # These take the numpy engine about a second.


def read(given: Given = None, **keywords: Any) -> Result:
    """Read a puzzle without solving it, in order to draw it, save it, or hand it to the other functions."""
    options = _options("draw", keywords)
    if _is_read_under_limits(given, options):
        return Result(_limited(given, options, lambda instance: instance), "unsolved")
    return Result(_read(given, options), "unsolved")


def solve(given: Given = None, **keywords: Any) -> Result:
    """Find one checked answer. Without one, the status is `impossible`, or `unknown` if time or memory ran out."""
    [result] = solutions(given, 1, **keywords)
    return result


def solutions(given: Given = None, limit: int = 0, **keywords: Any) -> Iterator[Result]:
    """Yield up to `limit` answers (0 is all) as they are found. The last result may be `impossible` or `unknown`."""
    instance = Instance(os.fspath(given) if isinstance(given, os.PathLike) else "<unread>", catalogue.UNREAD, None)
    try:
        outputs = _run(given, _options("solve", keywords), limit, _results_without_problem)
        instance = next(outputs)
        for result in outputs:
            yield replace(result, instance=instance._replace(reading=result.reading))
    except Stopped as stop:
        yield pipeline.after(stop) or Result(instance, "unknown", stats=stop.stats, message=stop.message)


def count(given: Given = None, limit: int = 0, **keywords: Any) -> Count:
    """Count the solutions, up to `limit` (0 is no limit)."""
    _, counted = _run(given, _options("count", keywords), limit, _counted)
    return cast("Count", counted)


def check(given: Given, **keywords: Any) -> "Advice":
    """Say whether a player's drawing solves the puzzle, and if not, what its first fault is."""
    return _advice("check", given, keywords)


def hint(given: Given, **keywords: Any) -> "Advice":
    """Give the easiest next deduction, or name the fewest marks that the player must rub out."""
    return _advice("hint", given, keywords)


def explain(given: Given = None, **keywords: Any) -> "Advice":
    """Say how hard a puzzle is, why it is impossible and how to mend it, or where two of its solutions differ."""
    return _advice("explain", given, keywords)


def check_model(given: Given, output: str, **keywords: Any) -> list[Result]:
    """Read the answers in what stock clingo or a DIMACS solver printed, and check each of them."""
    from solver.solving import exchange

    return _limited(
        given, _options("check --model", keywords), lambda instance: list(exchange.read_models(instance, output))
    )


def export(given: Given = None, to: str = "facts", **keywords: Any) -> str:
    """Write the puzzle's `facts`, a whole program for stock clingo (`lp`), or a whole CNF (`dimacs`)."""
    from solver.solving import exchange

    options = _options("export", keywords)
    return _limited(given, options, lambda instance: exchange.export(instance, options, to))


def generate(puzzle: Any, width: int = 0, height: int = 0, seed: int = 0, **keywords: Any) -> "Generated":
    """Make a new puzzle, which is the same for the same arguments. The keywords are the fields of `Recipe`."""
    from solver.solving import generating

    allowed = _limits_among(keywords)
    return generating.one(Recipe(puzzle, width, height, seed, **keywords), allowed)


def booklet(
    puzzle: Any, width: int = 0, height: int = 0, seed: int = 0, *, count: int, **keywords: Any
) -> "Book[Generated]":
    """Make a list of different new puzzles, whose `save` writes a PDF or a folder.

    The keywords are those of `generate`. If not all the puzzles can be made, the error or the KeyboardInterrupt holds
    the others in its attribute `finished`.
    """
    from solver.solving import generating

    allowed = _limits_among(keywords)
    finished, failures = generating.book(Recipe(puzzle, width, height, seed, **keywords), count, allowed)
    if failures:
        vars(failures[-1])["finished"] = finished
        raise failures[-1]
    return finished


def each(function: Callable[..., Any], *given: Input, jobs: int = 0, **keywords: Any) -> Iterator[NamedOutput[Any]]:
    """Call one of the functions above on every puzzle of some files or folders, on all cores or on `jobs` of them.

    This yields each puzzle's name with what the function returned, in order and as soon as that is known. If the
    function raised a `SolveError`, that stands in place of the value, and the other puzzles go on.
    """
    from solver.reading.folders import puzzle_files

    if not isinstance(jobs, int) or jobs < 0:
        raise InputError("the number of jobs cannot be negative; 0 means one for each core")
    parameters = signature(function).parameters.keys() - described(Options)
    options = Options(**{name: value for name, value in keywords.items() if name not in parameters})
    inputs: list[Input] = []
    for one in given:
        if isinstance(one, list | tuple) and any(
            isinstance(item, os.PathLike) or os.path.isfile(str(item)) for item in one
        ):
            raise InputError("a list is the rows of one grid; give several files one by one, as in each(solve, *files)")
        inputs += map(Path, puzzle_files(one)) if isinstance(one, str | os.PathLike) and os.path.isdir(one) else [one]
    # The worker is held to the limits from outside, so the function needs no worker of its own.
    keywords = {name: value for name, value in keywords.items() if name not in ("time_limit", "memory_limit")}

    def work(source: Source, shared: Options) -> Iterable[Any]:
        value = function(source, **keywords | ({"puzzle": shared.puzzle} if shared.puzzle else {}))
        return value if isinstance(value, Iterator) else [value]

    names = [_name_of(one) for one in inputs]
    return many.each(work, names, lambda index: load(inputs[index], options.array), options, jobs)


def _name_of(given: Input) -> str:
    is_one_line = isinstance(given, os.PathLike) or (isinstance(given, str) and "\n" not in given)
    return str(given) if is_one_line else "<text>" if isinstance(given, str) else "<array>"


def _limits_among(keywords: dict[str, Any]) -> Limits:
    """Remove the limits from the keywords, and return them."""
    return Limits.of(Options(**{name: keywords.pop(name, None) for name in ("time_limit", "memory_limit")}))


def _options(command: str, keywords: dict[str, Any]) -> Options:
    options = Options(**keywords)
    refuse_others(options, command)
    for name in {"title", "paper", "per_page", "answers", "example"}.intersection(keywords):
        raise InputError(f"{name} belongs to a booklet; give it to `save`")
    return options


def _input(given: Given, options: Options) -> Input | Result:
    if given is not None:
        return given
    if language_of(options.puzzle) != ".lp":
        raise InputError("give a puzzle: a path, a text or an array")
    return Path(options.puzzle)


def _advice(command: str, given: Given, keywords: dict[str, Any]) -> "Advice":
    options = _options(command, keywords)

    def advised(instance: Instance) -> Any:
        played = instance if command == "explain" or options.drawing is not None else catalogue.with_drawing(instance)
        return commands.advise(command, played, options)

    try:
        advice: Advice = _limited(given, options, advised)
    except Stopped as stop:
        if not stop.draft:
            raise
        advice = stop.draft
    return advice


def _limited(given: Given, options: Options, work: Callable[[Instance], R]) -> R:
    [value] = _in_a_worker(lambda: [work(_read(given, options))], options)
    return value


def _in_a_worker(work: Callable[[], Iterable[R]], options: Options) -> Iterable[R]:
    """Under `each` we are in a worker already, and only a limit of this call's own needs another."""
    if is_in_worker() and not (options.time_limit or options.memory_limit):
        return work()
    return limits.stream(work, Limits.of(options))


def _read(given: Given, options: Options) -> Instance:
    one_of_many = isinstance(given, str) and many.puzzle_named_with_line(given, options)
    return many.read(one_of_many or _input(given, options), options)


def _is_read_under_limits(given: Given, options: Options) -> bool:
    """A huge file takes seconds to read, a logic program may ground for ever, and a photograph is read by solving."""
    if isinstance(given, Result):
        return False
    if options.time_limit or options.memory_limit or options.constraints:
        return True
    if ".lp" in map(language_of, (given, options.puzzle, options.encoding)):
        return True
    if isinstance(given, str) and Source("", given).is_logic:
        return True
    is_picture = isinstance(given, str | os.PathLike) and os.fspath(given).lower().endswith(PICTURE_SUFFIXES)
    return bool(is_picture and options.puzzle and catalogue.puzzle_named(options.puzzle).pencil)


def _run(given: Given, options: Options, limit: int, work: Work) -> Iterator[Any]:
    """Yield the instance, and then whatever some work makes of its plan.

    Brief work is done in this process. All other work is done in a worker, which a limit or Ctrl-C can kill.
    """
    if _is_read_under_limits(given, options):
        if options.puzzle in catalogue.NAMES:  # Then each fork inherits the rules, and need not read them.
            catalogue.puzzle_named(options.puzzle)

        def read_and_work() -> Iterator[Any]:
            yield (instance := _read(given, options))
            yield from work(plan(instance, options, limit))

        yield from _in_a_worker(read_and_work, options)
        return
    planned = plan(_read(given, options), options, limit)
    yield planned.instance
    if (outputs := _if_brief(planned, work)) is not None:
        yield from outputs
        return
    yield from _in_a_worker(lambda: work(plan(planned.instance, options, limit)), options)


def _if_brief(planned: Plan, work: Work) -> list[Any] | None:
    """Do the work in this process, or return None if it is not brief or turns out not to be."""
    is_few = 0 < planned.job.limit <= MOST_BRIEF_SOLUTIONS
    if is_in_worker() or not _may_be_brief(planned) or not (is_few or work is _counted):
        return None
    # Most puzzles that are counted without a limit have just one solution, so a count up to two is tried first.
    brief = planned._replace(job=replace(planned.job, brief=True, limit=planned.job.limit if is_few else 2))
    with suppress(GaveUp):
        outputs = limits.in_this_process(lambda: list(work(brief)))
        return outputs if is_few or outputs[0].exact else None
    return None


def _may_be_brief(planned: Plan) -> bool:
    """Whether the work needs no worker: it has no limit to enforce, its grounding is small, and Ctrl-C can end it."""
    instance, engine, job = planned
    harmless = {"puzzle", "array", "engine", "seed", *PUZZLE_OPTIONS}
    if given_options(job.options).keys() - harmless:
        return False
    if engine.name == "numpy":
        return instance.cells <= MOST_BRIEF_NUMPY_CELLS
    return job.options.engine in ("auto", "clingo") and instance.puzzle.brief(instance.problem)


def _counted(planned: Plan) -> list[Count]:
    return [pipeline.count(planned)]


def _results_without_problem(planned: Plan) -> Iterator[Result]:
    """The problem is here already, and need not come back from the worker with every answer."""
    for result in pipeline.results(planned):
        yield replace(result, instance=Instance("", catalogue.UNREAD, None, result.reading))
