"""The engine for huge boards, which docs/flow.md explains.

It goes from a 2-factor to a tour by the cheapest step that still helps, and at last by searching the whole board.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random

import numpy as np

from solver.core import progress
from solver.core.arrays import Mask
from solver.core.job import Job
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.tours.cuts import Tours
from solver.tours.flow.joining import LEAST_NODES_FOR_SCIPY, Joiner
from solver.tours.flow.parity import BACK_END, Itinerary, Refuted, Rooms, first_factor, fix, force_bottlenecks
from solver.tours.graph import Graph, Reduction

FIRST_WINDOW_NODES = 100
WINDOW_GROWTH = 3  # Each round's windows have this many times more nodes.
USUAL_SHARE_LEFT = 1 / 3  # If more of the subtours outlast the first flips, the doorways are likely to be at fault.
NODES_PER_SUBTOUR = 50_000  # Each subtour that is left makes it worth reasoning at once about this many nodes.
WINDOW_NODE_COST = 100  # One node of a window costs about as much as reasoning about this many of the board.
MOST_NODES_FOR_TRIAL = 30_000  # A board of up to this size gets a short search as a whole.
TRIAL_CONFLICTS_PER_NODE = 10  # That search gets this many conflicts for each node of a window.
MOST_IDLE_PLANS = 12  # Planning ends when this many plans in a row leave no fewer subtours than the best.
ROOM_REACH_NODES = 300  # Within a room, a search for a cycle visits this many nodes.


def tours(reduced: Reduction, job: Job) -> Iterator[Mask]:
    """Yield a tour, if there is one. This engine finds no second."""
    job.monitor.built()
    tally: Counter[str] = Counter()
    tour = find_tour(reduced.graph, tally, job.options.seed or 0)
    job.monitor.measured({"variables": len(reduced.graph.ends), **tally})
    if tour is not None:
        yield tour


def find_tour(graph: Graph, tally: Counter[str], seed: int = 0, window: int = FIRST_WINDOW_NODES) -> Mask | None:
    """Return a tour, or None if there is provably none. `tally` counts the steps that were taken."""
    joiner = join_subtours(graph, tally, seed, window)
    return finish(joiner) if joiner else None


def join_subtours(graph: Graph, tally: Counter[str], seed: int, window: int = FIRST_WINDOW_NODES) -> Joiner | None:
    """Take all the steps whose work has a bound. They may leave subtours. Return None if there is provably no tour."""
    assert graph.bipartite
    progress.report("covering the board with loops")
    try:
        used, free = first_factor(graph, seed)
        if graph.size > LEAST_NODES_FOR_SCIPY:
            fix(graph, used, free)
        return _widen(Joiner(graph, used, free, tally, Random(seed)), window)
    except Refuted as step:
        tally[f"refuted {step}"] += 1
        return None


def finish(joiner: Joiner) -> Mask | None:
    """Search the whole board if any subtours are left. Return the tour, or None if there is none."""
    try:
        if joiner.strays:
            _search_whole(joiner)
    except Refuted as step:
        joiner.tally[f"refuted {step}"] += 1
        return None
    return joiner.used


def _widen(joiner: Joiner, window: int) -> Joiner:
    """Join subtours in ever larger windows, and reason about the whole board when that is likely to pay."""
    nodes, at_first, size = joiner.graph.size, joiner.strays, window
    if joiner.strays:
        joiner.reroute(size, bold=False)
    reasoned = False
    due = joiner.strays > max(USUAL_SHARE_LEFT * at_first, nodes / NODES_PER_SUBTOUR)
    while joiner.strays and size < nodes // 2:
        if due and not reasoned:
            joiner, reasoned = _reason(joiner), True
            if joiner.strays and nodes <= MOST_NODES_FOR_TRIAL:
                with suppress(GaveUp):
                    _search_whole(joiner, budget=TRIAL_CONFLICTS_PER_NODE * size)
            continue
        joiner.tally["rounds"] += 1
        if size > window:
            joiner.solve_windows(size)
        joiner.wander(size)
        size *= WINDOW_GROWTH
        due = joiner.strays * size * WINDOW_NODE_COST > nodes
    if joiner.strays:
        fix(joiner.graph, joiner.used, joiner.free)
        joiner = _reason(joiner)
    return joiner


def _reason(joiner: Joiner) -> Joiner:
    """Force the bottlenecks, and then plan the way from room to room."""
    graph, used, free = joiner.graph, joiner.used, joiner.free
    force_bottlenecks(graph, used, free)
    joiner = Joiner(graph, used, free, joiner.tally, joiner.random)
    if joiner.strays and (rooms := Rooms(graph, used | free)).worth_planning:
        with Sat(BACK_END, budget=rooms.budget) as sat, suppress(GaveUp):
            _follow_plans(joiner, Itinerary(rooms, sat, used, free))
    return joiner


def _follow_plans(joiner: Joiner, itinerary: Itinerary) -> None:
    fewest, idle = joiner.graph.size, 0
    while idle < MOST_IDLE_PLANS and itinerary.plan():
        joiner.tally["plans"] += 1
        idle += 1
        if (used := itinerary.follow(joiner.used)) is None:
            continue
        joiner.used[:] = used
        joiner.merge()
        for bold in True, False:
            if joiner.strays:
                joiner.reroute(ROOM_REACH_NODES, bold, itinerary.indoors)
        if not joiner.strays or not itinerary.avoid_meetings(joiner.subtours.label):
            return
        if joiner.strays < fewest:
            fewest, idle = joiner.strays, 0


def _search_whole(joiner: Joiner, budget: int | None = None) -> None:
    joiner.tally["whole board"] += 1
    progress.report("searching the whole board")
    with Sat(budget=budget) as sat:
        tours = Tours(joiner.graph, sat)
        fixed = np.flatnonzero(~joiner.free)
        sat.add(np.where(joiner.used[fixed], fixed + 1, -fixed - 1)[:, None].tolist())
        sat.prefer(joiner.used)
        if (tour := tours.find()) is None:
            raise Refuted("by search")
    joiner.used[:], joiner.strays = tour, 0
