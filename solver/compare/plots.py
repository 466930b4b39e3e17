"""A cactus plot, or for two configurations a scatter plot."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

from solver.compare.rows import ANSWERED, Row, grouped, par2
from solver.compare.standings import VIRTUAL_BEST, block_of
from solver.core.imports import deferred_imports
from solver.errors import InputError
from solver.output import figures, files
from solver.settings import FileName

with deferred_imports():
    from matplotlib import rc_context
    from matplotlib.axes import Axes

FLOOR = 1e-4  # seconds; a logarithmic axis has no zero


def plot_format(path: FileName) -> str:
    if (format := Path(path).suffix.lower()[1:]) not in figures.FORMATS:
        raise InputError("the name of a plot ends in .svg, .png or .pdf")
    figures.require_matplotlib()
    return format


def save_plot(rows: Sequence[Row], path: FileName) -> None:
    configs = grouped([row for row in rows if row.puzzle], "config")
    pairs = _pairs(*configs.values()) if len(configs) == 2 else []
    format = plot_format(path)
    with rc_context({"pdf.fonttype": 42}):  # publishers refuse the default, Type 3 fonts
        picture = figures.picture(lambda axes: _scatter(axes, pairs) if pairs else _cactus(axes, configs), format)
    files.write(path, picture)


def _pairs(first: list[Row], second: list[Row]) -> list[tuple[Row, Row]]:
    """The two configurations' runs on each file, seed by seed."""
    ones, others = (grouped(sorted(rows, key=lambda row: row.seed or 0), "file") for rows in (first, second))
    return [pair for file, runs in ones.items() for pair in zip(runs, others.get(file, ()), strict=False)]


def _seconds(row: Row) -> float:
    return max((row.seconds if row.status in ANSWERED else row.time_limit or row.seconds) or 0, FLOOR)


def _sorted_times(rows: list[Row]) -> list[float]:
    return sorted(_seconds(row) for row in rows if row.status in ANSWERED)


def _cactus(axes: Axes, configs: dict[str, list[Row]]) -> None:
    ranked = sorted(configs, key=lambda config: par2(configs[config]))
    lines = []
    for config, marker in zip(ranked, cycle("os^Dv<>")):
        times = _sorted_times(configs[config])
        lines += axes.plot(range(1, len(times) + 1), times, marker=marker, markersize=3.5, linewidth=1.2)
    rows = [row for runs in configs.values() for row in runs]
    blocks = [block_of(puzzle, runs) for puzzle, runs in grouped(rows, "puzzle").items()]
    if len(configs) > 2 and all(block.virtual_best for block in blocks):
        times = _sorted_times([row for block in blocks for row in block.lines[-1].rows])
        lines += axes.plot(range(1, len(times) + 1), times, "k--", linewidth=1)
        ranked.append(VIRTUAL_BEST)
    axes.set(xlabel="runs answered", ylabel="seconds for each", yscale="log", xlim=(0, None))
    axes.locator_params(axis="x", integer=True)
    axes.legend(lines, map(figures.literal, ranked), frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    axes.grid(alpha=0.25)


def _scatter(axes: Axes, pairs: list[tuple[Row, Row]]) -> None:
    times = [_seconds(row) for pair in pairs for row in pair]
    span = min(times) / 2, max(times) * 2
    axes.plot(span, span, color="grey", linewidth=0.8, label="equally fast")
    for answered, marker, label in ((True, "o", "both answered"), (False, "x", "no answer, drawn at the time limit")):
        points = [
            tuple(map(_seconds, pair)) for pair in pairs if all(row.status in ANSWERED for row in pair) == answered
        ]
        if points:
            axes.scatter(*zip(*points, strict=True), marker=marker, alpha=0.75, label=label)
    one, other = (f"{figures.literal(row.config)}, seconds" for row in pairs[0])
    axes.set(xscale="log", yscale="log", xlim=span, ylim=span, xlabel=one, ylabel=other, aspect="equal")
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    axes.grid(alpha=0.25)
