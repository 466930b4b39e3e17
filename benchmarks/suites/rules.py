"""The rule puzzles of collections with published answers, against the plain rules and peers' recorded times.

KINDS="sudoku akari" in the environment picks some puzzles of `collection.jsonl.xz`. `whole_collection` takes every
fifth of those, or with EVERY=1 all.
"""

import csv
import json
import lzma
import os
import re
import time
from collections import defaultdict

from harness import collection

import solver

PUZZLES = "slitherlink", "masyu", "yajilin", "numberlink", "nurikabe", "hitori"
PLAIN_LIMIT = 3  # seconds for each puzzle
COLLECTION_LIMIT = 10
WAYS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}
OBJECTS = {"akari": {"o": "lamp"}, "tents": {"o": "tent"}, "starbattle": {"x": "star"}}
SHADES = dict.fromkeys(["nurikabe", "hitori", "heyawake", "norinori", "kuromasu", "nonogram"], "x")
SHADES |= {"lits": "LITS", "cave": "-"}
BRIDGES = {"1": ("e", 1), "2": ("e", 2), "a": ("s", 1), "b": ("s", 2)}


def side(cell, way):
    return tuple(sorted([cell, (cell[0] + WAYS[way][0], cell[1] + WAYS[way][1])]))


def is_published(puzzle, result, text):
    """Whether a result is the answer that a collection writes as this grid of marks."""
    rows = [line.split() for line in text.splitlines()[1:]]
    marks = {(row, column): mark for row, line in enumerate(rows) for column, mark in enumerate(line)}
    crossed = {cell for cell, mark in marks.items() if mark == "x"}
    if puzzle in SHADES:
        return set(result.shaded) == {cell for cell, mark in marks.items() if mark in SHADES[puzzle]}
    if puzzle in ("masyu", "yajilin", "numberlink", "countryroad"):
        steps = {side(cell, way) for cell, mark in marks.items() for way in mark if way in WAYS}
        return (set(result.steps), set(result.shaded)) == (steps, crossed)
    if puzzle in ("slitherlink", "shikaku", "galaxies"):
        regions = dict.fromkeys(crossed, "x") if puzzle == "slitherlink" else marks
        sides = {side(cell, way) for cell in regions for way in WAYS}
        return set(result.fences) == {(one, other) for one, other in sides if regions.get(one) != regions.get(other)}
    if puzzle == "hashi":
        return _bridges(result) == {(side(cell, BRIDGES[m][0]), BRIDGES[m][1]) for cell, m in marks.items() if m != "-"}
    labels = {cell: mark for cell, mark in marks.items() if mark != "-"}
    if puzzle in OBJECTS:
        labels = {cell: OBJECTS[puzzle][mark] for cell, mark in marks.items() if mark in OBJECTS[puzzle]}
    return {cell: str(value) for cell, value in result.labels} == labels


def _bridges(result):
    """The steps that lead east or south out of a cell with no island, which are all that a collection marks."""
    steps = (map(int, re.findall(r"\d+", atom)) for atom in result.answer.atoms())
    pairs = {
        (tuple(sorted([(row, column), (to_row, to_column)])), count) for row, column, to_row, to_column, count in steps
    }
    return {(pair, count) for pair, count in pairs if pair[0] not in result.instance.problem.clues}


def attempt(puzzle, given, published, **options):
    """The seconds to read, solve and check, and to prove the answer the only one; and what went amiss, if anything."""
    started = time.perf_counter()
    results = list(solver.solutions(given, 1 if puzzle == "numberlink" else 2, puzzle=puzzle, **options))
    taken = time.perf_counter() - started
    if results[-1].status != "solved":
        return taken, results[-1].status
    if len(results) > 1:
        return taken, "several solutions"
    return taken, "" if is_published(puzzle, results[0], published) else "not the published answer"


def seconds(puzzle, file, **options):
    """None if the time ran out."""
    taken, amiss = attempt(puzzle, file, file.with_suffix(".answer").read_text("utf-8"), **options)
    if amiss not in ("", "unknown"):
        raise SystemExit(f"{file}: {amiss}")
    return None if amiss else taken


def collected():
    """For each kind, its puzzles by name."""
    kinds, wanted = defaultdict(dict), os.environ.get("KINDS", "").split()
    with lzma.open(collection("collection.jsonl.xz"), "rt", encoding="utf-8") as lines:
        for entry in map(json.loads, lines):
            if entry["kind"] in wanted or not wanted:
                kinds[entry["kind"]][entry["name"]] = entry["problem"], entry["answer"]
    return dict(sorted(kinds.items()))


def against_cspuz():
    """Where cspuz_core was stopped it counts with the time that it was given. It lacks some kinds."""
    theirs = defaultdict(dict)
    with collection("cspuz.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            theirs[row["kind"]][row["name"]] = float(row["seconds"] or 0)
    print("\n### Rule puzzles beside cspuz_core: seconds in total\n")
    print(f"| | puzzles | solve | longest | cspuz_core |\n|{'---|' * 5}")
    for kind, puzzles in collected().items():
        if kind not in theirs:
            continue
        attempt(kind, *min(puzzles.values(), key=lambda pair: len(pair[1])))  # the peer's times leave out start-up too
        ours, faults = zip(*(attempt(kind, *puzzles[name]) for name in theirs[kind]), strict=True)
        if any(faults):
            raise SystemExit(f"{kind}: {dict(zip(theirs[kind], faults, strict=True))}")
        figures = sum(ours), max(ours), sum(theirs[kind].values())
        cells = (f"{figure:.2f}" if figure else "" for figure in figures)
        print(f"| {kind} | {len(ours)} | {' | '.join(cells)} |", flush=True)


def whole_collection():
    every = int(os.environ.get("EVERY", "5"))
    print(f"\n### One in {every} of a collection: seconds, with {COLLECTION_LIMIT} for each puzzle\n")
    print(f"| | puzzles | total | longest | exceptions |\n|{'---|' * 5}")
    for kind, puzzles in collected().items():
        attempts = {name: attempt(kind, *puzzles[name], time_limit=COLLECTION_LIMIT) for name in [*puzzles][::every]}
        times = [taken for taken, _ in attempts.values()]
        exceptions = ", ".join(f"{name} ({amiss})" for name, (_, amiss) in attempts.items() if amiss)
        print(f"| {kind} | {len(times)} | {sum(times):.1f} | {max(times):.2f} | {exceptions} |", flush=True)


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


SUITES = [rule_puzzles, against_cspuz, whole_collection]
