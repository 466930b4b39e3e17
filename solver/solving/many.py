"""Does one piece of work on every puzzle of some files, on several cores. A file may hold many puzzles."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from solver.core.puzzle import Instance
from solver.core.source import Source
from solver.errors import InputError, SolveError
from solver.reading.load import load_file
from solver.settings import Options
from solver.solving import catalogue, limits
from solver.solving.encodings import language_of

R = TypeVar("R")

# It is told how many puzzles are done, the name of the next one, and what is being done to that.
Watcher = Callable[[int, str, str], None]


class NamedOutput(NamedTuple, Generic[R]):
    """One output of the work on a puzzle, or the error that ended it."""

    name: str  # It is the file's, and for one of several puzzles in a file it ends in the line, as in many.sdm:3.
    value: R | SolveError


class _FileOfMany(NamedTuple):
    """A worker has found several puzzles in a file. It hands the file back, so that all workers can share them."""

    source: Source


def each(
    work: Callable[[Source, Options], Iterable[R]],
    names: Sequence[str],
    load: Callable[[int], Source],
    options: Options,
    jobs: int = 0,
    watch: Watcher = lambda done, name, activity: None,
    on_file_of_many: Callable[[], None] = lambda: None,
) -> Generator[NamedOutput[R], None, None]:
    """The outcomes, in the order of the puzzles. The limits of the options hold for each puzzle.

    `load` is called in a worker, with the index of a name, because a file may be too large for the limits.
    """
    allowed, puzzles_done = limits.Limits.of(options), 0

    def work_on_file(index: int) -> Iterable[R | _FileOfMany]:
        source = load(index)
        first = next(catalogue.puzzles_in(source, options))
        return (
            [_FileOfMany(Source(source.name, source.text))]
            if first is not source and first.line
            else work(first, options)
        )

    def outcomes_within(source: Source) -> Iterator[NamedOutput[R]]:
        nonlocal puzzles_done
        done_before, latest_name = puzzles_done, source.name
        # Each worker reads a rules file just once, so that it can also ground the rules just once.
        shared_options = cache(lambda: with_rules_read(options))
        faults: list[InputError] = []

        def parts() -> Iterator[Source]:
            try:
                yield from catalogue.puzzles_in(source, options)
            except InputError as error:  # The rest of the file is lost, but the puzzles before it are still done.
                faults.append(error)

        outputs = limits.each(
            lambda part: work(part, shared_options()),
            parts(),
            allowed,
            lambda index, _, activity: watch(done_before + index, source.name, activity),
            jobs,
        )
        with closing(outputs):
            for part, value in outputs:
                puzzles_done += part.label != latest_name
                yield NamedOutput(latest_name := part.label, value)
        yield from (NamedOutput(source.name, fault) for fault in faults)

    def outcomes_from(first: int) -> Generator[NamedOutput[R], None, int]:
        """Go as far as the next file of many and through it. Return the index of the file after that."""
        nonlocal puzzles_done
        done_before = puzzles_done
        outputs = limits.each(
            work_on_file,
            range(first, len(names)),
            allowed,
            lambda index, _, activity: watch(done_before + index, names[first + index], activity),
            jobs,
        )
        with closing(outputs):
            for index, value in outputs:
                if isinstance(value, _FileOfMany):
                    outputs.close()  # Nobody would hold these workers to their limits in the meantime.
                    on_file_of_many()
                    puzzles_done += index - first
                    yield from outcomes_within(value.source)
                    return index + 1
                yield NamedOutput(names[index], value)
        return len(names)

    following = 0
    while following < len(names):
        following = yield from outcomes_from(following)


def puzzle_named_with_line(name: str, options: Options) -> Source | None:
    """The puzzle that a name such as many.sdm:3 stands for. Any other name gives None."""
    file, _, line = name.rpartition(":")
    if not (line.isdecimal() and len(line) < 10 and os.path.isfile(file)) or os.path.lexists(name):
        return None
    for part in catalogue.puzzles_in(load_file(file, options.array), options):
        if part.line == int(line):
            return part
    raise InputError("no puzzle of several begins at this line", file, int(line))


def read(given: Any, options: Options, alone: bool = True) -> Instance:
    """Read a puzzle as `catalogue.read` does. One of several in a file is named with its line."""
    instance = catalogue.read(given, options, alone)
    return instance._replace(file=given.label) if isinstance(given, Source) and given.line else instance


def with_rules_read(options: Options) -> Options:
    """Put the puzzle in place of the name of its rules file, so that the file is read once for many instances."""
    is_rules_file = language_of(options.puzzle) == ".lp"
    return replace(options, puzzle=catalogue.puzzle_named(options.puzzle)) if is_rules_file else options
