"""Checks an answer against the rules file, and says which rule it breaks."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from itertools import count
from threading import Lock
from typing import Any

from clingo import Control, Symbol, SymbolType

from solver.board.answer import Answer, line_atoms, read_answer
from solver.board.model import Board
from solver.core.arrays import Cell, name
from solver.engines.asp import term_literals, write_ground_program
from solver.engines.aspif import read_ground_program
from solver.engines.grounding import ground, horizons
from solver.engines.scratch import ScratchFile
from solver.engines.syntax import Constraint
from solver.errors import WrongAnswer
from solver.rules import rewrite
from solver.rules.rules import Rules

# When many answers to one puzzle are checked, as in counting, its rules are grounded once for all of them. But without
# an answer to go by, plain rules may ground to the square of the number of cells, so only a small puzzle's are.
MOST_CELLS_FOR_REUSE = 200
CHECKS_BEFORE_REUSE = 20


class BrokenRule(WrongAnswer):
    """An answer breaks the constraint that stands in this `file` at this `line`."""

    file: str
    line: int
    sentence: str  # This is the comment above the constraint, if there is one.


def check(rules: Rules, board: Board, answer: Answer) -> None:
    """Raise WrongAnswer unless some answer set of the rules shows just the atoms of this answer."""
    instance, atoms = rules.facts(board), answer.atoms()
    if not rules.can_be_rewritten:
        if _grounded(rules, instance).best(_as_shown(rules, instance, answer)) is None:
            raise WrongAnswer("no answer set of the rules has just these atoms")
        return
    reuse = (
        board.height * board.width <= MOST_CELLS_FOR_REUSE
        and next(_times_asked(rules, instance)) >= CHECKS_BEFORE_REUSE
    )
    if reuse and _grounded(rules, instance).best(atoms) is not None:
        return
    given = instance + _given(atoms)
    if not ground(rewrite.strict(rules), given).solve().satisfiable:
        _diagnose(rules, board, given + _turned(answer))


def cost(rules: Rules, board: Board, answer: Answer) -> list[int] | None:
    """The cost of a right answer, which is the least of any answer set that shows it. None if there is no objective."""
    if not (levels := rules.outline.priorities):
        return None
    instance, atoms, least = rules.facts(board), answer.atoms(), None
    if rules.can_be_rewritten and None not in levels:  # Otherwise the priorities depend on the answer.
        least = _least_cost(ground(rewrite.costed(rules), instance + _given(atoms)))
    if least is None:
        least = _grounded(rules, instance).best(_as_shown(rules, instance, answer), optimising=True)
    return rules.outline.cost_list(least or {})


class _Grounded:
    """The rules as they are, grounded once for an instance. Each answer is then assumed."""

    def __init__(self, rules: Rules, instance: str) -> None:
        instance += "".join(f"#show {signature}." for signature in rules.shown.outputs) + rules.shown.directive
        with closing(ScratchFile()) as aspif:
            self._control = control = ground(rules.script, instance, ["--opt-mode=ignore"], aspif=aspif)
            for _ in horizons(control, rules.outline):
                if rules.outline.is_incremental and control.solve().satisfiable:
                    break
            write_ground_program(control)
            self.literals = {} if control.is_conflicting else term_literals(control, read_ground_program(aspif))
        self._lock = Lock()

    def best(self, atoms: list[str], optimising: bool = False) -> dict[int, int] | None:
        """The cost of an answer set that shows just these atoms, if there is one."""
        given = set(atoms)
        if not given <= self.literals.keys():
            return None
        assumed = [literal if atom in given else -literal for atom, literal in self.literals.items()]
        with self._lock:
            solving: Any = self._control.configuration.solve
            solving.opt_mode = "opt" if optimising else "ignore"
            return _least_cost(self._control, assumed)


_grounded = lru_cache(2)(_Grounded)
_times_asked = lru_cache(2)(lambda rules, instance: count())


def _least_cost(control: Control, assumed: Sequence[int] = ()) -> dict[int, int] | None:
    least = None
    with control.solve(assumed, yield_=True) as models:
        for model in models:
            least = dict(zip(model.priority, model.cost, strict=True))
    return least


def _as_shown(rules: Rules, instance: str, answer: Answer) -> list[str]:
    """An answer's atoms, with each line from the end that the rules show it from."""
    known = _grounded(rules, instance).literals
    turned = dict(_both_ways(answer))
    return [atom if atom in known else turned.get(atom, atom) for atom in answer.atoms()]


def _given(atoms: list[str]) -> str:
    return "".join(f"__given({atom})." for atom in atoms)


def _both_ways(answer: Answer) -> Iterator[tuple[str, str]]:
    for predicate, pairs in ("step", answer.steps), ("fence", answer.fences):
        for one, other in pairs:
            forwards, backwards = line_atoms(predicate, [(one, other), (other, one)])
            yield forwards, backwards


def _turned(answer: Answer) -> str:
    return "".join(f"__turned({forwards},{backwards})." for forwards, backwards in _both_ways(answer))


def _diagnose(rules: Rules, board: Board, given: str) -> None:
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
            raise _mismatch("it has {}, which the rules do not derive", fault.arguments[0], board)
        if fault.name == "__missing":
            raise _mismatch("it lacks {}, which the rules derive", fault.arguments[0], board)
    if best:
        index, values = best[0].arguments
        raise _broken(constraints[index.number], values.arguments, board)


def _mismatch(message: str, atom: Symbol, board: Board) -> WrongAnswer:
    cells = sorted(cell for cell in read_answer(str(atom)).cells() if cell in board)
    return WrongAnswer(message.format(atom), cells)


def _broken(constraint: Constraint, values: list[Symbol], board: Board) -> BrokenRule:
    cells = list(dict.fromkeys(cell for cell in map(_as_cell, values) if cell and cell in board))
    bindings = [f"{witness} = {value}" for witness, value in zip(rewrite.witnesses(constraint), values, strict=True)]
    where = f" at {' and '.join(map(name, cells))}" if cells else ""
    if bindings and not cells:
        where = f" where {', '.join(bindings)}"
    comment = constraint.comment.removesuffix(".")
    rule = comment or constraint.written
    fault = BrokenRule(f'"{rule}" ({constraint.place}) fails{where}', cells)
    fault.file, fault.line = constraint.script.name, constraint.line
    fault.sentence = comment
    return fault


def _as_cell(value: Symbol) -> Cell | None:
    if value.match("", 2) and all(part.type == SymbolType.Number for part in value.arguments):
        return value.arguments[0].number, value.arguments[1].number
    return None
