"""The report of a comparison, in each of its formats."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from solver.compare import scores
from solver.compare.rows import ANSWERED, FEASIBLE, Row, cost_cell, grouped, par2
from solver.compare.scores import MEASURES, Block, Standing, competes, median_of, score_of
from solver.core.words import counted, listed
from solver.errors import InputError
from solver.output import tables
from solver.output.tables import Table, csv_text

WRITERS = {"text": tables.text, "markdown": tables.markdown, "latex": tables.latex, "booktabs": tables.booktabs}
FORMATS = *WRITERS, "csv", "json"
FORMAT_BY_SUFFIX = {".md": "markdown", ".tex": "latex", ".csv": "csv", ".json": "json"}
GROUPINGS = "instance", "folder"


class TableCell(NamedTuple):
    value: Any  # CSV gets this.
    text: str  # A table for a reader gets this.
    rank: Any = None  # The cell with the lowest rank wins.


class Column(NamedTuple):
    heading: str
    cell: Callable[[Standing], TableCell]
    fields: Sequence[str]  # These stand for the column in CSV.


def _number(value: float | None, measure: str = "seconds") -> TableCell:
    """Make the cell of a number. Numbers that are shown alike get the same rank."""
    if value is None:
        return TableCell(None, "-")
    digits = 3 if measure.endswith("seconds") else 0
    return TableCell(value, f"{value:,.{digits}f}", round(value, digits))


def _share(number: int, runs: Sequence[Row]) -> TableCell:
    return TableCell(number, f"{number}/{len(runs)}", -number / len(runs) if number else None)


def _median(measure: str) -> Column:
    heading = {"seconds": "median s", "peak_mib": "peak MiB"}.get(measure, measure.replace("_seconds", " s"))
    return Column(heading, lambda line: _number(line.medians[measure], measure), [f"median_{measure}"])


def _plain(value: object) -> TableCell:
    return TableCell(value, str(value or "-"))


COLUMNS = {
    "solved": Column("solved", lambda line: _share(scores.solved(line.rows), line.rows), ["solved", "runs"]),
    "best": Column("best", lambda line: _share(line.best, line.rows), ["best"]),
    "par2": Column("PAR-2 s", lambda line: _number(par2(line.rows)), ["par2"]),
    **{measure: _median(measure) for measure in MEASURES},
    "ratio": Column("ratio", lambda line: _plain(line.ratio), ["ratio", "ratio_low", "ratio_high"]),
    "on": Column("on", lambda line: _plain(line.paired), ["ratio_instances"]),
    "only": Column("only", lambda line: _plain(len(line.only)), ["only"]),
    "other": Column("other", lambda line: TableCell(line.others, line.others), ["other"]),
}


@dataclass
class ReportStyle:
    format: str = "text"
    by: str | None = None
    measure: str | None = None
    columns: Sequence[str] = ()

    def __post_init__(self) -> None:
        chosen = [(self.format, FORMATS), (self.by, GROUPINGS), (self.measure, (*MEASURES, "cost"))]
        for value, choices in chosen + [(column, (*COLUMNS, "all")) for column in self.columns]:
            if value is not None and value not in choices:
                raise InputError(f"expected one of {', '.join(choices)}, but found {value!r}")
        if self.measure and (self.by != "instance" or self.format == "json"):
            raise InputError("--measure goes with --by instance, and JSON has every measure anyway")
        if self.columns and (self.format == "json" or (self.by and self.format == "csv")):
            raise InputError("--columns chooses those of the summary; JSON has them all, and CSV with --by has none")
        if "all" in self.columns:
            self.columns = list(COLUMNS)


def render(rows: Sequence[Row], layout: ReportStyle) -> str:
    rows, by = [row for row in rows if row.puzzle], layout.by
    blocks = [scores.block_of(puzzle, runs) for puzzle, runs in grouped(rows, "puzzle").items()]
    if layout.format == "json":
        whole: dict[str, Any] = {"comparisons": [block.to_dict() for block in blocks]}
        if by:
            whole[f"{by}s"] = [_group_record(by, *key, runs) for key, runs in _groups(rows, by).items()]
        return json.dumps(whole, indent=1) + "\n"
    if layout.format == "csv" and not by:
        return csv_text(_flat(blocks, layout.columns))
    found = [_summary(block, layout.columns or _usual_columns(block)) for block in blocks]
    if by:
        header, lines = _breakdown(rows, by, layout.measure)
        if layout.format == "csv":
            return csv_text([header, *([cell.value for cell in line] for line in lines)])
        kinds = 1 if by == "instance" else 2  # So many kinds of column take turns.
        contests = [range(2 + kind, len(header), kinds) for kind in range(kinds)]
        best = {(row, column) for row, line in enumerate(lines) for each in contests for column in _best(line, each)}
        found.insert(0, Table(header, _texts(lines), (0, 1), best=best))
    return "\n".join(map(WRITERS[layout.format], found))


def caveat(rows: Sequence[Row]) -> str:
    """A warning about unchecked answers, which must reach the reader whatever the format."""
    unchecked = list(grouped([row for row in rows if not row.checked], "config"))
    notice = "Compared on status and cost alone, as no common rules check the answers"
    return f"{notice}: {listed(unchecked)}." if unchecked else ""


def _texts(lines: Sequence[Sequence[TableCell]]) -> list[list[str]]:
    return [[cell.text for cell in line] for line in lines]


def _best(cells: Sequence[TableCell], rivals: Sequence[int]) -> list[int]:
    """Those of the places in `rivals` whose cells have the best rank."""
    ranks = {place: cells[place].rank for place in rivals if cells[place].rank is not None}
    return [place for place, rank in ranks.items() if len(rivals) > 1 and rank == min(ranks.values())]


# The summary


def _usual_columns(block: Block) -> list[str]:
    rows = [row for line in block.standings for row in line.rows]
    wanted = {
        "solved": True,
        "best": any(row.cost for row in rows),
        "par2": True,
        "seconds": True,
        "solver_seconds": any(row.solver_seconds is not None for row in rows),
        **dict.fromkeys(["ratio", "on"], any(line.ratio for line in block.standings)),
        "other": any(line.others for line in block.standings),
    }
    return [name for name, shown in wanted.items() if shown]


def _summary(block: Block, columns: Sequence[str]) -> Table:
    header = [block.puzzle, *(COLUMNS[name].heading for name in columns)]
    lines = [[_plain(line.config), *(COLUMNS[name].cell(line) for name in columns)] for line in block.lines]
    words = [0, *(place for place, name in enumerate(columns, 1) if name == "other")]
    # A configuration that gave a wrong answer wins nothing.
    sound = [place for place, line in enumerate(block.standings) if scores.is_sound(line.rows)]
    best = {(line, column) for column, cells in enumerate(zip(*lines, strict=True)) for line in _best(cells, sound)}
    texts, number = _texts(lines), len(block.standings)
    return Table(header, texts[:number], words, texts[number:], list(filter(None, _notes(block, columns))), best)


def _notes(block: Block, columns: Sequence[str]) -> Iterator[str]:
    yield caveat([row for line in block.standings for row in line.rows])
    if "best" in columns:
        yield "Solved counts proved optima, and best the runs that reached the lowest cost found."
    if set(columns) & set(MEASURES) and any(competes(line.rows) for line in block.standings):
        instances = counted(len(block.instances), "instance")
        yield f"Medians are over the {len(block.common):,} of {instances} that all answered."
        if idle := [line.config for line in block.standings if not competes(line.rows)]:
            yield f"Left out of the medians, for a wrong answer or for none: {listed(idle)}."
    if "ratio" in columns and (ratios := {line.config: line.ratio for line in block.standings if line.ratio}):
        basis = "on the instances that both answered"
        if any(each.high for each in ratios.values()):
            basis += f", with a {scores.CONFIDENCE:.0%} confidence interval"
        yield f"The ratio is the geometric mean of the time against {next(iter(ratios))}, {basis}."
    if "only" in columns:
        yield from (f"Only {line.config} answered {listed(line.only)}." for line in block.standings if line.only)


def _flat(blocks: list[Block], columns: Sequence[str]) -> list[list[Any]]:
    records = [
        {"puzzle": block.puzzle} | line.to_dict() | {"only": len(line.only), "answered_by_all": len(block.common)}
        for block in blocks
        for line in block.lines
    ]
    if not records:
        return []
    chosen = [field for name in columns for field in COLUMNS[name].fields]
    fields = ["puzzle", "config", *chosen] if chosen else list(records[0])
    return [fields, *([record[field] for field in fields] for record in records)]


# A line for each instance or folder


def _groups(rows: Sequence[Row], by: str) -> dict[tuple[str, str], dict[str, list[Row]]]:
    """The runs of each configuration, by instance or folder and by kind of puzzle. n=8 comes before n=10."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.file if by == "instance" else str(Path(row.file).parent), row.puzzle].append(row)
    order = sorted(groups, key=lambda key: re.sub(r"\d+", lambda digits: digits[0].zfill(12), "\0".join(key)))
    return {key: grouped(groups[key], "config") for key in order}


def _group_record(by: str, name: str, puzzle: str, runs: dict[str, list[Row]]) -> dict[str, Any]:
    records = {config: score_of(rows) for config, rows in runs.items()}
    if by == "instance":
        for config, rows in runs.items():
            records[config] |= {"statuses": [row.status for row in rows], "costs": [row.cost for row in rows]}
            records[config] |= {measure: median_of(rows, measure) for measure in MEASURES}
    return {by: name, "puzzle": puzzle, "configs": records}


def _breakdown(rows: Sequence[Row], by: str, measure: str | None) -> tuple[list[str], list[list[TableCell]]]:
    groups = _groups(rows, by)
    configs = list(dict.fromkeys(config for runs in groups.values() for config in runs))
    lines = []
    for key, runs in groups.items():
        lines.append(list(map(_plain, key)))
        for config in configs:
            own = runs.get(config, [])
            lines[-1] += [_of_instance(own, measure)] if by == "instance" else _of_folder(own)
    endings = [""] if by == "instance" else [" solved", " PAR-2"]
    return [by, "puzzle", *(config + ending for config in configs for ending in endings)], lines


def _of_instance(rows: list[Row], measure: str | None) -> TableCell:
    lowest = min((row.cost for row in rows if row.cost and scores.has_answer(row)), default=())
    if measure == "cost":
        return TableCell(cost_cell(lowest), str(cost_cell(lowest)), lowest) if lowest else _number(None)
    if measure or scores.answered(rows) or not rows:
        return _number(median_of(rows, measure or "seconds"), measure or "seconds")
    missed = [row.status for row in rows if row.status not in ANSWERED]
    status = f"cost {cost_cell(lowest)}" if missed[0] == FEASIBLE and lowest else missed[0]
    return _plain(status if len(missed) == len(rows) else f"{status} in {len(missed)} of {len(rows)}")


def _of_folder(rows: list[Row]) -> list[TableCell]:
    if not rows:
        return [_number(None), _number(None)]
    return [_share(scores.solved(rows), rows), _number(score_of(rows)["par2"])]
