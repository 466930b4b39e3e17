"""Tests encodings against their puzzle's definition. docs/grading.md has the method."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from solver.core.encoding import BUNDLED, Script, flattened
from solver.core.options import refuse_others
from solver.engines.scripts import read_program
from solver.errors import InputError
from solver.grading import submissions
from solver.grading.exam import exam_of, own_instances
from solver.grading.examinee import Examinee
from solver.grading.marking import mark
from solver.grading.verdicts import Grade, Grades
from solver.output import files
from solver.settings import FileName, Options
from solver.solving import catalogue, executors

__all__ = ["Grade", "Grades", "grade"]

MOST_RANDOM_INSTANCES = 2000


def grade(
    encodings: Sequence[FileName] | FileName,
    *,
    instances: Sequence[FileName] | FileName = (),
    generator: FileName | None = None,
    adapter: FileName | None = None,
    only: Sequence[str] | str = (),
    satisfiability: bool = False,
    trust: bool = False,
    random: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    outputs: Sequence[FileName] = (),
    progress: Callable[[int, int], None] = lambda done, total: None,
    **keywords: Any,
) -> Grades:
    """Give a verdict on each encoding: a file, each file of a folder, or a bundled encoding by its name.

    `outputs` are the files that the caller means to write, which are refused if any of them is an input.
    """
    defaults: dict[str, Any] = {"time_limit": 5, "memory_limit": 1024}
    options = Options(**defaults | keywords)
    refuse_others(options, "grade")
    if scheduler and jobs is not None:
        raise InputError("jobs do not go with a scheduler")
    if random is not None and not 0 <= random <= MOST_RANDOM_INSTANCES:
        raise InputError(f"the number of random instances must be from 0 to {MOST_RANDOM_INSTANCES:,}")
    names = submissions.names_in([encodings] if isinstance(encodings, str | os.PathLike) else encodings)
    own = own_instances(instances, options)
    stated = own[0].puzzle if own else options.puzzle and catalogue.puzzle_named(options.puzzle)
    if stated and not stated.trials:
        raise InputError(f"encodings of {stated.name} cannot be graded, as its record has no trials")

    generating, adapting = (read_program(file) if file else None for file in (generator, adapter))
    lecturers = flattened(filter(None, [generating, adapting]))
    names = [name for name in names if not _is_among(name, lecturers)]
    read = submissions.read_all(names, stated, adapting, trust, options)
    sound = [each for each in read.values() if isinstance(each, Examinee)]
    rules = stated.scripts if stated else []
    scripts = [*(each.encoding.script for each in sound), *lecturers, *rules]
    for output in outputs:
        files.protect(output, [*names, *(each.file for each in own), *(script.name for script in flattened(scripts))])
    puzzles = {each.puzzle.name: each.puzzle for each in sound}
    if puzzles:
        catalogue.refuse_unused(options, [puzzle.options for puzzle in puzzles.values()], " or ".join(puzzles))
    features = [only] if isinstance(only, str) else only
    exams = {name: exam_of(puzzle, own, options, random, generating, features) for name, puzzle in puzzles.items()}

    papers = [
        (replace(each, satisfiability=satisfiability, hidden=_hidden(each, adapting)), exams[each.puzzle.name])
        for each in sound
    ]
    marked = {each.file: each for each in executors.finished(mark, papers, jobs or 0, scheduler, progress)}
    grades = Grades(marked.get(name) or Grade(name, "error", str(read[name])) for name in names)
    untested = (str(part).removeprefix(f"{BUNDLED}{os.sep}") for exam in exams.values() for part in exam.untested)
    grades.untested = list(dict.fromkeys(untested))
    return grades


def _is_among(name: str, scripts: Sequence[Script]) -> bool:
    return any(Path(name).resolve() == Path(script.name).resolve() for script in scripts)


def _hidden(examinee: Examinee, adapter: Script | None) -> list[str]:
    secrets = [script for script in examinee.puzzle.scripts if not Path(script.name).is_relative_to(BUNDLED)]
    secrets += flattened(filter(None, [adapter]))
    return [each.name for each in flattened([examinee.encoding.script])[1:] if _is_among(each.name, secrets)]
