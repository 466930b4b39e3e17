"""Grounds facts and an encoding with clingo.

An encoding in rounds derives `more(t)` to have its `#program round(t)` and then its `#program next(t)` grounded,
for t = 1, 2, ... Then `#program finish` is grounded, and the search begins. A round has two parts because gringo
takes a predicate that is read for t and derived for t+1 in one part to be recursive, and then cannot evaluate it.
"""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count
from typing import Any

import clingo
from clingo.ast import ASTType

from solver.core import progress
from solver.core.encoding import Script, flattened
from solver.core.job import Job
from solver.engines.scripts import having, mentions
from solver.errors import InputError

PLACE = re.compile(r"<block>:(\d+):(\d+)[-:\d]*(?=:)")


def ground(
    encoding: Script,
    facts: str,
    arguments: Sequence[str] = (),
    further: Sequence[Script] = (),
    warn: bool = False,
    aspif: str | None = None,
    observer: clingo.Observer | None = None,
) -> clingo.Control:
    """A grounded program. Errors, and with `warn` clingo's warnings, name the user's file and line.

    With `aspif`, the program goes to a file of that name, and not to clingo's solver.
    """
    own, scripts = flattened([encoding]), flattened([encoding, *further])
    # clingo calls every text "<block>", so each is moved down to lines of its own and found again by them.
    starts = [0, *accumulate(script.text.count("\n") + 1 for script in scripts)]
    errors: list[str] = []

    def located(place: re.Match[str]) -> str:
        index = min(bisect_left(starts, int(place[1])), len(scripts)) - 1
        return f"{scripts[index].name}:{int(place[1]) - starts[index]}:{place[2]}"

    def log(code: clingo.MessageCode, message: str) -> None:
        message = PLACE.sub(located, message).strip()
        if code == clingo.MessageCode.RuntimeError:
            errors.append(message)
        elif warn:
            print(message, file=sys.stderr)

    rounds = in_rounds(own)
    try:
        control = clingo.Control(arguments, logger=log)
        if observer:
            control.register_observer(observer)
        if aspif:
            control.register_backend(clingo.BackendType.Aspif, aspif, replace=True)
        for script, start in zip(scripts, starts, strict=False):
            # Further files speak of the answer, so they must wait until all the rounds have derived it.
            part = "further" if rounds and script not in own else "base"
            control.add(part, [], "\n" * start + script.text)
        progress.report("grounding")
        control.add(facts)
        control.ground([("base", [])])
        if rounds:
            _ground_rounds(control)
    except RuntimeError as error:
        reason = PLACE.sub(located, str(error)).strip()
        reason = reason.replace("In context '<libclingo>':", "clingo:").replace("SyntaxError:", "write --option=value:")
        raise InputError("\n".join(errors) or reason) from None
    return control


def in_rounds(scripts: Sequence[Script]) -> bool:
    return any(part.name in ("round", "next", "finish") for part in having(scripts, "#program", ASTType.Program))


def _ground_rounds(control: clingo.Control) -> None:
    for number in map(clingo.Number, count(1)):
        if control.symbolic_atoms[clingo.Function("more", [number])] is None:
            break
        control.ground([("round", [number])])
        control.ground([("next", [number])])
    control.ground([("finish", []), ("further", [])])


def scripts_of(job: Job) -> list[Script]:
    assert job.encoding
    return flattened([job.encoding.script, *job.further])


def instance_text(problem: Any, job: Job) -> str:
    """The facts, with the job's constants and what every encoding of the puzzle declares."""
    assert job.atoms
    facts = job.atoms.facts(problem)
    lines = [f"#show {atom}." for atom in job.atoms.outputs]
    lines += [f"#defined {atom}." for atom in (*job.atoms.inputs, *job.atoms.outputs)]
    for name, value in job.options.constants.items():
        line = f"#const {name}={value}. [override]"
        in_problem = line in facts  # a rules file's constants are part of the puzzle
        if not in_problem and not mentions(scripts_of(job), name):  # clingo would say nothing
            raise InputError(f"-c {name}: the encoding has no constant of this name")
        try:
            clingo.parse_term(str(value).encode("ascii", "replace").decode())
        except (RuntimeError, ValueError):
            raise InputError(f"-c {name}: {value!r} is not a term") from None
        if not in_problem:
            lines.append(line)
    return " ".join(lines) + "\n" + facts


def distinct_answers(models: Iterable[str], problem: Any, job: Job) -> Iterator[Any]:
    """The answers in some answer sets, each once: one route may come in two directions."""
    assert job.atoms
    seen = set()
    for model in models:
        job.model, answer = model, job.atoms.read(problem, model)
        if job.limit == 1:
            yield answer
        elif (key := hash(job.atoms.write(problem, answer))) not in seen:
            seen.add(key)
            yield answer


def program(problem: Any, job: Job) -> str:
    """Everything that stock clingo needs, in one text."""
    scripts = scripts_of(job)
    if in_rounds(scripts):
        raise InputError("stock clingo cannot run an encoding that is grounded in rounds; choose another")
    texts = [f"{script.text.rstrip()}\n\n#program base.\n" for script in scripts]
    return "\n".join([*texts, f"% The instance\n\n{instance_text(problem, job)}"])
