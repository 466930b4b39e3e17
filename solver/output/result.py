"""What solving gives, and the forms that it can be shown in."""

import json
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, cast

from solver.core.arrays import Array, Cell
from solver.core.puzzle import Style
from solver.errors import InputError
from solver.output import files
from solver.settings import FileName
from solver.solving.catalogue import Instance

FORMATS = ("text", "json", "atoms", "sizes", "svg", "png", "obj", "npy")
FORMAT_BY_SUFFIX = {".jsonl": "json", ".lp": "atoms"} | {f".{name}": name for name in FORMATS}
PLAIN = Style()


def format_of(path: FileName) -> str:
    suffix = Path(path).suffix.lower()
    if suffix in (".pdf", ".jpg", ".jpeg", ".gif", ".npz", ".stl"):
        raise InputError(f"cannot write {suffix}; the formats are {', '.join(FORMATS)}")
    return FORMAT_BY_SUFFIX.get(suffix, "text")


@dataclass(repr=False)
class Result:
    instance: Instance
    status: Literal["solved", "impossible", "unknown", "unsolved"]
    answer: Any = None
    engine: str | None = None
    encoding: str | None = None
    seconds: float = 0.0  # spent in the engine
    stats: dict[str, float] = field(default_factory=dict)
    message: str = ""  # why there is no answer
    model: str | None = None
    cross_checked: str | None = None  # by which engine

    @property
    def puzzle(self) -> str:
        return self.instance.kind

    @property
    def path(self) -> list[Cell]:
        """Of a board: each cell once, in order."""
        return cast("list[Cell]", self._field("path"))

    @property
    def sizes(self) -> list[int]:
        """Of ponds: ascending."""
        return cast("list[int]", self._field("sizes"))

    @property
    def ponds(self) -> list[dict[str, Any]]:
        """Of ponds: the label, size and bounding box of each."""
        return cast("list[dict[str, Any]]", self._field("ponds"))

    @property
    def picture(self) -> str:
        """Of a roof: seen from above."""
        return cast("str", self._field("picture"))

    @property
    def measures(self) -> dict[str, float]:
        """Of a roof: areas and lengths."""
        return cast("dict[str, float]", self._field("measures"))

    @property
    def array(self) -> Array:
        """The height map of a roof, or the label map of ponds."""
        from solver.reading.binary import read_array

        return read_array(cast("bytes", self.render("npy")), "", None)

    def _field(self, name: str) -> Any:
        if self.answer is None or name not in self.instance.puzzle.fields:
            raise AttributeError(f"this result ({self.puzzle}, {self.status}) has no {name}")
        return self.instance.puzzle.fields[name](self.instance.problem, self.answer)

    def summary(self) -> dict[str, Any]:
        """The fields that every line of JSON has."""
        summary = {"file": self.instance.file, "puzzle": self.puzzle, "engine": self.engine, "encoding": self.encoding}
        extras = {"message": self.message, "cross_checked": self.cross_checked, "stats": self.stats}
        filled = {key: value for key, value in extras.items() if value}
        return summary | {"status": self.status, "seconds": round(self.seconds, 6)} | filled

    def to_dict(self) -> dict[str, Any]:
        if self.status == "unsolved":
            return self.summary() | {"text": self.render()}
        fields = self.instance.puzzle.fields if self.answer is not None else ()
        return self.summary() | {name: self._field(name) for name in fields}

    def render(self, format: str = "text", style: Style = PLAIN) -> str | bytes:
        if format == "json":
            return json.dumps(self.to_dict()) + "\n"
        puzzle, problem = self.instance.puzzle, self.instance.problem
        require_format(self.instance, format)
        if format == "text":
            return puzzle.text(problem, self.answer, style)
        if format in ("svg", "png"):
            from solver.output.figures import picture

            return picture(lambda axes: puzzle.draw(problem, self.answer, axes), format)
        if self.answer is None:
            raise InputError(f"the {format} format needs an answer, but the puzzle is {self.status}")
        if format == "atoms":
            return puzzle.atoms(problem, self.answer) if self.model is None else _as_facts(self.model)
        return puzzle.formats[format](problem, self.answer)

    def save(self, path: FileName, format: str | None = None) -> None:
        """Write a file, whole or not at all, in the format that its suffix names."""
        files.protect(path, [self.instance.file])
        files.write(path, self.render(format or format_of(path)))

    def __str__(self) -> str:
        return self.message or str(self.render()).removesuffix("\n")

    def __repr__(self) -> str:
        return f"<Result: {self.puzzle} from {self.instance.file}, {self.status}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """For notebooks."""
        if self.message:
            return {"text/plain": self.message}
        small = self.instance.puzzle.cells(self.instance.problem) <= 10_000
        bundle = {"text/plain": str(self) if small else repr(self)}
        if find_spec("matplotlib"):
            bundle["image/svg+xml"] = str(self.render("svg"))
        return bundle


def require_format(instance: Instance, format: str) -> None:
    offered = ["text", "json", "atoms", "svg", "png", *instance.puzzle.formats]
    if format not in offered:
        raise InputError(f"{instance.kind} has no format {format!r}; choose from {', '.join(offered)}")


def _as_facts(model: str) -> str:
    return "".join(f"{atom}.\n" for atom in sorted(model.split("\n")) if atom)
