"""Tables of states, and the two moves that make a new table: visit a node, or join two tables.

Part of a tour is a set of paths. All that matters to the rest of the tour is how those paths meet the frontier,
and that is a *state*. Each frontier node has a *slot*, and a state is a row of one byte per slot:

    FREE      no path touches the node
    FULL      a path runs through it
    a slot    a path ends at the node, and has its other end in that slot

Slot 0 holds no node and is always FREE. Linking it to itself changes nothing, so it stands for "no link".
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Ints, Mask
from solver.tours.graph import TooWide

MOST_WATCHED = 21  # One move can compare the degrees of this many nodes.

FREE, FULL = 0, 255
MOST_SLOTS = 64
WORD = 8  # Rows are a whole number of words long, so that they can be hashed and compared a word at a time.

DEGREE = np.ones(256, np.uint8)  # This is how many edges a slot's value stands for.
DEGREE[FREE], DEGREE[FULL] = 0, 2

_MULTIPLIERS = [np.uint64(Random(word).getrandbits(64) | 1) for word in range(MOST_SLOTS // WORD)]

# A move watches the degrees of a few slots. Each gets three bits of a word, one for each degree. A state has the
# bits of its degrees, a choice has those of the degrees it cannot go with, and the two fit if they share no bit.
BITS = 3
_DEGREE_BIT = 1 << DEGREE.astype(np.uint64)
_PAIRS_AT_ONCE = 1 << 20
_PAIRS_PER_WAY = 200  # Trying this many pairs costs about as much as working out one way.

MOST_MEMO_BYTES = 120_000_000
_BYTES_PER_ENTRY = 1000  # Python's objects take this much beside the arrays.


@dataclass(frozen=True, eq=False)
class StateTable:
    """Some states, one in each row."""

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
    """In each row, join two slots by a path. Returns the rows in which that closes a subtour."""
    flat, base = rows.ravel(), np.arange(0, rows.size, rows.shape[1])
    at_one, at_other = base + one, base + other
    far_one, far_other = flat.take(at_one), flat.take(at_other)
    far_one += one * (far_one == FREE)  # A free slot is both ends of its path.
    far_other += other * (far_other == FREE)
    flat[at_one] = flat[at_other] = FULL
    flat[base + far_one] = far_other
    flat[base + far_other] = far_one
    closed: Mask = (far_one == other) & (one != 0)
    if closed.any():
        flat[at_one[closed]] = flat[at_other[closed]] = FULL
    return closed


def viable(rows: Array, subtours: Array, last_frontier: int | None) -> Mask:
    """The rows with no subtour, and those whose one subtour is a whole tour.

    Once every node has been met, `last_frontier` says how many are on the frontier. A tour runs through them all.
    """
    keep: Mask = subtours == 0
    if last_frontier is not None:
        keep |= (subtours == 1) & ((rows == FULL).sum(axis=1) == last_frontier)
    return keep


def gather(rows: Array, keep: Mask, left: Ints, right: Ints) -> tuple[StateTable, Ways]:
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
    table = StateTable(words.take(starts, axis=0).view(np.uint8))
    return table, Ways(left.take(order).astype(np.int32), right.take(order), starts.astype(np.int32))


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
    targets: tuple[int, ...]  # These are the slots at the far ends of its edges. A new node may take over `slot`.
    forced: tuple[bool, ...]
    bounds: tuple[Bound, ...]
    last_frontier: int | None


class Join(NamedTuple):
    """Lay each state of a second table over each state of the first."""

    moved: tuple[tuple[int, int], ...]  # Each slot of the second table is paired with the slot that it becomes.
    bounds: tuple[Bound, ...]  # These are for the nodes on both frontiers.
    last_frontier: int | None


@cache
def choices(forced: tuple[bool, ...]) -> list[tuple[int, ...]]:
    """The sets of up to two edges that leave no forced edge out."""
    edges = range(len(forced))
    needed = {edge for edge in edges if forced[edge]}
    return [some for size in (0, 1, 2) for some in combinations(edges, size) if needed.issubset(some)]


def visit(table: StateTable, move: Visit, most_ways: int) -> tuple[StateTable, Ways]:
    watched, clashes, ones, others = _prepare(move)
    choice, left = _fitting(clashes, _degree_bits(table.rows, watched), most_ways)
    rows = table.rows.take(left, axis=0)
    # A path that ended at the node now goes on, so it is linked anew from its other end.
    partner = rows[:, move.slot] * (rows[:, move.slot] != FULL)
    rows[:, move.slot] = FREE
    rows.ravel()[np.arange(0, rows.size, rows.shape[1]) + partner] = FREE
    subtours = link(rows, ones.take(choice) + partner, others.take(choice))
    return gather(rows, viable(rows, subtours, move.last_frontier), left, choice.astype(np.uint8))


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


def join(table: StateTable, second: StateTable, move: Join, most_ways: int) -> tuple[StateTable, Ways]:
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
    subtours = np.zeros(len(rows), np.uint8)
    for ones, others in _paths(laid):
        subtours += link(rows, ones.take(right), others.take(right))
    return gather(rows, viable(rows, subtours, move.last_frontier), left, right.astype(np.int32))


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


class Memo:
    """Remembers moves. The rows of a board and the gadgets of a graph repeat, and so do their tables."""

    def __init__(self, most_ways: int, budget: float) -> None:
        self.limit, self.budget = most_ways, budget  # These limit the ways into one table, and into all.
        self.results: dict[Hashable, tuple[StateTable, Ways]] = {}
        self.tables: dict[bytes, StateTable] = {}  # Equal tables become one object, so that they are one key.
        self.bytes = 0
        self.work = 0  # This counts the ways that were worked out, and not recalled.

    @property
    def most_ways(self) -> int:
        return int(min(self.limit, self.budget - self.work))

    def visit(self, table: StateTable, move: Visit) -> tuple[StateTable, Ways]:
        key = table, move
        return self.results.get(key) or self._keep(key, *visit(table, move, self.most_ways))

    def join(self, table: StateTable, second: StateTable, move: Join) -> tuple[StateTable, Ways]:
        key = table, second, move
        return self.results.get(key) or self._keep(key, *join(table, second, move, self.most_ways))

    def _keep(self, key: Hashable, table: StateTable, ways: Ways) -> tuple[StateTable, Ways]:
        self.work += len(ways.left)
        size = table.rows.nbytes + ways.left.nbytes + ways.right.nbytes + ways.starts.nbytes + _BYTES_PER_ENTRY
        if self.bytes + size > MOST_MEMO_BYTES:
            self.results.clear()
            self.tables.clear()
            self.bytes = 0
        self.bytes += size
        content = table.rows.tobytes()
        table = self.tables.setdefault(content, StateTable(np.frombuffer(content, np.uint8).reshape(table.rows.shape)))
        self.results[key] = table, ways
        return table, ways
