"""What `generate` answers, and books of puzzles, whether new or the user's own."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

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
USUAL_LAYOUT = Layout()
MOST_CELLS_DRAWN_AS_LINES = 25_600  # a larger board is left to its puzzle, which may draw it as an image
NO_EXAMPLE = (
    "--example: this kind of puzzle has none. To give your own rules one, call their file rules.lp, and put a small "
    "puzzle beside it as example.txt"
)

R = TypeVar("R", bound=Result)


@dataclass(repr=False, eq=False, kw_only=True)
class Generated(Result):
    """A new puzzle. It shows no answer, though `made` may hold one."""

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


@dataclass(repr=False, eq=False, kw_only=True)
class Proofread(Result):
    """One of the user's own puzzles, as it goes into a book."""

    solution: Any = None  # for the back of a booklet
    difficulty: str | None = None
    is_ambiguous: bool = False  # it has further solutions
    fault: str = ""  # why it may be unfit to publish


class Instructions(NamedTuple):
    """What a booklet says about a kind of puzzle."""

    name: str
    rules: str


class Book(list[R]):
    """Puzzles of any kinds. A booklet has the answers that are known at the back."""

    def render(self, format: str = "text", style: Style = PLAIN, layout: Layout = USUAL_LAYOUT) -> str | bytes:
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
        example: bool = False,
    ) -> list[Path]:
        """Write a booklet, or into a folder a file for each puzzle. No file is ever replaced."""
        layout = Layout.of(
            Options(title=title, paper=paper and paper.lower(), per_page=per_page, example=example or None)
        )
        if self and files.is_folder(path):
            layout.refuse()
            contents = [puzzle.render(format or "text") for puzzle in self]
            stem = self[0].puzzle if len({puzzle.puzzle for puzzle in self}) == 1 else "puzzle"
            folder = files.NumberedFiles(path)
            for content in contents:
                folder.add(stem, suffix_of(format or "text"), content)
            return folder.written
        files.require_new(path)
        files.write(path, self.render(format or format_of(path, FORMATS), layout=layout))
        return [Path(path)]

    def _printed(self, layout: Layout) -> bytes:
        """Puzzles of one kind share its name and rules at the top of the page. In a mixed booklet, each has its own."""
        figures.require_matplotlib()
        from solver.output.booklet import TO_LOOK_UP, TO_SOLVE, Section, pdf

        kinds = [_instructions(puzzle) for puzzle in self]
        is_mixed = len(set(kinds)) > 1
        examples = [_example(puzzle) if layout.example else None for puzzle in (self if is_mixed else self[:1])]
        if layout.example and not any(examples):
            raise InputError(NO_EXAMPLE)
        puzzles, answers = [], []
        for index, (puzzle, kind) in enumerate(zip(self, kinds, strict=True)):
            heading = [str(index + 1), kind.name] if is_mixed else [str(index + 1)]
            facts = [*heading, puzzle.instance.title, getattr(puzzle, "difficulty", None)]
            panel = _panel(" · ".join(filter(None, facts)), puzzle.instance, None)
            if is_mixed:
                panel = panel._replace(words=kind.rules, example=examples[index])
            if isinstance(puzzle, Generated):
                panel = panel._replace(address=puzzle.made.details.get("address"))
            puzzles.append(panel)
            if (answer := _answer(puzzle)) is not None:
                answers.append(_panel(" · ".join(heading), puzzle.instance, answer)._replace(words=_footnote(puzzle)))

        if is_mixed:
            front = Section(layout.title or "Puzzles", "", puzzles, TO_SOLVE, layout.per_page)
        else:
            name, rules = kinds[0]
            preface = f"{name}. {rules}" if layout.title else rules
            front = Section(layout.title or name, preface, puzzles, TO_SOLVE, layout.per_page, example=examples[0])
        return pdf([front, Section("Answers", "", answers, TO_LOOK_UP)], layout)


def _instructions(puzzle: Result) -> Instructions:
    pencil = puzzle.instance.puzzle.pencil
    if not pencil or _borrows_rules(puzzle) or puzzle.instance.cells > MOST_CELLS_DRAWN_AS_LINES:
        return Instructions(
            puzzle.puzzle.capitalize(), puzzle.instance.puzzle.tasks.get(puzzle.puzzle, "") if pencil else ""
        )
    board = pencil.board(puzzle.instance.problem, None)
    return Instructions(board.declared.title or puzzle.puzzle.capitalize(), board.task)


def _borrows_rules(puzzle: Result) -> bool:
    """Whether it is a variant of the kind that its rules file describes, as a loop is of a board with doors."""
    return puzzle.puzzle != puzzle.instance.puzzle.name


def _example(puzzle: Result) -> "Panel | None":
    from solver.output.booklet import Panel

    pencil = puzzle.instance.puzzle.pencil
    board = pencil.example() if pencil and not _borrows_rules(puzzle) else None
    return Panel.of_board("Example", board) if board else None


def _answer(puzzle: Result) -> Any:
    if isinstance(puzzle, Generated):
        return puzzle.made.answer
    return puzzle.solution if isinstance(puzzle, Proofread) else puzzle.answer


def _footnote(puzzle: Result) -> str:
    """The small print above an answer."""
    if isinstance(puzzle, Generated):
        return f"seed {puzzle.seed}"
    return "one of several" if isinstance(puzzle, Proofread) and puzzle.is_ambiguous else ""


def _panel(title: str, instance: Instance, answer: Any) -> "Panel":
    from solver.output.booklet import Panel

    pencil, draw = instance.puzzle.pencil, instance.puzzle.draw
    if draw is None:
        raise InputError(f"{instance.kind} has no picture to print", instance.file)
    if pencil and instance.cells <= MOST_CELLS_DRAWN_AS_LINES:
        try:
            return Panel.of_board(title, pencil.board(instance.problem, answer))
        except InputError as error:
            raise InputError(error.message, instance.file) from None
    return Panel.of_drawing(title, partial(draw, instance.problem, answer))


def suffix_of(format: str) -> str:
    return "txt" if format == "text" else format
