"""Grounds facts and an encoding with clingo.

An encoding in rounds derives `more(t)` to have its `#program round(t)` and then its `#program next(t)` grounded,
for t = 1, 2, ... Then `#program finish` is grounded, and the search begins. A round has two parts because gringo
takes a predicate that is read for t and derived for t+1 in one part to be recursive, and then cannot evaluate it.

A program with `#include <incmode>` is grounded and solved for one horizon after another, as clingo's application does.
"""

import math
import re
import time
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate, count
from typing import Any

import clingo
from clingo.ast import ASTType

from solver.core import progress
from solver.core.encoding import Script
from solver.core.job import Job
from solver.engines.outline import RULES_PARTS, Outline, outline_of
from solver.engines.scratch import ScratchFile
from solver.engines.scripts import statements
from solver.errors import InputError, Stopped

PLACE = re.compile(r"<block>:(\d+):(\d+)[-:\d]*(?=:)")  # This is how clingo's messages point into a text.


def ground(
    encoding: Script,
    facts: str,
    arguments: Sequence[str] = (),
    further: Sequence[Script] = (),
    warn: bool = False,
    aspif: ScratchFile | None = None,
    solving: bool = True,
    observer: clingo.Observer | None = None,
) -> clingo.Control:
    """Ground a program. Errors, and with `warn` also clingo's warnings, name the user's file and line.

    With `aspif`, the ground program is in that file once a search has begun. Without `solving`, it goes there alone.
    """
    own, outline = outline_of(encoding), outline_of(encoding, *further)
    outline.require_no_theory()
    # Further files speak of the answer, so they must wait until all the rounds have derived it.
    parts = ["further" if own.in_rounds and script not in own.scripts else "base" for script in outline.scripts]
    text = _JoinedText(outline.scripts, parts)
    errors: list[str] = []

    def log(code: clingo.MessageCode, message: str) -> None:
        if code == clingo.MessageCode.RuntimeError:
            errors.append(text.located(message))
        elif warn and not any(outline.part_at(*place) in RULES_PARTS for place in text.places(message)):
            for line in text.located(message).split("\n"):
                progress.tell(line)

    try:
        control = clingo.Control(arguments, logger=log)
    except RuntimeError as error:
        raise InputError(f"clingo does not take `{' '.join(arguments)}`: {error}".strip()) from None
    try:
        if aspif:
            control.register_backend(clingo.BackendType.Aspif, aspif.path, replace=not solving)
        if observer:
            control.register_observer(observer)
        progress.report("grounding")
        if outline.is_incremental:
            later = "".join(f"#defined {name}." for name in outline.shown_predicates)  # A later step may derive these.
            control.add(f"{text.whole}{facts}\n{later} #program check(t). #external query(t).")
            control.ground([("base", []), ("check", [clingo.Number(0)])])
        else:
            control.add(text.whole + facts)
            control.ground([("base", [])])
        if own.in_rounds:
            _ground_rounds(control)
    except RuntimeError as error:
        for script in outline.scripts:
            statements(script)  # This reports a syntax error without the file that follows.
        raise InputError("\n".join(errors) or text.located(str(error))) from None
    return control


class _JoinedText:
    """Several files as one text, each in a `#program` part.

    clingo works out the constants after each text that it is given. Given one by one, `#const area = n*n.` would
    have its value before a later text overrides n.
    """

    def __init__(self, scripts: Sequence[Script], parts: Sequence[str]) -> None:
        texts = [f"#program {part}.\n{script.text}\n" for script, part in zip(scripts, parts, strict=True)]
        self.whole = "".join(texts) + "#program base.\n"
        self._scripts = [*scripts, Script("<instance>", "")]
        self._headings = list(accumulate((text.count("\n") for text in texts), initial=1))  # The `#program` lines.

    def located(self, message: str) -> str:
        """A message of clingo's, with each place in the whole text turned into a place in a file."""

        def in_its_file(place: re.Match[str]) -> str:
            script, line = self._in_file(int(place[1]))
            return f"{script.name}:{line}:{place[2]}"

        return PLACE.sub(in_its_file, message).strip()

    def places(self, message: str) -> list[tuple[Script, int]]:
        """The files and the lines that a message of clingo's is about."""
        return [self._in_file(int(line)) for line, _ in PLACE.findall(message)]

    def _in_file(self, line: int) -> tuple[Script, int]:
        index = max(bisect_left(self._headings, line) - 1, 0)
        return self._scripts[index], line - self._headings[index]


class GroundingTooLarge(Exception):
    """A grounding has outgrown its `GroundingBudget`."""


class GroundingBudget(clingo.Observer):
    """As the `observer` of a grounding, this ends it after a number of rules or of seconds of processor time."""

    def __init__(self, rules: float = math.inf, seconds: float = math.inf) -> None:
        self._rules_left, self._deadline = rules, time.thread_time() + seconds

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._rules_left -= 1
        if self._rules_left < 0 or time.thread_time() > self._deadline:
            raise GroundingTooLarge


@contextmanager
def refusals() -> Iterator[None]:
    """Some faults of a program come to light only in a later step or in the search, such as an atom defined twice."""
    try:
        yield
    except RuntimeError as error:
        raise InputError(f"clingo: {str(error).strip()}") from None


def _ground_rounds(control: clingo.Control) -> None:
    for number in map(clingo.Number, count(1)):
        if control.symbolic_atoms[clingo.Function("more", [number])] is None:
            break
        control.ground([("round", [number])])
        control.ground([("next", [number])])
    control.ground([("finish", []), ("further", [])])


def horizons(control: clingo.Control, outline: Outline) -> Iterator[dict[str, float]]:
    """Pause whenever the program is ready for a search, which for most is once. Go on only if there is no answer.

    For an incremental program, what is yielded has the last `step` that is grounded.
    """
    if not outline.is_incremental:
        yield {}
        return
    if str(control.get_const("istop") or "SAT").strip('"') != "SAT":
        raise InputError('istop must be "SAT": the search ends at the first horizon that has an answer')
    least, most = (_number(control, name) for name in ("imin", "imax"))
    if most is not None and most <= 0:
        raise Stopped("timeout", f"unknown: imax={most} allows no step, so nothing was solved")
    for step in count():
        query = clingo.Function("query", [clingo.Number(step)])
        control.assign_external(query, True)
        is_last = step + 1 == most or control.is_conflicting  # No later step can mend a conflict.
        if is_last or step + 1 >= (least or 0):
            yield {"step": step}
        if is_last or control.is_conflicting:
            return
        progress.report(f"grounding step {step + 1}")
        control.release_external(query)
        control.ground([(part, [clingo.Number(step + 1)]) for part in ("step", "check")])


def _number(control: clingo.Control, name: str) -> int | None:
    if (value := control.get_const(name)) is not None and value.type != clingo.SymbolType.Number:
        raise InputError(f"the constant {name} must be a number, but is {value}")
    return None if value is None else value.number


def outline_for(job: Job) -> Outline:
    """The outline of a job's encoding together with its further constraints."""
    assert job.encoding
    return outline_of(job.encoding.script, *job.further)


def instance_text(problem: Any, job: Job) -> str:
    """The facts, with the job's constants and the directives that every encoding of the puzzle gets."""
    assert job.atoms
    outline, facts = outline_for(job), job.atoms.facts(problem)
    if job.custom:
        outline.require_grounded_parts()
    lines = [f"#show {atom}." for atom in job.atoms.outputs]
    lines += [f"#defined {atom}." for atom in (*job.atoms.inputs, *job.atoms.outputs)]
    for name, value in job.options.constants.items():
        require_term(name, value)
        line = f"#const {name}={value}. [override]"
        if line in facts:  # The constants of a rules file are part of the puzzle, and so among its facts.
            continue
        if not outline.has_constant(name):  # clingo would say nothing.
            raise InputError(f"-c {name}: the encoding has no constant of this name")
        lines.append(line)
    return " ".join(lines) + "\n" + facts


def require_term(name: str, value: str | int) -> None:
    """The value of a constant goes into a program, where it must be one term and no more."""
    ascii_value = str(value).encode("ascii", "replace").decode()  # clingo's binding aborts on some other errors.
    if "#include" not in ascii_value:  # The parser would open the file.
        with suppress(InputError):
            _, *parsed = statements(Script("", f"#const name={ascii_value}. [override]"))
            if [each.ast_type for each in parsed] == [ASTType.Definition]:
                return
    raise InputError(f"-c {name}: {value!r} is not a term")


def program(problem: Any, job: Job) -> str:
    """Everything that stock clingo needs, in one text."""
    outline = outline_for(job)
    if outline.in_rounds:
        raise InputError("stock clingo cannot run an encoding that is grounded in rounds; choose another")
    texts = [f"{script.text.rstrip()}\n\n#program base.\n" for script in outline.scripts]
    return "\n".join([*texts, f"% The instance\n\n{instance_text(problem, job)}"])
