"""Finds the lines of an encoding that are to blame for a fault."""

import re
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from clingo import parse_term

from solver.core.encoding import flattened
from solver.core.shrink import shrink
from solver.engines.syntax import filled
from solver.errors import SolveError
from solver.grading.exam import Exam
from solver.grading.examinee import TOO_WEAK, WRONG_COSTS, Examinee, Fault, answer_signatures, quietly
from solver.grading.statements import Statement, alterations, edited, objective, parts_of, plain_literals
from solver.grading.verdicts import Grade
from solver.solving import limits

SAMPLE_SIZE = 60  # A change to a line is tried on about so many instances.
MOST_ALTERED = 400
SECONDS_TO_MEND = 10
LONGEST_WARNINGS = 2000  # clingo's warnings are cut off after so many characters.


class Cause(NamedTuple):
    words: str = ""
    parts: Sequence[Statement] = ()
    # At these values of its variables, the first statement excludes the solution.
    bindings: dict[str, str] | None = None
    definitions: Sequence[Statement] = ()  # These rules define what that statement reads.
    changes: Sequence[tuple[Statement, str]] = ()  # One of these changes may mend the encoding.


class Blame:
    def __init__(self, examinee: Examinee, exam: Exam, fault: Fault) -> None:
        self.examinee, self.fault = examinee, fault
        self.sample = [fault.case, *exam.made_up[:: len(exam.made_up) // SAMPLE_SIZE + 1]]

    @cached_property
    def parts(self) -> list[Statement]:
        return [part for part in parts_of(self.examinee.encoding) if part.file not in self.examinee.hidden]

    def added_to(self, grade: Grade, allowed: limits.Limits, watch: Callable[..., None]) -> Grade:
        warnings, cause = limits.call(lambda: (self._warnings(), self._cause()), allowed, watch)
        reason, parts = ": ".join(filter(None, [grade.reason, cause.words])), list(cause.parts)
        if mended := self._mendable(cause.changes, watch):
            reason += f"; the fault seems to be in {mended}, where one small change mends it"
            parts.insert(0, mended)
        elif cause.definitions:
            reason += f"; see also the rules at {_places(cause.definitions)}"
            parts += cause.definitions
        lines = [{"file": part.file, "line": part.line, "text": part.text} for part in dict.fromkeys(parts)]
        return grade._replace(reason=reason, lines=lines, warnings=warnings, bindings=cause.bindings)

    def _warnings(self) -> str:
        """clingo's warnings on the counterexample, except for those that would quote the lecturer's files."""
        with quietly() as printed:
            self.examinee.outcome(self.fault.case)
        warnings = re.split(r"(?m)^(?=\S)", printed.getvalue())
        own = "".join(each for each in warnings if not each.startswith((*self.examinee.hidden, "<solution>")))
        return own.strip()[:LONGEST_WARNINGS]

    @quietly()
    def _cause(self) -> Cause:
        if self.fault.verdict == WRONG_COSTS:
            scripts = flattened([self.examinee.encoding.script])
            own = [part for each in scripts if each.name not in self.examinee.hidden for part in objective(each)]
            return Cause(f"see {_places(own)}" if own else "it has no objective", own)
        if self.fault.verdict == TOO_WEAK:
            return Cause(changes=self._changes(self.parts))

        (excluding, spare), answer = self._excluding(), answer_signatures(self.examinee.puzzle)
        if not excluding:
            deriving = [part for part in self.parts if part.heads.intersection(answer)]
            words = f"no constraint is to blame, but {_places(deriving)} cannot derive it" if deriving else ""
            return Cause(words, deriving, changes=self._changes(deriving))
        words, bindings = f"it is excluded by {_places(excluding)}", self._bindings(excluding)
        if bindings:
            words += f" where {', '.join(f'{variable} = {value}' for variable, value in bindings.items())}"
        if spare:
            return Cause(words, excluding, bindings)
        defining = [part for part in self.parts if part.heads and part.heads.isdisjoint(answer)]
        defined = {signature.partition("/")[0] for part in defining for signature in part.heads}
        negated = plain_literals(excluding[0])[1] if bindings is not None else []
        if missing := [_ground(atom, bindings or {}) for atom in negated if atom.partition("(")[0] in defined]:
            words += f", as no rule derives {' or '.join(missing)}"
        direct = [part for part in defining if any(part.heads & other.reads for other in excluding)]
        return Cause(words, excluding, bindings, direct, self._changes(excluding))

    def _changed(self, texts: dict[Statement, str]) -> Examinee:
        return replace(self.examinee, encoding=edited(self.examinee.encoding, texts))

    def _excluding(self) -> tuple[list[Statement], bool]:
        """Find the lines whose removal brings the lost solution back, and say whether the encoding can do without them.

        A wrong line often excludes a solution only together with right ones. It differs from those in that its removal
        lets in no wrong answer.
        """

        def restores(lifted: Iterable[Statement]) -> bool:
            without = self._changed({part: part.relaxed for part in lifted})
            with suppress(SolveError):
                return any(without.gives(self.fault.case.problem, solution) for solution in self.fault.answers)
            return False

        def is_spare(part: Statement) -> bool:
            with suppress(SolveError):
                return all(each.verdict != TOO_WEAK for each in self._changed({part: part.relaxed}).faults(self.sample))
            return False

        if singles := [part for part in self.parts if restores([part])]:
            spare = list(filter(is_spare, singles))
            suspects = spare or singles
            return [part for part in suspects if part.forbids] or suspects, bool(spare)
        forbidding = [part for part in self.parts if part.forbids]
        return shrink(forbidding, restores) if restores(forbidding) else [], False

    def _bindings(self, excluding: list[Statement]) -> dict[str, str] | None:
        """The values of its variables at which the solution breaks the first of some constraints."""
        first = excluding[0]
        if not first.broken:
            return None
        variables = plain_literals(first)[0]
        telling = f"__at(({''.join(f'{each},' for each in variables)})) :- {first.broken}. #show __at/1."
        changed = self._changed({part: part.relaxed for part in excluding} | {first: f"{first.relaxed} {telling}"})
        with suppress(SolveError):
            model = next(changed.models_with(self.fault.case.problem, self.fault.answers[0]), "")
            if found := [parse_term(atom).arguments[0] for atom in model.split("\n") if atom.startswith("__at(")]:
                return dict(zip(variables, map(str, min(found).arguments), strict=True))
        return None

    def _changes(self, suspects: Sequence[Statement]) -> list[tuple[Statement, str]]:
        """List small changes to some suspect rules, and then to the rules that these depend on, the nearest first."""
        if self.examinee.encoding.language != ".lp":
            return []
        cone = list(suspects)
        for reader in cone:
            cone += [part for part in self.parts if part.heads & reader.reads and part not in cone]
        signatures = {signature for part in self.parts for signature in part.heads | part.reads}
        return list(islice(((part, text) for part in cone for text in alterations(part, signatures)), MOST_ALTERED))

    def _mendable(self, changes: Sequence[tuple[Statement, str]], watch: Callable[..., None]) -> Statement | None:
        """Find the first line in which one small change makes the encoding pass.

        A changed encoding may ground for ever.
        """

        def passes(change: tuple[Statement, str]) -> list[tuple[bool, float]]:
            started, passed = time.process_time(), False
            with quietly(), suppress(SolveError):
                passed = not any(self._changed(dict([change])).faults(self.sample))
            return [(passed, time.process_time() - started)]

        allowed, spent = limits.Limits(SECONDS_TO_MEND / 2, 256, processor_time=True), 0.0
        with closing(limits.each(passes, changes, allowed, watch)) as outcomes:
            for (part, _), outcome in outcomes:
                passed, seconds = (False, SECONDS_TO_MEND / 3) if isinstance(outcome, SolveError) else outcome
                if passed:
                    return part
                if (spent := spent + seconds) > SECONDS_TO_MEND:
                    break
        return None


def _places(parts: Iterable[Statement]) -> str:
    return ", ".join(dict.fromkeys(map(str, parts)))


def _ground(atom: str, bindings: dict[str, str]) -> str:
    atom = filled(atom, bindings)
    with suppress(RuntimeError):  # An atom with an anonymous variable cannot be parsed as a term.
        return str(parse_term(atom, lambda *_: None))
    return atom
