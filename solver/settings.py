"""What a user can ask for. A field is a keyword argument in Python, and an option on the command line."""

import math
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from solver.core.encoding import Script
from solver.core.options import option, validate
from solver.errors import InputError

FileName = str | os.PathLike[str]
EncodingChoice = FileName | Script | Callable[[Any], object]

# These are the sets of commands that take an option.
SOLVING = "solve", "count", "compare"
ENCODING = *SOLVING, "export"
MEASURING = "solve", "compare", "draw", "check --model"
ANY_PUZZLE = *ENCODING, "draw", "check --model", "grade"
READING = *ANY_PUZZLE, "check", "hint", "explain"
PRINTING = "draw", "generate", "hint"
LIMITED = *READING, "generate", "play"

PAPERS = "a4", "a5", "a3", "letter", "legal"

# Each makes an option for one group of the help.
reading = partial(option, group="the puzzle")
ponds = partial(option, group="ponds and roofs")
graphs = partial(option, group="graphs")
solving = partial(option, group="the engine")
booklets = partial(option, group="booklets")
limits = partial(option, group="limits")


def degrees(word: str) -> float:
    """Read an angle such as 30, or a rise and a run such as 6:12."""
    rise, _, run = word.replace("/", ":").partition(":")
    return math.degrees(math.atan2(float(rise), float(run))) if run else float(rise)


def mebibytes(word: str) -> float:
    """Read a size such as 500, 500M or 4GiB."""
    number = word.upper().removesuffix("B").removesuffix("I")
    return float(number.rstrip("MG")) * (1024 if number.endswith("G") else 1)


def constant(word: str) -> tuple[str, str]:
    name, _, value = word.partition("=")
    if not (name and value):
        raise InputError(f"expected NAME=VALUE, but found {word!r}")
    return name.strip(), value


def is_list(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str | Script)


@dataclass(frozen=True)
class Options:
    """All the options. Each field says which commands take it."""

    # fmt: off
    # The puzzle. In Python, `puzzle` may also be a `Puzzle` record of your own.
    puzzle: Any = reading((*READING, "play"), "one of `solve puzzles`, or a rules file", "NAME|FILE")
    array: str | None = reading(READING, "which array of an .npz file to read", "NAME")
    water: str | float | None = ponds(ANY_PUZZLE, "ponds: the value or character that is water (default 0)", "VALUE")
    water_level: float | None = ponds(
        ANY_PUZZLE, "ponds: at or below H is water (default: exactly 0 is)", "H", parse=float,
        holds=math.isfinite, demand="the water level must be a number")
    connectivity: int | None = ponds(
        ANY_PUZZLE, "ponds: 4 joins sides only, 8 corners too (default)", "4|8", parse=int,
        holds=lambda sides: sides in (4, 8), demand="the connectivity must be 4 or 8")
    pitch: float | None = ponds(
        MEASURING, "roof: in degrees (default 45), or as rise:run such as 6:12", "ANGLE", parse=degrees,
        holds=lambda angle: 0 < angle < 90, demand="the pitch must be between 0 and 90 degrees")
    cell_size: float | None = ponds(
        MEASURING, "the side of a cell (default 1)", "LENGTH", parse=float,
        holds=lambda side: 0 < side < 1e9, demand="the cell size must be above 0 and below a billion")
    ends: Sequence[Any] | None = graphs(
        ANY_PUZZLE, "find a path between these two nodes, and not a cycle", "NODE", arguments={"nargs": 2},
        holds=lambda nodes: is_list(nodes) and len(nodes) == 2, demand="ends should be two nodes, such as (1, 5)")
    start: Any = graphs(ANY_PUZZLE, "find a path that starts at this node", "NODE")
    finish: Any = graphs(ANY_PUZZLE, "find a path that finishes at this node", "NODE")
    path: bool | None = graphs(ANY_PUZZLE, "find a path with any ends, and not a cycle")
    directed: bool | None = graphs(ANY_PUZZLE, "each edge leads from its first node to its second")

    # The engine
    engine: str = solving(
        ENCODING, "auto (the default), clingo, pysat, flow, frontier or numpy", "NAME", "auto", parse=str.lower)
    encoding: EncodingChoice | None = solving(
        (*ENCODING, "explain"), "a bundled encoding, or your own .lp or .py file", "NAME|FILE")
    constraints: Sequence[FileName | Script] = solving(
        (*ENCODING, "explain"), "further logic programs", default=(), parse=None, flags=["a further .lp file"],
        holds=is_list, demand="constraints should be a list of files")
    constants: Mapping[str, str | int] = reading(
        (*READING, "generate", "play"), "set a constant of the rules or the encoding", "NAME=VALUE", {}, parse=constant,
        flags=["-c", "--const"], arguments={"action": "append"})
    clingo_options: Sequence[str] = solving(
        SOLVING, "options of clingo's", default=(), parse=None, flags=["an option of clingo's"],
        holds=is_list, demand="clingo_options should be a list, with one option in each item")
    sat_solver: str | None = solving(
        SOLVING, "cadical195 (the default), cadical153, glucose4, glucose42, minisat22, or a program that reads DIMACS",
        "NAME|PATH")
    seed: int | None = solving(
        (*SOLVING, "grade"), "vary the search, where the engine makes one", "N", parse=int,
        holds=lambda seed: isinstance(seed, int) and 0 <= seed < 2**32, demand="the seed must be from 0 to 4294967295")

    # The run
    proof: FileName | None = solving(
        ["solve", "count"], "if impossible, save a DRAT proof, and its CNF beside it", "FILE")
    sample: bool = option(["solve"], "draw each solution uniformly at random", default=False)
    walkthrough: bool = option(["hint"], "give every hint, up to the solution", default=False, flags=["--all"])
    # In Python, this may also be the text itself.
    expected: Any = option(["explain"], "say why a logic program lacks this answer", "FILE", parse=Path)
    drawing: Any = option(  # In Python, this may also be the text itself.
        ["check", "hint"], "your marks: a grid of digits or #, or lines as solve prints them", "FILE", parse=Path)
    stage: int | None = option(
        ["hint"], "how much to give away: 1 where to look, 2 why, 3 the move (the default)", "1|2|3", parse=int,
        holds=lambda stage: stage in (1, 2, 3), demand="the stage is 1, 2 or 3")
    cross_check: bool = solving(["solve", "count"], "also solve with another engine, and compare", default=False)
    time_limit: float | None = limits(
        LIMITED, "for each puzzle", "SECONDS", parse=float,
        holds=lambda seconds: seconds >= 0, demand="the time limit cannot be negative; 0 means none")
    memory_limit: float | None = limits(
        LIMITED, "for each puzzle, such as 500 or 4G (default: half of what there is)", "MIB", parse=mebibytes,
        holds=lambda size: size >= 0, demand="the memory limit cannot be negative; 0 means none")

    # Booklets
    title: str | None = booklets(PRINTING, "the heading of each page", "TEXT")
    paper: str | None = booklets(
        PRINTING, "a4 (the default), a5, a3, letter or legal", "SIZE", parse=str.lower,
        holds=lambda size: size in PAPERS, demand=f"the paper is one of {', '.join(PAPERS)}")
    per_page: int | None = booklets(
        PRINTING, "puzzles on a page (default: as many as suit their size)", "N", parse=int,
        holds=lambda number: isinstance(number, int) and 1 <= number <= 24, demand="a page holds from 1 to 24 puzzles")
    answers: bool | None = booklets(["draw"], "put the answers at the back, and each puzzle's level above it")
    example: bool | None = booklets(["draw", "generate"], "show a small solved puzzle beside the rules")
    # fmt: on

    def __post_init__(self) -> None:
        validate(self)


# Each puzzle, and each engine, names those of these that it takes.
PUZZLE_OPTIONS = (
    "water",
    "water_level",
    "connectivity",
    "pitch",
    "cell_size",
    "ends",
    "start",
    "finish",
    "path",
    "directed",
)
ENGINE_OPTIONS = "constraints", "constants", "clingo_options", "sat_solver", "proof", "sample"
