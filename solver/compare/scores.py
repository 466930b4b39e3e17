"""The scores of the configurations on one kind of puzzle."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from functools import partial
from itertools import zip_longest
from math import exp, isfinite, log, sqrt
from statistics import fmean, median, variance
from typing import Any, NamedTuple

from solver.compare.configs import question_of
from solver.compare.rows import ANSWERED, FEASIBLE, Row, grouped, par2

VIRTUAL_BEST = "virtual best"
MEASURES = (
    "seconds", "build_seconds", "solve_seconds", "solver_seconds", "variables", "constraints", "conflicts",
    "choices", "restarts", "models", "peak_mib", "processor_seconds",
)  # fmt: skip
CONFIDENCE = 0.95
LEAST_SECONDS = 1e-6  # A row holds no time that is shorter than this.

Times = Sequence[float]  # These are the times of one configuration on one instance, one for each seed.


class Ratio(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None

    def __str__(self) -> str:
        value, low, high = (_digits(number or 0) for number in self)
        return f"{value} ({low}-{high})" if self.high else value


class Standing(NamedTuple):
    config: str
    rows: list[Row]
    best: int  # In so many runs, no other configuration found a lower cost.
    medians: dict[str, float | None]  # They are taken over the instances that all configurations answered.
    only: list[str]  # No other configuration answered these instances.
    ratio: Ratio | None  # This is the ratio of its time to the leader's.
    paired: int  # The ratio rests on so many instances, which both it and the leader answered.

    @property
    def others(self) -> str:
        counts = Counter(row.status for row in self.rows if row.status != "solved")
        return ", ".join(f"{number} {status}" for status, number in counts.items())

    def to_dict(self) -> dict[str, Any]:
        scores = {"config": self.config, **score_of(self.rows)}
        scores |= {f"median_{measure}": value for measure, value in self.medians.items()}
        bounds = zip(("ratio", "ratio_low", "ratio_high"), self.ratio or (None,) * 3, strict=True)
        scores |= {name: value and round(value, 4) for name, value in bounds}
        return scores | {
            "ratio_instances": self.paired,
            "only": self.only,
            "other": self.others,
            "best": self.best,
            "checked": all(row.checked for row in self.rows),
        }


class Block(NamedTuple):
    puzzle: str
    instances: list[str]
    common: list[str]  # All configurations answered these instances.
    standings: list[Standing]  # The best comes first.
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
    best = best_runs(rows)
    rank = partial(_rank, best if any(row.cost for row in rows) else None)
    configs = dict(sorted(grouped(rows, "config").items(), key=lambda pair: rank(pair[1])))
    rivals = {config: grouped(runs, "file") for config, runs in configs.items() if competes(runs)}
    leader, instances = next(iter(rivals), ""), list(grouped(rows, "file"))
    common = [file for file in instances if rivals and all(answered(runs[file]) for runs in rivals.values())]
    solvers = {file: [config for config, runs in rivals.items() if solved(runs[file])] for file in instances}

    def standing(config: str, runs: list[Row]) -> Standing:
        own, unbeaten = grouped(runs, "file"), sum(row in best for row in runs)
        files = common if competes(runs) else []
        medians = {measure: median_of([row for file in files for row in own[file]], measure) for measure in MEASURES}
        only = [file for file in instances if solvers[file] == [config] and len(configs) > 1]
        compared = instances if len(rivals) > 1 and competes(runs) else []
        both = [file for file in compared if answered(own[file]) and answered(rivals[leader][file])]
        pairs = [(_times(own[file]), _times(rivals[leader][file])) for file in both]
        against = ratio(pairs) if pairs else None
        if against and (config == leader or config not in rivals):
            # The virtual best is chosen for its luck, so no confidence interval applies to it.
            against = Ratio(against.value)
        return Standing(config, runs, unbeaten, medians, only, against, len(pairs))

    standings = [standing(config, runs) for config, runs in configs.items()]
    sound = [grouped(runs, "file") for runs in configs.values() if is_sound(runs) and not best.isdisjoint(runs)]
    if len(configs) < 2 or not sound:
        return Block(puzzle, instances, common, standings, None)
    attempts = ([runs[file] for runs in sound if runs[file]] for file in instances)
    chosen = [row for each in attempts for row in min(each, key=rank, default=[])]
    return Block(puzzle, instances, common, standings, standing(VIRTUAL_BEST, chosen))


def competes(rows: Sequence[Row]) -> bool:
    """Whether a configuration takes part in the medians.

    One that answers nothing would leave no instance to compare the others on. One that gives wrong answers may be fast
    for just that reason.
    """
    return bool(solved(rows)) and is_sound(rows)


def is_sound(rows: Sequence[Row]) -> bool:
    return not any(row.status == "wrong" for row in rows)


def answered(rows: Sequence[Row]) -> bool:
    return bool(rows) and all(row.status in ANSWERED for row in rows)


def median_of(rows: Sequence[Row], measure: str) -> float | None:
    values = [value for row in rows if (value := getattr(row, measure)) is not None]
    return round(median(values), 6) if values else None


def score_of(rows: Sequence[Row]) -> dict[str, Any]:
    penalised = round(par2(rows), 6)
    return {"solved": solved(rows), "runs": len(rows), "par2": penalised if isfinite(penalised) else None}


def _rank(best: Set[Row] | None, rows: Sequence[Row]) -> tuple[float, ...]:
    """The key that sorts configurations: their PAR-2, or with costs, first their proved optima and their best costs."""
    if best is None:
        return par2(rows), -solved(rows)
    return -solved(rows) / len(rows), -fmean(row in best for row in rows), par2(rows)


def _times(rows: Sequence[Row]) -> list[float]:
    return [row.seconds or 0 for row in rows]


def solved(rows: Sequence[Row]) -> int:
    return sum(row.status in ANSWERED for row in rows)


# Costs


def question(row: Row) -> frozenset[str]:
    return question_of(row.definition or row.config)


def has_answer(row: Row) -> bool:
    return row.status in ("solved", FEASIBLE)


def cheaper(one: Sequence[int], other: Sequence[int]) -> bool:
    """Whether one cost is below another. clingo leaves out a priority that can cost nothing, so zeros may differ."""
    if len(one) != len(other):
        one, other = ([level for level in cost if level] for cost in (one, other))
    return next((mine < theirs for mine, theirs in zip_longest(one, other, fillvalue=0) if mine != theirs), False)


def best_runs(rows: Sequence[Row]) -> set[Row]:
    """The runs whose answer is proved, and those that reached the lowest cost that is known for their instance."""
    costed = [(row, (row.file, row.puzzle_hash, question(row))) for row in rows if row.cost and has_answer(row)]
    costs = defaultdict(set)
    for row, asked in costed:
        costs[asked].add(row.cost)
    lowest = {row for row, asked in costed if not any(cheaper(cost, row.cost) for cost in costs[asked])}
    return lowest | {row for row in rows if row.status in ANSWERED}


# Ratios


def ratio(pairs: Sequence[tuple[Times, Times]]) -> Ratio:
    """The geometric mean over instances and seeds, with Student's interval for it if both had several seeds.

    Times are compared as logarithms, as they spread over orders of magnitude. The instances are the sample, so
    the interval covers their variety and the seeds' luck alike. With one instance, the seeds are.
    """
    logs = [[[log(max(seconds, LEAST_SECONDS)) for seconds in times] for times in pair] for pair in pairs]
    gaps = [fmean(ones) - fmean(others) for ones, others in logs]
    middle = fmean(gaps)
    if min(len(times) for pair in pairs for times in pair) < 2:
        return Ratio(exp(middle))
    samples = [gaps] if len(gaps) > 1 else logs[0]
    margin = _margin(samples)
    return Ratio(exp(middle), exp(middle - margin), exp(middle + margin))


def _margin(samples: list[list[float]]) -> float:
    """Half the width of the confidence interval of one sample's mean, or by Welch, of the difference of two means."""
    spreads = [(variance(sample) / len(sample), len(sample) - 1) for sample in samples]
    from scipy.special import stdtrit

    if not (total := sum(spread for spread, _ in spreads)):
        return 0
    freedom = total**2 / sum(spread**2 / degrees for spread, degrees in spreads)
    return sqrt(total) * float(stdtrit(freedom, (1 + CONFIDENCE) / 2))


def _digits(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.2f}"
