"""The undirected graph whose tours are a problem's answers, one for one."""

from collections.abc import Iterator

import numpy as np

from solver.core.arrays import Ints
from solver.puzzles.graph.facts import terms_of, undirected
from solver.puzzles.graph.problem import Problem
from solver.tours.engines import TourEngines
from solver.tours.graph import Graph, Reduction, components


def reduced(problem: Problem) -> Reduction:
    return Reduction(graph_of(problem), lambda tour: tour[: len(problem.edges)], _legend(problem))


def graph_of(problem: Problem) -> Graph:
    """The problem's edges come first, in their own order."""
    plain = undirected(problem)
    hubs, closing = _closing(plain)
    ends = np.concatenate((plain.edges, closing))
    forced = np.concatenate((plain.fixed, np.isin(closing[:, 0], [*plain.given_ends, plain.size])))
    if (colours := _colours(plain.size + hubs, ends)) is not None:
        ends = np.where(colours[ends[:, :1]] > 0, ends, ends[:, ::-1])
    return Graph(
        size=plain.size + hubs,
        ends=ends,
        forced=forced,
        opposed=_opposed(problem),
        hubs=hubs,
        bipartite=colours is not None,
        hopeless=_is_unbalanced(problem),
    )


def _closing(problem: Problem) -> tuple[int, Ints]:
    """A path is closed into a tour by a hub, which meets each node that may be an end. Returns hubs and their edges.

    In a bipartite graph the colours of the ends are known. If they differ, each has a hub, and an edge joins those.
    """
    hub = problem.size
    doors = np.arange(hub) if problem.open_ends else np.array(problem.given_ends, int)
    edges = np.column_stack((doors, np.full_like(doors, hub))).astype(np.int32)
    if not problem.open_ends or (colours := _colours(problem.size, problem.edges)) is None:
        return 1 if problem.ends else 0, edges
    if problem.size == 1:
        return 1, edges.repeat(2, axis=0)
    if colours.sum():
        return 1, edges[colours == np.sign(colours.sum())]
    edges[colours < 0, 1] = hub + 1
    return 2, np.concatenate((edges, np.array([(hub, hub + 1)], np.int32)))


def _opposed(problem: Problem) -> Ints:
    """The pairs of arcs that lead there and back. SAT would otherwise meet them one by one."""
    if not problem.directed:
        return np.empty((0, 2), np.int32)
    tails, heads = problem.edges.astype(np.int64).T
    _, one, other = np.intersect1d(tails * problem.size + heads, heads * problem.size + tails, return_indices=True)
    return np.column_stack((one, other))[one < other]


def _is_unbalanced(problem: Problem) -> bool:
    """An answer alternates colours. No search could count its way to that in good time."""
    colours = _colours(problem.size, problem.edges)
    return colours is not None and bool(abs(2 * colours.sum() - colours[problem.given_ends].sum()) > problem.open_ends)


def _colours(size: int, edges: Ints) -> Ints | None:
    """1 for a dark node and -1 for a light one, if every edge can join one of each."""
    one, other = 2 * edges.T
    # Node 2n says that n is dark, and node 2n+1 that it is light. Those in one component are true together.
    dark, light = components(2 * size, np.append(one, one + 1), np.append(other + 1, other)).reshape(-1, 2).T
    return None if (dark == light).any() else np.where(dark < light, 1, -1)


def _legend(problem: Problem) -> Iterator[str]:
    yield "The variables of the graph's edges. Other variables are auxiliary."
    terms = terms_of(problem)
    for variable, (one, other) in enumerate(problem.edges.tolist(), 1):
        yield f"{variable} step({terms[one]},{terms[other]})"


ENGINES = TourEngines(reduced)
