"""The row that a run leaves, and the CSV that holds such rows."""

import csv
import io
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import isnan
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple, get_type_hints

from solver.errors import InputError
from solver.output import files
from solver.output.tables import csv_text
from solver.reading.load import read_text
from solver.settings import FileName

ANSWERED = "solved", "impossible"
FEASIBLE = "feasible"  # The run found an answer with a cost, but did not prove it optimal.
STATUSES = *ANSWERED, FEASIBLE, "timeout", "memory", "crash", "refused", "wrong", "disputed", "error"
PROGRAMS = "programs"  # This heads the table of runs that have no puzzle.
TRUTHS = {"true": True, "false": False}


class Row(NamedTuple):
    file: str
    config: str
    status: str
    seconds: float | None = None
    seed: int | None = None
    puzzle: str = ""
    cells: int | None = None
    build_seconds: float | None = None
    solve_seconds: float | None = None
    variables: int | None = None
    constraints: int | None = None
    conflicts: int | None = None
    peak_mib: float | None = None
    time_limit: float | None = None
    memory_limit: float | None = None
    puzzle_hash: str = ""
    encoding_hash: str = ""
    versions: str = ""
    message: str = ""
    solver_seconds: float | None = None  # This is the time spent in an outside SAT solver.
    definition: str = ""  # If the user has named the configuration, this is what the name stands for.
    cost: tuple[int, ...] = ()  # The highest priority comes first.
    optimal: bool | None = None
    models: int | None = None
    choices: int | None = None
    restarts: int | None = None
    checked: bool = True  # The answer was checked against the puzzle, and not only against the encoding's own rules.
    processor_seconds: float | None = None  # This covers the whole run, with its check and any program that it starts.

    @property
    def key(self) -> tuple[object, ...]:
        """Two runs with one key do the same work."""
        return self.file, self.config, self.seed, *self.version

    @property
    def version(self) -> tuple[str, ...]:
        return self.puzzle_hash, self.encoding_hash, self.definition

    def settles(self, planned: "Row") -> bool:
        """Whether this saved row makes a planned run with the same key needless."""
        if self.status in (*ANSWERED, "wrong"):
            return not planned.time_limit or (self.seconds or 0) <= planned.time_limit
        same_limits = (self.time_limit, self.memory_limit) == (planned.time_limit, planned.memory_limit)
        # A run that failed is made again, since its cause, such as a full disk, may have been mended.
        return same_limits and self.status not in ("error", "refused", "crash")


# Columns are only ever added at the end, so the header of each earlier release is a beginning of today's.
HEADERS = [",".join(Row._fields[:width]) for width in (19, 21, 27, len(Row._fields))]


def grouped(rows: Iterable[Row], field: str) -> dict[str, list[Row]]:
    groups: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        groups[getattr(row, field)].append(row)
    return groups


def par2(rows: Sequence[Row]) -> float:
    """The mean time, with twice the limit for every run that gave no right answer."""
    return mean((row.seconds or 0) if row.status in ANSWERED else 2 * (row.time_limit or float("inf")) for row in rows)


def load(path: FileName) -> list[Row]:
    """Read the rows of a CSV. A last row that was cut off while it was written is left out."""
    name = os.fspath(path)
    text = read_text(name)
    delimiter = re.match(r'(?i) *"?file"? *([,;\t])', text)
    reader = csv.DictReader(
        io.StringIO(text, newline=""), delimiter=delimiter[1] if delimiter else ",", skipinitialspace=True
    )
    kinds = get_type_hints(Row)
    rows = []
    try:
        reader.fieldnames = [heading.strip().lower().replace(" ", "_") for heading in reader.fieldnames or ()]
        if not set(Row._fields[:4]) <= set(reader.fieldnames):
            raise ValueError(f"the first line should begin {','.join(Row._fields[:4])}")
        for record in reader:
            if None not in record.values() and record["file"]:
                record["status"] = record["status"].strip().lower()
                if record["status"] not in STATUSES:
                    raise ValueError(f"{record['status']!r} is none of {', '.join(STATUSES)}")
                filled = (field for field in kinds if record.get(field) or field in Row._fields[:3])
                rows.append(Row(**{field: _parsed(record[field], kinds[field]) for field in filled}))
    except (ValueError, OverflowError, csv.Error) as error:
        raise InputError(f"this is not a table of `solve compare`: {error}", name, max(reader.line_num, 1)) from None
    return rows


def _parsed(text: str, kind: object) -> Any:
    text = text.removeprefix("'")
    if kind is str:
        return text
    if kind == tuple[int, ...]:
        return tuple(_parsed(level, int) for level in text.split())
    if kind in (bool, bool | None):
        if text.strip().lower() not in TRUTHS:
            raise ValueError(f"{text!r} is neither true nor false")
        return TRUTHS[text.strip().lower()]
    if isnan(number := float(text.replace(",", "."))):
        raise ValueError(f"{text!r} is not a number")
    return number if kind == float | None else int(number)  # pandas writes 1.0 for 1 in a column with gaps.


def cost_cell(cost: Sequence[int]) -> int | str:
    """A cost as a cell of the CSV. It is a plain number, unless there are several priorities."""
    return cost[0] if len(cost) == 1 else " ".join(map(str, cost))


def _cells(row: Row) -> list[object]:
    values = row._asdict() | {"cost": cost_cell(row.cost)}
    return [str(value).lower() if isinstance(value, bool) else value for value in values.values()]


def begin(path: FileName) -> list[Row]:
    """Make a CSV ready to take more rows, and return those that it has."""
    if not Path(path).exists() or not Path(path).stat().st_size:
        _append(path, HEADERS[-1] + "\n")
        return []
    rows, data = load(path), Path(path).read_bytes()
    if _header(path) not in HEADERS:
        raise InputError("its columns have been changed, so it can be reported but not added to", os.fspath(path))
    if not data.endswith(b"\n"):
        _append(path, '"\n' if data.count(b'"') % 2 else "\n")
    return rows


def append(path: FileName, row: Row) -> None:
    if _header(path) != HEADERS[-1]:  # A file of an earlier release first gets the newer columns.
        files.write(path, csv_text([Row._fields, *map(_cells, load(path))]))
    _append(path, csv_text([_cells(row)]))


def _header(path: FileName) -> str:
    with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline(1000).rstrip("\n")


def _append(path: FileName, text: str) -> None:
    """If the disk takes only a part of the text, that part is taken away again."""
    with files.explaining(path):
        length = Path(path).stat().st_size if Path(path).exists() else 0
        try:
            with Path(path).open("a", encoding="utf-8", errors="replace", newline="") as file:
                file.write(text)
        except OSError:
            with suppress(OSError):
                os.truncate(path, length)
            raise
