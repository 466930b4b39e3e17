"""How long a class takes to grade, and how many faults in the bundled rules are caught."""

import re
import shlex
import subprocess
import time
from functools import cache, partial
from pathlib import Path

from harness import HERE, OUT, SOLVE
from mutants import mutants

from solver.core.encoding import RULE_PUZZLES
from solver.errors import SolveError
from solver.grading.exam import exam_of
from solver.grading.examinee import Examinee, quietly
from solver.grading.marking import sought
from solver.grading.statements import edited, parts_of
from solver.settings import Options
from solver.solving import catalogue, encodings, limits

CLASS = 40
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


def deletions(names=RULE_PUZZLES):
    """Each constraint of each rules file, with those that it includes, is taken out in turn."""
    print("\n### Rules without one constraint\n\n| Puzzle | Constraints | Caught | Not caught |\n|---|---|---|---|")
    for puzzle in map(catalogue.puzzle_named, names):
        rules = encodings.find(puzzle, "rules")
        constraints = [part for part in parts_of(rules) if part.forbids]
        missed = [part for part in constraints if not _fault(puzzle, edited(rules, {part: part.relaxed}))]
        places = ", ".join(f"{Path(part.file).name}:{part.line}" for part in missed)
        print(f"| {puzzle.name} | {len(constraints)} | {len(constraints) - len(missed)} | {places} |", flush=True)


def _fault(puzzle, mutant):
    """The first fault, without the time that it takes to shrink and explain it."""

    def first_fault(examinee, exam):
        with quietly():
            fault = next(examinee.faults(exam.made_up), None) or sought(examinee, exam)
        return fault and fault.verdict

    try:
        return limits.call(partial(first_fault, Examinee(mutant, puzzle, {}), _exam(puzzle)), LIMITS)
    except SolveError:
        return "slow or error"


@cache
def _exam(puzzle):
    return exam_of(puzzle, [], Options(seed=0))


def study():
    """The command of docs/study.md."""
    [command] = re.findall(r"```sh\nsolve (.*?)```", (HERE.parent / "docs/study.md").read_text("utf-8"), re.DOTALL)
    if not (OUT / "instances").exists():
        (OUT / "instances").symlink_to(HERE.parent / "instances")
    subprocess.run(f"{shlex.quote(SOLVE)} {command}", shell=True, cwd=OUT, check=True)


SUITES = [classes, deletions, study]
