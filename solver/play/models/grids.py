"""Rule puzzles. The declarations of the rules say what can be edited, and their atoms what can be drawn."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count, pairwise

from solver.board import address, forms
from solver.board.answer import Answer
from solver.board.declarations import OUTSIDE, RANGE, UNKNOWN, Declarations
from solver.board.model import Board, Layer, Mark, Marks, cell_of, gap_of, pair_at, spot_of
from solver.core.puzzle import PLAIN, Instance
from solver.core.source import Source
from solver.errors import InputError
from solver.play import require_size
from solver.play.models import drawings, hints
from solver.play.models.model import Model, Reply
from solver.rules.record import RulePuzzle
from solver.settings import Options
from solver.solving import commands

OUTPUTS = {"step/2": Layer.STEP, "fence/2": Layer.FENCE, "shaded/1": Layer.SHADE, "label/2": Layer.LABEL}
ARROWS = {"n": "↑", "s": "↓", "e": "→", "w": "←"}
TOKEN = re.compile(r"(?![-.]$)[^\s,;|█]{1,9}")
MOST_TO_CYCLE = 6


class Grids(Model):
    def __init__(self, puzzle: RulePuzzle, source: Source | None) -> None:
        self.puzzle, self.declared = puzzle, puzzle.rules.declared
        shown = puzzle.rules.shown.signatures or OUTPUTS
        layers = {Layer.BLOCK, Layer.CLUE, *(layer for atom, layer in OUTPUTS.items() if atom in shown)}
        if layers & {Layer.STEP, Layer.FENCE, Layer.SHADE}:
            layers.add(Layer.NOTE)
        if self.declared.walls:
            layers.add(Layer.WALL)
        self.layers, self.few_clues = frozenset(layers), _few_clues(self.declared)
        self.base = self._parse(source) if source else Board()  # it keeps any facts that the screen does not show
        self.keeps_form = not (source and (source.array is not None or address.find(source) or forms.is_facts(source)))

    def _parse(self, source: Source) -> Board:
        """A grid that is half entered may have a number that still lacks its partner."""
        grid = forms.parse(self.puzzle.name, self.declared._replace(times=None), source)
        if not grid.height:
            raise InputError("this puzzle has no grid, so it cannot be played")
        require_size(grid.height, grid.width)
        return grid

    def read(self, source: Source) -> Board:
        grid = self._parse(source)
        marks = {Mark(Layer.WALL, gap_of(pair)) for pair in grid.walls}
        marks |= {Mark(Layer.BLOCK, spot_of(cell)) for cell in grid.holes}
        for cell, clue in grid.clues.items():
            is_block = clue == OUTSIDE and OUTSIDE in self.declared.clues
            marks.add(Mark(Layer.BLOCK, spot_of(cell)) if is_block else Mark(Layer.CLUE, spot_of(cell), clue))
        return Board(grid.height, grid.width, frozenset(marks))

    def write(self, sheet: Board, name: str) -> str:
        return self.puzzle.text(self._grid(sheet), None, PLAIN)

    def read_drawing(self, sheet: Board, source: Source) -> Marks:
        marks = drawings.read(source)
        if not all(sheet.covers(mark.spot) and mark.layer in self.layers for mark in marks):
            raise InputError("it is of another puzzle")
        return marks

    def write_drawing(self, sheet: Board, name: str) -> str:
        return drawings.write(sheet.drawing)

    def kind(self, sheet: Board) -> str:
        return self.puzzle.name

    def accepts(self, layer: Layer, text: str) -> bool:
        is_token = TOKEN.fullmatch(text) and text.isprintable() and not re.match(r"0\d", text)
        return bool(is_token) and (layer == Layer.LABEL or self.declared.knows(text))

    def expected(self, layer: Layer) -> str:
        if layer == Layer.CLUE and self.declared.clues:
            return self.declared.expected.removesuffix(", or . for an empty cell")
        return "a number or a short word"

    def after_click(self, sheet: Board, clue: str) -> str | None:
        """The next of a few clues, or else the lowest number that is still to be placed."""
        if self.few_clues:
            return dict(pairwise(["", *self.few_clues])).get(clue, "")
        if not (self.declared.times and self.declared.knows("1")):
            return None
        used = Counter(mark.text for mark in sheet.marks if mark.layer == Layer.CLUE)
        lowest = next(text for text in map(str, count(1)) if used[text] < self.declared.times)
        return lowest if not clue and self.declared.knows(lowest) else ""

    def symbol(self, clue: str) -> str:
        """The screen is dark, so a white pearl is the filled one."""
        if look := self.declared.look("clues", clue):
            return {"white-circle": "●", "black-circle": "○"}.get(look.symbol, clue)
        if clue[:-1] and f"N{clue[-1]}" in self.declared.clues:
            return clue[:-1] + ARROWS.get(clue[-1], clue[-1])
        return clue

    def instance(self, sheet: Board) -> Instance:
        """By way of its text, so that the reader refuses here what it would refuse in a file."""
        try:
            grid = self.puzzle.parse(Source("<screen>", self.write(sheet, "")), Options())
        except InputError as error:
            raise InputError(error.message) from None
        return Instance("<screen>", self.puzzle, grid)

    def marks_of(self, problem: Board, answer: Answer) -> Marks:
        """A cell with a clue has no room for a label."""
        labels = frozenset(label for label in answer.labels if label[0] not in problem.clues)
        return drawings.marks_of(replace(answer, labels=labels))

    def drawn_answer(self, problem: Board, sheet: Board) -> Answer:
        return drawings.answer_of(sheet.drawing)

    def is_solved(self, sheet: Board) -> bool:
        """The checker also wants what a player cannot draw: labels on clues, and atoms of other kinds."""
        if self.passes_check(sheet):
            return True
        if (self.puzzle.rules.shown.signatures or {""}) <= {"step/2", "fence/2", "shaded/1"}:
            return False
        drawn = frozenset(mark for mark in sheet.drawing if mark.layer != Layer.NOTE)
        return drawn in self.solutions(sheet, hints.MOST_LISTED)

    def advise(self, command: str, sheet: Board) -> Reply:
        if command == "explain":
            advice = commands.advise(command, self.instance(sheet), Options())
            return Reply(f"{advice.reason}\n{advice.notes}", frozenset(map(spot_of, advice.cells)))
        if self.is_solved(sheet):
            return Reply("Solved: the drawing keeps every rule.")
        solutions = self.solutions(sheet, hints.MOST_LISTED)
        return hints.hint(sheet, solutions) if command == "hint" else hints.check(sheet, solutions)

    def _grid(self, sheet: Board) -> Board:
        clues = {cell_of(mark.spot): mark.text for mark in sheet.marks if mark.layer == Layer.CLUE}
        holes = frozenset(cell_of(mark.spot) for mark in sheet.marks if mark.layer == Layer.BLOCK)
        walls = frozenset(pair_at(mark.spot) for mark in sheet.marks if mark.layer == Layer.WALL)
        if OUTSIDE in self.declared.clues:
            clues, holes = clues | dict.fromkeys(holes, OUTSIDE), frozenset()
        return replace(
            self.base, height=sheet.height, width=sheet.width, marks=Board.of(0, 0, clues, walls, holes).marks
        )


def _few_clues(declared: Declarations) -> list[str]:
    clues: list[str] = []
    for pattern in declared.clues:
        if bounds := RANGE.fullmatch(pattern):
            if not bounds[2] or int(bounds[2]) - int(bounds[1]) >= MOST_TO_CYCLE:
                return []
            clues += map(str, range(int(bounds[1]), int(bounds[2]) + 1))
        elif not declared.knows(pattern):  # it stands for many, as Nn does
            return []
        elif pattern not in (OUTSIDE, UNKNOWN):
            clues.append(pattern)
    return clues if len(clues) <= MOST_TO_CYCLE else []
