"""Looks for rivals: other answers than the one that a puzzle is built round."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from clingo import Control, Function, Number, Symbol

from solver.board.answer import Answer, marks_of
from solver.board.facts import cell_term, clue_atoms
from solver.board.model import Board, Layer, Spot, spot_of
from solver.core import progress
from solver.core.arrays import Cell
from solver.core.encoding import Script
from solver.core.shrink import shrink
from solver.engines.asp import shown_atoms
from solver.engines.grounding import ground
from solver.engines.scripts import read_program
from solver.rules.engines import OVERFLOW, atoms_of, default_program, is_relaxation, shortcuts
from solver.rules.generating.clues import Clues, PuzzleDraft
from solver.rules.rules import Rules

MOST_CONFLICTS = 3000  # for one question, such as whether a clue is spare
MOST_CONFLICTS_FOR_A_DRAFT = 12_000  # to find its rivals; a puzzle that takes more is no fun to solve either
CLUES_SWITCHED_AT_ONCE = 16  # in one grounding; the others are facts, by which an encoding can simplify

# Lists the rivals of a shading, each by the cells in which it differs. No rival's cells include those of another.
SMALLEST_DIFFERENCES = """
    __differs(C) :- shaded(C), not __drawn(C).
    __differs(C) :- __drawn(C), not shaded(C).
    :- not __differs(_).
    #heuristic __differs(C) : cell(C). [1,false]
    #show __differs/1.
"""


def doubts(rules: Rules, board: Board, answer: Answer) -> list[Spot] | None:
    """A spot for each mark that rivals have and the answer lacks, or else the reverse. None if that is too hard."""
    control = _grounded(rules, board)
    control.configuration.solve.solve_limit = str(MOST_CONFLICTS_FOR_A_DRAFT)  # type: ignore[union-attr]
    for consequences in "brave", "cautious":
        control.configuration.solve.enum_mode = consequences  # type: ignore[union-attr]
        found: list[str] = []
        result = control.solve(on_last=lambda model: found.append(shown_atoms(model)))  # noqa: B023
        if not (result.satisfiable and result.exhausted):
            return None
        if (other := _read(rules, board, found[0])) != answer:
            difference = other ^ answer
            spots = [spot_of(cell) for cell, _ in difference.labels]
            spots += (mark.spot for mark in marks_of(board, replace(difference, labels=frozenset())))
            return sorted(spots) or [(1, 1)]
    return []


def some_rivals(rules: Rules, board: Board, answer: Answer, most: int) -> list[Sequence[Symbol]]:
    """The atoms of each. Some are missed if the search takes too long."""
    control = _grounded(rules, board)
    with control.solve(yield_=True) as models:
        others = (model for model in models if _read(rules, board, shown_atoms(model)) != answer)
        return [list(model.symbols(shown=True)) for model in islice(others, most)]


def conflicts_of(rules: Rules, board: Board) -> int:
    """How many conflicts the solver meets in going through all the answers of a puzzle."""
    control = _grounded(rules, board)
    control.solve()
    return int(control.statistics["solving"]["solvers"]["conflicts"])


def smallest_differences(rules: Rules, board: Board, answer: Answer, most: int = 20) -> list[list[Cell]] | None:
    """For some rivals of a shading, the cells in which they differ from it. None if that is too hard to tell."""
    drawn = "".join(f"__drawn({cell_term(cell)})." for cell in sorted(answer.shaded))
    options = ["--heuristic=Domain", "--enum-mode=domRec", f"--models={most}", "--warn=none"]
    options.append(f"--solve-limit={10 * MOST_CONFLICTS}")
    control = ground(_fastest(rules), atoms_of(rules).facts(board) + drawn + SMALLEST_DIFFERENCES, options)
    with control.solve(yield_=True) as models:
        found = [
            [_cell(atom.arguments[0]) for atom in model.symbols(shown=True) if atom.name == "__differs"]
            for model in models
        ]
        return found if found or models.get().unsatisfiable else None


def _cell(term: Symbol) -> Cell:
    row, column = term.arguments
    return row.number, column.number


def thinned(rules: Rules, draft: PuzzleDraft) -> list[Clues]:
    """The optional clues that are left when each in turn is left out, unless that lets in a rival or leaves too few."""
    needed: list[Clues] = []
    untried = draft.optional
    while untried and _count([*needed, *untried]) > draft.fewest:
        progress.report(f"{len(untried):,} clues left to try")
        tried, untried = untried[:CLUES_SWITCHED_AT_ONCE], untried[CLUES_SWITCHED_AT_ONCE:]
        needed += _needed(rules, draft, tried, [*needed, *untried])
    return [*needed, *untried]


def _count(groups: Sequence[Clues]) -> int:
    return sum(map(len, groups))


def _needed(rules: Rules, draft: PuzzleDraft, groups: Sequence[Clues], others: Sequence[Clues]) -> list[Clues]:
    """Those of the `groups` that must stand beside the `others`."""
    board = draft.with_clues(others)
    switches = {group: Function("__kept", [Number(index)]) for index, group in enumerate(groups)}
    lines, replaced = [], []
    for group, switch in switches.items():
        lines.append(f"#external {switch}.")
        for clue in group:
            replaced += (under := board.marks_at(clue.spot, [Layer.CLUE]))
            lines += (f"{atom} :- {switch}." for atom in clue_atoms(board, clue))
            lines += (f"{atom} :- not {switch}." for each in under for atom in clue_atoms(board, each))
    control = _grounded(rules, board.changed(removed=replaced), "\n".join(lines))

    def suffice(kept: list[Clues]) -> bool:
        if _count(kept) + _count(others) < draft.fewest:
            return False
        for group, switch in switches.items():
            control.assign_external(switch, group in kept)
        with control.solve(yield_=True) as models:
            if any(_read(rules, board, shown_atoms(model)) != draft.answer for model in models):
                return False
            return bool(models.get().satisfiable and models.get().exhausted)

    return shrink(groups, suffice, chunk=1)


def _grounded(rules: Rules, board: Board, more: str = "") -> Control:
    script = _fastest(rules)
    shown = "".join(f"#show {signature}." for signature in rules.shown.outputs)
    options = ["--models=0", "--project=show", "--warn=none", "--opt-mode=ignore", f"--solve-limit={MOST_CONFLICTS}"]
    control = ground(script, atoms_of(rules).facts(board) + shown + more, options)
    control.enable_cleanup = False
    return control


@cache
def _fastest(rules: Rules) -> Script:
    """The quickest encoding that loses no rival: a relaxation, or else the default one."""
    relaxations = (each for each in map(read_program, shortcuts(rules)) if is_relaxation(each))
    return next(relaxations, default_program(rules).script)


def _read(rules: Rules, board: Board, atoms: str) -> Answer:
    return atoms_of(rules, f"{OVERFLOW}/0").read(board, atoms)
