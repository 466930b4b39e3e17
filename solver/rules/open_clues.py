"""Grounds the rules once for many puzzles that differ only in their clues.

A board without its clues is a *frame*. When enough puzzles have come with one frame, the rules are grounded for it with
every clue left open, as an `#external`. From then on a puzzle is only a list of assumptions, which is many times faster
than grounding it. Where clues shape the ground program, as black cells do in a crossword, the open program is
too large to pay. It is then given up, and each puzzle is grounded by itself.

An open program answers only if it proves that the puzzle has just one solution. So which answer is shown never depends
on the puzzles that came before.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import inf
from time import monotonic, thread_time
from typing import TypeVar

import numpy as np
from clingo import Model, parse_term

from solver.board.facts import clue_atoms, inputs
from solver.board.model import Board, Layer, Mark, Marks, Spot
from solver.core.arrays import Ints, Mask
from solver.core.job import Job
from solver.engines import stability
from solver.engines.aspif import GroundProgram, read_ground_program
from solver.engines.grounding import GroundingBudget, GroundingTooLarge, ground, instance_text
from solver.engines.scratch import ScratchFile
from solver.rules.rules import Rules

T = TypeVar("T")

# A frame is opened after this many puzzles were solved alone, in half the time that they took. If that is too little,
# it gets one more try, with more time.
FIRST_OPENING, LAST_OPENING = 8, 32
MOST_PUZZLES_LOST = 4  # An open program is dropped once its searches have wasted the time of this many puzzles.
MOST_CONFLICTS = 2000  # A puzzle that takes more is left to the default encoding, for which grounding is then cheap.
MOST_CELLS = 2500  # A larger frame is not kept.
MOST_TEXTS = 30  # With more different clues than this on one kind of spot, a frame is not opened.
TIME_LIMIT_MARGIN = 10  # Nor is it unless the puzzle's time limit leaves this many times the budget for grounding.
MOST_FRAMES = 8  # This many of the latest frames are kept.


class OpenProgram:
    """The rules, grounded for a frame with some clues left open. Each puzzle then assumes its own."""

    def __init__(self, frame: Board, clues: Collection[Mark], job: Job, budget: GroundingBudget | None = None) -> None:
        """The job must run the rules. Raise GroundingTooLarge if the ground program outgrows the budget."""
        assert job.encoding
        assert job.atoms
        atoms = {clue: atom for clue in sorted(clues) for atom in clue_atoms(frame, clue)}
        facts = instance_text(frame, job) + "".join(f"#external {atom}. [free]\n" for atom in atoms.values())

        # The check gets a grounding of its own, as clingo would go on writing each search's assumptions to the file.
        with closing(ScratchFile()) as aspif:
            ground(job.encoding.script, facts, aspif=aspif, solving=False, observer=budget).solve()
            program = read_ground_program(aspif)
        self._check = stability.StabilityCheck(program)
        self._control = ground(job.encoding.script, facts, ["--models=2", f"--solve-limit={MOST_CONFLICTS}"])
        self._control.enable_cleanup = False

        known = self._control.symbolic_atoms
        self._atom_of = {clue: each.literal for clue, atom in atoms.items() if (each := known[parse_term(atom)])}
        self._clue_atoms = np.array(list(self._atom_of.values()))
        self._implied = _plain_givens(program, self._clue_atoms)
        for atom in self._implied or ():
            self._control.release_external(atom)

        # Symbols are looked up by their hashes, which takes half the time. A clash would only cost a second try.
        shown = (known[parse_term(term.decode())] for term in program.shown_terms)
        self._shown_atom = {hash(atom.symbol): atom.literal for atom in shown if atom}
        self._is_hidden = self._check.is_guessed.copy()
        self._is_hidden[self._clue_atoms] = self._is_hidden[list(self._shown_atom.values())] = False
        self._latest_guess = np.zeros_like(self._is_hidden)

        self._control.replace_project(abs(program.shown_if[program.shown_if != 0]).tolist())
        self._control.configuration.solve.project = "project"  # type: ignore[union-attr]

    def takes(self, clues: Marks) -> bool:
        """Whether all these clues were left open."""
        return self._atom_of.keys() >= clues

    def only_answer(self, clues: Iterable[Mark]) -> str | None:
        """The checked atoms of the puzzle with these clues, if it is quickly shown to have just one solution."""
        given, truth = [self._atom_of[clue] for clue in clues], None
        with self._control.solve(self._assumptions(given), yield_=True) as models:
            for model in models:
                if truth is not None or (truth := self._checked(model, given)) is None:
                    return None
            if truth is None or not models.get().exhausted:
                return None
        return stability.shown_in(self._check.program, truth)

    def _assumptions(self, given: list[int]) -> list[int]:
        if self._implied is not None:
            return [literal for atom in given for literal in self._implied[atom]]
        return [*given, *(-self._clue_atoms[~np.isin(self._clue_atoms, given)]).tolist()]

    def _checked(self, model: Model, given: list[int]) -> Mask | None:
        """The truth of the model, if it is an answer set with just the given clues.

        Asking clingo for every guessed atom would take longer than the search. So the first try asks only for the shown
        atoms, and takes the hidden ones from the puzzle before, since they are often alike. The check trusts neither.
        """
        guess = self._latest_guess & self._is_hidden
        guess[[self._shown_atom.get(hash(symbol), 0) for symbol in model.symbols(shown=True)]] = True
        for _ in range(2):
            guess[self._clue_atoms] = False
            guess[given] = True
            self._latest_guess = guess
            if (truth := self._check.answer_set(guess & self._check.is_guessed)) is not None:
                return truth
            guess = self._check.guess(model.is_true)
        return None


def _plain_givens(program: GroundProgram, clue_atoms: Ints) -> dict[int, list[int]] | None:
    """The literals that each clue implies, if clues do nothing else, as in `:- clue(C,N), not label(C,N).`

    Then it is enough to assume these, and nothing need be said of the many clues that a puzzle does not have.
    """
    implied: dict[int, list[int]] = {atom: [] for atom in clue_atoms.tolist()}
    if program.edges or np.isin(abs(program.shown_if), clue_atoms).any():
        return None
    bodies, is_constraint = program.bodies, (np.diff(program.heads.starts) == 0) & ~program.choice & ~program.weighted
    for rule in bodies.rule[np.isin(abs(bodies.literals), clue_atoms)].tolist():
        body = bodies.literals[bodies.starts[rule] : bodies.starts[rule + 1]].tolist()
        others = [literal for literal in body if abs(literal) not in implied]
        clues = [literal for literal in body if literal in implied]
        if not (is_constraint[rule] and len(body) == 2 and len(clues) == len(others) == 1):
            return None
        implied[clues[0]].append(-others[0])
    return implied


class FrameHistory:
    """The puzzles that have come with one frame: their clues, the time that they took, and their open program."""

    def __init__(self) -> None:
        self._texts: defaultdict[tuple[int, int], set[str]] = defaultdict(set)  # The clues, by their kind of spot.
        self._program: OpenProgram | None = None
        self._solved_alone, self._seconds_alone = 0, 0.0
        self._next_opening: float = FIRST_OPENING  # This is a number of puzzles that were solved alone.
        self._seconds_saved = 0.0

    def note(self, board: Board, clues: Marks, seconds: float) -> None:
        """Take note of a puzzle that was grounded by itself."""
        self._solved_alone += 1
        self._seconds_alone += seconds
        for clue in clues:
            self._texts[_kind_of(clue.spot, board)].add(clue.text)

    def only_answer(self, board: Board, clues: Marks, job: Job) -> str | None:
        """Ask the open program for a puzzle's one solution. The program is dropped if it loses too much time."""
        if not (program := self._program_for(board, clues, job)):
            return None
        started = thread_time()
        atoms = program.only_answer(clues)
        self._seconds_saved += (0 if atoms is None else self._usual_seconds) - (thread_time() - started)
        if self._seconds_saved < -MOST_PUZZLES_LOST * self._usual_seconds:
            self._program, self._next_opening = None, inf
        return atoms

    @property
    def _usual_seconds(self) -> float:
        return self._seconds_alone / self._solved_alone

    def _program_for(self, board: Board, clues: Marks, job: Job) -> OpenProgram | None:
        """The open program, if it takes these clues.

        If a new one is due, it lets each clue that has been seen stand on any spot of its kind.
        """
        if self._program and self._program.takes(clues):
            return self._program
        if self._solved_alone < self._next_opening or any(len(texts) > MOST_TEXTS for texts in self._texts.values()):
            return None
        seconds = min(self._solved_alone, LAST_OPENING) / 2 * self._usual_seconds
        if job.deadline and job.deadline - monotonic() < TIME_LIMIT_MARGIN * seconds:
            return None
        seen = (Mark(Layer.CLUE, spot, text) for spot in _spots(board) for text in self._texts[_kind_of(spot, board)])
        budget = GroundingBudget(seconds=seconds)
        try:
            self._program = OpenProgram(board.changed(removed=clues), clues.union(seen), job, budget)
        except GroundingTooLarge:
            self._next_opening = LAST_OPENING if self._solved_alone < LAST_OPENING else inf
            return None
        self._next_opening = 2 * self._solved_alone
        return self._program


_histories: dict[tuple[object, ...], FrameHistory] = {}  # The latest comes last.


def only_answer_or(rules: Rules, board: Board, job: Job, solve_alone: Callable[[], T]) -> str | T:
    """The checked atoms of the puzzle's one solution, if an open program gives them, or else what `solve_alone` does.

    The job must run the rules themselves.
    """
    has_few_cells = 0 < board.height * board.width <= MOST_CELLS
    if not has_few_cells or board.further or not can_leave_clues_open(rules):
        return solve_alone()
    clues = frozenset([mark for mark in board.marks if mark.layer is Layer.CLUE])
    with _history_of((rules, board.declared, replace(board, marks=board.marks - clues))) as history:
        if clues and (atoms := history.only_answer(board, clues, job)) is not None:
            return atoms
        started = thread_time()
        outcome = solve_alone()
        history.note(board, clues, thread_time() - started)
        return outcome


@contextmanager
def _history_of(frame: tuple[object, ...]) -> Iterator[FrameHistory]:
    """A history is taken out while it is in use. So no two threads share one, and none outlasts an exception."""
    history = _histories.pop(frame, None) or FrameHistory()
    yield history
    _histories[frame] = history
    for old in list(_histories)[:-MOST_FRAMES]:
        _histories.pop(old, None)


@lru_cache(16)
def can_leave_clues_open(rules: Rules) -> bool:
    """Whether assuming a clue means the same to these rules as a fact does, and any answer is as good as another."""
    outline = rules.outline
    derives_clues = any("clue" in signature for signature in inputs(rules.declared) if signature in outline.derived)
    has_lists = "outside_list/4" in inputs(rules.declared)  # There are too many lists that a spot could have.
    return not (derives_clues or has_lists or outline.has_externals or outline.is_incremental or outline.priorities)


def _spots(board: Board) -> Iterator[Spot]:
    """Every spot on which a clue can stand: the cells, the gaps between them, the corners and the margins."""
    for spot in product(range(2 * board.height + 1), range(2 * board.width + 1)):
        row, column = spot
        if row % 2 == column % 2 or board.floors_beside(spot) == 2:
            yield spot
    for side in "top", "bottom", "left", "right":
        yield from board.margin(side)


def _kind_of(spot: Spot, board: Board) -> tuple[int, int]:
    """Cells, corners, the two directions of gaps and the margins are each one kind."""
    return (spot[0] % 2, spot[1] % 2) if board.covers(spot) else (-1, -1)
