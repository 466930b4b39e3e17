"""Checks an answer set against the ground program, by the definition. It shares no logic with any solver.

A set of atoms is an answer set if it breaks no rule, and is the least model of the program's reduct.
`truth` has a value for each literal: a negative one counts from the end.
"""

from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter
from itertools import compress

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.aspif import FREE, TRUE, GroundProgram


def truth_of(program: GroundProgram, is_true: Callable[[int], bool]) -> Mask:
    """Facts are most of the atoms of many programs, and need not be asked for."""
    heads = program.heads
    is_fact = ~program.choice & (program.bounds <= 0) & (np.diff(heads.starts) == 1)
    atoms = np.zeros(program.atoms + 1, bool)
    atoms[heads.literals[is_fact[heads.rule]]] = True
    others = np.flatnonzero(~atoms)[1:]
    atoms[others] = np.fromiter(map(is_true, others.tolist()), bool, len(others))
    return np.concatenate((atoms, ~atoms[:0:-1]))


def is_stable(program: GroundProgram, truth: Mask) -> bool:
    """True is certain. With a head cycle or a theory atom, an answer set may fail too, and needs another check."""
    heads, bodies = program.heads, program.bodies
    applies = _sums(program, truth[bodies.literals]) >= program.bounds
    true_heads = np.bincount(heads.rule[truth[heads.literals]], minlength=len(applies))
    if (applies & ~program.choice & (true_heads == 0)).any() or _has_cycle(program, truth):
        return False
    given = [atom for atom, value in program.externals.items() if value in (FREE, TRUE)]
    if not all(truth[atom] for atom in given if program.externals[atom] == TRUE):
        return False
    # A disjunction derives one of its atoms only while the others are false.
    derived = _least_model(program, truth, applies & np.where(program.choice, true_heads > 0, true_heads == 1), given)
    return bool(np.array_equal(derived[1:], truth[1 : program.atoms + 1]))


def shown_in(program: GroundProgram, truth: Mask) -> str:
    """One atom a line."""
    holding = (truth[program.shown_if] | (program.shown_if == 0)).tolist()
    return b"\n".join(dict.fromkeys(compress(program.shown_terms, holding))).decode()


def cost_of(program: GroundProgram, truth: Mask) -> dict[int, int]:
    """By priority."""
    return {level: sum(weight for literal, weight in terms if truth[literal]) for level, terms in program.costs.items()}


def _sums(program: GroundProgram, counted: Mask) -> Ints:
    """For each rule, the weight of some literals of its body."""
    sums = np.bincount(program.bodies.rule[counted], program.weights[counted], len(program.bounds))
    return sums.astype(np.int64)


def _least_model(program: GroundProgram, truth: Mask, rules: Mask, given: list[int]) -> Mask:
    """Of some rules, in which `not a` is settled by the truth, and that can derive true atoms only."""
    heads, bodies = program.heads, program.bodies
    lacking = program.bounds - _sums(program, truth[bodies.literals] & (bodies.literals < 0))
    needed = np.flatnonzero(rules[bodies.rule] & (bodies.literals > 0) & truth[bodies.literals])
    needed = needed[np.argsort(bodies.literals[needed], kind="stable")]
    first_needed = np.searchsorted(bodies.literals[needed], np.arange(program.atoms + 2))

    derived = np.zeros(program.atoms + 1, bool)
    fresh = np.append(
        heads.literals[_ranges(heads.starts, np.flatnonzero(rules & (lacking <= 0)))], np.array(given, int)
    )
    while len(fresh := np.unique(fresh[truth[fresh] & ~derived[fresh]])):
        derived[fresh] = True
        met = needed[_ranges(first_needed, fresh)]
        users = bodies.rule[met]
        np.subtract.at(lacking, users, program.weights[met])
        fresh = heads.literals[_ranges(heads.starts, users[lacking[users] <= 0])]
    return derived


def _ranges(starts: Ints, chosen: Ints) -> Ints:
    """All the places of some of the lists that begin at `starts`."""
    lengths = starts[chosen + 1] - starts[chosen]
    return np.repeat(starts[chosen + 1] - lengths.cumsum(), lengths) + np.arange(lengths.sum())


def _has_cycle(program: GroundProgram, truth: Mask) -> bool:
    graph: TopologicalSorter[int] = TopologicalSorter()
    for tail, head, condition in program.edges:
        if truth[condition].all():
            graph.add(head, tail)
    try:
        graph.prepare()
    except CycleError:
        return True
    return False
