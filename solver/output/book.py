"""What `generate` answers: a new puzzle, or a book of them."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from solver.core.imports import deferred_imports
from solver.core.puzzle import PLAIN, Style
from solver.core.recipe import Made
from solver.errors import InputError
from solver.output import files
from solver.output.result import Result, format_of, require_format
from solver.settings import FileName

with deferred_imports():
    from solver.output import booklet

FORMATS = "text", "json", "pdf"


@dataclass(repr=False, eq=False, kw_only=True)
class Generated(Result):
    made: Made[Any, Any]
    seed: int
    sketch: object = None  # as it was given

    @property
    def difficulty(self) -> str | None:
        return self.made.difficulty

    @property
    def details(self) -> dict[str, Any]:
        """The further fields of its JSON."""
        return {"seed": self.seed, "difficulty": self.difficulty, **self.made.details}

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | self.details

    def save(self, path: FileName, format: str | None = None) -> None:
        files.protect(path, [self.sketch])
        super().save(path, format)


class Book(list[Generated]):
    """Puzzles of one recipe."""

    def render(self, format: str = "text", style: Style = PLAIN) -> str | bytes:
        require_format(format, FORMATS, "a file of several puzzles")
        if format == "pdf":
            return booklet.pdf(self._sections())
        return ("\n" if format == "text" else "").join(str(puzzle.render(format, style)) for puzzle in self)

    def save(self, path: FileName, format: str | None = None) -> list[Path]:
        """Write a booklet, or into a folder a file for each puzzle. No file is ever replaced."""
        if is_folder(path):
            contents = [puzzle.render(format or "text") for puzzle in self]
            return fill_folder(path, self[0].puzzle, suffix_of(format or "text"), contents)
        require_new(path)
        files.write(path, self.render(format or format_of(path, FORMATS)))
        return [Path(path)]

    def _sections(self) -> list["booklet.Section"]:
        puzzles, answers = [], []
        for number, puzzle in enumerate(self, 1):
            if (draw := puzzle.instance.puzzle.draw) is None:
                raise InputError(f"{puzzle.puzzle} has no picture to print")
            made = puzzle.made
            title = f"{number} · {made.difficulty}" if made.difficulty else str(number)
            puzzles.append(booklet.Panel(title, partial(draw, made.problem, None), address=made.details.get("address")))
            answers.append(booklet.Panel(str(number), partial(draw, made.problem, made.answer), f"seed {puzzle.seed}"))
        return [
            booklet.Section(self[0].puzzle.capitalize(), self[0].made.task, puzzles, booklet.TO_SOLVE),
            booklet.Section("Answers", "", answers, booklet.TO_LOOK_UP),
        ]


def is_folder(path: FileName) -> bool:
    return os.fspath(path).endswith(("/", os.sep)) or Path(path).is_dir()


def suffix_of(format: str) -> str:
    return "txt" if format == "text" else format


def require_new(path: FileName) -> None:
    if Path(path).is_file():
        raise InputError("this file exists, and a book replaces none; remove it or choose another name", str(path))


def make_folder(path: FileName) -> None:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make this folder: {error.strerror}", os.fspath(path)) from None


def fill_folder(folder: FileName, stem: str, suffix: str, contents: Sequence[str | bytes]) -> list[Path]:
    """The files are numbered on from the highest number that is there."""
    make_folder(folder)
    taken = (re.match(rf"{re.escape(stem)}-([0-9]{{1,9}})\.", path.name, re.I) for path in Path(folder).iterdir())
    first = 1 + max((int(found[1]) for found in taken if found), default=0)
    paths = [Path(folder, f"{stem}-{first + index:03}.{suffix}") for index in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        require_new(path)
        files.write(path, content)
    return paths
