"""The clingo engine: facts and an encoding go in, answer sets come out.

A multi-shot encoding derives `more(t)` to have its `#program round(t)` and then its `#program next(t)` grounded,
for t = 1, 2, ... Then `#program finish` is grounded, and the search begins. A round has two parts because gringo
takes a predicate that is read for t and derived for t+1 in one part to be recursive, and then cannot evaluate it.
"""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, count
from typing import Any

import clingo

from solver.core import progress
from solver.core.job import Job
from solver.errors import InputError, Stopped
from solver.settings import Script
from solver.solving.encodings import flattened, script_of

OPTIONS = re.compile(r"^% Options +(--.*)", re.MULTILINE)
PLACE = re.compile(r"<block>:(\d+):(\d+)[-:\d]*(?=:)")
STRING_OR_FOREIGN = re.compile(r'("(?:[^"\\\n]|\\["\\n])*")|[^\0-\x7f]')
MULTI_SHOT = re.compile(r"^\s*#program\s+(round|next|finish)\b", re.MULTILINE)


def answers(problem: Any, job: Job) -> Iterator[Any]:
    control = _grounded(job.puzzle.facts(problem), job)
    job.built()
    progress.report("searching with clingo")
    best, seen = None, set()
    with control.solve(yield_=True) as models:
        for model in models:
            job.model = _atoms(model)
            answer = job.puzzle.read_atoms(problem, job.model)
            if job.limit == 1:
                best = answer
                if not model.cost:  # with #minimize, better models may follow
                    break
            elif (key := hash(job.puzzle.atoms(problem, answer))) not in seen:  # one route may come in two directions
                seen.add(key)
                yield answer
        if best is None and not models.get().exhausted:
            raise Stopped("timeout", "unknown: one of clingo's own limits ended the search before it was complete")
    statistics = control.statistics
    generator = statistics["problem"]["generator"]
    job.stats["variables"] = int(generator["vars"])
    job.stats["constraints"] = int(sum(size for kind, size in generator.items() if kind.startswith("constraints")))
    job.stats["conflicts"] = int(statistics["solving"]["solvers"]["conflicts"])
    if best is not None:
        yield best


def _atoms(model: clingo.Model) -> str:
    """One atom a line. Asking for the text of all at once takes a quarter of the time of asking each."""
    line_break = clingo.String("\n")
    whole = clingo.Function("", [part for symbol in model.symbols(shown=True) for part in (symbol, line_break)])
    return str(whole)[1:-1].replace(f",{line_break},", "\n").removesuffix(f",{line_break}")


def _scripts(job: Job) -> tuple[list[Script], int]:
    """The encoding's files and then the further ones, and how many are the encoding's."""
    assert job.encoding
    scripts = flattened([job.encoding.script, *map(script_of, job.options.constraints)])
    code = re.sub("%.*", "", "\n".join(script.text for script in scripts))
    for name, value in job.options.constants.items():
        if not re.search(rf"(?<![\w']){re.escape(name)}(?![\w'(])", code):  # clingo would say nothing
            raise InputError(f"-c {name}: the encoding has no constant of this name")
        try:
            clingo.parse_term(_ascii_outside_strings(str(value)))
        except (RuntimeError, ValueError):
            raise InputError(f"-c {name}: {value!r} is not a term") from None
    return scripts, len(flattened([job.encoding.script]))


def _declarations(job: Job) -> str:
    atoms = (*job.puzzle.input_atoms, job.puzzle.output_atom)
    return f"#show {job.puzzle.output_atom}. " + " ".join(f"#defined {atom}." for atom in atoms) + "\n"


def program(problem: Any, job: Job) -> str:
    """Everything that stock clingo needs, in one text."""
    scripts, _ = _scripts(job)
    if any(MULTI_SHOT.search(script.text) for script in scripts):
        raise InputError("stock clingo cannot run an encoding that is grounded in rounds; choose another")
    constants = "".join(f"#const {name}={value}. [override]\n" for name, value in job.options.constants.items())
    texts = [f"{script.text.rstrip()}\n\n#program base.\n" for script in scripts]
    return "\n".join([*texts, f"% The instance\n\n{_declarations(job)}{constants}{job.puzzle.facts(problem)}"])


def _options(job: Job, encoding: Script) -> list[str]:
    options = job.options
    given = [*options.clingo_options, *(f"--const={name}={value}" for name, value in options.constants.items())]
    defaults = [] if job.limit == 1 else ["--models=0", "--project", "--opt-mode=ignore"]
    if options.seed is not None:
        # A seed changes nothing unless some choice is random.
        defaults += [f"--seed={options.seed}", "--rand-freq=0.01"]
    names = tuple(option.partition("=")[0].replace("--no-", "--") for option in given if option.startswith("--"))
    if not any("--configuration".startswith(name) and len(name) > 7 for name in names):
        defaults += " ".join(OPTIONS.findall(encoding.text)).split()
    # clingo refuses an option that is given twice, so the user's replace ours.
    return [option for option in defaults if not option.replace("--no-", "--").startswith(names)] + given


def _grounded(facts: str, job: Job) -> clingo.Control:
    scripts, own = _scripts(job)
    in_rounds = any(MULTI_SHOT.search(script.text) for script in scripts[:own])
    # clingo calls every text "<block>", so each is moved down to lines of its own and found again by them.
    ends = list(accumulate(script.text.count("\n") + 1 for script in scripts))
    messages: list[str] = []

    def located(place: re.Match[str]) -> str:
        index = min(bisect_left(ends, int(place[1])), len(scripts) - 1)
        return f"{scripts[index].name}:{int(place[1]) - [0, *ends][index]}:{place[2]}"

    def log(code: clingo.MessageCode, message: str) -> None:
        message = PLACE.sub(located, message).strip()
        if code == clingo.MessageCode.RuntimeError:
            messages.append(message)
        elif job.custom:
            print(message, file=sys.stderr)

    try:
        control = clingo.Control(_options(job, scripts[0]), logger=log)
        for index, (script, start) in enumerate(zip(scripts, [0, *ends], strict=False)):
            # Further files speak of the answer, so they must wait until all the rounds have derived it.
            part = "further" if in_rounds and index >= own else "base"
            control.add(part, [], "\n" * start + _ascii_outside_strings(script.text))
        progress.report("grounding")
        control.add(_declarations(job) + facts)
        control.ground([("base", [])])
        if in_rounds:
            for number in map(clingo.Number, count(1)):
                if control.symbolic_atoms[clingo.Function("more", [number])] is None:
                    break
                control.ground([("round", [number])])
                control.ground([("next", [number])])
            control.ground([("finish", []), ("further", [])])
    except RuntimeError as error:
        reason = PLACE.sub(located, str(error)).strip()
        reason = reason.replace("In context '<libclingo>':", "clingo:").replace("SyntaxError:", "write --option=value:")
        raise InputError("\n".join(messages) or reason) from None
    return control


def _ascii_outside_strings(text: str) -> str:
    """clingo quotes half a character in its error about one, and its Python binding then aborts."""
    return STRING_OR_FOREIGN.sub(lambda found: found[1] or (" " if found[0].isspace() else "`"), text)
