"""How long a class takes to grade, and how many mutants of the bundled encodings are caught."""

import re
import shlex
import subprocess
import time
from collections import Counter, defaultdict
from functools import cache, partial
from pathlib import Path

from harness import HERE, OUT, SOLVE
from mutants import mutants

from solver.core.encoding import BUNDLED, RULE_PUZZLES, flattened
from solver.errors import SolveError
from solver.grading import grade
from solver.grading.exam import exam_of
from solver.grading.examinee import Examinee, Fault, quietly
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
        missed = [part for part in constraints if _verdict([(puzzle, edited(rules, {part: part.relaxed}))]) == "right"]
        places = ", ".join(f"{Path(part.file).name}:{part.line}" for part in missed)
        print(f"| {puzzle.name} | {len(constraints)} | {len(constraints) - len(missed)} | {places} |", flush=True)


def bundled(names=catalogue.NAMES):
    """Every bundled encoding, and every rules file with its lemmas."""
    for puzzle in dict.fromkeys(map(catalogue.puzzle_named, names)):
        print(grade(list(encodings.bundled(puzzle)), puzzle=puzzle.name, time_limit=60), flush=True)


def mutation(names=catalogue.NAMES):
    print("\n### Mutants\n\n| File | Mutants | Too weak | Too strong | Slow or error | Survived |\n" + "|---" * 6 + "|")
    total, survivors = Counter(), []
    for path, users in _users(names).items():
        tally = Counter()
        # The same changes, as each encoding that includes the file has them.
        versions = [(puzzle, list(mutants(encoding, [name]))) for puzzle, encoding, name in users]
        for index, (part, change, _) in enumerate(versions[0][1]):
            attempts = [(puzzle, changes[index][2]) for puzzle, changes in versions]
            tally[verdict := _verdict(attempts)] += 1
            if verdict == "right":
                texts = (" ".join(text.split()).replace("|", "\\|") for text in (part.text, change))
                survivors.append(f"| {path}:{part.line} | `{'` | `'.join(texts)}` | {_verdict(attempts[:1], 1)} |")
        print(_line(path, tally), flush=True)
        total += tally
    print(_line("all", total), f"\n{1 - total['right'] / total.total():.1%} were caught.", sep="\n")
    print("\n| Survivor | Statement | Change | With another seed |\n|---|---|---|---|", *survivors, sep="\n")


def _users(names):
    """For each bundled file: the puzzles and encodings that use it, and what these call it."""
    users = defaultdict(list)
    for puzzle in dict.fromkeys(map(catalogue.puzzle_named, names)):
        for name, path in encodings.bundled(puzzle).items():
            encoding = encodings.find(puzzle, name)
            for script in flattened([encoding.script]):
                file = path if script is encoding.script else Path(script.name)
                users[file.resolve().relative_to(BUNDLED.resolve()).as_posix()].append((puzzle, encoding, script.name))
    return users


def _verdict(attempts, seed=0):
    """The first fault, without the time that it takes to shrink and explain it."""

    def first_fault(examinee, exam):
        with quietly():
            faults = (outcome for outcome in map(examinee.outcome, exam.made_up) if isinstance(outcome, Fault))
            fault = next(faults, None) or sought(examinee, exam)
        return fault and fault.verdict

    for puzzle, mutant in attempts:
        try:
            if verdict := limits.call(partial(first_fault, Examinee(mutant, puzzle, {}), _exam(puzzle, seed)), LIMITS):
                return verdict
        except SolveError:
            return "slow or error"
    return "right"


@cache
def _exam(puzzle, seed):
    return exam_of(puzzle, [], Options(seed=seed))


def _line(label, tally):
    numbers = tally.total(), tally["too weak"], tally["too strong"], tally["slow or error"], tally["right"]
    return f"| {label} | {' | '.join(map(str, numbers))} |"


def study():
    """The command of docs/study.md."""
    [command] = re.findall(r"```sh\nsolve (.*?)```", (HERE.parent / "docs/study.md").read_text("utf-8"), re.DOTALL)
    if not (OUT / "instances").exists():
        (OUT / "instances").symlink_to(HERE.parent / "instances")
    subprocess.run(f"{shlex.quote(SOLVE)} {command}", shell=True, cwd=OUT, check=True)


SUITES = [classes, bundled, deletions, mutation, study]
