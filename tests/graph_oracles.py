"""Hamiltonian cycles and paths by trying every walk, and random graphs."""

from itertools import combinations, pairwise, permutations
from random import Random


def random_graph(seed, most=8):
    random = Random(seed)
    size, density = random.randint(1, most), random.choice([0.4, 0.55, 0.7])
    edges = [pair for pair in combinations(range(size), 2) if random.random() < density]
    if seed % 4 == 0:  # bipartite
        edges = [
            (one, other) for one, other in combinations(range(size), 2) if (one + other) % 2 and random.random() < 0.9
        ]
    return size, edges


def edges_along(nodes):
    return frozenset(tuple(sorted(pair)) for pair in pairwise(nodes))


def walks(size, edges, walk):
    if len(walk) == size:
        yield walk
    for node in set(range(size)).difference(walk):
        if tuple(sorted((walk[-1], node))) in edges:
            yield from walks(size, edges, [*walk, node])


def cycles(size, edges):
    return {edges_along([*walk, 0]) for walk in walks(size, edges, [0]) if size > 2 and (0, walk[-1]) in edges}


def visits(size, arcs, directed, ends):
    """Every answer as its steps, by trying each order of the nodes. `ends` is None for a cycle."""
    allowed = {*arcs, *(() if directed else (arc[::-1] for arc in arcs))}
    found = set()
    for order in permutations(range(size)):
        if ends is None and (order[0] or size < (2 if directed else 3)):
            continue
        if ends is None or (ends[0] in (None, order[0]) and ends[1] in (None, order[-1])):
            nodes = order if ends else (*order, 0)
            if allowed.issuperset(pairwise(nodes)):
                found.add(steps_along(nodes, directed))
    return found


def steps_along(nodes, directed):
    return frozenset(pairwise(nodes)) if directed else edges_along(nodes)
