"""Checks an answer set against the ground program, by the definition. It shares no logic with any solver.

A set of atoms is an answer set if it is the least model of the program's reduct, and breaks no rule. The reduct depends
only on the *guessed* atoms: those that a rule chooses, or needs to be false in order to derive something. So a solver
is asked only for their values, and all other atoms are derived here.

A `truth` is an array with a value for each literal. A negative literal counts from its end.
"""

from collections.abc import Callable
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import compress, count

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.aspif import FREE, TRUE, GroundProgram

PASSED = "ground program"  # This is what a result calls this check.
# A sweep applies all rules at once. After the first few, sweeps go on only while they derive enough to pay.
FREE_SWEEPS = 4
LITERALS_SWEPT_PER_ATOM = 200


class StabilityCheck:
    """The check for one ground program, which may be put to many answer sets."""

    def __init__(self, program: GroundProgram) -> None:
        self.program = program
        heads, bodies = program.heads, program.bodies
        self._externals = np.array([atom for atom, value in program.externals.items() if value in (FREE, TRUE)], int)
        self._true_externals = np.array([atom for atom, value in program.externals.items() if value == TRUE], int)

        head_lengths = np.diff(heads.starts)
        self._in_disjunction = (~program.choice & (head_lengths > 1))[heads.rule]
        self._in_derivation = (head_lengths > 0)[bodies.rule]
        self.is_guessed: Mask = np.zeros(program.atoms + 1, bool)
        self.is_guessed[heads.literals[program.choice[heads.rule] | self._in_disjunction]] = True
        self.is_guessed[-bodies.literals[self._in_derivation & (bodies.literals < 0)]] = True
        self.is_guessed[self._externals] = True

    def guess(self, is_true: Callable[[int], bool]) -> Mask:
        """Ask a solver for the values of the guessed atoms in its model."""
        return _asked(self.is_guessed, is_true)

    def truth(self, is_true: Callable[[int], bool]) -> Mask:
        """Ask a solver for its whole model. Nothing is checked."""
        return _with_negations(_asked(np.arange(self.program.atoms + 1) > 0, is_true))

    def answer_set(self, guess: Mask) -> Mask | None:
        """The truth of the answer set that has just these of the guessed atoms, or None if the check fails.

        If a disjunction has atoms that depend on each other, an answer set may fail too, and needs another check.
        """
        derived = self._least_model(guess | ~self.is_guessed)
        truth = _with_negations(derived)
        agrees = np.array_equal(derived & self.is_guessed, guess) and derived[self._true_externals].all()
        return truth if agrees and self._is_model(truth) else None

    def _least_model(self, possible: Mask) -> Mask:
        """The atoms that can be derived, if `not a` holds unless a is possible, and only possible atoms are derived."""
        program, heads = self.program, self.program.heads
        is_derivable = possible[heads.literals]  # This has a value for each atom of each head.
        if self._in_disjunction.any():  # A disjunction derives one of its atoms only while the others are false.
            is_derivable &= ~self._in_disjunction | (self._true_heads(possible) == 1)[heads.rule]
        atoms, rules = heads.literals[is_derivable], heads.rule[is_derivable]

        truth = np.concatenate((np.zeros_like(possible), ~possible[:0:-1]))
        derived = truth[: len(possible)]
        derived[self._externals] = possible[self._externals]
        for sweep in count(1):
            lacking = program.bounds - self._true_weights(truth)
            fresh = atoms[(lacking[rules] <= 0) & ~derived[atoms]]
            if not len(fresh):
                break
            derived[fresh] = True
            if sweep >= FREE_SWEEPS and len(fresh) * LITERALS_SWEPT_PER_ATOM < len(program.bodies.literals):
                may_derive = np.zeros(len(lacking), bool)
                may_derive[rules] = True
                lacking[~may_derive] = np.iinfo(lacking.dtype).max
                derived[self._consequences(np.unique(fresh).tolist(), lacking, possible & ~derived)] = True
                break
        return derived

    def _consequences(self, fresh: list[int], lacking: Ints, underived: Mask) -> list[int]:
        """Go on from some fresh atoms one by one, as a derivation may be as deep as the program is long.

        `lacking` has the weight that each rule's body lacked before these atoms were derived.
        """
        # Memory views are indexed faster than arrays.
        first_use, rule_of_use, weight_of_use = (array.data for array in self._uses)
        head_starts, head_atoms = self.program.heads.starts.data, self.program.heads.literals.data
        still_lacking, is_underived = lacking.data, underived.data
        for atom in fresh:  # The list grows as it is read.
            for use in range(first_use[atom], first_use[atom + 1]):
                rule = rule_of_use[use]
                still_lacking[rule] -= weight_of_use[use]
                if still_lacking[rule] <= 0:
                    for head in head_atoms[head_starts[rule] : head_starts[rule + 1]]:
                        if is_underived[head]:
                            is_underived[head] = False
                            fresh.append(head)
        return fresh

    @cached_property
    def _uses(self) -> tuple[Ints, Ints, Ints]:
        """The uses of atoms in deriving others, sorted by atom: where each atom's begin, their rules, their weights."""
        bodies = self.program.bodies
        uses = np.flatnonzero(self._in_derivation & (bodies.literals > 0))
        uses = uses[np.argsort(bodies.literals[uses])]
        firsts = np.append(0, np.bincount(bodies.literals[uses], minlength=self.program.atoms + 1).cumsum())
        return firsts, bodies.rule[uses], self.program.weights[uses]

    def _is_model(self, truth: Mask) -> bool:
        program = self.program
        applies = self._true_weights(truth) >= program.bounds
        if (applies & ~program.choice & (self._true_heads(truth) == 0)).any():
            return False
        return not program.edges or _is_acyclic(program, truth)

    def _true_heads(self, truth: Mask) -> Ints:
        """For each rule, the number of true atoms in its head."""
        heads = self.program.heads
        return np.bincount(heads.rule[truth.take(heads.literals)], minlength=len(self.program.bounds))

    def _true_weights(self, truth: Mask) -> Ints:
        """For each rule, the weight of the true literals in its body."""
        program = self.program
        true = truth.take(program.bodies.literals).nonzero()[0]
        return np.bincount(program.bodies.rule[true], program.weights[true], len(program.bounds)).astype(np.int64)


def shown_in(program: GroundProgram, truth: Mask) -> str:
    """The terms that an answer set shows, one on each line."""
    holding = (truth[program.shown_if] | (program.shown_if == 0)).tolist()
    return b"\n".join(dict.fromkeys(compress(program.shown_terms, holding))).decode()


def cost_of(program: GroundProgram, truth: Mask) -> dict[int, int]:
    """The cost of an answer set at each priority."""
    return {level: sum(weight for literal, weight in terms if truth[literal]) for level, terms in program.costs.items()}


def _asked(wanted: Mask, is_true: Callable[[int], bool]) -> Mask:
    values = np.zeros_like(wanted)
    values[wanted] = list(map(is_true, np.flatnonzero(wanted).tolist()))
    return values


def _with_negations(atoms: Mask) -> Mask:
    return np.concatenate((atoms, ~atoms[:0:-1]))


def _is_acyclic(program: GroundProgram, truth: Mask) -> bool:
    """Whether the `#edge` directives that hold form no cycle."""
    graph: TopologicalSorter[int] = TopologicalSorter()
    for tail, head, condition in program.edges:
        if truth[condition].all():
            graph.add(head, tail)
    try:
        graph.prepare()
    except CycleError:
        return False
    return True
