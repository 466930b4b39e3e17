"""All that the script knows of one puzzle. It cannot run the rules, so it gets solutions and hints ready made.

A spot is one number, `row * stride + column`. A mark is its spot and the number of its *look*: its layer, text, tone,
name and shapes, which many spots share.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import sha256
from typing import Any

from solver.board.answer import marks_of
from solver.board.model import Board, Layer, Mark, Marks, Spot, Tone, around, is_cell, is_gap, spot_of
from solver.board.shapes import clue_hues, depth, mark_shapes
from solver.errors import InputError
from solver.page.svg import SPOT, Figures
from solver.rules.engines import solutions
from solver.rules.reasoning import begin, possible_marks
from solver.rules.reasoning.difficulty import MOST_EFFORT
from solver.rules.reasoning.hints import Hint, Tutor
from solver.rules.rules import Rules

MOST_SOLUTIONS = 50  # that are stored


class Content:
    def __init__(self, rules: Rules, board: Board, figures: Figures) -> None:
        self.rules, self.board, self.start = rules, board.bare, board.drawing
        self.possible = frozenset(possible_marks(rules, self.board) if board.height else ())
        if not self.possible:
            raise InputError("a page needs a grid with something to draw on it: step, fence, shaded or label")
        answers = solutions(rules, self.board, MOST_SOLUTIONS + 1)
        self.knows_all = len(answers) <= MOST_SOLUTIONS
        drawings = (self._through_doors(marks_of(self.board, answer)) for answer in answers[:MOST_SOLUTIONS])
        self.solutions = list(dict.fromkeys(drawings))
        self.stride = 2 * board.width + 4
        self._figures = figures
        self._looks: dict[tuple[Any, ...], int] = {}

    @cached_property
    def printed(self) -> Board:
        """With the marks that nobody needs to draw."""
        fixed = self.solutions[0] - self.possible if self.solutions else ()
        return self.board.changed(mark for mark in fixed if Layer.GIVEN not in self.board.at(mark.spot))

    def data(self) -> dict[str, Any]:
        board, hints = self.board, list(self._hints())
        first = self.solutions[0] if self.solutions else frozenset()
        stored = [solution if solution is first else solution ^ first for solution in self.solutions]
        identity = board.declared.name, board.height, board.width, sorted(board.marks), sorted(board.constants.items())
        data = {
            "key": sha256(repr((*identity, board.further)).encode()).hexdigest()[:16],
            "height": board.height,
            "width": board.width,
            "stride": self.stride,
            "printed": [self._described(mark) for mark in sorted(self.printed.marks)],
            "offered": self._offers(),
            "labels": [self._key(text) for text in self._labels],
            "start": self._marks(self.start),
            "solutions": [self._marks(marks & self.possible) for marks in stored],  # the later ones as differences
            "knowsAll": self.knows_all,
            "hints": [self._hint(hint) for hint in hints],
            "doors": self._spots(self._doors),
            "twinDoors": self._spots(self._twin_doors()),
            "hues": [(self._spot(spot), ink) for spot, ink in clue_hues(board).items()],
            "borders": self._marks(Mark(Layer.BORDER, gap) for gap in self._between_regions()),
        }
        return data | {"looks": list(self._looks)}

    # What can be drawn

    @cached_property
    def _labels(self) -> list[str]:
        texts = {mark.text for mark in self.possible if mark.layer == Layer.LABEL}
        declared = [text for look in self.board.declared.looks if look.of == "labels" for text in look.patterns]
        return sorted(texts, key=lambda text: (declared.index(text) if text in declared else -1, len(text), text))

    def _offered(self) -> Iterator[Mark]:
        """Any label goes in any open cell, or the page would give away what grounding has ruled out."""
        yield from (mark for mark in self.possible if mark.layer != Layer.LABEL)
        yield from (Mark(Layer.NOTE, mark.spot) for mark in self.possible if is_gap(mark.spot))
        cells = {mark.spot for mark in self.possible if is_cell(mark.spot)}
        if self._labels:
            cells |= {spot_of(cell) for cell in self.board.cells if cell not in self.board.clues}
        cells -= {mark.spot for mark in self.printed.layer(Layer.LABEL)}
        for layer in Layer.LABEL, Layer.PENCIL:
            yield from (Mark(layer, cell, text) for cell in cells for text in self._labels)
        if not self._labels or any(cells - {mark.spot for mark in solution} for solution in self.solutions):
            yield from (Mark(Layer.NOTE, cell) for cell in cells)

    def _offers(self) -> list[tuple[tuple[int, ...], list[int]]]:
        """Each set of looks with the spots that offer it."""
        looks_at, spots_with = defaultdict(list), defaultdict(list)
        for mark in sorted(set(self._offered())):
            looks_at[mark.spot].append(self._look(mark))
        for spot, looks in looks_at.items():
            spots_with[tuple(looks)].append(self._spot(spot))
        return list(spots_with.items())

    def _key(self, text: str) -> tuple[str, str, int | None]:
        """For the pad: a label, its name, and its figure if it is a symbol."""
        mark, declared = Mark(Layer.LABEL, (1, 1), text), self.board.declared
        shapes = mark_shapes(Board(1, 1, declared=declared), mark) if declared.look("labels", text) else []
        return text, self._name(mark), self._figures.number(shapes[-1].figure) if shapes else None

    def _between_regions(self) -> set[Spot]:
        """Where the script may have to draw a border, which no single mark decides."""
        if self.board.declared.style("labels") != "regions":
            return set()
        gaps = {gap for cell in self.board.cells for gap in around(spot_of(cell))}
        return {gap for gap in gaps if self.board.floors_beside(gap) == 2}

    # Doors. A path that ends beside one is taken to go through it.

    @cached_property
    def _doors(self) -> frozenset[Spot]:
        return frozenset(mark.spot for mark in self.possible if Layer.DOOR in self.board.at(mark.spot))

    def _through_doors(self, solution: Marks) -> Marks:
        steps = {mark.spot for mark in solution if mark.layer == Layer.STEP}
        ends = [cell for cell in map(spot_of, self.board.cells) if len(steps.intersection(around(cell))) < 2]
        return solution | {Mark(Layer.STEP, gap) for end in ends for gap in around(end) if gap in self._doors}

    def _twin_doors(self) -> Iterator[Spot]:
        """Of two doors in one cell, either may be crossed out."""
        for cell in map(spot_of, self.board.cells):
            if len(doors := self._doors.intersection(around(cell))) > 1:
                yield from doors

    # Hints

    def _hints(self) -> Iterator[Hint]:
        """Each holds in every solution. A mark that is only read off one solution may not, if there are others."""
        if not self.solutions:
            return
        deduction = begin(self.rules, self.board, self.solutions[0])
        is_unique = self.knows_all and len(self.solutions) == 1
        for hint in Tutor(deduction, self.board):
            if hint.method == "search" and not is_unique:
                return
            yield hint
            if deduction.program.effort > MOST_EFFORT:
                return

    def _hint(self, hint: Hint) -> dict[str, Any]:
        return {
            "marks": self._marks(hint.marks),
            "uses": self._spots(hint.uses),
            "stages": [(sentence, self._marks(board.marks - hint.board.marks)) for sentence, board in hint.stages],
            "routine": hint.method == "run",
            "chain": hint.lines if hint.chain else [],
        }

    # Numbering

    def _spot(self, spot: Spot) -> int:
        return spot[0] * self.stride + spot[1]

    def _spots(self, spots: Iterable[Spot]) -> list[int]:
        return sorted(map(self._spot, spots))

    def _marks(self, marks: Iterable[Mark]) -> list[tuple[int, int]]:
        return [(self._spot(mark.spot), self._look(mark)) for mark in sorted(marks)]

    def _look(self, mark: Mark) -> int:
        row, column = mark.spot
        shapes = []
        for shape in mark_shapes(self.board, mark):
            x, y = SPOT * (shape.spot[1] - column), SPOT * (shape.spot[0] - row)
            shapes.append((depth(shape), self._figures.number(shape.figure), x, y))
        tone = "" if mark.tone == Tone.PLAIN else mark.tone
        return self._looks.setdefault((mark.layer, mark.text, tone, self._name(mark), tuple(shapes)), len(self._looks))

    def _described(self, mark: Mark) -> tuple[int, str, str, str]:
        return self._spot(mark.spot), mark.layer, mark.text, self._name(mark)

    def _name(self, mark: Mark) -> str:
        """For a screen reader."""
        look = self.board.declared.look("clues" if mark.layer == Layer.CLUE else "labels", mark.text)
        if not (mark.text and look) or look.symbol in ("circled", "small"):
            return mark.text
        number = mark.text if look.symbol in ("black", "split") else ""
        return " ".join(filter(None, [look.symbol.replace("-", " "), look.where, number]))
