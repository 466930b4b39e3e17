"""The clingo engine: facts and an encoding go in, answer sets come out."""

from collections.abc import Iterator
from typing import Any

import clingo
from clingo.ast import ASTType

from solver.core.job import Job
from solver.engines.grounding import ground, in_rounds, instance_text, scripts_of
from solver.engines.scripts import having, own_options
from solver.errors import InputError, Stopped

CUT_SHORT = "unknown: one of clingo's own limits ended the search"


def answers(problem: Any, job: Job) -> Iterator[Any]:
    assert job.atoms
    control = _prepared(problem, job)
    job.built("searching with clingo")
    seen = set()
    for model in _best(control) if job.limit == 1 else _every(control):
        job.model, answer = model, job.atoms.read(problem, model)
        if job.limit == 1:
            job.stats |= _statistics(control)
            yield answer
        elif (key := hash(job.atoms.write(problem, answer))) not in seen:  # one route may come in two directions
            seen.add(key)
            yield answer
    job.stats |= _statistics(control)


def _best(control: clingo.Control) -> list[str]:
    """An answer set if there is one; with #minimize, an optimal one."""
    best: tuple[list[int], str] | None = None
    with control.solve(yield_=True) as models:
        for model in models:
            if not model.cost:
                return [shown_atoms(model)]
            if best is None or model.cost < best[0]:
                best = model.cost, shown_atoms(model)
        if not models.get().exhausted:
            unproven = "an answer was proved optimal" if best else "it was complete"
            raise Stopped("timeout", f"{CUT_SHORT} before {unproven}")
    return [best[1]] if best else []


def _every(control: clingo.Control) -> Iterator[str]:
    with control.solve(yield_=True) as models:
        yield from map(shown_atoms, models)
        if not models.get().exhausted:
            raise Stopped("timeout", f"{CUT_SHORT} before it was complete")


def shown_atoms(model: clingo.Model) -> str:
    """One atom a line. Asking for the text of all at once takes a quarter of the time of asking each."""
    line_break = clingo.String("\n")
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
    if job.limit != 1:
        # Answers differ in their output atoms, whatever else the encoding shows or projects on. But #project
        # sees neither a term that is only shown, nor an atom of a later round.
        scripts, projection = scripts_of(job), "show"
        if job.atoms.outputs and not having(scripts, "#show", ASTType.ShowTerm) and not in_rounds(scripts):
            facts, projection = facts + "".join(f"#project {atom}." for atom in job.atoms.outputs), "project"
    control = ground(job.encoding.script, facts, _arguments(job), job.further, warn=job.custom)
    solving: Any = control.configuration.solve
    if solving.enum_mode not in ("auto", "bt", "record"):
        raise InputError(f"--enum-mode={solving.enum_mode} does not give the answer sets themselves")
    if projection:
        solving.project, solving.opt_mode = projection, "ignore"
    return control


def _arguments(job: Job) -> list[str]:
    """The user's options, and those of the encoding that these do not replace."""
    assert job.encoding
    given = list(job.options.clingo_options)
    ours = [] if job.limit == 1 else ["--models=0"]
    if job.options.seed is not None:  # a seed changes nothing unless some choice is random
        ours += [f"--seed={job.options.seed}", "--rand-freq=0.01"]
    if not _names_again("--configuration=auto", given):
        given += [option for option in own_options(job.encoding.script) if not _names_again(option, given)]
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
