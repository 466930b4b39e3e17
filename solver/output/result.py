"""What solving and counting give, and the forms that these can be shown in."""

import io
import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from solver.core.arrays import Array
from solver.core.puzzle import PLAIN, Instance, Style
from solver.errors import InputError
from solver.output import figures, files, records
from solver.settings import FileName

ONE_TO_A_FILE = *figures.FORMATS, "html", "obj", "npy", "tif", "tour"
FORMATS = "text", "json", "atoms", "url", "sizes", "csv", *ONE_TO_A_FILE
FORMAT_BY_SUFFIX = {".jsonl": "json", ".lp": "atoms", ".tiff": "tif"} | {f".{name}": name for name in FORMATS}
TEXT_SUFFIXES = ".txt", ".az", ".csv", ".tsv", ".out", ".log", ".dat", ".sol", ".solution", ".answer", ".expected"


def format_of(path: FileName, offered: Collection[str] = FORMATS) -> str:
    suffix = Path(path).suffix.lower()
    if suffix in FORMAT_BY_SUFFIX and (suffix != ".csv" or "csv" in offered):
        return FORMAT_BY_SUFFIX[suffix]
    if suffix in TEXT_SUFFIXES or not suffix[1:2].isalpha():
        return "text"
    message = (
        f"cannot write {suffix}; the formats are {', '.join(offered)}. To write text all the same, add --format text"
    )
    raise InputError(message, os.fspath(path))


def require_format(format: str, offered: Collection[str], what: str) -> None:
    if format not in offered:
        raise InputError(f"{what} has no format {format!r}; choose from {', '.join(offered)}")


def formats_of(instance: Instance) -> list[str]:
    """The formats that an answer to a puzzle can be shown in."""
    puzzle, formats = instance.puzzle, ["text", "json"]
    if puzzle.atoms:
        formats.append("atoms")
    if puzzle.pencil:
        formats += "url", "html"
    if puzzle.draw:
        formats += figures.FORMATS
    if puzzle.array:
        formats.append("npy")
    return [*formats, *puzzle.formats]


@dataclass(repr=False, eq=False)
class Result:
    """The outcome of solving one puzzle, with one answer at most.

    Each field of the puzzle's JSON is an attribute too, such as the `path` of a board or the `sizes` of ponds.
    """

    instance: Instance
    status: Literal["solved", "impossible", "unknown", "unsolved"]
    answer: Any = None
    engine: str | None = None
    encoding: str | None = None
    seconds: float = 0.0  # This is the time spent in the engine.
    stats: dict[str, float] = field(default_factory=dict)
    message: str = ""  # This says why there is no answer, or which limit ended the search for a better one.
    model: str | None = None
    cross_checked: str | None = None  # This names the engine that agreed.
    inputs: Sequence[str] = ()  # These are the files of the user's encoding and constraints.
    cost: list[int] | None = None  # Rules with an objective give a cost, with the highest priority first.
    optimal: bool = False  # It is proved that no answer costs less.
    sought_optimum: bool = True  # This is false if an answer of any cost was asked for.
    check: str | None = None  # This names the check that the answer has passed.
    note: str = ""  # The user must know this in order to understand the answer.

    @property
    def puzzle(self) -> str:
        return self.instance.kind

    @property
    def reading(self) -> str:
        """What the reader had to decide about the input."""
        return self.instance.reading

    @property
    def formats(self) -> list[str]:
        offered = formats_of(self.instance)
        if self.answer is None:
            return [name for name in offered if name in ("text", "json", "url", "html", *figures.FORMATS)]
        return offered

    @property
    def array(self) -> Array:
        """The height map of a roof, or the label map of ponds."""
        if self.answer is None or self.instance.puzzle.array is None:
            raise AttributeError("array")
        return self.instance.puzzle.array(self.instance.problem, self.answer)

    def __getattr__(self, name: str) -> Any:
        if "instance" not in vars(self):  # That is so while it is being unpickled.
            raise AttributeError(name)
        if self.answer is None or name not in self.instance.puzzle.fields:
            raise AttributeError(f"this result ({self.puzzle}, {self.status}) has no {name}")
        return self.instance.puzzle.fields[name](self.instance.problem, self.answer)

    def summary(self) -> dict[str, Any]:
        """The JSON without the answer."""
        notes = {name: getattr(self, name) for name in ("message", "note", "check", "cross_checked", "stats")}
        summary = records.of_instance(self.instance, self.engine, self.encoding, self.status, self.seconds, **notes)
        return summary | ({"cost": self.cost, "optimal": self.optimal} if self.cost else {})

    def to_dict(self) -> dict[str, Any]:
        return self.summary() | self._content()

    def _content(self) -> dict[str, Any]:
        if self.status == "unsolved":
            return {"text": self.render()}
        names = self.instance.puzzle.fields if self.answer is not None else ()
        return {name: self.__getattr__(name) for name in names}

    def render(self, format: str = "text", style: Style = PLAIN) -> str | bytes:
        if format == "json":
            return records.line(self.to_dict())
        puzzle, problem = self.instance.puzzle, self.instance.problem
        require_format(format, formats_of(self.instance), self.puzzle)
        if format == "text":
            heading = f"# {self.puzzle}\n" if puzzle.is_headed and self.answer is None else ""
            return heading + puzzle.text(problem, self.answer, style) + self.cost_line
        if format == "url" and puzzle.pencil:
            from solver.board import address

            return address.write(puzzle.pencil.board(problem, None)) + "\n"
        if format == "html":
            return page_of([self])
        if format in figures.FORMATS and (draw := puzzle.draw):
            return figures.picture(lambda axes: draw(problem, self.answer, axes), format)
        if self.answer is None:
            raise InputError(f"the {format} format needs an answer, but the puzzle is {self.status}")
        if format == "atoms" and self.model is not None:
            return "".join(f"{atom}.\n" for atom in sorted(self.model.split("\n")) if atom)
        if format == "atoms" and puzzle.atoms:
            return puzzle.atoms.write(problem, self.answer)
        if format == "npy":
            stream = io.BytesIO()
            np.save(stream, self.array, allow_pickle=False)
            return stream.getvalue()
        return puzzle.formats[format](problem, self.answer)

    @property
    def cost_line(self) -> str:
        verdict = " (optimal)" if self.optimal else " (not proved optimal)" if self.sought_optimum else ""
        return f"cost {' '.join(map(str, self.cost))}{verdict}\n" if self.cost else ""

    def save(self, path: FileName, format: str | None = None) -> None:
        """Write a file, whole or not at all, in the format that its suffix names."""
        files.protect(path, [*self.instance.files, *self.inputs])
        if self.status == "unknown" and Path(path).is_file():
            raise InputError(f"this file is left as it was, since the result is {self.message}", str(path))
        files.write(path, self.render(format or format_of(path, self.formats)))

    @property
    def _is_empty(self) -> bool:
        return self.status in ("impossible", "unknown")

    def __eq__(self, other: object) -> bool:
        """Results are equal if they say the same, however they were found."""
        if not isinstance(other, Result) or (self.puzzle, self.status) != (other.puzzle, other.status):
            return False
        return self is other or (str(self), self._content()) == (str(other), other._content())

    def __str__(self) -> str:
        return self.message if self._is_empty else str(self.render()).removesuffix("\n")

    def __repr__(self) -> str:
        return f"<Result: {self.puzzle} from {self.instance.file}, {self.status}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """Show the result in a notebook."""
        if self._is_empty:
            return {"text/plain": self.message}
        bundle = {"text/plain": str(self) if self.instance.cells <= 10_000 else repr(self)}
        if "svg" in self.formats and find_spec("matplotlib"):
            bundle["image/svg+xml"] = str(self.render("svg"))
        return bundle


def page_of(puzzles: Sequence[Result], title: str | None = None, at_walkthrough: bool = False) -> str:
    """One file in which they can all be played."""
    for puzzle in puzzles:
        if not (pencil := puzzle.instance.puzzle.pencil):
            raise InputError(f"{puzzle.puzzle} cannot be played on a page", puzzle.instance.file)
    assert pencil
    return pencil.page(puzzles, title, at_walkthrough)


class Count(NamedTuple):
    """The number of a puzzle's solutions."""

    number: int
    exact: bool  # This is false if counting stopped at the limit.
    summary: dict[str, Any]  # This tells how it was counted.

    def __str__(self) -> str:
        digits = records.line(self.number).strip()
        return digits if self.exact else f"{digits}+"

    def __repr__(self) -> str:
        return f"<Count: {self}>"

    def render(self, format: str = "text") -> str:
        require_format(format, ("text", "json"), "a count")
        if format == "json":
            return records.line(self.summary | {"count": self.number, "exact": self.exact})
        return f"{self}\n"
