"""From rows to a verdict."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from solver.compare import tables, wording
from solver.compare.matrix import combinations
from solver.compare.plots import save_plot
from solver.compare.rows import ANSWERED, Row, grouped
from solver.errors import InputError
from solver.settings import FileName


@dataclass(repr=False)
class Comparison:
    rows: list[Row]

    def __post_init__(self) -> None:
        """An answer has passed its check, so whoever calls the same question impossible is wrong."""
        solved = defaultdict(list)
        for row in self.rows:
            if row.status == "solved":
                solved[row.file, row.puzzle_hash].append(row)

        def judged(row: Row) -> Row:
            for other in solved[row.file, row.puzzle_hash] if row.status == "impossible" else ():
                if _question(other) == _question(row) or not _question(row):
                    return row._replace(status="wrong", message=f"called it impossible, but {other.config} solved it")
            return row

        self.rows = list(map(judged, self.rows))

    @classmethod
    def of_latest(cls, saved: Sequence[Row]) -> "Comparison":
        """A saved table keeps every run. Report the last of each, and only of an encoding's last version."""
        latest = {(row.file, row.config, row.seed): row for row in saved}
        version = {(row.file, row.config): row.version for row in saved}
        # A file that has been mended since is no longer unreadable.
        last = {row.file: row for row in saved}
        latest = {key: row for key, row in latest.items() if row.puzzle or row is last[row.file]}
        return cls([row for row in latest.values() if version[row.file, row.config] == row.version])

    def select(self, *configs: str) -> "Comparison":
        """Only some configurations, in this order. Each is given by its name, or as it was given to be run."""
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
        name, text = wording.named(text)
        for words, labels in combinations(wording.split(text)):
            for row in self.rows:
                if (definition := row.definition or row.config) in (text, shlex.join(words)):
                    renamed = row._replace(config=" ".join([name, *labels]), definition=definition)
                    rows.append(renamed if name else row)
        # A name stands for all of its matrix too.
        return rows or [row for row in self.rows if row.definition and row.config.startswith(f"{text} ")]

    @property
    def faults(self) -> list[str]:
        """What went wrong, and clingo's warnings. A message that comes on many puzzles is given once."""
        files: defaultdict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
        for row in self.rows:
            if row.status in ("wrong", "error", "crash") or (row.message and row.status in ANSWERED):
                files["warning" if row.status in ANSWERED else row.status, row.config, row.message][row.file] = None
        return [
            f"{kind}: {config} on {first}{f' and {len(rest):,} more' if rest else ''}: {message}"
            for (kind, config, message), (first, *rest) in files.items()
        ]

    @property
    def exit_code(self) -> int:
        return max(({"wrong": 4, "error": 2}.get(row.status, 0) for row in self.rows), default=0)

    def table(self, format: str = "text", by: str | None = None, measure: str | None = None) -> str:
        """One block for each kind of puzzle, the best configuration first. `by` adds rows for instances or folders."""
        return tables.render(self.rows, format, by, measure)

    def plot(self, path: FileName) -> None:
        save_plot(self.rows, path)

    def __repr__(self) -> str:
        return "\n".join([self.table().rstrip(), *self.faults])


def _question(row: Row) -> frozenset[str]:
    return wording.question_of(row.definition or row.config)
