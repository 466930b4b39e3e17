"""Cactus, scatter and growth plots."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from math import ceil, floor, log10
from statistics import median
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes

from solver.compare.rows import ANSWERED, Row, grouped, par2
from solver.compare.scores import VIRTUAL_BEST, block_of
from solver.errors import InputError
from solver.output import figures
from solver.output.figures import literal

LEAST_SECONDS = 1e-4  # Shorter times are drawn at this one, since a logarithmic axis has no zero.
INCHES = 4.4, 3.2  # This size is readable when it is set in one column of a paper.
VARIED = re.compile(r"(?:^| )(\w+)=(-?\d+)$")  # The name of an instance that --vary has made ends like this.
GREY = "0.45"


def picture(rows: Sequence[Row], kind: str | None, format: str) -> str | bytes:
    """Draw a plot. Call this in a worker, since it changes matplotlib's settings for the whole process."""
    rcParams.update({"pdf.fonttype": 42, "font.size": 9})  # Publishers refuse Type 3 fonts, which are the default.
    return figures.picture(_plotter(rows, kind), format)


def _plotter(rows: Sequence[Row], kind: str | None) -> Callable[[Axes], None]:
    configs = grouped(rows, "config")
    pairs = _pairs(*configs.values()) if len(configs) == 2 else []
    varied = bool(rows) and all(VARIED.search(row.file) for row in rows)
    if kind == "scatter" and not pairs:
        raise InputError("a scatter plot needs two configurations with runs on the same instances; use --config A B")
    if kind == "growth" and not varied:
        raise InputError("a growth plot needs instances that are made with --vary, from a list of numbers")
    if kind == "growth" or (varied and not kind):
        return partial(_growth, rows)
    return partial(_scatter, pairs) if pairs and kind != "cactus" else partial(_cactus, rows)


def _pairs(first: list[Row], second: list[Row]) -> list[tuple[Row, Row]]:
    """The two configurations' runs on each file, seed by seed."""
    ones, others = (grouped(sorted(rows, key=lambda row: row.seed or 0), "file") for rows in (first, second))
    return [pair for file, runs in ones.items() for pair in zip(runs, others.get(file, ()), strict=False)]


def _seconds(row: Row) -> float:
    """A run without an answer is drawn at its time limit."""
    return max((row.seconds if row.status in ANSWERED else row.time_limit or row.seconds) or 0, LEAST_SECONDS)


def _styled(rows: Sequence[Row]) -> Iterator[tuple[list[Row], dict[str, Any]]]:
    """Each configuration's runs, the best first, with a line that can be told apart without colour."""
    ranked = sorted(grouped(rows, "config").values(), key=par2)
    for runs, marker in zip(ranked, cycle("os^Dv<>")):
        yield runs, {"label": literal(runs[0].config), "marker": marker, "markersize": 3.5, "linewidth": 1.2}


def _cactus(rows: Sequence[Row], axes: Axes) -> None:
    def curve(runs: Sequence[Row], **style: Any) -> None:
        times = sorted(_seconds(row) for row in runs if row.status in ANSWERED)
        axes.plot(range(1, len(times) + 1), times, **style)

    for runs, style in _styled(rows):
        curve(runs, **style)
    blocks = [block_of(puzzle, runs) for puzzle, runs in grouped(rows, "puzzle").items()]
    if len(grouped(rows, "config")) > 2 and all(block.virtual_best for block in blocks):
        best = [row for block in blocks for row in block.lines[-1].rows]
        curve(best, color="black", linestyle="--", linewidth=1, label=VIRTUAL_BEST)
    seeded = len({(row.file, row.config) for row in rows}) < len(rows)
    axes.set(xlabel=f"Number of solved {'runs' if seeded else 'instances'}", xlim=(0, None))
    _against_time(rows, axes)


def _growth(rows: Sequence[Row], axes: Axes) -> None:
    """Plot the time against a varied constant. A point is the median over the seeds and the files."""
    for runs, style in _styled(rows):
        times = defaultdict(list)
        for row in runs:
            [(name, value)] = VARIED.findall(row.file)
            times[int(value)].append(_seconds(row))
        axes.plot(sorted(times), [median(times[value]) for value in sorted(times)], **style)
    axes.set(xlabel=name)
    _against_time(rows, axes)


def _against_time(rows: Sequence[Row], axes: Axes) -> None:
    for limit in sorted({row.time_limit for row in rows if row.time_limit}):
        axes.axhline(limit, color=GREY, linestyle=":", linewidth=1, label=f"time limit ({limit:g} s)")
    axes.set(ylabel="Time (s)", yscale="log")
    axes.locator_params(axis="x", integer=True)
    _finish(axes)


def _scatter(pairs: list[tuple[Row, Row]], axes: Axes) -> None:
    times = [_seconds(row) for pair in pairs for row in pair]
    # Whole powers of ten make clean labels.
    span = 10 ** floor(log10(min(times) / 1.2)), 10 ** ceil(log10(max(times) * 1.2))
    axes.plot(span, span, color=GREY, linewidth=0.8, label="equally fast")
    for solved, marker, label in (True, "o", "both solved"), (False, "x", "unsolved, at the time limit"):
        chosen = [pair for pair in pairs if all(row.status in ANSWERED for row in pair) == solved]
        if points := [tuple(map(_seconds, pair)) for pair in chosen]:
            axes.plot(*zip(*points, strict=True), marker, markersize=4.5, alpha=0.75, label=label)
    one, other = (f"{literal(row.config)}: time (s)" for row in pairs[0])
    axes.set(xscale="log", yscale="log", xlim=span, ylim=span, xlabel=one, ylabel=other, aspect="equal")
    axes.tick_params(which="minor", labelbottom=False, labelleft=False)
    _finish(axes)


def _finish(axes: Axes) -> None:
    figure: Any = axes.figure
    figure.set_size_inches(INCHES)
    # Left to itself, the legend would skip a label that begins with _.
    labels = [str(line.get_label()) for line in axes.lines]
    axes.legend(list(axes.lines), labels, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    axes.grid(alpha=0.25)
