"""Edits that take more than one event: a drag of the mouse, and a clue of several characters."""

from solver.board.model import Layer, Spot, around, is_cell, is_gap, moved
from solver.errors import InputError
from solver.play.editor import Editor


class Drag:
    """Draws, or rubs out if its first mark was there already. A path runs from cell to cell, and a wall or a
    fence from corner to corner: those are the drag's *nodes*."""

    def __init__(self, editor: Editor, layer: Layer, start: Spot, as_line: bool, on_corners: bool) -> None:
        self.editor, self.layer, self.as_line, self.on_corners = editor, layer, as_line, on_corners
        self.start = start
        self.trail: list[Spot] = []  # the nodes so far
        self.drawing: bool | None = None  # None until it has met something to change

    def reach(self, spot: Spot) -> None:
        """The pointer may have skipped some nodes on its way here."""
        if not self._is_node(spot):
            return
        self.trail = self.trail or [self._first_node(spot)]
        while (last := self.trail[-1]) != spot:
            down, right = spot[0] - last[0], spot[1] - last[1]
            way = (down // abs(down), 0) if abs(down) > abs(right) else (0, right // abs(right))
            self._advance(last, way)

    def _is_node(self, spot: Spot) -> bool:
        return not is_gap(spot) and is_cell(spot) != self.on_corners

    def _first_node(self, reached: Spot) -> Spot:
        """A drag that starts in the middle of a line takes that line in."""
        if self._is_node(self.start):
            return self.start
        ends = filter(self._is_node, around(self.start))
        return max(ends, key=lambda end: abs(end[0] - reached[0]) + abs(end[1] - reached[1]), default=reached)

    def _advance(self, node: Spot, way: Spot) -> None:
        gap, onward = moved(node, way), moved(node, way, 2)
        if self.as_line and self.drawing and self.trail[-2:] == [onward, node]:  # going back takes a slip away
            self.editor.put(self.layer, gap, False, gesture=self)
            self.trail.pop()
            return
        for spot in [gap] if self.as_line else [node, onward]:
            if self.drawing is None:
                self.drawing = not self.editor.has(self.layer, spot)
            self.editor.put(self.layer, spot, self.drawing, gesture=self)
        self.trail.append(onward)
        if not self.on_corners:
            self.editor.cursor = onward


class Typing:
    """Writes a clue or a label in the cell under the cursor. A character extends the last one if it can."""

    def __init__(self, editor: Editor, layer: Layer) -> None:
        self.editor, self.layer = editor, layer
        self.typed = ""

    def add(self, character: str) -> None:
        for text in self.typed + character, character:
            if self.editor.model.accepts(self.layer, text):
                self.enter(text)
                return
        if not (self.typed + character).isdecimal():
            self.typed = ""
            raise self._refusal(character)
        self.typed += character  # a number may be the start of a clue, as the 2 of 2n is
        raise InputError(f"So far {self.typed}. A {self.layer} is {self.editor.model.expected(self.layer)}")

    def enter(self, text: str) -> None:
        """An empty text clears the cell."""
        if text and not self.editor.model.accepts(self.layer, text):
            raise self._refusal(text)
        self.typed = text
        self.editor.put(self.layer, self.editor.cursor, bool(text), text, gesture=self)

    def click(self) -> None:
        current = self.editor.sheet.at(self.editor.cursor).get(self.layer, "")
        if (clue := self.editor.model.after_click(self.editor.sheet, current)) is not None:
            self.enter(clue)

    def _refusal(self, text: str) -> InputError:
        return InputError(f"{text!r} is no {self.layer} here; expected {self.editor.model.expected(self.layer)}")
