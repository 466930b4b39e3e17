"""Hamiltonian cycles and paths by trying every walk, and random graphs."""

from itertools import combinations, pairwise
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


def paths(size, edges, start, finish):
    return {edges_along(walk) for walk in walks(size, edges, [start]) if walk[-1] == finish}
