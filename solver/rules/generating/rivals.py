"""Looks for rivals: other answers than the one that a puzzle is built round."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from clingo import Control, Function, Number

from solver.board.answer import Answer, marks_of
from solver.board.facts import clue_atoms
from solver.board.model import Board, Layer, Spot, spot_of
from solver.core import progress
from solver.core.encoding import Script
from solver.core.shrink import shrink
from solver.engines.asp import shown_atoms
from solver.engines.grounding import ground
from solver.engines.scripts import read_program
from solver.rules.engines import OVERFLOW, atoms_of, default_program, shortcuts
from solver.rules.generating.drafts import Clues, Draft
from solver.rules.rules import Rules

CONFLICTS = 3000  # for one question; a puzzle that takes more is no fun either
AT_ONCE = 16  # clues that one grounding can switch. The others are facts, which an encoding can simplify by.


def doubts(rules: Rules, board: Board, answer: Answer) -> list[Spot] | None:
    """A spot for each mark that rivals have and the answer lacks, or else the reverse. None if that is too hard."""
    control = _grounded(rules, board)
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


def thinned(rules: Rules, draft: Draft) -> list[Clues]:
    """Those of the optional clues that the answer cannot do without."""
    needed: list[Clues] = []
    for start in range(0, len(draft.optional), AT_ONCE):
        progress.report(f"{len(draft.optional) - start:,} clues left to try")
        others = [*needed, *draft.optional[start + AT_ONCE :]]
        needed += _needed(rules, draft, draft.optional[start : start + AT_ONCE], draft.with_clues(others))
    return needed


def _needed(rules: Rules, draft: Draft, groups: Sequence[Clues], board: Board) -> list[Clues]:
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
    options = ["--models=0", "--project=show", "--warn=none", "--opt-mode=ignore", f"--solve-limit={CONFLICTS}"]
    control = ground(script, atoms_of(rules).facts(board) + shown + more, options)
    control.enable_cleanup = False
    return control


@cache
def _fastest(rules: Rules) -> Script:
    """A shortcut that shows `overflow` loses no rival."""
    relaxations = (each for each in map(read_program, shortcuts(rules)) if f"#show {OVERFLOW}/0." in each.text)
    return next(relaxations, default_program(rules).script)


def _read(rules: Rules, board: Board, atoms: str) -> Answer:
    return atoms_of(rules, f"{OVERFLOW}/0").read(board, atoms)
