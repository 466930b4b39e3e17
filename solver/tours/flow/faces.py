"""What the faces of a plane graph say about its tours. `sides` has the two faces beside each edge."""

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.pieces import pieces


def narrows(sides: Ints) -> Ints:
    """For each edge, another one with which it cuts the graph in two, or else itself. A tour uses both of such a pair.

    They are the edges that lie between the same two faces.
    """
    between = sides.min(axis=1).astype(np.int64) * sides.size + sides.max(axis=1)
    order = np.argsort(between, kind="stable")
    twin = between[order[1:]] == between[order[:-1]]
    earlier, later = order[:-1][twin], order[1:][twin]
    partner = np.arange(len(sides))
    partner[earlier], partner[later] = later, earlier
    return partner


def scores(sides: Ints) -> Ints:
    """How many edges lie round each face, less two."""
    return np.bincount(sides.ravel()) - 2


def can_balance(sides: Ints, certain: Mask) -> bool:
    """Whether the faces inside a tour can score as much as those outside, as Grinberg's theorem says they must.

    A certain edge has one face inside and one outside. So faces fall into groups, each of which goes one of two ways.
    """
    score = scores(sides)
    left, right = 2 * sides[certain].T
    # Node 2f says that face f is inside, and node 2f+1 that it is outside. Those in one piece are true together.
    way = pieces(2 * len(score), np.append(left, left + 1), np.append(right + 1, right))
    inside, outside = way[::2], way[1::2]
    lead = np.bincount(np.minimum(inside, outside), np.where(inside < outside, score, -score))
    return _can_halve(np.abs(lead).astype(np.int64))


def _can_halve(numbers: Ints) -> bool:
    sums = 1  # bit n says that some of the numbers add up to n
    for number, copies in zip(*(column.tolist() for column in np.unique(numbers, return_counts=True)), strict=True):
        batch = 1
        while copies:  # batches of 1, 2, 4 and so on make up any count of copies
            sums |= sums << number * batch
            copies -= batch
            batch = min(2 * batch, copies)
    half, odd = divmod(int(numbers.sum()), 2)
    return not odd and bool(sums >> half & 1)
