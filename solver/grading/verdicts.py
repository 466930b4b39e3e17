"""What grading gives, and the forms that it can be shown in."""

from collections import Counter
from collections.abc import Sequence
from textwrap import indent
from typing import Any, NamedTuple

from solver.core.words import counted
from solver.errors import WrongAnswer
from solver.output import records
from solver.output.result import require_format
from solver.output.tables import csv_text, printable

FORMATS = "text", "json", "csv"
COLUMNS = "file", "verdict", "reason", "puzzle", "instances", "counterexample", "options"
DRAWN = {"too weak": "Its answer", "too strong": "The lost solution", "wrong costs": "The solutions"}
MOST_LINES_SHOWN = 60  # The text of a report leaves out an instance that has more lines.


class Grade(NamedTuple):
    file: str
    verdict: str  # It is right, too weak, too strong, wrong costs, slow or error.
    reason: str
    puzzle: str | None = None
    instances: int = 0  # So many instances were tried.
    counterexample: str | None = None  # This is the text of an instance's file.
    options: str = ""  # That file must be read with these options.
    drawing: str | None = None  # This shows the non-solution, or the solution that was lost.
    lines: Sequence[dict[str, Any]] = ()  # These lines are to blame. Each has a file, a line and a text.
    warnings: str = ""  # clingo gave these on the counterexample.
    bindings: dict[str, str] | None = None  # At these values of its variables, a constraint excludes the solution.

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()

    def __str__(self) -> str:
        reason = self.reason.removeprefix(f"{self.file}: ")
        blocks = [
            "\n".join(f"{line['file']}:{line['line']}: {line['text']}" for line in self.lines),
            self.warnings,
        ]
        if self.counterexample and self.counterexample.count("\n") <= MOST_LINES_SHOWN:
            blocks.append(f"The instance{f' (with {self.options})' if self.options else ''}:\n{self.counterexample}")
        if self.drawing:
            blocks.append(f"{DRAWN[self.verdict]}:\n{self.drawing}")
        details = "".join(f"\n{indent(block.rstrip(), '    ')}\n" for block in blocks if block)
        whole = f"{self.file}: {self.verdict}: {reason}".replace("\n", "\n    ") + ("\n" + details if details else "")
        return "\n".join(map(printable, whole.expandtabs(4).replace("\r", "").split("\n")))


class Grades(list[Grade]):
    """A grade for each encoding, in the order in which they were given."""

    untested: Sequence[str] = ()  # These are the places of the constraints in the rules that mattered on no instance.

    @property
    def caveat(self) -> str:
        if not self.untested:
            return ""
        subject = "This constraint" if len(self.untested) == 1 else "These constraints"
        return (
            f"{subject} of the rules never mattered on any instance, and so went untested: {', '.join(self.untested)}"
        )

    @property
    def exit_code(self) -> int:
        return 0 if all(grade.verdict == "right" for grade in self) else WrongAnswer.exit_code

    def render(self, format: str = "text") -> str:
        require_format(format, FORMATS, "grading")
        if format == "json":
            return "".join(records.line(grade.to_dict()) for grade in self)
        if format == "csv":
            return csv_text([COLUMNS, *([getattr(grade, column) for column in COLUMNS] for grade in self)])
        text = "".join(f"{grade}\n" for grade in self).rstrip() + "\n"
        counts = ", ".join(f"{number} {verdict}" for verdict, number in Counter(g.verdict for g in self).most_common())
        summary = f"{counted(len(self), 'encoding')}: {counts}" if len(self) > 1 else ""
        return text + "".join(f"\n{printable(line)}\n" for line in (self.caveat, summary) if line)

    def __str__(self) -> str:
        return self.render().removesuffix("\n")
