"""Chooses the next move, and the steps that must be told on the way to it.

Steps that only rule things out are collected until a move follows. Then the tutor works backwards from that move, and
keeps only the steps that it rests on. Techniques are tried first, the easiest first, and the general reasoner last.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from math import dist, inf

from solver.board.model import Board, Layer, Mark, Marks, Spot
from solver.rules.reasoning import words
from solver.rules.reasoning.deduction import EFFORT_FOR_A_STEP, Deduction, ReasonedStep
from solver.rules.reasoning.inferences import Inference, Matcher, Premises, decided_by
from solver.rules.reasoning.position import PatternMatch
from solver.rules.reasoning.slides import Argument, Hint
from solver.rules.reasoning.techniques import HIGHEST_ROUTINE_RANK, LEVELS, Technique
from solver.rules.reasoning.telling import Teller, is_indirect
from solver.rules.reasoning.theory import at_most, bit_set, members, union

EFFORT_FOR_A_MOVE = 3 * EFFORT_FOR_A_STEP  # after this, the reasoner stops ruling things out, and a mark is revealed
MOST_REASONS_BEFORE_OBSTACLES = 4  # a step with more reasons is taken only if counting shows no obstacle
MOST_CELLS_OF_A_SMALL_BOARD = 150  # on a larger board, one position serves for several hints
SHORTEST_RUN_TOLD_ONCE = 3  # so many routine steps of one technique in a row are told as one
STALE_WITHIN_SPOTS = 1.5  # a move this near to the places of a sentence may have made it untrue

# Given a position and a solution, a puzzle's own code may prove one more mark. The flag says whether it may search.
ObstacleFinder = Callable[[Board, Marks, bool], Argument | None]


class Tutor:
    """Gives one hint after another. Once its searches have taken `most_effort`, it reads marks off the solution."""

    def __init__(
        self, deduction: Deduction, board: Board, obstacles: ObstacleFinder | None = None, most_effort: float = inf
    ) -> None:
        self.board, self._deduction, self._theory = board, deduction, deduction.theory
        self._obstacles, self._most_effort = obstacles, most_effort
        doors = (door for doors in board.doors.values() for door in doors)
        # A line through a door goes without saying, so it is no move.
        self._moves = deduction.solution & ~union(self._theory.at.get(door, 0) for door in doors)
        self._matcher, self._teller = Matcher(deduction, self._moves), Teller(deduction)
        self._known = ~deduction.open & ((1 << len(self._theory.marks)) - 1)  # the marks that the player has decided
        self._granted = 0  # the marks that the reasoner takes to be ruled out at a glance
        self._stock: list[Inference] = []  # the untold steps that the reasoner has taken or learnt
        self._last_move: Spot = (0, 0)
        # A cage of one cell gives its number away. No hint tells that, so the picture of each step shows it.
        given = self._theory.fixed & self._theory.labels if board.declared.has_small_clues else 0
        self._given_away = tuple(self._theory.marks[number] for number in members(given))

    @property
    def solved(self) -> bool:
        return not self._moves & ~self._known

    def __iter__(self) -> Iterator[Hint]:
        """The hints up to the solution, or for as long as any mark may be forced."""
        while not self.solved and (move := self._next_move()):
            yield self._hint(self._steps_to(move))
            if len(self.board.cells) > MOST_CELLS_OF_A_SMALL_BOARD and isinstance(move.source, PatternMatch):
                yield from self._hints_beside(move, move.source.technique.rank)
            self._matcher.forget_positions()

    def _hints_beside(self, move: Inference, rank: int) -> Iterator[Hint]:
        """A large board is slow to ground, so the position of a move also gives its other moves that still stand."""
        for match in self._matcher.position(move.seen).matches(rank):
            if self._is_move(marks := self._matcher.marks_of(match)):
                places, new = self._matcher.places_of(match, move.seen), self._theory.spots(self._known & ~move.seen)
                if all(dist(spot, place) > STALE_WITHIN_SPOTS for spot in new for place in places):
                    other = Inference(match, marks, move.seen, move.earlier)
                    yield self._hint(self._steps_to(other) if move.earlier else [(other, marks)])

    # Forwards, to a move

    def _is_move(self, marks: int) -> bool:
        return bool(marks & self._moves & ~self._known)

    def _next_move(self) -> Inference | None:
        self._stock = [inference for inference in self._stock if inference.marks & ~self._known]
        if move := next((inference for inference in self._stock if self._is_move(inference.marks)), None):
            return move
        if any(rank <= LEVELS["easy"] for rank in self._matcher.ranks):
            # Techniques start afresh, as the last move may have opened a shorter way than the stock has.
            fresh: list[Inference] = []
            if move := self._by_techniques(fresh):
                return move
            in_stock = decided_by(self._stock)
            self._stock += (inference for inference in fresh if inference.marks & ~in_stock)
            if move := self._by_techniques(self._stock):
                return move
        return self._by_the_reasoner()

    def _by_techniques(self, trail: list[Inference]) -> Inference | None:
        return self._matcher.find_move(self._known, trail, self._last_move)

    def _by_the_reasoner(self) -> Inference | None:
        """Takes plain steps while there are any. Before and after each search, the techniques get another try."""
        deduction = self._deduction
        deadline = min(deduction.program.effort + EFFORT_FOR_A_MOVE, self._most_effort)
        self._granted |= self._matcher.ruled_out_at_a_glance(self._known)
        while True:
            deduction.decide(members((self._known | self._granted | decided_by(self._stock)) & deduction.open))
            if step := deduction.plain_step():
                if move := self._move_or_stock(Inference(step, bit_set(step.marks))):
                    return move
                continue
            if move := self._by_techniques(self._stock):
                return move
            if decided_by(self._stock) & deduction.open:
                continue
            if not (found := self._by_search(min(EFFORT_FOR_A_STEP, deadline - deduction.program.effort))):
                return None
            if move := self._move_or_stock(found) or self._by_techniques(self._stock):
                return move

    def _move_or_stock(self, found: Inference) -> Inference | None:
        """Returns a step that is a move, and keeps any other for later."""
        step = found.source
        if isinstance(step, ReasonedStep) and is_indirect(step):
            # A supposition proves one thing, such as a whole bridge, so the step's other marks wait for their own.
            things = defaultdict[str | int, int](int)
            for number in step.marks:
                mark = self._theory.marks[number]
                things[words.thing(self.board, mark) if mark.layer == Layer.STEP else number] |= 1 << number
            found.marks, *others = things.values()
            self._stock += (Inference(step, marks) for marks in others)
        if self._is_move(found.marks):
            return found
        if isinstance(step, ReasonedStep) and self._is_seen_at_a_glance(step):
            self._granted |= found.marks
        else:
            self._stock.append(found)
        return None

    def _is_seen_at_a_glance(self, step: ReasonedStep) -> bool:
        """Whether one rule rules some marks out, and needs nothing for that but marks which are drawn."""
        if not step.routine or step.drawn or step.conflicts or any(demand.wide for demand in step.demands):
            return False
        premises = self._premises_of(step, 1 << step.marks[0])
        return bool(premises) and not premises & ~(self._deduction.solution & self._known)

    def _by_search(self, effort: float) -> Inference | None:
        deduction = self._deduction
        if not self._obstacles:
            step = (deduction.step(effort=effort) if effort > 0 else None) or deduction.reveal()
            return Inference(step, bit_set(step.marks)) if step else None
        for may_search, most_reasons in (False, MOST_REASONS_BEFORE_OBSTACLES), (True, inf):
            if effort > 0 and (step := deduction.step(most_reasons, effort)):
                return Inference(step, bit_set(step.marks))
            solution = frozenset(self._theory.marks[number] for number in members(deduction.solution))
            if argument := self._obstacles(self.board, solution, may_search):
                return Inference(argument, bit_set(self._theory.number[mark] for mark in argument.marks))
        return None

    # Backwards, to its premises

    def _steps_to(self, move: Inference) -> list[tuple[Inference, int]]:
        """The steps to tell, in order, each with those of its marks that are needed."""
        wanted, steps = {move: move.marks}, []
        while wanted:
            inference = max(wanted, key=lambda each: each.serial)
            if not (needed := wanted.pop(inference) & ~self._known):
                continue
            if isinstance(inference.source, PatternMatch):
                inference, premises = self._matcher.fewest_premises(inference, needed, self._known, wanted)
            else:
                premises = self._reasoned_premises(inference, needed)
            steps.append((inference, needed))
            for premise, marks in premises.items():
                wanted[premise] = wanted.get(premise, 0) | marks
        return steps[::-1]

    def _reasoned_premises(self, inference: Inference, needed: int) -> Premises:
        if not isinstance(step := inference.source, ReasonedStep) or not self._stock:
            return {}
        premises, used = {}, self._premises_of(step, needed) & ~self._granted
        for earlier in self._stock:
            if earlier.serial < inference.serial and used & earlier.marks:
                premises[earlier], used = used & earlier.marks, used & ~earlier.marks
        return premises

    def _premises_of(self, step: ReasonedStep, marks: int) -> int:
        return bit_set(premise for number in members(marks) for premise in self._deduction.premises(step, number))

    # Telling

    def _hint(self, steps: list[tuple[Inference, int]]) -> Hint:
        """Dots and crosses are all worth having. Of the notes against labels, only the needed ones are told."""
        arguments: list[Argument] = []
        *earlier, last = steps
        for technique, run in [*_runs(earlier), (None, [last])]:
            before, told, decided = self._known, [], 0
            for inference, needed in run:
                emptied = self._matcher.empty_spots.intersection(self._theory.spots(inference.marks))
                worth_telling = needed | self._deduction.solution | union(self._theory.at[spot] for spot in emptied)
                if marks := inference.marks & worth_telling & ~self._known:
                    told.append(self._argument(inference, marks))
                    decided |= marks
            is_routine = technique and technique.rank <= HIGHEST_ROUTINE_RANK and len(told) >= SHORTEST_RUN_TOLD_ONCE
            arguments += [self._teller.of_run(told, list(members(decided)), before)] if is_routine else told
        hint = Hint.of(self.board, arguments)
        self.board, self._last_move = hint.after, hint.move[0].spot
        return hint

    def _argument(self, inference: Inference, marks: int) -> Argument:
        """Puts one step into words, after which the player knows its marks."""
        source, seen = inference.source, self._known
        if isinstance(source, PatternMatch):
            seen = inference.seen
            self._matcher.have_the_reasoner_check(source, marks, self._known)
            argument = self._teller.of_match(source, self._matcher.position(seen), list(members(marks)), self._known)
        elif isinstance(source, ReasonedStep):
            argument = self._teller.of_step(source, list(members(marks)), self._known)
        else:
            argument = source
        places = [spot for reason in argument.reasons for spot in reason.spots]
        near = self._matcher.marks_near([*places, *self._theory.spots(marks)])
        if isinstance(source, ReasonedStep):
            near |= self._premises_of(source, marks)
        uses = self._theory.spots(near & self._known & ~self._deduction.solution)
        granted = self._taken_for_granted(self._theory.spots(near & ~self._known & ~marks), seen)
        self._known |= marks | self._implied_by(argument.marks)
        return argument._replace(granted=(*self._given_away, *granted), uses=tuple(uses))

    def _taken_for_granted(self, spots: Iterable[Spot], seen: int) -> tuple[Mark, ...]:
        """The dots and crosses on some spots that a player sees at a glance."""

        def is_empty(spot: Spot) -> bool:
            doubtful = self._theory.at[spot] & ~(self._known | self._granted)
            return all(self._matcher.rules_out(seen, number) for number in members(doubtful))

        return tuple(Mark(Layer.NOTE, spot) for spot in spots if spot in self._matcher.empty_spots and is_empty(spot))

    def _implied_by(self, marks: Iterable[Mark]) -> int:
        """The marks that are decided once some are on the board."""
        theory, decided = self._theory, 0
        for mark in marks:
            here = theory.at[mark.spot]
            if mark.layer == Layer.NOTE:
                decided |= bit_set(number for number in members(here) if mark.text in ("", theory.marks[number].text))
            elif mark.layer == Layer.LABEL and mark.spot in theory.one_to_a_spot:
                decided |= here & theory.labels
            else:
                decided |= bit_set(theory.number[lesser] for lesser in at_most(mark))
        return decided


def _runs(steps: Iterable[tuple[Inference, int]]) -> list[tuple[Technique | None, list[tuple[Inference, int]]]]:
    """Groups the steps that follow each other and use the same technique."""

    def technique_of(step: tuple[Inference, int]) -> Technique | None:
        return source.technique if isinstance(source := step[0].source, PatternMatch) else None

    return [(technique, list(run)) for technique, run in groupby(steps, technique_of)]
