"""The fewest walls that leave a board one solution.

One SAT solver proposes a route and some walls off it. Another looks for a rival route. Each rival teaches the first
a swap (swaps.py): any route that allows the swap needs a wall in its way. A proposal with no rival is an answer, and
the next must have fewer walls. When nothing is left to propose, the last answer is proved the smallest.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pysat.card import ITotalizer

from solver.core.arrays import Mask
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.puzzles.alcazar.board import PASSAGE, ArrayBoard
from solver.puzzles.alcazar.graph import graph_of
from solver.puzzles.alcazar.setting.rivals import BACK_END, tour_with
from solver.puzzles.alcazar.setting.swaps import copies, swaps
from solver.puzzles.alcazar.setting.symmetry import images, pairs
from solver.tours.cuts import Tours

COUNTER_SIZE = 200_000  # walls that could stand, times walls that do


class Walling(NamedTuple):
    walls: list[int]  # gaps
    route: Mask


def ever_fewer(sketch: ArrayBoard, symmetry: str | None, most: int, seed: int, budget: int) -> Iterator[Walling]:
    """Answers with `most` walls or fewer, each with fewer than the last. Raises GaveUp if there may be more.

    What is drawn on the sketch is asked of the route, but not of its rivals.
    """
    graph = graph_of(sketch)
    passages = np.flatnonzero(sketch.plan.flat[graph.gaps] == PASSAGE)
    bound = min(most, len(passages), COUNTER_SIZE // max(len(passages), 1))
    every = np.ones(len(graph.ends), bool)  # merging loops would break the clauses that are added here
    with Sat(budget=budget) as proposer, Sat(BACK_END, budget) as opponent:
        routes, rivals = Tours(graph, proposer), Tours(graph_of(sketch.with_drawn(False)), opponent)
        proposer.vary(seed, len(graph.ends))
        wall = {edge: routes.formula.new() for edge in passages.tolist()}
        proposer.add([[-variable, -edge - 1] for edge, variable in wall.items()])
        for first, *others in pairs(passages, images(sketch, graph, symmetry)):
            proposer.add([[sign * wall[first], -sign * wall[other]] for other in others for sign in (1, -1)])
        with ITotalizer(list(wall.values()), bound, routes.formula.variables) as counter:
            proposer.add(counter.cnf.clauses)
            more_than = list(counter.rhs)
        proposer.add([[-variable] for variable in more_than[bound : bound + 1]])
        learnt: set[frozenset[int]] = set()
        while (route := routes.find(pinned=every)) is not None:
            values = proposer.model(routes.formula.variables)
            walls = [edge for edge, variable in wall.items() if values[variable - 1]]
            opponent.prefer(route)  # the nearer the rival, the more it teaches
            if (rival := tour_with(rivals, -1 - np.flatnonzero(route), np.array(walls, int), every)) is None:
                yield Walling(graph.gaps[walls].tolist(), sketch.mask(graph.gaps[route]))
                if not walls:
                    return
                most = bound
                proposer.add([[-more_than[len(walls) - 1]]])
                continue
            for kept, old, new in (copy for swap in swaps(graph, route, rival) for copy in copies(sketch, graph, swap)):
                hindrances = [edge + 1 for edge in new] + [wall[edge] for edge in new if edge in wall]
                if (clause := frozenset([-edge - 1 for edge in kept + old] + hindrances)) not in learnt:
                    learnt.add(clause)
                    proposer.add([sorted(clause)])
    if bound < min(most, len(passages)):
        raise GaveUp
