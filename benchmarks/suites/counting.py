"""Exact counts. Graphillion runs under the Python in $GRAPHILLION_PYTHON, or else under this one."""

import os
import subprocess
import sys
import time

from harness import HERE, SOLVE, made

LOOPS = {  # OEIS A003763
    12: 1076226888605605706,
    14: 56126499620491437281263608,
    16: 65882516522625836326159786165530572,
}
MOST_FOR_GRAPHILLION = 14  # its memory grows eightfold with each step


def open_loop(height, width):
    return f"{height} {width}\n" + ("- " * width + "\n") * height


def measured(*command):
    """What a command printed, and its time and peak memory as a cell of a table."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        printed = process.stdout.read().strip()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed")
    mebibytes = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return printed, f"{time.perf_counter() - started:.2f}, {mebibytes} MiB"


def counting():
    graphillion = os.environ.get("GRAPHILLION_PYTHON", sys.executable), HERE / "peers" / "graphillion_loops.py"
    print("\n### Counting the loops of an open grid\n\n| | solve count | Graphillion |\n|---|---|---|")
    for side, loops in LOOPS.items():
        runs = [measured(SOLVE, "count", made(open_loop, side, side))]
        if side <= MOST_FOR_GRAPHILLION:
            runs.append(measured(*graphillion, str(side)))
        if any(printed != str(loops) for printed, _ in runs):
            sys.exit(f"a wrong count at {side} × {side}: {runs}")
        ours, theirs, *_ = [cell for _, cell in runs] + ["not run"]
        print(f"| {side} × {side} | {ours} | {theirs} |", flush=True)

    print("\n### Counting the loops of a thin board\n\n| | digits | solve count |\n|---|---|---|")
    for height, width in [(6, 16000)]:
        printed, cell = measured(SOLVE, "count", made(open_loop, height, width))
        print(f"| {height} × {width} | {len(printed)} | {cell} |", flush=True)


SUITES = [counting]
