"""Grounds facts and an encoding with clingo.

An encoding in rounds derives `more(t)` to have its `#program round(t)` and then its `#program next(t)` grounded,
for t = 1, 2, ... Then `#program finish` is grounded, and the search begins. A round has two parts because gringo
takes a predicate that is read for t and derived for t+1 in one part to be recursive, and then cannot evaluate it.

A program with `#include <incmode>` is grounded and solved for one horizon after another, as clingo's application does.
"""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, count
from typing import Any

import clingo
from clingo.ast import ASTType

from solver.core import progress
from solver.core.encoding import STRING, Script, flattened
from solver.core.job import Job
from solver.engines.programs import ScratchFile
from solver.engines.scripts import having, mentions
from solver.errors import InputError

PLACE = re.compile(r"<block>:(\d+):(\d+)[-:\d]*(?=:)")
INCMODE = re.compile(rf"%\*(?s:.*?)\*%|%.*|{STRING}|(#include\s*<incmode>)")  # outside comments and strings
# With the number of their parameters.
ROUND_PARTS = {("round", 1), ("next", 1), ("finish", 0)}
INCMODE_PARTS = {("step", 1), ("check", 1)}
# These parts of a rules file serve its generator, hints and pictures, so solving leaves them out.
RULES_PARTS = {(name, 0) for name in ("layout", "answer", "clues", "print", "lemmas", "techniques", "drawing")}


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
    """A grounded program. Errors, and with `warn` clingo's warnings, name the user's file and line.

    With `aspif`, the program is in that file once a search has begun. Without `solving`, it goes there alone.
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
        elif warn and not (incremental and "no atoms over signature" in message):  # a later step may derive them
            print(message, file=sys.stderr)

    rounds, incremental = in_rounds(own), is_incremental(scripts)
    try:
        control = clingo.Control(arguments, logger=log)
        if observer:
            control.register_observer(observer)
        if aspif:
            control.register_backend(clingo.BackendType.Aspif, aspif.path, replace=not solving)
        for script, start in zip(scripts, starts, strict=False):
            # Further files speak of the answer, so they must wait until all the rounds have derived it.
            part = "further" if rounds and script not in own else "base"
            control.add(part, [], "\n" * start + script.text)
        progress.report("grounding")
        control.add(facts)
        if incremental:
            control.add("check", ["t"], "#external query(t).")
            control.ground([("base", []), ("check", [clingo.Number(0)])])
        else:
            control.ground([("base", [])])
        if rounds:
            _ground_rounds(control)
    except RuntimeError as error:
        reason = PLACE.sub(located, str(error)).strip()
        reason = reason.replace("In context '<libclingo>':", "clingo:").replace("SyntaxError:", "write --option=value:")
        raise InputError("\n".join(errors) or reason) from None
    return control


@contextmanager
def refusals() -> Iterator[None]:
    """Some faults of a program come to light only in a later step or in the search, such as an atom defined twice."""
    try:
        yield
    except RuntimeError as error:
        raise InputError(f"clingo: {str(error).strip()}") from None


def in_rounds(scripts: Sequence[Script]) -> bool:
    return any(part.name in ("round", "next", "finish") for part in having(scripts, "#program", ASTType.Program))


def _ground_rounds(control: clingo.Control) -> None:
    for number in map(clingo.Number, count(1)):
        if control.symbolic_atoms[clingo.Function("more", [number])] is None:
            break
        control.ground([("round", [number])])
        control.ground([("next", [number])])
    control.ground([("finish", []), ("further", [])])


def is_incremental(scripts: Sequence[Script]) -> bool:
    return any("<incmode>" in script.text and any(INCMODE.findall(script.text)) for script in scripts)


def horizons(control: clingo.Control, scripts: Sequence[Script]) -> Iterator[None]:
    """Pauses whenever the program is ready for a search, which for most is once. Go on only if there is no answer."""
    if not is_incremental(scripts):
        yield
        return
    if str(control.get_const("istop") or "SAT").strip('"') != "SAT":
        raise InputError('istop must be "SAT": the search ends at the first horizon that has an answer')
    least, most = (_number(control, name) for name in ("imin", "imax"))
    for step in count():
        query, last = clingo.Function("query", [clingo.Number(step)]), most is not None and step + 1 >= most
        control.assign_external(query, True)
        if last or control.is_conflicting or step + 1 >= (least or 0):
            yield
        if last or control.is_conflicting:  # then no later step can help
            return
        progress.report(f"grounding step {step + 1}")
        control.release_external(query)
        control.ground([(part, [clingo.Number(step + 1)]) for part in ("step", "check")])


def _number(control: clingo.Control, name: str) -> int | None:
    if (value := control.get_const(name)) is not None and value.type != clingo.SymbolType.Number:
        raise InputError(f"the constant {name} must be a number, but is {value}")
    return None if value is None else value.number


def require_grounded_parts(scripts: Sequence[Script], are_rules: bool = True) -> None:
    """clingo passes over any other part in silence."""
    known = {("base", 0), *ROUND_PARTS, *(INCMODE_PARTS if is_incremental(scripts) else ())}
    known |= RULES_PARTS if are_rules else set()
    for script in scripts:
        for part in having([script], "#program", ASTType.Program):
            if (signature := (part.name, len(part.parameters))) not in known:
                cure = (
                    "add `#include <incmode>.`" if signature in INCMODE_PARTS else "move its rules to `#program base.`"
                )
                place = script.name, part.location.begin.line, part.location.begin.column
                raise InputError(f"nothing grounds `{part}`; {cure}", *place)


def priorities(scripts: Sequence[Script]) -> set[int | None]:
    """Those of the objective, with None for any that only grounding can tell. Without an objective there are none."""
    found = (each for clue in ("#minimi", "#maximi", ":~") for each in having(scripts, clue, ASTType.Minimize))
    return {int(level) if re.fullmatch(r"-?\d+", level) else None for level in (str(each.priority) for each in found)}


def cost_list(scripts: Sequence[Script], by_priority: dict[int, int]) -> list[int] | None:
    """The highest priority first, as clingo prints it. One that nothing was grounded for costs 0."""
    if not (written := priorities(scripts)):
        return None
    levels = {level for level in written if level is not None} | by_priority.keys()
    return [by_priority.get(level, 0) for level in sorted(levels, reverse=True)] or [0]


def scripts_of(job: Job) -> list[Script]:
    assert job.encoding
    return flattened([job.encoding.script, *job.further])


def instance_text(problem: Any, job: Job) -> str:
    """The facts, with the job's constants and what every encoding of the puzzle declares."""
    assert job.atoms
    scripts, facts = scripts_of(job), job.atoms.facts(problem)
    if job.custom:
        require_grounded_parts(scripts)
    lines = [f"#show {atom}." for atom in job.atoms.outputs]
    lines += [f"#defined {atom}." for atom in (*job.atoms.inputs, *job.atoms.outputs)]
    for name, value in job.options.constants.items():
        line = f"#const {name}={value}. [override]"
        in_problem = line in facts  # a rules file's constants are part of the puzzle
        if not in_problem and not has_constant(scripts, name):  # clingo would say nothing
            raise InputError(f"-c {name}: the encoding has no constant of this name")
        require_term(name, value)
        if not in_problem:
            lines.append(line)
    return " ".join(lines) + "\n" + facts


def require_term(name: str, value: str | int) -> None:
    """The value of a constant goes into a program, where it must be one term and no more."""
    try:
        clingo.parse_term(str(value).encode("ascii", "replace").decode())
    except (RuntimeError, ValueError):
        raise InputError(f"-c {name}: {value!r} is not a term") from None


def has_constant(scripts: Sequence[Script], name: str) -> bool:
    return (name in ("imin", "imax", "istop") and is_incremental(scripts)) or mentions(scripts, name)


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
