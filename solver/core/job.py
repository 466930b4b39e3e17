"""What passes between the pipeline and an engine. The engine gets a `Job`, tells its `Monitor` how the work goes, and
yields answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solver.core import progress
from solver.core.encoding import Atoms, Encoding, Script, flattened
from solver.settings import Options


class Proof(NamedTuple):
    """A formula, and the steps that show it to have no model."""

    cnf: str
    drat: str


class Candidate(NamedTuple):
    """An answer together with what is known about it. An engine yields either this or the bare answer."""

    answer: Any
    model: str | None = None  # The shown atoms of its answer set, one on each line.
    encoding: str | None = None  # The encoding that found it, if that is not the job's.
    cost: list[int] | None = None  # Its cost by the encoding's objective, with the highest priority first.
    optimal: bool = False  # No answer costs less, and the engine has proved that.
    cut_short: str = ""  # The limit that ended the search for an optimum.
    note: str = ""  # What the user must know in order to understand the answer.
    # An independent check that this very answer has passed. Without one, the pipeline runs the puzzle's own check.
    passed: str | None = None


class Monitor:
    """Hears from an engine how its work goes. This one keeps nothing; the pipeline gives its jobs one that does."""

    def built(self, activity: str = "searching") -> None:
        """The program or formula is complete, and the search begins."""
        progress.report(activity)

    def measured(self, stats: Mapping[str, float], engine: str | None = None) -> None:
        """These are the latest statistics. An engine that has handed the work to another names that one."""

    def examine(self, candidate: Candidate) -> None:
        """This answer will not be shown, but a count or a summary rests on it, so it must be right."""

    def improved(self, candidate: Candidate) -> None:
        """This is the best answer so far, to be shown if a limit ends the search for a better one."""

    def refuted(self, proof: Proof | None) -> None:
        """There is no answer. The proof is there if the job asked for one."""


@dataclass(frozen=True, eq=False, repr=False)
class Job:
    """What one engine is asked to do with a problem."""

    options: Options
    engine: str
    encoding: Encoding | None = None
    further: Sequence[Script] = ()  # The user's further constraints.
    atoms: Atoms[Any, Any] | None = None
    limit: int = 1  # The number of answers that are wanted; 0 means all.

    brief: bool = False  # The job runs in the user's process, so an engine raises GaveUp in place of a long search.
    runs_the_rules: bool = False  # The encoding is the puzzle's own definition, and nothing is added to it.
    deadline: float | None = None  # When the time limit runs out, on the monotonic clock.
    monitor: Monitor = field(default_factory=Monitor)

    @property
    def files(self) -> list[str]:
        """The files of the user's encoding and constraints, which no output may replace."""
        own = [self.encoding.script] if self.encoding and not self.encoding.bundled else []
        return [script.name for script in flattened([*own, *self.further])]

    @property
    def custom(self) -> bool:
        """Whether the user's rules take part, so that finding no answer says nothing about the puzzle."""
        return bool(self.further or (self.encoding and not self.encoding.bundled))
