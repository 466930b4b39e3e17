"""The fewest walls that leave a setter's sketch one solution."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from pysat.card import ITotalizer

from solver.core.arrays import Ints, Mask
from solver.core.recipe import Recipe
from solver.core.shrink import shrink
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.puzzles.alcazar.board import PASSAGE, ArrayBoard
from solver.puzzles.alcazar.graph import NOWHERE, BoardGraph, graph_of
from solver.puzzles.alcazar.walls import BACK_END, images, pairs, thinned, tour_with, with_lone_route
from solver.tours.cuts import Tours
from solver.tours.graph import components_by
from solver.tours.search import tours_of
from solver.tours.subtours import trace

# The effort is counted in conflicts and not in seconds, so that a seed gives the same board on every machine.
MOST_CELLS_OF_A_SMALL_SKETCH = 72
CONFLICTS_IF_SMALL = 3_000_000
CONFLICTS_TIMES_CELLS = 10_000_000  # a larger sketch gets this number divided by its cells, as each conflict costs more

LARGEST_COUNTER = 200_000  # the number of walls that could stand, times the number that may
MOST_EDGES_OF_A_COPIED_SWAP = 14  # a larger swap is learnt only where it was found, and not all over the board

Link = tuple[int, int]


class Walling(NamedTuple):
    """Some walls to add, as the numbers of their gaps, and the one route that they leave."""

    walls: list[int]
    route: Mask


def wallings(sketch: ArrayBoard, recipe: Recipe) -> Iterator[Walling]:
    """Ways to leave a sketch one solution, with ever fewer walls. Raises GaveUp unless the last has the fewest."""
    most = sketch.plan.size
    if first := _greedy(sketch, recipe):
        yield first
        most = len(first.walls) - 1
    if most > 0:  # if one wall is left, it is not spare, and so no fewer will do
        effort = (
            CONFLICTS_IF_SMALL if sketch.size <= MOST_CELLS_OF_A_SMALL_SKETCH else CONFLICTS_TIMES_CELLS // sketch.size
        )
        yield from ever_fewer(sketch, recipe.symmetry, most, recipe.seed, effort)


def _greedy(sketch: ArrayBoard, recipe: Recipe) -> Walling | None:
    """A first answer, found quickly at any size. None of its walls is spare, but other walls may be fewer."""
    random, graph, bare = RandomState(recipe.seed), graph_of(sketch), sketch.with_drawn(False)
    solved: ArrayBoard | None = sketch.with_drawn(graph.drawn(next(tours_of(graph, recipe.seed))))
    if solved and recipe.symmetry:
        solved = None if sketch.drawn.any() else with_lone_route(solved, recipe.symmetry, random)
    if solved is None:
        return None
    walled = thinned(bare, solved, recipe.symmetry, random)
    return Walling(np.flatnonzero(walled.plan != bare.plan).tolist(), solved.drawn)


def ever_fewer(sketch: ArrayBoard, symmetry: str | None, most: int, seed: int, budget: int) -> Iterator[Walling]:
    """Answers with `most` walls or fewer, each with fewer than the last. Raises GaveUp if there may be more.

    One SAT solver proposes a route and some walls off it. Another looks for a rival route. Each rival teaches the
    first a swap: any route that allows the swap needs a wall in its way. A proposal with no rival is an answer. When
    nothing is left to propose, the last answer is proved the smallest.

    What is drawn on the sketch is asked of the route, but not of its rivals.
    """
    graph = graph_of(sketch)
    passages = np.flatnonzero(graph.is_passage)
    bound = min(most, len(passages), LARGEST_COUNTER // max(len(passages), 1))
    every = np.ones(len(graph.ends), bool)  # merging subtours would break the clauses that are added here
    with Sat(budget=budget) as proposer, Sat(BACK_END, budget) as opponent:
        routes, rivals = Tours(graph, proposer, seed), Tours(graph_of(sketch.with_drawn(False)), opponent)
        wall = {edge: routes.formula.new() for edge in passages.tolist()}
        proposer.add([[-variable, -edge - 1] for edge, variable in wall.items()])
        for first, *others in pairs(passages, images(graph, symmetry)):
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
                yield Walling(graph.gaps[walls].tolist(), graph.drawn(route))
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


class Swap(NamedTuple):
    """A tour with the edges `kept` and `old`, and none of `new`, stays a tour if it trades `old` for `new`."""

    kept: list[int]
    old: list[int]
    new: list[int]


def swaps(graph: BoardGraph, tour: Mask, rival: Mask) -> list[Swap]:
    """Swaps that apply to a tour. The rival may differ from it in several places, of which one or two suffice."""
    order = trace(graph, tour).order.tolist()
    differing = np.flatnonzero(tour != rival).tolist()
    places = _places(graph, tour != rival)
    for choices in places, [one + other for one, other in combinations(places, 2)], [differing]:
        if found := [swap for edges in choices if (swap := _swap(graph, tour, order, edges))]:
            return found
    raise AssertionError("the rival is no tour")


def _places(graph: BoardGraph, edges: Mask) -> list[list[int]]:
    """The edges in groups that share no node."""
    place = components_by(graph, edges)[graph.ends[:, 0]]
    return sorted((np.flatnonzero(edges & (place == each)).tolist() for each in set(place[edges])), key=max)


def _swap(graph: BoardGraph, tour: Mask, order: list[int], edges: list[int]) -> Swap | None:
    """The swap of some edges, with as little of the tour kept as it needs; None if it would break the tour up."""
    old, new = [edge for edge in edges if tour[edge]], [edge for edge in edges if not tour[edge]]
    before, after = graph.ends[old].tolist(), graph.ends[new].tolist()
    place = {node: index for index, node in enumerate(order)}
    cuts = sorted(place[a] if order[place[b] - 1] == a else place[b] for a, b in before)
    twice = order + order
    stretches = [twice[start + 1 : end + 1] for start, end in zip(cuts, [*cuts[1:], cuts[0] + len(order)], strict=True)]
    _, *kept = sorted((stretch for stretch in stretches if len(stretch) > 1), key=len, reverse=True) or [[]]

    def alike(stretches: list[list[int]]) -> bool:
        links = [(stretch[0], stretch[-1]) for stretch in stretches]
        return _pairing([*links, *before]) == _pairing([*links, *after])

    if not alike(kept):
        return None
    kept = shrink(kept, alike, chunk=1)
    inner = np.zeros(graph.size, bool)
    inner[[node for stretch in kept for node in stretch]] = True
    along = tour & inner[graph.ends].all(axis=1)
    along[old] = False
    return Swap(np.flatnonzero(along).tolist(), old, new)


def _pairing(links: Iterable[Link]) -> dict[int, int] | None:
    """Which ends are joined by the paths that some links form; None if they close a subtour."""
    far: dict[int, int] = {}
    for a, b in links:
        tip, other_tip = far.pop(a, a), far.pop(b, b)
        if tip == b:
            return None
        far[tip], far[other_tip] = other_tip, tip
    return far


def copies(board: ArrayBoard, graph: BoardGraph, swap: Swap) -> Iterator[Swap]:
    """The swap and its reverse. A small one also comes turned and moved to wherever it fits on the board."""
    gaps = graph.gaps[[*swap.kept, *swap.old, *swap.new]]
    movable = len(gaps) <= MOST_EDGES_OF_A_COPIED_SWAP and (board.plan.flat[gaps] == PASSAGE).all()
    first, second = len(swap.kept), len(swap.kept) + len(swap.old)
    for edges in _moved(graph.edge_at, gaps) if movable else [[*swap.kept, *swap.old, *swap.new]]:
        yield Swap(edges[:first], edges[first:second], edges[second:])
        yield Swap(edges[:first], edges[second:], edges[first:second])


def _moved(edge_at: Ints, gaps: Ints) -> Iterator[list[int]]:
    """The edges at some gaps, for each way to turn, mirror and shift the gaps that keeps them all on edges."""
    height, width = edge_at.shape
    rows, columns = np.divmod(gaps, width)
    for ys, xs in (rows, columns), (columns, rows):
        for y, x in (ys, xs), (-ys, xs), (ys, -xs), (-ys, -xs):
            y, x = y - y.min() // 2 * 2, x - x.min() // 2 * 2  # an even shift keeps gaps on gaps
            down, right = np.arange(0, height - y.max(), 2), np.arange(0, width - x.max(), 2)
            found = edge_at[down[:, None, None] + y, right[:, None] + x].reshape(-1, len(gaps))
            yield from found[(found != NOWHERE).all(axis=1)].tolist()
