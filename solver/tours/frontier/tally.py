"""Reads the steps of a sweep: forwards to count the tours, and backwards to pick one out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from solver.core.arrays import Array
from solver.tours.frontier.moves import choices
from solver.tours.frontier.sweep import START, Step

_ONE = np.ones(1, np.int64)


def tallies(steps: Iterable[Step]) -> Iterator[Array]:
    """For each step, how many sets of paths lead to each of its states."""
    unused: dict[int, Array] = {}
    for number, step in enumerate(steps):
        counts = _ONE if step.left == START else unused.pop(step.left)
        factors = _ONE if step.right is None else unused.pop(step.right)
        if counts.dtype != object and int(counts.max()) * int(factors.max()) * step.ways.most_merged >> 63:
            counts = counts.astype(object)  # Python's integers, which have no limit
        counts = counts.take(step.ways.left)
        if step.right is not None:
            counts = counts * factors.take(step.ways.right)
        unused[number] = np.add.reduceat(counts, step.ways.starts)
        yield unused[number]


def edges_of(steps: Sequence[Step], rank: int, counts: Mapping[int, Array]) -> Iterator[int]:
    """The edges of the tour that has this place among all tours. Rank 0 needs no counts."""
    waiting = [(len(steps) - 1, 0, rank)]
    while waiting:
        number, state, rank = waiting.pop()
        step = steps[number]
        way, right_rank = int(step.ways.starts[state]), 0
        while rank:
            lefts = 1 if step.left == START else int(counts[step.left][step.ways.left[way]])
            rights = 1 if step.right is None else int(counts[step.right][step.ways.right[way]])
            if rank < lefts * rights:
                rank, right_rank = divmod(rank, rights)
                break
            rank -= lefts * rights
            way += 1
        if step.left != START:
            waiting.append((step.left, int(step.ways.left[way]), rank))
        if step.right is None:
            yield from (step.edges[chosen] for chosen in choices(step.forced)[step.ways.right[way]])
        else:
            waiting.append((step.right, int(step.ways.right[way]), right_rank))
