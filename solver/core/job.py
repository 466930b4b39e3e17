"""What an engine is handed beside the problem, and where it leaves what it has to report."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solver.core import progress
from solver.core.encoding import Atoms, Encoding, Script, flattened
from solver.settings import Options


class Proof(NamedTuple):
    cnf: str
    drat: str


@dataclass(eq=False, repr=False)
class Job:
    """One run of one engine."""

    options: Options
    engine: str  # `auto` puts in the name of the engine that answered
    encoding: Encoding | None = None
    further: Sequence[Script] = ()  # the user's further constraints
    atoms: Atoms[Any, Any] | None = None
    limit: int = 1  # answers wanted; 0 is all

    brief: bool = False  # it runs in the user's process, so an engine raises GaveUp in place of any long search
    runs_the_rules: bool = False  # the encoding is the puzzle's own definition, and nothing is added to it
    deadline: float | None = None  # of the time limit, on the monotonic clock
    keep: Callable[[Any], None] = lambda answer: None  # takes each answer on the way to an optimal one

    started: float = 0.0
    stats: dict[str, float] = field(default_factory=dict)
    model: str | None = None  # the latest answer set, if the engine has such
    is_stable: bool = False  # that answer set has been checked against the ground program of the rules
    cost: list[int] | None = None  # by the encoding's objective
    optimal: bool = False
    cut_short: str = ""  # the limit that ended the search for an optimum
    proof: Proof | None = None  # that there is no answer, if one was asked for

    def built(self, searching: str = "searching") -> None:
        """An engine calls this when its program or formula stands and the search begins."""
        self.stats["build_seconds"] = time.perf_counter() - self.started
        progress.report(searching, **self.stats)

    @property
    def time_is_up(self) -> str:
        return f"the time limit of {self.options.time_limit:g} s ran out"

    @property
    def files(self) -> list[str]:
        """The user's encoding and constraints, which no output may replace."""
        own = [self.encoding.script] if self.encoding and not self.encoding.bundled else []
        return [script.name for script in flattened([*own, *self.further])]

    @property
    def custom(self) -> bool:
        """Whether the user's rules take part, so that finding no answer says nothing about the puzzle."""
        return bool(self.further or (self.encoding and not self.encoding.bundled))
