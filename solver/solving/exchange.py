"""Working with solvers outside this program: what to give them, and reading what they print."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from solver.core.job import plan
from solver.errors import InputError, WrongAnswer
from solver.output.result import Result
from solver.settings import Options
from solver.solving import pipeline
from solver.solving.catalogue import Instance

TARGETS = ("facts", "lp", "dimacs")
REFUTED = re.compile(r'^(s )?UNSAT(ISFIABLE)?\s*$|"Result": "UNSATISFIABLE"', re.MULTILINE)
LITERALS = re.compile(r"^(?:v |(?=-?\d))([-\d \t]*)$", re.MULTILINE)


def export(instance: Instance, options: Options, to: str) -> str:
    puzzle = instance.puzzle
    if to == "facts":
        return puzzle.facts(instance.problem)
    if to not in TARGETS or to not in puzzle.default_encodings:
        offered = ", ".join(name for name in TARGETS if name == "facts" or name in puzzle.default_encodings)
        raise InputError(f"{instance.kind} cannot be exported to {to!r}; choose from {offered}")
    [job] = plan(instance, replace(options, encoding=options.encoding or puzzle.default_encodings[to]))
    if job.engine != ("clingo" if to == "lp" else "pysat"):
        raise InputError(f"the encoding is one for {job.engine}, so it cannot be exported to {to}")
    if to == "dimacs" and puzzle.dimacs:
        return puzzle.dimacs(instance.problem, job)
    from solver.engines.asp import program

    return program(instance.problem, job)


def read_models(instance: Instance, output: str) -> Iterator[Result]:
    """Each answer in the output of stock clingo or of a DIMACS solver, checked."""
    puzzle, problem = instance.puzzle, instance.problem
    output = output.replace("\r", "")
    if atom_lists := _answer_sets(output, puzzle.output_atom.partition("/")[0]):
        answers = [puzzle.read_atoms(problem, atoms) for atoms in atom_lists]
    elif REFUTED.search(output):
        yield Result(instance, "impossible", message="the solver found no model; that claim is not checked here")
        return
    elif puzzle.read_literals and (literals := re.findall(r"-?\d{1,10}", " ".join(LITERALS.findall(output)))):
        answers = [puzzle.read_literals(problem, list(map(int, literals)))]
    else:
        raise InputError("found no model; expected clingo's `Answer:` lines, or a SAT solver's `v` lines")
    for answer in answers:
        pipeline.verify(instance, answer)
        yield Result(instance, "solved", answer)


def _answer_sets(output: str, predicate: str) -> list[str]:
    if output.lstrip().startswith("{"):  # clingo --outf=2
        try:
            return [
                " ".join(model["Value"]) for call in json.loads(output)["Call"] for model in call.get("Witnesses", ())
            ]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise InputError("this is not the JSON that clingo prints") from None
    if numbered := re.findall(r"^Answer: \d+.*\n(.*)", output, re.MULTILINE):
        return numbered
    bare = re.findall(rf"^(?!c )(?:.* )?{predicate}\(.*", output, re.MULTILINE)  # clingo -V0, or facts
    return ["\n".join(bare)] if bare and bare[0].rstrip().endswith(".") else bare


def check_printed(instance: Instance, output: str) -> None:
    """Check an answer that another program printed, as our text or sizes."""
    if read_drawing := instance.puzzle.read_drawing:
        try:
            pipeline.verify(instance, read_drawing(instance.problem, output))
        except InputError as error:
            raise WrongAnswer(f"the output is not the solved board: {error}") from None
        return
    # Without a drawing to read back, the puzzle has just one answer, which is ours once it is checked.
    ours = next(pipeline.results(instance, Options()))
    forms = [name for name in ("sizes", "text") if name == "text" or name in instance.puzzle.formats]
    if not any(output.rstrip() == str(ours.render(form)).rstrip() for form in forms):
        raise WrongAnswer("the output differs from the checked answer")
