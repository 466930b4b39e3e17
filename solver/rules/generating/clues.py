"""Writes in the clues that fit an answer, by the parts `#program clues.` and `#program print.`"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from solver.board.answer import Answer, marks_of
from solver.board.facts import facts
from solver.board.forms.logic import with_facts
from solver.board.model import Board, Layer, Mark, Marks, Spot, cell_of
from solver.errors import InputError
from solver.rules.generating.parts import derived_by
from solver.rules.rules import Rules

CLUE_PREDICATES = "clue", "corner_clue", "edge_clue", "outside_clue", "outside_list", "room"
ROOM_NAME = re.compile(r"room\(\([^()]*\)\)")  # room/1, which rules derive from the fact room/2
LAST_ARGUMENT = re.compile(r',(\([^()]*\)|"[^"]*"|[^,()]*)\)$')  # that is a clue's value; the rest is its place

Clues = tuple[Mark, ...]  # a clue and any image of it, which come and go together


class PuzzleDraft(NamedTuple):
    """An answer with all the clues that fit it."""

    board: Board  # with the clues that must stay
    optional: list[Clues]  # the other clues, in the order in which the generator tries to leave them out
    answer: Answer
    fewest: int = 0  # so many of the optional clues are kept even if they are spare
    favoured: frozenset[Clues] = frozenset()  # the optional clues that are left out last, and put back first
    literals: Sequence[int] = ()  # assuming these draws the same answer again

    def with_clues(self, groups: Iterable[Clues]) -> Board:
        """Each optional clue takes the place of any clue on its spot."""
        added = [clue for group in groups for clue in group]
        spots = {clue.spot for clue in added}
        return self.board.changed(added, (clue for clue in self.board.layer(Layer.CLUE) if clue.spot in spots))

    @property
    def full(self) -> Board:
        return self.with_clues(self.optional)

    @property
    def solution(self) -> Marks:
        return frozenset(marks_of(self.board, self.answer))


class ClueWriter:
    def __init__(self, rules: Rules, sketch: Board, symmetry: str | None, random: Random) -> None:
        self.rules, self.sketch, self.symmetry, self.random = rules, sketch, symmetry, random
        self._blank = Board(sketch.height, sketch.width, declared=sketch.declared)

    def draft(self, answer: Answer, atoms: Sequence[str]) -> PuzzleDraft:
        """`atoms` are those that held when the answer was drawn."""
        constants = facts(Board(constants=self.sketch.constants))
        derived = derived_by(self.rules, "clues", constants + "".join(f"{atom}." for atom in atoms))
        chosen = [atom for atom in atoms if atom.partition("(")[0] in CLUE_PREDICATES and not ROOM_NAME.fullmatch(atom)]
        staying = self._marks([*chosen, *(str(fact) for (fact,) in derived["stays/1"])])
        frame = (mark for mark in self.sketch.marks if mark.layer != Layer.CLUE)
        board = replace(self.sketch, marks=staying.union(frame))

        in_cells = [f"clue({cell},{value})" for cell, value in derived["fits/2"]]
        anywhere = [str(fact) for (fact,) in derived["fits/1"]]
        self.random.shuffle(in_cells)  # several may fit one place
        self.random.shuffle(anywhere)
        in_empty_cells = [clue for clue in self._marks(in_cells) if Layer.CLUE not in board.at(clue.spot)]
        board, optional = self._grouped(board, {clue.spot: clue for clue in [*in_empty_cells, *self._marks(anywhere)]})
        telling = self._marks([str(fact) for (fact,) in derived["favours/1"]])
        favoured = frozenset(group for group in optional if telling.intersection(group))
        fewest = max((number.number for (number,) in derived["fewest/1"]), default=0)
        return PuzzleDraft(board, sorted(optional, key=favoured.__contains__), answer, fewest, favoured)

    def _grouped(self, board: Board, fitting: dict[Spot, Mark]) -> tuple[Board, list[Clues]]:
        """Pairs each clue with its image. A clue whose image stays is added to the board for good.

        A clue needs no image if it numbers a black cell or a room, or if the opposite side of the grid takes no clues.
        """
        taken = {clue.spot for clue in board.layer(Layer.CLUE)}
        groups, needed = defaultdict(list), []
        for spot, clue in sorted(fitting.items()):
            image = image_of(board, self.symmetry, spot)
            if spot in taken or (image not in fitting and (board.layer(Layer.BORDER) or not board.covers(spot))):
                groups[spot].append(clue)
            elif image in taken:
                needed.append(clue)
            elif image in fitting:
                groups[min(spot, image)].append(clue)
        return board.changed(needed), self.random.sample([*map(tuple, groups.values())], len(groups))

    def printed(self, board: Board) -> Board:
        """The finished puzzle as it is published."""
        if not self.rules.has_part("print"):
            return board
        printed = derived_by(self.rules, "print", facts(board))["printed/2"]
        marks = self._marks([f"clue({cell},{value})" for cell, value in printed])
        return board.with_clues({**board.clues, **{cell_of(clue.spot): clue.text for clue in marks}})

    def _marks(self, clues: list[str]) -> Marks:
        """Reads clue facts. Of several for one place, the last counts."""
        if not clues:
            return frozenset()
        name = self.rules.script.name
        board = with_facts(self._blank, list({LAST_ARGUMENT.sub("", fact): fact for fact in clues}.values()))
        if board.further:
            raise InputError(f"the rules derive {board.further[0]}, for which the grid has no place", name)
        words = (word for clue in board.layer(Layer.CLUE) for word in clue.text.split())
        if unknown := next((word for word in words if not self.rules.declared.knows(word)), None):
            raise InputError(f"the clue {unknown} fits an answer, but `%@ clues` does not list it", name)
        return board.marks


def image_of(board: Board, symmetry: str | None, spot: Spot) -> Spot:
    """Where a symmetry takes a spot. With no symmetry, each spot is its own image."""
    row, column = spot
    return 2 * board.height - row if symmetry == "rotate" else row, 2 * board.width - column if symmetry else column
