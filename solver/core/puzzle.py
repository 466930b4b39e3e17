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
    answers: Callable[[P, Job], Iterator[A]]  # This yields each answer once.
    max_cells: float = math.inf
    language: str | None = None  # This is the suffix of the encodings that it runs, such as ".lp".
    encoding: str | None = None  # This names its default encoding.
    options: Sequence[str] = ()  # It takes these of the ENGINE_OPTIONS.
    lists: bool = True  # It can find every answer, and not just one.
    # This counts without listing. If it returns None, the answers are listed after all.
    counter: Callable[[P, Job], int | None] | None = None


class Export(NamedTuple, Generic[P]):
    """A way to write a whole problem for an outside solver."""

    engine: str  # It takes the encodings of this engine.
    encoding: str  # This names its default encoding.
    write: Callable[[P, Job], str]


class Pencil(NamedTuple, Generic[P, A]):
    """What a pencil puzzle supplies, so that all the code for boards and rules files can serve it."""

    rules: Callable[[], "Rules"]
    board: Callable[[P, A | None], "Board"]  # This gives the problem as a board, with any answer drawn on it.
    problem: Callable[["Board"], P]
    # This is `solver.page.page`, which the outputs may not import, as it lies in a layer above them.
    page: Callable[..., str]
    adviser: Callable[["Instance"], "Adviser"]  # The adviser answers check, hint and explain.
    holds_drawing: bool = False  # The puzzle's own file has a place for the player's lines.
    example: Callable[[], "Board | None"] = lambda: None  # This gives a small solved puzzle, to show beside the rules.


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle(Generic[P, A]):
    """All that the shared code knows of a puzzle. P is the type of its problems, and A that of their answers."""

    name: str
    parse: Callable[[Source, Options], P]
    engines: Sequence[Engine[P, A]]
    check: Callable[[P, A], None]  # This raises WrongAnswer if an answer breaks the rules.
    text: Callable[[P, A | None, Style], str]  # With None for the answer, this shows the bare problem. So does `draw`.

    # Reading
    recognises: Callable[[Source, Options], bool] = lambda source, options: False
    options: Sequence[str] = ()  # It takes these of the PUZZLE_OPTIONS.
    # This applies the options that were given to a problem.
    adjust: Callable[[P, Options], P] = lambda problem, options: problem
    # This says what a problem is called, if not by the puzzle's name. A board without doors is a "loop".
    kind: Callable[[P], str] | None = None
    # The text of a bare problem begins with a line that names its kind, so that it is read back as that.
    is_headed: bool = False
    cells: Callable[[P], int] = lambda problem: 0

    # Solving
    atoms: Atoms[P, A] | None = None
    definition: Script | None = None  # This is the rules file that defines the puzzle, if one does.
    folder: Path | None = None  # Its encodings lie here, if they are not among the bundled ones.
    # These encodings in its folder belong to another puzzle, which shares the folder.
    unfit_encodings: Sequence[str] = ()
    # This names the engine to prefer for a problem. By default it is the first.
    fastest: Callable[[P], str] | None = None
    # This tells whether a problem is small enough to be tried in the user's own process. See `Job.brief`.
    brief: Callable[[P], bool] = lambda problem: False
    # This names the engine that cross-checks a given one. By default it is the first other engine.
    partner: Callable[[P, str], str] | None = None
    # A puzzle that has just one answer compares the answers of two engines with this.
    agree: Callable[[A, A], bool] = lambda one, other: True
    # This works out the cost of an answer, if the rules have an objective.
    cost: Callable[[P, A], list[int] | None] = lambda problem, answer: None

    # Showing
    # These say in words what is to be done, for each of its kinds.
    tasks: Mapping[str, str] = field(default_factory=dict)
    draw: Callable[[P, A | None, Any], None] | None = None  # This draws on matplotlib axes.
    pencil: Pencil[P, A] | None = None
    # Each of these becomes a field of the JSON, and an attribute of a `Result`.
    fields: Mapping[str, Callable[[P, A], Any]] = field(default_factory=dict)
    array: Callable[[P, A], Array] | None = None
    # These are further output formats of its own.
    formats: Mapping[str, Callable[[P, A], str | bytes]] = field(default_factory=dict)

    # Working with other programs
    exports: Mapping[str, Export[P]] = field(default_factory=dict)
    read_literals: Callable[[P, list[int]], A] | None = None  # This reads an answer from a model of the exported CNF.
    read_drawing: Callable[[P, str], A] | None = None  # This reads an answer as `text` shows it.
    # If this is set, `compare` may hand its facts to a program that shows other atoms than the puzzle's.
    takes_any_program: bool = False

    # Commands
    generate: Callable[[Recipe], P | Made[P, A]] | None = None
    recipe_options: Sequence[str] = ()  # `generate` takes these of the RECIPE_OPTIONS.
    trials: Callable[[], Trials[P, A]] | None = None  # This loads what `grade` needs.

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
    reading: str = ""  # This tells the user what the reader had to decide.
    scan: "Scan | None" = None  # This is set if the problem was read from a picture.

    @property
    def kind(self) -> str:
        return self.puzzle.kind(self.problem) if self.puzzle.kind else self.puzzle.name

    @property
    def title(self) -> str:
        return str(getattr(self.problem, "title", ""))

    @property
    def files(self) -> list[str]:
        """The files that it was read from, which no output may replace."""
        whole_file = re.sub(r":\d+$", "", self.file)  # One of many puzzles in a file is named with its line.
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
