"""Two edges at every node is a flow problem: find a 2-factor, or a region that shows there is none.

The *residual graph* leads from dark to light along unused edges, and back along used ones that are not
forced. Flipping a path of it adds an edge at both ends; flipping a cycle turns one 2-factor into another.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import NONE, Graph, degrees, one_of_each, slots_of

LONGEST_CHAIN = 200  # Propagation follows this many conclusions in a row. The flow finds the rest at less cost.

GREEDY_ROUNDS = 6
UNUSED, USED, LOCKED = range(3)


class Backbone(NamedTuple):
    """What is known of the edges that all tours agree on."""

    certain: Mask  # Every tour uses these edges.
    free: Mask  # These edges are still open, and no tour uses the rest.


def settle(graph: Graph, known: Backbone | None = None) -> Backbone | None:
    """Draw the plain conclusions from two edges at every node. Return None if some node cannot have them."""
    if graph.plainly_has_no_tour:
        return None
    certain, free = map(np.copy, known or (graph.forced, ~graph.forced))
    need = 2 - degrees(graph, certain)
    # How many of a node's free edges must stay unused.
    spare = (degrees(graph, certain | free) if known else graph.degree) - 2
    scratch = np.empty(max(graph.size, len(free)), np.intp)
    nodes: Ints = np.flatnonzero((need <= 0) | (spare == 0))
    for _ in range(LONGEST_CHAIN):
        if not len(nodes) or need[nodes].min() < 0 or spare[nodes].min() < 0:
            break
        slots, owner = slots_of(graph, nodes)
        edges = graph.incidence[1][slots]
        news = np.flatnonzero(free[edges] & one_of_each(edges, scratch))
        edges, taken = edges[news], need[nodes[owner[news]]] > 0
        free[edges], certain[edges] = False, taken
        ends = graph.ends.take(edges, axis=0)
        np.subtract.at(need, ends[taken].ravel(), 1)
        np.subtract.at(spare, ends[~taken].ravel(), 1)
        nodes = ends.ravel()
        nodes = nodes[((need[nodes] <= 0) | (spare[nodes] <= 0)) & one_of_each(nodes, scratch)]
    return Backbone(certain, free) if min(need.min(), spare.min()) >= 0 else None


class Factor(NamedTuple):
    """A 2-factor, or else the reason why there is none."""

    used: Mask
    # If there is no 2-factor: nodes whose dark ones, or light ones, need more edges than the rest can take.
    crowded: Mask | None


def find_factor(graph: Graph, seed: int = 0, known: Backbone | None = None) -> Factor:
    certain, free = known or (graph.forced, ~graph.forced)
    used = certain.copy()
    need = 2 - degrees(graph, used)
    if (hopeless := (need < 0) | (graph.degree < 2)).any():
        return Factor(used, hopeless)
    _start_greedily(graph, used, free, need, seed)
    return Factor(used, mend(graph, used, free))


def steer(graph: Graph, used: Mask, free: Mask, banned: Mask) -> None:
    """Change a 2-factor so that it does without the banned edges, or without as many as it can."""
    banned = banned & free
    used &= ~banned
    if mend(graph, used, free & ~banned) is not None:
        mend(graph, used, free)


def refit(graph: Graph, used: Mask, known: Backbone) -> Mask | None:
    """Change a 2-factor to agree with what is known. Returns the crowded nodes if that fails."""
    used[:] = known.certain | (used & known.free)
    overfull = degrees(graph, used) > 2
    used &= ~(overfull[graph.ends].any(axis=1) & known.free)
    overfull = degrees(graph, used) > 2
    return overfull if overfull.any() else mend(graph, used, known.free)


def states(used: Mask, free: Mask) -> Ints:
    """The state of each edge, which is UNUSED, USED or LOCKED."""
    return np.where(free, used.view(np.uint8), np.uint8(LOCKED))


def mend(graph: Graph, used: Mask, free: Mask) -> Mask | None:
    """Give the nodes the edges that they lack, by changing free edges. Returns the crowded nodes if that fails."""
    need, state = 2 - degrees(graph, used), states(used, free)
    lacking = np.flatnonzero(need)
    side = np.zeros(graph.size, bool)
    side[graph.ends[:, 0].compress(free)] = True  # A locked edge of an excerpt may join nodes of one colour.
    while len(lacking):
        side = ~side  # Searching from each colour in turn keeps the trees from blocking each other.
        roots = lacking[side[lacking]]
        forest = _grow(graph, state, need > 0, roots)
        served = forest.sinks != NONE
        if len(roots) and not served.any():
            return ~forest.unseen
        nodes = forest.sinks[served]
        need[nodes] -= 1
        need[roots[served]] -= 1
        while len(nodes := nodes[forest.entry[nodes] != NONE]):
            edges = forest.entry[nodes]
            state[edges] = used[edges] = ~used[edges]
            nodes = graph.ends[edges, 0] + graph.ends[edges, 1] - nodes
        lacking = lacking[need[lacking] > 0]
    return None


class _Forest(NamedTuple):
    sinks: Ints  # Each root has a node of the other colour that lacks an edge too, or NONE.
    entry: Ints  # This is the edge by which each node was reached.
    unseen: Mask


def _grow(graph: Graph, state: Ints, is_lacking: Mask, roots: Ints) -> _Forest:
    """Search the residual graph from all the roots at once. Each tree stops at its first sink."""
    _, edge, other = graph.incidence
    sinks, entry, unseen = np.full(len(roots), NONE), np.empty(graph.size, np.int32), np.ones(graph.size, bool)
    entry[roots], unseen[roots] = NONE, False
    nodes, tree, wanted = roots, np.arange(len(roots)), UNUSED
    while len(nodes):
        slots, owner = slots_of(graph, nodes)
        edges, nodes = edge.take(slots), other.take(slots).astype(np.intp)
        steps = ((state.take(edges) == wanted) & unseen.take(nodes)).nonzero()[0]
        steps = steps[one_of_each(nodes[steps], entry)]
        nodes, tree = nodes[steps], tree[owner[steps]]
        entry[nodes], unseen[nodes] = edges[steps], False
        if wanted == UNUSED and len(found := is_lacking.take(nodes).nonzero()[0]):
            sinks[tree[found]] = nodes[found]
            growing = sinks[tree] == NONE
            nodes, tree = nodes[growing], tree[growing]
        wanted = USED if wanted == UNUSED else UNUSED
    return _Forest(sinks, entry, unseen)


def _start_greedily(graph: Graph, used: Mask, free: Mask, need: Ints, seed: int) -> None:
    dark, light = graph.ends.T.astype(np.intp, order="C")
    # Scattering the edges spreads the nodes that stay unserved, so that later paths are short.
    candidates = np.argsort(np.frombuffer(Random(seed).randbytes(len(used)), np.uint8) % 8, kind="stable")
    winner = np.empty(graph.size, np.int32)
    for _ in range(GREEDY_ROUNDS):
        wanting = need > 0
        chosen = candidates = candidates.compress((wanting[dark] & wanting[light] & free & ~used)[candidates])
        # Both colours choose at once. If one went first, edges would lean one way, which only long paths can undo.
        chosen = chosen.compress(one_of_each(dark[chosen], winner) & one_of_each(light[chosen], winner))
        used[chosen] = True
        need[dark[chosen]] -= 1
        need[light[chosen]] -= 1


def changeable(graph: Graph, used: Mask, free: Mask) -> Mask:
    """The free edges that some 2-factors use and others do not: those on a cycle of the residual graph."""
    from scipy.sparse import csgraph, csr_array  # Only a large or stubborn board repays loading it.

    dark, light = graph.ends.compress(free, axis=0).T
    tail, head = np.where(used[free], (light, dark), (dark, light))
    arcs = csr_array((np.ones(len(tail)), (tail, head)), (graph.size, graph.size))
    component = csgraph.connected_components(arcs, connection="strong")[1].take(graph.ends)
    still_free: Mask = (component[:, 0] == component[:, 1]) & free
    return still_free
