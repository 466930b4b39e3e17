"""Checks an answer against the rules file, and says which rule it breaks."""

import re
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock

from clingo import Control, Symbol, SymbolType

from solver.board.answer import Answer, line_atoms, read_answer
from solver.board.model import Board
from solver.core.arrays import Cell, name
from solver.engines.grounding import ground
from solver.errors import WrongAnswer
from solver.rules import rewrite
from solver.rules.rules import Rules

MOST_FOR_REUSE = 200  # cells; without an answer to go by, plain rules may ground to the square of that
ASKED_BEFORE_REUSE = 20


class BrokenRule(WrongAnswer):
    """`file` and `line` are where the rule stands."""

    file: str
    line: int
    sentence: str  # the comment above it, if there is one


def check(rules: Rules, grid: Board, answer: Answer) -> None:
    instance, atoms = rules.facts(grid), answer.atoms()
    if grid.height * grid.width <= MOST_FOR_REUSE and _reusable(rules, instance).confirms(atoms):
        return
    given = instance + "".join(f"__given({atom})." for atom in atoms)
    if not ground(rewrite.strict(rules), given).solve().satisfiable:
        _diagnose(rules, grid, given + _turned(answer))


class _Reusable:
    """For many answers to one instance, as in counting: the rules are grounded once, and each answer is assumed."""

    def __init__(self, rules: Rules, instance: str) -> None:
        self._rules, self._instance = rules, instance
        self._asked = 0
        self._lock = Lock()

    @cached_property
    def _program(self) -> tuple[Control, dict[str, int]]:
        control = ground(rewrite.unanswered(self._rules), self._instance)
        shown = control.symbolic_atoms.by_signature("__shown", 1)
        return control, {str(atom.symbol.arguments[0]): atom.literal for atom in shown if atom.literal}

    def confirms(self, atoms: list[str]) -> bool:
        """False only means that the answer must be checked the long way."""
        with self._lock:
            self._asked += 1
            if self._asked <= ASKED_BEFORE_REUSE:
                return False
            control, literals = self._program
            given = set(atoms)
            assumed = [literal if atom in given else -literal for atom, literal in literals.items()]
            return given <= literals.keys() and bool(control.solve(assumed).satisfiable)


_reusable = lru_cache(2)(_Reusable)


def _turned(answer: Answer) -> str:
    turned = []
    for predicate, pairs in ("step", answer.steps), ("fence", answer.fences):
        for one, other in pairs:
            turned.append(f"__turned({','.join(line_atoms(predicate, [(one, other), (other, one)]))}).")
    return "".join(turned)


def _diagnose(rules: Rules, grid: Board, given: str) -> None:
    """Raise the first fault. There is none if the rules only draw some line from its other end."""
    program, constraints = rewrite.lenient(rules)
    best: list[Symbol] | None = None
    control = ground(program, given, ["--opt-strategy=usc"])
    with control.solve(yield_=True) as models:
        for model in models:
            best = sorted(model.symbols(shown=True))
    if best is None:
        raise WrongAnswer("no answer set of the rules has just these atoms")
    for fault in best:
        if fault.name == "__extra":
            raise _mismatch("it has {}, which the rules do not derive", fault.arguments[0], grid)
        if fault.name == "__missing":
            raise _mismatch("it lacks {}, which the rules derive", fault.arguments[0], grid)
    if best:
        index, values = best[0].arguments
        raise _broken(constraints[index.number], values.arguments, grid)


def _mismatch(message: str, atom: Symbol, grid: Board) -> WrongAnswer:
    cells = sorted(cell for cell in read_answer(str(atom)).cells() if cell in grid)
    return WrongAnswer(message.format(atom), cells)


def _broken(constraint: rewrite.Constraint, values: list[Symbol], grid: Board) -> BrokenRule:
    cells = list(dict.fromkeys(cell for cell in map(_as_cell, values) if cell and cell in grid))
    bindings = [f"{witness} = {value}" for witness, value in zip(constraint.witnesses, values, strict=True)]
    where = f" at {' and '.join(map(name, cells))}" if cells else ""
    if bindings and not cells:
        where = f" where {', '.join(bindings)}"
    rule = _comment_above(constraint) or str(constraint.rule).removeprefix("#false ")
    fault = BrokenRule(f'"{rule}" ({Path(constraint.script.name).name}:{constraint.line}) fails{where}', cells)
    fault.file, fault.line = constraint.script.name, constraint.line
    fault.sentence = _comment_above(constraint)
    return fault


def _as_cell(value: Symbol) -> Cell | None:
    if value.match("", 2) and all(part.type == SymbolType.Number for part in value.arguments):
        return value.arguments[0].number, value.arguments[1].number
    return None


def _comment_above(constraint: rewrite.Constraint) -> str:
    """The comment on the line before a rule."""
    above = constraint.script.text.split("\n")[: constraint.line - 1]
    found = re.fullmatch(r"\s*%+ (.*?)\.?\s*", above[-1]) if above else None
    return found[1] if found else ""
