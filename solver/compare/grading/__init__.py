"""Tests encodings against their puzzle's definition. docs/grading.md has the method."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from solver.compare import executors
from solver.compare.grading import submissions
from solver.compare.grading.exam import Exam, exam_of, own_instances
from solver.compare.grading.marking import Paper, mark
from solver.compare.grading.verdicts import Grade, Grades
from solver.core.encoding import flattened
from solver.core.options import refuse_others
from solver.errors import InputError
from solver.output import files
from solver.settings import FileName, Options
from solver.solving import catalogue

__all__ = ["Grade", "Grades", "grade"]

MOST_RANDOM = 2000


def grade(
    encodings: Sequence[FileName] | FileName,
    *,
    instances: Sequence[FileName] | FileName = (),
    satisfiability: bool = False,
    trust: bool = False,
    random: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    outputs: Sequence[FileName] = (),
    progress: Callable[[int, int], None] = lambda done, total: None,
    **keywords: Any,
) -> Grades:
    """A verdict on each encoding: a file, each file of a folder, or a bundled one by its name.

    `outputs` are files that the caller means to write. None of them may be an input.
    """
    defaults: dict[str, Any] = {"time_limit": 5, "memory_limit": 1024}
    options = Options(**defaults | keywords)
    refuse_others(options, "grade")
    if scheduler and jobs is not None:
        raise InputError("jobs do not go with a scheduler")
    if random is not None and not 0 <= random <= MOST_RANDOM:
        raise InputError(f"the number of random instances must be from 0 to {MOST_RANDOM:,}")
    names = submissions.names_in([encodings] if isinstance(encodings, str | os.PathLike) else encodings)
    own = own_instances(instances, options)
    stated = own[0].puzzle if own else options.puzzle and catalogue.puzzle_named(options.puzzle)
    if stated and not stated.trials:
        raise InputError(f"encodings of {stated.name} cannot be graded, as its record has no trials")

    read = submissions.read_all(names, stated, trust, options)
    sound = [each for each in read.values() if isinstance(each, submissions.Submission)]
    scripts = [each.encoding.script for each in sound] + ([stated.definition] if stated and stated.definition else [])
    for output in outputs:
        files.protect(output, [*names, *(each.file for each in own), *(script.name for script in flattened(scripts))])
    puzzles = {each.puzzle.name: each.puzzle for each in sound}
    if puzzles:
        catalogue.refuse_unused(options, [puzzle.options for puzzle in puzzles.values()], " or ".join(puzzles))
    exams: dict[str, Exam] = {name: exam_of(puzzle, own, options, random) for name, puzzle in puzzles.items()}

    papers = [Paper(each.name, each.encoding, exams[each.puzzle.name], satisfiability) for each in sound]
    marked = {each.file: each for each in executors.finished(mark, papers, jobs or 0, scheduler, progress)}
    return Grades(marked.get(name) or Grade(name, "error", str(read[name])) for name in names)
