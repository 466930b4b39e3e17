"""Undo and redo, of edits and moves alike."""

from typing import NamedTuple

from solver.board.model import Board, Marks


class Change(NamedTuple):
    """The way from one sheet to another. Only the difference is kept, as a long game on a large board has many."""

    height: int
    width: int
    toggled: Marks


class History:
    def __init__(self, sheet: Board) -> None:
        self.sheet = sheet
        self._past: list[Change] = []
        self._future: list[Change] = []
        self._last_gesture: object = None

    def record(self, sheet: Board, gesture: object = None) -> None:
        """The changes that one gesture makes in a row, as a drag does, are undone together."""
        if sheet == self.sheet:
            return
        if gesture is not None and gesture is self._last_gesture:
            self._apply(self._past.pop())
        self._last_gesture = gesture
        self._past.append(self._go_to(sheet))
        self._future.clear()

    def undo(self) -> bool:
        return self._travel(self._past, self._future)

    def redo(self) -> bool:
        return self._travel(self._future, self._past)

    def _travel(self, ahead: list[Change], behind: list[Change]) -> bool:
        if not ahead:
            return False
        self._last_gesture = None
        behind.append(self._apply(ahead.pop()))
        return True

    def _apply(self, change: Change) -> Change:
        return self._go_to(Board(change.height, change.width, self.sheet.marks ^ change.toggled))

    def _go_to(self, sheet: Board) -> Change:
        """Returns the way back."""
        back = Change(self.sheet.height, self.sheet.width, self.sheet.marks ^ sheet.marks)
        self.sheet = sheet
        return back
