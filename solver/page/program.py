"""Ground logic programs for the script, which works out what they derive from the player's marks (script/logic.js).

A page has up to two for each puzzle. One derives which rules are broken, and one the shapes that the rules draw.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from clingo import Control, TruthValue, parse_term

from solver.board.answer import atom_of
from solver.board.model import Mark
from solver.rules.reasoning.switches import Dependencies

OPEN_ATOM = 0  # an atom that is never decided; clingo's own count from 1
MOST_LITERALS = 100_000  # in the program that names broken rules, which takes about 6 bytes for each


class Derivation(NamedTuple):
    """A ground rule. Its head holds once the weights of the true literals reach the bound."""

    literals: Sequence[int]
    bound: int
    weights: Sequence[int]


class RuleRecorder(Dependencies):
    """Keeps the rules of a program while clingo grounds it. What clingo would choose is left open."""

    def __init__(self) -> None:
        super().__init__()
        self.derivations: defaultdict[int, list[Derivation]] = defaultdict(list)  # by their heads
        self._is_weighted = False

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        super().rule(choice, head, body)
        if not self._is_weighted:
            self._keep(choice, head, Derivation(list(body), len(body), ()))

    def weight_rule(self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]) -> None:
        self._is_weighted = True  # `Dependencies` passes the rule on to `rule`, without its weights
        super().weight_rule(choice, head, lower_bound, body)
        self._is_weighted = False
        self._keep(choice, head, Derivation([literal for literal, _ in body], lower_bound, [each for _, each in body]))

    def external(self, atom: int, value: TruthValue) -> None:
        if value in (TruthValue.True_, TruthValue.Free):
            self._keep(value == TruthValue.Free, [atom], Derivation([], 0, ()))

    def _keep(self, choice: bool, head: Sequence[int], derivation: Derivation) -> None:
        if choice or len(head) > 1:
            literals, bound, weights = derivation
            # The open atom outweighs the whole body, so the bound cannot be reached without it.
            weight = sum(weights) + 1
            derivation = Derivation([*literals, OPEN_ATOM], bound + weight, [*weights, weight] if weights else ())
        for atom in head:
            self.derivations[atom].append(derivation)


class Excerpt:
    """The part of a program that derives some goals from some inputs. Its atoms are numbered afresh, the open one 1."""

    def __init__(self, recorder: RuleRecorder, inputs: Collection[int], goals: Iterable[int]) -> None:
        self.rules: list[list[Any]] = []
        self.literals = 0
        self._atoms = [OPEN_ATOM]
        self._numbers = {OPEN_ATOM: 1}
        for goal in goals:
            self.number(goal)
        for atom in self._atoms:  # the list grows as the bodies name further atoms
            for literals, bound, weights in () if atom in inputs else recorder.derivations.get(atom, ()):
                rule = [self.number(atom), [self.number(literal) for literal in literals]]
                is_weighted = any(weight != 1 for weight in weights)
                self.rules.append([*rule, bound, weights] if is_weighted else [*rule, bound] if weights else rule)
                self.literals += len(literals) + 1

    def atom_for(self, goal: int) -> int:
        """An atom that holds just if a goal does. The script asks only about atoms, but a goal may be negated."""
        if (literal := self.number(goal)) > 0:
            return literal
        self._atoms.append(goal)
        self.rules.append([len(self._atoms), [literal]])
        return len(self._atoms)

    def number(self, literal: int) -> int:
        """The literal in the excerpt that stands for one of clingo's."""
        if abs(literal) not in self._numbers:
            self._atoms.append(abs(literal))
            self._numbers[abs(literal)] = len(self._atoms)
        return self._numbers[literal] if literal >= 0 else -self._numbers[-literal]


def atoms_of(control: Control, marks: Iterable[Mark]) -> list[tuple[Mark, int]]:
    """Each mark with the atom that stands for it in a ground program, if there is one that is not a fact."""
    found = ((mark, control.symbolic_atoms[parse_term(atom_of(mark))]) for mark in marks)
    return [(mark, atom.literal) for mark, atom in found if atom and atom.literal and not atom.is_fact]
