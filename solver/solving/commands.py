"""Each command as plain work in this process. The Python API and the command line run these under limits."""

import json
import time
from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.core import progress
from solver.core.puzzle import Recipe, Style
from solver.core.source import Source
from solver.errors import InputError
from solver.output.result import PLAIN, Result
from solver.reading.load import Input, load
from solver.settings import Options
from solver.solving import pipeline
from solver.solving.catalogue import Instance, parse, puzzle_named

if TYPE_CHECKING:
    from solver.output.advice import Advice

ADVISERS = {"check": ("hint", "judge"), "hint": ("hint", "hint"), "explain": ("explain", "explain")}


class Count(NamedTuple):
    number: int
    exact: bool  # false if counting stopped at the limit
    summary: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.number}{'' if self.exact else '+'}"

    def render(self, format: str = "text", style: Style = PLAIN) -> str:
        if format not in ("text", "json"):
            raise InputError(f"a count has no format {format!r}; choose from text, json")
        fields = self.summary | {"count": self.number, "exact": self.exact}
        return f"{self if format == 'text' else json.dumps(fields)}\n"


def read(given: Input | Source | Result, options: Options) -> Instance:
    return given.instance if isinstance(given, Result) else parse(load(given, options.array), options)


def solutions(instance: Instance, options: Options, limit: int) -> Iterator[Result]:
    if limit < 0:
        raise InputError("the number of solutions cannot be negative; 0 means all")
    return pipeline.results(instance, options, limit)


def count(instance: Instance, options: Options, limit: int) -> Count:
    if options.cross_check and options.constraints:
        raise InputError("a count with further .lp files cannot be cross-checked: the other engine cannot read them")
    number, reported = 0, time.monotonic()
    for result in solutions(instance, options, limit):
        number += result.status == "solved"
        if time.monotonic() - reported > 0.1:
            progress.report(f"{number:,} solutions so far")
            reported = time.monotonic()
    if options.cross_check and number:
        pipeline.recount(instance, result, number, limit)
    return Count(number, not limit or number < limit, result.summary())


def advise(command: str, instance: Instance) -> "Advice":
    if instance.puzzle.name != "alcazar":
        extra = ", or with --model on a solver's output" * (command == "check")
        raise InputError(
            f"{command} works on Alcazar and loop boards{extra}, but this is {instance.kind}", instance.file
        )
    module, function = ADVISERS[command]
    adviser = getattr(import_module(f"solver.puzzles.alcazar.advice.{module}"), function)
    started = time.perf_counter()
    advice: Advice = adviser(instance)
    advice.seconds = time.perf_counter() - started
    return advice


def generate(recipe: Recipe) -> Result:
    if min(recipe.width, recipe.height) < 1:
        raise InputError("the size must be at least 1x1")
    if not all(share is None or 0 <= share <= 1 for share in (recipe.walls, recipe.density)):
        raise InputError("a share must be from 0 to 1, such as 0.3")
    Options(seed=recipe.seed)
    problem = puzzle_named(recipe.puzzle).generate(recipe)
    return Result(Instance("<generated>", recipe.puzzle, problem), "unsolved")
