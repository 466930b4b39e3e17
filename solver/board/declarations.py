"""What a rules file says about its grids, in comments that begin with `%@`. docs/rules.md lists them."""

import re
from functools import cache
from typing import NamedTuple

from solver.core.encoding import BUNDLED, Script
from solver.errors import InputError
from solver.rules import NAMES

DECLARATION = re.compile(r"%@[ \t]*(\S*)[ \t]*(.*?)\s*")
RANGE = re.compile(r"(\d{1,9})\.\.(\d{0,9})")
OUTSIDE, UNKNOWN = "x", "?"
GAPS = OUTSIDE, "@"  # where they are declared, these clues stand for no cell at all

# For each declaration, a pattern for the rest of its line, and an example.
FORMS = {
    "clues": (r".+", "0..4 w Nn ?"),
    "times": (r"[1-9]\d?", "2"),
    "walls": (r"yes|no", "no"),
    "pearls": (r"\S+\s+\S+", "w b"),
    "keep": (r"ends", "ends"),
    "address": (r"(digits|numbers|arrows|pearls|base36)(\s+\w+)+", "numbers nurikabe"),
    "default": (r"", ""),
}


class Declarations(NamedTuple):
    clues: tuple[str, ...] = ()  # 0..4 and 1.. are ranges, and the N of Nn is any number; none means any clue
    times: int | None = None  # each number stands in the grid so many times
    walls: bool = True  # a grid may have them
    pearls: tuple[str, ...] = ()  # the clues that are drawn as a white and as a black circle
    keep_ends: bool = False  # the lowest and the highest number belong to the board, and are never rubbed out
    code: str | None = None  # how a puzz.link address writes the clues
    address_names: tuple[str, ...] = ()  # what such an address calls the puzzle; the first is written

    def knows(self, clue: str) -> bool:
        return not self.clues or any(_matches(pattern, clue) for pattern in self.clues)

    @property
    def expected(self) -> str:
        """The known clues, for a message."""
        words = [_in_words(pattern) for pattern in self.clues]
        return ", ".join(words) + ", or - for an empty cell"


def declared_in(script: Script) -> Declarations:
    said: dict[str, list[str]] = {}
    for number, line in enumerate(script.text.split("\n"), 1):
        if not (found := DECLARATION.fullmatch(line)):
            continue
        key, rest = found.groups()
        if key not in FORMS:
            raise InputError(f"unknown declaration {key!r}; expected {', '.join(FORMS)}", script.name, number, 1)
        pattern, example = FORMS[key]
        if not re.fullmatch(pattern, rest):
            raise InputError(f"expected a line such as `%@ {key} {example}`", script.name, number, 1)
        said.setdefault(key, []).extend(rest.split())
    address = said.get("address", [])
    return Declarations(
        clues=tuple(said.get("clues", ())),
        times=int(said["times"][-1]) if "times" in said else None,
        walls="no" not in said.get("walls", ()),
        pearls=tuple(said.get("pearls", ())),
        keep_ends="keep" in said,
        code=address[0] if address else None,
        address_names=tuple(address[1:]),
    )


@cache
def bundled() -> dict[str, Declarations]:
    paths = {name: BUNDLED / name / "rules.lp" for name in NAMES}
    return {name: declared_in(Script(str(path), path.read_text("utf-8"))) for name, path in paths.items()}


def _matches(pattern: str, clue: str) -> bool:
    if bounds := RANGE.fullmatch(pattern):
        is_number = re.fullmatch(r"[0-9]{1,9}", clue)
        return bool(is_number) and int(bounds[1]) <= int(clue) <= int(bounds[2] or clue)
    if re.fullmatch(r"N[a-z]+", pattern):
        return bool(re.fullmatch(r"[0-9]{1,9}" + pattern[1:], clue))
    return pattern == clue


def _in_words(pattern: str) -> str:
    if bounds := RANGE.fullmatch(pattern):
        return f"{bounds[1]} to {bounds[2]}" if bounds[2] else f"a number from {bounds[1]}"
    return re.sub(r"^N(?=[a-z]+$)", "2", pattern)
