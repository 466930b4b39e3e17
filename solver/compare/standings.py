"""The scores of the configurations on one kind of puzzle."""

from collections import Counter
from collections.abc import Sequence
from math import isfinite
from statistics import median
from typing import Any, NamedTuple

from solver.compare.ratios import Ratio, ratio
from solver.compare.rows import ANSWERED, Row, grouped, par2

VIRTUAL_BEST = "virtual best"
MEASURES = "seconds", "build_seconds", "solve_seconds", "solver_seconds", "variables", "constraints", "conflicts"


class Standing(NamedTuple):
    config: str
    rows: list[Row]
    medians: dict[str, float | None]  # over the instances that all answered
    ratio: Ratio | None  # of its time to the leader's, on those
    only: list[str]  # the instances that no other answered

    @property
    def solved(self) -> int:
        return sum(row.status in ANSWERED for row in self.rows)

    @property
    def others(self) -> str:
        counts = Counter(row.status for row in self.rows if row.status != "solved")
        return ", ".join(f"{number} {status}" for status, number in counts.items())

    def to_dict(self) -> dict[str, Any]:
        scores = {"config": self.config, **score_of(self.rows)}
        scores |= {f"median_{measure}": value for measure, value in self.medians.items()}
        bounds = zip(("ratio", "ratio_low", "ratio_high"), self.ratio or (None,) * 3, strict=True)
        scores |= {name: value and round(value, 4) for name, value in bounds}
        return scores | {"only": self.only, "other": self.others}


class Block(NamedTuple):
    puzzle: str
    instances: list[str]
    common: list[str]  # those that all answered
    standings: list[Standing]  # the best first
    virtual_best: Standing | None

    @property
    def lines(self) -> list[Standing]:
        return [*self.standings, self.virtual_best] if self.virtual_best else self.standings

    def to_dict(self) -> dict[str, Any]:
        return {
            "puzzle": self.puzzle,
            "instances": len(self.instances),
            "answered_by_all": len(self.common),
            "configs": [standing.to_dict() for standing in self.standings],
            "virtual_best": self.virtual_best and self.virtual_best.to_dict(),
        }


def block_of(puzzle: str, rows: Sequence[Row]) -> Block:
    ranked = sorted(grouped(rows, "config").items(), key=lambda pair: _rank(pair[1]))
    # One that answers nothing would leave nothing to compare the others on.
    running = [config for config, runs in ranked if any(row.status in ANSWERED for row in runs)]
    by_file = {file: grouped(runs, "config") for file, runs in grouped(rows, "file").items()}
    common = [file for file, runs in by_file.items() if running and all(answered(runs.get(c, [])) for c in running)]
    solvers: dict[str, set[str]] = {file: set() for file in by_file}
    for row in rows:
        if row.status in ANSWERED:
            solvers[row.file].add(row.config)

    def standing(config: str, runs: list[Row], competes: bool) -> Standing:
        own = grouped(runs, "file")
        files = common if competes else []
        medians = {measure: median_of([row for file in files for row in own[file]], measure) for measure in MEASURES}
        against_leader = None
        if files and len(running) > 1:
            pairs = [(_times(own[file]), _times(by_file[file][running[0]])) for file in files]
            against_leader = Ratio(1) if config == running[0] else ratio(pairs)
        only = [file for file, configs in solvers.items() if configs == {config} and len(ranked) > 1]
        return Standing(config, runs, medians, against_leader, only)

    standings = [standing(config, runs, config in running) for config, runs in ranked]
    best = [row for runs in by_file.values() for row in min(runs.values(), key=_rank)]
    virtual_best = standing(VIRTUAL_BEST, best, competes=True) if len(ranked) > 1 else None
    return Block(puzzle, list(by_file), common, standings, virtual_best)


def answered(rows: Sequence[Row]) -> bool:
    return bool(rows) and all(row.status in ANSWERED for row in rows)


def median_of(rows: Sequence[Row], measure: str) -> float | None:
    values = [value for row in rows if (value := getattr(row, measure)) is not None]
    return round(median(values), 6) if values else None


def score_of(rows: Sequence[Row]) -> dict[str, Any]:
    penalised = round(par2(rows), 6)
    solved = sum(row.status in ANSWERED for row in rows)
    return {"solved": solved, "runs": len(rows), "par2": penalised if isfinite(penalised) else None}


def _rank(rows: Sequence[Row]) -> tuple[float, int]:
    """Without a time limit, any miss makes PAR-2 infinite."""
    return par2(rows), -sum(row.status in ANSWERED for row in rows)


def _times(rows: Sequence[Row]) -> list[float]:
    return [row.seconds or 0 for row in rows]
