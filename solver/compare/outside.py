"""Races another program: runs it, measures it, and checks what it prints."""

import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from clingo import Observer

from solver.core.puzzle import Instance
from solver.engines.grounding import ground
from solver.engines.programs import Finished, run_program
from solver.errors import InputError, Stopped, TemporaryFileError, WrongAnswer
from solver.grading.statements import is_one_shot
from solver.rules.printed import ATOM
from solver.settings import Options
from solver.solving import exchange, limits, pipeline
from solver.solving.plan import plan

SECONDS_TO_CHECK = 60  # The check of an answer gets at least this long, however short the time limit is.
# These are the exit codes of `solve` and of clingo.
FINISHED, IMPOSSIBLE, UNPROVED = (0, 30), (1, 20), (3, 10, 11)
COST = re.compile(r"(?mi)^(?:optimization|cost) ?:? ((?:-?\d+ ?)+).*\n?")
# A process counts the memory of the one that forked it as its own. So the program is started by one that holds little.
LAUNCHER = """
import os, sys, time
started = time.perf_counter()
if not (child := os.fork()):
    os.execvp(sys.argv[1], sys.argv[1:])
_, status, usage = os.wait4(child, 0)
seconds, peak = time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print("", seconds, usage.ru_utime + usage.ru_stime, peak, sep="\\nmeasured ", end="", file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Race(NamedTuple):
    command: list[str]  # In it, {} stands for the puzzle's file.
    file: str
    data: bytes
    instance: Instance | None  # The program's answer is checked against this.

    def columns(self, allowed: limits.Limits, watch: Callable[..., None]) -> dict[str, Any]:
        """Run the program, and return the columns of its row.

        Its time is that of its whole process, without our check.
        """
        done, measures = limits.call(self._measured, allowed, watch)
        if done.exit_code not in (*FINISHED, *IMPOSSIBLE, *UNPROVED) or "Traceback" in done.errors:
            raise done.crash()
        to_check = allowed.at_least(SECONDS_TO_CHECK)
        try:
            found = limits.call(partial(outcome, self.instance, done), to_check, watch)
        except Stopped as stop:
            raise InputError(f"its answer could not be checked; {stop}") from None
        return found | measures

    def _measured(self) -> tuple[Finished, dict[str, float]]:
        """Run the program on a copy of the puzzle's file. Return what it printed, and the columns for what it used."""
        if not shutil.which(program := "".join(self.command[:1])):
            raise InputError(f"cannot start the program {program!r}: it is not found, or not executable")
        try:
            with tempfile.TemporaryDirectory() as folder:
                copy = Path(folder, f"puzzle{Path(self.file).suffix.partition(':')[0]}")
                copy.write_bytes(self.data)
                words = [word.replace("{}", str(copy)) for word in self.command]
                done = run_program(words if sys.platform == "win32" else [sys.executable, "-ISc", LAUNCHER, *words])
        except OSError as error:
            raise TemporaryFileError(f"cannot write a temporary file: {error.strerror}") from None
        if sys.platform == "win32":
            return done, {"seconds": round(done.seconds, 6)}
        errors, *figures = done.errors.rsplit("\nmeasured ", 3)
        if len(figures) != 3:
            raise done.crash()
        seconds, processor_seconds, peak = (round(float(figure), 6) for figure in figures)
        measures = {"seconds": seconds, "processor_seconds": processor_seconds, "peak_mib": round(peak, 1)}
        return done._replace(errors=errors), measures


def outcome(instance: Instance | None, done: Finished) -> dict[str, Any]:
    """Read the status and the cost from a program's output.

    Without an instance, its word for them is taken on trust.
    """
    output = done.output.replace("\r", "")
    if done.exit_code in IMPOSSIBLE or exchange.REFUTED.search(output):
        return {"status": "impossible"}
    if re.search(r"(?m)^(s )?UNKNOWN$", output) or (done.exit_code in UNPROVED and not output.strip()):
        return {"status": "timeout", "message": "the program gave up"}
    if instance is None:
        cost = [int(level) for found in COST.findall(output)[-1:] for level in found.split()]
    else:
        answer = _printed_answer(instance, COST.sub("", output))
        cost = instance.puzzle.cost(instance.problem, answer) or []
    optimal = done.exit_code in FINISHED and not re.search(r"(?m)^SATISFIABLE$", output)
    if not cost:
        return {"status": "solved"}
    if instance and not (optimal or any(cost)):
        optimal = _objective_is_empty(instance)
    return {"status": "solved" if optimal else "feasible", "cost": tuple(cost), "optimal": optimal}


def _objective_is_empty(instance: Instance) -> bool:
    """If nothing is grounded for an objective, every answer is optimal, and clingo calls it just satisfiable."""
    puzzle, objective = instance.puzzle, _ObjectiveObserver()
    if not (puzzle.scripts and puzzle.atoms and is_one_shot(puzzle.scripts)):
        return False
    ground(puzzle.scripts[0], puzzle.atoms.facts(instance.problem), observer=objective)
    return not objective.is_grounded


class _ObjectiveObserver(Observer):
    is_grounded = False

    def minimize(self, priority: int, literals: Sequence[tuple[int, int]]) -> None:
        self.is_grounded = True


def _printed_answer(instance: Instance, output: str) -> Any:
    """Read and check an answer that is printed as atoms, or as `solve` prints it."""
    puzzle, problem = instance.puzzle, instance.problem
    try:
        if exchange.ANSWER_BEGINS.search(output) or ATOM.match(output.lstrip()) or output.lstrip().startswith("{"):
            return list(exchange.read_models(instance, output))[-1].answer
        if not puzzle.read_drawing:
            return _only_answer(instance, output)
        answer = puzzle.read_drawing(problem, output)
    except InputError as error:
        raise WrongAnswer(f"the output is not the solved puzzle: {error}") from None
    pipeline.verify(instance, answer)
    return answer


def _only_answer(instance: Instance, output: str) -> Any:
    """A roof or a terrain has just one answer. So work that out, and require the output to match it."""
    ours = next(pipeline.results(plan(instance, Options())))
    forms = [name for name in ("sizes", "text") if name in ours.formats]
    if not any(output.rstrip() == str(ours.render(form)).rstrip() for form in forms):
        raise WrongAnswer("the output differs from the checked answer")
    return ours.answer
