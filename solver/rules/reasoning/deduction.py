"""Finds the easiest next step: an open mark whose opposite has a small unsatisfiable core.

A solution is known, so only one value of each mark has to be refuted. Each `Look` asks that of every open mark,
with more constraints switched on and more search than the one before. A mark is asked about again only when
something in its sight has been decided. After Espasa, Gent, Hoffmann, Jefferson and others, "Using Small MUSes to
Explain How to Solve Pen and Paper Puzzles", 2021.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from itertools import chain, product
from math import dist, inf
from typing import NamedTuple

from solver.board.answer import ANSWERING
from solver.board.model import WAYS, Layer, Mark, moved
from solver.rules.reasoning.theory import Demand, Theory, at_most, bit_set, by_reason, members, union

PATIENCE = 550_000  # effort, for one step
SMALL = 9  # choices in one constraint
FEW_CONFLICTS = 10
LOOKS_SHARE = 0.4  # of that, the most for one look
OVERTIME = 1.3  # with the shrinking of the best core that was found
FEW_MARKS = 3  # for more, one propagation is quicker than a question about each
GRACE = 8  # marks that are still asked about when a step of two reasons is at hand
OPENING = 20  # times as many, for the first step
MOST_CANDIDATES = 12  # labels in a cell
NEAR = 4  # spots, so two cells
SPARE = 3  # reasons; a core that is too large by more is shrunk only if nothing better turns up
SHRUNK_AT_LAST = 3  # cores


class Sight(IntEnum):
    """Which constraints are switched on for a mark."""

    LARGE = auto()  # those on the mark itself that are too large for propagation alone
    OWN = auto()  # all on the mark itself
    NEIGHBOURS = auto()  # also those that share a mark or a reason with them, and those about the whole grid
    ALL = auto()


class Look(NamedTuple):
    sight: Sight
    conflicts: int  # for one question
    enough: int  # a step of this size is taken at once
    settles: float  # and one of this size when the look is over
    least: int = 0  # a step that takes so much search is never smaller than this
    drawn_only: bool = False


PROPAGATION = Look(Sight.OWN, 0, enough=1, settles=1)
LOOKS = (
    Look(Sight.LARGE, 200, enough=1, settles=1),
    PROPAGATION._replace(settles=2),
    Look(Sight.NEIGHBOURS, 0, enough=2, settles=2, drawn_only=True),
    Look(Sight.NEIGHBOURS, 30, enough=2, settles=3),
    Look(Sight.ALL, 0, enough=3, settles=4),
    Look(Sight.ALL, 50, enough=4, settles=inf, least=3),
    Look(Sight.ALL, 2000, enough=1000, settles=inf, least=5),
)
UNEXPLAINED = 30  # the size of a step for which no core was found


class Core(NamedTuple):
    demands: list[Demand]
    size: int
    look: Look
    shrunk: bool = True
    literals: frozenset[int] | None = None  # all that the solver named, as long as no demand has been dropped


@dataclass(frozen=True, eq=False)
class Step:
    """Some marks that one core decides, all to be drawn or all to stay empty."""

    cores: dict[int, frozenset[int] | None]  # for each of them the solver's own core, once that has been asked for
    drawn: bool
    demands: Sequence[Demand]
    size: int  # its number of reasons, or more if one of them hides a search
    open: int  # the marks that were undecided before it
    known: Sequence[int] = ()  # the literals of the others
    conflicts: int = 0

    @property
    def marks(self) -> list[int]:
        return list(self.cores)

    @property
    def routine(self) -> bool:
        return self.size <= 1


class Deduction:
    """A puzzle being solved. `solution` has all the marks of an answer that keeps those that are `known`."""

    def __init__(self, theory: Theory, solution: Iterable[Mark], known: Iterable[Mark] = ()) -> None:
        self.theory, self.program = theory, theory.program
        implied = (lesser for mark in solution for lesser in at_most(mark))
        self.solution = bit_set(theory.number[mark] for mark in implied if mark in theory.number) | theory.fixed
        self.open = (1 << len(theory.marks)) - 1
        self.right = [each if self.solution >> number & 1 else -each for number, each in enumerate(theory.literals)]
        self._number = {literal: number for number, literal in enumerate(self.right)}
        self._drawn: list[int] = []  # the literals that are known
        self._empty: dict[int, None] = {}
        self._crowded = union(marks for marks in theory.at.values() if marks.bit_count() > MOST_CANDIDATES)
        self._begun = False
        self._unforced = 0  # marks that another solution differs in
        self._cores: dict[int, Core] = {}  # that were too large when they were found
        self._implied = deque[int]()
        self._seen = defaultdict[tuple[Sight, int], dict[int, int]](dict)  # what was open in a mark's view when asked
        self._asked: dict[int, float] = {}  # when
        self._view, self._near = cache(self._find_view), cache(self._find_near)
        self._sort_demands()
        self.decide(members(theory.fixed))
        self.learn(known)

    def _sort_demands(self) -> None:
        granted = dict.fromkeys(self.theory.one_to_a_spot.values())
        self.program.insist(demand.switch.literal for demand in granted)
        demands = [demand for demand in self.theory.demands.values() if demand not in granted and demand.scope]
        self._all = [demand.switch.literal for demand in demands]
        self._local = [demand.switch.literal for demand in demands if not demand.wide]
        self._wide = [demand for demand in demands if demand.wide]
        self._on: defaultdict[int, list[Demand]] = defaultdict(list)
        self._alike: defaultdict[object, list[Demand]] = defaultdict(list)
        for demand in demands:
            if not demand.wide:
                self._alike[demand.reason].append(demand)
                for number in members(demand.scope):
                    self._on[number].append(demand)

    @property
    def solved(self) -> bool:
        return not self.open & self.solution

    @property
    def undecided(self) -> list[Mark]:
        return [self.theory.marks[number] for number in members(self.open)]

    @property
    def known(self) -> list[int]:
        return [*self._drawn, *self._empty]

    def learn(self, marks: Iterable[Mark]) -> None:
        """Takes some marks of a player as known. They must agree with the solution."""
        for mark in sorted(marks):
            for lesser in at_most(mark) if mark.layer in ANSWERING else [mark]:
                self.decide(self._number[literal] for literal in self.theory.said_by(lesser))

    def decide(self, numbers: Iterable[int]) -> None:
        """Takes some marks as known to be as the solution has them."""
        for number in numbers:
            if not self.open >> number & 1:
                continue
            self.open ^= 1 << number
            mark = self.theory.marks[number]
            if not self.solution >> number & 1:
                self._empty[self.right[number]] = None
                continue
            self._drawn.append(self.right[number])
            if mark.layer == Layer.LABEL and mark.spot in self.theory.one_to_a_spot:  # the other labels go unsaid
                for other in members(self.theory.at[mark.spot] & ~self.solution):
                    if self.theory.marks[other].layer == Layer.LABEL:
                        self.open &= ~(1 << other)
                        self._empty.pop(self.right[other], None)

    def step(self, largest: float = inf, patience: float = PATIENCE) -> Step | None:
        """Finds and takes the easiest step. None if there is none up to that size, or none is found in time."""
        if self.solved:
            return None
        if step := self.plain_step():
            return step
        with self.program.within(patience * OVERTIME):
            return self._looked_for(largest, patience)

    def _looked_for(self, largest: float, patience: float) -> Step | None:
        deadline = self.program.effort + patience
        for look in LOOKS:
            if look.enough > largest:
                return None
            if step := self._scan(look, min(deadline, self.program.effort + patience * LOOKS_SHARE)):
                return step
            if self.program.effort > deadline:
                return self._take_smallest(largest)
            if step := self._take_smallest(min(look.settles, largest)):
                return step
        return None

    def _scan(self, look: Look, deadline: float) -> Step | None:
        # Constraints on the whole grid are first tried among the neighbours, where one alone may still do.
        grace = GRACE * (1 if self._begun else OPENING) if self._wide and look.drawn_only else 0
        best: tuple[int, Core] | None = None
        for number in self._due(self._candidates(look), look):
            core = self._refute(number, look)
            if core and core.size <= look.enough and not (best and best[1].size <= core.size):
                best = number, core
            grace -= bool(best)
            if (best and (grace < 0 or best[1].size <= 1)) or self.program.effort > deadline:
                break
        return self._take(best[0], best[1] if look.conflicts else self._shrunk(*best)) if best else None

    def plain_step(self) -> Step | None:
        """A routine step that unit propagation finds. One question lists them all, each after those it rests on."""
        for listed_anew in False, True:
            if listed_anew:
                self._implied = deque(self.propagated())
            while self._implied:
                for number in self._due([self._implied.popleft()], PROPAGATION):
                    if (core := self._refute(number, PROPAGATION)) and core.size <= 1:
                        return self._take(number, core)
        return None

    def propagated(self) -> list[int]:
        """The open marks that unit propagation decides, in that order."""
        literals = [self.right[number] for number in members(self.open)]
        return [self._number[literal] for literal in self.program.implied([*self.known, *self._local], literals)]

    def _candidates(self, look: Look) -> Iterable[int]:
        """Marks to be drawn come first, as a player wants them most."""
        candidates = self._worth_knowing(self.open & ~self._unforced, look)
        numbers: Iterable[int] = chain(
            members(candidates & self.solution), members(0 if look.drawn_only else candidates & ~self.solution)
        )
        if look.sight == Sight.OWN:  # for the others, this would find nothing that propagation has not
            marks, labelled = self.theory.marks, self.theory.one_to_a_spot
            return (number for number in numbers if self._on[number] and marks[number].spot not in labelled)
        if look.sight < Sight.ALL:
            return numbers
        seen = self._seen[look.sight, look.conflicts]  # all is in sight, so begin where something has changed
        changed = {number: self._near(number) & (self.open ^ seen.get(number, 0)) for number in numbers}
        return sorted(changed, key=lambda number: (not changed[number], self._asked.get(number, 0)))

    def _worth_knowing(self, marks: int, look: Look) -> int:
        crowded = marks & self._crowded & ~self.solution if look.sight > Sight.OWN and not look.drawn_only else 0
        return marks & ~crowded | bit_set(filter(self._is_worth_knowing, members(crowded)))

    def _is_worth_knowing(self, number: int) -> bool:
        """In a cell that has dozens of labels left, a player rules out only those that stand next to it."""
        mark = self.theory.marks[number]
        if (self.open & self.theory.at[mark.spot]).bit_count() <= MOST_CANDIDATES:
            return True
        beside = union(self.theory.at.get(moved(mark.spot, way, 2), 0) for way in WAYS)
        return any(self.theory.marks[other].text == mark.text for other in members(beside & self.solution & ~self.open))

    def _due(self, numbers: Iterable[int], look: Look) -> Iterator[int]:
        """The open marks among them that have not been asked about in this way since their view has changed."""
        seen = self._seen[look.sight, look.conflicts]
        for number in numbers:
            in_sight = self.open & self._view(number, look.sight)[1]
            if in_sight >> number & 1 and seen.get(number) != in_sight:
                seen[number] = in_sight
                yield number

    def _find_view(self, number: int, sight: Sight) -> tuple[list[int], int]:
        """The switches for a mark, the nearest first, and the marks whose change is a cause to ask again."""
        if sight == Sight.ALL:
            return self._view(number, Sight.NEIGHBOURS)[0], -1
        spot, demands = self.theory.marks[number].spot, dict.fromkeys(self._on[number])
        if sight == Sight.LARGE and not (demands := {each: None for each in demands if each.cone.bit_count() > SMALL}):
            return [], 0
        if sight == Sight.NEIGHBOURS:
            sharing = members(union(demand.scope for demand in demands if demand.cone.bit_count() <= SMALL))
            demands |= dict.fromkeys(other for demand in list(demands) for other in self._alike[demand.reason])
            demands |= dict.fromkeys(demand for other in sharing for demand in self._on[other])
        watched = self.theory.at[spot] | union(demand.scope for demand in demands)
        if sight == Sight.NEIGHBOURS and (wide := [each for each in self._wide if each.scope >> number & 1]):
            clues = sorted((each for each in wide if each.clue), key=lambda each: dist(each.clue or spot, spot))
            # A rule on the whole grid often does alone what the near ones would otherwise be drawn into.
            demands = dict.fromkeys([*(each for each in reversed(wide) if not each.clue), *demands, *clues])
            watched |= self._near(number)
        return [demand.switch.literal for demand in demands], watched

    def _find_near(self, number: int) -> int:
        row, column = self.theory.marks[number].spot
        spots = product(range(row - NEAR, row + NEAR + 1), range(column - NEAR, column + NEAR + 1))
        return union(self.theory.at.get(spot, 0) for spot in spots)

    def _refute(self, number: int, look: Look) -> Core | None:
        switches = self._view(number, look.sight)[0]
        if look.sight == Sight.ALL:
            switches = [*switches, *self._all]
            self._asked[number] = self.program.effort
        satisfiable, found = self.program.ask([*self.known, -self.right[number], *switches], look.conflicts)
        if satisfiable and look.sight == Sight.ALL:
            self._unforced |= 1 << number
            self._cores.pop(number, None)
        if found is None:
            return None
        demands = [self.theory.demands[literal] for literal in dict.fromkeys(switches) if literal in found]
        core = Core(demands, _size(demands, look), look, False, found)
        if len(by_reason(demands)) <= look.enough + SPARE:
            core = self._shrunk(number, core, look.conflicts)
        if number not in self._cores or core.size <= self._cores[number].size:
            self._cores[number] = core
        return core

    def _shrunk(self, number: int, core: Core, conflicts: int = FEW_CONFLICTS) -> Core:
        supposed = [*self.known, -self.right[number]]
        demands = self.theory.shrunk(supposed, core.demands, max(core.look.conflicts, conflicts))
        return Core(
            demands, _size(demands, core.look), core.look, True, core.literals if demands == core.demands else None
        )

    def _take_smallest(self, largest: float) -> Step | None:
        cores = self._cores = {number: core for number, core in self._cores.items() if self.open >> number & 1}

        def rank(number: int) -> tuple[int, bool]:
            return cores[number].size, not self.solution >> number & 1

        if largest > 2:
            for number in sorted(cores, key=rank)[:SHRUNK_AT_LAST]:
                if not cores[number].shrunk:
                    cores[number] = self._shrunk(number, cores[number])
        best = min(cores, key=rank, default=None)
        if best is None or cores[best].size > largest:
            return None
        return self._take(best, self._shrunk(best, cores[best]))

    def _take(self, number: int, core: Core) -> Step:
        """With all else that the same reasons force: the marks to be drawn or, if there are none, the empty places."""
        switches = [demand.switch.literal for demand in core.demands]
        conflicts = max(core.look.conflicts, FEW_CONFLICTS) if core.size > 1 else core.look.conflicts
        scope = union(demand.scope & self._near(number) if demand.wide else demand.scope for demand in core.demands)
        others = self.open & (scope | self.theory.at[self.theory.marks[number].spot]) & ~(1 << number)
        drawn, known = bool(self.solution >> number & 1), self.known

        def forced(marks: int) -> dict[int, frozenset[int] | None]:
            if not conflicts and marks.bit_count() > FEW_MARKS:
                literals = self.program.implied([*known, *switches], [self.right[mark] for mark in members(marks)])
                return dict.fromkeys(self._number[literal] for literal in literals)
            supposed = {mark: [*known, -self.right[mark], *switches] for mark in members(marks)}
            return {mark: None for mark in supposed if self.program.refutes(supposed[mark], conflicts)}

        cores = forced(others & self.solution) if drawn or core.size > 1 else {}
        if drawn or not cores:
            cores = {number: core.literals} | (
                cores if drawn else forced(self._worth_knowing(others & ~self.solution, core.look))
            )
        drawn = bool(self.solution >> next(iter(cores)) & 1)
        step = Step(cores, drawn, core.demands, core.size, self.open, known, conflicts)
        self.decide(cores)
        self._begun = True
        return step

    def premises(self, step: Step, number: int) -> list[int]:
        """The marks that were known before a step, and that one of its own rests on."""
        if (core := step.cores[number]) is None:
            # The step is proved already, so this search ends, however much the solver has forgotten.
            switches = (demand.switch.literal for demand in step.demands)
            core = step.cores[number] = self.program.ask([*step.known, -self.right[number], *switches], None).core
        numbers = (self._number.get(literal) for literal in core or ())
        return sorted(number for number in numbers if number is not None and not step.open >> number & 1)

    def reveal(self) -> Step | None:
        """Takes a mark of the solution, for want of a reason. None if other solutions do without each."""
        number = next(members(self.open & self.solution & ~self._unforced), None)
        if number is None:
            return None
        self.decide([number])
        return Step({number: frozenset()}, True, (), UNEXPLAINED, self.open)


def _size(demands: list[Demand], look: Look) -> int:
    """One rule for several numbers at once, as in a naked triple, counts for each."""
    groups = by_reason(demands)
    plain = any(group[0].wide or len({each.switch.constraint for each in group}) == len(group) for group in groups)
    return max(len(groups) if plain else len(demands), look.least)
