"""The ways in which a picture may be read, each with its cost.

A cost is the negative logarithm of a chance, so costs add up: a reading that costs 2.3 more is a tenth as likely.
"""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from solver.board.model import Board, Layer, Mark, Spot

CLOSE_COST = 2.3  # two readings that differ by less are about as likely
CLEAR_COST = 7.0  # a spot is clearly read if each other reading of it costs this much more
MOST_COST = 10.0  # no reading is tried that costs this much more than the likeliest


class Rereading(NamedTuple):
    """Another reading of one spot."""

    cost: float
    spot: Spot
    old: Mark | None
    new: Mark | None


class Reading(NamedTuple):
    """A whole board, with what it costs more than the likeliest, and how it differs from that."""

    board: Board
    cost: float
    changes: tuple[Rereading, ...]


@dataclass
class Readings:
    """The likeliest board, and what else may stand at its spots."""

    board: Board
    changes: list[Rereading] = field(default_factory=list)
    unsure: set[Spot] = field(default_factory=set)
    strays: set[Spot] = field(default_factory=set)  # spots with a sign that is no clue of the puzzle
    may_lack_clues: bool = False  # small marks were passed over, or the print is that of a photograph

    def offer(self, costs: Mapping[Spot, Mapping[Mark | None, float]]) -> None:
        """Puts the cheapest mark of each spot on the board, and keeps the others as changes. None is no mark."""
        marks = []
        for spot, options in costs.items():
            best, *others = sorted(options, key=options.__getitem__)
            changes = [Rereading(options[other] - options[best], spot, best, other) for other in others]
            self.changes += (change for change in changes if change.cost < CLEAR_COST)
            if options[best] > CLOSE_COST or any(change.cost < CLOSE_COST for change in changes):
                self.unsure.add(spot)
            marks.append(best)
        self.board = self.board.changed(filter(None, marks))

    def cheapest_first(self) -> Iterator[Reading]:
        """The readings in order of their cost, with each different board once."""
        changes, seen = sorted(self.changes, key=lambda change: change.cost), set()
        # A set of changes leads to two dearer ones: the next change is added to it, or replaces its last.
        waiting: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
        while waiting and waiting[0][0] <= MOST_COST:
            cost, indices = heapq.heappop(waiting)
            chosen = tuple(changes[index] for index in indices)
            if (following := indices[-1] + 1 if indices else 0) < len(changes):
                dearer = cost + changes[following].cost
                if chosen:
                    heapq.heappush(waiting, (dearer - chosen[-1].cost, (*indices[:-1], following)))
                if _spots_differ(chosen):
                    heapq.heappush(waiting, (dearer, (*indices, following)))
            if _spots_differ(chosen) and (board := self._board_with(chosen)) not in seen:
                seen.add(board)
                yield Reading(board, cost, chosen)

    def _board_with(self, changes: tuple[Rereading, ...]) -> Board:
        added, removed = (change.new for change in changes), (change.old for change in changes)
        board = self.board.changed(filter(None, added), filter(None, removed))
        return board.with_rooms(board.rooms) if board.layer(Layer.BORDER) else board  # a border must part two rooms


def _spots_differ(changes: tuple[Rereading, ...]) -> bool:
    return len({change.spot for change in changes}) == len(changes)
