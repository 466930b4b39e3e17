"""The clingo engine: facts and an encoding go in, answer sets come out."""

import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, cast

import clingo

from solver.core import progress
from solver.core.job import Candidate, Job
from solver.engines import grounding
from solver.engines.aspif import GroundProgram, read_ground_program
from solver.engines.candidates import candidate, checked_candidate, distinct
from solver.engines.clingo_options import arguments_for, modes_of
from solver.engines.scratch import ScratchFile
from solver.engines.stability import StabilityCheck
from solver.errors import InputError, Stopped

CUT_SHORT = "one of clingo's own limits ended the search"
# While an optimum is sought, checking the answers on the way may take this long, plus this share of the time so far.
DRAFT_SECONDS, DRAFT_SHARE = 0.1, 0.1
COUNT_SAMPLE = 100  # A count checks this many of its answers, and leaves the rest to clingo.
CONSEQUENCES = {"brave": "some", "cautious": "every"}


def answers(problem: Any, job: Job) -> Iterator[Candidate]:
    with _searching(problem, job) as search:
        yield from search.answers()


def answer_sets(problem: Any, job: Job) -> Iterator[str]:
    """The shown atoms of every answer set, neither read nor checked."""
    with _searching(problem, job) as search:
        yield from search.answer_sets()


def count(problem: Any, job: Job) -> int:
    """The number of answers, for a job that runs rules of which any two sets of shown atoms are two answers."""
    with _searching(problem, job) as search:
        return search.count()


@contextmanager
def _searching(problem: Any, job: Job) -> Iterator["ClingoSearch"]:
    with grounding.refusals(), closing(ScratchFile()) as aspif:
        search = ClingoSearch(problem, job, aspif)
        job.monitor.built("searching with clingo")
        with progress.interruptible(search.control.interrupt):
            yield search


class ClingoSearch:
    """One grounded job. If it is incremental, each question is put at one horizon after another."""

    def __init__(self, problem: Any, job: Job, aspif: ScratchFile) -> None:
        assert job.encoding
        assert job.atoms
        self.problem, self.job, self.outline = problem, job, grounding.outline_for(job)
        arguments = arguments_for(job.encoding.script, tuple(job.options.clingo_options), job.options.seed)
        self.modes = modes = modes_of(arguments)
        self._refuse_idle_options()
        facts = grounding.instance_text(problem, job)

        # Answers differ in their output atoms, whatever else an encoding shows or projects on. Only the rules
        # themselves can say otherwise, and only with --project.
        self._rules_project = modes.projects and job.runs_the_rules
        self._projects = job.limit != 1 and not self._rules_project and not modes.consequences
        self._projects_late = self._projects and not (job.atoms.outputs and self._can_project_by_directive())
        if self._projects and not self._projects_late:
            facts += "".join(f"#project {atom}." for atom in job.atoms.outputs)

        self._aspif = aspif if job.runs_the_rules or self._projects_late or modes.consequences else None
        self._check: StabilityCheck | None = None
        self.control = grounding.ground(job.encoding.script, facts, arguments, job.further, job.custom, self._aspif)
        self._solving = cast("Any", self.control.configuration.solve)
        self._solving.models = modes.most_models
        self._projection = "project" if self._projects else self._solving.project

    def answers(self) -> Iterator[Candidate]:
        for _ in self._horizons():
            found = None
            for found in self._at_this_horizon():
                yield found
            if found:
                return
        self._measure()

    def answer_sets(self) -> Iterator[str]:
        for _ in self._horizons():
            self._prepare_to_list()
            shown = None
            for model in self._models():
                yield (shown := shown_atoms(model))
            if shown is not None:
                return

    def count(self) -> int:
        if self.modes.consequences:
            raise InputError(f"--enum-mode={self.modes.consequences} gives one set of atoms, so nothing can be counted")
        for _ in self._horizons():
            if number := self._count_at_this_horizon():
                break
        self._measure()
        return number

    def _refuse_idle_options(self) -> None:
        assert self.job.atoms
        modes = self.modes
        if modes.consequences and not self.job.atoms.reads_any_atoms:
            raise InputError(f"--enum-mode={modes.consequences} gives a set of atoms that is no answer to this puzzle")
        if modes.consequences and modes.projects:
            raise InputError(f"--enum-mode={modes.consequences} is about the shown atoms, so --project does not apply")
        selects = modes.optimisation == "optN" or (modes.projects and self.job.runs_the_rules)
        lists_some = selects and self.job.limit != 1
        if self.job.options.cross_check and (lists_some or modes.consequences or modes.bounds):
            raise InputError("--cross-check does not go with a mode of clingo's, since no other engine has that mode")
        if self.job.limit != 1 and modes.optimisation == "opt" and not modes.consequences:
            for word in self.job.options.clingo_options:
                if word.startswith("--opt-"):
                    raise InputError(f"{word} is for one answer; to list or count the best, use --opt-mode=optN")

    def _can_project_by_directive(self) -> bool:
        """A `#project` would miss terms that are only shown and atoms that are grounded later, and join any other."""
        outline = self.outline
        return not (outline.shown_terms or outline.in_rounds or outline.is_incremental or outline.has_projection)

    def _horizons(self) -> Iterator[None]:
        for horizon in grounding.horizons(self.control, self.outline):
            self.job.monitor.measured(horizon)
            self._check = None
            yield

    # One horizon

    @property
    def _wants_only_optima(self) -> bool:
        """Whether answers are listed, or their consequences drawn, only among those that cost the least."""
        wanted = ("opt", "optN") if self.modes.consequences else ("optN",)
        return bool(self.outline.priorities) and self.modes.optimisation in wanted

    def _at_this_horizon(self) -> Iterator[Candidate]:
        if self.job.limit == 1 and not self.modes.consequences:
            best, _ = self._best()
            yield from [best] if best else []
        elif self._prepare_to_list():
            found = self._consequences() if self.modes.consequences else self._distinct(self._models())
            yield from (each._replace(optimal=self._wants_only_optima) for each in found)

    def _prepare_to_list(self) -> bool:
        """Set clingo up to find every answer that is wanted. Return False if it turns out that there is none."""
        mode = "ignore" if self.modes.optimisation == "ignore" else f"enum{self.modes.bounds}"
        if self._wants_only_optima:
            best, least_cost = self._best()
            if best is None:
                return False
            if best.cut_short:
                raise Stopped("timeout", f"unknown: {best.cut_short} before the optimum was proved")
            mode = ",".join(["enum", *map(str, least_cost)])
        if mode == "enum":  # clingo would warn of a missing bound.
            mode = f"enum,{2**63 - 1}"
        if self._projects_late:
            self._project_on_shown()
        self._solving.opt_mode, self._solving.project = mode, self._projection
        return True

    def _distinct(self, models: Iterator[clingo.Model]) -> Iterator[Candidate]:
        found = map(self._candidate, models)
        return found if self._rules_project else distinct(found, self.problem, self.job)

    def _models(self) -> Generator[clingo.Model, None, None]:
        with self.control.solve(yield_=True) as models:
            yield from models
            if not models.get().exhausted:
                raise Stopped("timeout", f"unknown: {CUT_SHORT} before it was complete")

    def _count_at_this_horizon(self) -> int:
        """List and check a sample. If there are more answers, let clingo count them all without telling of each."""
        if not self._prepare_to_list():
            return 0
        number, limit = 0, self.job.limit
        with closing(self._models()) as models:
            for found in islice(self._distinct(models), min(limit or COUNT_SAMPLE, COUNT_SAMPLE)):
                self.job.monitor.examine(found)
                number += 1
        if number < COUNT_SAMPLE or number == limit:
            return number
        progress.report(f"counting, with {COUNT_SAMPLE} solutions so far")
        self._solving.models = self.modes.most_models or limit
        if self._projects and self._shows_every_choice():
            self._solving.project = "no"  # Projection would change nothing, and takes time.
        outcome = self.control.solve()
        number = int(self.control.statistics["summary"]["models"]["enumerated"])
        if not outcome.exhausted and number != limit:
            raise Stopped("timeout", f"unknown: {CUT_SHORT} before it was complete")
        return number

    def _consequences(self) -> Iterator[Candidate]:
        """The atoms that some answer set shows, or that every one shows.

        clingo's own modes do not hand over the answer sets that they rest on, which are needed for the check. So this
        asks for one answer set after another, each of which must change the result, until there is none.
        """
        literals = term_literals(self.control, self._ground_program())
        is_brave, atoms, passed = self.modes.consequences == "brave", None, 0
        self._solving.enum_mode = "record"
        for model in self._models():
            self.job.monitor.examine(witness := self._candidate(model))
            shown = set(filter(None, (witness.model or "").split("\n")))
            atoms = shown if atoms is None else atoms | shown if is_brave else atoms & shown
            passed += 1
            if is_brave:
                model.context.add_clause([literal for term, literal in literals.items() if term not in atoms])
            else:
                model.context.add_clause([-literals[term] for term in atoms])
        if atoms is not None:
            which = CONSEQUENCES[str(self.modes.consequences)] + " optimal" * self._wants_only_optima
            yield candidate(self.problem, self.job, "\n".join(sorted(atoms)), {})._replace(
                cost=witness.cost if self._wants_only_optima else None,
                note=f"{self.modes.consequences} consequences: these atoms hold in {which} answer set",
                passed=f"{passed} answer sets",
            )

    def _best(self) -> tuple[Candidate | None, Sequence[int]]:
        """Any answer if there is no objective, or else the best within the limits, with its cost as clingo has it."""
        job, optimisation = self.job, self.modes.optimisation.removesuffix("N")
        self._solving.opt_mode = optimisation + self.modes.bounds
        self._solving.project = "no"  # Projection would pass over better answers.
        self._solving.enum_mode = "auto" if self.modes.consequences else self._solving.enum_mode
        with _interrupted_at(job.deadline, self.control):
            best, rank, is_complete = self._improve()
        is_late = job.deadline and time.monotonic() >= job.deadline
        limit = f"the time limit of {job.options.time_limit:g} s ran out" if is_late else CUT_SHORT
        if best or not is_complete:
            self._measure()
        if best is None and not is_complete:
            raise Stopped("timeout", f"unknown: {limit} (searching with clingo)")
        if best is None:
            return None, ()
        optimal = is_complete if rank else optimisation != "ignore"
        return best._replace(optimal=optimal, cut_short=limit if optimisation == "opt" and not optimal else ""), rank

    def _improve(self) -> tuple[Candidate | None, list[int], bool]:
        """Return the best answer, its cost as clingo has it, and whether the search came to its end.

        Of the answers on the way, only some are looked at. The monitor gets those, in case the work is killed.
        """
        best, rank, begun, looking = None, list[int](), time.perf_counter(), 0.0
        in_any_order = self.modes.optimisation == "enum"
        with self.control.solve(yield_=True) as models:
            for model in models:
                if not model.cost:
                    return self._candidate(model), [], True
                is_due = looking <= DRAFT_SECONDS + DRAFT_SHARE * (time.perf_counter() - begun) or in_any_order
                if is_due and (best is None or model.cost < rank):
                    started, best, rank = time.perf_counter(), self._candidate(model), model.cost
                    self.job.monitor.improved(best)
                    looking += time.perf_counter() - started
            if best and (last := models.last()) and last.cost < rank:
                best, rank = self._candidate(last), last.cost
            return best, rank, models.get().exhausted

    # The ground program

    def _candidate(self, model: clingo.Model) -> Candidate:
        if self.job.runs_the_rules:
            return checked_candidate(self.problem, self.job, self._stability_check(), model.is_true)
        cost = dict(zip(model.priority, model.cost, strict=True))
        found = candidate(self.problem, self.job, shown_atoms(model), cost)
        return found._replace(cost=None) if self.modes.optimisation == "ignore" else found

    def _stability_check(self) -> StabilityCheck:
        """This reads the ground program, which is written when a search begins."""
        assert self._aspif
        self._check = self._check or StabilityCheck(read_ground_program(self._aspif))
        return self._check

    def _ground_program(self) -> GroundProgram:
        """The ground program, at a time when no search is under way."""
        write_ground_program(self.control)
        return GroundProgram(b"\n") if self.control.is_conflicting else self._stability_check().program

    def _project_on_shown(self) -> None:
        """clingo's own `--project=show` passes over names that begin with an underscore."""
        program = self._ground_program()
        assert self.job.atoms
        outputs = () if self.outline.shown_terms else self.job.atoms.outputs
        conditions = zip(program.shown_terms, program.shown_if.tolist(), strict=True)
        starts = tuple(f"{signature.partition('/')[0]}(".encode() for signature in outputs) or b""
        atoms = [abs(literal) for term, literal in conditions if literal and (term + b"(").startswith(starts)]
        if len(set(program.shown_terms)) < len(program.shown_terms):  # Some term is shown for several reasons.
            atoms = list(term_literals(self.control, program).values())
        with self.control.backend() as backend:
            false = backend.add_atom()  # With no atom to project on, clingo would not project.
        self.control.replace_project([false, *atoms])

    def _shows_every_choice(self) -> bool:
        """Whether two answer sets always differ in a shown term."""
        check = self._stability_check()
        is_hidden = check.is_guessed.copy()
        is_hidden[abs(check.program.shown_if)] = False
        return len(set(check.program.shown_terms)) == len(check.program.shown_terms) and not is_hidden.any()

    def _measure(self) -> None:
        statistics = self.control.statistics
        generator, effort = statistics["problem"]["generator"], statistics["solving"]["solvers"]
        sizes = {
            "variables": generator["vars"],
            "constraints": sum(size for kind, size in generator.items() if kind.startswith("constraints")),
            "models": statistics["summary"]["models"]["enumerated"],
            **{name: effort[name] for name in ("conflicts", "choices", "restarts")},
        }
        self.job.monitor.measured({name: int(size) for name, size in sizes.items()})


def write_ground_program(control: clingo.Control) -> None:
    """clingo finishes writing its ground program when a search begins, so begin one that ends at once."""
    with control.backend() as backend:
        false = backend.add_atom()
    control.solve([false])


def term_literals(control: clingo.Control, program: GroundProgram) -> dict[str, int]:
    """Add an atom for each term that the program may show, which holds just when the term is shown."""
    literals = {}
    with control.backend() as backend:
        for term, conditions in program.shown.items():
            literals[term] = backend.add_atom()
            for condition in conditions:
                backend.add_rule([literals[term]], condition)
    return literals


def shown_atoms(model: clingo.Model) -> str:
    """The shown atoms of a model, one on each line. One text for all takes a quarter of the time of one for each."""
    line_break = clingo.Function("\n")  # This prints a raw line break, which no string in an atom does.
    whole = clingo.Function("", [part for symbol in model.symbols(shown=True) for part in (symbol, line_break)])
    return str(whole)[1:-1].replace(f",{line_break},", "\n").removesuffix(f",{line_break}")


@contextmanager
def _interrupted_at(deadline: float | None, control: clingo.Control) -> Iterator[None]:
    """clingo tells its statistics and its best answer once its search has ended, so end that before it is killed."""
    if deadline is None:
        yield
        return
    timer = threading.Timer(min(deadline - time.monotonic(), threading.TIMEOUT_MAX), control.interrupt)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
