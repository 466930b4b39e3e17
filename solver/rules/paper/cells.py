"""What the text in one cell of a written position means."""

import re
from collections import defaultdict
from collections.abc import Iterable

from solver.board.model import Board, Layer, Mark, Spot, is_cell
from solver.board.shapes import Sign, Straight, Stroke, Tile, background, mark_shapes
from solver.board.symbols import Ink

EMPTY = "", ".", "-", "_", "·", "0"
SHADING = "#█■"
STAYS_EMPTY = "•"
SIGNS_FOR_THE_ONLY_LABEL = "*#OoLQ●"  # people write any of these for a lamp, a star or a tent
POINTED_AT = "[]()"  # advice prints these round a cell


class CellReader:
    """It knows how each clue and each label is printed, from the shapes that print them."""

    def __init__(self, board: Board, possible: Iterable[Mark], drawing: str) -> None:
        self.board, self.possible = board, frozenset(possible)
        self.layers = {mark.layer for mark in self.possible}
        self.has_lines = bool(self.layers & {Layer.STEP, Layer.FENCE})
        self._has_shading = bool(set(SHADING) & set(re.sub(r"(?m)^# \w.*", "", drawing)))

        self.printed: defaultdict[Spot, set[str]] = defaultdict(set)  # the ways in which each clue may be written
        self._dark: set[Spot] = set()  # the cells that the puzzle itself prints dark
        for clue in board.layer(Layer.CLUE):
            self.printed[clue.spot].add(clue.text)
        printed_shapes = background(board)
        for shape in printed_shapes:
            if isinstance(shape, Sign):
                self.printed[shape.spot].update(text.replace(" ", "") for text in (shape.text, shape.glyph))
            elif isinstance(shape, Tile) and shape.ink in (Ink.BLACK, Ink.BLOCKED):
                self._dark.add(shape.spot)

        self.is_framed = any(isinstance(shape, Straight) and shape.stroke >= Stroke.FRAME for shape in printed_shapes)

        self._label_of: dict[str, str] = {}  # by the ways in which it may be written
        self._signs: list[str] = []  # how each label is printed in ASCII
        alone = Board(1, 1, declared=board.declared)
        for label in sorted({mark.text for mark in self.possible if mark.layer == Layer.LABEL}):
            for shape in mark_shapes(alone, Mark(Layer.LABEL, (1, 1), label)):
                if isinstance(shape, Sign) and is_cell(shape.spot):
                    self._label_of |= dict.fromkeys([shape.text, shape.text.lower(), shape.glyph], label)
                    self._signs.append(shape.text)
            self._label_of[label] = label
        if len(labels := set(self._label_of.values())) == 1 and Layer.SHADE not in self.layers:
            self._label_of = dict.fromkeys(SIGNS_FOR_THE_ONLY_LABEL, labels.pop()) | self._label_of

    def marks(self, cell: Spot, written: str) -> list[Mark] | None:
        """None if the text means nothing in that cell."""
        text = written.strip(POINTED_AT + " ")
        if cell in self._dark:
            return [] if re.sub(f"[{SHADING}X ]", "", text) in (*EMPTY, *self.printed[cell]) else None
        if text and text[0] in SHADING and text not in self._label_of:
            rest = self.marks(cell, text.strip(SHADING))
            return [Mark(Layer.SHADE, cell), *rest] if Layer.SHADE in self.layers and rest is not None else None
        if len(text) == 1 and (number := self.board.numerals.upper().find(text.upper()) + 1):
            text = str(number)  # the puzzle's file writes its numbers as letters, and so does its player
        label = self._label_of.get(text) or self._label_of.get(text.lower())
        if label and Mark(Layer.LABEL, cell, label) in self.possible:
            return [Mark(Layer.LABEL, cell, label)]
        if text in EMPTY or text in self.printed[cell]:
            return []
        # Where nothing is shaded with #, an x might mean either of two things.
        is_crossed_out = text in ("x", "X", "×") and (self._has_shading or Layer.SHADE not in self.layers)
        if text == STAYS_EMPTY or (is_crossed_out and not label):
            return [Mark(Layer.NOTE, cell)]
        if text == "1" and Layer.SHADE in self.layers and not (self.board.clues or self._label_of):
            return [Mark(Layer.SHADE, cell)]
        # A label that the rules never allow here is a mistake of the player's, which the judge will name.
        if label or (text.isdecimal() and self._takes_numbers):
            return [Mark(Layer.LABEL, cell, label or text)]
        return None

    @property
    def _takes_numbers(self) -> bool:
        return any(label.isdecimal() and not self.board.declared.look("labels", label) for label in self._label_of)

    @property
    def expected(self) -> str:
        """What a cell may hold, for a message."""
        symbols = [text for text in self._signs if not text.isdecimal()]
        kinds = ["a number"] * self._takes_numbers + symbols + ["# if it is shaded"] * (Layer.SHADE in self.layers)
        return ", ".join([*kinds, "its clue, or . if it is empty"])
