"""The clingo engine: facts and an encoding go in, answer sets come out."""

import re
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from typing import Any, NamedTuple, cast

import clingo
from clingo.ast import ASTType

from solver.core.encoding import Script
from solver.core.job import Job
from solver.engines import grounding, stability
from solver.engines.aspif import GroundProgram
from solver.engines.programs import ScratchFile
from solver.engines.scripts import having, own_options
from solver.errors import InputError, Stopped

CUT_SHORT = "one of clingo's own limits ended the search"
DRAFT_SECONDS, DRAFT_SHARE = 0.1, 0.1  # of an optimisation, for checking the answers on the way


class Found(NamedTuple):
    atoms: str
    cost: dict[int, int]  # by priority
    is_stable: bool  # as a check against the ground program has shown
    rank: list[int]  # the cost as the search sees it


def answers(problem: Any, job: Job) -> Iterator[Any]:
    with grounding.refusals(), closing(Search(problem, job)) as search:
        job.built("searching with clingo")
        yield from grounding.distinct_answers(search.best() if job.limit == 1 else search.every(), problem, job)
        if job.limit != 1:
            job.stats |= _statistics(search.control)


def answer_sets(problem: Any, job: Job) -> Iterator[str]:
    """The shown atoms of each, for a job that wants them all. On a tiny problem, statistics would take a third more."""
    with grounding.refusals(), closing(Search(problem, job)) as search:
        yield from search.every()


class Search:
    def __init__(self, problem: Any, job: Job) -> None:
        assert job.encoding
        assert job.atoms
        self.problem, self.job, self.scripts = problem, job, grounding.scripts_of(job)
        facts, listing = grounding.instance_text(problem, job), job.limit != 1

        # Answers differ in their output atoms, whatever else the encoding shows or projects on.
        self._projects_late = listing and not (job.atoms.outputs and _can_project(*self.scripts))
        if listing and not self._projects_late:
            facts += "".join(f"#project {atom}." for atom in job.atoms.outputs)
        self._aspif = ScratchFile() if job.runs_the_rules or self._projects_late else None
        self._program: GroundProgram | None = None

        arguments = _arguments(job.encoding.script, tuple(job.options.clingo_options), listing, job.options.seed)
        self.control = grounding.ground(job.encoding.script, facts, arguments, job.further, job.custom, self._aspif)
        self._solving = cast("Any", self.control.configuration.solve)
        if self._solving.enum_mode not in ("auto", "bt", "record"):
            raise InputError(f"--enum-mode={self._solving.enum_mode} does not give the answer sets themselves")
        self._solving.project = "project" if listing else "no"  # projection would pass over better answers
        if listing:
            self._solving.opt_mode = "ignore"

    def close(self) -> None:
        if self._aspif:
            self._aspif.close()

    def best(self) -> list[str]:
        """An answer set if there is one. With an objective it is an optimal one, or the best within the limits."""
        job = self.job
        with _until_time_is_up(self.control, job):
            for _ in self._horizons():
                found, outcome = self._improved()
                if found or not outcome.exhausted:
                    break
        job.stats |= _statistics(self.control)
        limit = job.time_is_up if job.deadline and time.monotonic() >= job.deadline else CUT_SHORT
        if found:
            job.optimal = outcome.exhausted if found.rank else self._solving.opt_mode != "ignore"
            if not job.optimal and self._solving.opt_mode.startswith("opt"):
                job.cut_short = limit
            return [self._reported(found)]
        if outcome.exhausted:
            return []
        stop = Stopped("timeout", f"unknown: {limit} (searching with clingo)")
        stop.stats = job.stats
        raise stop

    def every(self) -> Iterator[str]:
        for _ in self._horizons():
            if self._projects_late:
                self._project_on_shown()
            with self.control.solve(yield_=True) as models:
                yield from (self._reported(self._found(model)) for model in models)
                outcome = models.get()
            if not outcome.exhausted:
                raise Stopped("timeout", f"unknown: {CUT_SHORT} before it was complete")
            if outcome.satisfiable:
                return

    def _horizons(self) -> Iterator[None]:
        for _ in grounding.horizons(self.control, self.scripts):
            self._program = None
            yield

    def _improved(self) -> tuple[Found | None, clingo.SolveResult]:
        """Of the answers on the way, only some are looked at. Each of those is kept, in case the work is killed."""
        best, begun, looking = None, time.perf_counter(), 0.0
        in_any_order = self._solving.opt_mode.startswith("enum")
        with self.control.solve(yield_=True) as models:
            for model in models:
                if not model.cost:
                    best = self._found(model)
                    models.cancel()
                    return best, models.get()
                due = looking <= DRAFT_SECONDS + DRAFT_SHARE * (time.perf_counter() - begun) or in_any_order
                if due and (best is None or model.cost < best.rank):
                    started, best = time.perf_counter(), self._found(model)
                    for answer in grounding.distinct_answers([self._reported(best)], self.problem, self.job):
                        self.job.keep(answer)
                    looking += time.perf_counter() - started
            if best and (last := models.last()) and last.cost < best.rank:
                best = self._found(last)
            return best, models.get()

    def _found(self, model: clingo.Model) -> Found:
        if not self.job.runs_the_rules:
            return Found(shown_atoms(model), dict(zip(model.priority, model.cost, strict=True)), False, model.cost)
        program = self._ground_program()
        truth, is_stable = stability.checked(program, model.is_true)
        return Found(stability.shown_in(program, truth), stability.cost_of(program, truth), is_stable, model.cost)

    def _reported(self, found: Found) -> str:
        self.job.is_stable = found.is_stable
        if self.job.limit == 1:
            self.job.cost = grounding.cost_list(self.scripts, found.cost)
        return found.atoms

    def _ground_program(self) -> GroundProgram:
        assert self._aspif
        self._program = self._program or GroundProgram(self._aspif.read())
        return self._program

    def _project_on_shown(self) -> None:
        """clingo's own `--project=show` passes over names that begin with an underscore."""
        with self.control.backend() as backend:
            false = backend.add_atom()
        self.control.solve([false])  # this ends at once, and has the ground program written
        if self.control.is_conflicting:
            return
        self.control.replace_project([false, *filter(None, abs(self._ground_program().shown_if).tolist())])


@contextmanager
def _until_time_is_up(control: clingo.Control, job: Job) -> Iterator[None]:
    """clingo tells its statistics and its best answer once its search has ended, so end that before it is killed."""
    if job.deadline is None:
        yield
        return
    timer = threading.Timer(min(job.deadline - time.monotonic(), threading.TIMEOUT_MAX), control.interrupt)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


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
        "models": int(statistics["summary"]["models"]["enumerated"]),
        **{name: int(statistics["solving"]["solvers"][name]) for name in ("conflicts", "choices", "restarts")},
    }


@lru_cache(16)
def _can_project(*scripts: Script) -> bool:
    """#project sees neither a term that is only shown, nor an atom that is grounded later."""
    at_once = not grounding.in_rounds(scripts) and not grounding.is_incremental(scripts)
    return at_once and not having(scripts, "#show", ASTType.ShowTerm)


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


def full_name(word: str) -> str | None:
    """Of the option of clingo's that a word such as `--heur=Berkmin` stands for. None if there is no such option."""
    try:
        clingo.Control([word, word], logger=lambda *_: None)
    except RuntimeError as error:
        if twice := re.search(r"multiple occurrences: '(.*)'", str(error)):
            return f"--{twice[1]}"
        if "unknown option" in str(error) or "ambiguous" in str(error):
            return None
    return word.partition("=")[0]
