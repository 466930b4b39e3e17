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
    only: list[str]  # the instances that no other answered
    ratio: Ratio | None = None  # of its time to the leader's
    paired: int = 0  # the instances that the ratio rests on: those that both answered

    @property
    def solved(self) -> int:
        return _solved(self.rows)

    @property
    def others(self) -> str:
        counts = Counter(row.status for row in self.rows if row.status != "solved")
        return ", ".join(f"{number} {status}" for status, number in counts.items())

    def to_dict(self) -> dict[str, Any]:
        scores = {"config": self.config, **score_of(self.rows)}
        scores |= {f"median_{measure}": value for measure, value in self.medians.items()}
        bounds = zip(("ratio", "ratio_low", "ratio_high"), self.ratio or (None,) * 3, strict=True)
        scores |= {name: value and round(value, 4) for name, value in bounds}
        return scores | {"ratio_instances": self.paired, "only": self.only, "other": self.others}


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
    configs = dict(sorted(grouped(rows, "config").items(), key=lambda pair: _rank(pair[1])))
    rivals = {config: grouped(runs, "file") for config, runs in configs.items() if competes(runs)}
    instances = list(grouped(rows, "file"))
    common = [file for file in instances if rivals and all(answered(runs[file]) for runs in rivals.values())]
    solvers = {file: [config for config, runs in rivals.items() if _solved(runs[file])] for file in instances}

    def standing(config: str, runs: list[Row]) -> Standing:
        own = grouped(runs, "file")
        files = common if competes(runs) else []
        medians = {measure: median_of([row for file in files for row in own[file]], measure) for measure in MEASURES}
        only = [file for file in instances if solvers[file] == [config] and len(configs) > 1]
        if len(rivals) < 2 or not competes(runs):
            return Standing(config, runs, medians, only)
        leader, leading = next(iter(rivals.items()))
        both = [file for file in instances if answered(own[file]) and answered(leading[file])]
        pairs = [(_times(own[file]), _times(leading[file])) for file in both]
        if not pairs:
            return Standing(config, runs, medians, only)
        against_leader = ratio(pairs)
        if config == leader or config not in rivals:  # the virtual best is chosen for its luck, so no interval fits
            against_leader = Ratio(against_leader.value)
        return Standing(config, runs, medians, only, against_leader, len(pairs))

    standings = [standing(config, runs) for config, runs in configs.items()]
    if len(configs) < 2 or not rivals:
        return Block(puzzle, instances, common, standings, None)
    attempts = ([runs[file] for runs in rivals.values() if runs[file]] for file in instances)
    best = [row for each in attempts for row in min(each, key=_rank, default=[])]
    return Block(puzzle, instances, common, standings, standing(VIRTUAL_BEST, best))


def competes(rows: Sequence[Row]) -> bool:
    """One that answers nothing would leave nothing to compare the others on. One that errs may be fast for that."""
    return bool(_solved(rows)) and not any(row.status == "wrong" for row in rows)


def answered(rows: Sequence[Row]) -> bool:
    return bool(rows) and all(row.status in ANSWERED for row in rows)


def median_of(rows: Sequence[Row], measure: str) -> float | None:
    values = [value for row in rows if (value := getattr(row, measure)) is not None]
    return round(median(values), 6) if values else None


def score_of(rows: Sequence[Row]) -> dict[str, Any]:
    penalised = round(par2(rows), 6)
    return {"solved": _solved(rows), "runs": len(rows), "par2": penalised if isfinite(penalised) else None}


def _rank(rows: Sequence[Row]) -> tuple[float, int]:
    """Without a time limit, any miss makes PAR-2 infinite."""
    return par2(rows), -_solved(rows)


def _times(rows: Sequence[Row]) -> list[float]:
    return [row.seconds or 0 for row in rows]


def _solved(rows: Sequence[Row]) -> int:
    return sum(row.status in ANSWERED for row in rows)
