"""The record that each puzzle fills in. Nothing outside a puzzle's package knows more about it than this."""

import math
import pickle
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from solver.core.arrays import Array
from solver.core.encoding import BUNDLED, A, Atoms, P, Script, flattened
from solver.core.job import Job
from solver.core.recipe import Made, Recipe
from solver.core.source import Source
from solver.core.trials import Trials
from solver.settings import Options

if TYPE_CHECKING:
    from solver.board.model import Board
    from solver.rules.reasoning.adviser import Adviser
    from solver.rules.rules import Rules
    from solver.scan import Scan


class Style(NamedTuple):
    colour: bool = False
    ascii: bool = False


PLAIN = Style()


class Engine(NamedTuple, Generic[P, A]):
    """A way to solve. Two may share a name, if they run encodings in different languages."""

    name: str
    answers: Callable[[P, Job], Iterator[A]]  # each once
    max_cells: float = math.inf
    language: str | None = None  # of the encodings that it runs
    encoding: str | None = None  # the default one
    options: Sequence[str] = ()  # those of ENGINE_OPTIONS that it takes
    lists: bool = True  # it can find every answer, and not just one
    counter: Callable[[P, Job], int | None] | None = None  # counts without listing; None leaves this problem to listing


class Export(NamedTuple, Generic[P]):
    """A whole problem for a solver outside."""

    engine: str  # whose encodings it takes
    encoding: str  # the default one
    write: Callable[[P, Job], str]


class Pencil(NamedTuple, Generic[P, A]):
    """How a pencil puzzle meets all that is built on boards and rules files."""

    rules: Callable[[], "Rules"]
    board: Callable[[P, A | None], "Board"]  # with the answer drawn on it
    problem: Callable[["Board"], P]
    page: Callable[..., str]  # `solver.page.page`, which lies above the outputs that call it
    adviser: Callable[["Instance"], "Adviser"]  # it answers check, hint and explain
    holds_drawing: bool = False  # the puzzle's own file has a place for the player's lines
    example: Callable[[], "Board | None"] = lambda: None  # a small solved puzzle, to show beside the rules


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle(Generic[P, A]):
    """P is the type of its problems, and A that of their answers."""

    name: str
    parse: Callable[[Source, Options], P]
    engines: Sequence[Engine[P, A]]
    check: Callable[[P, A], None]  # raises WrongAnswer
    text: Callable[[P, A | None, Style], str]  # an answer of None shows the bare problem, here and in `draw`

    # Reading
    recognises: Callable[[Source, Options], bool] = lambda source, options: False
    options: Sequence[str] = ()  # those of PUZZLE_OPTIONS that it takes
    adjust: Callable[[P, Options], P] = lambda problem, options: problem  # applies those that are given
    kind: Callable[[P], str] | None = None  # what one problem is called, if not by the name: a board may be a loop
    is_headed: bool = False  # its bare text gets a first line with that name, so that it is read back as such
    cells: Callable[[P], int] = lambda problem: 0

    # Solving
    atoms: Atoms[P, A] | None = None
    definition: Script | None = None  # the rules file that defines it, if one does
    folder: Path | None = None  # of its encodings, if they are not among the bundled ones
    unfit_encodings: Sequence[str] = ()  # in a folder that it shares with another puzzle
    fastest: Callable[[P], str] | None = None  # the engine to prefer; by default the first
    brief: Callable[[P], bool] = lambda problem: False  # that engine may be tried in the user's process: see Job.brief
    partner: Callable[[P, str], str] | None = None  # the engine that cross-checks another; by default the first other
    agree: Callable[[A, A], bool] = lambda one, other: True  # for a puzzle that has just one answer
    cost: Callable[[P, A], list[int] | None] = lambda problem, answer: None  # by the objective of its rules

    # Showing
    tasks: Mapping[str, str] = field(default_factory=dict)  # what is to be done, in words, for each of its kinds
    draw: Callable[[P, A | None, Any], None] | None = None  # on matplotlib axes
    pencil: Pencil[P, A] | None = None
    fields: Mapping[str, Callable[[P, A], Any]] = field(default_factory=dict)  # of the JSON, and of a `Result`
    array: Callable[[P, A], Array] | None = None
    formats: Mapping[str, Callable[[P, A], str | bytes]] = field(default_factory=dict)  # further ones

    # Working with other programs
    exports: Mapping[str, Export[P]] = field(default_factory=dict)
    read_literals: Callable[[P, list[int]], A] | None = None  # a model of the exported CNF
    read_drawing: Callable[[P, str], A] | None = None  # an answer as `text` shows it
    takes_any_program: bool = False  # `compare` may hand its facts to a program that shows other atoms than its own

    # Commands
    generate: Callable[[Recipe], P | Made[P, A]] | None = None
    recipe_options: Sequence[str] = ()  # those of RECIPE_OPTIONS that `generate` takes
    trials: Callable[[], Trials[P, A]] | None = None  # loads what `grade` needs

    @property
    def engine_names(self) -> list[str]:
        return list(dict.fromkeys(engine.name for engine in self.engines if engine.name != "auto"))

    @property
    def scripts(self) -> list[Script]:
        """Its definition, if it has one, and all that this includes."""
        return flattened([self.definition] if self.definition else [])

    @property
    def encodings_folder(self) -> Path:
        return self.folder or BUNDLED / self.name


class Instance(NamedTuple):
    """A parsed problem, with its puzzle and where it came from."""

    file: str
    puzzle: Puzzle[Any, Any]
    problem: Any
    reading: str = ""  # what the reader had to decide
    scan: "Scan | None" = None  # if it was read from a picture

    @property
    def kind(self) -> str:
        return self.puzzle.kind(self.problem) if self.puzzle.kind else self.puzzle.name

    @property
    def title(self) -> str:
        return str(getattr(self.problem, "title", ""))

    @property
    def files(self) -> list[str]:
        """Those that it was read from, which no output may replace."""
        whole_file = re.sub(r":\d+$", "", self.file)  # one of many puzzles in a file is named with its line
        return [self.file, whole_file, f"{self.file}.play", *(script.name for script in self.puzzle.scripts)]

    @property
    def cells(self) -> int:
        return self.puzzle.cells(self.problem)

    def __reduce__(self) -> tuple[Any, ...]:
        """A puzzle's record holds lambdas, which only cloudpickle can store."""
        return _restored, (self.file, _packed(self.puzzle), *self[2:])


@lru_cache(16)
def _packed(puzzle: Puzzle[Any, Any]) -> bytes:
    import cloudpickle

    return bytes(cloudpickle.dumps(puzzle))


_unpacked = lru_cache(16)(pickle.loads)


def _restored(file: str, puzzle: bytes, *rest: Any) -> Instance:
    return Instance(file, _unpacked(puzzle), *rest)
