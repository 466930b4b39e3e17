"""The graph whose tours are a problem's answers. A path is closed into a tour by one more node, joined to its ends."""

import numpy as np

from solver.core.arrays import Mask
from solver.puzzles.graph.problem import Problem
from solver.tours.graph import Graph


def graph_of(problem: Problem) -> Graph:
    """The problem's edges come first, in their own order."""
    closing = np.array([(end, problem.size) for end in problem.ends or ()], np.int32).reshape(-1, 2)
    hubs = 1 if problem.ends else 0
    ends = np.concatenate((problem.edges, closing))
    forced = np.concatenate((problem.fixed, np.ones(len(closing), bool)))
    size = problem.size + hubs
    dark = _colours(Graph(size=problem.size, ends=problem.edges, forced=problem.fixed))
    if dark is None:
        return Graph(size=size, ends=ends, forced=forced, hubs=hubs)

    # An answer alternates colours. No search could count its way to that in good time.
    sign = np.where(dark, 1, -1)
    hopeless = bool(2 * sign.sum() != sign[closing[:, 0]].sum())
    if problem.ends and dark[problem.ends[0]] != dark[problem.ends[1]]:  # the closing node makes an odd cycle
        return Graph(size=size, ends=ends, forced=forced, hubs=hubs, hopeless=hopeless)
    ends = np.where(dark[ends[:, :1]], ends, ends[:, ::-1])
    return Graph(size=size, ends=ends, forced=forced, hubs=hubs, hopeless=hopeless, bipartite=True)


def _colours(graph: Graph) -> Mask | None:
    """Which nodes are dark, if every edge can join a dark node and a light one."""
    start, _, other = (array.data for array in graph.incidence)
    dark: dict[int, bool] = {}
    for root in range(graph.size):
        reached = [] if root in dark else [root]
        dark.setdefault(root, True)
        for node in reached:
            for far in other[start[node] : start[node + 1]]:
                if far not in dark:
                    dark[far] = not dark[node]
                    reached.append(far)
                elif dark[far] == dark[node]:
                    return None
    return np.array([dark[node] for node in range(graph.size)])
