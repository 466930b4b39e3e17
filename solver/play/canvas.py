"""The board on the screen, with numbers along its sides. It scrolls, and draws only what can be seen."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import accumulate

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.geometry import Region, Size, Spacing
from textual.scroll_view import ScrollView
from textual.strip import Strip

from solver.board.model import Board, Spot, around, beside, is_cell, is_corner, is_gap
from solver.board.shapes import Placement, Straight, Stroke, outside_depths, shapes
from solver.board.symbols import COLOURS, SEE_THROUGH, Ink
from solver.output.text import DASHED, DOUBLE, HEAVY, LIGHT, Run, SpotContents, columns_taken, joined, overlaid
from solver.play.controls import Mouse, Pointer

LEFT, TOP = 4, 1  # The numbers of the rows take so many characters, and those of the columns so many lines.
MOST_CELL_WIDTH = 9  # characters
MOST_WIDTH_FOR_NOTES = 5  # characters; pencil marks widen a cell less than a clue does
MOST_MARKS_LAID_OUT = 2000  # Of a board with more marks, only the part in sight is laid out.
FLOOR, HOVER, CURSOR = "#eef0f4", "#2367c426", "#4d9bff88"
FAMILIES = {Stroke.WALL: DOUBLE, Stroke.DOUBLE: DOUBLE, Stroke.FENCE: HEAVY, Stroke.PATH: HEAVY}


class View:
    """Where each spot lies, and how it looks. A cell is one line high and at least three characters wide."""

    def __init__(self, board: Board, least_width: int = 3) -> None:
        self.board = board
        self.shapes = shapes(board)
        self.lattice = lattice = SpotContents(self.shapes)
        self.families = {pen: self._family(*pen) for pen in lattice.pens}
        self.words = {spot: joined([sign.glyph for sign in signs]) for spot, signs in lattice.signs.items()}

        def widest(parity: int, least: int) -> int:
            spots = (spot for spot in self.words if spot[1] % 2 == parity)
            return max([least, *map(self._wanted_width, spots)])

        depths, gap = outside_depths(board), widest(0, 1)
        self.cell = widest(1, least_width) | 1
        self.rows = _places(board.height, depths["top"], depths["bottom"])
        self.columns = _places(board.width, depths["left"], depths["right"])
        self.widths = [self.cell if column % 2 else gap for column in self.columns]
        self.starts = [0, *accumulate(self.widths)]

    def _wanted_width(self, spot: Spot) -> int:
        is_aside = self.lattice.signs[spot][-1].place == Placement.ASIDE
        return min(columns_taken(self.words[spot]), MOST_WIDTH_FOR_NOTES if is_aside else MOST_CELL_WIDTH)

    def _family(self, stroke: Stroke, ink: Ink) -> str:
        if ink == Ink.SUPPOSED or (stroke == Stroke.BOX and Stroke.BORDER in self.lattice.strokes):
            return DASHED
        return FAMILIES.get(stroke, LIGHT)

    def rows_unlike(self, other: "View") -> set[int]:
        """The rows that must be drawn again. A shape touches the rows beside its own, and a line those below too."""
        if other is self:
            return set()
        if any(self.families.get(pen, family) != family for pen, family in other.families.items()):
            return set(self.rows)
        changed = set(self.shapes).symmetric_difference(other.shapes)
        spans = ((shape.spot[0], shape.end[0] if isinstance(shape, Straight) else shape.spot[0]) for shape in changed)
        return {row for first, last in spans for row in range(first - 1, last + 2)}

    def region(self, spot: Spot) -> Region:
        y, index = (
            max(bisect_right(places, at) - 1, 0) for places, at in zip((self.rows, self.columns), spot, strict=True)
        )
        return Region(self.starts[index], y, self.widths[index], 1)

    def pointer(self, x: int, y: int) -> Pointer:
        """The spot under a character. Beyond the board, the lattice is taken to go on."""
        row = self.rows[min(max(y, 0), len(self.rows) - 1)] + min(y, 0) + max(y + 1 - len(self.rows), 0)
        index = bisect_right(self.starts, x) - 1
        if not 0 <= index < len(self.columns):
            column = self.columns[0] - 1 if index < 0 else self.columns[-1] + 1
            return Pointer((row, column), (row, self.columns[min(max(index, 0), len(self.columns) - 1)]))
        column = leaning = self.columns[index]
        if column % 2 and 0 < column < 2 * self.board.width:
            leaning += (x == self.starts[index + 1] - 1) - (x == self.starts[index])
        return Pointer((row, column), (row, leaning))

    def runs(self, spot: Spot, width: int) -> list[Run]:
        runs = self.lattice.pieces(spot, width, self.families)
        if runs is None:
            is_dot = is_corner(spot) and self.board.covers(spot) and not self._solid(spot)
            filler = "░" if Ink.LEAF in self.lattice.tiles.get(spot, ()) else "·" if is_dot else " "
            runs = [(filler, Ink.LEAF if filler == "░" else Ink.FAINT)] * width
        if text := self.words.get(spot):
            while columns_taken(text) > width:
                text = text[: min(width, len(text) - 1) - 1] + "…"
            first, *_ = signs = self.lattice.signs[spot]
            start = 0 if first.place == Placement.CORNER else (width - columns_taken(text)) // 2
            ink = next((sign.ink for sign in signs if sign.ink in (Ink.NEW, Ink.SUPPOSED, Ink.WRONG)), first.ink)
            runs = overlaid(runs, text, Ink.PRINT if ink == Ink.WHITE and not self._solid(spot) else ink, start)
        return runs

    def papers(self, spot: Spot) -> tuple[str, ...]:
        """The colours behind a spot, from the bottom up."""
        solid = self._solid(spot)
        base = COLOURS[solid] if solid else FLOOR if is_cell(spot) and self.board.covers(spot) else COLOURS[Ink.PAPER]
        return base, *(COLOURS[ink] for ink in self.lattice.tiles.get(spot, ()) if ink in SEE_THROUGH)

    def _solid(self, spot: Spot) -> Ink | None:
        """The ink that fills a spot. Neighbouring cells of one ink run together, unless something parts them."""
        if is_cell(spot):
            return next((ink for ink in reversed(self.lattice.tiles.get(spot, ())) if ink not in SEE_THROUGH), None)
        if not self.lattice.tiles or spot in self.lattice.arms or spot in self.words:
            return None
        fills = {self._solid(other) for other in (beside(spot) if is_gap(spot) else around(spot))}
        return fills.pop() if len(fills) == 1 and Ink.BLACK not in fills else None


def _places(cells: int, before: int, after: int) -> list[int]:
    """The rows or the columns of the lattice. Beyond the frame there are no gaps."""
    return [*range(1 - 2 * before, 0, 2), *range(2 * cells + 1), *range(2 * cells + 1, 2 * (cells + after), 2)]


@cache
def _style(ink: Ink, papers: tuple[str, ...] = (COLOURS[Ink.PAPER],), underline: bool = False) -> Style:
    paper = sum(map(Color.parse, papers[1:]), Color.parse(papers[0]))
    colour = COLOURS[Ink.WHITE if paper.brightness < 0.45 and ink not in (Ink.NEW, Ink.WRONG) else ink]
    return Style(color=colour, bgcolor=paper.rich_color, underline=underline, bold=ink not in (Ink.GREY, Ink.FAINT))


class Canvas(ScrollView, can_focus=True):
    ALLOW_SELECT = False

    def __init__(
        self, board: Board, mouse: Mouse, changed: Callable[[], None], pressed: Callable[[events.Key], bool]
    ) -> None:
        super().__init__()
        self._mouse, self._changed, self._pressed = mouse, changed, pressed
        self.board, self.cursor = board, mouse.editor.cursor
        self.view = View(board if len(board.marks) <= MOST_MARKS_LAID_OUT else replace(board, marks=frozenset()))
        self._hovered: Spot | None = None
        self._set: tuple[Board, Region | None] | None = None  # what the view was made from

    def show(self, board: Board, cursor: Spot, news: Spot | None = None) -> None:
        """Show a board. `news` is a spot that should come into sight."""
        before, left = self.view, self.cursor
        self.board, self.cursor = board, cursor
        self._set_view()
        self.virtual_size = Size(LEFT + self.view.starts[-1], TOP + len(self.view.rows))
        if news:
            self._reveal(news)
        if (self.view.rows, self.view.starts) != (before.rows, before.starts):
            self.refresh()
            return
        changed = self.view.rows_unlike(before) | {left[0], cursor[0]}
        for y, row in enumerate(self.view.rows):
            if row in changed:
                self.refresh_line(TOP + y)
        self.refresh(Region(0, 0, self.size.width, TOP))

    def _set_view(self) -> None:
        board, window = self.board, None
        if len(board.marks) > MOST_MARKS_LAID_OUT:
            window = Region(self.scroll_offset.x, self.scroll_offset.y, *self.size).grow((4, 12, 4, 12))
        if self._set and self._set[0] is board and self._set[1] == window:
            return
        self._set = board, window
        if window is None:
            self.view = View(board)
            return
        view = self.view
        rows = range(view.rows[0] + window.y, view.rows[0] + window.bottom + outside_depths(board)["top"])
        left, right = (view.pointer(x, 0).spot[1] for x in (window.x, window.right))
        seen = (
            mark
            for mark in board.marks
            if (mark.spot[0] in rows and left <= mark.spot[1] <= right) or min(mark.spot) < 0
        )
        self.view = View(replace(board, marks=frozenset(seen)), view.cell)

    def _reveal(self, spot: Spot) -> None:
        near = self.view.region(spot).translate((LEFT, TOP)).grow((2, 3, 2, 3))
        self.scroll_to_region(near, spacing=Spacing(TOP, 0, 0, LEFT), animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        self._set_view()
        view, (left, top), width = self.view, self.scroll_offset, self.size.width - LEFT
        first = max(bisect_right(view.starts, left) - 1, 0)
        seen = slice(first, bisect_right(view.starts, left + width))
        columns = list(zip(view.columns[seen], view.widths[seen], strict=True))
        if y < TOP:
            number, segments = self._number(0, 0, LEFT), [self._number(column, 1, wide) for column, wide in columns]
        elif y - TOP + top < len(view.rows):
            row = view.rows[y - TOP + top]
            number = self._number(row, 0, LEFT)
            segments = [segment for column, wide in columns for segment in self._segments((row, column), wide)]
        else:
            return Strip.blank(self.size.width, _style(Ink.PRINT))
        start = left - view.starts[first]
        return Strip.join(
            [Strip([number]), Strip(segments).crop_extend(start, start + width, _style(Ink.PRINT))]
        ).simplify()

    def _segments(self, spot: Spot, width: int) -> list[Segment]:
        is_cursor = spot == self.cursor
        papers = self.view.papers(spot) + (CURSOR,) * is_cursor + (HOVER,) * (spot == self._hovered)
        return [Segment(text, _style(ink, papers, is_cursor)) for text, ink in self.view.runs(spot, width)]

    def _number(self, index: int, axis: int, width: int) -> Segment:
        is_numbered = index % 2 and 0 < index < 2 * (self.board.height, self.board.width)[axis]
        text = str(index // 2 + 1) if is_numbered else ""
        style = _style(Ink.PRINT if index == self.cursor[axis] else Ink.FAINT)
        return Segment(text.center(width) if axis else f"{text:>{width - 1}} ", style)

    def on_key(self, event: events.Key) -> None:
        cursor = self.cursor
        if self._pressed(event):
            event.stop()
            event.prevent_default()
        if self.cursor != cursor:
            self._reveal(self.cursor)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.x >= LEFT - 1 and event.y >= TOP:
            self.capture_mouse()
            self._mouse.press(self._pointer(event), other_button=event.button == 3 or event.ctrl)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._mouse.is_down:
            self._scroll_towards(event)
            self._mouse.drag(self._pointer(event))
            self._changed()
        self._hover(None if self._mouse.is_down else self._mouse.target(self._pointer(event)))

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
            for each in filter(None, (spot, self._hovered)):
                self.refresh_line(TOP + self.view.region(each).y)
            self._hovered = spot

    def _pointer(self, event: events.MouseEvent) -> Pointer:
        return self.view.pointer(event.x + self.scroll_offset.x - LEFT, event.y + self.scroll_offset.y - TOP)
