"""Which lines of an encoding are at fault."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from clingo import parse_term

from solver.core.encoding import flattened
from solver.core.shrink import shrink
from solver.engines.syntax import filled
from solver.errors import SolveError
from solver.grading.exam import Exam
from solver.grading.examinee import TOO_WEAK, WRONG_COSTS, Case, Examinee, Fault, answer_signatures, quietly
from solver.grading.statements import Part, alterations, edited, objective, parts_of, plain_literals
from solver.solving import limits

SAMPLE = 60  # instances on which a change to a line is tried
MOST_ALTERED = 400
SECONDS_TO_MEND = 10


class Blame(NamedTuple):
    cause: str = ""
    parts: Sequence[Part] = ()
    bindings: dict[str, str] | None = None  # of the first part's variables, where it excludes the solution
    definitions: Sequence[Part] = ()  # of what that constraint reads
    changes: Sequence[tuple[Part, str]] = ()  # that may mend the encoding


def places(parts: Iterable[Part]) -> str:
    return ", ".join(dict.fromkeys(map(str, parts)))


def blame(examinee: Examinee, exam: Exam, fault: Fault, hidden: Sequence[str]) -> Blame:
    """No line of the `hidden` files is named, as these are the lecturer's."""
    parts = [part for part in parts_of(examinee.encoding) if part.file not in hidden]
    if fault.verdict == WRONG_COSTS:
        own = [part for part in objective(flattened([examinee.encoding.script])) if part.file not in hidden]
        lines = {part.line: part._replace(text=_whole_line(examinee, part)) for part in own}
        return Blame(f"see {places(own)}" if own else "it has no objective", list(lines.values()))
    if fault.verdict == TOO_WEAK:
        return Blame(changes=_changes(examinee, parts, parts))

    excluding, spare = _excluding(examinee, exam, fault, parts)
    if not excluding:
        deriving = [part for part in parts if part.heads.intersection(answer_signatures(exam.puzzle))]
        cause = f"no constraint is to blame, but {places(deriving)} cannot derive it" if deriving else ""
        return Blame(cause, deriving, changes=_changes(examinee, [*deriving, *_cone(deriving, parts)], parts))
    cause, bindings = f"it is excluded by {places(excluding)}", _bindings(examinee, fault, excluding)
    if bindings:
        cause += f" where {', '.join(f'{variable} = {value}' for variable, value in bindings.items())}"
    if spare:
        return Blame(cause, excluding, bindings)
    defining = [part for part in parts if part.heads and part.heads.isdisjoint(answer_signatures(exam.puzzle))]
    defined = {signature.partition("/")[0] for part in defining for signature in part.heads}
    negated = plain_literals(excluding[0])[1] if bindings is not None else []
    if missing := [_ground(atom, bindings or {}) for atom in negated if atom.partition("(")[0] in defined]:
        cause += f", as no rule derives {' or '.join(missing)}"
    direct = [part for part in defining if any(part.heads & other.reads for other in excluding)]
    return Blame(cause, excluding, bindings, direct, _changes(examinee, [*excluding, *_cone(excluding, parts)], parts))


def _whole_line(examinee: Examinee, part: Part) -> str:
    """clingo places an objective at its element."""
    script = next(script for script in flattened([examinee.encoding.script]) if script.name == part.file)
    return script.text.split("\n")[part.line - 1].strip()


def _changed(examinee: Examinee, texts: dict[Part, str]) -> Examinee:
    return replace(examinee, encoding=edited(examinee.encoding, texts))


def _sample(exam: Exam, fault: Fault) -> list[Case]:
    return [fault.case, *exam.made_up[:: len(exam.made_up) // SAMPLE + 1]]


def _excluding(examinee: Examinee, exam: Exam, fault: Fault, parts: list[Part]) -> tuple[list[Part], bool]:
    """Lines without which the solution comes back, and whether the encoding can do without them.

    A wrong line often excludes a solution only together with right ones. It is told from these by the fact that
    its removal does no harm.
    """

    def without(lifted: Iterable[Part]) -> Examinee:
        return _changed(examinee, {part: part.relaxed for part in lifted})

    def restores(lifted: Iterable[Part]) -> bool:
        with suppress(SolveError):
            return any(without(lifted).gives(fault.case.problem, solution) for solution in fault.answers)
        return False

    def is_spare(part: Part) -> bool:
        with suppress(SolveError):
            outcomes = map(without([part]).outcome, _sample(exam, fault))
            return not any(isinstance(outcome, Fault) and outcome.verdict == TOO_WEAK for outcome in outcomes)
        return False

    if singles := [part for part in parts if restores([part])]:
        spare = list(filter(is_spare, singles))
        suspects = spare or singles
        return [part for part in suspects if part.forbids] or suspects, bool(spare)
    forbidding = [part for part in parts if part.forbids]
    return shrink(forbidding, restores) if restores(forbidding) else [], False


def _bindings(examinee: Examinee, fault: Fault, excluding: list[Part]) -> dict[str, str] | None:
    """The values at which the first of some constraints is broken by the solution."""
    first = excluding[0]
    if not first.broken:
        return None
    variables = plain_literals(first)[0]
    telling = f"{first.relaxed} __at(({''.join(f'{each},' for each in variables)})) :- {first.broken}. #show __at/1."
    changed = _changed(examinee, {part: part.relaxed for part in excluding} | {first: telling})
    with suppress(SolveError):
        for model in islice(changed.models_with(fault.case.problem, fault.answers[0]), 1):
            if found := [parse_term(atom).arguments[0] for atom in model.split("\n") if atom.startswith("__at(")]:
                return dict(zip(variables, map(str, min(found).arguments), strict=True))
    return None


def _ground(atom: str, bindings: dict[str, str]) -> str:
    atom = filled(atom, bindings)
    with suppress(RuntimeError):  # it has an anonymous variable
        return str(parse_term(atom, lambda *_: None))
    return atom


def _cone(readers: Sequence[Part], parts: Sequence[Part]) -> list[Part]:
    """The rules that some others depend on, the nearest first."""
    found = list(readers)
    for reader in found:
        found += [part for part in parts if part.heads & reader.reads and part not in found]
    return found[len(readers) :]


def _changes(examinee: Examinee, suspects: Sequence[Part], parts: Sequence[Part]) -> list[tuple[Part, str]]:
    if examinee.encoding.language != ".lp":
        return []
    signatures = {signature for part in parts for signature in part.heads | part.reads}
    return list(islice(((part, text) for part in suspects for text in alterations(part, signatures)), MOST_ALTERED))


def mendable(
    examinee: Examinee, exam: Exam, fault: Fault, changes: Sequence[tuple[Part, str]], watch: Callable[..., None]
) -> Part | None:
    """The first line in which one small change makes the encoding pass. Such a change may ground without end."""

    def passes(change: tuple[Part, str]) -> Iterator[bool]:
        with quietly():
            outcomes = map(_changed(examinee, dict([change])).outcome, _sample(exam, fault))
            yield not any(isinstance(outcome, Fault) for outcome in outcomes)

    deadline = time.monotonic() + SECONDS_TO_MEND
    with closing(limits.each(passes, changes, limits.Limits(SECONDS_TO_MEND / 2, 256), watch)) as outcomes:
        for (part, _), passed in outcomes:
            if passed is True:
                return part
            if time.monotonic() > deadline:
                break
    return None
