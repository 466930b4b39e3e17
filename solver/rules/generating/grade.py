"""How far a solver gets without search: by propagation alone, or with one supposition at a time."""

from solver.board.model import Board
from solver.core.recipe import GRADES
from solver.engines.grounding import ground
from solver.rules.engines import atoms_of, default_program
from solver.rules.rules import Rules

METHODS = {"easy": "--lookahead=no", "medium": "--lookahead=atom"}


def grade(rules: Rules, grid: Board) -> str:
    return next((level for level in METHODS if is_at_most(level, rules, grid)), GRADES[-1])


def is_at_most(level: str, rules: Rules, grid: Board) -> bool:
    """A player sees both what the plain rules do and what the tuned encoding does, so either may solve it."""
    for script in dict.fromkeys([rules.script, default_program(rules).script]):
        control = ground(script, atoms_of(rules).facts(grid), [METHODS[level], "--solve-limit=1", "--opt-mode=ignore"])
        if control.solve().satisfiable and not control.statistics["solving"]["solvers"]["choices"]:
            return True
    return False
