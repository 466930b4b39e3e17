"""Making puzzles: booklets, large boards, rule puzzles and sketches. Each time includes the check of uniqueness."""

import json
import subprocess
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from harness import SEEDS, SOLVE, made

import solver
from solver.core.encoding import RULE_PUZZLES
from solver.puzzles.alcazar.board import PASSAGE
from solver.puzzles.alcazar.text import board_text
from solver.rules.rules import bundled_rules

RECIPES = {
    "A booklet of 100 boards of 10 × 10": "alcazar --size 10x10 --count 100 -o book.pdf",
    "A board of 100 × 100": "alcazar --size 100x100",
    "A loop of 100 × 100": "loop --size 100x100",
    "A symmetric board of 12 × 18": "alcazar --size 12x18 --symmetry rotate",
    "A Star Battle of 10 × 10 with two stars": "starbattle --size 10x10 -c stars=2",
    "An easy Slitherlink of 10 × 10": "slitherlink --difficulty easy",
    "A medium Sudoku with symmetric clues": "sudoku --difficulty medium --symmetry rotate",
}


def _generated(words, seed):
    """The seconds that it takes, and what it prints."""
    with TemporaryDirectory() as folder:
        started = time.perf_counter()
        command = [SOLVE, "generate", *words, f"--seed={seed}"]
        done = subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - started, done.stdout


def _spread(times):
    return f"{median(times):.2f} ({max(times):.2f})"


def generating():
    print("\n### Generating\n\n| | seconds: median (longest) |\n|---|---|")
    for name, recipe in RECIPES.items():
        print(f"| {name} | {_spread([_generated(recipe.split(), seed)[0] for seed in SEEDS])} |", flush=True)


def new_rule_puzzles():
    print("\n### Generating rule puzzles\n\n| | usual size | seconds: median (longest) |\n|---|---|---|")
    for name in RULE_PUZZLES:
        width, height = bundled_rules(name).declared.usual
        times = [_generated([name], seed)[0] for seed in SEEDS]
        print(f"| {name} | {width} × {height} | {_spread(times)} |", flush=True)


def sketch(side, kept, seed):
    """A new board with all its doors, but only a share of its walls."""
    board = solver.generate("alcazar", side, side, seed).instance.problem
    walls = np.random.RandomState(seed).permutation(np.flatnonzero(board.inner_walls))
    return board_text(board.with_gaps(walls[round(kept * len(walls)) :].tolist(), PASSAGE), None, solver.Style())


def sketches():
    print(
        "\n### Completing a sketch\n\n| | seconds: median (longest) | walls added | proved fewest |\n|---|---|---|---|"
    )
    for side, kept in (6, 0), (8, 0.6), (8, 0.3), (10, 0.6), (16, 0.8):
        files = {seed: Path(made(sketch, side, kept, seed)).resolve() for seed in SEEDS}
        runs = [_generated(["alcazar", f"--from={file}", "--format=json"], seed) for seed, file in files.items()]
        puzzles = [json.loads(printed) for _, printed in runs]
        added = ", ".join(str(len(puzzle["added"])) for puzzle in puzzles)
        proved = f"{sum(puzzle['fewest'] for puzzle in puzzles)} of {len(puzzles)}"
        case = f"{side} × {side}, {kept:.0%} of a puzzle's walls"
        print(f"| {case} | {_spread([seconds for seconds, _ in runs])} | {added} | {proved} |", flush=True)


SUITES = [generating, new_rule_puzzles, sketches]
