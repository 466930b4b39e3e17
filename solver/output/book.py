"""What `generate` answers, and books of puzzles, whether new or the user's own."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from solver.core.puzzle import PLAIN, Instance, Style
from solver.core.recipe import Made
from solver.errors import InputError
from solver.output import figures, files
from solver.output.figures import Layout
from solver.output.result import Result, format_of, page_of, require_format
from solver.settings import FileName, Options

if TYPE_CHECKING:
    from solver.output.booklet import Panel

FORMATS = "text", "json", "pdf", "html"
USUAL = Layout()
MOST_FOR_LINES = 25_600  # cells; a larger board is left to its puzzle, which may draw it as an image

R = TypeVar("R", bound=Result)


@dataclass(repr=False, eq=False, kw_only=True)
class Generated(Result):
    made: Made[Any, Any]
    seed: int
    sketch: object = None  # as it was given

    @cached_property
    def difficulty(self) -> str | None:
        return self.made.difficulty or (self.made.rate() if self.made.rate else None)

    @property
    def details(self) -> dict[str, Any]:
        """The further fields of its JSON."""
        return {"seed": self.seed, "difficulty": self.difficulty, **self.made.details}

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | self.details

    def save(self, path: FileName, format: str | None = None) -> None:
        files.protect(path, [self.sketch])
        super().save(path, format)


class Book(list[R]):
    """Puzzles of any kinds. A booklet has the answers that are known at the back."""

    def render(self, format: str = "text", style: Style = PLAIN, layout: Layout = USUAL) -> str | bytes:
        require_format(format, FORMATS, "a file of several puzzles")
        if not self:
            raise InputError("this book has no puzzles")
        if format == "pdf":
            return self._printed(layout)
        layout.refuse(format)
        if format == "html":
            return page_of(self, layout.title)
        return ("\n" if format == "text" else "").join(str(puzzle.render(format, style)) for puzzle in self)

    def save(
        self,
        path: FileName,
        format: str | None = None,
        *,
        title: str | None = None,
        paper: str | None = None,
        per_page: int | None = None,
    ) -> list[Path]:
        """Write a booklet, or into a folder a file for each puzzle. No file is ever replaced."""
        layout = Layout.of(Options(title=title, paper=paper and paper.lower(), per_page=per_page))
        if self and is_folder(path):
            layout.refuse()
            contents = [puzzle.render(format or "text") for puzzle in self]
            stem = self[0].puzzle if len({puzzle.puzzle for puzzle in self}) == 1 else "puzzle"
            return fill_folder(path, stem, suffix_of(format or "text"), contents)
        require_new(path)
        files.write(path, self.render(format or format_of(path, FORMATS), layout=layout))
        return [Path(path)]

    def _printed(self, layout: Layout) -> bytes:
        """Puzzles of one kind share its name and its task at the top of the page."""
        figures.require_matplotlib()
        from solver.output.booklet import TO_LOOK_UP, TO_SOLVE, Section, pdf

        kinds = [(puzzle.puzzle.capitalize(), _task(puzzle)) for puzzle in self]
        is_mixed = len(set(kinds)) > 1
        puzzles, answers = [], []
        for number, (puzzle, (kind, task)) in enumerate(zip(self, kinds, strict=True), 1):
            made = puzzle.made if isinstance(puzzle, Generated) else Made(puzzle.instance.problem, puzzle.answer)
            words = str(number), kind * is_mixed, puzzle.instance.title, getattr(puzzle, "difficulty", None)
            panel = _panel(" · ".join(filter(None, words)), puzzle.instance, None)
            puzzles.append(panel._replace(words=task * is_mixed, address=made.details.get("address")))
            if made.answer is not None:
                seed = f"seed {puzzle.seed}" if isinstance(puzzle, Generated) else ""
                answers.append(_panel(str(number), puzzle.instance, made.answer)._replace(words=seed))
        heading, task = ("Puzzles", "") if is_mixed else kinds[0]
        if layout.title and not is_mixed:
            task = f"{heading}. {task}"
        front = Section(layout.title or heading, task, puzzles, TO_SOLVE, layout.per_page)
        return pdf([front, Section("Answers", "", answers, TO_LOOK_UP)], layout)


def _task(puzzle: Result) -> str:
    pencil = puzzle.instance.puzzle.pencil
    if isinstance(puzzle, Generated) and puzzle.made.task:
        return puzzle.made.task
    if pencil and puzzle.instance.cells <= MOST_FOR_LINES:
        return pencil.board(puzzle.instance.problem, None).declared.task
    return ""


def _panel(title: str, instance: Instance, answer: Any) -> "Panel":
    from solver.output.booklet import Panel

    pencil, draw = instance.puzzle.pencil, instance.puzzle.draw
    if draw is None:
        raise InputError(f"{instance.kind} has no picture to print", instance.file)
    if pencil and instance.cells <= MOST_FOR_LINES:
        try:
            return Panel.of_board(title, pencil.board(instance.problem, answer))
        except InputError as error:
            raise InputError(error.message, instance.file) from None
    return Panel.of_drawing(title, partial(draw, instance.problem, answer))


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
