"""Plan the way from room to room, before the way through any room.

A *room* is a stretch of squares that lie side by side, and a *doorway* is an edge between rooms. A room's colours fix
how many more doorways the tour takes at its dark nodes than at its light ones, and the doorways taken must join all the
rooms. SAT is quick at that, whereas cell by cell it would have to count.
"""

from collections import defaultdict

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.sat_solver import Clause, Sat, literals_of
from solver.tours.flow.cover import refit
from solver.tours.flow.deduce import Refuted
from solver.tours.flow.settle import Known
from solver.tours.formula import Formula
from solver.tours.graph import Graph
from solver.tours.pieces import pieces, pieces_by

BACK_END = "minisat22"  # it keeps to the values that it is told to prefer
PLANNING = 2000  # conflicts that the plans are worth on a small board
SMALLEST_AVERAGE = 6  # nodes in a room; with fewer, a plan is no easier than the tour
LARGEST_COUNTER = 400  # variables; a room that would need more is left to the flow


class Rooms:
    def __init__(self, graph: Graph, possible: Mask) -> None:
        squares_at = np.bincount(graph.squares.ravel(), minlength=len(possible))
        indoors = np.zeros_like(possible)
        indoors[graph.squares[(squares_at[graph.squares] > 1).any(axis=1)]] = True
        self.graph, self.room = graph, pieces_by(graph, indoors & possible)
        self.number = int(self.room.max()) + 1
        sides = self.room.take(graph.ends)
        self.doorways = np.flatnonzero((sides[:, 0] != sides[:, 1]) & possible)
        self.sides = sides[self.doorways]
        self.budget = PLANNING + len(self.doorways) // 3

    @property
    def worth_planning(self) -> bool:
        return 1 < self.number <= self.graph.size // SMALLEST_AVERAGE


class Itinerary:
    """Variable d+1 says that the tour takes doorway d."""

    def __init__(self, rooms: Rooms, sat: Sat, cover: Mask, free: Mask) -> None:
        self.rooms, self.sat, self.free = rooms, sat, free
        self.indoors = free.copy()
        self.indoors[rooms.doorways] = False
        self.complete = True  # whether every tour still has a plan
        # Counting a light doorway when it is not taken turns the difference into a sum, the same in every cover.
        self.counted: list[Clause] = [[] for _ in range(rooms.number)]
        for variable, (dark, light) in enumerate(rooms.sides.tolist(), 1):
            self.counted[dark].append(variable)
            self.counted[light].append(-variable)
        self.taken = cover[rooms.doorways]
        dark, light = rooms.sides.T
        sums = np.bincount(np.where(self.taken, dark, light), minlength=rooms.number)
        self.surplus = sums - np.bincount(light, minlength=rooms.number)
        formula = Formula(rooms.graph)
        formula.variables = len(self.taken)
        for literals, total in zip(self.counted, sums.tolist(), strict=True):
            if total * (len(literals) - total) <= LARGEST_COUNTER or min(total, len(literals) - total) <= 2:
                formula.exactly(total, literals)
        sat.add(formula.clauses)
        sat.add(np.array(literals_of(self.taken), int)[~free[rooms.doorways], None].tolist())
        sat.add(self._cuts(np.arange(rooms.number)))

    def plan(self) -> bool:
        """Choose the doorways `taken`, close to the last choice. False if only avoided plans are left."""
        self.sat.prefer(self.taken)
        while self.sat.solve():
            self.taken = self.sat.model(len(self.taken))
            wing = pieces(self.rooms.number, *self.rooms.sides[self.taken].T)
            if not wing.any():
                return True
            self.sat.add(self._cuts(wing))
        if self.complete:
            raise Refuted("by rooms")
        return False

    def follow(self, cover: Mask) -> Mask | None:
        """A cover like the given one that keeps to the plan. If some rooms have none, the next plan avoids that."""
        used, certain = cover.copy(), cover & ~self.free
        certain[self.rooms.doorways] = self.taken
        if (crowded := refit(self.rooms.graph, used, Known(certain, self.indoors))) is None:
            return used
        self._avoid(self.rooms.room[crowded])
        return None

    def avoid_meetings(self, label: Ints) -> bool:
        """Plan anew for the rooms that are visited twice and in which loops stay apart. False if there are none."""
        rooms = self.rooms
        visits = np.bincount(rooms.sides[self.taken].ravel(), minlength=rooms.number) // 2
        some_loop = np.empty(rooms.number, label.dtype)
        some_loop[rooms.room] = label
        shared = rooms.room[label != some_loop[rooms.room]]
        self._avoid(shared := shared[visits[shared] > 1])
        return len(shared) > 0

    def _avoid(self, rooms: Ints) -> None:
        self.complete = False
        change = literals_of(~self.taken)
        self.sat.add([[change[abs(literal) - 1] for literal in self.counted[room]] for room in set(rooms.tolist())])

    def _cuts(self, wing: Ints) -> list[Clause]:
        """A wing of rooms is left at a dark node unless it has more light ones, and the other way round."""
        sides, surplus = wing[self.rooms.sides], np.bincount(wing, self.surplus)
        crossing = np.flatnonzero(sides[:, 0] != sides[:, 1])
        at_dark, at_light = defaultdict[int, Clause](list), defaultdict[int, Clause](list)
        for variable, (dark, light) in zip((crossing + 1).tolist(), sides[crossing].tolist(), strict=True):
            at_dark[dark].append(variable)
            at_light[light].append(variable)
        from_dark = [at_dark[some] for some in np.flatnonzero(surplus >= 0).tolist()]
        return from_dark + [at_light[some] for some in np.flatnonzero(surplus <= 0).tolist()]
