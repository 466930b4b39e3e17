"""What lies round clingo: many puzzles from one file, counts, large ground programs, and how a grid scales.

Every figure is processor time, user and system together, of whole commands on one core, and the least of a few runs.
"""

import csv
import os
import resource
import subprocess
import sys
from random import Random

from harness import OUT, SOLVE, collection, made

CLINGO = sys.executable, "-m", "clingo"
COUNTED = {
    "{ a(1..17) }.": "{ a(1..17) }.",
    "11 queens": """
        { queen(R,1..11) } = 1 :- R = 1..11.
        :- C = 1..11, #count { R : queen(R,C) } > 1.
        :- D = -10..10, #count { R : queen(R,R-D) } > 1.
        :- D = 2..22, #count { R : queen(R,D-R) } > 1.
    """,
}
HALF_A_MILLION_RULES = {
    "colouring 20,000 nodes": """
        node(1..20000). edge(X,(X*K+7)\\20000+1) :- node(X), K = (3;11;17;29).
        { colour(X,1..6) } = 1 :- node(X).
        :- edge(X,Y), X != Y, colour(X,C), colour(Y,C).
        #show colour/2.
    """,
    "70 queens, pair by pair": """
        { queen(R,1..70) } = 1 :- R = 1..70.
        :- queen(R,C), queen(S,C), R < S.
        :- queen(R,C), queen(S,D), R < S, D = C+(S-R;R-S).
    """,
    "paths among 500 nodes": """
        node(1..500). { arc(X,X+K) } :- node(X), node(X+K), K = 1..4.
        path(X,Y) :- arc(X,Y). path(X,Z) :- path(X,Y), arc(Y,Z).
        :- not path(1,500).
        #show arc/2.
    """,
    "490,000 shown facts": "n(1..700). p(X,Y) :- n(X), n(Y). { a }.",
}


def processor_seconds(*command, repeats=3):
    """Return the least time of some runs of a command, and what the last one printed."""
    times = []
    for _ in range(repeats):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(command, capture_output=True, text=True, check=True, preexec_fn=_keep_to_one_core)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times), done.stdout


def _keep_to_one_core():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


def shuffled_sudokus(number):
    """Sudokus of every grade from Tatham's generator, each with its digits, rows and columns shuffled anew."""
    with collection("graded.tsv").open(encoding="utf-8") as table:
        originals = [row["cells"] for row in csv.DictReader(table, delimiter="\t") if row["kind"] == "sudoku"]
    random, lines = Random(1), []

    def shuffled_lines():
        return [3 * band + line for band in random.sample(range(3), 3) for line in random.sample(range(3), 3)]

    for index in range(number):
        cells, rows, columns = originals[index % len(originals)], shuffled_lines(), shuffled_lines()
        digits = dict(zip("123456789", random.sample("123456789", 9), strict=True))
        lines.append("".join(digits.get(cells[9 * row + column], ".") for row in rows for column in columns))
    return "\n".join(lines) + "\n"


def many_sudokus():
    print("\n### Sudokus from one file, checked and proved unique: seconds\n")
    print("| | solve count --limit 2 | solve -n 2 |\n|---|---|---|")
    for number in 1000, 10_000:
        file, repeats = made(shuffled_sudokus, number), 3 if number <= 1000 else 1
        counting, counts = processor_seconds(SOLVE, "count", file, "--limit", "2", repeats=repeats)
        solving, grids = processor_seconds(SOLVE, file, "-n", "2", repeats=repeats)
        if counts.count(": 1\n") != number or grids.count("┌") != number:
            sys.exit(f"{file}: some puzzle has no one solution")
        print(f"| {number:,} | {counting:.2f} | {solving:.2f} |", flush=True)


def beside_clingo():
    print("\n### Logic programs beside clingo: seconds\n\n| | solve | clingo | ratio |\n|---|---|---|---|")
    file = OUT / "program.lp"
    cases = [(f"count {name}", text, ["count"], ["0", "--quiet"]) for name, text in COUNTED.items()]
    cases += [(name, text, [], []) for name, text in HALF_A_MILLION_RULES.items()]
    for name, text, our_words, their_words in cases:
        file.write_text(text)
        ours, _ = processor_seconds(SOLVE, *our_words, file, repeats=2)
        theirs, _ = processor_seconds(*CLINGO, *their_words, file, repeats=2)
        print(f"| {name} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.2f} |", flush=True)


def open_akari(side):
    return "# akari\n" + (" ".join("." * side) + "\n") * side


def akari_scaling():
    print("\n### An Akari with no numbers: seconds\n\n| 100 × 100 | 400 × 400 | ratio |\n|---|---|---|")
    small, large = (processor_seconds(SOLVE, made(open_akari, side), repeats=2)[0] for side in (100, 400))
    print(f"| {small:.2f} | {large:.2f} | {large / small:.0f} |", flush=True)


SUITES = [many_sudokus, beside_clingo, akari_scaling]
