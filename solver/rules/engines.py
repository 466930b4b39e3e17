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
OVERFLOW = "overflow"


def solutions(rules: Rules, board: Board, limit: int, seed: int | None = None) -> list[Answer]:
    """Up to `limit` checked answers (0 is all), by the default engine and in this process."""
    encoding = default_program(rules)
    job = Job(Options(seed=seed), "clingo", encoding, atoms=atoms_of(rules), limit=limit)
    job.runs_the_rules, found = encoding.script.text == rules.script.text, []
    for answer in islice(_with_shortcuts(rules, asp.answers, board, job), limit or None):
        if not job.is_stable:
            check(rules, board, answer)
        found.append(answer)
    return found


def atoms_of(rules: Rules, *more: str) -> Atoms[Board, Answer]:
    """With the signatures of any more atoms that belong to an answer."""
    shown = rules.shown

    def read(board: Board, atoms: str) -> Answer:
        return read_answer(atoms, shown.signatures and shown.signatures.union(more), drawn=not shown.verbatim)

    def write(board: Board, answer: Answer) -> str:
        return "".join(f"{atom}.\n" for atom in answer.atoms())

    outputs = (*shown.outputs, *more)
    return Atoms(lambda board: rules.facts(board) + shown.directive, inputs(rules.declared), outputs, read, write)


def engines(rules: Rules) -> list[Engine[Board, Answer]]:
    plain = logic_engines(default_encoding(rules), MAX_CELLS)
    return [engine._replace(answers=partial(_with_shortcuts, rules, engine.answers)) for engine in plain]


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


def _with_shortcuts(rules: Rules, answers: Search, board: Board, job: Job) -> Iterator[Answer]:
    complete = answers(board, job)  # this only loads the engine
    if job.options.encoding is not None or job.custom or job.options.proof or not shortcuts(rules):
        return complete
    return _by_shortcuts(rules, answers, board, job, complete)


def _by_shortcuts(
    rules: Rules, answers: Search, board: Board, job: Job, complete: Iterator[Answer]
) -> Iterator[Answer]:
    """A shortcut may lose answers. So it is asked only for one, and its finding none means nothing.

    But one that shows `overflow` is a relaxation. An answer set with that atom stands for all the answers beyond the
    shortcut's bounds, so if none has it, the search is complete.
    """
    default, seen = job.encoding, set()
    for encoding in map(_encoding, shortcuts(rules)):
        is_relaxation = f"#show {OVERFLOW}/0." in encoding.script.text
        if not is_relaxation and job.limit != 1:
            continue
        attempt = replace(job, encoding=encoding, atoms=atoms_of(rules, f"{OVERFLOW}/0"), runs_the_rules=False)
        with suppress(Stopped):  # by the shortcut's own limit on conflicts
            for answer in answers(board, attempt):
                job.encoding, job.model = encoding, attempt.model
                if OVERFLOW in answer.others:
                    break
                if answer not in seen:
                    seen.add(answer)
                    yield answer
            else:
                if is_relaxation:
                    return
    job.encoding = default
    yield from (answer for answer in complete if answer not in seen)


def shortcuts(rules: Rules) -> list[Path]:
    return sorted(rules.folder.glob("shortcuts/*.lp")) if rules.folder else []


@cache
def _encoding(path: Path) -> Encoding:
    return Encoding(path.stem, ".lp", read_program(path), bundled=True)
