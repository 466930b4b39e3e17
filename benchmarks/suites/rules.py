"""The rule puzzles of a collection with published answers, against the plain rules and noqx's recorded times."""

import csv
import time

from harness import collection

import solver

PUZZLES = "slitherlink", "masyu", "yajilin", "numberlink", "nurikabe", "hitori"
PLAIN_LIMIT = 3  # seconds for each puzzle
WAYS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}


def published(puzzle, file):
    """The answer beside a puzzle: x is a shaded cell or one inside the fence, and nsew are the sides of a line."""
    rows = [line.split() for line in file.with_suffix(".answer").read_text("utf-8").splitlines()[1:]]
    marks = {(row, column): mark for row, line in enumerate(rows) for column, mark in enumerate(line)}
    crossed = {cell for cell, mark in marks.items() if mark == "x"}

    def pair(cell, way):
        return tuple(sorted([cell, (cell[0] + WAYS[way][0], cell[1] + WAYS[way][1])]))

    if puzzle == "slitherlink":
        sides = {pair(cell, way) for cell in crossed for way in WAYS}
        return set(), {side for side in sides if not crossed.issuperset(side)}, set()
    return {pair(cell, way) for cell, mark in marks.items() for way in mark if way in WAYS}, set(), crossed


def seconds(puzzle, file, **options):
    """To read, solve and check, and to prove the answer the only one. None if the time ran out."""
    started = time.perf_counter()
    results = list(solver.solutions(file, 1 if puzzle == "numberlink" else 2, puzzle=puzzle, **options))
    taken = time.perf_counter() - started
    if results[-1].status == "unknown":
        return None
    [result] = results
    if (set(result.steps), set(result.fences), set(result.shaded)) != published(puzzle, file):
        raise SystemExit(f"{file}: this is not the published answer")
    return taken


def rule_puzzles():
    """The baseline is each puzzle's rules.lp, which is plain reachability."""
    folder = collection("grids")
    with (folder / "noqx.tsv").open(encoding="utf-8") as table:
        noqx = {row["file"]: row for row in csv.DictReader(table, delimiter="\t")}
    print("\n### Rule puzzles: seconds in total, and how many were given up\n")
    print(f"| | puzzles | solve | longest | rules.lp, {PLAIN_LIMIT} s each | noqx | share of noqx |\n|{'---|' * 7}")
    for puzzle in PUZZLES:
        files = sorted((folder / puzzle).glob("*.txt"))
        seconds(puzzle, min(files, key=lambda file: file.stat().st_size))  # noqx's times leave out imports too
        ours = [seconds(puzzle, file) for file in files]
        plain = [seconds(puzzle, file, encoding="rules", time_limit=PLAIN_LIMIT) for file in files]
        theirs = [noqx[f"{puzzle}/{file.name}"] for file in files]
        their_total = sum(float(row["seconds"]) for row in theirs)
        cells = [
            f"{sum(ours):.2f}",
            f"{max(ours):.2f}",
            _total(sum(taken or PLAIN_LIMIT for taken in plain), plain.count(None)),
            _total(their_total, sum(row["answers found"] == "0" for row in theirs)),
            f"{sum(ours) / their_total:.0%}",
        ]
        print(f"| {puzzle} | {len(files)} | {' | '.join(cells)} |", flush=True)


def _total(seconds, given_up):
    return f"{seconds:.2f} ({given_up})" if given_up else f"{seconds:.2f}"


SUITES = [rule_puzzles]
