"""What keys and clicks do to a sheet."""

from solver.board.model import Board, Layer, Mark, Marks, Spot, around, is_cell, is_gap, moved
from solver.play import LONGEST_SIDE
from solver.play.history import History
from solver.play.models.model import Model

PATH = Layer.STEP, Layer.GIVEN
# What gives way when something is put on its spot.
RIVALS = {
    Layer.BLOCK: (Layer.CLUE, Layer.SHADE, Layer.LABEL, Layer.NOTE),
    Layer.CLUE: (Layer.BLOCK, Layer.LABEL),
    Layer.STEP: (Layer.NOTE,),
    Layer.FENCE: (Layer.NOTE,),
    Layer.SHADE: (Layer.NOTE,),
    Layer.NOTE: (Layer.STEP, Layer.FENCE, Layer.SHADE),
}


class Editor:
    def __init__(self, model: Model, sheet: Board, playing: bool) -> None:
        self.model, self.history, self.playing = model, History(sheet), playing
        self.pens = [layer for layer in (Layer.STEP, Layer.FENCE) if layer in model.layers]  # the first is in hand
        self._cursor = 1, 1

    @property
    def sheet(self) -> Board:
        return self.history.sheet

    @property
    def cursor(self) -> Spot:
        """Always a cell of the sheet, also after that has shrunk."""
        row, column = self._cursor
        return max(1, min(row, 2 * self.sheet.height - 1)), max(1, min(column, 2 * self.sheet.width - 1))

    @cursor.setter
    def cursor(self, cell: Spot) -> None:
        self._cursor = cell

    @property
    def line(self) -> Layer | None:
        """What goes between cells in this mode. `fill` goes over a cell, and `writing` in it."""
        if self.playing:
            return self.pens[0] if self.pens else None
        return self._offered(Layer.WALL)

    @property
    def fill(self) -> Layer | None:
        return self._offered(Layer.SHADE if self.playing else Layer.BLOCK)

    @property
    def writing(self) -> Layer | None:
        return self._offered(Layer.LABEL if self.playing else Layer.CLUE)

    @property
    def note(self) -> Layer | None:
        return self._offered(Layer.NOTE) if self.playing else None

    def _offered(self, layer: Layer) -> Layer | None:
        return layer if layer in self.model.layers else None

    def move(self, way: Spot) -> None:
        self.cursor = moved(self.cursor, way, 2)

    def mark_side(self, way: Spot) -> None:
        """Toggle the line on one side of the cursor. The cursor follows a path as it is drawn or rubbed out."""
        before = self.sheet
        self.toggle(self.layer_at(gap := moved(self.cursor, way)), gap)
        if self.line == Layer.STEP and self.sheet != before and self.sheet.is_floor(moved(gap, way)):
            self.move(way)

    def layer_at(self, spot: Spot) -> Layer | None:
        """What a click there toggles."""
        if is_cell(spot):
            return self.fill
        if not self.playing and is_gap(spot) and self.sheet.floors_beside(spot) == 1:
            return self._offered(Layer.DOOR)
        return self.line

    def has(self, layer: Layer, spot: Spot) -> bool:
        return bool(self._marks(layer, spot))

    def toggle(self, layer: Layer | None, spot: Spot) -> None:
        if layer:
            self.put(layer, spot, not self.has(layer, spot))

    def put(self, layer: Layer, spot: Spot, present: bool, text: str = "", gesture: object = None) -> None:
        """Add a mark where it fits, or take one away."""
        sheet, old = self.sheet, self._marks(layer, spot)
        if not present:
            sheet = sheet.changed(removed=old)
        elif self._fits(layer, spot) and (text or not old):
            sheet = sheet.changed([Mark(layer, spot, text)], old + sheet.marks_at(spot, RIVALS.get(layer, ())))
        if not self.playing:
            closed = [gap for gap in (spot, *around(spot)) if is_gap(gap) and not sheet.is_open(gap)]
            sheet = sheet.changed(removed=[mark for gap in closed for mark in sheet.marks_at(gap, PATH)])
        self.history.record(sheet, gesture)

    def _marks(self, layer: Layer, spot: Spot) -> list[Mark]:
        return self.sheet.marks_at(spot, PATH if layer == Layer.STEP else [layer])

    def _fits(self, layer: Layer, spot: Spot) -> bool:
        if is_cell(spot):
            if layer in (Layer.BLOCK, Layer.CLUE):
                return self.sheet.covers(spot)
            if layer == Layer.LABEL:
                return self.sheet.is_floor(spot) and not self.has(Layer.CLUE, spot)
            return self.sheet.is_floor(spot) and Layer.SHADE in self.model.layers
        if not is_gap(spot) or (layer == Layer.NOTE and not self.pens):
            return False
        if layer == Layer.STEP:
            return self.sheet.is_open(spot)
        floors = self.sheet.floors_beside(spot)
        return floors == 2 if layer == Layer.WALL else floors > 0

    def redraw(self, drawing: Marks) -> None:
        self.history.record(self.sheet.bare.changed(drawing))

    def grow(self, rows: int, columns: int) -> None:
        height, width = self.sheet.height + rows, self.sheet.width + columns
        if 0 < height <= LONGEST_SIDE and 0 < width <= LONGEST_SIDE:
            self.history.record(self.sheet.resized(height, width))
