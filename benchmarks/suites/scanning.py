"""Reading pictures: how many are read exactly, refused or misread, and how long the whole command takes."""

import csv
import resource
import subprocess
from collections import Counter
from statistics import median

from harness import SOLVE, collection

import solver

HEADING = "| | Pictures | Right | Refused | Wrong | Median seconds | Longest |\n|---|---|---|---|---|---|---|"


def _processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _row(title, cases, is_right):
    """Each case is a picture and its puzzle. The time is the processor time of `solve`, with its start-up."""
    outcomes, times = Counter(), []
    for picture, puzzle in cases:
        before = _processor_seconds()
        done = subprocess.run([SOLVE, picture, "--puzzle", puzzle], capture_output=True)
        times.append(_processor_seconds() - before)
        if done.returncode:
            outcomes["refused"] += 1
        else:
            outcomes["right" if is_right(picture, solver.read(picture, puzzle=puzzle)) else "wrong"] += 1
    counts = " | ".join(str(outcomes[outcome]) for outcome in ("right", "refused", "wrong"))
    print(f"| {title} | {len(times)} | {counts} | {median(times):.2f} | {max(times):.2f} |", flush=True)


def photographs():
    """A photograph is right if all its 81 cells are. The scanner was tuned on every second one, from the first."""
    folder = collection("photos")
    with (folder / "givens.tsv").open(encoding="utf-8") as table:
        givens = {row["file"]: row["cells"] for row in csv.DictReader(table, delimiter="\t")}

    def is_right(picture, read):
        board = read.instance.problem
        return not board.rooms and "".join(board.clues.get(cell, ".") for cell in board.cells) == givens[picture.name]

    cases = [(folder / name, "sudoku") for name in sorted(givens)]
    print(f"\n### Photographs of newspaper Sudokus\n\n{HEADING}")
    _row("Tuned on", cases[::2], is_right)
    _row("Held out", cases[1::2], is_right)


def screenshots():
    """These have no labels, so one counts as right if its reading has exactly one solution."""
    folder = collection("screenshots")
    print(f"\n### Screenshots\n\n{HEADING}")
    for puzzle in "queens", "zip":
        cases = [(picture, puzzle) for picture in sorted(folder.glob(f"{puzzle}_*.png"))]
        _row(puzzle.title(), cases, lambda _, read: solver.count(read, limit=2).number == 1)


SUITES = [photographs, screenshots]
