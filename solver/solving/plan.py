"""The second step: which engine and encoding the options ask for."""

from typing import Any, NamedTuple

from solver.core.encoding import Encoding, flattened
from solver.core.job import Job
from solver.core.options import flag, given
from solver.core.puzzle import Engine, Instance
from solver.errors import InputError
from solver.settings import ENGINE_OPTIONS, Options
from solver.solving import encodings

Engines = list[Engine[Any, Any]]


class Plan(NamedTuple):
    """A puzzle, the engine that is to solve it, and that engine's job."""

    instance: Instance
    engine: Engine[Any, Any]
    job: Job


def plan(instance: Instance, options: Options, limit: int = 1) -> Plan:
    """Plan how to find up to `limit` answers; 0 means all. Options that do not go together are refused here."""
    if limit < 0:
        raise InputError("the number of solutions cannot be negative; 0 means all")
    puzzle = instance.puzzle
    encoding = None if options.encoding is None else encodings.find(puzzle, options.encoding)
    engine = _choose(instance, _wishes(instance, options, encoding, limit))
    if instance.cells > engine.max_cells:
        raise InputError(
            f"{instance.cells:,} cells are too many: the limit for the {engine.name} engine is {engine.max_cells:,}"
        )
    if encoding is None and engine.encoding:
        encoding = encodings.find(puzzle, engine.encoding)
    rules = [script.text for script in puzzle.scripts]
    further = [script for script in map(encodings.script_of, options.constraints) if script.text not in rules]
    runs_the_rules = bool(encoding and not further and [each.text for each in flattened([encoding.script])] == rules)
    job = Job(options, engine.name, encoding, further, puzzle.atoms, limit, runs_the_rules=runs_the_rules)
    return Plan(instance, engine, job)


def _wishes(instance: Instance, options: Options, encoding: Encoding | None, limit: int) -> dict[str, Engines]:
    """Each thing that was asked for, with the engines that can do it."""
    engines, wishes = instance.puzzle.engines, {}
    if options.engine != "auto":
        if options.engine not in instance.puzzle.engine_names:
            names = ", ".join(instance.puzzle.engine_names)
            raise InputError(f"{instance.kind} has no engine called {options.engine!r}; choose from {names}")
        wishes[f"--engine {options.engine}"] = [engine for engine in engines if engine.name == options.engine]
    if encoding:
        wishes[f"the encoding {encoding.name}"] = [engine for engine in engines if engine.language == encoding.language]
    for name in given(options):
        if name in ENGINE_OPTIONS:
            wish = " ".join(options.clingo_options) if name == "clingo_options" else flag(options, name)
            wishes[wish] = [engine for engine in engines if name in engine.options]
    if limit != 1:
        wishes["more than one solution"] = [engine for engine in engines if engine.lists]
    return wishes


def _choose(instance: Instance, wishes: dict[str, Engines]) -> Engine[Any, Any]:
    puzzle = instance.puzzle
    fastest = puzzle.fastest(instance.problem) if puzzle.fastest else None
    left = sorted(puzzle.engines, key=lambda engine: engine.name != fastest)
    granted: list[str] = []
    for wish, able in wishes.items():
        if not able:
            raise InputError(f"{wish} does not apply to {instance.kind}")
        if not (left := [engine for engine in left if engine in able]):
            names = " or ".join(dict.fromkeys(engine.name for engine in able))
            raise InputError(f"{wish} is for the engine {names}, and does not go with {' and '.join(granted)}")
        granted.append(wish)
    return left[0]
