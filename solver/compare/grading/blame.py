"""Which lines of an encoding exclude a solution."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from solver.compare.grading.faults import TOO_WEAK, Examinee, Fault
from solver.compare.grading.parts import Part, deriving, edited, parts_of
from solver.errors import SolveError

SAMPLE = 60  # instances on which a line's removal must let in no non-solution


class Blame(NamedTuple):
    parts: list[Part]
    excluded: bool  # or else these are the rules that should derive it, and do not


def blame(examinee: Examinee, fault: Fault) -> Blame:
    """Lines without which the solution comes back.

    A wrong line often excludes a solution only together with right ones. It is told from these by the fact that
    its removal does no harm.
    """

    def without(parts: Iterable[Part]) -> Examinee:
        return replace(examinee, encoding=edited(examinee.encoding, {part: part.relaxed for part in parts}))

    def restores(*parts: Part) -> bool:
        with suppress(SolveError):
            return any(without(parts).gives(fault.case.problem, solution) for solution in fault.answers)
        return False

    parts = parts_of(examinee.encoding)
    if singles := [part for part in parts if restores(part)]:
        suspects = [part for part in singles if len(singles) > 1 and _is_sound(without([part]), fault)] or singles
        return Blame([part for part in suspects if part.forbids] or suspects, excluded=True)
    lifted = [part for part in parts if part.forbids]
    if not restores(*lifted):
        return Blame(deriving(parts, examinee.exam.atoms.outputs), excluded=False)
    for part in list(lifted):
        if restores(*(rest := [other for other in lifted if other != part])):
            lifted = rest
    return Blame(lifted, excluded=True)


def _is_sound(examinee: Examinee, fault: Fault) -> bool:
    cases = examinee.exam.made_up
    with suppress(SolveError):
        outcomes = map(examinee.outcome, [fault.case, *cases[:: len(cases) // SAMPLE + 1]])
        return not any(isinstance(outcome, Fault) and outcome.verdict == TOO_WEAK for outcome in outcomes)
    return False
