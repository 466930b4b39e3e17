"""Leaves out clues, one by one, wherever the answer stays the only one."""

from collections.abc import Sequence

from clingo import Control, parse_term

from solver.board.answer import Answer
from solver.board.facts import cell_term, term
from solver.board.model import Board
from solver.core import progress
from solver.core.arrays import Cell
from solver.engines.asp import shown_atoms
from solver.engines.grounding import ground
from solver.engines.scripts import own_options
from solver.rules.engines import atoms_of, default_program
from solver.rules.rules import Rules

# A grounding serves for so many clues. The others are facts, which an encoding can simplify by.
AT_ONCE = 12


def without(grid: Board, cells: Sequence[Cell]) -> Board:
    return grid.with_clues({cell: clue for cell, clue in grid.clues.items() if cell not in cells})


def is_lone(rules: Rules, grid: Board, answer: Answer) -> bool:
    return _has_only(rules, grid, _grounded(rules, grid, []), answer)


def thinned(rules: Rules, grid: Board, answer: Answer, optional: list[Cell]) -> Board:
    """Fewer clues never make a needed one spare, so one pass leaves none."""
    for start in range(0, len(optional), AT_ONCE):
        progress.report(f"{len(optional) - start:,} clues left to try")
        cells = optional[start : start + AT_ONCE]
        atoms = [f"clue({cell_term(cell)},{term(grid.clues[cell])})" for cell in cells]
        control = _grounded(rules, without(grid, cells), atoms)
        for cell, atom in zip(cells, map(parse_term, atoms), strict=True):
            control.assign_external(atom, False)
            if _has_only(rules, grid, control, answer):
                grid = without(grid, [cell])
            else:
                control.assign_external(atom, True)
    return grid


def _grounded(rules: Rules, grid: Board, switchable: list[str]) -> Control:
    script = default_program(rules).script
    shown = "".join(f"#show {signature}." for signature in rules.shown.outputs)
    facts = atoms_of(rules).facts(grid) + shown + "".join(f"#external {atom}. [true]\n" for atom in switchable)
    return ground(script, facts, [*own_options(script), "--models=0", "--project=show", "--opt-mode=ignore"])


def _has_only(rules: Rules, grid: Board, control: Control, answer: Answer) -> bool:
    read, found = atoms_of(rules).read, False
    with control.solve(yield_=True) as models:
        for model in models:
            if read(grid, shown_atoms(model)) != answer:
                return False
            found = True
    return found
