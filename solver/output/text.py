"""Sets a board's shapes in characters, for printed text and for the terminal screen."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import TypeGuard
from unicodedata import east_asian_width

from solver.board.artwork import reads_marks, shows_in_text
from solver.board.declarations import Declarations
from solver.board.model import (
    EAST,
    NORTH,
    SOUTH,
    WAYS,
    WEST,
    Board,
    Layer,
    Mark,
    Spot,
    Tone,
    is_cell,
    is_corner,
    is_gap,
    moved,
    spot_of,
)
from solver.board.shapes import Placement, Shape, Sign, Straight, Stroke, Tile, shapes
from solver.board.symbols import HUES, Ink
from solver.core.puzzle import PLAIN, Style

Run = tuple[str, Ink]  # some characters, and their colour
Pairs = tuple[tuple[str, str], ...]
Pen = tuple[Stroke, Ink]  # how a line is drawn

# Each family of pieces is indexed by the ways that a piece points: north 1, east 2, south 4, west 8.
LIGHT, HEAVY, DOUBLE = " ╵╶└╷│┌├╴┘─┴┐┤┬┼", " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", " ║═╚║║╔╠═╝═╩╗╣╦╬"
DASHED = " ╵╶└╷┆┌├╴┘┄┴┐┤┬┼"
WALLS, STARS = "+++++|++++-+++++", " ***************"
IN_ASCII = {
    LIGHT: " |-+||++-+-+++++",
    HEAVY: " ###############",
    DOUBLE: " H=+HH++=+=+++++",
    DASHED: " :~+::++~+~+++++",
}
MOST_WIDTH_FOR_NOTES = 5  # a cell whose notes take more characters widens only its own column
LEVEL = 10  # the index of the piece that points east and west

PATHS, UNSEEN = (Stroke.PATH, Stroke.DOUBLE), (Stroke.RULING, Stroke.DOTS)
FILLS = {  # in ASCII, and with all of Unicode
    Ink.SHADE: "#█", Ink.BLACK: "#█", Ink.BLOCKED: "X█", Ink.TINT: ":░",
    Ink.NEW: "@▓", Ink.SUPPOSED: "%▒", Ink.WRONG: "!!",
}  # fmt: skip
TONED = {Ink.NEW: "({})", Ink.SUPPOSED: "{}?", Ink.WRONG: "{}!"}
ON_LINES = {Ink.NEW: "+", Ink.SUPPOSED: "?", Ink.WRONG: "!"}
KEPT = set("○●↑↓←→")  # text prints the clue itself for these; on a dark terminal, ○ and ● would swap colours
DIGITS = frozenset("0123456789")
PLACEHOLDER = "¤"
COLOURS = {
    Ink.PEN: "1;33", Ink.GIVEN: "33", Ink.NEW: "1;32", Ink.SUPPOSED: "1;35", Ink.WRONG: "1;31", Ink.FOCUS: "1;36",
    Ink.GREY: "2", **dict(zip(HUES, ("31", "34", "32", "33", "35", "36", "91", "94", "92"), strict=True)),
}  # fmt: skip


class SpotContents:
    """The tiles, the pieces of lines and the signs that lie at each spot."""

    def __init__(self, listed: Iterable[Shape]) -> None:
        self.tiles: dict[Spot, list[Ink]] = {}
        self.arms: dict[Spot, dict[Spot, Pen]] = {}  # the pen of each line that leaves the spot, by its direction
        self.signs: dict[Spot, list[Sign]] = {}  # only those that no other sign hides
        self.pens: set[Pen] = set()
        beneath: dict[Spot, Sign] = {}
        letters: list[Sign] = []
        for shape in listed:
            if isinstance(shape, Tile):
                self.tiles.setdefault(shape.spot, []).append(shape.ink)
            elif isinstance(shape, Straight):
                self._add_line(shape)
            elif shape.place == Placement.BENEATH:
                beneath |= {shape.spot: shape} if shape.glyph else {}
            elif shape.place == Placement.REGION:
                letters.append(shape)
            elif shape.place == Placement.ASIDE:
                self.signs.setdefault(shape.spot, []).append(shape)
            else:  # a cell is one line high, so what is in its corner stands on the edge above
                self.signs[moved(shape.spot, NORTH) if shape.place == Placement.CORNER else shape.spot] = [shape]
        for spot, sign in beneath.items():
            if spot not in self.arms and FILLS.keys().isdisjoint(self.tiles.get(spot, ())):
                self.signs.setdefault(spot, [sign])
        for letter in letters:
            self.signs.setdefault(letter.spot, []).insert(0, letter)
        self.strokes = {stroke for stroke, _ in self.pens}

    def _add_line(self, line: Straight) -> None:
        self.pens.add(pen := (line.stroke, line.ink))
        if line.stroke not in UNSEEN:
            onward, back = (EAST, WEST) if line.spot[0] == line.end[0] else (SOUTH, NORTH)
            spot = line.spot
            while spot != line.end:
                self.arms.setdefault(spot, {})[onward] = pen
                spot = moved(spot, onward)
                self.arms.setdefault(spot, {})[back] = pen

    def likeness(self, spot: Spot) -> Hashable:
        """A key that is equal for spots which look alike. A large board has few keys, so their text is cached."""
        return (
            spot[0] % 2,
            spot[1] % 2,
            tuple(self.tiles.get(spot, ())),
            spot in self.arms and tuple(self.arms[spot].items()),
            spot in self.signs and tuple([(sign.text, sign.glyph, sign.ink, sign.place) for sign in self.signs[spot]]),
        )

    def pieces(self, spot: Spot, width: int, families: Mapping[Pen, str]) -> list[Run] | None:
        """The lines at a spot, as one run for each character. Where two kinds meet, the later stroke is seen."""
        if not (arms := self.arms.get(spot)):
            return None
        top, ink = max(arms.values(), key=lambda pen: (pen[0], pen[1] not in TONED))
        joined = {way for way, (stroke, _) in arms.items() if _is_like(stroke, top) or top < Stroke.FENCE}
        if is_gap(spot):  # a path that ends in a door goes right through it
            joined |= {(-down, -right) for down, right in joined}
        family, index = families[top, ink], sum(1 << bit for bit, way in enumerate(WAYS) if way in joined)
        middle = "+" if family == WALLS and is_corner(spot) else family[index], ink
        left, right = (
            (families[pen][LEVEL], pen[1]) if (pen := arms.get(way)) else (" ", Ink.PRINT) for way in (WEST, EAST)
        )
        return [left] * ((width - 1) // 2) + [middle] + [right] * (width // 2)


def _is_like(stroke: Stroke, other: Stroke) -> bool:
    return stroke == other or (stroke in PATHS and other in PATHS)


def columns_taken(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(character) in "WF") for character in text)


def joined(words: Sequence[str]) -> str:
    """The signs of one spot as one text, in which ≠1 and ≠2 make ≠12."""
    if len(words) == 1 and words[0].isprintable():
        return words[0]
    text = "".join(words[:1])
    for before, word in pairwise(words):
        text += word[1:] if len(word) == len(before) == 2 and word[0] == before[0] and word[0] in "≠~'" else word
    return "".join(filter(str.isprintable, text))


def overlaid(below: list[Run], text: str, ink: Ink, start: int) -> list[Run]:
    return [*below[:start], (text, ink), *below[start + columns_taken(text) :]]


def board_text(board: Board, style: Style = PLAIN, numbered: bool = False) -> str:
    """A board as text. Atoms of the answer that cannot be drawn are listed below it."""
    if not (numbered or style.colour) and (digits := _digits_of_full_grid(board)):
        return _template(board.declared, board.height, board.width, tuple(board.constants.items()), style) % digits
    rows = _Printed(board, style, numbered).rows() if board.height else []
    if board.undrawn or not rows:
        rows.append(" ".join(board.undrawn))
    return "".join(f"{row.rstrip()}\n" for row in rows)


def _digits_of_full_grid(board: Board) -> tuple[str, ...]:
    """The digits in reading order, if each cell holds one in its plain look and there is nothing else on the board.

    Such boards all have the same layout, and a file of Sudokus may have thousands of them.
    """
    declared, count = board.declared, board.height * board.width
    if len(board.marks) < count or board.undrawn or board.further:
        return ()
    if declared.looks or declared.styles or reads_marks(board):
        return ()
    digits = {mark.spot: mark.text for mark in board.marks if mark.layer is Layer.LABEL and mark.tone is Tone.PLAIN}
    givens = sum(mark.layer is Layer.CLUE and digits.get(mark.spot) == mark.text for mark in board.marks)
    if len(digits) != count or count + givens != len(board.marks) or not DIGITS.issuperset(digits.values()):
        return ()
    return tuple(map(digits.__getitem__, sorted(digits)))


@lru_cache(16)
def _template(declared: Declarations, height: int, width: int, constants: Pairs, style: Style) -> str:
    """The text of a full grid, with %s in place of each digit."""
    board = Board(height, width, declared=declared, constants=dict(constants))
    board = board.changed(Mark(Layer.LABEL, spot_of(cell), PLACEHOLDER) for cell in board.cells)
    return board_text(board, style).replace("%", "%%").replace(PLACEHOLDER, "%s")


def _is_letter(shape: Shape) -> TypeGuard[Sign]:
    return isinstance(shape, Sign) and shape.place == Placement.REGION


def _is_printed(shape: Shape) -> bool:
    """Text cannot show the lines and discs that the rules draw, nor the colours that they fill cells with."""
    if isinstance(shape, Tile):
        return shape.ink not in (Ink.PALE, Ink.LIGHT)
    return isinstance(shape, Straight) or shape.place != Placement.BENEATH or bool(shape.glyph)


class _Printed:
    """Lays a board out as text. Text may have no colours, so a hint's tones show in the characters."""

    def __init__(self, board: Board, style: Style, numbered: bool) -> None:
        self.board, self.style = board, style
        listed = shapes(board, numbered, ornamented=shows_in_text(board))
        if board.declared.drawing:
            listed = list(filter(_is_printed, listed))
        strokes = {shape.stroke for shape in listed if isinstance(shape, Straight)}
        divided = strokes & {Stroke.BOX, Stroke.BORDER, Stroke.WALL}
        self.has_margin = not all(board.covers(shape.spot) for shape in listed)
        if not (divided or self.has_margin):
            listed = [shape for shape in listed if not (isinstance(shape, Straight) and shape.stroke == Stroke.FRAME)]
        self.letters = {shape.spot: shape for shape in listed if _is_letter(shape)} if board.layer(Layer.TINT) else {}
        if self.letters:
            listed = [shape for shape in listed if not _is_letter(shape)]
        self.lattice = lattice = SpotContents(listed)
        self.families = {pen: self._family(*pen) for pen in lattice.pens}
        self.words = {spot: self._words(spot) for spot in lattice.signs}
        self._known: dict[Hashable, str] = {}
        in_cells = all(map(is_cell, [*lattice.signs, *lattice.tiles]))
        self.is_table = in_cells and strokes <= {Stroke.RULING, Stroke.FRAME, Stroke.BOX}
        self.is_dotted = bool(strokes & {Stroke.FENCE, Stroke.DOTS})  # the dots are at the corners, not in empty cells
        self.corner = "+" if Stroke.WALL in strokes else "." if self.is_dotted else " "

        in_columns = [text for (row, column), text in self.words.items() if column % 2 and 0 < column < 2 * board.width]
        widest = max(map(columns_taken, in_columns), default=1)
        is_tinted = any(Ink.TINT in inks for inks in lattice.tiles.values())
        self.bracketed = {
            spot: columns_taken(self.words.get(spot, " ")) + 2
            for spot, inks in lattice.tiles.items()
            if Ink.FOCUS in inks and is_cell(spot)
        }
        self.needed = {spot: columns_taken(text) for spot, text in self.words.items()} | self.bracketed
        self.needed |= {spot: self._lettered_width(spot, widest) for spot in self.letters}
        within = (width for (_, column), width in self.needed.items() if column % 2 and 0 < column < 2 * board.width)
        self.width = max([widest + 2 * is_tinted, *within])
        if self.is_table and any(mark.text for mark in board.layer(Layer.NOTE)):
            self.width = min(self.width, MOST_WIDTH_FOR_NOTES)
        if not self.is_table:
            self.width = max(self.width, 3) | 1
        self.fill_width = self.width if self.is_table or strokes & {Stroke.WALL, Stroke.BORDER} else widest

    def _lettered_width(self, spot: Spot, widest: int) -> int:
        """A region's letter stands before the text of a spot, or else to the left of a line's middle."""
        letters = len(self.letters[spot].text)
        if spot in self.lattice.arms and spot not in self.words:
            return 2 * letters + 1
        is_filled = not FILLS.keys().isdisjoint(self.lattice.tiles[spot])
        return letters + self.needed.get(spot, widest if is_filled else int(not is_gap(spot)))

    def _family(self, stroke: Stroke, ink: Ink) -> str:
        strokes = self.lattice.strokes
        drawn = strokes & {Stroke.FENCE, *PATHS}
        walled = Stroke.WALL in strokes or bool(drawn and strokes & {Stroke.BORDER, Stroke.BOX, Stroke.FRAME})
        if stroke == Stroke.DOUBLE:
            family = DOUBLE
        elif ink in (Ink.NEW, Ink.SUPPOSED):
            family = HEAVY if ink == Ink.NEW else DASHED
        elif stroke == Stroke.BOX and Stroke.BORDER in strokes:
            family = DASHED
        elif stroke not in drawn and walled:
            return WALLS
        elif self.style.ascii and (walled or (stroke == Stroke.PATH and Stroke.FENCE in strokes)):
            return STARS
        elif stroke == Stroke.FENCE and (walled or Stroke.PATH in strokes) and not self.style.ascii:
            family = HEAVY
        else:
            family = LIGHT
        return IN_ASCII[family] if self.style.ascii else family

    def _words(self, spot: Spot) -> str:
        signs = self.lattice.signs[spot]
        text = joined(
            [sign.glyph if not self.style.ascii and KEPT.isdisjoint(sign.glyph) else sign.text for sign in signs]
        )
        tone = next((sign.ink for sign in reversed(signs) if sign.ink in TONED), None)
        if tone and is_cell(spot):
            return TONED[tone].format(text)
        if tone and is_gap(spot) and signs[-1].place == Placement.ASIDE:
            return "X" if tone == Ink.NEW else ON_LINES[tone]
        text += ON_LINES[tone] if tone else ""
        return f"[{text}]" if not is_cell(spot) and Ink.FOCUS in self.lattice.tiles.get(spot, ()) else text

    def rows(self) -> list[str]:
        used = [*self.lattice.signs, *self.lattice.arms, *self.lattice.tiles]
        ruled_rows = {row for (row, _), arms in self.lattice.arms.items() if EAST in arms}
        ruled_columns = {column for (_, column), arms in self.lattice.arms.items() if SOUTH in arms}
        spaced = range(0 if self.is_table else 2 * self.board.height + 1)
        rows = [row for row in self._span(used, 0) if row % 2 or row in ruled_rows or row in spaced]
        widths = dict.fromkeys(self._span(used, 1), 1)
        widths |= dict.fromkeys(range(1, 2 * self.board.width, 2), self.width)
        widths |= dict.fromkeys(ruled_columns if self.is_table else (), 3)
        for (_, column), width in self.needed.items():
            widths[column] = max(widths[column], width)
        if self.has_margin and not self.is_table:
            widths |= {column: widths[column] + 2 for column in (-1, 2 * self.board.width + 1) if column in widths}
        if self.is_table and 0 in ruled_columns and min(widths) == 0:
            widths[0] = 2  # no space before the frame
        return ["".join([self._text((row, column), width) for column, width in widths.items()]) for row in rows]

    def _text(self, spot: Spot, width: int) -> str:
        key = self.lattice.likeness(spot), width, self.board.covers(spot), self.letters.get(spot)
        if (text := self._known.get(key)) is None:
            text = self._known[key] = self._coloured(self._runs(spot, width))
        return text

    def _span(self, used: list[Spot], axis: int) -> range:
        """The rows or the columns of the lattice. Those of the frame are only there if something is on them."""
        last = 2 * (self.board.height, self.board.width)[axis]
        places = {spot[axis] for spot in used} | {1, last - 1}
        if self.corner != " " or places & {0, last}:
            places |= {0, last}
        return range(min(places), max(places) + 1)

    def _runs(self, spot: Spot, width: int) -> list[Run]:
        inks, text = self.lattice.tiles.get(spot, ()), self.words.get(spot, "")
        signs = self.lattice.signs[spot] if text else []
        ink = signs[-1].ink if signs else Ink.PRINT
        runs = self.lattice.pieces(spot, width, self.families)
        letter = self.letters.get(spot)
        before = len(letter.text) if letter else 0
        fills = [ink for ink in inks if ink in FILLS and is_cell(spot)]
        fill = next((ink for ink in reversed(fills) if ink != Ink.TINT), Ink.TINT if fills else None)
        if fill and fill != Ink.TINT and not (text and fill in (Ink.BLACK, Ink.BLOCKED)):
            block, ink = FILLS[fill][not self.style.ascii], fill
            labelled = text and signs[0].ink != Ink.WHITE
            text = block + text if labelled else block * min(width - before - 2 * (Ink.FOCUS in inks), self.fill_width)
        elif fill == Ink.BLACK:
            text = text.replace(" ", FILLS[fill][not self.style.ascii])
        elif not (text or runs):
            text = self._blank(spot)
        if is_gap(spot) and not signs:
            text = self._on_gap(spot, Ink.FOCUS in inks)
        if Ink.FOCUS in inks and (is_cell(spot) or (is_corner(spot) and not signs)):
            middle = text or (runs[len(runs) // 2][0] if runs else " ")
            text, ink = f"[{' ' if middle == '.' else middle}]" if is_cell(spot) else "?", Ink.FOCUS
        runs = runs or [(" ", Ink.PRINT)] * width
        if fill == Ink.TINT:
            runs = [(FILLS[fill][not self.style.ascii], Ink.GREY) if run[0] == " " else run for run in runs]
        spare = max(width - before - columns_taken(text), 0)
        start = spare if self.is_table and width < 3 else spare // 2
        if (signs and signs[0].place == Placement.CORNER) or (not text and spot in self.lattice.arms):
            start = 0
        runs = overlaid(runs, text, ink, start + before) if text else runs
        return overlaid(runs, letter.text, letter.ink, start) if letter else runs

    def _blank(self, spot: Spot) -> str:
        if not self.board.covers(spot) or is_gap(spot):
            return ""
        if is_corner(spot):
            return self.corner
        return "" if self.is_dotted else "."

    def _on_gap(self, gap: Spot, is_focus: bool) -> str:
        """The character that shows a line's tone, or that a hint points at a gap, where the line itself cannot."""
        toned = [(stroke, ink) for stroke, ink in self.lattice.arms.get(gap, {}).values() if ink in TONED]
        for stroke, ink in toned:
            if self.families[stroke, ink] == self._family(stroke, Ink.PEN):
                return ON_LINES[ink]
        return "?" if is_focus and not toned else ""

    def _coloured(self, runs: list[Run]) -> str:
        if not self.style.colour:
            return "".join(text for text, _ in runs)
        by_colour = groupby(runs, lambda run: COLOURS.get(run[1]) if run[0].strip() else None)
        texts = ((colour, "".join(text for text, _ in alike)) for colour, alike in by_colour)
        return "".join(f"\033[{colour}m{text}\033[0m" if colour else text for colour, text in texts)
