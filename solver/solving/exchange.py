"""Working with solvers outside this program: what to give them, and reading what they print."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from solver.core.encoding import STRING
from solver.core.options import flag, given
from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.output.result import Result
from solver.settings import Options
from solver.solving import pipeline
from solver.solving.plan import plan

REFUTED = re.compile(r'(?m)^(s )?UNSAT(ISFIABLE)?\s*$|^INCONSISTENT$|^s SOLUTIONS 0$|"Result": "UNSATISFIABLE"')
LITERALS = re.compile(r"(?m)^(?:v |(?=-?\d))([-\d \t]*)$")
ANSWER_BEGINS = re.compile(r"(?m)^(?:Answer: \d+.*|ANSWER)\n")
# What clingo says for itself begins with a capital or %, which no atom does.
ANSWER_ENDS = re.compile(r"(?m)^[A-Z%].*")
TERM = re.compile(rf'{STRING}|[()]|[^"()\s,.;]+|[\s,.;]')


def export(instance: Instance, options: Options, to: str) -> str:
    puzzle = instance.puzzle
    if to == "facts" and puzzle.atoms:
        for name in {"engine", "encoding", "constraints", "constants"}.intersection(given(options)):
            raise InputError(f"{flag(options, name)} does not apply to the facts alone; add --to lp")
        return puzzle.atoms.facts(instance.problem)
    if to not in puzzle.exports:
        offered = ["facts", *puzzle.exports] if puzzle.atoms else puzzle.exports
        raise InputError(f"{instance.kind} cannot be exported to {to!r}; choose from {', '.join(offered)}")
    target = puzzle.exports[to]
    if options.engine not in ("auto", target.engine):
        raise InputError(f"--to {to} is for the engine {target.engine}, and does not go with --engine {options.engine}")
    job = plan(instance, replace(options, encoding=options.encoding or target.encoding)).job
    if job.engine != target.engine:
        raise InputError(f"the encoding is one for {job.engine}, so it cannot be exported to {to}")
    return target.write(instance.problem, job)


def read_models(instance: Instance, output: str) -> Iterator[Result]:
    """Each answer in the output of stock clingo or of a DIMACS solver, checked."""
    puzzle, problem = instance.puzzle, instance.problem
    output = output.replace("\r", "")
    if puzzle.atoms and (answer_sets := answer_sets_in(output, puzzle.atoms.outputs)):
        answers = [puzzle.atoms.read(problem, atoms) for atoms in answer_sets]
    elif REFUTED.search(output):
        yield Result(instance, "impossible", message="the solver found no model; that claim is not checked here")
        return
    elif puzzle.read_literals and (models := _models(output)):
        answers = [puzzle.read_literals(problem, literals) for literals in models]
    else:
        raise InputError("found no model; expected clingo's `Answer:` lines, or a SAT solver's `v` lines")
    for answer in answers:
        pipeline.verify(instance, answer)
        yield Result(instance, "solved", answer, cost=puzzle.cost(problem, answer))


def _models(output: str) -> list[list[int]]:
    """The models that a SAT solver printed. Each runs over any number of lines, and ends with 0."""
    models: list[list[int]] = [[]]
    for literal in map(int, re.findall(r"-?\d{1,10}", " ".join(LITERALS.findall(output)))):
        if literal:
            models[-1].append(literal)
        else:
            models.append([])
    return [model for model in models if model]


def answer_sets_in(output: str, outputs: Sequence[str]) -> list[str]:
    """The answer sets in what clingo printed, each with one atom on each line."""
    if output.lstrip().startswith("{"):  # Clingo --outf=2.
        try:
            calls = json.loads(output)["Call"]
            return ["\n".join(model["Value"]) for call in calls for model in call.get("Witnesses", ())]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise InputError("this is not the JSON that clingo prints") from None
    if announced := ANSWER_BEGINS.split(output)[1:]:
        return ["\n".join(atoms_in(ANSWER_ENDS.split(text)[0])) for text in announced]

    # Facts, or clingo -V0: an answer set on each line, unless there is just one atom on each.
    predicates = "|".join(re.escape(atom.partition("/")[0]) for atom in outputs) or r"[a-z]\w*"
    if not re.search(rf"(?m)^(?!c )(?:.*\W)?(?:{predicates})\(", output):
        return []
    answer_sets = []
    for block in ANSWER_ENDS.split(re.sub(r"(?m)^%.*", "", output)):
        lines = [atoms for line in block.splitlines() if (atoms := atoms_in(line))]
        if block.rstrip().endswith(".") or all(len(atoms) == 1 for atoms in lines):
            lines = [[atom for atoms in lines for atom in atoms]]
        answer_sets += ["\n".join(atoms) for atoms in lines if atoms]
    return answer_sets


def atoms_in(text: str) -> list[str]:
    """Split a text into atoms, which are parted by white space, commas or full stops, outside brackets and strings."""
    atoms, depth = [""], 0
    for token in TERM.findall(text):
        depth += (token == "(") - (token == ")")
        if depth <= 0 and (token.isspace() or token in ",.;"):
            atoms.append("")
        elif not token.isspace():
            atoms[-1] += token
    return [atom for atom in atoms if atom]
