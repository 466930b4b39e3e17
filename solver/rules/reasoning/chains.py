"""Follows a supposition from one forced mark to the next, until a rule cannot be kept."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.board.model import Layer, Spot, spot_of
from solver.rules.reasoning.deduction import CONFLICTS_FOR_A_SIDE_QUESTION, Deduction, ReasonedStep
from solver.rules.reasoning.theory import Demand, as_cell, bit_set, by_reason, members, union

MOST_REASONS_IN_A_CHAIN = 20
LARGEST_SHARE_MARKED = 0.25  # of the cells, to show where a rule about the whole grid fails


class Link(NamedTuple):
    demands: Sequence[Demand]
    forced: dict[int, bool]  # whether each mark would be drawn; the last link, which cannot be kept, forces none
    failing: Sequence[Spot] = ()  # the cells at which a rule about the whole grid fails, such as those that are cut off


class ChainFinder:
    """Sorts the reasons of a step into the order in which they refute the opposite of its mark `goal`."""

    def __init__(self, deduction: Deduction, step: ReasonedStep, goal: int) -> None:
        self._theory, self._program, self._step = deduction.theory, deduction.program, step
        self._supposed = [*(deduction.right[each] for each in deduction.premises(step, goal)), -deduction.right[goal]]
        self._undecided = step.open & ~(1 << goal)
        self._reasons = by_reason(step.demands)
        self._conflicts = max(step.conflicts, CONFLICTS_FOR_A_SIDE_QUESTION)

    def chain(self) -> list[Link]:
        """If the marks run out before a single reason fails, the last link has all those that fail together."""
        links: list[Link] = []
        while len(self._reasons) <= MOST_REASONS_IN_A_CHAIN and (link := self._next_link(links)):
            if not link.forced:
                return self._without_idle_marks(links, link._replace(failing=self._failing(links, link.demands[0])))
            links.append(link)
        left = self._theory.shrunk(self._assumed(links), list(self._step.demands), self._step.conflicts)
        return self._without_idle_marks(links, Link(left, {}))

    def _assumed(self, links: Sequence[Link]) -> list[int]:
        return [*self._supposed, *(self._literal(*each) for link in links for each in link.forced.items())]

    def _literal(self, number: int, is_drawn: bool) -> int:
        return self._theory.literals[number] if is_drawn else -self._theory.literals[number]

    def _next_link(self, links: list[Link]) -> Link | None:
        """The reasons that bear on the latest marks are tried first, and those about the whole grid last."""
        assumed, latest = self._assumed(links), bit_set(links[-1].forced if links else ())
        undecided = self._undecided & ~bit_set(number for link in links for number in link.forced)
        reasons = sorted(self._reasons, key=lambda reason: (reason[0].wide, not _marks_of(reason) & latest))
        for conflicts in 0, self._conflicts:
            for reason in reasons:
                given = [*assumed, *_switches(reason)]
                if self._program.refutes(given, conflicts):
                    return Link(reason, {})
                # Only a mark that another of the reasons depends on can lead further.
                others = [_marks_of(other) for other in reasons if other is not reason]
                among = undecided & _marks_of(reason) & union(others)
                if conflicts and reason[0].wide:  # to ask about each mark of the grid would take too long
                    among &= union(_marks_of(other) for other in reasons if not other[0].wide)
                if forced := self._forced(given, among, conflicts):
                    return Link(reason, forced)
        return None

    def _forced(self, given: list[int], marks: int, conflicts: int) -> dict[int, bool]:
        cases = {self._literal(number, value): (number, value) for number in members(marks) for value in (True, False)}
        if not conflicts:
            return dict(cases[literal] for literal in self._program.implied(given, list(cases))) if cases else {}
        return dict(cases[literal] for literal in cases if self._program.refutes([*given, -literal], conflicts))

    def _failing(self, links: list[Link], demand: Demand) -> list[Spot]:
        """Nothing is marked where that would be much of the grid, or where lines show the fault themselves."""
        theory = self._theory
        if any(mark.layer in (Layer.STEP, Layer.FENCE) for mark in theory.marks):
            return []
        instances = {-switch.literal: switch.atom for switch in theory.merged.get(demand.switch.literal, ())}
        broken = self._program.implied([*self._step.known, *self._assumed(links)], list(instances))
        cells = {cell for literal in broken for cell in map(as_cell, instances[literal].arguments) if cell}
        return sorted(map(spot_of, cells)) if len(cells) <= LARGEST_SHARE_MARKED * len(theory.board.cells) else []

    def _without_idle_marks(self, links: list[Link], last: Link) -> list[Link]:
        """Goes back from the contradiction, and keeps only the marks that lead to it."""
        chain, needed = [last], self._premises(links, last.demands, [])
        while links:
            *links, (demands, forced, _) = links
            if kept := {number: value for number, value in forced.items() if self._literal(number, value) in needed}:
                chain.insert(0, Link(demands, kept))
                for number, value in kept.items():
                    needed |= self._premises(links, demands, [-self._literal(number, value)])
        return chain

    def _premises(self, links: list[Link], demands: Sequence[Demand], denied: list[int]) -> frozenset[int]:
        """The assumptions that a link rests on. All of them, if the time for telling has run out."""
        assumed = [*_switches(demands), *denied, *self._assumed(links)]
        return self._program.ask(assumed, self._conflicts).core or frozenset(assumed)


def _marks_of(demands: Sequence[Demand]) -> int:
    return union(demand.marks for demand in demands)


def _switches(demands: Sequence[Demand]) -> list[int]:
    return [demand.switch.literal for demand in demands]
