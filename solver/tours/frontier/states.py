"""Tables of states, and the operations on them that know nothing of graphs.

Part of a tour is a set of paths. All that matters to the rest of the tour is how those paths meet the frontier,
and that is a *state*. Each frontier node has a *slot*, and a state is a row of one byte per slot:

    FREE      no path touches the node
    FULL      a path runs through it
    a slot    a path ends at the node, and has its other end in that slot

Slot 0 holds no node and is always FREE. Linking it to itself changes nothing, so it stands for "no link".
"""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from solver.core.arrays import Array, Ints, Mask

FREE, FULL = 0, 255
MOST_SLOTS = 64
WORD = 8  # rows are a whole number of words long, so that they can be hashed and compared a word at a time

DEGREE = np.ones(256, np.uint8)  # how many edges a slot's value stands for
DEGREE[FREE], DEGREE[FULL] = 0, 2

_MULTIPLIERS = [np.uint64(Random(word).getrandbits(64) | 1) for word in range(MOST_SLOTS // WORD)]


@dataclass(frozen=True, eq=False)
class Table:
    rows: Array

    def __len__(self) -> int:
        return len(self.rows)


@dataclass(frozen=True, eq=False)
class Ways:
    """How the states of a new table arise. Way i comes from state `left[i]` of an old table and from `right[i]`,
    which is a choice of edges or a state of another table. The ways into state s begin at `starts[s]`.
    """

    left: Ints
    right: Ints
    starts: Ints

    @cached_property
    def most_merged(self) -> int:
        """The most ways into one state."""
        return int(np.diff(self.starts, append=len(self.left)).max(initial=0))

    @cached_property
    def firsts(self) -> "Ways":
        """One way into each state."""
        return Ways(self.left[self.starts], self.right[self.starts], np.arange(len(self.starts), dtype=np.int32))


def link(rows: Array, one: Ints, other: Ints) -> Mask:
    """In each row, join two slots by a path. Returns the rows in which that closes a loop."""
    flat, base = rows.ravel(), np.arange(0, rows.size, rows.shape[1])
    at_one, at_other = base + one, base + other
    far_one, far_other = flat.take(at_one), flat.take(at_other)
    far_one += one * (far_one == FREE)  # a free slot is both ends of its path
    far_other += other * (far_other == FREE)
    flat[at_one] = flat[at_other] = FULL
    flat[base + far_one] = far_other
    flat[base + far_other] = far_one
    closed: Mask = (far_one == other) & (one != 0)
    if closed.any():
        flat[at_one[closed]] = flat[at_other[closed]] = FULL
    return closed


def viable(rows: Array, loops: Array, last_frontier: int | None) -> Mask:
    """The rows with no loop, and those whose one loop is a whole tour.

    Once every node has been met, `last_frontier` says how many are on the frontier. A tour runs through them all.
    """
    keep: Mask = loops == 0
    if last_frontier is not None:
        keep |= (loops == 1) & ((rows == FULL).sum(axis=1) == last_frontier)
    return keep


def gather(rows: Array, keep: Mask, left: Ints, right: Ints) -> tuple[Table, Ways]:
    """Bring equal rows together as one state. Rows are sorted by a hash, but only truly equal ones are merged."""
    words = rows.view(np.uint64)
    keys = np.zeros(len(rows), np.uint64)
    for column, multiplier in zip(words.T, _MULTIPLIERS, strict=False):
        keys += column
        keys ^= keys >> np.uint64(29)
        keys *= multiplier
    # Sorting is several times as fast as argsort, so each row's number rides in the low bits of its key.
    low_bits = np.uint64((1 << len(rows).bit_length()) - 1)
    keys &= ~low_bits
    keys |= np.arange(len(rows), dtype=np.uint64)
    keys = keys[keep]
    keys.sort()
    keys &= low_bits
    order = keys.view(np.int64)
    words = words.take(order, axis=0)
    fresh = np.zeros(len(order), bool)
    fresh[:1] = True
    for column in words.T:
        fresh[1:] |= column[1:] != column[:-1]
    starts = np.flatnonzero(fresh)
    table = Table(words.take(starts, axis=0).view(np.uint8))
    return table, Ways(left.take(order).astype(np.int32), right.take(order), starts.astype(np.int32))
