"""Checks an answer set against the ground program, by the definition. It shares no logic with any solver.

A set of atoms is an answer set if it is the least model of the program's reduct, and breaks no rule.
`truth` has a value for each literal: a negative one counts from the end.
"""

from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter
from itertools import compress

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.aspif import FREE, TRUE, GroundProgram


def checked(program: GroundProgram, is_true: Callable[[int], bool]) -> tuple[Mask, bool]:
    """The truth of a solver's model, and whether that is surely an answer set.

    The solver is asked only for the atoms that the reduct depends on, and the others are derived. With a head cycle or
    a theory atom an answer set may fail too, and needs another check.
    """
    heads, bodies = program.heads, program.bodies
    given = [atom for atom, value in program.externals.items() if value in (FREE, TRUE)]
    chooses = program.choice | (np.diff(heads.starts) > 1)
    is_guessed = np.zeros(program.atoms + 1, bool)
    for atoms in heads.literals[chooses[heads.rule]], -bodies.literals[bodies.literals < 0], given:
        is_guessed[atoms] = True
    guess = _asked(is_guessed, is_true)

    derived = _least_model(program, guess | ~is_guessed, given)
    truth = _with_negations(derived)
    holds = all(truth[atom] for atom in given if program.externals[atom] == TRUE)
    if holds and np.array_equal(derived & is_guessed, guess) and _is_model(program, truth):
        return truth, True
    return _with_negations(_asked(np.arange(program.atoms + 1) > 0, is_true)), False


def shown_in(program: GroundProgram, truth: Mask) -> str:
    """One atom a line."""
    holding = (truth[program.shown_if] | (program.shown_if == 0)).tolist()
    return b"\n".join(dict.fromkeys(compress(program.shown_terms, holding))).decode()


def cost_of(program: GroundProgram, truth: Mask) -> dict[int, int]:
    """By priority."""
    return {level: sum(weight for literal, weight in terms if truth[literal]) for level, terms in program.costs.items()}


def _asked(wanted: Mask, is_true: Callable[[int], bool]) -> Mask:
    values = np.zeros_like(wanted)
    values[wanted] = list(map(is_true, np.flatnonzero(wanted).tolist()))
    return values


def _with_negations(atoms: Mask) -> Mask:
    return np.concatenate((atoms, ~atoms[:0:-1]))


def _least_model(program: GroundProgram, possible: Mask, given: list[int]) -> Mask:
    """`not a` holds unless the atom is possible, and no other atom can be derived."""
    heads, bodies, truth = program.heads, program.bodies, _with_negations(possible)
    # A disjunction derives one of its atoms only while the others are false.
    true_heads = _true_heads(program, truth)
    rules = np.where(program.choice, true_heads > 0, true_heads == 1)
    lacking = program.bounds - _sums(program, truth[bodies.literals] & (bodies.literals < 0))

    needed = np.flatnonzero(rules[bodies.rule] & (bodies.literals > 0))
    needed = needed[np.argsort(bodies.literals[needed])]
    first_needed = np.append(0, np.bincount(bodies.literals[needed], minlength=len(possible)).cumsum())

    derived = np.zeros_like(possible)
    derived[heads.literals[(rules & (lacking <= 0))[heads.rule]]] = derived[given] = True
    derived &= possible
    fresh = np.flatnonzero(derived & (np.diff(first_needed) > 0)).tolist()

    # A derivation may be as deep as the program is long, so this goes atom by atom. Views index faster than arrays.
    firsts, users, weights = first_needed.data, bodies.rule[needed].data, program.weights[needed].data
    left, starts, atoms, is_open = lacking.data, heads.starts.data, heads.literals.data, (possible & ~derived).data
    for atom in fresh:  # which grows
        for place in range(firsts[atom], firsts[atom + 1]):
            rule = users[place]
            left[rule] -= weights[place]
            if left[rule] <= 0:
                for head in atoms[starts[rule] : starts[rule + 1]]:
                    if is_open[head]:
                        is_open[head] = False
                        fresh.append(head)
    derived[fresh] = True
    return derived


def _is_model(program: GroundProgram, truth: Mask) -> bool:
    applies = _sums(program, truth[program.bodies.literals]) >= program.bounds
    if (applies & ~program.choice & (_true_heads(program, truth) == 0)).any():
        return False
    graph: TopologicalSorter[int] = TopologicalSorter()
    for tail, head, condition in program.edges:
        if truth[condition].all():
            graph.add(head, tail)
    try:
        graph.prepare()
    except CycleError:
        return False
    return True


def _true_heads(program: GroundProgram, truth: Mask) -> Ints:
    return np.bincount(program.heads.rule[truth[program.heads.literals]], minlength=len(program.bounds))


def _sums(program: GroundProgram, counted: Mask) -> Ints:
    """For each rule, the weight of some literals of its body."""
    sums = np.bincount(program.bodies.rule[counted], program.weights[counted], len(program.bounds))
    return sums.astype(np.int64)
