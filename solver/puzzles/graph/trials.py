"""The graphs that an encoding is graded on, and their solutions."""

import shlex
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import combinations, compress, pairwise, product
from random import Random

from solver.core.arrays import Mask
from solver.core.trials import Trials
from solver.puzzles.graph.problem import Ends, Problem, build
from solver.puzzles.graph.reduction import ENGINES
from solver.reading.graphs import Listing

CYCLES, PATHS, FIXED = "cycles", "paths", "fixed edges"
OPEN, DIRECTED = "paths with an open end", "directed graphs"  # tried only where an exercise has them
TINY = 4  # nodes
SIZES = 5, 5, 6, 6, 6, 7, 7, 8, 8, 9, 10, 12, 16, 24, 40

Pairs = Iterable[Sequence[int]]


def _graph(size: int, edges: Pairs, fixed: Pairs = (), ends: Ends | None = None, directed: bool = False) -> Problem:
    def ordered(pairs: Pairs) -> list[tuple[int, int]]:
        return sorted({(one, other) if directed or one < other else (other, one) for one, other in pairs})

    return replace(build(Listing(range(1, size + 1), ordered(edges), directed, ordered(fixed)), []), ends=ends)


def _tiny() -> Iterator[Problem]:
    """Each graph as it is, with a path from its first node to its last, and with its first edge fixed."""
    for size in range(1, TINY + 1):
        pairs = list(combinations(range(size), 2))
        for chosen in product((False, True), repeat=len(pairs)):
            edges = list(compress(pairs, chosen))
            for ends in [None, (0, size - 1)] if size > 1 else [None]:
                yield _graph(size, edges, (), ends)
                yield _graph(size, edges, edges[:1], ends)


def _random(random: Random, wanted: Set[str] | None, *_: object) -> Iterator[Problem]:
    """Each is built round a tour, or round two loops that only a lax encoding takes for one."""
    allowed = wanted or {CYCLES, PATHS, FIXED}
    while True:
        size = random.choice(SIZES)
        order = random.sample(range(size), size)
        is_path = CYCLES not in allowed or (PATHS in allowed and random.random() < 0.35)
        directed = DIRECTED in allowed and random.random() < 0.5
        cut = random.randint(3, size - 3) if size > 5 and random.random() < 0.4 else size
        first, second = order[:cut], order[cut:]
        planted = [*pairwise(first if is_path else [*first, first[0]]), *pairwise([*second, *second[:1]])]
        # Chords over an odd number of steps keep the graph bipartite, if its loops are even.
        step = random.choice((1, 1, 2))
        pairs = [(order[one], order[other]) for one in range(size) for other in range(one + 1, size, step)]
        if directed:
            pairs += [pair[::-1] for pair in pairs]
        edges = planted + random.sample(pairs, min(random.randint(1, size), len(pairs)))
        fixed = random.sample(edges, random.choice((0, 0, 1, 2))) if FIXED in allowed else []
        start, finish = (None if OPEN in allowed and random.random() < 0.5 else end for end in (first[0], first[-1]))
        yield _graph(size, edges, fixed, (start, finish) if is_path else None, directed)


def _smaller(problem: Problem) -> Iterator[Problem]:
    edges, fixed = problem.edges.tolist(), problem.edges[problem.fixed].tolist()
    ends, directed = problem.ends, problem.directed

    def merged(gone: int, into: int | None) -> Iterator[Problem]:
        """Without a node, whose edges may go to a neighbour."""
        place = {node: node - (node > gone) for node in range(problem.size) if node != gone}
        if into is not None:
            place[gone] = place[into]
        moved = [[(place[a], place[b]) for a, b in pairs if a in place and b in place] for pairs in (edges, fixed)]
        if len({place[end] for end in problem.given_ends if end in place}) == len(problem.given_ends):
            start, finish = (None if end is None else place[end] for end in ends or (None, None))
            yield _graph(problem.size - 1, moved[0], moved[1], ends and (start, finish), directed)

    for node in range(problem.size if problem.size > 1 else 0):
        yield from merged(node, None)
    for one, other in edges:
        yield from merged(other, one)
    for gone in fixed:
        yield _graph(problem.size, edges, [edge for edge in fixed if edge != gone], ends, directed)
    for gone in edges:
        yield _graph(problem.size, [edge for edge in edges if edge != gone], fixed, ends, directed)


def _features(problem: Problem) -> set[str]:
    has = {
        PATHS if problem.ends else CYCLES: True,
        FIXED: problem.fixed.any(),
        OPEN: problem.open_ends,
        DIRECTED: problem.directed,
        "graphs of one or two nodes": problem.size < 3,
    }
    return {feature for feature, present in has.items() if present}


def _words(problem: Problem) -> str:
    named = [str(problem.names[end]) for end in problem.given_ends]
    wish = ["--ends", *named] if len(named) == 2 else ["--path"] if problem.ends else []
    if len(named) == 1:
        wish = ["--finish" if problem.ends == (None, *problem.given_ends) else "--start", *named]
    return shlex.join(["--puzzle", "graph", *wish])


TRIALS = Trials[Problem, Mask](
    solutions=ENGINES.reference,
    tiny=_tiny,
    random=_random,
    size=lambda problem: (problem.size, len(problem.edges), int(problem.fixed.sum())),
    smaller=_smaller,
    features=_features,
    words=_words,
    undirected=["step/2"],
)
