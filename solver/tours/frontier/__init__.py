"""Counts, finds and samples the tours of a narrow graph by dynamic programming. It shares no logic with SAT or ASP.

docs/counting.md describes the method. A sweep makes steps, which are read forwards to count the tours and backwards
to pick one out.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Ints, Mask
from solver.core.job import Job
from solver.errors import InputError
from solver.tours.frontier.orders import Network, NodeOrder, best_order
from solver.tours.frontier.tables import MOST_WATCHED, WORD, Bound, Join, Memo, StateTable, Visit, Ways, choices
from solver.tours.graph import Graph, Reduction, TooWide

START = -1  # This stands for the table before any step, with its one empty state.

_ONE = np.ones(1, np.int64)

MOST_WAYS = 8_000_000  # This many ways into one table take about 1 GB.
TRIAL_WAYS = 1_000_000  # This is the limit instead where more than MOST_WAYS are expected.
MOST_KEPT_WAYS = 100_000_000  # This limits all tables together, when they are kept to read tours from: up to 3 GB.
BLOCK_BYTES = 20_000_000  # This much of the long counts is kept at a time, when tours are read from them.
SHORT_BYTES = 64  # A count of this length weighs no more than the rest of its table, and is not added up.
QUICK_STATES_PER_NODE = 5000
SWEEPING = "sweeping along the frontier"


class TableStep(NamedTuple):
    """The making of one table. Steps are numbered from 0, and each table is used by one later step."""

    ways: Ways
    left: int  # This step made the old table.
    right: int | None  # In a join, this step made the second table.
    edges: Sequence[int] = ()  # A visit chooses among these edges.
    forced: tuple[bool, ...] = ()  # This says which of them it must choose.


@dataclass(eq=False, slots=True)
class Part:
    """A connected set of visited nodes, with its table."""

    step: int
    table: StateTable
    visited: int
    slots: dict[int, int]  # This has the slot of each node on its frontier.
    unused: list[int]  # These slots are free.
    edges: dict[int, int]  # Each frontier node has this many edges into the part.
    forced: dict[int, int]  # This many of those edges are forced.

    def admit(self, node: int) -> int:
        if node not in self.slots:
            self.slots[node] = self.unused.pop()
            self.edges[node] = self.forced[node] = 0
        return self.slots[node]


class FrontierSweep:
    """Visits the nodes in a given order, and keeps a table for each connected part of those visited.

    A part's frontier is its neighbours. When a node on several frontiers is visited, those parts are joined first. So
    a sweep across a board has mostly one table, and an order that works inwards from many places has a tree of them.
    """

    def __init__(self, network: Network, width: int, memo: Memo) -> None:
        self.network, self.memo = network, memo
        self.slots = width + 2  # Slot 0 and the node that is about to be visited need room too.
        self.empty = StateTable(np.zeros((1, -(-self.slots // WORD) * WORD), np.uint8))
        self.made = 0

    def steps(self, order: Sequence[int]) -> Iterator[TableStep]:
        """Yield the steps. The last has one state if there is a tour. Otherwise it has none, or there is no step."""
        rank = np.argsort(order).tolist()
        waiting: dict[int, list[Part]] = {}  # Each part waits for the first node of its frontier.
        for node in order:
            parts = sorted(waiting.pop(node, ()), key=lambda part: len(part.table))
            part = parts.pop() if parts else self._new_part()
            for second in parts:
                yield self._join(part, second)
                if not part.table:
                    return
            yield self._visit(part, node, [link for link in self.network.links(node) if rank[link[1]] > rank[node]])
            if not part.table or not part.slots:
                return
            waiting.setdefault(min(part.slots, key=rank.__getitem__), []).append(part)

    def _new_part(self) -> Part:
        return Part(START, self.empty, 0, {}, list(range(self.slots - 1, 0, -1)), {}, {})

    def _visit(self, part: Part, node: int, links: list[tuple[int, int, bool]]) -> TableStep:
        if len(links) >= MOST_WATCHED:
            raise TooWide
        slot = part.slots.pop(node, 0)
        if slot:
            part.unused.append(slot)
            del part.edges[node], part.forced[node]
        part.visited += 1
        edges, neighbours, forced = zip(*links, strict=True) if links else ((), (), ())
        targets = tuple(map(part.admit, neighbours))
        for neighbour, needed in zip(neighbours, forced, strict=True):
            part.edges[neighbour] += 1
            part.forced[neighbour] += needed
        move = Visit(slot, targets, forced, self._bounds(part, dict.fromkeys(neighbours)), self._last_frontier(part))
        part.table, ways = self.memo.visit(part.table, move)
        return TableStep(ways, self._advance(part), None, edges, forced)

    def _join(self, part: Part, second: Part) -> TableStep:
        shared = [node for node in second.slots if node in part.slots]
        moved = tuple((slot, part.admit(node)) for node, slot in second.slots.items())
        for node in second.slots:
            part.edges[node] += second.edges[node]
            part.forced[node] += second.forced[node]
        part.visited += second.visited
        move = Join(moved, self._bounds(part, shared), self._last_frontier(part))
        part.table, ways = self.memo.join(part.table, second.table, move)
        return TableStep(ways, self._advance(part), second.step)

    def _bounds(self, part: Part, nodes: Iterable[int]) -> tuple[Bound, ...]:
        """A node must be able to reach two edges with those that it has left, and have room for the forced ones."""
        degree, forced = self.network.degree, self.network.forced_degree
        return tuple(
            Bound(part.slots[node], max(0, 2 - degree[node] + part.edges[node]), 2 - forced[node] + part.forced[node])
            for node in nodes
        )

    def _last_frontier(self, part: Part) -> int | None:
        return len(part.slots) if part.visited + len(part.slots) == self.network.size else None

    def _advance(self, part: Part) -> int:
        """Give the part's new table the next number. Returns that of its old table."""
        old, part.step = part.step, self.made
        self.made += 1
        return old


def tallies(steps: Iterable[TableStep], unused: dict[int, Array], first: int = 0) -> Iterator[Array]:
    """For each step, how many sets of paths lead to each of its states. `unused` holds what later steps will need."""
    for number, step in enumerate(steps, first):
        counts = _ONE if step.left == START else unused.pop(step.left)
        factors = _ONE if step.right is None else unused.pop(step.right)
        if counts.dtype != object and int(counts.max()) * int(factors.max()) * step.ways.most_merged >> 63:
            counts = counts.astype(object)  # Python's integers, which have no limit
        counts = counts.take(step.ways.left)
        if step.right is not None:
            counts = counts * factors.take(step.ways.right)
        unused[number] = np.add.reduceat(counts, step.ways.starts)
        yield unused[number]


class Counts:
    """The tallies of all steps. On a long board they have as many digits as it has rows, and would fill the memory.

    So only one block of steps keeps them. The others are worked out again from the checkpoint at their beginning.
    """

    def __init__(self, steps: Sequence[TableStep]) -> None:
        self.steps = steps
        self.checkpoints: dict[int, dict[int, Array]] = {0: {}}
        self.block: dict[int, Array] = {}
        unused: dict[int, Array] = {}
        held, allowed = 0, BLOCK_BYTES
        for number, counts in enumerate(tallies(steps, unused)):
            self.block[number] = counts
            size = len(counts) * max(0, int(counts[0]).bit_length() // 8 - SHORT_BYTES)
            held += size
            if held > allowed:  # A block may weigh as much as the checkpoints, which keeps the sum of both least.
                self.checkpoints[number + 1], self.block = dict(unused), dict(unused)
                held, allowed = 0, allowed + size

    def after(self, number: int) -> Array:
        if number == START:
            return _ONE
        if number not in self.block:
            first = max(start for start in self.checkpoints if start <= number)
            stop = min((start for start in self.checkpoints if start > number), default=len(self.steps))
            self.block = dict(self.checkpoints[first])
            self.block.update(enumerate(tallies(self.steps[first:stop], dict(self.block), first), first))
        return self.block[number]


def _edges_of(steps: Sequence[TableStep], rank: int, counts: Counts | None) -> Iterator[int]:
    """The edges of the tour that has this place among all tours. Rank 0 needs no counts."""
    # For each step, this has a state of its table, and a rank among the ways into that.
    wanted = {len(steps) - 1: (0, rank)}
    for number in reversed(range(len(steps))):
        step, (state, rank) = steps[number], wanted.pop(number)
        way, right_rank = int(step.ways.starts[state]), 0
        while rank and counts:
            lefts = int(counts.after(step.left)[step.ways.left[way]])
            rights = 1 if step.right is None else int(counts.after(step.right)[step.ways.right[way]])
            if rank < lefts * rights:
                rank, right_rank = divmod(rank, rights)
                break
            rank -= lefts * rights
            way += 1
        wanted[step.left] = int(step.ways.left[way]), rank
        if step.right is None:
            yield from (step.edges[chosen] for chosen in choices(step.forced)[step.ways.right[way]])
        else:
            wanted[step.right] = int(step.ways.right[way]), right_rank


class Census:
    """Counts, finds and samples the tours of one graph. Any of its methods may raise `TooWide`.

    `hints` are orders of the nodes that may keep the frontier small. `budget` is the most states to work out in one
    sweep; about seven million take a second. A sweep that comes to its end tells the monitor of the `job`.
    """

    def __init__(self, graph: Graph, hints: Iterable[Ints] = (), budget: float = inf, job: Job | None = None) -> None:
        self.graph, self.hints, self.budget, self.job = graph, hints, budget, job
        self.network = Network(graph)

    @cached_property
    def order(self) -> NodeOrder:
        return best_order(self.graph, self.network, self.hints)

    @property
    def quick(self) -> bool:
        """Whether a sweep should take about as long as another engine needs just to start."""
        return self.order.cost <= QUICK_STATES_PER_NODE * self.graph.size

    def count(self) -> int:
        last = deque(tallies(self._steps(), {}), maxlen=1)
        return int(last[0].sum()) if last else 0

    def find(self) -> Mask | None:
        """A tour, or None if there is none."""
        steps = _kept(step._replace(ways=step.ways.firsts) for step in self._steps())
        return self._tour(steps, 0, None) if steps else None

    def tours(self, random: Random | None = None, single: bool = False) -> Iterator[Mask]:
        """Every tour once. With `random`, each is drawn uniformly from those not yet given.

        `single` says that only the first is wanted. If this raises `TooWide`, it does so before the first.
        """
        if single and not random:
            if (tour := self.find()) is not None:
                yield tour
        elif steps := _kept(self._steps()):
            counts = Counts(steps)
            total = int(counts.after(len(steps) - 1)[0])
            for rank in _shuffled(total, random) if random else range(total):
                yield self._tour(steps, rank, counts)

    def _steps(self) -> Iterator[TableStep]:
        # Where the estimate is beyond the limit, a table of some size confirms it long before the limit is reached.
        most_ways = MOST_WAYS if self.order.peak <= MOST_WAYS else TRIAL_WAYS
        sweep = FrontierSweep(self.network, self.order.width, Memo(most_ways, self.budget))
        yield from sweep.steps(self.order.nodes)
        if self.job:
            self.job.monitor.measured({"width": self.order.width, "states": sweep.memo.work}, engine="frontier")

    def _tour(self, steps: list[TableStep], rank: int, counts: Counts | None) -> Mask:
        used = np.zeros(len(self.graph.ends), bool)
        used[list(_edges_of(steps, rank, counts))] = True
        return used


def _kept(steps: Iterable[TableStep]) -> list[TableStep]:
    """All the steps, or none if they lead to no tour."""
    kept, distinct, ways = [], set(), 0
    for step in steps:
        kept.append(step)
        if step.ways not in distinct:
            distinct.add(step.ways)
            ways += len(step.ways.left)
        if ways > MOST_KEPT_WAYS:
            raise TooWide
    return kept if kept and len(kept[-1].ways.starts) else []


def _shuffled(total: int, random: Random) -> Iterator[int]:
    """Fisher and Yates's shuffle of `range(total)`, which stores only the entries that have moved."""
    moved: dict[int, int] = {}
    for place in range(total):
        other = random.randrange(place, total)
        yield moved.get(other, other)
        moved[other] = moved.pop(place, place)


def tours(reduced: Reduction, job: Job) -> Iterator[Mask]:
    options = job.options
    random = Random(options.seed) if options.sample or options.seed is not None else None
    with _sweeping(reduced, job) as census:
        yield from census.tours(random, single=job.limit == 1)


def count(reduced: Reduction, job: Job) -> int:
    with _sweeping(reduced, job) as census:
        return census.count()


@contextmanager
def _sweeping(reduced: Reduction, job: Job) -> Iterator[Census]:
    """Give the census for a job that no other engine may take over, and refuse a graph that is too wide."""
    census = Census(reduced.graph, reduced.orders(), job=job)
    job.monitor.built(SWEEPING)
    try:
        yield census
    except TooWide:
        advice = "--seed varies the solution of another engine" if job.options.sample else "try without --engine"
        raise InputError(f"this is too wide for the frontier engine; {advice}") from None
