"""A finished comparison, in which the rows are held against each other to find wrong answers."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from solver.compare import tables
from solver.compare.configs import EXTERNAL, combinations, named, split
from solver.compare.rows import ANSWERED, FEASIBLE, PROGRAMS, Row, cost_cell, grouped
from solver.compare.scores import cheaper, has_answer, question
from solver.core.words import listed
from solver.errors import InputError
from solver.output import figures, files
from solver.settings import FileName
from solver.solving import limits

EXIT_CODES = {"wrong": 4, "disputed": 4, "error": 2}
PLOTS = "cactus", "scatter", "growth"


@dataclass(repr=False)
class Comparison:
    rows: list[Row]

    def __post_init__(self) -> None:
        """A row holds only what its own run said. Change the status of those that another run contradicts."""
        costed = {row.config for row in self.rows if row.cost}
        checked = {row.file for row in self.rows if row.checked and row.status != "error"}
        unchecked = {row.file for row in self.rows if not row.checked} - checked
        rivals = defaultdict(list)
        for row in self.rows:
            rivals[row.file, row.puzzle_hash].append(row)
        judged = (_judged(row, rivals[row.file, row.puzzle_hash], row.config in costed) for row in self.rows)
        self.rows = [row._replace(puzzle=PROGRAMS) if row.file in unchecked else row for row in judged]

    @classmethod
    def of_latest(cls, saved: Sequence[Row]) -> "Comparison":
        """Make a comparison of the last row of each run, leaving out rows of an encoding that has since been edited."""
        latest = {(row.file, row.config, row.seed): row for row in saved}
        version = {(row.file, row.config): row.version for row in saved}
        # A file that has been mended since is no longer unreadable.
        last = {row.file: row for row in saved}
        latest = {key: row for key, row in latest.items() if row.puzzle or row is last[row.file]}
        return cls([row for row in latest.values() if version[row.file, row.config] == row.version])

    def select(self, *configs: str) -> "Comparison":
        """Keep only some configurations, in this order.

        Each is given by its name, or as it was written for `--config`.
        """
        chosen: dict[str, list[Row]] = {}
        for text in configs:
            if not (rows := self._called(text)):
                saved = ", ".join(map(repr, grouped([row for row in self.rows if row.puzzle], "config")))
                raise InputError(f"these results have no configuration {text!r}; they have {saved or 'none'}")
            chosen |= grouped(rows, "config")
        return Comparison([row for rows in chosen.values() for row in rows])

    def _called(self, text: str) -> list[Row]:
        if rows := [row for row in self.rows if row.config == text]:
            return rows
        name, text = named(text)
        for words, labels in combinations(split(text)):
            for row in self.rows:
                if (definition := row.definition or row.config) in (text, shlex.join(words)):
                    renamed = row._replace(config=" ".join([name, *labels]), definition=definition)
                    rows.append(renamed if name else row)
        # A name such as `fast` also stands for `fast k=1`, `fast k=2` and so on.
        return rows or [row for row in self.rows if row.definition and row.config.startswith(f"{text} ")]

    @property
    def faults(self) -> list[str]:
        """The lines that tell what went wrong, and clingo's warnings. A message that many puzzles share comes once."""
        found: defaultdict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
        for row in self.rows:
            warned = row.message and row.status in (*ANSWERED, FEASIBLE)
            if warned or row.status in (*EXIT_CODES, "crash"):
                found["warning" if warned else row.status, row.config, row.message][row.file] = None
        return [
            f"{kind}: {config} on {listed(list(names), 1)}: {message}"
            for (kind, config, message), names in found.items()
        ]

    @property
    def exit_code(self) -> int:
        return max((EXIT_CODES.get(row.status, 0) for row in self.rows), default=0)

    def table(
        self, format: str = "text", by: str | None = None, measure: str | None = None, columns: Sequence[str] = ()
    ) -> str:
        """Write a table for each kind of puzzle, best configuration first. `by` adds rows for instances or folders."""
        return tables.render(self.rows, tables.ReportStyle(format, by, measure, columns))

    def plot(self, path: FileName, kind: str | None = None) -> None:
        """Save a cactus, scatter or growth plot."""
        format = plot_format(path, kind)
        from solver.compare.plots import picture

        rows = [row for row in self.rows if row.puzzle]
        files.write(path, limits.call(lambda: picture(rows, kind, format), limits.Limits()))

    def __repr__(self) -> str:
        return "\n".join([self.table().rstrip(), *self.faults])


def _judged(row: Row, rivals: Sequence[Row], has_objective: bool) -> Row:
    """Return a row with the status that it deserves beside its rivals on the same instance.

    A checked answer proves a claim that contradicts it to be wrong. An unchecked answer only disputes the claim.
    """
    for other in sorted(rivals, key=lambda other: not other.checked):
        if _refutes(other, row):
            status = "wrong" if other.checked else "disputed"
            return row._replace(status=status, message=f"{_claim(row)}, but {other.config} {_claim(other)}")
    for other in () if row.checked else rivals:
        if _refutes(row, other) and not any(third.checked and _refutes(third, other) for third in rivals):
            return row._replace(status="disputed", message=f"{_claim(row)}, but {other.config} {_claim(other)}")
    lacks_objective = row.status == "solved" and not (row.checked or has_objective)
    costs = [other.cost for other in rivals if other.cost and question(other) == question(row)]
    # An outside clingo prints no cost where the objective grounds to nothing.
    if (row.definition or row.config).startswith(EXTERNAL):
        costs = [cost for cost in costs if any(cost)]
    if lacks_objective and costs:
        return row._replace(status=FEASIBLE, optimal=False, message="it has no objective, and others have one")
    return row


def _refutes(row: Row, other: Row) -> bool:
    if has_answer(row) and other.status == "impossible":
        return question(other) in (question(row), frozenset())
    comparable = has_answer(row) and other.status == "solved" and row.cost and other.cost
    return bool(comparable) and cheaper(row.cost, other.cost) and question(row) == question(other)


def _claim(row: Row) -> str:
    if row.status == "impossible":
        return "called it impossible"
    if not row.cost:
        return "solved it"
    cost = cost_cell(row.cost)
    return f"called the cost {cost} optimal" if row.status == "solved" else f"found the cost {cost}"


def plot_format(path: FileName, kind: str | None = None) -> str:
    """Return the format that the name of a plot asks for. This is called early, to refuse a bad name before any run."""
    if (format := Path(path).suffix.lower()[1:]) not in figures.FORMATS:
        raise InputError("the name of a plot ends in .svg, .png or .pdf")
    if kind not in (None, *PLOTS):
        raise InputError(f"expected one of {', '.join(PLOTS)}, but found {kind!r}")
    figures.require_matplotlib()
    return format
