"""Chooses the next move, and the steps that must be told on the way to it.

Steps that only rule things out are collected until a move follows. Then the tutor works backwards from that move, and
keeps only the steps that it rests on. Techniques are tried first, the easiest first, and the general reasoner last.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, groupby, islice, product
from math import dist

from solver.board.answer import atom_of
from solver.board.facts import inputs
from solver.board.model import Board, Layer, Mark, Marks, Spot
from solver.core.shrink import shrink
from solver.engines.grounding import ground
from solver.rules.reasoning.captions import TechniqueCaption
from solver.rules.reasoning.deduction import EFFORT_FOR_A_STEP, Deduction, ReasonedStep
from solver.rules.reasoning.position import Groundwork, PatternMatch, Position, wrong_technique
from solver.rules.reasoning.slides import Argument, Hint
from solver.rules.reasoning.techniques import LEVELS, repertoire_of
from solver.rules.reasoning.telling import Teller, is_long
from solver.rules.reasoning.theory import at_most, bit_set, members, union

EFFORT_FOR_A_MOVE = 3 * EFFORT_FOR_A_STEP  # after this, the reasoner stops ruling things out, and a mark is revealed
MOST_MOVES_COMPARED = 4  # of each technique, for the one that seems to rest on the fewest steps
MOST_REASONS_BEFORE_OBSTACLES = 4
CONFLICTS_TO_CHECK_A_TECHNIQUE = 1000
REACH = 2  # a dot or a cross may bear on a place that is so many spots away

# Given a position and a solution, a puzzle's own code may prove one more mark. It is asked first without search.
ObstacleFinder = Callable[[Board, Marks, bool], Argument | None]


@dataclass(eq=False)
class Inference:
    """A step that has been found, and not yet told."""

    source: PatternMatch | ReasonedStep | Argument
    numbers: list[int]  # of the marks that it decides
    seen: int = 0  # for a finding, the marks that were decided in its position
    earlier: Sequence["Inference"] = ()  # and the untold steps that had decided some of these
    serial: int = field(default_factory=count().__next__)


class Tutor:
    """Gives one hint after another. Marks go by their numbers in the theory, and a set of them is a bit set."""

    def __init__(self, deduction: Deduction, board: Board, obstacles: ObstacleFinder | None = None) -> None:
        self.deduction, self.theory, self.board = deduction, deduction.theory, board
        self._obstacles, self._teller = obstacles, Teller(deduction)
        self._repertoire = repertoire_of(self.theory.rules)
        self._known = ~deduction.open & ((1 << len(self.theory.marks)) - 1)  # to the player
        self._granted = 0  # the marks that the reasoner takes to be ruled out at a glance
        self._stock: list[Inference] = []  # the steps that have been found, and are not told yet
        self._positions: dict[int, Position] = {}
        self._last_move: Spot = (0, 0)
        self._labels = bit_set(number for number, mark in enumerate(self.theory.marks) if mark.layer == Layer.LABEL)
        doors = {door for doors in board.doors.values() for door in doors}
        # A line through a door goes without saying, so it is no move.
        self._moves = deduction.solution & ~union(self.theory.at.get(door, 0) for door in doors)

    @property
    def solved(self) -> bool:
        return not self._moves & ~self._known

    def __iter__(self) -> Iterator[Hint]:
        """Up to the solution, or for as long as any mark may be forced."""
        while not self.solved and (move := self._next_move()):
            hint = Hint.of(self.board, self._tell(self._premises_and(move)))
            self.board, self._last_move, self._positions = hint.after, hint.move[0].spot, {}
            yield hint

    # Finding a move

    def _next_move(self) -> Inference | None:
        self._stock = [each for each in self._stock if bit_set(each.numbers) & ~self._known]
        if move := next((each for each in self._stock if self._is_move(each.numbers)), None):
            return move
        ranks = self._repertoire.ranks
        if ranks and ranks[0] <= LEVELS["easy"]:
            # Techniques start afresh, as the last move may have opened a shorter way than the stock has.
            fresh: list[Inference] = []
            if move := self._by_techniques(fresh):
                return move
            in_stock = self._decided_by(self._stock)
            self._stock += (each for each in fresh if bit_set(each.numbers) & ~in_stock)
            if move := self._by_techniques(self._stock):
                return move
        return self._by_the_reasoner()

    def _by_the_reasoner(self) -> Inference | None:
        """Before and after each search, the techniques get another try."""
        deadline = self.deduction.program.effort + EFFORT_FOR_A_MOVE
        self._teach_the_reasoner()
        searched = False
        while True:
            if not searched and (step := self.deduction.plain_step()):
                found: Inference | None = Inference(step, step.marks)
            else:
                before = len(self._stock)
                if move := self._by_techniques(self._stock):
                    return move
                if searched or len(self._stock) > before:
                    self._teach_the_reasoner()
                    searched = False
                    continue
                found, searched = self._by_search(deadline), True
            if found and isinstance(found.source, ReasonedStep) and is_long(found.source):
                # A supposition proves one mark, so the other marks of the step wait for their own.
                self._stock += (Inference(found.source, [number]) for number in found.numbers[1:])
                found.numbers = found.numbers[:1]
            if found is None or self._is_move(found.numbers):
                return found
            if isinstance(found.source, ReasonedStep) and self._is_seen_at_a_glance(found.source):
                self._granted |= bit_set(found.numbers)
            else:
                self._stock.append(found)

    def _is_move(self, numbers: Iterable[int]) -> bool:
        return bool(bit_set(numbers) & self._moves & ~self._known)

    def _decided_by(self, inferences: Iterable[Inference]) -> int:
        return self._known | bit_set(number for each in inferences for number in each.numbers)

    def _teach_the_reasoner(self) -> None:
        """It learns all that the player knows or sees at a glance, and what techniques have found beyond that."""
        if self._repertoire.ranks:
            at_a_glance = self._position(self._known).marks("ruled_out")
            self._granted |= bit_set(self._checked(dict.fromkeys(at_a_glance, False)))
        self.deduction.decide(members((self._decided_by(self._stock) | self._granted) & self.deduction.open))

    def _is_seen_at_a_glance(self, step: ReasonedStep) -> bool:
        """Whether one rule, with nothing but drawn marks, rules some others out."""
        if not step.routine or step.drawn or step.conflicts or any(demand.wide for demand in step.demands):
            return False
        premises = bit_set(self.deduction.premises(step, step.marks[0]))
        return bool(premises) and not premises & ~(self.deduction.solution & self._known)

    def _by_search(self, deadline: float) -> Inference | None:
        deduction = self.deduction
        effort = min(EFFORT_FOR_A_STEP, deadline - deduction.program.effort)
        if not self._obstacles:
            step = (deduction.step(effort=effort) if effort > 0 else None) or deduction.reveal()
            return Inference(step, step.marks) if step else None
        for may_search, most_reasons in (False, MOST_REASONS_BEFORE_OBSTACLES), (True, len(self.theory.demands)):
            if effort > 0 and (step := deduction.step(most_reasons, effort)):
                return Inference(step, step.marks)
            solution = frozenset(self.theory.marks[number] for number in members(deduction.solution))
            if argument := self._obstacles(self.board, solution, may_search):
                deduction.learn(argument.marks)
                return Inference(argument, [self.theory.number[mark] for mark in argument.marks])
        return None

    def _by_techniques(self, trail: list[Inference]) -> Inference | None:
        """Adds to the trail what the easiest techniques rule out, again and again, until one of them has a move."""
        while self._repertoire.ranks:
            seen, earlier = self._decided_by(trail), tuple(trail)
            moves, others = self._easiest(self._position(seen), compare_ranks=bool(trail))
            findings = [self._plainest(moves, self._position(seen), earlier)] if moves else others
            found = [Inference(each, self._checked(each.conclusions, each), seen, earlier) for each in findings]
            if moves or not found:
                return found[0] if found else None
            trail += found
        return None

    def _easiest(self, position: Position, compare_ranks: bool) -> tuple[list[PatternMatch], list[PatternMatch]]:
        """The moves of the easiest level that finds anything, and the findings of its lowest rank.

        The moves are those of one rank, unless ranks are to be compared: a higher one may rest on fewer steps.
        """
        moves, lowest = list[PatternMatch](), list[PatternMatch]()
        for rank in self._repertoire.ranks:
            if (lowest and rank > LEVELS[lowest[0].technique.level]) or (moves and not compare_ranks):
                break
            findings = position.findings(rank)
            moves += (each for each in findings if self._is_move(self._checked(each.conclusions, each)))
            lowest = lowest or findings
        return moves, lowest

    def _plainest(self, moves: list[PatternMatch], position: Position, earlier: Sequence[Inference]) -> PatternMatch:
        """The move that seems to rest on the fewest steps, then by rank and file, then the nearest to the last."""

        def remoteness(finding: PatternMatch) -> tuple[int, int, float]:
            spots = (self.theory.marks[self._numbers[atom]].spot for atom in finding.conclusions)
            order = self._repertoire.techniques.index(finding.technique)
            return finding.technique.rank, order, min(dist(spot, self._last_move) for spot in spots)

        moves = sorted(moves, key=remoteness)
        if not earlier or len(moves) == 1:
            return moves[0]
        by_technique = groupby(moves, lambda finding: finding.technique)
        compared = [finding for _, some in by_technique for finding in islice(some, MOST_MOVES_COMPARED)]
        return min(compared, key=lambda finding: len(self._bearing_on(finding, position, earlier)))

    # Positions

    @cached_property
    def _atoms(self) -> list[str]:
        return list(map(atom_of, self.theory.marks))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {atom: number for number, atom in enumerate(self._atoms)}

    @cached_property
    def _groundwork(self) -> Groundwork:
        rules = self.theory.rules
        puzzle = rules.facts(self.theory.board)
        if not rules.bundled:  # clingo warns of a misspelt or hidden predicate, with which a technique never applies
            defined = "".join(f"#defined {signature}." for signature in inputs(rules.declared))
            ground(self._repertoire.as_script(), puzzle + defined, warn=True)
        return Groundwork(self._repertoire, puzzle, self._atoms)

    def _position(self, known: int) -> Position:
        if known not in self._positions:
            drawn = list(members(known & self.deduction.solution))
            # The other labels of a filled cell are ruled out anyway.
            filled = self._labels & union(
                self.theory.at[self.theory.marks[number].spot] for number in drawn if self._labels >> number & 1
            )
            ruled_out = members(known & ~self.deduction.solution & ~filled)
            atoms = ([self._atoms[number] for number in some] for some in (drawn, ruled_out))
            self._positions[known] = Position(self._groundwork, *atoms)
        return self._positions[known]

    def _checked(self, conclusions: dict[str, bool], finding: PatternMatch | None = None) -> list[int]:
        """The numbers of the marks that a technique decides. The solution must agree."""
        numbers = {self._numbers[atom]: is_drawn for atom, is_drawn in conclusions.items() if atom in self._numbers}
        for number, is_drawn in numbers.items():
            if is_drawn != bool(self.deduction.solution >> number & 1):
                technique = finding.technique if finding else self._repertoire.at_a_glance
                raise wrong_technique(technique, f"a solution {'lacks' if is_drawn else 'has'} {self._atoms[number]}")
        return sorted(numbers)

    # Working backwards

    def _premises_and(self, move: Inference) -> list[tuple[Inference, list[int]]]:
        """The steps to tell, in order, each with those of its marks that are needed."""
        wanted = {move: bit_set(move.numbers)}
        steps = []
        while wanted:
            inference = max(wanted, key=lambda each: each.serial)
            numbers = wanted.pop(inference) & ~self._known
            if numbers and isinstance(inference.source, PatternMatch):
                inference, premises = self._fewest_premises(inference, numbers, wanted)
            else:
                premises = self._reasoned_premises(inference, numbers)
            if numbers:
                steps.append((inference, list(members(numbers))))
            for premise, needed in premises.items():
                wanted[premise] = wanted.get(premise, 0) | needed
        return steps[::-1]

    def _reasoned_premises(self, inference: Inference, numbers: int) -> dict[Inference, int]:
        if not isinstance(step := inference.source, ReasonedStep) or not self._stock:
            return {}
        used = bit_set(used for number in members(numbers) for used in self.deduction.premises(step, number))
        used &= ~self._granted
        premises = {}
        for earlier in self._stock:
            if earlier.serial < inference.serial and (needed := used & bit_set(earlier.numbers)):
                premises[earlier], used = needed, used & ~needed
        return premises

    def _fewest_premises(
        self, inference: Inference, numbers: int, told_anyway: dict[Inference, int]
    ) -> tuple[Inference, dict[Inference, int]]:
        """Leaves out earlier steps for as long as the technique still applies. It is told as it applies then."""
        finding = inference.source
        assert isinstance(finding, PatternMatch)
        if inference.seen == self._known:
            return inference, {}
        wanted = {self._atoms[number] for number in members(numbers)}
        if self._is_move(members(numbers)):
            wanted = {atom for atom in wanted if finding.conclusions[atom]}

        def applied(known: int, premises: Iterable[tuple[Inference, int]]) -> Inference | None:
            seen = known | union(needed for _, needed in premises)
            for again in self._position(seen).findings_of(finding.technique):
                if wanted <= again.conclusions.keys():
                    return Inference(again, self._checked(again.conclusions, again), seen)
            return None

        near = self._bearing_on(finding, self._position(inference.seen), inference.earlier)
        every = {earlier: bit_set(earlier.numbers) for earlier in inference.earlier}
        # The last case is the position in which it was found.
        cases = [(self._known, near), (self._known, every), (inference.seen & ~union(every.values()), every)]
        known, premises = next((known, some) for known, some in cases if applied(known, some.items()))
        # Steps that are told anyway are the last to go, and the hardest are the first.
        ordered = sorted(premises.items(), key=lambda item: (item[0] in told_anyway, -item[0].serial))
        kept = shrink(ordered, lambda some: applied(known, some))
        return applied(known, kept) or inference, dict(kept)

    def _bearing_on(
        self, finding: PatternMatch, position: Position, earlier: Iterable[Inference]
    ) -> dict[Inference, int]:
        """The earlier steps that decide something in the places of a finding, each with those marks."""
        numbers = self._checked(finding.conclusions, finding)
        near = self._near(TechniqueCaption(self.theory.board, finding, position).spots, numbers)
        return {each: needed for each in earlier if (needed := bit_set(each.numbers) & near)}

    def _near(self, places: Iterable[Spot], numbers: Iterable[int]) -> int:
        """The marks in some places, and the dots and crosses round about."""
        spots, at = {*places, *(self.theory.marks[number].spot for number in numbers)}, self.theory.at
        reach = range(-REACH, REACH + 1)
        about = {(row + down, column + right) for row, column in spots for down, right in product(reach, reach)}
        return union(at.get(spot, 0) for spot in spots) | union(at.get(spot, 0) for spot in about & self._may_be_empty)

    @cached_property
    def _may_be_empty(self) -> set[Spot]:
        """The spots that have no mark in the solution, and that no clue stands on."""
        empty = (spot for spot, marks in self.theory.at.items() if not marks & self.deduction.solution)
        return {spot for spot in empty if Layer.CLUE not in self.theory.board.at(spot)}

    # Telling

    def _tell(self, steps: list[tuple[Inference, list[int]]]) -> list[Argument]:
        arguments = []
        for inference, needed in steps:
            # Dots and crosses are all worth having. Of the notes against labels, only those are told that are needed.
            marks = self.theory.marks
            is_move = inference is steps[-1][0]
            whole = (each for each in inference.numbers if marks[each].spot in self._may_be_empty or is_move)
            numbers = [number for number in dict.fromkeys([*needed, *whole]) if not self._known >> number & 1]
            if numbers:
                arguments.append(self._argument(inference, numbers))
        return arguments

    def _argument(self, inference: Inference, numbers: list[int]) -> Argument:
        source, position = inference.source, None
        if isinstance(source, PatternMatch):
            position = self._position(inference.seen)
            self._have_the_reasoner_check(source, numbers)
            argument = self._teller.of_finding(source, position, numbers, self._known)
        elif isinstance(source, ReasonedStep):
            argument = self._teller.of_step(source, numbers, self._known)
        else:
            assert isinstance(source, Argument)
            argument = source
        near = self._near((spot for reason in argument.reasons for spot in reason.spots), numbers)
        uses = {self.theory.marks[number].spot for number in members(near & self._known & ~self.deduction.solution)}
        granted = self._seen_at_a_glance(near & ~self._known & ~bit_set(numbers), position)
        self._known |= self._implied_by(argument.marks) | bit_set(numbers)
        return argument._replace(granted=granted, uses=tuple(sorted(uses)))

    def _implied_by(self, marks: Iterable[Mark]) -> int:
        """The marks that are decided once some are on the board."""
        decided = 0
        for mark in marks:
            here = self.theory.at[mark.spot]
            if mark.layer == Layer.NOTE:
                decided |= bit_set(each for each in members(here) if mark.text in ("", self.theory.marks[each].text))
            elif mark.layer == Layer.LABEL and mark.spot in self.theory.one_to_a_spot:
                decided |= here & self._labels
            else:
                decided |= bit_set(self.theory.number[lesser] for lesser in at_most(mark))
        return decided

    def _seen_at_a_glance(self, near: int, position: Position | None) -> tuple[Mark, ...]:
        """The dots and crosses nearby that a hint takes for granted."""
        if self._repertoire.ranks:
            position = position or self._position(self._known)

        def is_ruled_out(number: int) -> bool:
            is_granted = (self._known | self._granted) >> number & 1
            return bool(is_granted or (position and position.rules_out(self._atoms[number])))

        spots = sorted({self.theory.marks[number].spot for number in members(near)} & self._may_be_empty)
        return tuple(Mark(Layer.NOTE, spot) for spot in spots if all(map(is_ruled_out, members(self.theory.at[spot]))))

    def _have_the_reasoner_check(self, finding: PatternMatch, numbers: list[int]) -> None:
        """A user's technique may agree with one solution and lose another. The bundled ones are tested for that."""
        if self.theory.rules.bundled:
            return
        right = self.deduction.right
        known = [*(right[number] for number in members(self._known)), *self.theory.demands]
        for number in numbers:
            if self.deduction.program.ask([*known, -right[number]], CONFLICTS_TO_CHECK_A_TECHNIQUE).satisfiable:
                raise wrong_technique(finding.technique, f"the rules do not decide {self._atoms[number]} here")
