"""What `generate` is asked for, and what a puzzle hands back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from solver.core.encoding import A, P
from solver.core.options import option, validate
from solver.errors import InputError
from solver.settings import Options

GENERATE = ("generate",)
DIFFICULTIES = "easy", "medium", "hard"
SYMMETRIES = "rotate", "mirror"
RECIPE_OPTIONS = "sketch", "symmetry", "constants"  # a puzzle names those of these that it takes


def share(word: str) -> float:
    """0.3, 30 and 30% are the same."""
    number = float(word.removesuffix("%"))
    if word.endswith("%") or number > 1:
        return number / 100
    if number == 1:
        raise InputError(f"{word} could be one in a hundred or the whole; write 1% or 100%")
    return number


@dataclass(frozen=True)
class Recipe:
    """Each field is an option of `generate`."""

    # fmt: off
    puzzle: Any = option(GENERATE, "its name, or a rules file", parse=None)
    width: int = option(GENERATE, "in cells; 0 for its usual size, or that of the sketch", default=0, parse=None)
    height: int = option(GENERATE, "likewise", default=0, parse=None)
    seed: int = option(
        GENERATE, "by default a random one, which is shown on standard error", "N", 0, parse=int,
        holds=lambda seed: 0 <= seed < 2**32, demand="the seed must be from 0 to 4294967295")
    difficulty: str | None = option(
        GENERATE, "by the hardest technique that is needed", "|".join(DIFFICULTIES), parse=str.lower,
        holds=lambda level: level in DIFFICULTIES, demand=f"the difficulty is one of {', '.join(DIFFICULTIES)}")
    walls: float | None = option(
        GENERATE, "boards: wall this share of the unused passages; solvable, but not unique", "SHARE", parse=share,
        holds=lambda part: 0 <= part <= 1, demand="a share must be from 0 to 1, such as 0.3")
    density: float | None = option(
        GENERATE, "the share of covered cells or of water", "SHARE", parse=share, flags=["--density", "--water"],
        holds=lambda part: 0 <= part <= 1, demand="a share must be from 0 to 1, such as 0.3")
    symmetry: str | None = option(
        GENERATE, "the walls or clues look the same upside down, or from left to right", "|".join(SYMMETRIES),
        parse=str.lower, holds=lambda kind: kind in SYMMETRIES, demand=f"the symmetry is {' or '.join(SYMMETRIES)}")
    # The sketch is anything that can be read. A puzzle's `generate` gets the problem or the `Motif` that was read.
    sketch: Any = option(
        GENERATE, "a sketch to complete, or a picture for the answer to show", "FILE", flags=["--from"])
    constants: Any = option(GENERATE, "of the rules, by name", parse=None, flags=["-c"])
    # fmt: on

    def __post_init__(self) -> None:
        if (self.width or self.height) and min(self.width, self.height) < 1:
            raise InputError("the size must be at least 1x1")
        validate(self)


class Motif(NamedTuple):
    """A picture that the answer of a new puzzle is to show."""

    file: str
    ink: Sequence[Sequence[int]]  # how dark each cell is, row by row: from 0 to 99, and 50 or more in the figure


class Made(NamedTuple, Generic[P, A]):
    """A puzzle that is built round its answer. A generator that knows no more than the problem returns just that."""

    problem: P
    answer: A | None = None
    checker: Options | None = None  # with these, a solver that took no part must count exactly one solution
    difficulty: str | None = None
    rate: Callable[[], str | None] | None = None  # works the difficulty out, which may take longer than all the rest
    remark: str = ""  # for standard error
    details: Mapping[str, Any] = {}  # further fields of the JSON
