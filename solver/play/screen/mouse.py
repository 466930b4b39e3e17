"""From the pointer's place on the sheet, in characters, to edits."""

from solver.board.model import Layer, Spot, is_cell, is_gap
from solver.play.editor import Editor
from solver.play.gestures import Drag, Typing

PITCH = 4  # characters from one cell to the next


class Mouse:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self._pressed: Spot | None = None
        self._other_button = False
        self._drag: Drag | None = None

    @property
    def is_down(self) -> bool:
        return self._pressed is not None

    def target(self, x: int, y: int) -> Spot:
        """An upright gap is one character wide. It takes clicks from both sides, unless the cells need them."""
        cells_matter = self.editor.writing or self.editor.fill == Layer.SHADE
        return _spot(x, y, wide_lines=y % 2 == 1 and not cells_matter)

    def press(self, x: int, y: int, other_button: bool) -> None:
        editor, spot = self.editor, self.target(x, y)
        self._pressed, self._other_button, self._drag = spot, other_button, None
        paint = self._layer_at(spot) if is_cell(spot) else None
        if other_button or editor.line is None or paint == Layer.BLOCK:
            if paint and (editor.playing or other_button or not editor.writing):
                self._drag = Drag(editor, paint, spot, as_line=False, on_corners=False)
        else:
            on_corners = editor.line != Layer.STEP
            self._drag = Drag(editor, editor.line, _spot(x, y, on_corners), as_line=True, on_corners=on_corners)

    def drag(self, x: int, y: int) -> None:
        if self._drag:
            self._drag.reach(_spot(x, y, self._drag.on_corners))

    def release(self) -> None:
        editor, spot, self._pressed = self.editor, self._pressed, None
        dragged = self._drag and self._drag.drawing is not None
        if spot is None or dragged or not editor.sheet.covers(spot):
            return
        if is_cell(spot):
            editor.cursor = spot
        if is_cell(spot) and editor.writing == Layer.CLUE and not self._other_button:
            Typing(editor, editor.writing).click()
        elif is_cell(spot) or is_gap(spot):
            editor.toggle(self._layer_at(spot), spot)

    def _layer_at(self, spot: Spot) -> Layer | None:
        return self.editor.note if self._other_button and self.editor.playing else self.editor.layer_at(spot)


def _spot(x: int, y: int, wide_lines: bool) -> Spot:
    """Of every four characters, three go to the cells, or else to the lines between them."""
    if wide_lines:
        line, rest = divmod(x + 1, PITCH)
        return y, 2 * line + (rest == PITCH - 1)
    line, rest = divmod(x, PITCH)
    return y, 2 * line + (rest > 0)
