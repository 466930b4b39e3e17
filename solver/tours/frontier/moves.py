"""The two moves that make a new table: visit a node, or join two tables."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Ints
from solver.tours.frontier.limits import MOST_WATCHED, TooWide
from solver.tours.frontier.states import DEGREE, FREE, FULL, Table, Ways, gather, link, viable

# A move watches the degrees of a few slots. Each gets three bits of a word, one for each degree. A state has the
# bits of its degrees, a choice has those of the degrees it cannot go with, and the two fit if they share no bit.
BITS = 3
_DEGREE_BIT = 1 << DEGREE.astype(np.uint64)
_PAIRS_AT_ONCE = 1 << 20
_PAIRS_PER_WAY = 200  # trying so many costs about as much as working out one way


class Bound(NamedTuple):
    """The degrees that a slot may have after a move, given the edges that are still to come."""

    slot: int
    least: int
    most: int

    def clashes(self, added: int) -> int:
        return sum(1 << degree for degree in range(BITS) if not self.least <= degree + added <= self.most)


class Visit(NamedTuple):
    """Choose among a node's remaining edges, so that it has two in all, and take it off the frontier."""

    slot: int  # 0 if the node is not on the frontier
    targets: tuple[int, ...]  # the slot at the far end of each edge; a new node may take over `slot`
    forced: tuple[bool, ...]
    bounds: tuple[Bound, ...]
    last_frontier: int | None


class Join(NamedTuple):
    """Lay each state of a second table over each state of the first."""

    moved: tuple[tuple[int, int], ...]  # each slot of the second table, and the slot that it becomes
    bounds: tuple[Bound, ...]  # for the nodes on both frontiers
    last_frontier: int | None


@cache
def choices(forced: tuple[bool, ...]) -> list[tuple[int, ...]]:
    """The sets of up to two edges that leave no forced edge out."""
    edges = range(len(forced))
    needed = {edge for edge in edges if forced[edge]}
    return [some for size in (0, 1, 2) for some in combinations(edges, size) if needed.issubset(some)]


def visit(table: Table, move: Visit, most_ways: int) -> tuple[Table, Ways]:
    watched, clashes, ones, others = _prepare(move)
    choice, left = _fitting(clashes, _degree_bits(table.rows, watched), most_ways)
    rows = table.rows.take(left, axis=0)
    # A path that ended at the node now goes on, so it is linked anew from its other end.
    partner = rows[:, move.slot] * (rows[:, move.slot] != FULL)
    rows[:, move.slot] = FREE
    rows.ravel()[np.arange(0, rows.size, rows.shape[1]) + partner] = FREE
    loops = link(rows, ones.take(choice) + partner, others.take(choice))
    return gather(rows, viable(rows, loops, move.last_frontier), left, choice.astype(np.uint8))


@lru_cache(4096)
def _prepare(move: Visit) -> tuple[list[int], Array, Array, Array]:
    """The slots to watch, and for each choice of edges its clashes and the two slots that it links."""
    bounds = [Bound(move.slot, 2, 2), *move.bounds]
    clashes, links = [], []
    for choice in choices(move.forced):
        ends = [move.targets[edge] for edge in choice]
        added = [len(ends)] + [ends.count(bound.slot) for bound in move.bounds]
        clashes.append(sum(bound.clashes(added[place]) << BITS * place for place, bound in enumerate(bounds)))
        links.append([0, 0, *ends][-2:])
    # The node that takes over the visited node's slot is new, and so as free as slot 0.
    watched = [move.slot] + [0 if bound.slot == move.slot else bound.slot for bound in move.bounds]
    ones, others = np.array(links, np.uint8).reshape(-1, 2).T
    return watched, np.array(clashes, np.uint64), ones, others


def join(table: Table, second: Table, move: Join, most_ways: int) -> tuple[Table, Ways]:
    if len(move.bounds) > MOST_WATCHED:
        raise TooWide
    old, new = np.array(move.moved).T
    renamed = np.arange(256, dtype=np.uint8)
    renamed[old] = new
    laid = np.zeros_like(second.rows)
    laid[:, new] = renamed.take(second.rows[:, old])

    clashes = np.zeros(len(laid), np.uint64)
    for place, bound in enumerate(move.bounds):
        by_degree = np.array([bound.clashes(added) << BITS * place for added in range(BITS)], np.uint64)
        clashes |= by_degree.take(DEGREE.take(laid[:, bound.slot]))
    right, left = _fitting(clashes, _degree_bits(table.rows, [bound.slot for bound in move.bounds]), most_ways)

    rows = table.rows.take(left, axis=0)
    rows |= (laid * (laid == FULL)).take(right, axis=0)
    loops = np.zeros(len(rows), np.uint8)
    for ones, others in _paths(laid):
        loops += link(rows, ones.take(right), others.take(right))
    return gather(rows, viable(rows, loops, move.last_frontier), left, right.astype(np.int32))


def _paths(rows: Array) -> Array:
    """Entry [p, 0 or 1, r] is an end of path p in row r. Rows with fewer paths are filled up with slot 0."""
    opens = (rows > np.arange(rows.shape[1])) & (rows != FULL)
    row, slot = np.nonzero(opens)
    number = opens.cumsum(axis=1)[row, slot] - 1
    paths = np.zeros((number.max(initial=-1) + 1, 2, len(rows)), np.uint8)
    paths[number, 0, row], paths[number, 1, row] = slot, rows[row, slot]
    return paths


def _degree_bits(rows: Array, watched: Sequence[int]) -> Array:
    bits = np.zeros(len(rows), np.min_scalar_type((1 << BITS * len(watched)) - 1))
    for place, slot in enumerate(watched):
        bits |= (_DEGREE_BIT << np.uint64(BITS * place)).astype(bits.dtype).take(rows[:, slot])
    return bits


def _fitting(clashes: Array, bits: Array, most_ways: int) -> tuple[Ints, Ints]:
    """Every pair of an entry of `clashes` and one of `bits` that have no bit in common."""
    if len(clashes) * len(bits) > _PAIRS_PER_WAY * most_ways:
        raise TooWide
    clashes, stride = clashes.astype(bits.dtype), max(1, _PAIRS_AT_ONCE // len(bits))
    found, ways = [np.empty(0, np.int64)], 0
    for begin in range(0, len(clashes), stride):
        found.append(np.flatnonzero(clashes[begin : begin + stride, None] & bits == 0) + begin * len(bits))
        ways += len(found[-1])
        if ways > most_ways:
            raise TooWide
    pairs = np.concatenate(found)
    which = pairs // len(bits)
    return which, pairs - which * len(bits)
