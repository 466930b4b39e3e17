"""The general reasoner. It finds the easiest next step from the rules alone, with no knowledge of any puzzle.

A solution is known. To prove one of its marks, the reasoner supposes the opposite, switches on some constraints, and
asks the solver for a contradiction. The constraints that the contradiction needs are its *core*, and the step with the
smallest core is the easiest. But a *chain*, in which one forced mark leads to the next, is easier to follow than a
smaller core that takes a search.

It goes over the open marks in *sweeps*. Each sweep switches on more constraints, or allows more search, than the one
before. A mark is asked about again only when something within its reach has been decided. The method is that of
Espasa, Gent, Hoffmann, Jefferson and others, "Using Small MUSes to Explain How to Solve Pen and Paper Puzzles", 2021.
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

EFFORT_FOR_A_STEP = 700_000  # the search for one step gives up after less than a second
SHARE_OF_ONE_SWEEP = 0.4  # no sweep may use more of that effort than this
OVERTIME_FACTOR = 1.3  # shrinking the best core may stretch that effort by this much
CONFLICTS_FOR_A_SIDE_QUESTION = 10  # such as whether a core can shrink, or also decides another mark
MOST_CHOICES_OF_A_SMALL_DEMAND = 9  # propagation gets all there is out of a constraint on so few choices
MOST_MARKS_ASKED_SINGLY = 3  # for more marks, one propagation is quicker than a question about each
FURTHER_MARKS_TRIED = 8  # with a step of two reasons at hand, so many more marks are tried for a step of one
FIRST_STEP_FACTOR = 20  # the first hint matters most, so it may try this many times more marks
MOST_LABELS_CONSIDERED = 12  # in a cell with more open labels, only those of its neighbours are worth ruling out
NEARBY_SPOTS = 4  # marks that lie at most so many spots, or two cells, apart are near each other
MOST_REASONS_AT_ONCE = 2  # a person can weigh so many together; more must be told as a chain
SEARCH_FACTOR = 3  # a larger core that takes a search is as hard to follow as a chain this many times as long
MOST_SPARE_REASONS = 3  # a core that is too large by more reasons is shrunk only if nothing better turns up
CORES_SHRUNK_LAST = 3  # when a sweep ends without a step, this many of the smallest cores are shrunk


class Reach(IntEnum):
    """Which constraints are switched on to ask about a mark."""

    LARGE = auto()  # the constraints on the mark itself that are too large for propagation alone
    OWN = auto()  # all constraints on the mark itself
    NEIGHBOURS = auto()  # also the ones that share a mark or a reason with these, and the ones about the whole grid
    ALL = auto()


class Sweep(NamedTuple):
    """One pass over the open marks. The size of a step is its number of reasons."""

    reach: Reach
    conflicts: int  # the most that one question may take; with 0 there is only propagation
    enough: int  # a step of at most this size is taken at once
    settles: float  # a step of at most this burden is taken when the sweep is over
    least: int = 0  # a step that takes this much search counts as at least so large
    drawn_only: bool = False  # it asks only about the marks of the solution


PROPAGATION = Sweep(Reach.OWN, 0, enough=1, settles=1)
SWEEPS = (
    Sweep(Reach.LARGE, 200, enough=1, settles=1),
    PROPAGATION._replace(settles=2),
    Sweep(Reach.NEIGHBOURS, 0, enough=2, settles=2, drawn_only=True),
    Sweep(Reach.NEIGHBOURS, 30, enough=2, settles=2),
    Sweep(Reach.ALL, 0, enough=3, settles=12),
    Sweep(Reach.ALL, 50, enough=4, settles=inf, least=3),
    Sweep(Reach.ALL, 2000, enough=1000, settles=inf, least=5),
)
SIZE_WITHOUT_A_REASON = 30  # a mark that is only read off the solution counts as this many reasons


class Core(NamedTuple):
    """Constraints that refute the opposite of a mark."""

    demands: list[Demand]
    size: int
    sweep: Sweep
    shrunk: bool = True
    literals: frozenset[int] | None = None  # the solver's own core, which holds until a demand is dropped

    @property
    def is_chain(self) -> bool:
        return self.size > MOST_REASONS_AT_ONCE and not self.sweep.conflicts

    @property
    def burden(self) -> int:
        """How hard it is to follow."""
        return self.size if self.is_chain or self.size <= MOST_REASONS_AT_ONCE else SEARCH_FACTOR * self.size


@dataclass(frozen=True, eq=False)
class ReasonedStep:
    """Some marks that one core decides, all to be drawn or all to stay empty."""

    cores: dict[int, frozenset[int] | None]  # each mark with the solver's own core, once that has been asked for
    drawn: bool
    demands: Sequence[Demand]
    size: int  # its number of reasons, or more if one of them hides a search
    open: int  # the marks that were undecided before it
    known: Sequence[int] = ()  # the literals of the marks that were decided before it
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
        # For each mark, the literal that the solution makes true.
        self.right = [each if self.solution >> number & 1 else -each for number, each in enumerate(theory.literals)]
        self._number = {literal: number for number, literal in enumerate(self.right)}
        self._drawn: list[int] = []  # the literals of the marks that are known to be drawn
        self._empty: dict[int, None] = {}  # and of those that are known to be ruled out
        self._crowded = union(marks for marks in theory.at.values() if marks.bit_count() > MOST_LABELS_CONSIDERED)
        self._begun = False
        self._unforced = 0  # marks that another solution differs in
        self._cores: dict[int, Core] = {}  # the cores that were too large when they were found
        self._implied = deque[int]()
        self._seen = defaultdict[tuple[Reach, int], dict[int, int]](dict)  # what was open when a mark was asked about
        self._asked: dict[int, float] = {}  # the effort so far, when a mark was last asked about with all constraints
        self._view, self._near = cache(self._find_view), cache(self._find_near)
        self._sort_demands()
        self.decide(members(theory.fixed))
        self.learn(known)

    def _sort_demands(self) -> None:
        granted = dict.fromkeys(self.theory.one_to_a_spot.values())
        self.program.insist(demand.switch.literal for demand in granted)
        demands = [demand for demand in self.theory.demands.values() if demand not in granted and demand.marks]
        self._all = [demand.switch.literal for demand in demands]
        self._local = [demand.switch.literal for demand in demands if not demand.wide]
        self._wide = [demand for demand in demands if demand.wide]
        self._on: defaultdict[int, list[Demand]] = defaultdict(list)
        self._alike: defaultdict[object, list[Demand]] = defaultdict(list)
        for demand in demands:
            if not demand.wide:
                self._alike[demand.reason].append(demand)
                for number in members(demand.marks):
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

    def step(self, largest: float = inf, effort: float = EFFORT_FOR_A_STEP) -> ReasonedStep | None:
        """Finds and takes the easiest step. None if there is none up to that size, or none is found in time."""
        if self.solved:
            return None
        if step := self.plain_step():
            return step
        with self.program.within(effort * OVERTIME_FACTOR):
            return self._looked_for(largest, effort)

    def _looked_for(self, largest: float, effort: float) -> ReasonedStep | None:
        deadline = self.program.effort + effort
        for sweep in SWEEPS:
            if sweep.enough > largest:
                return None
            if step := self._scan(sweep, min(deadline, self.program.effort + effort * SHARE_OF_ONE_SWEEP)):
                return step
            if self.program.effort > deadline:
                return self._take_easiest(largest, inf)
            if step := self._take_easiest(largest, sweep.settles):
                return step
        return None

    def _scan(self, sweep: Sweep, deadline: float) -> ReasonedStep | None:
        # Constraints on the whole grid are first tried among the neighbours, where one alone may still do.
        tries_left = (
            FURTHER_MARKS_TRIED * (1 if self._begun else FIRST_STEP_FACTOR) if self._wide and sweep.drawn_only else 0
        )
        best: tuple[int, Core] | None = None
        for number in self._due(self._candidates(sweep), sweep):
            core = self._refute(number, sweep)
            if core and core.size <= sweep.enough and not (best and best[1].size <= core.size):
                best = number, core
            tries_left -= bool(best)
            if (best and (tries_left < 0 or best[1].size <= 1)) or self.program.effort > deadline:
                break
        return self._take(best[0], best[1] if sweep.conflicts else self._shrunk(*best)) if best else None

    def plain_step(self) -> ReasonedStep | None:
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

    def _candidates(self, sweep: Sweep) -> Iterable[int]:
        """Marks to be drawn come first, as a player wants them most."""
        candidates = self._worth_knowing(self.open & ~self._unforced, sweep)
        numbers: Iterable[int] = chain(
            members(candidates & self.solution), members(0 if sweep.drawn_only else candidates & ~self.solution)
        )
        if sweep.reach == Reach.OWN:  # for the others, this would find nothing that propagation has not
            marks, labelled = self.theory.marks, self.theory.one_to_a_spot
            return (number for number in numbers if self._on[number] and marks[number].spot not in labelled)
        if sweep.reach < Reach.ALL:
            return numbers
        seen = self._seen[sweep.reach, sweep.conflicts]  # all is in reach, so begin where something has changed
        changed = {number: self._near(number) & (self.open ^ seen.get(number, 0)) for number in numbers}
        if not sweep.conflicts and any(self.open >> each & 1 and core.is_chain for each, core in self._cores.items()):
            return filter(changed.get, changed)  # elsewhere the chains that are known already will hardly be beaten
        return sorted(changed, key=lambda number: (not changed[number], self._asked.get(number, 0)))

    def _worth_knowing(self, marks: int, sweep: Sweep) -> int:
        crowded = marks & self._crowded & ~self.solution if sweep.reach > Reach.OWN and not sweep.drawn_only else 0
        return marks & ~crowded | bit_set(filter(self._is_worth_knowing, members(crowded)))

    def _is_worth_knowing(self, number: int) -> bool:
        """In a cell that has dozens of labels left, a player rules out only those that stand next to it."""
        mark = self.theory.marks[number]
        if (self.open & self.theory.at[mark.spot]).bit_count() <= MOST_LABELS_CONSIDERED:
            return True
        beside = union(self.theory.at.get(moved(mark.spot, way, 2), 0) for way in WAYS)
        return any(self.theory.marks[other].text == mark.text for other in members(beside & self.solution & ~self.open))

    def _due(self, numbers: Iterable[int], sweep: Sweep) -> Iterator[int]:
        """The open marks among them that have not been asked about in this way since their view has changed."""
        seen = self._seen[sweep.reach, sweep.conflicts]
        for number in numbers:
            in_reach = self.open & self._view(number, sweep.reach)[1]
            if in_reach >> number & 1 and seen.get(number) != in_reach:
                seen[number] = in_reach
                yield number

    def _find_view(self, number: int, reach: Reach) -> tuple[list[int], int]:
        """The switches for a mark, the nearest first, and the marks whose change is a cause to ask again."""
        if reach == Reach.ALL:
            return self._view(number, Reach.NEIGHBOURS)[0], -1
        spot, demands = self.theory.marks[number].spot, dict.fromkeys(self._on[number])
        if reach == Reach.LARGE and not (
            demands := {each: None for each in demands if each.choices.bit_count() > MOST_CHOICES_OF_A_SMALL_DEMAND}
        ):
            return [], 0
        if reach == Reach.NEIGHBOURS:
            sharing = members(
                union(
                    demand.marks for demand in demands if demand.choices.bit_count() <= MOST_CHOICES_OF_A_SMALL_DEMAND
                )
            )
            demands |= dict.fromkeys(other for demand in list(demands) for other in self._alike[demand.reason])
            demands |= dict.fromkeys(demand for other in sharing for demand in self._on[other])
        watched = self.theory.at[spot] | union(demand.marks for demand in demands)
        if reach == Reach.NEIGHBOURS and (wide := [each for each in self._wide if each.marks >> number & 1]):
            clues = sorted((each for each in wide if each.clue), key=lambda each: dist(each.clue or spot, spot))
            # A rule on the whole grid often does alone what the near ones would otherwise be drawn into.
            demands = dict.fromkeys([*(each for each in reversed(wide) if not each.clue), *demands, *clues])
            watched |= self._near(number)
        return [demand.switch.literal for demand in demands], watched

    def _find_near(self, number: int) -> int:
        row, column = self.theory.marks[number].spot
        spots = product(
            range(row - NEARBY_SPOTS, row + NEARBY_SPOTS + 1), range(column - NEARBY_SPOTS, column + NEARBY_SPOTS + 1)
        )
        return union(self.theory.at.get(spot, 0) for spot in spots)

    def _refute(self, number: int, sweep: Sweep) -> Core | None:
        switches = self._view(number, sweep.reach)[0]
        if sweep.reach == Reach.ALL:
            switches = [*switches, *self._all]
            self._asked[number] = self.program.effort
        satisfiable, found = self.program.ask([*self.known, -self.right[number], *switches], sweep.conflicts)
        if satisfiable and sweep.reach == Reach.ALL:
            self._unforced |= 1 << number
            self._cores.pop(number, None)
        if found is None:
            return None
        demands = [self.theory.demands[literal] for literal in dict.fromkeys(switches) if literal in found]
        core = Core(demands, _size(demands, sweep), sweep, False, found)
        if len(by_reason(demands)) <= sweep.enough + MOST_SPARE_REASONS:
            core = self._shrunk(number, core, sweep.conflicts)
        if number not in self._cores or core.burden <= self._cores[number].burden:
            self._cores[number] = core
        return core

    def _shrunk(self, number: int, core: Core, conflicts: int = CONFLICTS_FOR_A_SIDE_QUESTION) -> Core:
        """A chain stays a chain, so no search is allowed in shrinking one."""
        conflicts = 0 if core.is_chain else max(core.sweep.conflicts, conflicts)
        demands = self.theory.shrunk([*self.known, -self.right[number]], core.demands, conflicts)
        literals = core.literals if demands == core.demands else None
        return Core(demands, _size(demands, core.sweep), core.sweep, True, literals)

    def _take_easiest(self, largest: float, most_burden: float) -> ReasonedStep | None:
        cores = self._cores = {number: core for number, core in self._cores.items() if self.open >> number & 1}

        def rank(number: int) -> tuple[int, bool]:
            return cores[number].burden, not self.solution >> number & 1

        if min(largest, most_burden) > MOST_REASONS_AT_ONCE:
            for number in sorted(cores, key=rank)[:CORES_SHRUNK_LAST]:
                if not cores[number].shrunk:
                    cores[number] = self._shrunk(number, cores[number])
        best = min((number for number in cores if cores[number].size <= largest), key=rank, default=None)
        if best is None or cores[best].burden > most_burden:
            return None
        return self._take(best, self._shrunk(best, cores[best]))

    def _take(self, number: int, core: Core) -> ReasonedStep:
        """Decides a mark, and all others that its reasons force: those to be drawn, or else those to be ruled out."""
        switches = [demand.switch.literal for demand in core.demands]
        may_search = core.size > 1 and not core.is_chain
        conflicts = max(core.sweep.conflicts, CONFLICTS_FOR_A_SIDE_QUESTION if may_search else 0)
        scope = union(demand.marks & self._near(number) if demand.wide else demand.marks for demand in core.demands)
        others = self.open & (scope | self.theory.at[self.theory.marks[number].spot]) & ~(1 << number)
        drawn, known = bool(self.solution >> number & 1), self.known

        def forced(marks: int) -> dict[int, frozenset[int] | None]:
            if core.size <= 1 and not conflicts and marks.bit_count() > MOST_MARKS_ASKED_SINGLY:
                literals = self.program.implied([*known, *switches], [self.right[mark] for mark in members(marks)])
                return dict.fromkeys(self._number[literal] for literal in literals)
            supposed = {mark: [*known, -self.right[mark], *switches] for mark in members(marks)}
            return {mark: None for mark in supposed if self.program.refutes(supposed[mark], conflicts)}

        cores = forced(others & self.solution) if drawn or core.size > 1 else {}
        if cores and not drawn:  # the step is now about another mark, which may not need all these reasons
            first = next(iter(cores))
            return self._take(first, self._shrunk(first, core))
        cores = {number: core.literals} | (
            cores if drawn else forced(self._worth_knowing(others & ~self.solution, core.sweep))
        )
        step = ReasonedStep(cores, drawn, core.demands, core.size, self.open, known, conflicts)
        self.decide(cores)
        self._begun = True
        return step

    def premises(self, step: ReasonedStep, number: int) -> list[int]:
        """The marks that were known before a step, and that one of its own rests on."""
        if (core := step.cores[number]) is None:
            # The step is proved already, so this search ends, however much the solver has forgotten.
            switches = (demand.switch.literal for demand in step.demands)
            core = step.cores[number] = self.program.ask([*step.known, -self.right[number], *switches], None).core
        numbers = (self._number.get(literal) for literal in core or ())
        return sorted(number for number in numbers if number is not None and not step.open >> number & 1)

    def reveal(self) -> ReasonedStep | None:
        """Takes a mark of the solution, for want of a reason. None if other solutions do without each."""
        drawn = self.theory.spots(self.solution & ~self.open)
        anchors = [*drawn, *(clue.spot for clue in self.theory.board.layer(Layer.CLUE))]
        beside = union(
            self.theory.at.get(moved(spot, way, far), 0) for spot in anchors for way in WAYS for far in (1, 2)
        )
        wanted = self.open & self.solution & ~self._unforced
        if (number := next(members(wanted & beside or wanted), None)) is None:  # a mark in the open helps least
            return None
        self.decide([number])
        return ReasonedStep({number: frozenset()}, True, (), SIZE_WITHOUT_A_REASON, self.open)


def _size(demands: list[Demand], sweep: Sweep) -> int:
    """The number of reasons. A rule that is used for several numbers at once, as in a naked triple, counts for each."""
    groups = by_reason(demands)
    plain = any(group[0].wide or len({each.switch.constraint for each in group}) == len(group) for group in groups)
    return max(len(groups) if plain else len(demands), sweep.least)
