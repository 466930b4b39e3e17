"""The FHCP challenge set, against the fastest time that is published for each graph. Each run uses one core."""

import csv
import math
import tarfile
from collections import Counter
from pathlib import Path

from harness import OUT, collection, ours

from solver.compare import compare

TIME_LIMIT = 20
WITHIN = 1, 10, TIME_LIMIT


def published():
    with collection("fhcp.tsv").open(newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    return {f"graph{number}.hcp": math.inf if "none" in seconds else float(seconds) for number, *_, seconds in rows}


def fhcp():
    best = published()
    with tarfile.open(collection("fhcp.tar.xz")) as archive:
        archive.extractall(OUT / "fhcp", filter="data")
    files = {path.name: path for path in (OUT / "fhcp").rglob("*.hcp")}
    comparison = compare([files[name] for name in best], [ours()], csv=OUT / "rows.csv", time_limit=TIME_LIMIT)
    times = {Path(row.file).name: row.seconds if row.status == "solved" else math.inf for row in comparison.rows}

    print(f"\n### Graphs of the FHCP challenge set, solved out of {len(best)}\n")
    print(f"| | {' | '.join(f'within {limit} s' for limit in WITHIN)} |\n|{'---|' * (len(WITHIN) + 1)}")
    for title, seconds in ("solve", times), ("all published solvers together, on their machine", best):
        within = Counter(limit for limit in WITHIN for each in seconds.values() if each <= limit)
        print(f"| {title} | {' | '.join(str(within[limit]) for limit in WITHIN)} |")

    print("\n| Slower than 5 s | solve | fastest published |\n|---|---|---|")
    for name in (name for name in best if times[name] > 5):
        print(f"| {name} | {_shown(times[name], TIME_LIMIT)} | {_shown(best[name], 1800)} |")
    print(*comparison.faults, sep="\n")


def _shown(seconds, limit):
    return f"{seconds:.1f}" if seconds <= limit else f"> {limit}"


SUITES = [fhcp]
