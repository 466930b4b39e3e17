"""What can be done to a board: single edits, drags and typed clues, and their undoing."""

from dataclasses import replace
from typing import NamedTuple

from solver.board.model import Board, Layer, Mark, Marks, Spot, around, is_cell, is_corner, is_gap, moved
from solver.errors import InputError
from solver.page.marking import RIVALS, span
from solver.play.clues import ANY_TOKEN, AllowedClues, following, is_plain_token
from solver.play.game import MOST_CELLS_ON_A_SIDE, Game

PATH = Layer.STEP, Layer.GIVEN


class Change(NamedTuple):
    """The way from one board to another. Only the difference is kept, as a long game on a large board has many."""

    height: int
    width: int
    toggled: Marks


class History:
    def __init__(self, board: Board) -> None:
        self.board = board
        self._past: list[Change] = []
        self._future: list[Change] = []
        self._last_gesture: object = None

    def record(self, board: Board, gesture: object = None) -> None:
        """Go on to a new board. Successive changes by one gesture, such as a drag, are undone together."""
        if board == self.board:
            return
        if gesture is not None and gesture is self._last_gesture:
            self.undo()
        self._last_gesture = gesture
        self._past.append(self._go_to(board))
        self._future.clear()

    def undo(self) -> bool:
        return self._travel(self._past, self._future)

    def redo(self) -> bool:
        return self._travel(self._future, self._past)

    def _travel(self, ahead: list[Change], behind: list[Change]) -> bool:
        if not ahead:
            return False
        self._last_gesture = None
        height, width, toggled = ahead.pop()
        behind.append(self._go_to(replace(self.board, height=height, width=width, marks=self.board.marks ^ toggled)))
        return True

    def _go_to(self, board: Board) -> Change:
        """Make a board the current one, and return the change that leads back."""
        back = Change(self.board.height, self.board.width, self.board.marks ^ board.marks)
        self.board = board
        return back


class Editor:
    def __init__(self, game: Game, board: Board, playing: bool) -> None:
        self.game, self.history, self.playing = game, History(board), playing
        lines: list[Layer] = [layer for layer in game.drawn if layer in (Layer.STEP, Layer.FENCE)]
        self._pens = {True: lines, False: list(game.edges)}
        self.pencilling = False
        self.labels: list[str] = []  # the labels that a solution uses, once one is known
        self._cursor = 1, 1

    @property
    def board(self) -> Board:
        return self.history.board

    # The tools of this mode

    @property
    def pens(self) -> list[Layer]:
        """The layers that can be drawn between cells. The first is the one in hand."""
        return self._pens[self.playing]

    @property
    def line(self) -> Layer | None:
        return self.pens[0] if self.pens else None

    @property
    def fill(self) -> Layer | None:
        """The layer that covers a whole cell: a shade in play, and a block in editing."""
        if self.playing:
            return Layer.SHADE if Layer.SHADE in self.game.drawn else None
        return Layer.BLOCK if self.game.block else None

    @property
    def writing(self) -> Layer | None:
        if not self.playing:
            return Layer.CLUE if self.game.has_clues else None
        if Layer.LABEL in self.game.drawn:
            return Layer.PENCIL if self.pencilling else Layer.LABEL
        return None

    @property
    def symbols(self) -> list[str]:
        """The labels that a click goes through."""
        return self.game.symbols or (self.labels if len(self.labels) <= 2 else [])

    @property
    def allowed_clues(self) -> AllowedClues:
        """The clues that may be written at the cursor."""
        return self.game.allowed_clues(self.board, self.cursor)

    # The cursor

    @property
    def cursor(self) -> Spot:
        """The cursor's spot. If the board has shrunk or the mode has changed, it is the nearest that is allowed."""
        if self.may_stop_at(self._cursor):
            return self._cursor
        row, column = self._cursor
        cell = max(1, min(row | 1, 2 * self.board.height - 1)), max(1, min(column | 1, 2 * self.board.width - 1))
        return cell if self.may_stop_at(cell) else (cell[0] - 1, cell[1] - 1)

    @cursor.setter
    def cursor(self, spot: Spot) -> None:
        if self.may_stop_at(spot):
            self._cursor = spot

    def may_stop_at(self, spot: Spot) -> bool:
        """The cursor stops wherever a clue can be written, and on cells unless there is nothing to do in them."""
        game, board = self.game, self.board
        if self.playing:
            return is_cell(spot) and board.covers(spot)
        if game.takes_clue(board, spot):
            return True
        on_corners = game.declared.has("corners")
        if not board.covers(spot) or (on_corners and not (game.declared.has("clues") or self.line)):
            return False
        return is_cell(spot) or on_corners  # the way to a corner leads over an edge

    def move(self, way: Spot) -> None:
        cursor = self.cursor
        self.cursor = next(filter(self.may_stop_at, (moved(cursor, way), moved(cursor, way, 2))), cursor)

    # Edits

    def mark_side(self, way: Spot) -> None:
        """Toggle the line on one side of the cursor. The cursor follows a path as it is drawn or rubbed out."""
        before, gap = self.board, moved(self.cursor, way)
        self.toggle(self.layer_at(gap) if is_gap(gap) else None, gap)
        if self.line == Layer.STEP and self.board != before and not self.game.declared.lines:
            self.move(way)

    def layer_at(self, spot: Spot) -> Layer | None:
        """The layer that a click on a spot toggles."""
        if is_cell(spot):
            return self.fill
        if not self.playing and is_gap(spot) and self.board.floors_beside(spot) == 1:
            return Layer.DOOR if self.game.has_doors else None
        return self.line

    def has(self, layer: Layer, spot: Spot) -> bool:
        return bool(self._marks(layer, spot))

    def toggle(self, layer: Layer | None, spot: Spot, gesture: object = None) -> None:
        """Add a mark or take it away. Where there may be parallel lines, go on to the next number of them."""
        if layer == Layer.STEP and (most := self.game.declared.lines):
            count = following([str(number + 1) for number in range(most)], self.board.at(spot).get(layer, ""))
            self.put(layer, spot, bool(count), count, gesture)
        elif layer:
            self.put(layer, spot, not self.has(layer, spot), gesture=gesture)

    def put(self, layer: Layer, spot: Spot, present: bool, text: str = "", gesture: object = None) -> None:
        """Add a mark where it fits, or take one away."""
        board, spots = self.board, span(self.board, spot) if self.playing else [spot]
        old = [mark for each in spots for mark in self._marks(layer, each)]
        if not present:
            board = board.changed(removed=old)
        elif self._fits(layer, spot) and (text or not old):
            rivals = [mark for each in spots for mark in board.marks_at(each, RIVALS.get(layer, ()))]
            board = board.changed([self._new(layer, each, text) for each in spots], old + rivals)
        if not self.playing:
            closed = [gap for gap in (spot, *around(spot)) if is_gap(gap) and not board.is_open(gap)]
            board = board.changed(removed=[mark for gap in closed for mark in board.marks_at(gap, PATH)])
        self.history.record(board, gesture)

    def write(self, layer: Layer, text: str, gesture: object = None) -> None:
        """Write at the cursor. An empty text clears the spot, and a pencil mark that is there is rubbed out."""
        board, spot = self.board, self.cursor
        if self.playing and not text:
            written = board.marks_at(spot, RIVALS[Layer.LABEL])
            self.history.record(board.changed(removed=written), gesture)
        elif layer != Layer.PENCIL:
            self.put(layer, spot, bool(text), text, gesture)
        elif self._fits(layer, spot) and not self.has(Layer.LABEL, spot):
            dots = [note for note in board.marks_at(spot, RIVALS[layer]) if not note.text]
            self.history.record(replace(board, marks=board.marks ^ {Mark(layer, spot, text), *dots}), gesture)

    def cycle(self) -> None:
        """Go on to the next of a few clues or symbols."""
        here = self.board.at(self.cursor)
        if self.playing and self.symbols:
            self.write(Layer.LABEL, following(self.symbols, here.get(Layer.LABEL, "")))
        elif not self.playing and (clue := self.game.after_click(self.board, self.cursor)) is not None:
            self.write(Layer.CLUE, clue)

    def redraw(self, drawing: Marks) -> None:
        self.history.record(self.board.bare.changed(drawing))

    def grow(self, rows: int, columns: int) -> None:
        height, width = self.board.height + rows, self.board.width + columns
        if self.game.declared.boxes:  # a grid with boxes must stay square
            height = width = height if rows else width
        if 0 < height <= MOST_CELLS_ON_A_SIDE and 0 < width <= MOST_CELLS_ON_A_SIDE:
            self.history.record(self.board.resized(height, width))

    def _new(self, layer: Layer, spot: Spot, text: str = "") -> Mark:
        block = self.game.block
        return block._replace(spot=spot) if block and layer == Layer.BLOCK else Mark(layer, spot, text)

    def _marks(self, layer: Layer, spot: Spot) -> list[Mark]:
        if layer == Layer.BLOCK and self._new(layer, spot) in self.board.marks:
            return [self._new(layer, spot)]
        marks = self.board.marks_at(spot, PATH if layer == Layer.STEP else [layer])
        return [mark for mark in marks if layer != Layer.NOTE or not mark.text]

    def _fits(self, layer: Layer, spot: Spot) -> bool:
        board, game = self.board, self.game
        if layer == Layer.CLUE:
            return game.takes_clue(board, spot)
        if is_corner(spot) or not board.covers(spot):
            return False
        if is_cell(spot):
            if layer == Layer.BLOCK:
                return True
            if layer == Layer.SHADE or (layer == Layer.NOTE and self.fill):
                return board.is_floor(spot)
            return board.is_floor(spot) and bool(self.writing) and not game.is_filled_in(board, spot)
        if layer == Layer.STEP or (layer == Layer.NOTE and Layer.FENCE not in self.pens):
            return bool(self.pens) and board.is_open(spot)
        is_inner = layer in (Layer.WALL, Layer.BORDER) or game.declared.style("fences") == "borders"
        return board.floors_beside(spot) > is_inner


class Drag:
    """A drag of the mouse. It draws, or rubs out if the first mark that it meets is there already.

    A path runs from cell to cell, and a wall or a fence from corner to corner. Those spots are the drag's *nodes*.
    """

    def __init__(self, editor: Editor, layer: Layer, start: Spot) -> None:
        self.editor, self.layer, self.start = editor, layer, start
        self.on_corners = layer in (Layer.WALL, Layer.BORDER, Layer.FENCE)
        self.as_line = self.on_corners or layer == Layer.STEP
        self.trail: list[Spot] = []  # the nodes so far
        self.drawing: bool | None = None  # None until it has met something to change
        self._spanned: set[Spot] = set()

    def reach(self, spot: Spot) -> None:
        """Follow the pointer to a spot, through any nodes that it has skipped."""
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
        editor, gap, onward = self.editor, moved(node, way), moved(node, way, 2)
        if self.layer == Layer.STEP and editor.game.declared.lines:  # each pass adds one more line
            if gap not in self._spanned:
                editor.toggle(self.layer, gap, gesture=self)
            self.drawing, self._spanned = True, self._spanned.union(span(editor.board, gap))
        elif self.as_line and self.drawing and self.trail[-2:] == [onward, node]:  # going back takes a slip away
            editor.put(self.layer, gap, False, gesture=self)
            self.trail.pop()
            return
        else:
            for spot in [gap] if self.as_line else [node, onward]:
                if self.drawing is None:
                    self.drawing = not editor.has(self.layer, spot)
                editor.put(self.layer, spot, self.drawing, gesture=self)
        self.trail.append(onward)
        if not self.on_corners:
            editor.cursor = onward


class Typing:
    """Writes a clue or a label at the cursor. A character extends the last one if it can."""

    def __init__(self, editor: Editor, layer: Layer) -> None:
        self.editor, self.layer = editor, layer
        self.noun = "clue" if layer == Layer.CLUE else "label"
        self.typed = ""

    @property
    def expected(self) -> str:
        """What may be typed, for a message."""
        return self.editor.allowed_clues.expected if self.layer == Layer.CLUE else ANY_TOKEN

    def has_use_for(self, character: str) -> bool:
        """Whether a character continues or begins one of the clues that the rules declare for the cursor's spot."""
        editor = self.editor
        if self.layer != Layer.CLUE or not editor.game.takes_clue(editor.board, editor.cursor):
            return False
        is_block = editor.game.block and editor.game.block.text == character and is_cell(editor.cursor)
        return not is_block and any(map(editor.allowed_clues.begins_a_word, (self.typed + character, character)))

    def add(self, character: str) -> None:
        longest = max(map(len, self.editor.labels), default=9) if self.layer == Layer.LABEL else 1
        extends = self.layer == Layer.CLUE or len(self.typed) < longest
        for text in (self.typed + character, character)[not extends :]:
            if self._accepts(text):
                self.enter(text)
                return
            if self.layer == Layer.CLUE and self.editor.allowed_clues.may_begin_with(text):
                self.typed = text
                raise InputError(f"So far {text}. A clue is {self.expected}")
        self.typed = ""
        raise self._refusal(character)

    def enter(self, text: str) -> None:
        if text and not self._accepts(text):
            raise self._refusal(text)
        self.typed = text
        self.editor.write(self.layer, " ".join(text.split()), gesture=self)

    def _accepts(self, text: str) -> bool:
        is_list = self.editor.board.takes_list(self.editor.cursor) and text.strip()
        accepts = self.editor.allowed_clues.accepts if self.layer == Layer.CLUE else is_plain_token
        return all(map(accepts, text.split() if is_list else [text]))

    def _refusal(self, text: str) -> InputError:
        return InputError(f"{text!r} is no {self.noun} here; expected {self.expected}")
