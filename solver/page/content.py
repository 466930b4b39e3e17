"""All that the script knows of one puzzle. It cannot search, so it gets the solutions and the hints ready made.

A spot is one number, `row * stride + column`. A mark is its spot and the number of its *look*. A look is a mark's
layer, text, tone, spoken name and shapes, and many spots share one.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from solver.board import shapes, symbols
from solver.board.answer import atom_of, marks_of
from solver.board.model import Board, Layer, Mark, Marks, Spot, Tone, around, is_cell, is_gap, spot_of
from solver.errors import InputError
from solver.page import keys
from solver.page.marking import span, twin_doors, with_door_steps, with_whole_bridges
from solver.page.program import MOST_LITERALS, Excerpt, RuleRecorder, atoms_of
from solver.page.svg import SPOT, Figures
from solver.rules.engines import solutions
from solver.rules.reasoning import Hint, certain_hints
from solver.rules.reasoning.theory import Theory
from solver.rules.rules import Rules

MOST_SOLUTIONS_STORED = 50
SLOPES = {"rising": -1, "falling": 1}  # of the symbols that a drag can draw: rows down for each column to the right


class Content:
    def __init__(self, rules: Rules, board: Board, figures: Figures) -> None:
        self._rules, self._board, self._start, self._figures = rules, board.bare, board.drawing, figures
        self._stride = 2 * board.width + 4
        self._looks: dict[tuple[Any, ...], int] = {}
        self._numbered: dict[Mark, tuple[int, int]] = {}
        self._recorder = RuleRecorder()
        if board.height:
            self._theory = Theory(rules, self._board, lemmas=False, observer=self._recorder)
        if not (board.height and self._possible):
            raise InputError("a page needs a grid with something to draw on it: step, fence, shaded or label")
        answers = solutions(rules, self._board, MOST_SOLUTIONS_STORED + 1)
        self._knows_all = len(answers) <= MOST_SOLUTIONS_STORED
        drawings = (marks_of(self._board, answer) for answer in answers[:MOST_SOLUTIONS_STORED])
        self._solutions = list(dict.fromkeys(with_door_steps(self._board, drawing) for drawing in drawings))

    @cached_property
    def printed(self) -> Board:
        """The puzzle, with those marks of its solution that nobody needs to draw."""
        fixed = self._solutions[0] - self._possible if self._solutions else ()
        return self._board.changed(mark for mark in fixed if Layer.GIVEN not in self._board.at(mark.spot))

    @property
    def derived_shapes(self) -> list[shapes.Shape]:
        """The shapes that come and go with the player's marks, and are therefore left to the script."""
        return [shape for shape, _ in self._artwork[2]] if self._artwork else []

    def data(self) -> dict[str, Any]:
        board = self._board
        first = self._solutions[0] if self._solutions else frozenset()
        stored = [solution if solution is first else solution ^ first for solution in self._solutions]
        data = {
            "key": keys.progress_key(self._rules, board),
            "formerKey": keys.former_key(board),
            "height": board.height,
            "width": board.width,
            "stride": self._stride,
            "printed": [self._described(mark) for mark in sorted(self.printed.marks)],
            "offered": self._grouped(self._offered),
            "notes": self._grouped(set(self._notes()) - self._offered),
            "labels": [self._label(text) for text in self._labels],
            "spans": self._spans(),
            "start": self._marks(self._start),
            "solutions": [self._marks(marks & self._possible) for marks in stored],  # later ones as differences
            "knowsAll": self._knows_all,
            "hints": [self._hint(hint) for hint in self._hints()],
            "rules": self._constraints(),
            "artwork": self._artwork_data(),
            "doors": self._spots(door for doors in board.doors.values() for door in doors),
            "twinDoors": [self._spots(doors) for doors in twin_doors(board)],
            "hues": [(self._spot(spot), ink) for spot, ink in shapes.clue_hues(board).items()],
            "borders": self._marks(Mark(Layer.BORDER, gap) for gap in self._between_regions()),
        }
        return data | {"looks": list(self._looks)}

    # What can be drawn

    @cached_property
    def _possible(self) -> Marks:
        """The marks that grounding has not ruled out, and that are not given either."""
        theory = self._theory
        return frozenset(mark for mark, number in theory.number.items() if not theory.fixed >> number & 1)

    @cached_property
    def _labels(self) -> list[str]:
        texts = {mark.text for mark in self._possible if mark.layer == Layer.LABEL}
        declared = [text for look in self._board.declared.looks if look.of == "labels" for text in look.patterns]
        return sorted(texts, key=lambda text: (declared.index(text) if text in declared else -1, len(text), text))

    @cached_property
    def _open_cells(self) -> set[Spot]:
        board = self._board
        cells = {mark.spot for mark in self._possible if is_cell(mark.spot)}
        if self._labels:
            cells |= {spot_of(cell) for cell in board.cells if cell not in board.clues}
        return cells - {mark.spot for mark in self.printed.layer(Layer.LABEL)}

    @cached_property
    def _offered(self) -> set[Mark]:
        """Any label goes in any open cell, or the page would give away what grounding has ruled out."""
        cells = self._open_cells
        marks = {mark for mark in self._possible if mark.layer != Layer.LABEL}
        marks |= {Mark(Layer.NOTE, mark.spot) for mark in self._possible if is_gap(mark.spot)}
        for layer in Layer.LABEL, Layer.PENCIL:
            marks |= {Mark(layer, cell, text) for cell in cells for text in self._labels}
        if not self._labels or any(cells - {mark.spot for mark in solution} for solution in self._solutions):
            marks |= {Mark(Layer.NOTE, cell) for cell in cells}
        return marks

    def _notes(self) -> Iterator[Mark]:
        """Every note that a hint could leave in a drawing, on this page or on one that was written earlier."""
        yield from (Mark(Layer.NOTE, cell, text) for cell in self._open_cells for text in ("", *self._labels))
        yield from (mark._replace(layer=Layer.NOTE) for mark in self._possible if mark.layer == Layer.STEP)

    def _label(self, text: str) -> dict[str, Any]:
        """A label with its figure, if it is a symbol, and with what a drag or a tap needs to know to pick it."""
        mark, look = Mark(Layer.LABEL, (1, 1), text), self._board.declared.look("labels", text)
        blank = self._board.changed(removed=self._board.marks_at(mark.spot, [Layer.CLUE]))
        drawn = shapes.mark_shapes(blank, mark) if shapes.has_symbol(blank, mark) else []
        return {
            "text": text,
            "name": shapes.spoken(blank, mark),
            "figure": self._figures.number(tuple(part for shape in drawn for part in shape.figure)) if drawn else None,
            "slope": SLOPES.get(look.symbol) if look else None,
            "corner": symbols.towards(look.where)[::-1] if look and look.where in symbols.TRIANGLES else None,
        }

    def _spans(self) -> list[list[int]]:
        bridges = (mark.spot for mark in self._possible if mark.layer == Layer.STEP and mark.text)
        return [self._spots(gaps) for gaps in sorted({tuple(span(self._board, gap)) for gap in bridges})]

    def _between_regions(self) -> set[Spot]:
        """Where the script may have to draw a border, which no single mark decides."""
        if self._board.declared.style("labels") != "regions":
            return set()
        gaps = {gap for cell in self._board.cells for gap in around(spot_of(cell))}
        return {gap for gap in gaps if self._board.floors_beside(gap) == 2}

    # What the script derives from a drawing

    def _constraints(self) -> dict[str, Any] | None:
        """The ground rules, by which Check names a broken one. There are none if they would make the page too large."""
        theory = self._theory
        # The theory's literal for parallel lines means "at least so many", which is not what a drawing says.
        bridges = {mark for mark in theory.number if mark.layer == Layer.STEP and mark.text}
        inputs = [(mark, theory.literals[number]) for mark, number in theory.number.items() if mark not in bridges]
        inputs += atoms_of(theory.program.control, sorted(bridges))
        excerpt = Excerpt(self._recorder, {atom for _, atom in inputs}, (-switch for switch in theory.demands))
        if excerpt.literals > MOST_LITERALS:
            return None
        sentences: dict[str, int] = {}
        constraints = []
        for switch, demand in theory.demands.items():
            [reason] = theory.reasons([demand], ())
            sentence = sentences.setdefault(reason.rule, len(sentences))
            constraints.append([excerpt.atom_for(-switch), sentence, *self._spots(reason.spots)])
        drawable = [(mark, atom) for mark, atom in inputs if mark in self._possible]
        return self._inputs(excerpt, drawable) | {
            "given": [excerpt.number(atom) for mark, atom in inputs if mark not in self._possible],
            "constraints": constraints,
            "sentences": list(sentences),
        }

    @cached_property
    def _artwork(self) -> tuple[RuleRecorder, list[tuple[Mark, int]], list[tuple[shapes.Shape, int]]] | None:
        """The program that draws, the atom of each mark in it, and the atom of each shape."""
        recorder = RuleRecorder()
        marks = sorted(mark for mark in self._offered if mark.layer not in (Layer.NOTE, Layer.PENCIL))
        if not (live := shapes.live_shapes(self.printed, map(atom_of, marks), recorder)):
            return None
        control, derived = live
        return recorder, atoms_of(control, marks), derived

    def _artwork_data(self) -> dict[str, Any] | None:
        if not self._artwork:
            return None
        recorder, inputs, derived = self._artwork
        excerpt = Excerpt(recorder, {atom for _, atom in inputs}, (atom for _, atom in derived))
        placed = [(excerpt.number(atom), *self._placed(shape, (0, 0))) for shape, atom in derived]
        return self._inputs(excerpt, inputs) | {"shapes": placed}

    def _inputs(self, excerpt: Excerpt, inputs: list[tuple[Mark, int]]) -> dict[str, Any]:
        return {
            "program": excerpt.rules,
            "marks": [self._mark(mark) for mark, _ in inputs],
            "atoms": [excerpt.number(atom) for _, atom in inputs],
        }

    # Hints

    def _hints(self) -> Iterable[Hint]:
        is_unique = self._knows_all and len(self._solutions) == 1
        return certain_hints(self._rules, self._board, self._solutions[0], is_unique) if self._solutions else ()

    def _hint(self, hint: Hint) -> dict[str, Any]:
        pictures = [with_whole_bridges(self._board, slide.board.marks - hint.board.marks) for slide in hint.slides]
        slides = [self._slide(slide.sentence, marks) for slide, marks in zip(hint.slides, pictures, strict=True)]
        # The move's slide tells the last reason again, if its picture has all that the reason refers to.
        if set(filter(_is_referred_to, pictures[-2])) <= pictures[-1]:
            slides[-1]["words"] += slides[-2]["words"]
            slides[-2]["isRetold"] = True
        return {"marks": self._marks(hint.marks), "uses": self._spots(hint.uses), "slides": slides}

    def _slide(self, sentence: str, marks: Marks) -> dict[str, Any]:
        # A tint without a letter, such as a chessboard's, covers more than the words speak of.
        place = {mark.spot for mark in marks if mark.layer == Layer.FOCUS or _is_referred_to(mark)}
        place |= {self._across_from(spot) for spot in place if not self._board.covers(spot)}
        slide = {"words": sentence.split("\n"), "marks": self._marks(marks), "place": self._spots(place)}
        letters = sorted({letter for mark in marks if mark.layer == Layer.TINT for letter in mark.text})
        if inks := {each: shapes.mark_shapes(self._board, Mark(Layer.TINT, (1, 1), each))[0].ink for each in letters}:
            return slide | {"regions": inks}
        return slide

    def _across_from(self, clue: Spot) -> Spot:
        """The cell at the far end of the row or column that a clue outside the grid speaks of."""
        side, index = self._board.side_of(clue)
        last_row, last_column = self._board.height - 1, self._board.width - 1
        ends = {"top": (last_row, index), "bottom": (0, index), "left": (index, last_column), "right": (index, 0)}
        return spot_of(ends[side])

    # Numbering

    def _spot(self, spot: Spot) -> int:
        return spot[0] * self._stride + spot[1]

    def _spots(self, spots: Iterable[Spot]) -> list[int]:
        return sorted(map(self._spot, spots))

    def _marks(self, marks: Iterable[Mark]) -> list[tuple[int, int]]:
        return [self._mark(mark) for mark in sorted(marks)]

    def _mark(self, mark: Mark) -> tuple[int, int]:
        if mark not in self._numbered:
            placed = tuple(self._placed(shape, mark.spot) for shape in shapes.mark_shapes(self._board, mark))
            tone = "" if mark.tone == Tone.PLAIN else mark.tone
            look = mark.layer, mark.text, tone, shapes.spoken(self._board, mark), placed
            self._numbered[mark] = self._spot(mark.spot), self._looks.setdefault(look, len(self._looks))
        return self._numbered[mark]

    def _placed(self, shape: shapes.Shape, origin: Spot) -> tuple[int, int, int, int]:
        """A shape's depth and figure, and its x and y from some spot."""
        x, y = SPOT * (shape.spot[1] - origin[1]), SPOT * (shape.spot[0] - origin[0])
        return shapes.depth(shape), self._figures.number(shape.figure), x, y

    def _grouped(self, marks: Iterable[Mark]) -> list[tuple[tuple[int, ...], list[int]]]:
        """Many marks in a short form: each set of looks, with the spots that have just those."""
        looks_at, spots_with = defaultdict(list), defaultdict(list)
        for spot, look in self._marks(marks):
            looks_at[spot].append(look)
        for spot, looks in looks_at.items():
            spots_with[tuple(looks)].append(spot)
        return list(spots_with.items())

    def _described(self, mark: Mark) -> tuple[int, str, str, str]:
        return self._spot(mark.spot), mark.layer, mark.text, shapes.spoken(self._board, mark)


def _is_referred_to(mark: Mark) -> bool:
    """Whether a hint's words may single a mark out: by its tone, its letter or its number."""
    return mark.tone != Tone.PLAIN or (mark.layer in (Layer.TINT, Layer.NUMERAL) and bool(mark.text))
