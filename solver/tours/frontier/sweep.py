"""Visits the nodes in a given order, and keeps a table for each connected part of those visited.

A part's frontier is its neighbours. When a node on several frontiers is visited, those parts are joined first.
So a sweep across a board has mostly one table, and an order that works inwards from many places has a tree of them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solver.tours.frontier.limits import MOST_WATCHED, TooWide
from solver.tours.frontier.memo import Memo
from solver.tours.frontier.moves import Bound, Join, Visit
from solver.tours.frontier.network import Network
from solver.tours.frontier.states import WORD, Table, Ways

START = -1  # stands for the table before any step, with its one empty state


class Step(NamedTuple):
    """The making of one table. Steps are numbered from 0, and each table is used by one later step."""

    ways: Ways
    left: int  # the step that made the old table
    right: int | None  # for a join, the step that made the second table
    edges: Sequence[int] = ()  # for a visit, the edges to choose from,
    forced: tuple[bool, ...] = ()  # and which of them must be chosen


@dataclass(eq=False, slots=True)
class Part:
    step: int
    table: Table
    visited: int
    slots: dict[int, int]  # of the nodes on its frontier
    unused: list[int]  # slots
    edges: dict[int, int]  # how many edges each frontier node has into the part,
    forced: dict[int, int]  # and how many of them are forced

    def admit(self, node: int) -> int:
        if node not in self.slots:
            self.slots[node] = self.unused.pop()
            self.edges[node] = self.forced[node] = 0
        return self.slots[node]


class Sweep:
    def __init__(self, network: Network, width: int, memo: Memo) -> None:
        self.network, self.memo = network, memo
        self.slots = width + 2  # with slot 0, and the node that is about to be visited
        self.empty = Table(np.zeros((1, -(-self.slots // WORD) * WORD), np.uint8))
        self.made = 0

    def steps(self, order: Sequence[int]) -> Iterator[Step]:
        """The last step has one state if there is a tour. Otherwise it has none, or there is no step."""
        rank = np.argsort(order).tolist()
        waiting: dict[int, list[Part]] = {}  # each part waits for the first node of its frontier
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

    def _visit(self, part: Part, node: int, links: list[tuple[int, int, bool]]) -> Step:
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
        return Step(ways, self._advance(part), None, edges, forced)

    def _join(self, part: Part, second: Part) -> Step:
        shared = [node for node in second.slots if node in part.slots]
        moved = tuple((slot, part.admit(node)) for node, slot in second.slots.items())
        for node in second.slots:
            part.edges[node] += second.edges[node]
            part.forced[node] += second.forced[node]
        part.visited += second.visited
        move = Join(moved, self._bounds(part, shared), self._last_frontier(part))
        part.table, ways = self.memo.join(part.table, second.table, move)
        return Step(ways, self._advance(part), second.step)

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
