"""The sheet on the screen, with numbers along its sides. It scrolls, and draws only what can be seen."""

from collections.abc import Callable

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region, Size, Spacing
from textual.scroll_view import ScrollView
from textual.strip import Strip

from solver.board.model import Spot
from solver.play.screen.glyphs import FAINT, INK, View, style
from solver.play.screen.mouse import PITCH, Mouse

LEFT, TOP = 4, 1  # the room for the numbers


class Canvas(ScrollView, can_focus=True):
    ALLOW_SELECT = False

    def __init__(
        self, view: View, mouse: Mouse, changed: Callable[[], None], pressed: Callable[[events.Key], bool]
    ) -> None:
        super().__init__()
        self.view, self._mouse, self._changed, self._pressed = view, mouse, changed, pressed
        self._hovered: Spot | None = None
        self._drawn: dict[Spot, list[Segment]] = {}  # working out every spot anew takes longer than solving

    def show(self, view: View) -> None:
        sheet, previous, self.view = view.sheet, self.view, view
        self.virtual_size = Size(LEFT + PITCH * sheet.width + 3, TOP + 2 * sheet.height + 1)
        if news := (view.marked - previous.marked) or (view.added - previous.added):
            self._reveal(min(news))
        if (changes := view.changes_from(previous)) is None:
            self._drawn.clear()
            self.refresh()
        else:
            self._redraw(changes)
        if view.cursor[1] != previous.cursor[1]:
            self.refresh(Region(0, 0, self.size.width, TOP))

    def _redraw(self, spots: set[Spot]) -> None:
        for spot in spots:
            self._drawn.pop(spot, None)
        for row in {row for row, _ in spots}:
            self.refresh_line(TOP + row)

    def _segments(self, spot: Spot) -> list[Segment]:
        if spot not in self._drawn:
            self._drawn[spot] = self.view.segments(spot, spot == self._hovered)
        return self._drawn[spot]

    def _reveal(self, spot: Spot) -> None:
        near = Region(LEFT + spot[1] * PITCH // 2 - 2, TOP + spot[0] - 2, 7, 5)
        self.scroll_to_region(near, spacing=Spacing(TOP, 0, 0, LEFT), animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        (left, top), width = self.scroll_offset, self.size.width - LEFT
        first = left // PITCH * 2
        columns = range(first, min(first + width // 2 + 4, 2 * self.view.sheet.width + 1))
        row = y - TOP + top
        if y < TOP:
            number, segments = self._number(0, 0), [self._number(column, 1) for column in columns]
        elif row <= 2 * self.view.sheet.height:
            number = self._number(row, 0)
            segments = [segment for column in columns for segment in self._segments((row, column))]
        else:
            return Strip.blank(self.size.width, style(INK))
        margin = Strip([Segment(f"{number.text.strip():>{LEFT - 1}} ", number.style)])
        shown = Strip(segments).crop_extend(left % PITCH, left % PITCH + width, style(INK))
        return Strip.join([margin, shown]).simplify()

    def _number(self, index: int, axis: int) -> Segment:
        text = f"{index // 2 + 1:^3}" if index % 2 else " "
        return Segment(text, style(INK if index == self.view.cursor[axis] else FAINT))

    def on_key(self, event: events.Key) -> None:
        cursor = self.view.cursor
        if self._pressed(event):
            event.stop()
            event.prevent_default()
        if self.view.cursor != cursor:
            self._reveal(self.view.cursor)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.x >= LEFT - 1 and event.y >= TOP:
            self.capture_mouse()
            self._mouse.press(*self._on_sheet(event), other_button=event.button == 3 or event.ctrl)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._mouse.is_down:
            self._scroll_towards(event)
            self._mouse.drag(*self._on_sheet(event))
            self._changed()
        self._hover(None if self._mouse.is_down else self._mouse.target(*self._on_sheet(event)))

    def _scroll_towards(self, event: events.MouseMove) -> None:
        """A drag goes on past the edge of what can be seen."""
        right = (event.x >= self.size.width) - (event.x < LEFT)
        down = (event.y >= self.size.height) - (event.y < TOP)
        if right or down:
            self.scroll_relative(right, down, animate=False, immediate=True)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        self._mouse.release()
        self._changed()

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, spot: Spot | None) -> None:
        if spot != self._hovered:
            self._redraw({each for each in (spot, self._hovered) if each})
            self._hovered = spot

    def _on_sheet(self, event: events.MouseEvent) -> Offset:
        return event.offset + self.scroll_offset - Offset(LEFT, TOP)
