"""The parts of an instance that can be taken away, and whether it has a solution without some of them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from solver.board.declarations import GAPS, UNKNOWN, Declarations
from solver.board.facts import cell_term, facts, term
from solver.board.model import Board
from solver.core.arrays import Cell
from solver.engines.grounding import ground
from solver.rules.engines import shortcuts, solutions
from solver.rules.rules import Rules

Part = tuple[Cell, ...] | str  # clues that go together, or a fact of a puzzle that has none

MOST_FOR_SWITCHES = 150  # cells; beyond that, the tuned encoding is faster even though it is grounded each time


def parts_of(declared: Declarations, grid: Board) -> list[Part]:
    """What may be taken away. Cells that are no part of the grid stay, and so may the ends of a path."""
    if not grid.clues:
        return list(grid.further)
    groups: dict[object, list[Cell]] = defaultdict(list)
    for cell, clue in sorted(grid.clues.items()):
        if not (clue in (*GAPS, UNKNOWN) and clue in declared.clues):
            groups[clue if declared.times else cell].append(cell)
    if declared.keep_ends and (numbers := [clue for clue in grid.clues.values() if clue.isdecimal()]):
        for end in min(numbers, key=int), max(numbers, key=int):
            groups.pop(end, None)
    return [tuple(cells) for cells in groups.values()]


def solvable_with(rules: Rules, whole: Board, parts: list[Part]) -> Callable[[frozenset[Part]], bool]:
    """Tells whether the puzzle has a solution when only some of its parts are kept."""
    if len(whole.cells) > MOST_FOR_SWITCHES or shortcuts(rules):
        return lambda kept: bool(solutions(rules, _without(rules.declared, whole, set(parts) - kept), 1))

    # Ground the rules once, with a switch for each part.
    rubbed_out = _without(rules.declared, whole, set(parts))
    switched = {cell for part in parts if not isinstance(part, str) for cell in part}
    lines = [facts(rubbed_out.with_clues({cell: whole.clues[cell] for cell in whole.clues.keys() - switched}))]
    for index, part in enumerate(parts):
        lines.append(f"{{ __kept({index}) }}.")
        if isinstance(part, str):
            lines.append(f"{part} :- __kept({index}).")
            continue
        for cell in part:
            lines.append(f"clue({cell_term(cell)},{term(whole.clues[cell])}) :- __kept({index}).")
            if cell in rubbed_out.clues:
                lines.append(f"clue({cell_term(cell)},{term(UNKNOWN)}) :- not __kept({index}).")
    control = ground(rules.script, "\n".join(lines), ["--opt-mode=ignore", "--models=1"])
    switches = {
        parts[atom.symbol.arguments[0].number]: atom.literal
        for atom in control.symbolic_atoms.by_signature("__kept", 1)
    }

    def solvable(kept: frozenset[Part]) -> bool:
        assumed = [literal if part in kept else -literal for part, literal in switches.items()]
        return bool(control.solve(assumed).satisfiable)

    return solvable if all(switches.values()) else lambda kept: False


def _without(declared: Declarations, grid: Board, parts: set[Part]) -> Board:
    """Where a puzzle knows `?`, a clue that is taken away leaves one: its cell may still be special."""
    gone = {cell for part in parts if not isinstance(part, str) for cell in part}
    clues = {cell: clue for cell, clue in grid.clues.items() if cell not in gone}
    if UNKNOWN in declared.clues:
        clues |= dict.fromkeys(gone, UNKNOWN)
    return replace(grid.with_clues(clues), further=tuple(fact for fact in grid.further if fact not in parts))
