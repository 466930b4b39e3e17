"""How many times as long one configuration takes as another, and how sure that is."""

from collections.abc import Sequence
from math import exp, log, sqrt
from statistics import fmean, variance
from typing import NamedTuple

from solver.core.imports import deferred_imports

with deferred_imports():
    from scipy.special import stdtrit

CONFIDENCE = 0.95
FLOOR = 1e-6  # seconds, the finest that a row holds

Times = Sequence[float]  # of one configuration on one instance, one for each seed


class Ratio(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None

    def __str__(self) -> str:
        value, low, high = (_digits(number or 0) for number in self)
        return f"{value} ({low}-{high})" if self.high else value


def ratio(pairs: Sequence[tuple[Times, Times]]) -> Ratio:
    """The geometric mean over instances and seeds, with Student's interval for it if both had several seeds.

    Times are compared as logarithms, as they spread over orders of magnitude. The instances are the sample, so
    the interval covers their variety and the seeds' luck alike. With one instance, the seeds are.
    """
    logs = [[[log(max(seconds, FLOOR)) for seconds in times] for times in pair] for pair in pairs]
    gaps = [fmean(ones) - fmean(others) for ones, others in logs]
    middle = fmean(gaps)
    if min(len(times) for pair in pairs for times in pair) < 2:
        return Ratio(exp(middle))
    samples = [gaps] if len(gaps) > 1 else logs[0]
    margin = _margin(samples)
    return Ratio(exp(middle), exp(middle - margin), exp(middle + margin))


def _margin(samples: list[list[float]]) -> float:
    """Of the mean of one sample, or after Welch, of the difference between those of two."""
    spreads = [(variance(sample) / len(sample), len(sample) - 1) for sample in samples]
    if not (total := sum(spread for spread, _ in spreads)):
        return 0
    freedom = total**2 / sum(spread**2 / degrees for spread, degrees in spreads)
    return sqrt(total) * float(stdtrit(freedom, (1 + CONFIDENCE) / 2))


def _digits(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.2f}"
