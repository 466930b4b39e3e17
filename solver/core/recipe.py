"""What `generate` is asked for."""

from dataclasses import dataclass
from typing import Any

from solver.core.options import option, validate
from solver.errors import InputError

GENERATE = ("generate",)
GRADES = "easy", "medium", "hard"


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
    # fmt: off
    puzzle: Any = option(GENERATE, "its name", parse=None)
    width: int = option(GENERATE, "in cells", parse=None)
    height: int = option(GENERATE, "in cells", parse=None)
    seed: int = option(
        GENERATE, "by default a random one, which is shown on standard error", "N", 0, parse=int,
        holds=lambda seed: 0 <= seed < 2**32, demand="the seed must be from 0 to 4294967295")
    difficulty: str | None = option(
        GENERATE, "boards: how far simple deductions get", "|".join(GRADES),
        holds=lambda grade: grade in GRADES, demand=f"the difficulty is one of {', '.join(GRADES)}")
    walls: float | None = option(
        GENERATE, "boards: wall this share of the unused passages; solvable, but not unique", "SHARE", parse=share,
        holds=lambda part: 0 <= part <= 1, demand="a share must be from 0 to 1, such as 0.3")
    density: float | None = option(
        GENERATE, "the share of covered cells or of water", "SHARE", parse=share, flags=["--density", "--water"],
        holds=lambda part: 0 <= part <= 1, demand="a share must be from 0 to 1, such as 0.3")
    # fmt: on

    def __post_init__(self) -> None:
        if min(self.width, self.height) < 1:
            raise InputError("the size must be at least 1x1")
        validate(self)
