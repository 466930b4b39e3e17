"""What no local change can find out: bottlenecks, and parity over a cut, over the faces or over the rooms.

In a plane graph, `sides` has the two faces beside each edge.
"""

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.engines.sat_solver import Clause, Sat, literals_of
from solver.tours.cuts import crossings
from solver.tours.flow.factors import Backbone, changeable, find_factor, refit, settle
from solver.tours.formula import Formula
from solver.tours.graph import NONE, Graph, PlaneGraph, components, components_by

BOTTLENECK_PASSES = 4  # Each pass builds on the bottlenecks that the last one found.

TURNS = 3, 0, 1  # These are left, straight on and right, in quarter turns. The last that is open is taken.

BACK_END = "minisat22"  # It keeps to the values that it is told to prefer.
PLANNING_CONFLICTS = 2000  # The plans get this many conflicts on a small board, and more with each doorway.
LEAST_NODES_PER_ROOM = 6  # If rooms are smaller than this on average, a plan is no easier to find than the tour.
MOST_COUNTER_VARIABLES = 400  # A room whose count would need more variables is left to the flow.


class Refuted(Exception):
    """There is no tour. The argument says which step showed that."""


def first_factor(graph: Graph, seed: int) -> tuple[Mask, Mask]:
    """A 2-factor, and the edges in which a tour may differ from it."""
    if (known := settle(graph)) is None:
        raise Refuted("by forced edges")
    used, crowded = find_factor(graph, seed, known)
    if crowded is not None:
        raise Refuted("by flow")
    return used, known.free


def fix(graph: Graph, used: Mask, free: Mask) -> None:
    """Take the edges out of `free` that are the same in every 2-factor."""
    free &= changeable(graph, used, free)
    if components_by(graph, used | free).any():
        raise Refuted("by pieces")


def force_bottlenecks(graph: Graph, used: Mask, free: Mask) -> None:
    """Put the edges of every bottleneck into the 2-factor `used`, and take them out of `free`."""
    for _ in range(BOTTLENECK_PASSES):
        if components_by(graph, used | free).any():
            raise Refuted("by pieces")
        if (drawing := faces(graph, used | free)) is None:
            return
        edges, sides = drawing
        if not can_balance(sides, ~free[edges]):
            raise Refuted("by faces")
        narrow = edges[(narrows(sides) != np.arange(len(edges))) & free[edges]]
        if not len(narrow):
            return
        certain = used & ~free
        certain[narrow], free[narrow] = True, False
        known = settle(graph, Backbone(certain, free))
        if known is None or refit(graph, used, known) is not None:
            raise Refuted("by bottlenecks")
        free &= known.free


def faces(graph: Graph, possible: Mask) -> tuple[Ints, Ints] | None:
    """Return the possible edges, except one between hubs, and the two faces beside each, or None if edges may cross."""
    if not isinstance(graph, PlaneGraph):
        return None
    edges = np.flatnonzero(possible & ~graph.is_hub[graph.ends].all(axis=1))
    # Each edge is two arcs, one each way. Turning right at every node leads round a face.
    tail, forth = graph.ends.take(edges, axis=0).ravel(), graph.headings()[edges]
    heading = np.column_stack((forth, (forth + 2) % 4)).ravel()
    arcs = np.arange(len(tail), dtype=np.int32)
    head = tail[arcs ^ 1]
    leaving = np.full((graph.size, 4), NONE, np.int32)
    leaving[tail, heading] = arcs
    following = arcs ^ 1
    for turn in TURNS:
        onward = leaving[head, (heading + turn) % 4]
        following = np.where(onward == NONE, following, onward)
    to_hub = np.flatnonzero(graph.is_hub[head])
    following[to_hub] = to_hub
    face = components(len(arcs), arcs, following)
    # The hubs lie in one face if the faces at their edges make a single ring.
    ring = components(len(arcs), face[to_hub], face[to_hub ^ 1])[face[to_hub]]
    return (edges, face.reshape(-1, 2)) if (ring == ring[:1]).all() else None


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
    way = components(2 * len(score), np.append(left, left + 1), np.append(right + 1, right))
    inside, outside = way[::2], way[1::2]
    lead = np.bincount(np.minimum(inside, outside), np.where(inside < outside, score, -score))
    return _can_halve(np.abs(lead).astype(np.int64))


def _can_halve(numbers: Ints) -> bool:
    sums = 1  # Bit n says that some of the numbers add up to n.
    for number, copies in zip(*(column.tolist() for column in np.unique(numbers, return_counts=True)), strict=True):
        batch = 1
        while copies:  # Batches of 1, 2, 4 and so on make up any count of copies.
            sums |= sums << number * batch
            copies -= batch
            batch = min(2 * batch, copies)
    half, odd = divmod(int(numbers.sum()), 2)
    return not odd and bool(sums >> half & 1)


class Rooms:
    """A *room* is a stretch of squares that lie side by side, and a *doorway* is an edge between rooms.

    A room's colours fix how many more doorways the tour takes at its dark nodes than at its light ones, and the
    doorways taken must join all the rooms. SAT is quick at that, whereas cell by cell it would have to count.
    """

    def __init__(self, graph: Graph, possible: Mask) -> None:
        squares_at = np.bincount(graph.squares.ravel(), minlength=len(possible))
        indoors = np.zeros_like(possible)
        indoors[graph.squares[(squares_at[graph.squares] > 1).any(axis=1)]] = True
        self.graph, self.room = graph, components_by(graph, indoors & possible)
        self.number = int(self.room.max()) + 1
        sides = self.room.take(graph.ends)
        self.doorways = np.flatnonzero((sides[:, 0] != sides[:, 1]) & possible)
        self.sides = sides[self.doorways]
        self.budget = PLANNING_CONFLICTS + len(self.doorways) // 3

    @property
    def worth_planning(self) -> bool:
        return 1 < self.number <= self.graph.size // LEAST_NODES_PER_ROOM


class Itinerary:
    """Plans the way from room to room, and leaves the way within each for later.

    Variable d+1 says that the tour takes doorway d.
    """

    def __init__(self, rooms: Rooms, sat: Sat, factor: Mask, free: Mask) -> None:
        self.rooms, self.sat, self.free = rooms, sat, free
        self.indoors = free.copy()
        self.indoors[rooms.doorways] = False
        self.complete = True  # This holds while every tour still has a plan.
        # Counting a light doorway when it is not taken turns the difference into a sum, the same in every 2-factor.
        self.counted: list[Clause] = [[] for _ in range(rooms.number)]
        for variable, (dark, light) in enumerate(rooms.sides.tolist(), 1):
            self.counted[dark].append(variable)
            self.counted[light].append(-variable)
        self.taken = factor[rooms.doorways]
        dark, light = rooms.sides.T
        sums = np.bincount(np.where(self.taken, dark, light), minlength=rooms.number)
        self.surplus = sums - np.bincount(light, minlength=rooms.number)
        formula = Formula(rooms.graph)
        formula.variables = len(self.taken)
        for literals, total in zip(self.counted, sums.tolist(), strict=True):
            if total * (len(literals) - total) <= MOST_COUNTER_VARIABLES or min(total, len(literals) - total) <= 2:
                formula.exactly(total, literals)
        sat.add(formula.clauses)
        sat.add(np.array(literals_of(self.taken), int)[~free[rooms.doorways], None].tolist())
        sat.add(self._cuts(np.arange(rooms.number)))

    def plan(self) -> bool:
        """Choose the doorways `taken`, close to the last choice. False if only avoided plans are left."""
        self.sat.prefer(self.taken)
        while self.sat.solve():
            self.taken = self.sat.model(len(self.taken))
            wing = components(self.rooms.number, *self.rooms.sides[self.taken].T)
            if not wing.any():
                return True
            self.sat.add(self._cuts(wing))
        if self.complete:
            raise Refuted("by rooms")
        return False

    def follow(self, factor: Mask) -> Mask | None:
        """A 2-factor like the given one that keeps to the plan. If some rooms have none, the next plan avoids that."""
        used, certain = factor.copy(), factor & ~self.free
        certain[self.rooms.doorways] = self.taken
        if (crowded := refit(self.rooms.graph, used, Backbone(certain, self.indoors))) is None:
            return used
        self._avoid(self.rooms.room[crowded])
        return None

    def avoid_meetings(self, label: Ints) -> bool:
        """Plan anew for the rooms that are visited twice and in which subtours stay apart. False if there are none."""
        rooms = self.rooms
        visits = np.bincount(rooms.sides[self.taken].ravel(), minlength=rooms.number) // 2
        some_subtour = np.empty(rooms.number, label.dtype)
        some_subtour[rooms.room] = label
        shared = rooms.room[label != some_subtour[rooms.room]]
        self._avoid(shared := shared[visits[shared] > 1])
        return len(shared) > 0

    def _avoid(self, rooms: Ints) -> None:
        self.complete = False
        change = literals_of(~self.taken)
        self.sat.add([[change[abs(literal) - 1] for literal in self.counted[room]] for room in set(rooms.tolist())])

    def _cuts(self, wing: Ints) -> list[Clause]:
        """A wing of rooms is left at a dark node unless it has more light ones, and the other way round."""
        (at_dark, at_light), surplus = crossings(wing[self.rooms.sides]), np.bincount(wing, self.surplus)
        from_dark = [at_dark[some] for some in np.flatnonzero(surplus >= 0).tolist()]
        return from_dark + [at_light[some] for some in np.flatnonzero(surplus <= 0).tolist()]
