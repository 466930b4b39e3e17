"""A puzzle's ground rules in a player's terms: the marks that can be made, and the reasons that bear on each.

Marks are numbered, and a set of them is a bit set. A *demand* is one ground instance of a constraint, such as "this
cell has at most two lines". A *reason* is what a person takes for one thought: all demands on one clue or other
subject, which is the first atom of their bodies, or else one constraint about the whole grid.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from clingo import Symbol, SymbolType, parse_term

from solver.board.answer import ANSWERING, atom_of, drawn_signatures, marks_of_atom
from solver.board.model import Board, Layer, Mark, Spot, around, gap_of, is_gap, spot_of
from solver.core.arrays import Cell, name
from solver.core.encoding import flattened
from solver.engines.syntax import SHOWN, Constraint, filled, in_parts, variables_in
from solver.errors import InputError
from solver.rules.reasoning.switches import RECURSIVE, Dependencies, Switch, Switched
from solver.rules.rules import Rules

MOST_CELLS = 10_000
MOST_MARKS_OF_A_LOCAL_DEMAND = 40  # a demand on more marks, and on most of the board, is about the whole grid
MOST_CHOICES_TRACED = 500  # a demand that depends on more choices is taken to bear on every mark
CHESSBOARD = "{chessboard}"
# How many of a clue's arguments say where it is.
CLUE_PLACES = {"clue": 1, "corner_clue": 1, "edge_clue": 2, "outside_clue": 2, "outside_list": 2}


class Reason(NamedTuple):
    rule: str  # one sentence, or all the sentences about one clue
    spots: tuple[Spot, ...]  # where it is used


@dataclass(frozen=True, eq=False)
class Demand:
    """One ground constraint."""

    switch: Switch
    reason: Hashable  # the same for all that count as one
    choices: int  # the bit set of the chosen atoms that it depends on
    marks: int  # the bit set of the marks that depend on those
    wide: bool  # it is about the whole grid, or goes through recursion
    clue: Spot | None  # where the clue stands that it is about

    @property
    def names_values(self) -> bool:
        """Whether its sentence has anything in braces."""
        return "{" in self.switch.constraint.comment

    @property
    def on_chessboard(self) -> bool:
        """Whether its sentence asks to be shown on one."""
        return CHESSBOARD in self.switch.constraint.comment


class Theory:
    """An `observer` sees the ground program too, with the rules that define the literals of the marks.

    `#program conventions.` may look at the `intended` solution, to learn whether the setter has kept to a custom.
    """

    def __init__(
        self,
        rules: Rules,
        board: Board,
        lemmas: bool = True,
        observer: Dependencies | None = None,
        intended: Iterable[Mark] = (),
    ) -> None:
        if (cells := board.height * board.width) > MOST_CELLS:
            raise InputError(f"{cells:,} cells are too many to reason about: the limit is {MOST_CELLS:,}")
        self.rules, self.board = rules, board.bare
        parts = ("base", "conventions", "lemmas") if lemmas else ("base",)
        self.facts = facts_with_intended(rules, self.board, intended)
        self.program = Switched(rules.extended, self.facts, parts, _terms, observer=observer)
        self.marks: list[Mark] = []
        self.literals: list[int] = []
        self.number: dict[Mark, int] = {}
        self._spot_of_atom: dict[int, Spot] = {}
        self._read_marks()
        self.at: defaultdict[Spot, int] = defaultdict(int)
        self._marks_of_choice: defaultdict[int, int] = defaultdict(int)
        for number, (mark, literal) in enumerate(zip(self.marks, self.literals, strict=True)):
            self.at[mark.spot] |= 1 << number
            for choice in members(self.program.dependencies.choices_behind(literal) & ~RECURSIVE):
                self._marks_of_choice[choice] |= 1 << number
        self._chosen = {bit: atom for atom, bit in self.program.dependencies.choices.items()}
        self._marks_behind = cache(self._marks_in)

        self.demands: dict[int, Demand] = {}  # by their literals
        self.one_to_a_spot: dict[Spot, Demand] = {}  # the bounds that say how many labels a cell holds
        self.merged: dict[int, list[Switch]] = {}  # the instances behind the one switch for a rule about the whole grid
        every = list(map(self._demand, self.program.switches))
        unplaced = dict.fromkeys(each for each in every if each.wide and not (each.clue or each.names_values))
        for demand in *(each for each in every if each not in unplaced), *map(self._merged, by_reason(unplaced)):
            self.demands[demand.switch.literal] = demand
        for demand in self.demands.values():
            spots = self._chosen_at(demand.choices) if demand.switch.constraint.is_bound else set()
            if len(spots) == 1 and (spot := spots.pop()):
                self.one_to_a_spot[spot] = demand

    def _merged(self, reason: list[Demand]) -> Demand:
        """One switch for a rule about the whole grid is much quicker than hundreds."""
        first = reason[0]
        with self.program.control.backend() as backend:
            backend.add_rule([all_kept := backend.add_atom()], [demand.switch.literal for demand in reason])
        self.merged[all_kept] = [demand.switch for demand in reason]
        choices, marks = union(each.choices for each in reason), union(each.marks for each in reason)
        return replace(first, switch=first.switch._replace(literal=all_kept), choices=choices, marks=marks)

    def _read_marks(self) -> None:
        atoms: defaultdict[Mark, list[int]] = defaultdict(list)
        for atom, literal in self._answer_atoms():
            for mark in marks_of_atom(self.board, str(atom)):
                self._spot_of_atom[literal] = mark.spot
                for implied in at_most(mark):
                    atoms[implied].append(literal)
        with self.program.control.backend() as backend:
            for mark in sorted(atoms, key=lambda mark: (mark.spot, mark)):
                literal = atoms[mark][0]
                if len(atoms[mark]) > 1:
                    literal = backend.add_atom()
                    for case in atoms[mark]:
                        backend.add_rule([literal], [case])
                self.number[mark] = len(self.marks)
                self.marks.append(mark)
                self.literals.append(literal)
        for first, *others in self.board.doors.values():  # the rules do not tell the doors of one cell apart
            if (number := self.number.get(Mark(Layer.STEP, first))) is not None:
                self.number |= {Mark(Layer.STEP, door): number for door in others}

    def _answer_atoms(self) -> Iterator[tuple[Symbol, int]]:
        for signature in drawn_signatures(self.board.declared):
            if signature in self.rules.shown.atoms:
                predicate, _, arity = signature.partition("/")
                yield from self.program.atoms(predicate, int(arity))
        yield from ((atom.arguments[0], literal) for atom, literal in self.program.atoms(SHOWN, 1))

    def _marks_in(self, choices: int) -> int:
        if choices.bit_count() > MOST_CHOICES_TRACED:
            return (1 << len(self.marks)) - 1
        return union(self._marks_of_choice[choice] for choice in members(choices))

    def _demand(self, switch: Switch) -> Demand:
        constraint, choices = switch.constraint, self.program.dependencies.choices_behind(switch.literal)
        marks = self._marks_behind(choices)
        wide = bool(choices & RECURSIVE) or marks.bit_count() > max(MOST_MARKS_OF_A_LOCAL_DEMAND, len(self.marks) // 2)
        if clue := self._clue_of(switch):
            return Demand(switch, clue, choices, marks, wide, clue)
        subject = switch.atom.arguments[: _subject_length(constraint)]
        reason = (constraint.first_atom[0], *subject) if subject and not wide else constraint
        return Demand(switch, reason, choices, marks, wide, None)

    def _clue_of(self, switch: Switch) -> Spot | None:
        """Where the clue stands that a constraint leads with, or that its first atom is derived from."""
        constraint = switch.constraint
        predicate, arguments = constraint.first_atom
        if _clue_place(constraint):
            return self._clue_at(predicate, switch.atom.arguments)
        if not (source := _derived_from_clues(self.rules).get(predicate)):
            return None
        values = dict(zip(_terms(constraint), switch.atom.arguments, strict=True))
        place = arguments[: CLUE_PLACES[source]]
        if not values.keys() >= set(variables_in(",".join(place))) or any(map(_is_vague, place)):
            return None
        return self._clue_at(source, [parse_term(filled(term, values)) for term in place])

    def _clue_at(self, predicate: str, place: Sequence[Symbol]) -> Spot | None:
        if predicate.startswith("outside"):
            return self.board.outside(place[0].name, place[1].number)
        if not all(map(_is_cell, place)):
            return None
        row, column = cell = _cell(place[0])
        if predicate == "edge_clue":
            return gap_of((cell, _cell(place[1])))
        return spot_of(cell) if predicate == "clue" else (2 * row, 2 * column)

    def _chosen_at(self, choices: int) -> set[Spot | None]:
        """Where some choices are drawn. None stands for those that are not."""
        return {self._spot_of_atom.get(self._chosen[bit]) for bit in members(choices & ~RECURSIVE)}

    @cached_property
    def fixed(self) -> int:
        """The marks that nobody needs to draw: a frame round the regions, and labels that the puzzle gives."""
        labels = (Mark(Layer.LABEL, clue.spot, clue.text) for clue in self.board.layer(Layer.CLUE))
        givens = [self.literals[self.number[label]] for label in labels if label in self.number]
        # Under a user's rules a clue may mean something else than the label that looks like it.
        clues = [literal for literal, demand in self.demands.items() if demand.clue]
        certain = {*self.program.implied(clues, givens), *self.program.implied([], self.literals)}
        given = [number for number, literal in enumerate(self.literals) if literal in certain]
        steps = (Mark(Layer.STEP, mark.spot) for mark in self.board.layer(Layer.GIVEN))
        return bit_set([*given, *(self.number[step] for step in steps if step in self.number)])

    @cached_property
    def labels(self) -> int:
        return bit_set(number for number, mark in enumerate(self.marks) if mark.layer == Layer.LABEL)

    def spots(self, marks: int) -> list[Spot]:
        """Where some marks are, in reading order."""
        return list(dict.fromkeys(self.marks[number].spot for number in members(marks)))

    def said_by(self, mark: Mark) -> list[int]:
        """The literals that a player's mark asserts. A mark that the rules never allow is not among `number`."""
        if mark.layer in ANSWERING:
            return [self.literals[self.number[mark]]]
        if mark.layer != Layer.NOTE:
            return []
        here = members(self.at.get(mark.spot, 0))
        return [-self.literals[number] for number in here if mark.text in ("", self.marks[number].text)]

    def shrunk(self, assumed: list[int], core: list[Demand], conflicts: int) -> list[Demand]:
        """A core without its spare demands. Whole reasons go first, from the last one back, and then single demands."""
        if len(core) < 2:
            return core
        groups: list[Sequence[int]] = [[each.switch.literal for each in group] for group in reversed(by_reason(core))]
        if len(groups) > 1:
            groups = self.program.minimal(assumed, groups, conflicts)
        whole: list[int] = []
        parts: list[list[int]] = []
        for group in groups:
            first = self.demands[group[0]]
            if len(group) == 1 or (first.wide and not first.clue):  # it is of no interest where that one fails
                whole += group
            else:
                parts += ([literal] for literal in group)
        needed = {*whole, *(literal for (literal,) in self.program.minimal([*assumed, *whole], parts, conflicts))}
        return [demand for demand in core if demand.switch.literal in needed]

    def reasons(self, demands: Iterable[Demand], near: Sequence[Spot]) -> list[Reason]:
        """Some demands in words and places. A reason about the whole grid is placed `near` what it decides."""
        found = []
        for group in by_reason(demands):
            group.sort(key=lambda demand: self.program.constraints.index(demand.switch.constraint))
            rule = " ".join(dict.fromkeys(_sentence(demand.switch) for demand in group))
            if group[0].clue:
                found.append(Reason(rule, (group[0].clue,)))
            else:
                found.append(Reason(rule, tuple(near) if group[0].wide else self._place(group) or tuple(near)))
        return found

    def _place(self, group: list[Demand]) -> tuple[Spot, ...]:
        """The spots that some demands are about, or the one point at which those are all the lines that meet."""
        spots = sorted(filter(None, self._chosen_at(union(demand.choices for demand in group))))
        marks = [self.marks[number] for number in members(union(demand.marks for demand in group))]
        spots = spots or sorted({mark.spot for mark in marks})
        cells = [spot for spot in spots if not is_gap(spot)]
        if len(cells) == 1 and set(spots) <= {cells[0], *around(cells[0])}:
            return (cells[0],)
        if len(spots) > 1 and not cells:
            parity = int(any(mark.layer == Layer.STEP for mark in marks))  # steps meet in cells, fences at corners
            for point in set.intersection(*(set(around(spot)) for spot in spots)):
                if point[0] % 2 == parity:
                    return (point,)
        return tuple(spots)


def facts_with_intended(rules: Rules, board: Board, solution: Iterable[Mark]) -> str:
    intended = map(atom_of, sorted(solution) if rules.has_part("conventions") else ())
    return rules.facts(board) + "".join(f"\nintended({atom})." for atom in intended)


def possible_marks(rules: Rules, board: Board) -> list[Mark]:
    """All the marks that a player could draw on a puzzle, in reading order."""
    theory = Theory(rules, board)
    return [mark for mark, number in theory.number.items() if not theory.fixed >> number & 1]


def at_most(mark: Mark) -> list[Mark]:
    """A player draws parallel lines one by one, so each mark means at least so many."""
    if mark.layer == Layer.STEP and mark.text:
        return [mark._replace(text=str(lines)) for lines in range(1, int(mark.text) + 1)]
    return [mark]


def note_against(mark: Mark) -> Mark:
    return Mark(Layer.NOTE, mark.spot, mark.text)


def by_reason(demands: Iterable[Demand]) -> list[list[Demand]]:
    groups = defaultdict(list)
    for demand in demands:
        groups[demand.reason].append(demand)
    return list(groups.values())


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def bit_set(numbers: Iterable[int]) -> int:
    return union(1 << number for number in numbers)


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def _sentence(switch: Switch) -> str:
    """The comment of a constraint, with the value of each variable that it has in braces."""
    sentence = switch.constraint.sentence.replace(CHESSBOARD, "chessboard")
    for term, value in zip(_terms(switch.constraint), switch.atom.arguments, strict=True) if "{" in sentence else ():
        sentence = sentence.replace(f"{{{term}}}", _in_words(value)) if switch.constraint.comment else sentence
    return sentence


def _in_words(value: Symbol) -> str:
    if _is_cell(value):
        return name(_cell(value))
    if value.match("rows", 2) or value.match("columns", 2):
        return lines(value.name[:-1], *(part.number for part in value.arguments))
    if value.type == SymbolType.Function and len(value.arguments) == 1:
        return f"the {value.name} at {_in_words(value.arguments[0])}"
    return str(value)


def lines(kind: str, first: int, last: int) -> str:
    """Some rows or columns, which are counted from 0."""
    return f"{kind} {first + 1}" if first == last else f"{kind}s {first + 1} to {last + 1}"


def _terms(constraint: Constraint) -> Sequence[str]:
    return _clue_place(constraint) or [*dict.fromkeys([*_subject(constraint), *constraint.variables])]


@cache
def _clue_place(constraint: Constraint) -> tuple[str, ...]:
    """The terms that say which clue a constraint is about, if it leads with one."""
    predicate, arguments = constraint.first_atom
    place = arguments[: CLUE_PLACES.get(predicate, 0)]
    return () if any(map(_is_vague, place)) else place


def _is_vague(term: str) -> bool:
    return any(sign in term for sign in ("_", ";", ".."))


@lru_cache(64)
def _derived_from_clues(rules: Rules) -> dict[str, str]:
    """The predicates that hold only where a clue stands, such as arrow(C,N), each with that of the clue."""
    texts = defaultdict(list)
    for script in flattened([rules.extended]):
        for statement in in_parts(script, ("base", "lemmas")):
            if head := re.match(r"(\w+)\(", text := str(statement)):
                texts[head[1]].append(text)
    sources = {predicate: predicate for predicate in CLUE_PLACES}

    def source_of(rule: str) -> str | None:
        """That of an atom in the body which has the same place as the head."""
        for predicate, source in sources.items():
            place = re.match(rf"\w+\(((?:(?:\w+|\([^()]*\))[,)]){{{CLUE_PLACES[source]}}})", rule)
            if place and re.search(rf"(:-|;) {predicate}\({re.escape(place[1][:-1])}[,)]", rule):
                return source
        return None

    while True:
        found = {predicate: set(map(source_of, texts[predicate])) for predicate in texts if predicate not in sources}
        if not (more := {predicate: one for predicate, (one, *others) in found.items() if one and not others}):
            return {predicate: source for predicate, source in sources.items() if predicate != source}
        sources |= more


def _subject(constraint: Constraint) -> list[str]:
    return [name for name in variables_in(",".join(constraint.first_atom[1])) if name in constraint.variables]


@cache
def _subject_length(constraint: Constraint) -> int:
    return len(_subject(constraint))


def as_cell(value: Symbol) -> Cell | None:
    return _cell(value) if _is_cell(value) else None


def _is_cell(value: Symbol) -> bool:
    return value.match("", 2) and all(part.type == SymbolType.Number for part in value.arguments)


def _cell(value: Symbol) -> Cell:
    row, column = value.arguments
    return row.number, column.number
