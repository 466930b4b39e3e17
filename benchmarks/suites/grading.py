"""How long a class takes to grade, and how many mutants of the bundled encodings are caught."""

import subprocess
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

from harness import OUT, SOLVE
from mutants import mutants

from solver.compare.grading.exam import exam_of
from solver.compare.grading.faults import Examinee, Fault, quietly
from solver.core.encoding import BUNDLED, flattened
from solver.errors import SolveError, Stopped
from solver.settings import Options
from solver.solving import catalogue, encodings, limits

CLASS = 40
FURTHER_SEEDS = 1, 2  # to look for a fault in a survivor that the default seed missed
LIMITS = limits.Limits(20, 500)  # for all of a mutant's instances


def classes():
    board = catalogue.puzzle_named("alcazar")
    right = [encodings.find(board, name) for name in ("colours", "directed", "acyclic", "bidirectional")]
    changed = [mutant for each in right for _, _, mutant in mutants(each, [each.script.name])]
    print(f"\n### A class of {CLASS}\n\n| Board encodings | One at a time, s | One for each core, s |\n|---|---|---|")
    for title, pool in ("all right", right * CLASS), ("half of them mutants", right * 5 + changed[::5]):
        (folder := OUT / "class").mkdir(exist_ok=True)
        for number, encoding in enumerate(pool[:CLASS]):
            (folder / f"{number}.lp").write_text(encoding.script.text, "utf-8")
        times = []
        for jobs in "1", "0":
            started = time.perf_counter()
            done = subprocess.run([SOLVE, "grade", folder, "--jobs", jobs], stdout=subprocess.DEVNULL)
            assert done.returncode in (0, 4)
            times.append(f"{time.perf_counter() - started:.0f}")
        print(f"| {title} | {' | '.join(times)} |", flush=True)


def mutation(names=catalogue.NAMES):
    print(
        "\n### Mutants\n\n| Encoding | Mutants | Too weak | Too strong | Slow or error | Survived |\n"
        + "|---" * 6
        + "|"
    )
    total, survivors = Counter(), []
    for label, encoding, files, puzzles in _subjects(names):
        tally, changes = Counter(), list(mutants(encoding, files))
        for (part, change, mutant), verdict in zip(changes, _verdicts(changes, puzzles, [0]), strict=True):
            tally[verdict] += 1
            if verdict == "right":
                [later] = _verdicts([(part, change, mutant)], puzzles[:1], FURTHER_SEEDS)
                place = (
                    f"{label}:{part.line}" if part.file == encoding.script.name else f"{_short(part.file)}:{part.line}"
                )
                survivors.append(f"| {place} | `{' '.join(part.text.split())}` | `{change}` | {later} |")
        print(_line(label, tally), flush=True)
        total += tally
    print(_line("all", total), f"\n{1 - total['right'] / total.total():.1%} were caught.", sep="\n")
    print("\n| Survivor | Statement | Change | With further seeds |\n|---|---|---|---|", *survivors, sep="\n")


def _subjects(names):
    """Each bundled encoding, the files of it that have not had their turn, and the puzzles that it is for."""
    puzzles, done = list(dict.fromkeys(map(catalogue.puzzle_named, names))), set()
    for puzzle in puzzles:
        for name, path in encodings.bundled(puzzle).items():
            encoding = encodings.find(puzzle, name)
            if fresh := [script for script in flattened([encoding.script]) if script.text not in done]:
                done.update(script.text for script in fresh)
                fitting = [other for other in puzzles if encodings.bundled(other).get(name) == path]
                yield _short(path), encoding, [script.name for script in fresh], fitting


def _verdicts(changes, puzzles, seeds):
    exams = [_exam(puzzle, seed) for puzzle in puzzles for seed in seeds]

    def verdict(change):
        with quietly():
            outcomes = (Examinee(change[2], exam, False).outcome(case) for exam in exams for case in exam.made_up)
            yield next((outcome.verdict for outcome in outcomes if isinstance(outcome, Fault)), "right")

    for _, outcome in limits.each(verdict, changes, LIMITS):
        yield outcome if not isinstance(outcome, SolveError) else "slow" if isinstance(outcome, Stopped) else "error"


@cache
def _exam(puzzle, seed):
    exam = exam_of(puzzle, [], Options(seed=seed))
    return replace(exam, made_up=[case for case in exam.made_up if not seed or case.origin == "random"])


def _short(path):
    return Path(path).resolve().relative_to(BUNDLED.resolve()).as_posix()


def _line(label, tally):
    numbers = tally.total(), tally["too weak"], tally["too strong"], tally["slow"] + tally["error"], tally["right"]
    return f"| {label} | {' | '.join(map(str, numbers))} |"


SUITES = [classes, mutation]
