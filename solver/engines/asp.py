"""The clingo engine: facts and an encoding go in, answer sets come out."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import clingo
from clingo.ast import ASTType

from solver.core.encoding import Script
from solver.core.imports import clock
from solver.core.job import Job
from solver.engines.grounding import distinct_answers, ground, in_rounds, instance_text, scripts_of
from solver.engines.scripts import having, own_options
from solver.errors import InputError, Stopped

CUT_SHORT = "unknown: one of clingo's own limits ended the search"


def answers(problem: Any, job: Job) -> Iterator[Any]:
    control = _prepared(problem, job)
    job.built("searching with clingo")
    if job.limit != 1:
        yield from distinct_answers(_every(control), problem, job)
        job.stats |= _statistics(control)
    elif (model := _best(control, job)) is not None:
        yield from distinct_answers([model], problem, job)


def answer_sets(problem: Any, job: Job) -> Iterator[str]:
    """The shown atoms of each, for a job that wants them all. On a tiny problem, statistics would take a third more."""
    return _every(_prepared(problem, job))


def _best(control: clingo.Control, job: Job) -> str | None:
    """An answer set if there is one; with #minimize, an optimal one."""
    best: tuple[list[int], str] | None = None
    with _until_time_is_up(control, job), control.solve(yield_=True) as models:
        for model in models:
            if best is None or model.cost < best[0]:
                best = model.cost, shown_atoms(model)
            if not model.cost:
                break
        else:
            outcome = models.get()
    job.stats |= _statistics(control)
    if (best and not best[0]) or outcome.exhausted:
        return best[1] if best else None
    if outcome.interrupted:
        reason = f"unknown: the time limit of {job.options.time_limit:g} s ran out (searching with clingo)"
    else:
        reason = f"{CUT_SHORT} before {'an answer was proved optimal' if best else 'it was complete'}"
    stop = Stopped("timeout", reason)
    stop.stats = job.stats
    raise stop


@contextmanager
def _until_time_is_up(control: clingo.Control, job: Job) -> Iterator[None]:
    """clingo tells the size of a program only once its search has ended, so end that before the process is killed."""
    if not (job.options.time_limit and job.started):
        yield
        return
    left = job.options.time_limit - (clock() - job.started)
    timer = threading.Timer(min(left, threading.TIMEOUT_MAX), control.interrupt)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _every(control: clingo.Control) -> Iterator[str]:
    with control.solve(yield_=True) as models:
        yield from map(shown_atoms, models)
        if not models.get().exhausted:
            raise Stopped("timeout", f"{CUT_SHORT} before it was complete")


def shown_atoms(model: clingo.Model) -> str:
    """One atom a line. Asking for the text of all at once takes a quarter of the time of asking each."""
    line_break = clingo.Function("\n")  # this prints a raw one, which no string in an atom does
    whole = clingo.Function("", [part for symbol in model.symbols(shown=True) for part in (symbol, line_break)])
    return str(whole)[1:-1].replace(f",{line_break},", "\n").removesuffix(f",{line_break}")


def _statistics(control: clingo.Control) -> dict[str, float]:
    statistics = control.statistics
    generator = statistics["problem"]["generator"]
    return {
        "variables": int(generator["vars"]),
        "constraints": int(sum(size for kind, size in generator.items() if kind.startswith("constraints"))),
        "conflicts": int(statistics["solving"]["solvers"]["conflicts"]),
    }


def _prepared(problem: Any, job: Job) -> clingo.Control:
    assert job.encoding
    assert job.atoms
    facts, projection = instance_text(problem, job), None
    if job.limit != 1:  # answers differ in their output atoms, whatever else the encoding shows or projects on
        projection = "show"
        if job.atoms.outputs and _can_project(*scripts_of(job)):
            facts, projection = facts + "".join(f"#project {atom}." for atom in job.atoms.outputs), "project"
    arguments = _arguments(job.encoding.script, tuple(job.options.clingo_options), job.limit != 1, job.options.seed)
    control = ground(job.encoding.script, facts, arguments, job.further, warn=job.custom)
    solving: Any = control.configuration.solve
    if solving.enum_mode not in ("auto", "bt", "record"):
        raise InputError(f"--enum-mode={solving.enum_mode} does not give the answer sets themselves")
    if projection:
        solving.project, solving.opt_mode = projection, "ignore"
    return control


@lru_cache(16)
def _can_project(*scripts: Script) -> bool:
    """#project sees neither a term that is only shown, nor an atom of a later round."""
    return not having(scripts, "#show", ASTType.ShowTerm) and not in_rounds(scripts)


@lru_cache(16)
def _arguments(encoding: Script, users: Sequence[str], listing: bool, seed: int | None) -> list[str]:
    """The user's options, and those of the encoding that these do not replace."""
    given = list(users)
    ours = ["--models=0"] if listing else []
    if seed is not None:  # a seed changes nothing unless some choice is random
        ours += [f"--seed={seed}", "--rand-freq=0.01"]
    if not _names_again("--configuration=auto", given):
        given += [option for option in own_options(encoding) if not _names_again(option, given)]
    return [option for option in ours if not _names_again(option, given)] + given


def _names_again(option: str, others: list[str]) -> bool:
    """Whether an option is among others, be it by a short name or an abbreviation. Only clingo knows these."""
    if not others:
        return False
    try:
        clingo.Control([option, *others], logger=lambda *_: None)
    except RuntimeError as error:
        return "multiple occurrences" in str(error)
    return False
