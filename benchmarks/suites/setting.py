"""Making puzzles: booklets, large boards, every kind at every level, their look, their scores, and sketches.

Each time includes the check of uniqueness. KINDS="sudoku akari" in the environment picks some kinds, and SAMPLE says
how many puzzles of each.
"""

import json
import lzma
import os
import re
import resource
import subprocess
import time
from collections import Counter, defaultdict
from math import inf, prod
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import tatham
from harness import SEEDS, SOLVE, collection, made
from scipy.stats import spearmanr

import solver
from solver.board.model import Layer
from solver.core.encoding import RULE_PUZZLES
from solver.core.recipe import DIFFICULTIES, Recipe
from solver.puzzles.alcazar.board import PASSAGE
from solver.puzzles.alcazar.text import board_text
from solver.rules.reasoning import rate
from solver.rules.rules import bundled_rules
from solver.solving.generating import generate

KINDS = os.environ.get("KINDS", "").split() or RULE_PUZZLES
SAMPLE = int(os.environ.get("SAMPLE", "0"))
GIVE_UP = 15  # seconds of processor time, for one puzzle
FEWEST_PUBLISHED = 8  # of one size, to compare with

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
    return f"{median(times):.1f} ({max(times):.1f})".replace("inf", "failed")


def generating():
    print("\n### Generating\n\n| | seconds: median (longest) |\n|---|---|")
    for name, recipe in RECIPES.items():
        print(f"| {name} | {_spread([_generated(recipe.split(), seed)[0] for seed in SEEDS])} |", flush=True)


def _seconds_to_make(kind, level, symmetry, seed):
    """The processor time of one command, or infinity if it is refused or takes too long."""
    words = [
        kind,
        f"--seed={seed}",
        *[f"--difficulty={level}"] * bool(level),
        *[f"--symmetry={symmetry}"] * bool(symmetry),
    ]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [SOLVE, "generate", *words],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (GIVE_UP, GIVE_UP)),
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return inf if done.returncode else after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _levels(title, symmetry):
    print(
        f"\n### {title}\n\n| processor seconds: median (longest) | size | {' | '.join(DIFFICULTIES)} |\n{'|---' * 5}|"
    )
    every = []
    for kind in KINDS:
        seeds = range(SEEDS[0], SEEDS[0] + (SAMPLE or len(SEEDS)))
        times = [[_seconds_to_make(kind, level, symmetry, seed) for seed in seeds] for level in DIFFICULTIES]
        every += (seconds for some in times for seconds in some)
        width, height = bundled_rules(kind).declared.usual
        print(f"| {kind} | {width} × {height} | {' | '.join(map(_spread, times))} |", flush=True)
    quick = sum(seconds <= 2 for seconds in every)
    print(f"\nOf {len(every)}, {quick} take 2 s or less, and {every.count(inf)} fail. Median: {median(every):.1f} s.")


def levels():
    _levels("Every kind at every level", None)


def symmetric_levels():
    _levels("Every kind at every level, with --symmetry rotate", "rotate")


def _look(board):
    clues = board.layer(Layer.CLUE)
    numbers = [int(number) for clue in clues for number in re.findall(r"\d+", clue.text)]
    rooms = Counter(board.rooms.values()) if board.layer(Layer.BORDER) else {}
    return {
        "clues": len(clues),
        "largest clue": max(numbers, default=0),
        "rooms": len(rooms),
        "largest room": max(rooms.values(), default=0),
    }


def looks():
    """New puzzles beside published ones, at the size nearest to the usual one of which enough are published."""
    print("\n### The look of new puzzles\n\n| | size | our median (the middle 80% of published ones) |\n|---|---|---|")
    published = defaultdict(lambda: defaultdict(list))
    with lzma.open(collection("collection.jsonl.xz"), "rt", encoding="utf-8") as lines:
        for entry in map(json.loads, lines):
            height, width = map(int, entry["problem"].split()[:2])
            published[entry["kind"]][width, height].append(entry["problem"])
    for kind in filter(published.__contains__, KINDS):
        usual = prod(bundled_rules(kind).declared.usual)
        sizes = [size for size, texts in published[kind].items() if len(texts) >= FEWEST_PUBLISHED]
        size = min(sizes, key=lambda size: abs(prod(size) - usual))
        theirs = [_look(solver.read(text, puzzle=kind).instance.problem) for text in published[kind][size][:100]]
        ours = [_look(generate(Recipe(kind, *size, SEEDS[0] + seed)).instance.problem) for seed in range(SAMPLE or 10)]
        facts = []
        for measure in ours[0]:
            low, high = np.percentile([look[measure] for look in theirs], [10, 90], method="nearest")
            if middle := median(look[measure] for look in ours):
                facts.append(f"{measure} {middle:g} ({low} to {high}{'' if low <= middle <= high else ', OUTSIDE'})")
        print(f"| {kind} | {size[0]} × {size[1]} | {'; '.join(facts)} |", flush=True)


def held_out_scores():
    """The score was fitted on other Slitherlinks, Masyus, Akaris and Sudokus, and on no puzzle of the other kinds."""
    print("\n### The score against Tatham's grades, on fresh puzzles\n")
    print("| | grades | puzzles | rank correlation | the most that so few grades allow |\n|---|---|---|---|---|")
    for kind in filter(tatham.GAMES.__contains__, KINDS):
        grades, texts = zip(*tatham.graded(kind, SAMPLE or 20, seed="held-out"), strict=True)
        scores = [rate(bundled_rules(kind), solver.read(text, puzzle=kind).instance.problem).score for text in texts]
        found, best = (spearmanr(grades, each).statistic for each in (scores, range(len(grades))))
        print(f"| {kind} | {len(set(grades))} | {len(texts)} | {found:.2f} | {best:.2f} |", flush=True)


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


SUITES = [generating, levels, symmetric_levels, looks, held_out_scores, sketches]
