"""The row that a run leaves, and the CSV that holds such rows."""

import csv
import io
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import isnan
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple, get_type_hints

from solver.errors import InputError
from solver.output import files
from solver.reading.load import read_text
from solver.settings import FileName

ANSWERED = ("solved", "impossible")
STATUSES = (*ANSWERED, "timeout", "memory", "crash", "refused", "wrong", "error")
# A spreadsheet would run the first kind as a formula, and turn the second into a number or a date.
NOT_PLAIN_TEXT = re.compile(r"^\s*[=+\-@'\t\r]|^\d[\d.,/:eE -]*$")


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
    solver_seconds: float | None = None  # in a SAT solver outside
    definition: str = ""  # of a configuration that the user has named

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
        return same_limits and self.status not in ("error", "refused")


HEADER = ",".join(Row._fields)
FIRST_HEADER = HEADER.partition(",solver_seconds")[0]  # of version 0.1.0


def grouped(rows: Iterable[Row], field: str) -> dict[str, list[Row]]:
    groups: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        groups[getattr(row, field)].append(row)
    return groups


def par2(rows: Sequence[Row]) -> float:
    """The mean time, with twice the limit for every run that gave no right answer."""
    return mean((row.seconds or 0) if row.status in ANSWERED else 2 * (row.time_limit or float("inf")) for row in rows)


def load(path: FileName) -> list[Row]:
    """The rows of a CSV. A last one that was cut off in the writing is left out."""
    name = os.fspath(path)
    text = read_text(name)
    delimiter = re.match(r'(?i) *"?file"? *([,;\t])', text)
    reader = csv.DictReader(
        io.StringIO(text, newline=""), delimiter=delimiter[1] if delimiter else ",", skipinitialspace=True
    )
    kinds = {
        field: int if hint == int | None else float if hint == float | None else str
        for field, hint in get_type_hints(Row).items()
    }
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
                rows.append(
                    Row(**{field: _parsed(record[field], kind) for field, kind in kinds.items() if field in record})
                )
    except (ValueError, OverflowError, csv.Error) as error:
        raise InputError(f"this is not a table of `solve compare`: {error}", name, max(reader.line_num, 1)) from None
    return rows


def _parsed(text: str, kind: type) -> Any:
    if kind is str:
        return text.removeprefix("'")
    if not text:
        return None
    if isnan(number := float(text.replace(",", "."))):
        raise ValueError(f"{text!r} is not a number")
    return kind(number)  # pandas writes 1.0 for 1 in a column with gaps


def begin(path: FileName) -> list[Row]:
    """Make a CSV ready to take more rows, and return those that it has."""
    if not Path(path).exists() or not Path(path).stat().st_size:
        _append(path, HEADER + "\n")
        return []
    rows, data = load(path), Path(path).read_bytes()
    if _header(path) not in (HEADER, FIRST_HEADER):
        raise InputError("its columns have been changed, so it can be reported but not added to", os.fspath(path))
    if not data.endswith(b"\n"):
        _append(path, '"\n' if data.count(b'"') % 2 else "\n")
    return rows


def append(path: FileName, row: Row) -> None:
    if _header(path) == FIRST_HEADER:  # it gets the newer columns first
        files.write(path, csv_text([Row._fields, *load(path)]))
    _append(path, csv_text([row]))


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    lines = []
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(f"'{cell}" if _needs_quote(cell) else cell for cell in row)
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(lines)


def _needs_quote(cell: object) -> bool:
    return isinstance(cell, str) and bool(NOT_PLAIN_TEXT.search(cell))


def _header(path: FileName) -> str:
    with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline(1000).rstrip("\n")


def _append(path: FileName, text: str) -> None:
    try:
        with Path(path).open("a", encoding="utf-8", errors="replace", newline="") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"cannot write this file: {error.strerror}", os.fspath(path)) from None
