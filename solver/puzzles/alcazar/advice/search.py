"""The two questions that the setter's commands put to the engines."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal

import numpy as np
from pysat.card import ITotalizer

from solver.core.arrays import Ints, Mask
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.puzzles.alcazar import SAT_FIRST
from solver.puzzles.alcazar.board import WALL, Board
from solver.puzzles.alcazar.check import check
from solver.puzzles.alcazar.engines import TRIAL_CONFLICTS
from solver.puzzles.alcazar.graph import BoardGraph, graph_of, steps_of
from solver.tours.cuts import Tours
from solver.tours.loops import flippable, free_squares

GUESSES = 8


def some_solutions(board: Board, number: Literal[1, 2]) -> list[Mask]:
    """The steps of up to `number` solutions, each one checked."""
    found = list(islice(_solutions(board), number))
    for steps in found:
        check(board, steps)
    return found


def _solutions(board: Board) -> Iterator[Mask]:
    """At least two solutions, if there are two. Whichever way is the quickest finds each."""
    graph, first = graph_of(board), None
    if graph.size <= SAT_FIRST:
        with Sat(budget=TRIAL_CONFLICTS) as sat, suppress(GaveUp):
            for first in Tours(graph, sat):
                yield steps_of(board, graph, first)
            return
    if first is None:
        from solver.tours.flow.search import find_tour

        if (first := find_tour(graph, Counter())) is None:
            return
        yield steps_of(board, graph, first)
    # Where the route passes itself side by side, another one can often do without one of those steps.
    squares = free_squares(graph, graph.forced)
    edges = squares[flippable(squares, first)].ravel()
    edges = edges[first[edges]]
    for gap in graph.gaps[edges[:: len(edges) // GUESSES + 1]].tolist():
        yield from islice(_solutions(board.with_gaps([gap], WALL)), 1)
    with Sat() as sat:
        tours = Tours(graph, sat)
        tours.exclude(first)
        sat.prefer(first)
        yield from (steps_of(board, graph, tour) for tour in tours)


def smallest_sets(graph: BoardGraph, edges: Ints, when_used: bool) -> Iterator[tuple[Ints, Mask]]:
    """Some edges cost something: when they are used, or else when they are not. The graph must have a tour.

    Yields each smallest set of them that a tour gets by with paying for, and such a tour.
    """
    literals: list[int] = ((edges + 1) * (1 if when_used else -1)).tolist()
    pinned = np.zeros(len(graph.ends), bool)
    pinned[edges] = True
    with Sat() as sat:
        tours = Tours(graph, sat)
        if (tour := tours.find([-literal for literal in literals], pinned)) is not None:
            yield edges[:0], tour
            return
        with ITotalizer(literals, 1, tours.formula.variables) as counter:
            sat.add(counter.cnf.clauses)
            for most in range(1, len(edges) + 1):
                if most > 1:
                    known = len(counter.cnf.clauses)
                    counter.increase(most)
                    sat.add(counter.cnf.clauses[known:])
                bound = [-counter.rhs[most]] if most < len(edges) else []
                found = False
                while (tour := tours.find(bound, pinned)) is not None:
                    paid, found = np.flatnonzero(tour[edges] == when_used), True
                    yield edges[paid], tour
                    sat.add([[-literals[index] for index in paid]])
                if found:
                    return
