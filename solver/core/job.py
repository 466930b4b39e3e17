"""Which engine and encoding the options ask for, and what an engine is handed."""

import time
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import Any

from solver.core.puzzle import Puzzle
from solver.errors import InputError
from solver.settings import Options
from solver.solving import encodings
from solver.solving.catalogue import Instance
from solver.solving.encodings import Encoding


@dataclass
class Job:
    puzzle: Puzzle[Any, Any]
    options: Options
    engine: str
    encoding: Encoding | None
    limit: int = 1  # answers wanted; 0 is all
    on_trial: bool = False  # another engine is waiting, so give up soon
    stats: dict[str, float] = field(default_factory=dict)
    model: str | None = None  # the latest answer set, if the engine has such
    started: float = field(default_factory=time.perf_counter)

    def load_engine(self) -> ModuleType:
        return import_module(self.puzzle.engines[self.engine].module)

    def built(self) -> None:
        """An engine calls this when its program or formula stands and the search begins."""
        self.stats["build_seconds"] = time.perf_counter() - self.started

    @property
    def custom(self) -> bool:
        """Whether the user's rules take part, so that finding no answer says nothing about the puzzle."""
        return bool(self.options.constraints or (self.encoding and not self.encoding.bundled))


def plan(instance: Instance, options: Options, limit: int = 1) -> list[Job]:
    """The jobs to try in turn. All but the last may give up."""
    puzzle = instance.puzzle
    chosen = None if options.encoding is None else encodings.find(puzzle.name, options.encoding)
    wishes = {
        f"--engine {options.engine}": options.engine != "auto" and options.engine,
        "the encoding": chosen and chosen.engine,
        "a further .lp file": options.constraints and "clingo",
        "-c": options.constants and "clingo",
        " ".join(options.clingo_options): options.clingo_options and "clingo",
        "--sat-solver": options.sat_solver and "pysat",
        "--proof": options.proof and "pysat",
    }
    asked = {engine: wish for wish, engine in reversed(wishes.items()) if isinstance(engine, str) and engine}
    if len(asked) > 1:
        raise InputError(", but ".join(f"{wish} means {engine}" for engine, wish in asked.items()) + "; drop one")
    names = list(asked or puzzle.fastest(instance.problem))
    for name in names:
        if name not in puzzle.engines:
            raise InputError(f"{instance.kind} has no engine called {name!r}; choose from {', '.join(puzzle.engines)}")
    if limit != 1 and asked and names[0] not in puzzle.enumerators:
        raise InputError(f"the {names[0]} engine finds one solution only; choose from {', '.join(puzzle.enumerators)}")
    jobs = []
    for name in names:
        cells, most = puzzle.cells(instance.problem), puzzle.engines[name].max_cells
        if cells > most:
            raise InputError(f"{cells:,} cells are too many: the limit for the {name} engine is {most:,}")
        default = puzzle.default_encodings.get(name)
        using = chosen or (encodings.find(puzzle.name, default) if default else None)
        jobs.append(Job(puzzle, options, name, using, limit, on_trial=name != names[-1]))
    return jobs
