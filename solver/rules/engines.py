"""Which encodings a rule puzzle is solved with."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path

from solver.board.answer import Answer, read_answer
from solver.board.facts import inputs
from solver.board.model import MAX_CELLS, Board
from solver.core.encoding import Atoms, Encoding
from solver.core.job import Job
from solver.core.puzzle import Engine
from solver.engines import asp, logic_engines
from solver.engines.scripts import read_program
from solver.errors import Stopped
from solver.rules.check import check
from solver.rules.rules import Rules
from solver.settings import Options

Search = Callable[[Board, Job], Iterator[Answer]]


def solutions(rules: Rules, grid: Board, limit: int, seed: int | None = None) -> list[Answer]:
    """Up to `limit` checked answers (0 is all), by the default engine and in this process."""
    job = Job(Options(seed=seed), "clingo", default_program(rules), atoms=atoms_of(rules), limit=limit)
    found = list(islice(_by_shortcuts(rules, asp.answers, grid, job), limit or None))
    for answer in found:
        check(rules, grid, answer)
    return found


def atoms_of(rules: Rules) -> Atoms[Board, Answer]:
    def given(grid: Board) -> str:
        # With no predicate named, clingo would show every atom beside the terms that the rules show.
        return rules.facts(grid) + ("" if rules.shown.outputs else "#show.\n")

    def read(grid: Board, atoms: str) -> Answer:
        return read_answer(atoms, rules.shown.signatures)

    def write(grid: Board, answer: Answer) -> str:
        return "".join(f"{atom}.\n" for atom in answer.atoms())

    return Atoms(given, inputs(rules.declared), rules.shown.outputs, read, write)


def engines(rules: Rules) -> list[Engine[Board, Answer]]:
    plain = logic_engines(default_encoding(rules), MAX_CELLS)
    return [engine._replace(answers=partial(_by_shortcuts, rules, engine.answers)) for engine in plain]


def default_encoding(rules: Rules) -> str:
    """As `--encoding` would name it: the one in a bundled puzzle's folder that says `%@ default`, or the rules."""
    if rules.folder is None:
        return rules.script.name
    return _marked_default(rules.folder)


@cache
def _marked_default(folder: Path) -> str:
    marked = (path for path in folder.glob("*.lp") if re.search(r"(?m)^%@ default", path.read_text("utf-8")))
    return next(marked, Path("rules")).stem


def default_program(rules: Rules) -> Encoding:
    if rules.folder is None:
        return Encoding(rules.script.name, ".lp", rules.script, bundled=True)
    return _encoding(rules.folder / f"{default_encoding(rules)}.lp")


def _by_shortcuts(rules: Rules, answers: Search, grid: Board, job: Job) -> Iterator[Answer]:
    """A shortcut may lose answers. So it is asked only for one, and its finding none means nothing."""
    may_cut = job.limit == 1 and job.options.encoding is None and not (job.custom or job.options.proof)
    for path in shortcuts(rules) if may_cut else ():
        attempt = replace(job, encoding=_encoding(path))
        with suppress(Stopped):  # by the shortcut's own limit on conflicts
            if found := list(islice(answers(grid, attempt), 1)):
                job.encoding, job.model = attempt.encoding, attempt.model
                yield from found
                return
    yield from answers(grid, job)


def shortcuts(rules: Rules) -> list[Path]:
    return sorted(rules.folder.glob("shortcuts/*.lp")) if rules.folder else []


@cache
def _encoding(path: Path) -> Encoding:
    return Encoding(path.stem, ".lp", read_program(path), bundled=True)
