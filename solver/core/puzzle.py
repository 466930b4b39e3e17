"""The record that each puzzle fills in. Nothing outside a puzzle's package knows more about it than this."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from solver.core.source import Source
from solver.settings import Options

P = TypeVar("P")  # a parsed problem
A = TypeVar("A")  # an answer to one


class Style(NamedTuple):
    colour: bool = False
    ascii: bool = False


class Recipe(NamedTuple):
    """What `generate` is asked for."""

    puzzle: str
    width: int
    height: int
    seed: int = 0
    walls: float | None = None
    difficulty: str | None = None
    density: float | None = None


class Engine(NamedTuple):
    module: str  # has `answers(problem, job)`; imported only when it is used
    max_cells: int
    enumerates: bool = True  # can find every answer, and not just one


class Puzzle(NamedTuple, Generic[P, A]):
    name: str  # also of its folder of encodings
    kind: Callable[[P], str]  # what one problem is called: a board may be a loop puzzle

    # Reading and making
    recognises: Callable[[Source], bool]
    parse: Callable[[Source, Options], P]
    cells: Callable[[P], int]
    generate: Callable[[Recipe], P]

    # Solving
    engines: Mapping[str, Engine]
    partner: Callable[[P, str], str]  # the engine that cross-checks another
    fastest: Callable[[P], Sequence[str]]  # engines in the order to try; all but the last get a small budget
    default_encodings: Mapping[str, str]  # by engine, and by the format of `export`
    facts: Callable[[P], str]
    input_atoms: Sequence[str]
    output_atom: str
    read_atoms: Callable[[P, str], A]
    check: Callable[[P, A, bool], None]  # raises WrongAnswer; the flag asks for the costly checks too
    agree: Callable[[A, A], bool]

    # Showing; an answer of None shows the bare problem
    text: Callable[[P, A | None, Style], str]
    draw: Callable[[P, A | None, Any], None]  # on matplotlib axes
    atoms: Callable[[P, A], str]
    fields: Mapping[str, Callable[[P, A], Any]]  # of the JSON
    formats: Mapping[str, Callable[[P, A], str | bytes]]  # beyond those that every puzzle has

    # For puzzles that have them
    dimacs: Callable[[P, Any], str] | None = None
    read_literals: Callable[[P, list[int]], A] | None = None
    read_drawing: Callable[[P, str], A] | None = None

    @property
    def enumerators(self) -> list[str]:
        return [name for name, engine in self.engines.items() if engine.enumerates]


def deferred(module: str, function: str) -> Callable[..., Any]:
    """A function whose module is imported at the first call. Start-up is most of a small puzzle's time."""
    return lambda *arguments: getattr(import_module(module), function)(*arguments)
