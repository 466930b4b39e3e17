"""The report of a comparison, in each of its formats."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from solver.compare import markup
from solver.compare.markup import Table
from solver.compare.ratios import CONFIDENCE
from solver.compare.rows import ANSWERED, Row, csv_text, grouped, par2
from solver.compare.standings import MEASURES, Block, Standing, answered, block_of, competes, median_of, score_of
from solver.core.words import counted
from solver.errors import InputError

WRITERS = {"text": markup.text, "markdown": markup.markdown, "latex": markup.latex}
FORMATS = *WRITERS, "csv", "json"
FORMAT_BY_SUFFIX = {".md": "markdown", ".tex": "latex", ".csv": "csv", ".json": "json"}
GROUPINGS = "instance", "folder"
HEADINGS = {"seconds": "median s", "build_seconds": "build s", "solve_seconds": "solve s", "solver_seconds": "solver s"}
MOST_NAMED = 8  # instances in one note


def render(rows: Sequence[Row], format: str, by: str | None, measure: str | None) -> str:
    require(format, by, measure)
    rows = [row for row in rows if row.puzzle]
    blocks = [block_of(puzzle, runs) for puzzle, runs in grouped(rows, "puzzle").items()]
    groups = _groups(rows, by) if by else {}
    if format == "json":
        whole: dict[str, Any] = {"comparisons": [block.to_dict() for block in blocks]}
        if by:
            whole[f"{by}s"] = [_group_record(by, *key, runs) for key, runs in groups.items()]
        return json.dumps(whole, indent=1) + "\n"
    if format == "csv":
        return csv_text(_breakdown(groups, by, measure) if by else _flat(blocks))
    tables = [_summary(block) for block in blocks]
    if by:
        header, *body = _breakdown(groups, by, measure, shown=True)
        tables.insert(0, Table(header, body, words=(0, 1)))
    return "\n".join(map(WRITERS[format], tables))


def require(format: str, by: str | None, measure: str | None) -> None:
    for value, choices in (format, FORMATS), (by, GROUPINGS), (measure, MEASURES):
        if value is not None and value not in choices:
            raise InputError(f"expected one of {', '.join(choices)}, but found {value!r}")
    if measure and (by != "instance" or format == "json"):
        raise InputError("--measure goes with --by instance, and JSON has every measure anyway")


def _summary(block: Block) -> Table:
    outside = any(row.solver_seconds is not None for line in block.standings for row in line.rows)
    measures = [measure for measure in MEASURES if outside or measure != "solver_seconds"]
    rivals = ["ratio", "on", "only"] if block.virtual_best else []

    def cells(line: Standing) -> list[str]:
        medians = (_shown(line.medians[measure], measure) for measure in measures)
        against = [str(line.ratio or "-"), str(line.paired or "-"), str(len(line.only) or "-")] if rivals else []
        return [
            line.config,
            f"{line.solved}/{len(line.rows)}",
            f"{par2(line.rows):.3f}",
            *medians,
            *against,
            line.others,
        ]

    header = [block.puzzle, "solved", "PAR-2 s", *(HEADINGS.get(name, name) for name in measures), *rivals, "other"]
    lines, number = list(map(cells, block.lines)), len(block.standings)
    return Table(header, lines[:number], (0, len(header) - 1), lines[number:], _notes(block))


def _notes(block: Block) -> list[str]:
    of_all = f"{len(block.common):,} of {counted(len(block.instances), 'instance')}"
    notes = [f"Medians are over the {of_all} that all answered."]
    if idle := [line.config for line in block.standings if not competes(line.rows)]:
        notes.append(f"Left out of the medians, for a wrong answer or for none: {_some(idle)}.")
    if ratios := [line.ratio for line in block.standings if line.ratio]:
        interval = f", with a {CONFIDENCE:.0%} confidence interval" if any(each.high for each in ratios) else ""
        leader = next(line.config for line in block.standings if line.ratio)
        basis = "on the instances that both answered"
        notes.append(f"The ratio is the geometric mean of the time against {leader}, {basis}{interval}.")
    return notes + [f"Only {line.config} answered {_some(line.only)}." for line in block.standings if line.only]


def _some(names: list[str]) -> str:
    rest = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + rest


def _shown(value: float | None, measure: str = "seconds") -> str:
    return "-" if value is None else format(value, ".3f" if measure.endswith("seconds") else ",.0f")


def _flat(blocks: list[Block]) -> list[list[Any]]:
    records = [
        {"puzzle": block.puzzle} | line.to_dict() | {"only": len(line.only), "answered_by_all": len(block.common)}
        for block in blocks
        for line in block.lines
    ]
    return [list(records[0]), *(list(record.values()) for record in records)] if records else []


def _groups(rows: Sequence[Row], by: str) -> dict[tuple[str, str], dict[str, list[Row]]]:
    """The runs of each configuration, by instance or folder and by kind of puzzle."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.file if by == "instance" else str(Path(row.file).parent), row.puzzle].append(row)
    return {key: grouped(groups[key], "config") for key in sorted(groups)}


def _group_record(by: str, name: str, puzzle: str, runs: dict[str, list[Row]]) -> dict[str, Any]:
    scores = {config: score_of(rows) for config, rows in runs.items()}
    if by == "instance":
        for config, rows in runs.items():
            scores[config] |= {"statuses": [row.status for row in rows]}
            scores[config] |= {measure: median_of(rows, measure) for measure in MEASURES}
    return {by: name, "puzzle": puzzle, "configs": scores}


def _breakdown(
    groups: dict[tuple[str, str], dict[str, list[Row]]], by: str, measure: str | None, shown: bool = False
) -> list[list[Any]]:
    """A heading, and a line for each group. Numbers stay numbers unless they are to be `shown`."""

    def number(value: float | None) -> Any:
        return _shown(value, measure or "seconds") if shown else value

    def of_instance(rows: list[Row]) -> list[Any]:
        if measure or answered(rows) or not rows:
            return [number(median_of(rows, measure or "seconds"))]
        missed = [row.status for row in rows if row.status not in ANSWERED]
        return [missed[0] if len(missed) == len(rows) else f"{missed[0]} in {len(missed)} of {len(rows)}"]

    def of_folder(rows: list[Row]) -> list[Any]:
        if not rows:
            return [number(None), number(None)]
        score = score_of(rows)
        return [f"{score['solved']}/{score['runs']}" if shown else score["solved"], number(score["par2"])]

    configs = list(dict.fromkeys(config for runs in groups.values() for config in runs))
    cells, endings = (of_instance, [""]) if by == "instance" else (of_folder, [" solved", " PAR-2"])
    lines = [[*key, *(cell for name in configs for cell in cells(runs.get(name, [])))] for key, runs in groups.items()]
    return [[by, "puzzle", *(config + ending for config in configs for ending in endings)], *lines]
