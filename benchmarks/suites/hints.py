"""Hints and difficulty on published puzzles. Times are of the processor, in this process.

KINDS="sudoku akari" in the environment picks some puzzles, and SAMPLE says how many of each.
"""

import csv
import json
import lzma
import os
import random
import subprocess
from collections import defaultdict
from itertools import islice
from math import isqrt
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from harness import SOLVE, collection
from scipy.stats import spearmanr

import solver
from solver.core.encoding import RULE_PUZZLES
from solver.core.recipe import Recipe
from solver.rules.reasoning import rate
from solver.rules.reasoning.hints import hints as hints_of
from solver.rules.rules import bundled_rules
from solver.solving.generating import generate

SAMPLE = int(os.environ.get("SAMPLE", "5"))
FIRST_HINTS = 10  # of a large puzzle
HELD_OUT = 2027  # the techniques were written and tuned on the samples of other seeds
GIVE_UP = 10  # seconds, for one walkthrough


def _puzzle(kind, text):
    instance = solver.read(text, puzzle=kind).instance
    return instance.puzzle.pencil.rules(), instance.problem


def _samples(sides):
    texts = defaultdict(list)
    with lzma.open(collection("collection.jsonl.xz"), "rt", encoding="utf-8") as lines:
        for entry in map(json.loads, lines):
            if max(map(int, entry["problem"].split()[:2])) in sides:
                texts[entry["kind"]].append(entry["problem"])
    for kind in os.environ.get("KINDS", "").split() or sorted(texts):
        chosen = random.Random(HELD_OUT).sample(texts[kind], min(SAMPLE, len(texts[kind])))
        yield kind, [_puzzle(kind, text) for text in chosen]


def _timed(rules, board):
    """Each hint with its seconds, which for the first include grounding and solving."""
    started = last = process_time()
    for hint in hints_of(rules, board):
        assert hint.slides  # their words and pictures are part of the work
        yield hint, process_time() - last
        if (last := process_time()) > started + GIVE_UP:
            return


def _spread(times):
    return f"{median(times):.2f} ({max(times):.2f})"


def hints():
    print("\n### Walkthroughs of puzzles up to 10 × 10: median (longest)\n")
    columns = "Puzzle", "Hints", "By techniques alone", "Three steps at most", "No reason found"
    print(f"| {' | '.join(columns)} | First hint | Walkthrough | Unfinished |")
    print("|---" * 8 + "|")
    for kind, puzzles in _samples(range(11)):
        walks = [list(_timed(*puzzle)) for puzzle in puzzles]
        given = [hint for walk in walks for hint, _ in walk if hint.arguments]
        if not given:
            continue
        named = sum(all(step.technique for step in hint.arguments) for hint in given)
        short = sum(len(hint.arguments) <= 3 for hint in given)
        unexplained = sum(hint.method == "search" for hint in given)
        seconds = [[seconds for _, seconds in walk] for walk in walks]
        times = [each[0] for each in seconds], list(map(sum, seconds))
        unfinished = sum(bool(walk[-1][0].arguments) for walk in walks)
        shares = (f"{some / len(given):.0%}" for some in (named, short))
        row = kind, len(given), *shares, unexplained, *map(_spread, times), unfinished
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def first_hints():
    print("\n### The first hint of new puzzles at their usual size\n\n| Puzzle | median (longest) |\n|---|---|")
    for kind in os.environ.get("KINDS", "").split() or RULE_PUZZLES:
        boards = (generate(Recipe(kind, seed=HELD_OUT + seed)).instance.problem for seed in range(3))
        print(f"| {kind} | {_spread([next(_timed(bundled_rules(kind), board))[1] for board in boards])} |", flush=True)


def large_hints():
    print(f"\n### The first {FIRST_HINTS} hints of puzzles from 14 × 14 to 20 × 20\n")
    print("| Puzzle | First hint | Longest |\n|---|---|---|")
    for kind, puzzles in _samples(range(14, 21)):
        seconds = [[seconds for _, seconds in islice(_timed(*puzzle), FIRST_HINTS)] for puzzle in puzzles]
        print(f"| {kind} | {median(each[0] for each in seconds):.2f} | {max(map(max, seconds)):.2f} |", flush=True)


def pages():
    """The wall clock's time for the whole command."""
    print("\n### The page of a new Alcazar board of 20 × 20, with all its hints\n")
    times = []
    with TemporaryDirectory() as folder:
        for seed in range(HELD_OUT, HELD_OUT + SAMPLE):
            board = str(solver.generate("alcazar", 20, 20, seed))
            started = perf_counter()
            subprocess.run([SOLVE, "draw", "-", "-o", "page.html"], input=board.encode(), cwd=folder, check=True)
            times.append(perf_counter() - started)
    print(f"Seconds: {_spread(times)}")


def scores():
    print("\n### The score against the grades of Simon Tatham's generators\n")
    print("| Puzzle | Puzzles | Rank correlation |\n|---|---|---|")
    pairs = defaultdict(list)
    with collection("graded.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            side = isqrt(len(row["cells"]))
            rows = [" ".join(row["cells"][start : start + side]) for start in range(0, side * side, side)]
            pairs[row["kind"]].append((int(row["rank"]), rate(*_puzzle(row["kind"], "\n".join(rows))).score))
    for kind, some in pairs.items():
        print(f"| {kind} | {len(some)} | {spearmanr(some).statistic:.2f} |")


SUITES = [hints, first_hints, large_hints, pages, scores]
