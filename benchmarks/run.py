"""Reruns the figures of docs/benchmarks.md: whole process against whole process, every answer checked.

Usage: python benchmarks/run.py [SUITE...]

Inputs and rows go to benchmarks/out/. An interrupted run resumes; delete the CSV files to measure afresh.
"""

import shlex
import signal
import subprocess
import sys
import time
import timeit
from pathlib import Path
from statistics import median

import inputs
import numpy as np

import solver
from solver.compare import compare
from solver.engines.sat_solver import BACK_ENDS

HERE = Path(__file__).parent
OUT = HERE / "out"
SOLVE = str(Path(sys.executable).with_name("solve"))
WALLS = 0.1, 0.3, 0.5
SEEDS = 201, 202, 203
PATIENCE = 4  # seconds of work before it is stopped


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
    return middle + f" ({longest})" * (longest != middle) + f", {peak:.0f} MiB" * (peak > 300)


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


def by_walls(maker, side, seeds=SEEDS):
    return {
        f"{maker.__name__} {side}², {walls:.0%}": [made(maker, side, walls, seed) for seed in seeds] for walls in WALLS
    }


def encodings():
    default = {"colours": ours("--engine clingo")}
    rivals = {"bidirectional": ours("--encoding bidirectional"), "OR-Tools": peer("ortools_circuit")}
    race("clingo at 40 × 40", default | rivals, by_walls(inputs.loops, 40), time_limit=30)
    race("clingo at 100 × 100", default, by_walls(inputs.loops, 100) | by_walls(inputs.backbite, 100), time_limit=30)


def fixpoints():
    cases = {}
    for side in 158, 500:
        cases[f"roof {side}², solid"] = [made(inputs.roof, side, 1, SEEDS[0])]
        cases[f"roof {side}², wings"] = [made(inputs.roof, side, 0.65, SEEDS[0])]
        cases[f"ponds {side}², all water"] = [made(inputs.ponds, side, 1, SEEDS[0])]
        cases[f"ponds {side}², 45% water"] = [made(inputs.ponds, side, 0.45, SEEDS[0])]
        cases[f"ponds {side}², snake"] = [made(inputs.snake, side)]
    race("Roofs and ponds on clingo", {"clingo": ours("--engine clingo"), "numpy": ours("--engine numpy")}, cases)


def medium():
    race("300 × 300", {"auto": ours(), "pysat": ours("--engine pysat")}, by_walls(inputs.loops, 300), time_limit=30)
    others = [by_walls(maker, 300, SEEDS[:2]) for maker in (inputs.backbite, inputs.rooms, inputs.thin, inputs.crossed)]
    cases = {case: files for group in others for case, files in group.items()}
    race("90,000 cells, other shapes", {"auto": ours(), "pysat": ours("--engine pysat")}, cases, time_limit=15)


def large():
    cases = by_walls(inputs.loops, 316) | by_walls(inputs.loops, 1000)
    for maker in inputs.rooms, inputs.thin, inputs.crossed:
        cases |= by_walls(maker, 1000, SEEDS[:1])
    race("A million cells", {"auto": ours()}, cases)


def impossible():
    cases = {}
    for side in 12, 24, 60, 200:
        cases[f"solvable {side}², 30%"] = [made(inputs.loops, side, 0.3, seed) for seed in SEEDS]
        cases[f"mutilated {side}²"] = [made(inputs.mutilated, side)]
        cases[f"two rooms {side}²"] = [made(inputs.two_rooms, side)]
    race("Impossible by a colour count", {"auto": ours()}, cases)


def games():
    def game(seed):
        return f"{solver.generate('alcazar', 6 + seed % 7, 6 + seed % 13, seed)}\n"

    batch = [made(game, seed) for seed in range(100)]
    ortools = [sys.executable, HERE / "peers" / "ortools_circuit.py"]
    commands = {
        "import numpy, clingo": [sys.executable, "-c", "import numpy, clingo"],
        "one board of 12 × 18": [SOLVE, batch[90]],
        "100 boards": [SOLVE, *batch],
        "100 boards, OR-Tools": [*ortools, *batch],
        "uniqueness of 100 boards": [SOLVE, "count", "--limit=2", *batch],
        "uniqueness of 100 boards, OR-Tools": [*ortools, "--unique", *batch],
        "explain classic board 8": [SOLVE, "explain", HERE.parent / "instances/alcazar/classic-8.txt"],
        "generate 10 × 15": [SOLVE, "generate", "alcazar", "--size=10x15", f"--seed={SEEDS[0]}"],
        "generate 40 × 40": [SOLVE, "generate", "alcazar", "--size=40x40", f"--seed={SEEDS[0]}"],
    }
    timed("Game-sized boards", commands)


def arrays():
    roofs = {name: [made(inputs.roof, 1500, density, SEEDS[0])] for name, density in (("wings", 0.65), ("solid", 1))}
    race("Roofs of 1500 × 1500", {"auto": ours(), "scipy script": peer("scipy_roof")}, roofs, repeats=5)
    terrains = {
        "one digit, 45% water": [made(inputs.ponds, 4000, 0.45, SEEDS[0])],
        "whole numbers": [made(inputs.hills, 4000, SEEDS[0])],
        "decimals": [made(inputs.hills, 4000, SEEDS[0], 1)],
    }
    race(
        "Ponds of 4000 × 4000",
        {"auto": ours("--format sizes"), "scipy script": peer("scipy_ponds")},
        terrains,
        repeats=5,
    )


def python():
    print("\n### The Python API\n\n| | milliseconds a call |\n|---|---|")
    classic = HERE.parent / "instances/alcazar/classic-7.txt"
    board, roof = made(inputs.loops, 300, 0.3, SEEDS[0]), made(inputs.roof, 1500, 0.65, SEEDS[0])
    terrain = np.random.RandomState(SEEDS[0]).randint(3, size=(4000, 4000))
    calls = {
        "classic board 7": lambda: str(solver.solve(classic)),
        "the same on clingo, in a fork": lambda: str(solver.solve(classic, engine="clingo")),
        "the same with a time limit": lambda: str(solver.solve(classic, time_limit=10)),
        "the same as a run of `compare`": lambda: compare(classic, ["pysat"]),
        "board of 300²": lambda: str(solver.solve(board)),
        "roof of 1500²": lambda: str(solver.solve(roof)),
        "ponds of 4000², from an array": lambda: solver.solve(terrain).sizes,
    }
    for name, call in calls.items():
        print(f"| {name} | {1000 * median(timeit.repeat(call, number=1, repeat=5)):.1f} |", flush=True)


def stopping():
    print("\n### Stopping\n\n| | ms past a time limit | ms after Ctrl-C |\n|---|---|---|")
    board = made(inputs.loops, 1000, 0.3, SEEDS[0])
    cases = {f"board of 1000², {engine}": [board, "--engine", engine] for engine in ("flow", "clingo")}
    cases |= {f"board of 1000², {name}": [board, "--sat-solver", name] for name in BACK_ENDS}
    cases["roof of 1500², clingo"] = [made(inputs.roof, 1500, 1, SEEDS[0]), "--engine=clingo"]
    cases["ponds of 1000², clingo"] = [made(inputs.ponds, 1000, 0.45, SEEDS[0]), "--engine=clingo"]
    cases["ponds of 4000², numpy, JSON"] = [made(inputs.hills, 4000, SEEDS[0], 1), "--format=json"]
    for name, words in cases.items():
        delays = []
        for interrupt in False, True:
            command = [SOLVE, *words] + [f"--time-limit={PATIENCE}"] * (not interrupt)
            started = time.perf_counter()
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                if interrupt:
                    time.sleep(PATIENCE)
                    process.send_signal(signal.SIGINT)
            stopped = process.returncode == (130 if interrupt else 3)
            delays.append(f"{1000 * (time.perf_counter() - started - PATIENCE):.0f}" if stopped else "done before")
        print(f"| {name} | {' | '.join(delays)} |", flush=True)


SUITES = {
    suite.__name__: suite
    for suite in (games, encodings, fixpoints, medium, large, impossible, arrays, python, stopping)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SUITES):
        sys.exit(f"no suite is called {unknown.pop()}; choose from {', '.join(SUITES)}")
    OUT.mkdir(exist_ok=True)
    if len(sys.argv) == 2:
        SUITES[sys.argv[1]]()
    else:  # each in a fresh process, because a child's peak memory is never below its parent's size
        for name in sys.argv[1:] or SUITES:
            subprocess.run([sys.executable, __file__, name], check=True)
