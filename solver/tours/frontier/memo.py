"""Remembers moves. The rows of a board and the gadgets of a graph repeat, and so do their tables."""

from collections.abc import Hashable

import numpy as np

from solver.tours.frontier import moves
from solver.tours.frontier.states import Table, Ways

MOST_BYTES = 120_000_000
_BYTES_PER_ENTRY = 1000  # what Python's objects take, beside the arrays


class Memo:
    def __init__(self, most_ways: int, budget: float) -> None:
        self.limit, self.budget = most_ways, budget  # of the ways into one table, and into all
        self.results: dict[Hashable, tuple[Table, Ways]] = {}
        self.tables: dict[bytes, Table] = {}  # equal tables become one object, so that they are one key
        self.bytes = 0
        self.work = 0  # the ways that were worked out, not recalled

    @property
    def most_ways(self) -> int:
        return int(min(self.limit, self.budget - self.work))

    def visit(self, table: Table, move: moves.Visit) -> tuple[Table, Ways]:
        key = table, move
        return self.results.get(key) or self._keep(key, *moves.visit(table, move, self.most_ways))

    def join(self, table: Table, second: Table, move: moves.Join) -> tuple[Table, Ways]:
        key = table, second, move
        return self.results.get(key) or self._keep(key, *moves.join(table, second, move, self.most_ways))

    def _keep(self, key: Hashable, table: Table, ways: Ways) -> tuple[Table, Ways]:
        self.work += len(ways.left)
        size = table.rows.nbytes + ways.left.nbytes + ways.right.nbytes + ways.starts.nbytes + _BYTES_PER_ENTRY
        if self.bytes + size > MOST_BYTES:
            self.results.clear()
            self.tables.clear()
            self.bytes = 0
        self.bytes += size
        content = table.rows.tobytes()
        table = self.tables.setdefault(content, Table(np.frombuffer(content, np.uint8).reshape(table.rows.shape)))
        self.results[key] = table, ways
        return table, ways
