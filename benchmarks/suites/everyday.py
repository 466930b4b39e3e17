"""Game-sized boards, a file of many puzzles, logic programs, the Python API, and stopping."""

import signal
import subprocess
import sys
import time
import timeit
from itertools import product
from random import Random
from statistics import median

import inputs
import numpy as np
from harness import HERE, OUT, SEEDS, SOLVE, made, timed

import solver
from solver.compare import compare

PATIENCE = 4  # seconds of work before it is stopped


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


def sudoku_lines(number):
    """Five new Sudokus of each level, shuffled into so many: their digits, bands, stacks, rows and columns."""
    random, lines = Random(SEEDS[0]), []
    grids = [
        solver.generate("sudoku", seed=seed, difficulty=level).instance.problem.clues
        for level in ("easy", "medium", "hard")
        for seed in range(5)
    ]

    def order():
        return [3 * band + line for band in random.sample(range(3), 3) for line in random.sample(range(3), 3)]

    for clues in random.choices(grids, k=number):
        digits = dict(zip("123456789", random.sample("123456789", 9), strict=True))
        lines.append("".join(digits.get(clues.get(cell), ".") for cell in product(order(), order())) + "\n")
    return "".join(lines)


def many():
    file = made(sudoku_lines, 1000)
    commands = {
        "proved unique, one worker": [SOLVE, "count", "--limit=2", "--jobs=1", file],
        "proved unique, all cores": [SOLVE, "count", "--limit=2", file],
        "proved unique and printed, one worker": [SOLVE, "-n", "2", "--jobs=1", file],
    }
    timed("1,000 Sudokus from one file; for one core, run this under `taskset -c 0`", commands, repeats=5)


PROGRAMS = {
    "colouring, 55,000 facts": (
        "{ colour(N,1..6) } = 1 :- node(N). :- edge(A,B), colour(A,K), colour(B,K). #show colour/2.",
        "".join(f"node({node}).\n" for node in range(15_000))
        + "".join(f"edge({a},{b + 7500}).\n" for a, b in np.random.RandomState(1).randint(7500, size=(40_000, 2))),
    ),
    "transitive closure of 1,000 nodes": (
        "path(X,Y) :- arc(X,Y). path(X,Z) :- path(X,Y), arc(Y,Z). far(X) :- path(X,1000). #show far/1.",
        "arc(X,X+1) :- X = 1..999.",
    ),
    "60 queens": (
        "{ queen(R,C) : n(C) } = 1 :- n(R). :- queen(R,C), queen(S,D), R < S, |C-D| = (0; S-R). #show queen/2.",
        "n(1..60).",
    ),
}


def programs():
    """The same files for both; ours checks its answer too."""
    commands = {}
    for name, texts in PROGRAMS.items():
        files = [OUT / f"{name.split()[0].strip(',')}-{part}.lp" for part in ("encoding", "instance")]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text)
        commands |= {name: [SOLVE, *files], f"{name}, clingo": [sys.executable, "-m", "clingo", *files]}
    timed("Logic programs", commands, repeats=3)


def python():
    print("\n### The Python API\n\n| | milliseconds a call |\n|---|---|")
    classic = HERE.parent / "instances/alcazar/classic-7.txt"
    board, roof = made(inputs.loops, 300, 0.3, SEEDS[0]), made(inputs.roof, 1500, 0.65, SEEDS[0])
    terrain = np.random.RandomState(SEEDS[0]).randint(3, size=(4000, 4000))
    calls = {
        "classic board 7": lambda: str(solver.solve(classic)),
        "the same on clingo": lambda: str(solver.solve(classic, engine="clingo")),
        "the same with a time limit, in a worker": lambda: str(solver.solve(classic, time_limit=10)),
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
    cases = {f"board of 1000², {engine}": [board, "--engine", engine] for engine in ("clingo", "pysat")}
    for name, words in cases.items():
        delays = []
        for interrupt in False, True:
            command = [SOLVE, *words, f"--time-limit={0 if interrupt else PATIENCE}"]
            started = time.perf_counter()
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                if interrupt:
                    time.sleep(PATIENCE)
                    process.send_signal(signal.SIGINT)
            stopped = process.returncode == (130 if interrupt else 3)
            delays.append(f"{1000 * (time.perf_counter() - started - PATIENCE):.0f}" if stopped else "done before")
        print(f"| {name} | {' | '.join(delays)} |", flush=True)


SUITES = [games, many, programs, python, stopping]
