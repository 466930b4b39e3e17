"""Steps that have been found and not yet told, and how techniques find them.

Marks go by their numbers in the theory, and a set of them is a bit set. A position is given by the set of the marks
that are decided in it, since the solution tells which of them are drawn.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, groupby, islice, product
from math import dist

from solver.board.answer import atom_of
from solver.board.facts import inputs
from solver.board.model import Layer, Spot
from solver.core.shrink import shrink
from solver.engines.grounding import ground
from solver.rules.reasoning.captions import TechniqueCaption
from solver.rules.reasoning.deduction import Deduction, ReasonedStep
from solver.rules.reasoning.position import Groundwork, PatternMatch, Position, wrong_technique
from solver.rules.reasoning.slides import Argument
from solver.rules.reasoning.techniques import LEVELS, Technique, repertoire_of
from solver.rules.reasoning.theory import bit_set, members, union

MOST_MOVES_COMPARED = 4  # so many moves of each technique are compared for the one that rests on the fewest steps
SPOTS_A_CROSS_REACHES = 2  # a dot or a cross may bear on a place that is this far away
CONFLICTS_TO_CHECK_A_TECHNIQUE = 1000


@dataclass(eq=False)
class Inference:
    """One step. It comes from a technique, from the general reasoner, or from a puzzle's own code."""

    source: PatternMatch | ReasonedStep | Argument
    marks: int  # the marks that it decides
    seen: int = 0  # the position in which a technique found it
    earlier: Sequence["Inference"] = ()  # the untold steps that had decided some marks of that position
    serial: int = field(default_factory=count().__next__)  # a step rests only on steps with a lower one


Premises = dict[Inference, int]  # some steps, each with those of its marks that are needed


def decided_by(inferences: Iterable[Inference]) -> int:
    return union(inference.marks for inference in inferences)


class Matcher:
    """Applies the techniques of one puzzle to its positions. `moves` are the marks that count as a move."""

    def __init__(self, deduction: Deduction, moves: int) -> None:
        self._deduction, self._theory, self._moves = deduction, deduction.theory, moves
        self._repertoire = repertoire_of(self._theory.rules)
        self.ranks = self._repertoire.ranks
        self._positions: dict[int, Position] = {}

    # Positions

    @cached_property
    def _atoms(self) -> list[str]:
        return list(map(atom_of, self._theory.marks))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {atom: number for number, atom in enumerate(self._atoms)}

    @cached_property
    def _groundwork(self) -> Groundwork:
        rules, puzzle = self._theory.rules, self._theory.facts
        if not rules.bundled:  # clingo warns of a misspelt or hidden predicate, with which a technique never applies
            defined = "".join(f"#defined {signature}." for signature in inputs(rules.declared))
            ground(self._repertoire.as_script(), puzzle + defined, warn=True)
        return Groundwork(self._repertoire, puzzle, self._atoms)

    def position(self, decided: int) -> Position:
        if decided not in self._positions:
            theory, drawn = self._theory, decided & self._deduction.solution
            # The other labels of a filled cell are ruled out anyway, and are most of a Sudoku's marks.
            filled = theory.labels & union(theory.at[spot] for spot in theory.spots(drawn & theory.labels))
            atoms = ([self._atoms[number] for number in members(some)] for some in (drawn, decided & ~drawn & ~filled))
            self._positions[decided] = Position(self._groundwork, *atoms)
        return self._positions[decided]

    def forget_positions(self) -> None:
        self._positions = {}

    def ruled_out_at_a_glance(self, decided: int) -> int:
        conclusions = dict.fromkeys(self.position(decided).marks("ruled_out") if self.ranks else (), False)
        return self._checked(conclusions, self._repertoire.at_a_glance) if conclusions else 0

    def rules_out(self, decided: int, number: int) -> bool:
        """Whether one mark is ruled out at a glance, which is quicker to ask than for them all."""
        return bool(self.ranks) and self.position(decided).has("ruled_out", self._atoms[number])

    # Conclusions

    def marks_of(self, match: PatternMatch) -> int:
        return self._checked(match.conclusions, match.technique)

    def _checked(self, conclusions: dict[str, bool], technique: Technique) -> int:
        """The marks that a technique decides. The solution must agree with it."""
        values = {self._numbers[atom]: is_drawn for atom, is_drawn in conclusions.items() if atom in self._numbers}
        for number, is_drawn in values.items():
            if is_drawn != bool(self._deduction.solution >> number & 1):
                raise wrong_technique(technique, f"a solution {'lacks' if is_drawn else 'has'} {self._atoms[number]}")
        return bit_set(values)

    def have_the_reasoner_check(self, match: PatternMatch, marks: int, known: int) -> None:
        """A user's technique may agree with one solution and lose another. The bundled ones are tested for that."""
        if self._theory.rules.bundled:
            return
        program, right = self._deduction.program, self._deduction.right
        assumed = [*(right[number] for number in members(known)), *self._theory.demands]
        for number in members(marks):
            if program.ask([*assumed, -right[number]], CONFLICTS_TO_CHECK_A_TECHNIQUE).satisfiable:
                raise wrong_technique(match.technique, f"the rules do not decide {self._atoms[number]} here")

    # Forwards, to a move

    def find_move(self, known: int, trail: list[Inference], last_move: Spot) -> Inference | None:
        """Adds to the trail what the easiest techniques rule out, again and again, until one of them has a move."""
        while self.ranks:
            seen, earlier = known | decided_by(trail), tuple(trail)
            moves, others = self._easiest(seen, compare_ranks=bool(trail))
            if moves:
                move = self._plainest(moves, seen, earlier, last_move)
                return Inference(move, self.marks_of(move), seen, earlier)
            if not others:
                break
            trail += (Inference(match, self.marks_of(match), seen, earlier) for match in others)
        return None

    def _easiest(self, seen: int, compare_ranks: bool) -> tuple[list[PatternMatch], list[PatternMatch]]:
        """The moves of the easiest level that finds anything, and all matches of its lowest rank.

        The moves are those of one rank, unless ranks are to be compared: a higher one may rest on fewer steps.
        """
        moves, lowest = list[PatternMatch](), list[PatternMatch]()
        for rank in self.ranks:
            if (lowest and rank > LEVELS[lowest[0].technique.level]) or (moves and not compare_ranks):
                break
            matches = self.position(seen).matches(rank)
            moves += (match for match in matches if self.marks_of(match) & self._moves)
            lowest = lowest or matches
        return moves, lowest

    def _plainest(
        self, moves: list[PatternMatch], seen: int, earlier: Sequence[Inference], last_move: Spot
    ) -> PatternMatch:
        """The move that seems to rest on the fewest steps. Ties go by rank and file, and then to the nearest."""

        def remoteness(match: PatternMatch) -> tuple[int, int, float]:
            distance = min(dist(spot, last_move) for spot in self._theory.spots(self.marks_of(match)))
            return match.technique.rank, self._repertoire.techniques.index(match.technique), distance

        moves = sorted(moves, key=remoteness)
        if not earlier or len(moves) == 1:
            return moves[0]
        by_technique = groupby(moves, lambda match: match.technique)
        compared = [match for _, some in by_technique for match in islice(some, MOST_MOVES_COMPARED)]
        return min(compared, key=lambda match: len(self._bearing_on(match, seen, earlier)))

    # Backwards, to its premises

    def fewest_premises(
        self, inference: Inference, needed: int, known: int, told_anyway: Premises
    ) -> tuple[Inference, Premises]:
        """Leaves out earlier steps for as long as the technique still applies. It is then told as it applies there."""
        match = inference.source
        assert isinstance(match, PatternMatch)
        if inference.seen == known:
            return inference, {}
        wanted = {self._atoms[number] for number in members(needed & self._moves or needed)}

        def applied(start: int, premises: Iterable[tuple[Inference, int]]) -> Inference | None:
            seen = start | union(marks for _, marks in premises)
            for again in self.position(seen).matches_of(match.technique):
                if wanted <= again.conclusions.keys():
                    return Inference(again, self.marks_of(again), seen)
            return None

        near = self._bearing_on(match, inference.seen, inference.earlier)
        every = {earlier: earlier.marks for earlier in inference.earlier}
        # The last case is the position in which it was found, so that one holds.
        cases = [
            (known, self._about_the_same_labels(near, needed)),
            (known, near),
            (known, every),
            (inference.seen & ~decided_by(every), every),
        ]
        start, premises = next((start, some) for start, some in cases if applied(start, some.items()))
        # The latest steps are the first to go, and those that are told anyway are the last.
        ordered = sorted(premises.items(), key=lambda item: (item[0] in told_anyway, -item[0].serial))
        kept = shrink(ordered, lambda some: applied(start, some))
        return applied(start, kept) or inference, dict(kept)

    def _about_the_same_labels(self, premises: Premises, marks: int) -> Premises:
        """To find the place of a 7, it is usually enough to know where else no 7 can stand."""
        every, texts = self._theory.marks, {self._theory.marks[number].text for number in members(marks)}
        parts = {
            premise: bit_set(number for number in members(some) if every[number].text in texts)
            for premise, some in premises.items()
        }
        return {premise: part for premise, part in parts.items() if part}

    def _bearing_on(self, match: PatternMatch, seen: int, earlier: Iterable[Inference]) -> Premises:
        """The earlier steps that decide something in the places of a match."""
        near = self.marks_near([*self.places_of(match, seen), *self._theory.spots(self.marks_of(match))])
        return {inference: inference.marks & near for inference in earlier if inference.marks & near}

    def places_of(self, match: PatternMatch, seen: int) -> list[Spot]:
        return TechniqueCaption(self._theory.board, match, self.position(seen)).spots

    def marks_near(self, spots: Sequence[Spot]) -> int:
        """The marks on some spots, and those round about that a dot or a cross would rule out."""
        reach = range(-SPOTS_A_CROSS_REACHES, SPOTS_A_CROSS_REACHES + 1)
        about = {(row + down, column + right) for row, column in spots for down, right in product(reach, reach)}
        return union(self._theory.at.get(spot, 0) for spot in (*spots, *about & self.empty_spots))

    @cached_property
    def empty_spots(self) -> set[Spot]:
        """The spots that could have a mark, and have none in the solution. Clues count only if some have one."""
        theory, solution = self._theory, self._deduction.solution
        empty = {spot for spot, marks in theory.at.items() if marks and not marks & solution}
        clues = {clue.spot for clue in theory.board.layer(Layer.CLUE)}
        return empty - clues if clues.isdisjoint(theory.spots(solution)) else empty
