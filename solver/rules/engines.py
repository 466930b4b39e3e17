"""Which encodings a rule puzzle is solved with."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

from solver.board.answer import UNDIRECTED, Answer, read_answer
from solver.board.facts import inputs
from solver.board.model import MAX_CELLS, Board
from solver.core.encoding import Atoms, Encoding, Script
from solver.core.job import Candidate, Job
from solver.core.puzzle import Engine
from solver.engines import asp, logic_engines, stability
from solver.engines.candidates import candidate
from solver.engines.outline import outline_of
from solver.engines.scripts import read_program
from solver.errors import Stopped
from solver.rules import open_clues
from solver.rules.check import check
from solver.rules.rules import Rules
from solver.settings import Options

T = TypeVar("T")
EngineAnswers = Callable[[Board, Job], Iterator[Any]]
OVERFLOW = "overflow"  # A shortcut shows this atom in an answer set that stands for those beyond its bounds.
PLAIN_ENCODING = "rules"  # This is the name of a bundled puzzle's rules among its encodings.


def solutions(rules: Rules, board: Board, limit: int, seed: int | None = None) -> list[Answer]:
    """Up to `limit` checked answers (0 is all), by the default engine and in this process."""
    encoding = default_program(rules)
    are_the_rules = encoding.script.text == rules.script.text
    job = Job(Options(seed=seed), "clingo", encoding, (), atoms_of(rules), limit, runs_the_rules=are_the_rules)
    found = []
    for each in islice(_answers(rules, asp.answers, board, job), limit or None):
        if each.passed is None:
            check(rules, board, each.answer)
        found.append(each.answer)
    return found


def atoms_of(rules: Rules, *more: str) -> Atoms[Board, Answer]:
    """How boards and answers are put to the rules. `more` has the signatures of any further atoms of an answer."""
    shown = rules.shown

    def read(board: Board, atoms: str) -> Answer:
        return read_answer(atoms, shown.signatures and shown.signatures.union(more), drawn=not shown.verbatim)

    def write(board: Board, answer: Answer) -> str:
        return "".join(f"{atom}.\n" for atom in answer.atoms())

    def facts(board: Board) -> str:
        return rules.facts(board) + shown.directive

    return Atoms(facts, inputs(rules.declared), (*shown.outputs, *more), read, write, reads_any_atoms=True)


def engines(rules: Rules) -> list[Engine[Board, Answer]]:
    by_clingo, by_sat = (
        engine._replace(answers=partial(_answers, rules, engine.answers))
        for engine in logic_engines(default_encoding(rules), MAX_CELLS)
    )
    return [by_clingo._replace(counter=partial(_count, rules)), by_sat]


def default_encoding(rules: Rules) -> str:
    """The name of the encoding in a bundled puzzle's folder that says `%@ default`, or else that of the rules."""
    if rules.folder is None:
        return rules.script.name
    return _marked_default(rules.folder)


@cache
def _marked_default(folder: Path) -> str:
    marked = (path for path in folder.glob("*.lp") if re.search(r"(?m)^%@ default", path.read_text("utf-8")))
    return next(marked, Path(PLAIN_ENCODING)).stem


def default_program(rules: Rules) -> Encoding:
    if rules.folder is None:
        return Encoding(rules.script.name, ".lp", rules.script, bundled=True)
    return _encoding(rules.folder / f"{default_encoding(rules)}.lp")


def is_relaxation(shortcut: Script) -> bool:
    """Whether a shortcut shows `overflow`, and so loses no answer unnoticed."""
    return f"{OVERFLOW}/0" in outline_of(shortcut).shown_predicates


def shortcuts(rules: Rules) -> list[Path]:
    """The encodings that are tried before the default one, in their order."""
    return _shortcuts_in(rules.folder) if rules.folder else []


@cache
def _shortcuts_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("shortcuts/*.lp"))


def _leaves_the_method_to_us(options: Options) -> bool:
    """Whether the user has asked for no particular encoding or way to search."""
    return options.encoding is None and not (options.constraints or options.proof or options.clingo_options)


def _takes_shortcuts(rules: Rules, job: Job) -> bool:
    return bool(shortcuts(rules)) and _leaves_the_method_to_us(job.options)


def _answers(rules: Rules, search: EngineAnswers, board: Board, job: Job) -> Iterator[Candidate]:
    """The answers by the quickest way that applies. Until the first is asked for, this only loads the engine."""
    found = search(board, job)
    if _takes_shortcuts(rules, job):
        found = _by_shortcuts(rules, search, board, job, found)
    return _by_open_clues(rules, board, job, found)


def _count(rules: Rules, board: Board, job: Job) -> int | None:
    """Let clingo count the answer sets of the rules, unless two of them may be one answer: a line has two ends."""
    has_lines = not rules.shown.verbatim and not set(UNDIRECTED).isdisjoint(rules.shown.signatures or UNDIRECTED)
    if has_lines or not job.runs_the_rules or _takes_shortcuts(rules, job):
        return None
    counted = _only_answer_or(rules, board, job, lambda: asp.count(board, job))
    return 1 if isinstance(counted, str) else counted


def _by_open_clues(rules: Rules, board: Board, job: Job, others: Iterator[Candidate]) -> Iterator[Candidate]:
    first = _only_answer_or(rules, board, job, lambda: list(islice(others, 1)))
    if isinstance(first, str):
        encoding = None if job.runs_the_rules else PLAIN_ENCODING
        yield candidate(board, job, first, {})._replace(encoding=encoding, passed=stability.PASSED)
    else:
        yield from chain(first, others)


def _only_answer_or(rules: Rules, board: Board, job: Job, solve_alone: Callable[[], T]) -> str | T:
    """The checked atoms of the puzzle's one solution, if rules that were grounded for earlier puzzles give them."""
    if job.engine != "clingo" or job.options.seed is not None or not _leaves_the_method_to_us(job.options):
        return solve_alone()
    if not all(map(rules.outline.has_constant, job.options.constants)):  # Such a one is meant for the encoding.
        return solve_alone()
    if not job.runs_the_rules:
        job = replace(job, encoding=Encoding(PLAIN_ENCODING, ".lp", rules.script, bundled=True), runs_the_rules=True)
    return open_clues.only_answer_or(rules, board, job, solve_alone)


def _by_shortcuts(
    rules: Rules, search: EngineAnswers, board: Board, job: Job, complete: Iterator[Candidate]
) -> Iterator[Candidate]:
    """Try each shortcut, and then the `complete` search.

    A shortcut may lose answers. So it is asked only for one, and its finding none means nothing. But in a relaxation,
    an answer set with `overflow` stands for all the answers beyond its bounds, so if none has that, none was lost.
    """
    seen = set()
    for encoding in map(_encoding, shortcuts(rules)):
        if not is_relaxation(encoding.script) and job.limit != 1:
            continue
        attempt = replace(job, encoding=encoding, atoms=atoms_of(rules, f"{OVERFLOW}/0"), runs_the_rules=False)
        with suppress(Stopped):  # A shortcut may have its own limit on conflicts.
            for found in search(board, attempt):
                if OVERFLOW in found.answer.others:
                    break
                if found.answer not in seen:
                    seen.add(found.answer)
                    yield found._replace(encoding=encoding.name)
            else:
                if is_relaxation(encoding.script):
                    return
    yield from (found for found in complete if found.answer not in seen)


@cache
def _encoding(path: Path) -> Encoding:
    return Encoding(path.stem, ".lp", read_program(path), bundled=True)
