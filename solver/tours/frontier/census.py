"""All the tours of a narrow graph: how many there are, and any one of them."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from math import inf
from random import Random

import numpy as np

from solver.core.arrays import Array, Ints, Mask
from solver.tours.frontier.limits import MOST_KEPT_WAYS, MOST_WAYS, TRIAL_WAYS, TooWide
from solver.tours.frontier.memo import Memo
from solver.tours.frontier.network import Network
from solver.tours.frontier.orders import Order, best_order
from solver.tours.frontier.sweep import Step, Sweep
from solver.tours.frontier.tally import edges_of, tallies
from solver.tours.graph import Graph

QUICK_STATES_PER_NODE = 5000


class Census:
    """Anything here may raise `TooWide`. `hints` are orders of the nodes that may keep the frontier small.

    `budget` is the most states to work out in one sweep. About seven million take a second.
    """

    def __init__(self, graph: Graph, hints: Iterable[Ints] = (), budget: float = inf) -> None:
        self.graph, self.hints, self.budget = graph, hints, budget
        self.network = Network(graph)
        self.statistics: dict[str, float] = {}

    @cached_property
    def order(self) -> Order:
        return best_order(self.graph, self.network, self.hints)

    @property
    def quick(self) -> bool:
        """Whether a sweep should take about as long as another engine needs just to start."""
        return self.order.cost <= QUICK_STATES_PER_NODE * self.graph.size

    def count(self) -> int:
        last = deque(tallies(self._steps()), maxlen=1)
        return int(last[0].sum()) if last else 0

    def find(self) -> Mask | None:
        """A tour, or None if there is none."""
        steps = _kept(step._replace(ways=step.ways.firsts) for step in self._steps())
        return self._tour(steps, 0, {}) if steps else None

    def tours(self, random: Random | None = None) -> Iterator[Mask]:
        """Every tour once. With `random`, each is drawn uniformly from those not yet given."""
        if steps := _kept(self._steps()):
            counts = dict(enumerate(tallies(steps)))
            total = int(counts[len(steps) - 1][0])
            for rank in _shuffled(total, random) if random else range(total):
                yield self._tour(steps, rank, counts)

    def _steps(self) -> Iterator[Step]:
        # Where the estimate is beyond the limit, a table of some size confirms it long before the limit is reached.
        most_ways = MOST_WAYS if self.order.peak <= MOST_WAYS else TRIAL_WAYS
        sweep = Sweep(self.network, self.order.width, Memo(most_ways, self.budget))
        yield from sweep.steps(self.order.nodes)
        self.statistics = {"width": self.order.width, "states": sweep.memo.work}

    def _tour(self, steps: list[Step], rank: int, counts: Mapping[int, Array]) -> Mask:
        used = np.zeros(len(self.graph.ends), bool)
        used[list(edges_of(steps, rank, counts))] = True
        return used


def _kept(steps: Iterable[Step]) -> list[Step]:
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
