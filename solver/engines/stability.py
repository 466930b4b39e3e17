"""Checks an answer set against the ground program, by the definition. It shares no logic with any solver.

A set of atoms is an answer set if it is the least model of the program's reduct, and breaks no rule. The reduct depends
only on the *guessed* atoms: those that a rule chooses, or needs to be false in order to derive something. So a solver
is asked only for their values, and all other atoms are derived here.

A `truth` is an array with a value for each literal. A negative literal counts from its end.
"""

from collections import deque
from collections.abc import Callable
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.aspif import FREE, TRUE, GroundProgram

PASSED = "ground program"  # This is what a result calls this check.
LEAST_FOR_ARRAYS = 40  # Fewer atoms than this are followed faster one by one than as an array.
NEVER = 2**62  # This is a weight that no body reaches.


class StabilityCheck:
    """The check for one ground program, which may be put to many answer sets."""

    def __init__(self, program: GroundProgram) -> None:
        self.program = program
        heads, bodies = program.heads, program.bodies
        self._externals = np.array([atom for atom, value in program.externals.items() if value in (FREE, TRUE)], int)
        self._true_externals = np.array([atom for atom, value in program.externals.items() if value == TRUE], int)

        head_lengths = np.diff(heads.starts)
        self._is_disjunction = ~program.choice & (head_lengths > 1)
        self._has_disjunction = self._is_disjunction.any()
        self._in_derivation = (head_lengths > 0)[bodies.rule]
        self.is_guessed: Mask = np.zeros(program.atoms + 1, bool)
        self.is_guessed[heads.literals[(program.choice | self._is_disjunction)[heads.rule]]] = True
        negative = np.flatnonzero(self._in_derivation & (bodies.literals < 0))
        self._negations = -bodies.literals[negative], bodies.rule[negative], program.weights[negative].astype(np.int64)
        self.is_guessed[self._negations[0]] = True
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
        agrees = ((derived & self.is_guessed) == guess).all() and derived[self._true_externals].all()
        return truth if agrees and self._is_model(truth) else None

    def _least_model(self, possible: Mask) -> Mask:
        """The atoms that can be derived, if `not a` holds unless a is possible, and only possible atoms are derived.

        They come in waves: each wave has the atoms whose rules were completed by the wave before.
        """
        program, heads = self.program, self.program.heads
        negated_atoms, rules, weights = self._negations
        lacking = program.bounds.astype(np.int64)
        np.subtract.at(lacking, rules, weights * ~possible[negated_atoms])
        if self._has_disjunction:  # A disjunction derives one of its atoms only while the others are false.
            lacking[self._is_disjunction & (self._true_heads(possible) != 1)] = NEVER

        is_derived = np.zeros_like(possible)
        is_derived[heads.literals[(lacking <= 0)[heads.rule]]] = is_derived[self._externals] = True
        is_derived &= possible
        underived = possible & ~is_derived
        wave: Ints = is_derived.nonzero()[0]
        while len(wave):
            follow = self._next_wave if len(wave) >= LEAST_FOR_ARRAYS else self._next_large_wave
            wave = follow(wave, lacking, underived)
        return possible & ~underived

    def _next_wave(self, wave: Ints, lacking: Ints, underived: Mask) -> Ints:
        """Derive what follows from one wave. This updates the weight that each body is `lacking`, and `underived`."""
        first_use, rule_of_use, weight_of_use = self._uses
        if not len(uses := _members(first_use, wave)):
            return uses
        rules = rule_of_use[uses]
        np.subtract.at(lacking, rules, weight_of_use[uses])
        heads = self.program.heads
        atoms = heads.literals[_members(heads.starts, rules[lacking[rules] <= 0])]
        atoms = np.sort(atoms[underived[atoms]])
        underived[atoms] = False
        return np.concatenate((atoms[:1], atoms[1:][atoms[1:] != atoms[:-1]]))  # This is each of them once.

    def _next_large_wave(self, wave: Ints, lacking: Ints, underived: Mask) -> Ints:
        """Do the same atom by atom until the next large wave, as a derivation may be as deep as the program is long."""
        # Memory views are indexed faster than arrays.
        first_use, rule_of_use, weight_of_use = (array.data for array in self._uses)
        head_starts, head_atoms = self.program.heads.starts.data, self.program.heads.literals.data
        still_lacking, is_underived = lacking.data, underived.data
        waiting = deque(wave.tolist())
        while 0 < len(waiting) < LEAST_FOR_ARRAYS:
            atom = waiting.popleft()
            for use in range(first_use[atom], first_use[atom + 1]):
                rule = rule_of_use[use]
                still_lacking[rule] -= weight_of_use[use]
                if still_lacking[rule] <= 0:
                    for head in head_atoms[head_starts[rule] : head_starts[rule + 1]]:
                        if is_underived[head]:
                            is_underived[head] = False
                            waiting.append(head)
        return np.array(waiting, int)

    @cached_property
    def _uses(self) -> tuple[Ints, Ints, Ints]:
        """The uses of atoms in deriving others, sorted by atom: where each atom's begin, their rules, their weights."""
        bodies = self.program.bodies
        uses = np.flatnonzero(self._in_derivation & (bodies.literals > 0))
        uses = uses[np.argsort(bodies.literals[uses])]
        firsts = np.append(0, np.bincount(bodies.literals[uses], minlength=self.program.atoms + 1).cumsum())
        return firsts, bodies.rule[uses], self.program.weights[uses].astype(np.int64)

    def _is_model(self, truth: Mask) -> bool:
        program = self.program
        true = truth.take(program.bodies.literals).nonzero()[0]
        applies = np.bincount(program.bodies.rule[true], program.weights[true], len(program.bounds)) >= program.bounds
        if (applies & ~program.choice & (self._true_heads(truth) == 0)).any():
            return False
        return not program.edges or _is_acyclic(program, truth)

    def _true_heads(self, truth: Mask) -> Ints:
        """For each rule, the number of true atoms in its head."""
        heads = self.program.heads
        return np.bincount(heads.rule[truth.take(heads.literals)], minlength=len(self.program.bounds))


def shown_in(program: GroundProgram, truth: Mask) -> str:
    """The terms that an answer set shows, one on each line."""
    holding = (truth.take(program.shown_if) | (program.shown_if == 0)).nonzero()[0].tolist()
    return b"\n".join(dict.fromkeys(map(program.shown_terms.__getitem__, holding))).decode()


def cost_of(program: GroundProgram, truth: Mask) -> dict[int, int]:
    """The cost of an answer set at each priority."""
    return {level: sum(weight for literal, weight in terms if truth[literal]) for level, terms in program.costs.items()}


def _members(starts: Ints, groups: Ints) -> Ints:
    """The indices of all the members of some groups, where group g runs from starts[g] up to starts[g + 1]."""
    ends = starts[groups + 1]
    lengths = ends - starts[groups]
    offsets = (ends - lengths.cumsum()).repeat(lengths)
    members: Ints = offsets + np.arange(len(offsets))
    return members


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
