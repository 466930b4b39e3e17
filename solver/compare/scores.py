"""From rows to a verdict and a table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from solver.compare.config import question_of
from solver.compare.plots import save_plot
from solver.compare.rows import ANSWERED, Row, grouped, par2
from solver.settings import FileName

COLUMNS = (
    "config",
    "solved",
    "PAR-2 s",
    "median s",
    "build s",
    "solve s",
    "variables",
    "constraints",
    "conflicts",
    "other",
)


@dataclass(repr=False)
class Comparison:
    rows: list[Row]

    def __post_init__(self) -> None:
        """An answer has passed its check, so whoever calls the same question impossible is wrong."""
        solved = defaultdict(list)
        for row in self.rows:
            if row.status == "solved":
                solved[row.file, row.puzzle_hash].append(row.config)

        def judged(row: Row) -> Row:
            for other in solved[row.file, row.puzzle_hash] if row.status == "impossible" else ():
                if question_of(other) == question_of(row.config) or not question_of(row.config):
                    return row._replace(status="wrong", message=f"called it impossible, but {other} solved it")
            return row

        self.rows = list(map(judged, self.rows))

    @classmethod
    def of_latest(cls, saved: Sequence[Row]) -> "Comparison":
        """A saved table keeps every run. Report the last of each, and only of an encoding's last version."""
        latest = {(row.file, row.config, row.seed): row for row in saved}
        version = {(row.file, row.config): (row.encoding_hash, row.puzzle_hash) for row in saved}
        # A file that has been mended since is no longer unreadable.
        last = {row.file: row for row in saved}
        latest = {key: row for key, row in latest.items() if row.puzzle or row is last[row.file]}
        return cls(
            [row for row in latest.values() if version[row.file, row.config] == (row.encoding_hash, row.puzzle_hash)]
        )

    @property
    def faults(self) -> list[str]:
        lines = (
            f"{row.status}: {row.config} on {row.file}: {row.message}"
            for row in self.rows
            if row.status in ("wrong", "error", "crash")
        )
        return list(dict.fromkeys(lines))

    @property
    def exit_code(self) -> int:
        return max(({"wrong": 4, "error": 2}.get(row.status, 0) for row in self.rows), default=0)

    def table(self) -> str:
        """One block for each kind of puzzle, the best configuration first."""
        blocks = []
        for puzzle, rows in grouped([row for row in self.rows if row.puzzle], "puzzle").items():
            ranked = sorted(grouped(rows, "config").items(), key=lambda pair: par2(pair[1]))
            cells = [(puzzle, *COLUMNS[1:]), *(_line(config, runs) for config, runs in ranked)]
            widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
            aligned = ([line[0].ljust(widths[0]), *map(str.rjust, line[1:-1], widths[1:]), line[-1]] for line in cells)
            blocks.append("".join("  ".join(line).rstrip() + "\n" for line in aligned))
        return "\n".join(blocks)

    def plot(self, path: FileName) -> None:
        save_plot(self.rows, path)

    def __repr__(self) -> str:
        return "\n".join([self.table().rstrip(), *self.faults])


def _line(config: str, rows: list[Row]) -> tuple[str, ...]:
    answered = [row for row in rows if row.status in ANSWERED]

    def middle(field: str, form: str) -> str:
        values = [value for row in answered if (value := getattr(row, field)) is not None]
        return format(median(values), form) if values else "-"

    others = Counter(row.status for row in rows if row.status != "solved")
    return (
        config,
        f"{len(answered)}/{len(rows)}",
        f"{par2(rows):.3f}",
        *(middle(field, ".3f") for field in ("seconds", "build_seconds", "solve_seconds")),
        *(middle(field, ",.0f") for field in ("variables", "constraints", "conflicts")),
        ", ".join(f"{number} {status}" for status, number in others.items()),
    )
