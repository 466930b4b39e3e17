"""What the suites share: making inputs, racing programs, and printing tables."""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from solver.compare import compare

HERE = Path(__file__).parent
OUT = HERE / "out"
SOLVE = str(Path(sys.executable).with_name("solve"))
SEEDS = 201, 202, 203


def collection(name):
    """A file or folder of other people's puzzles, which are not part of this project."""
    path = Path(os.environ.get("COLLECTIONS", "collections"), name)
    if not path.exists():
        sys.exit(f"this suite needs {path}; docs/benchmarks.md says where to get it")
    return path


def ours(options=""):
    return f"run:{shlex.quote(SOLVE)} {options} {{}}"


def peer(name):
    return "run:" + shlex.join([sys.executable, str(HERE / "peers" / f"{name}.py"), "{}"])


def made(maker, *arguments):
    path = OUT / f"{'-'.join(map(str, (maker.__name__, *arguments)))}.txt"
    if not path.exists():
        path.write_text(maker(*arguments), "utf-8")
    return path


def race(title, configs, cases, time_limit=60, repeats=1):
    """A table with a row for each case, which is a list of files: their median and longest time, and peak memory."""
    print(f"\n### {title}\n\n| | {' | '.join(configs)} |\n|{'---|' * (len(configs) + 1)}")
    for case, files in cases.items():
        comparison = compare(
            files,
            list(configs.values()),
            csv=OUT / "rows.csv",
            time_limit=time_limit,
            memory_limit=8192,
            seeds=range(repeats),
        )
        cells = [
            _cell([row for row in comparison.rows if row.config == config], time_limit) for config in configs.values()
        ]
        print(f"| {case} | {' | '.join(cells)} |", *comparison.faults, sep="\n", flush=True)


def _cell(rows, time_limit):
    times = [row.seconds if row.status in ("solved", "impossible") else float("inf") for row in rows]
    middle, longest = (
        f"{value:.2f}" if value <= time_limit else f"> {time_limit}" for value in (median(times), max(times))
    )
    peak = max(row.peak_mib or 0 for row in rows)
    times = middle if longest == middle else f"{middle} ({longest})"
    return f"{times}, {peak:.0f} MiB" if peak > 300 else times


def timed(title, commands, repeats=7):
    """For work that is not one puzzle and one answer."""
    print(f"\n### {title}\n\n| | seconds |\n|---|---|")
    for name, command in commands.items():
        times = []
        for _ in range(repeats):
            started = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            times.append(time.perf_counter() - started)
        print(f"| {name} | {median(times):.3f} |", flush=True)
