"""What a board looks like, as a list of shapes: tiles, lines and signs. Whatever renders them knows no puzzle.

Each shape lies at a spot of the lattice. A picture puts its `figure` there, and a medium of characters goes by the
other fields. A drawing never alters the background, so a player can toggle the shapes of one mark at a time.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import product
from math import isqrt
from typing import NamedTuple

from clingo import Control, Observer

from solver.board import symbols
from solver.board.artwork import Fill, Glyph, Ornament, Primitive, artwork, live_ornaments, look_of
from solver.board.declarations import GAPS, RANGE, SIDES, UNKNOWN, Declarations, Look, is_compound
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
    around,
    beside,
    cell_of,
    is_cell,
    is_corner,
    is_gap,
    moved,
    spot_of,
)
from solver.board.symbols import CENTRE, HUES, REGIONS, Circle, Figure, Ink, Point, Polyline, Words, rectangle, written


class Stroke(IntEnum):
    """Where characters can show only one of two lines, it is the later of these."""

    RULING = auto()
    DOTS = auto()
    FRAME = auto()
    BOX = auto()
    BORDER = auto()
    WALL = auto()
    FENCE = auto()
    PATH = auto()
    DOUBLE = auto()


class Place(IntEnum):
    MIDDLE = auto()  # it hides any sign that was there
    CORNER = auto()  # at the top left, which leaves room for a label
    ASIDE = auto()  # it joins the signs that were there
    BENEATH = auto()  # the rules drew it; characters show it only where there is no other sign
    REGION = auto()  # the letter of a hint's region, which stands before all other signs


class Tile(NamedTuple):
    spot: Spot
    ink: Ink
    figure: Figure


class Line(NamedTuple):
    spot: Spot
    end: Spot  # to the right of it, or below
    stroke: Stroke
    ink: Ink
    figure: Figure


class Sign(NamedTuple):
    spot: Spot
    text: str  # in ASCII, unless it is the user's
    glyph: str  # with all of Unicode
    ink: Ink
    figure: Figure
    place: Place = Place.MIDDLE


Shape = Tile | Line | Sign

BACKGROUND = Layer.BLOCK, Layer.BORDER, Layer.WALL, Layer.DOOR, Layer.GIVEN, Layer.CLUE
# Of two shapes that are equally deep, that of the later layer is on top.
FOREGROUND = (
    Layer.SHADE, Layer.TINT, Layer.FOCUS, Layer.FENCE, Layer.STEP, Layer.LABEL, Layer.PENCIL, Layer.NOTE, Layer.NUMERAL,
)  # fmt: skip
TONES = {Tone.NEW: Ink.NEW, Tone.SUPPOSED: Ink.SUPPOSED, Tone.WRONG: Ink.WRONG}
WIDTHS = {
    Stroke.RULING: 0.022, Stroke.DOTS: 0.13, Stroke.FRAME: 0.08, Stroke.BOX: 0.07, Stroke.BORDER: 0.08,
    Stroke.WALL: 0.11, Stroke.FENCE: 0.13, Stroke.PATH: 0.17, Stroke.DOUBLE: 0.07,
}  # fmt: skip
OUTWARDS = dict(zip(SIDES, (NORTH, SOUTH, WEST, EAST), strict=True))
SUFFIXES = {"n": "↑", "s": "↓", "e": "→", "w": "←", "*": "×", "/": "÷", "-": "−"}  # of a clue such as 2n
SUPERSCRIPTS, SUBSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"), str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
PITCH = 0.72  # from one number outside the frame to the next
MARGIN = 0.25  # round a picture
INSET = 0.09  # of a cage
COUNTING = 5  # a grid with lists has a heavier line after every so many cells


def shapes(board: Board, numbered: bool = False, ornamented: bool = True) -> list[Shape]:
    """All the shapes of a board, from the bottom up. Its ornaments are what its rules draw on it."""
    ornaments = list(map(_ornament, artwork(board).ornaments)) if ornamented else []
    return sorted(background(board) + ornaments + (numbers(board) if numbered else []) + foreground(board), key=depth)


def live_shapes(
    board: Board, atoms: Iterable[str], observer: Observer
) -> tuple[Control, list[tuple[Shape, int]]] | None:
    """The shapes that the rules draw only if some of these atoms hold, each with its literal in the ground program."""
    if live := live_ornaments(board, atoms, observer):
        control, ornaments = live
        return control, [(_ornament(ornament), literal) for ornament, literal in ornaments]
    return None


def depth(shape: Shape) -> int:
    """Tiles lie under lines, lines under the signs in cells, and those under the signs on edges and corners."""
    if isinstance(shape, Sign) and shape.place != Place.BENEATH:
        return 2 if is_cell(shape.spot) else 3
    return 0 if isinstance(shape, Tile) else 1


def background(board: Board) -> list[Shape]:
    """The puzzle as it is printed."""
    found: list[Shape] = [*_rulings(board), *_boxes(board), *_cages(board), *_outline(board)]
    return found + [shape for layer in BACKGROUND for mark in board.layer(layer) for shape in mark_shapes(board, mark)]


def foreground(board: Board) -> list[Shape]:
    """The drawing, and what a hint points at."""
    hues = _hues(board)
    marks = (mark for layer in FOREGROUND for mark in board.layer(layer))
    found = [shape for mark in marks for shape in mark_shapes(board, mark, hues.get(mark, Ink.PEN))]
    return [*_between_labels(board), *found] if board.declared.style("labels") == "regions" else found


def mark_shapes(board: Board, mark: Mark, pen: Ink = Ink.PEN) -> list[Shape]:
    """A mark that would cover a clue writes it again."""
    layer, spot, text, tone = mark
    toned, declared = TONES.get(tone), board.declared
    match layer:
        case Layer.CLUE:
            return _clue(board, mark, toned or Ink.PRINT)
        case Layer.STEP:
            return _step(board, mark, toned or pen)
        case Layer.FENCE if declared.style("fences") == "lines":
            return [_edge(spot, Stroke.FENCE, toned or pen)]
        case Layer.FENCE if board.floors_beside(spot) == 2:
            return [_edge(spot, Stroke.BORDER, toned or pen)]
        case Layer.BLOCK:
            return [_tile(spot, toned or Ink.BLOCKED)]
        case Layer.WALL if board.floors_beside(spot) == 2 or toned:
            return [_edge(spot, Stroke.WALL, toned or Ink.PRINT)]
        case Layer.BORDER if declared.style("rooms") == "borders":
            return [_edge(spot, Stroke.BORDER, toned or Ink.PRINT)]
        case Layer.DOOR if board.floors_beside(spot) == 1:
            return [Tile(spot, toned or Ink.LEAF, ())]  # in a picture it is just a gap in the wall
        case Layer.GIVEN:
            return _step(board, mark, toned or Ink.GIVEN)
        case Layer.SHADE:
            return _shade(board, spot, toned or Ink.SHADE)
        case Layer.LABEL:
            return _label(board, mark, toned or pen)
        case Layer.PENCIL | Layer.NOTE if text and is_cell(spot):
            return [_candidate(board, mark, toned or Ink.GREY)]
        case Layer.NOTE:
            return [_note(board, mark, toned or Ink.GREY)]
        case Layer.FOCUS:
            return [_tile(spot, Ink.FOCUS)]
        case Layer.TINT if text:
            return _region(spot, text)
        case Layer.TINT:
            return [_tile(spot, Ink.TINT)]
        case Layer.NUMERAL:
            centre = (0.29, -0.29) if is_cell(spot) else CENTRE
            figure = Circle(centre, 0.19, toned or Ink.SUPPOSED), written(text, Ink.PAPER, 0.29, 0.31, centre)
            return [Sign(spot, f"^{text}", text.translate(SUPERSCRIPTS), Ink.GREY, figure, Place.ASIDE)]
    return []


def has_symbol(board: Board, mark: Mark) -> bool:
    """Whether a clue or a label is drawn as more than its text."""
    declared = board.declared.look("clues" if mark.layer == Layer.CLUE else "labels", mark.text)
    return bool(declared or look_of(board, mark.layer, mark.text))


def spoken(board: Board, mark: Mark) -> str:
    """What a screen reader calls a clue or a label."""
    look = board.declared.look("clues" if mark.layer == Layer.CLUE else "labels", mark.text)
    if not (mark.text and look) or look.symbol in ("circled", "small"):
        return mark.text
    text = "" if _is_told_by_symbol(board.declared, look, mark.text) else mark.text
    return " ".join(filter(None, [look.symbol.replace("-", " "), look.where, text]))


def extent(board: Board, numbered: bool = False) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a picture in which (0, 0) is the grid's top left corner."""
    depths = outside_depths(board)
    top, bottom, left, right = (
        PITCH * (depths[side] + (numbered and side in ("top", "left"))) + MARGIN + _overhang(board) for side in SIDES
    )
    boxes = [(-left, -top, board.width + right, board.height + bottom), *_ornament_boxes(board)]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _ornament_boxes(board: Board) -> Iterator[tuple[float, float, float, float]]:
    """The room that each ornament needs, with a margin."""
    for shape in map(_ornament, artwork(board).ornaments):
        x, y = _offset((0, 0), shape.spot)
        for left, top, right, bottom in map(symbols.bounds, shape.figure):
            yield x + left - MARGIN, y + top - MARGIN, x + right + MARGIN, y + bottom + MARGIN


def _overhang(board: Board) -> float:
    """A path through a door and a clue on a corner stick out."""
    return 0.2 if board.declared.doors or board.declared.has("corners") else 0


def constants(board: Board, described: bool = True) -> str:
    """What a player must know beside the grid, such as the number of stars. The grid's own side goes without saying.

    If the rules describe what they draw, that takes the place of the constants that name no variant. A picture shows
    the drawing itself, and so is not `described`.
    """
    told = {name: value for name, value in board.constants.items() if value != str(max(board.height, board.width))}
    variants = {(name, value): words for name, value, words in board.declared.variants}
    plain = [f"{name}: {value}" for name, value in told.items() if (name, value) not in variants]
    if descriptions := artwork(board).descriptions:
        plain = list(descriptions) if described else []
    return ", ".join([*plain, *(variants[pair] for pair in told.items() if pair in variants)])


def outside_depths(board: Board) -> dict[str, int]:
    """For each side, the most numbers that stand beyond it in one row or column."""
    depths = {side: int(board.declared.has(side) or board.declared.has(f"{side}-lists")) for side in SIDES}
    for mark in board.layer(Layer.CLUE):
        if not board.covers(mark.spot):
            side, _ = board.side_of(mark.spot)
            depths[side] = max(depths[side], len(mark.text.split()))
    return depths


# The grid


def _rulings(board: Board) -> Iterator[Line]:
    style, bottom, right = board.declared.style("grid"), 2 * board.height, 2 * board.width
    has_lists = any("lists" in block for block in board.declared.blocks)
    level = [(row // 2, (row, 0), (row, right)) for row in range(0, bottom + 1, 2)]
    upright = [(column // 2, (0, column), (bottom, column)) for column in range(0, right + 1, 2)]
    if style == "dots":
        dotted = Polyline((CENTRE, (board.width + 0.5, 0)), Ink.PRINT, WIDTHS[Stroke.DOTS], (0.001, 0.999))
        yield from (Line(start, end, Stroke.DOTS, Ink.FAINT, (dotted,)) for _, start, end in level)
    elif style != "nothing":
        for index, start, end in level + upright:
            ruling = Polyline((CENTRE, _offset(start, end)), Ink.FAINT, WIDTHS[Stroke.RULING])
            if style == "dashes" and (start == (0, 0) or end == (bottom, right)):
                ruling = ruling._replace(ink=Ink.PRINT, width=0.035)
            elif style == "dashes":
                ruling = ruling._replace(dashes=(0.09, 0.11), width=0.028)
            elif has_lists and index % COUNTING == 0:
                ruling = ruling._replace(ink=Ink.GREY, width=0.045)
            yield Line(start, end, Stroke.RULING, Ink.FAINT, (ruling,))


def _outline(board: Board) -> Iterator[Line]:
    """A frame would hide where a loop of fences follows the edge."""
    declared = board.declared
    walled = declared.doors or board.layer(Layer.WALL) or board.holes
    framed = declared.style("grid") == "lines" or declared.style("fences") == "borders" or board.layer(Layer.BORDER)
    if not (framed or declared.doors or board.layer(Layer.WALL)):
        return
    bottom, right = 2 * board.height, 2 * board.width
    gaps = {(row, column) for row in (0, bottom) for column in range(1, right, 2)}
    gaps |= {(row, column) for row in range(1, bottom, 2) for column in (0, right)}
    gaps |= {gap for block in board.layer(Layer.BLOCK) for gap in around(block.spot)}
    stroke = Stroke.WALL if walled else Stroke.FRAME
    gaps -= {door.spot for door in board.layer(Layer.DOOR)}
    yield from (_edge(gap, stroke, Ink.PRINT) for gap in sorted(gaps) if board.floors_beside(gap) == 1)


def _boxes(board: Board) -> Iterator[Line]:
    """Rooms with borders take their place."""
    if not (board.layer(Layer.BORDER) and board.declared.style("rooms") == "borders"):
        for row, column in sorted(set(board.boxes.values())):
            if row and not column:
                yield _line((2 * row, 0), (2 * row, 2 * board.width), Stroke.BOX, Ink.PRINT)
            if column and not row:
                yield _line((0, 2 * column), (2 * board.height, 2 * column), Stroke.BOX, Ink.PRINT)


def _cages(board: Board) -> Iterator[Line]:
    """A dashed line runs a little inside each room."""
    if board.declared.style("rooms") != "cages" or not board.layer(Layer.BORDER):
        return

    def is_parted(cell: Spot, way: Spot) -> bool:
        return Layer.BORDER in board.at(moved(cell, way)) or not board.is_floor(moved(cell, way, 2))

    def end(cell: Spot, way: Spot, along: Spot) -> Point:
        """Short of an outer corner, and past an inner one."""
        reach = 0.5 - INSET
        if not is_parted(cell, along):
            reach = 0.5 if is_parted(moved(cell, along, 2), way) else 0.5 + INSET
        return (0.5 - INSET) * way[1] + reach * along[1], (0.5 - INSET) * way[0] + reach * along[0]

    for cell in map(spot_of, board.cells):
        for way in (way for way in WAYS if is_parted(cell, way)):
            side = _edge(moved(cell, way), Stroke.BORDER, Ink.PRINT)
            ends = tuple(end(cell, way, along) for along in ((WEST, EAST) if way[0] else (NORTH, SOUTH)))
            dashed = Polyline(ends, Ink.PRINT, 0.022, (0.06, 0.065))
            yield side._replace(figure=symbols.scaled((dashed,), 1, _offset(side.spot, cell)))


def numbers(board: Board) -> list[Shape]:
    """Those of the rows and columns. Beside clues, a letter tells them apart."""
    depths = outside_depths(board)
    letters = {"top": "c", "left": "r"} if any(depths.values()) else {"top": "", "left": ""}
    return [
        _beyond(board, spot, depths[side], f"{letter}{number}", Ink.GREY, 0.34)
        for side, letter in letters.items()
        for number, spot in enumerate(board.margin(side), 1)
    ]


def _beyond(board: Board, spot: Spot, place: int, text: str, ink: Ink, size: float) -> Sign:
    """Outside the frame, with so many others in between. A picture sets them closer than cells."""
    way, back = OUTWARDS[board.side_of(spot)[0]], (1 - PITCH) * place + 0.05 - _overhang(board)
    words = written(text, ink, size, PITCH - 0.18 if way[1] else 0.8, (-back * way[1], -back * way[0]))
    return Sign(moved(spot, way, 2 * place), text, text, ink, (words,))


# Tiles and lines


def _tile(spot: Spot, ink: Ink) -> Tile:
    return Tile(spot, ink, _patch(spot[1] % 2, spot[0] % 2, ink))


def _shade(board: Board, spot: Spot, ink: Ink) -> list[Shape]:
    """A clue in the cell is written again in white, unless the rules draw shaded cells in their own way."""
    clue = board.clues.get(cell_of(spot))
    covered = _clue(board, Mark(Layer.CLUE, spot, clue), Ink.WHITE) if clue else []
    signs = [shape for shape in covered if isinstance(shape, Sign)]
    if primitives := look_of(board, Layer.SHADE):
        figure = tuple(part for each in primitives for part in _figure(_inked(each, ink)))
        return [Tile(spot, ink, figure), *(sign._replace(figure=()) for sign in signs)]
    return [_tile(spot, ink), *signs]


def _region(spot: Spot, letters: str) -> list[Shape]:
    """A spot in two regions has both letters, and the colour of the last."""
    ink = list(REGIONS)[(ord(letters[-1]) - ord("A")) % len(REGIONS)]
    centre = (-0.46, 0.37) if is_cell(spot) else (0.1, 0.22)
    words = Words(centre, letters, Ink.PRINT, 0.21, "start")
    return [_tile(spot, ink), Sign(spot, letters, letters, REGIONS[ink], (words,), Place.REGION)]


@lru_cache
def _patch(is_wide: int, is_high: int, ink: Ink) -> Figure:
    if not (is_wide or is_high):
        return (Circle(CENTRE, 0.42, ink),)
    x, y = (0.5 if is_long else 0.17 for is_long in (is_wide, is_high))
    return (rectangle(-x, -y, x, y, ink),)


def _edge(gap: Spot, stroke: Stroke, ink: Ink) -> Line:
    row, column = gap
    start, end = ((row - 1, column), (row + 1, column)) if row % 2 else ((row, column - 1), (row, column + 1))
    return _line(start, end, stroke, ink)


def _line(start: Spot, end: Spot, stroke: Stroke, ink: Ink, count: int = 1) -> Line:
    return Line(start, end, stroke, ink, _parallels(_offset(start, end), stroke, ink, count))


@lru_cache(256)
def _parallels(end: Point, stroke: Stroke, ink: Ink, count: int) -> Figure:
    cap = "square" if stroke in (Stroke.FRAME, Stroke.BOX, Stroke.BORDER) else "round"
    dashes = (0.06, 0.19) if ink == Ink.SUPPOSED else ()
    width = min(WIDTHS[stroke], 0.11) if dashes else WIDTHS[stroke]
    shifts = [0.36 / max(count, 2) * (index - (count - 1) / 2) for index in range(count)]
    starts = [(0.0, shift) if end[0] else (shift, 0.0) for shift in shifts]
    return tuple(Polyline(((x, y), (x + end[0], y + end[1])), ink, width, dashes, cap) for x, y in starts)


def _offset(start: Spot, end: Spot) -> Point:
    return (end[1] - start[1]) / 2, (end[0] - start[0]) / 2


def _step(board: Board, mark: Mark, ink: Ink) -> list[Shape]:
    one, other = beside(mark.spot)
    count = int(mark.text or 1)
    line = _line(one, other, Stroke.DOUBLE if mark.text else Stroke.PATH, ink, count)
    if mark.text == "1":  # as thin as one of a pair, but single
        line = line._replace(stroke=Stroke.PATH)
    if not (board.is_floor(one) and board.is_floor(other)):
        return [_through_door(board, line, mark.spot)]
    found: list[Shape] = [line]
    if count > 2:
        found.append(Sign(mark.spot, mark.text, mark.text, ink, ()))
    for cell in (one, other) if board.clues else ():
        if (clue := board.clues.get(cell_of(cell))) and not board.declared.look("clues", clue):
            glyph = _glyph(board.declared, clue)
            found.append(Sign(cell, clue, glyph, Ink.PRINT, _circled(glyph, Ink.PRINT, ink, 0.08)))
    return found


def _through_door(board: Board, line: Line, door: Spot) -> Line:
    """It ends a little way outside."""
    x, y = _offset(line.spot, line.end)
    ends = (CENTRE, (0.8 * x, 0.8 * y)) if board.is_floor(line.spot) else ((0.2 * x, 0.2 * y), (x, y))
    figure = tuple(part._replace(points=ends) for part in line.figure if isinstance(part, Polyline))
    if board.is_floor(line.spot):
        return line._replace(end=door, figure=figure)
    return line._replace(spot=door, figure=symbols.scaled(figure, 1, (-x / 2, -y / 2)))


def _between_labels(board: Board) -> Iterator[Line]:
    texts = {mark.spot: mark.text for mark in board.layer(Layer.CLUE) + board.layer(Layer.LABEL)}
    for (cell, text), way in product(texts.items(), (EAST, SOUTH)):
        other = moved(cell, way, 2)
        if texts.get(other, text) != text and (Layer.LABEL in board.at(cell) or Layer.LABEL in board.at(other)):
            yield _edge(moved(cell, way), Stroke.BORDER, Ink.PEN)


def clue_hues(board: Board) -> dict[Spot, Ink]:
    """Empty unless paths are drawn in colours."""
    if board.declared.style("steps") != "colours":
        return {}
    texts = sorted(set(board.clues.values()), key=lambda text: (len(text), text))
    by_text = {text: HUES[index % len(HUES)] for index, text in enumerate(texts)}
    return {spot_of(cell): by_text[text] for cell, text in board.clues.items()}


def _hues(board: Board) -> dict[Mark, Ink]:
    """A path has the hue of the first clue that it reaches."""
    hues: dict[Mark, Ink] = {}
    for clue, hue in clue_hues(board).items():
        waiting = [clue]
        while waiting:
            for step in [step for gap in around(waiting.pop()) for step in board.marks_at(gap, [Layer.STEP])]:
                if step not in hues:
                    hues[step] = hue
                    waiting += beside(step.spot)
    return hues


# Signs


def _clue(board: Board, mark: Mark, ink: Ink) -> list[Shape]:
    spot, text, declared = mark.spot, mark.text, board.declared
    if primitives := look_of(board, Layer.CLUE, text):
        return _drawn_by_rules(spot, text, primitives, ink)
    look, glyph = declared.look("clues", text), _glyph(declared, text)
    if not (board.covers(spot) or look):
        outwards = text.split()[:: -1 if min(spot) < 0 else 1]  # from the frame
        return [_beyond(board, spot, place, number, ink, 0.52) for place, number in enumerate(outwards)]
    if not is_cell(spot):
        figure = _circled(glyph, ink, ink)
        if look and look.symbol in symbols.LETTERS:
            sign = _symbol(declared, spot, text, look, ink)
            return [sign._replace(spot=spot, figure=symbols.scaled(sign.figure, 0.5, CENTRE))]
        return [Sign(spot, text, glyph, ink, symbols.scaled(figure, 0.75 if is_corner(spot) else 0.55, CENTRE))]
    if not look and text in GAPS and text in declared.clues:
        return [_tile(spot, Ink.BLOCKED), Sign(spot, text, text, Ink.GREY, ())]
    return _looking(declared, spot, text, look, ink)


def _label(board: Board, mark: Mark, ink: Ink) -> list[Shape]:
    """One that only repeats a clue is left out. Any other sends a plain clue into the corner."""
    declared, clue = board.declared, board.clues.get(cell_of(mark.spot))
    look = None if clue is None else declared.look("clues", clue)
    if clue == mark.text and not (look and look.symbol == "small"):
        return []
    if primitives := look_of(board, Layer.LABEL, mark.text):
        found = _drawn_by_rules(mark.spot, mark.text, primitives, ink)
    else:
        found = _looking(declared, mark.spot, mark.text, declared.look("labels", mark.text), ink)
    if _has_small_clues(declared):
        found = [shape._replace(figure=symbols.scaled(shape.figure, 0.9, (0, 0.09))) for shape in found]
    if clue is None or look or look_of(board, Layer.CLUE, clue):
        return found
    aside = rectangle(-0.44, -0.44, 0.44, 0.44, Ink.PAPER), *_in_corner(clue, Ink.PRINT, in_cage=False)
    return [Sign(mark.spot, clue, clue, Ink.PRINT, aside), *found]


def _has_small_clues(declared: Declarations) -> bool:
    return any(look.symbol == "small" for look in declared.looks)


def _looking(declared: Declarations, spot: Spot, text: str, look: Look | None, ink: Ink) -> list[Shape]:
    """A clue or a label in a cell."""
    glyph = _glyph(declared, text)
    on_black = Ink.WHITE if ink in (Ink.PRINT, Ink.PEN) else ink
    match look and look.symbol:
        case None | "":
            return [Sign(spot, text, glyph, ink, (written(glyph, ink),))]
        case "black" if look and _is_told_by_symbol(declared, look, text):
            return [_tile(spot, Ink.BLACK)]
        case "black":
            return [_tile(spot, Ink.BLACK), Sign(spot, text, glyph, on_black, (written(glyph, on_black),))]
        case "circled":
            ink = Ink.PRINT if ink == Ink.WHITE else ink
            return [Sign(spot, text, glyph, ink, _circled(glyph, ink, ink))]
        case "small":
            figure = _in_corner(glyph, ink, in_cage=declared.style("rooms") == "cages")
            return [Sign(spot, text, glyph, ink, figure, Place.CORNER)]
        case "split":
            down, _, across = text.partition(",")
            sums = (
                written(down, on_black, 0.36, 0.46, (-0.19, 0.24)),
                written(across, on_black, 0.36, 0.46, (0.2, -0.23)),
            )
            text = f"{down:>2}\\{across:<2}"
            figure = Polyline(((-0.47, -0.47), (0.47, 0.47)), Ink.FAINT, 0.03), *sums
            return [_tile(spot, Ink.BLACK), Sign(spot, text, text, on_black, figure)]
    assert look
    return [_symbol(declared, spot, text, look, ink)]


def _is_told_by_symbol(declared: Declarations, look: Look, text: str) -> bool:
    """A symbol can stand for one text alone, which is the first that is declared for it by name.

    Any other text with the same symbol must be written on it. So must every number on black.
    """

    def is_name(pattern: str) -> bool:
        is_written = look.symbol in ("black", "split") and (pattern.isdecimal() or pattern == UNKNOWN)
        return not (is_written or RANGE.fullmatch(pattern) or is_compound(pattern))

    alike = (each for each in declared.looks if each._replace(patterns=look.patterns) == look)
    return text == next((pattern for each in alike for pattern in each.patterns if is_name(pattern)), None)


def _symbol(declared: Declarations, spot: Spot, text: str, look: Look, ink: Ink) -> Sign:
    letter, glyph = symbols.LETTERS.get(look.symbol) or (text, symbols.TRIANGLES.get(look.where, "◤"))
    if look.symbol == "dot":
        spot = moved(spot, symbols.towards(look.where)[::-1])
    figure = symbols.symbol(look.symbol, look.where, ink)
    if _is_told_by_symbol(declared, look, text):
        return Sign(spot, letter or text, glyph, ink, figure)
    words = _glyph(declared, text)
    if look.symbol in ("white-circle", "black-circle"):
        figure += (written(words, Ink.BLACK if look.symbol == "white-circle" else Ink.WHITE, 0.44, 0.52),)
    else:
        figure += Circle(CENTRE, 0.19, Ink.PAPER, Ink.PRINT, 0.02), written(words, Ink.PRINT, 0.27, 0.32)
    return Sign(spot, (letter or "") + text, glyph + words, ink, figure)


def _glyph(declared: Declarations, text: str) -> str:
    """2n is drawn as 2↑ and 6* as 6×, in a puzzle that declares such clues."""
    if len(text) > 1 and f"N{text[-1]}" in declared.clues:
        return text[:-1] + SUFFIXES.get(text[-1], text[-1])
    return text


@lru_cache(256)
def _circled(text: str, ink: Ink, rim: Ink, width: float = 0.05) -> Figure:
    return Circle(CENTRE, 0.39, Ink.PAPER, rim, width), written(text, ink, 0.52, 0.56)


def _in_corner(text: str, ink: Ink, in_cage: bool) -> Figure:
    words = written(text, ink, 0.25 if in_cage else 0.28, centre=(-0.42, -0.33 if in_cage else -0.31))
    words = words._replace(anchor="start")
    blank = rectangle(-0.46, -0.46, symbols.text_width(text, words.size) - 0.39, -0.2, Ink.PAPER)
    return (blank, words) if in_cage else (words,)


def _note(board: Board, mark: Mark, ink: Ink) -> Sign:
    """A cross on an edge, and a dot in a cell."""
    figure = symbols.cross(ink, 0.09)
    if mark.text:  # not so many lines
        figure += (written(mark.text, ink, 0.24, centre=(0.2, -0.17)),)
    elif Layer.CLUE in board.at(mark.spot) and is_cell(mark.spot):
        figure = (Circle((0.36, 0.36), 0.07, ink),)
    elif is_cell(mark.spot):
        figure = (Circle(CENTRE, 0.09, ink),)
    text, glyph = "x×" if is_gap(mark.spot) else "-•"
    return Sign(mark.spot, text, glyph, ink, figure, Place.ASIDE)


def _candidate(board: Board, mark: Mark, ink: Ink) -> Sign:
    """A pencil mark, or a label that is struck out. Each number has its own place in the cell."""
    text, declared = mark.text, board.declared
    primitives = look_of(board, Layer.LABEL, text)
    across = 3 if not declared.boxes else max(3, isqrt(board.width - 1) + 1)
    drawn = [pattern for look in declared.looks if look.of == "labels" for pattern in look.patterns]
    drawn += (label for layer, label in artwork(board.bare).looks if layer == Layer.LABEL) if primitives else ()
    index = int(text) - 1 if text.isdecimal() else 2 * (drawn.index(text) if text in drawn else sum(map(ord, text)))
    row, column = divmod(index % across**2, across)
    top = -0.2 if _has_small_clues(declared) else -0.43
    pitch = (0.43 - top) / across
    centre = 0.8 / across * (column + 0.5) - 0.4, top + pitch * (row + 0.5)

    look = declared.look("labels", text)
    if primitives:
        _, text, glyph, _, figure, _ = _sign_by_rules(mark.spot, text, primitives, ink)
    elif look and (look.symbol in symbols.LETTERS or look.symbol == "triangle"):
        _, text, glyph, _, figure, _ = _symbol(declared, mark.spot, text, look, ink)
    else:
        glyph, figure = text, (written(text, ink, 0.95, 1.1),)
    if mark.layer == Layer.PENCIL:
        text, glyph = f"'{text}", glyph.translate(SUBSCRIPTS) if glyph.isdecimal() else f"'{glyph}"
    else:
        text, glyph = f"~{text}", f"≠{glyph}"
        figure += (Polyline(((-0.45, 0.4), (0.45, -0.4)), ink, 0.09),)
    return Sign(mark.spot, text, glyph, ink, symbols.scaled(figure, pitch, centre), Place.ASIDE)


# What the rules draw


def _ornament(ornament: Ornament) -> Shape:
    spot, primitive = ornament
    match primitive:
        case Fill(ink):
            return _tile(spot, ink)
        case Glyph(glyph, text, ink):
            return Sign(spot, text, glyph, ink, (), Place.BENEATH)
        case Words(_, text, ink):
            return Sign(spot, text, text, ink, (primitive,), Place.BENEATH)
    return Sign(spot, "", "", primitive.ink, (primitive,), Place.BENEATH)


def _drawn_by_rules(spot: Spot, text: str, primitives: Sequence[Primitive], ink: Ink) -> list[Shape]:
    """A clue or a label whose look the rules derive."""
    tiles = [_tile(spot, _inked(each, ink).ink) for each in primitives if isinstance(each, Fill)]
    return [*tiles, _sign_by_rules(spot, text, primitives, ink)]


def _sign_by_rules(spot: Spot, text: str, primitives: Sequence[Primitive], ink: Ink) -> Sign:
    """Characters show the mark's own text, unless its look has a glyph."""
    glyph = next((each for each in primitives if isinstance(each, Glyph)), Glyph("", "", ink))
    figure = tuple(part for each in primitives if not isinstance(each, Fill) for part in _figure(_inked(each, ink)))
    return Sign(spot, glyph.ascii or text, glyph.unicode or text, ink, figure)


def _figure(primitive: Primitive) -> Figure:
    if isinstance(primitive, Fill):
        return _patch(1, 1, primitive.ink)
    return () if isinstance(primitive, Glyph) else (primitive,)


def _inked(primitive: Primitive, ink: Ink) -> Primitive:
    """The pen of a look is the ink of its mark. A hint's tone also replaces the other inks, but for the light ones."""
    is_light = primitive.ink in (Ink.PAPER, Ink.WHITE, Ink.GLOW, Ink.PALE, Ink.LIGHT)
    is_replaced = primitive.ink == Ink.PEN or (ink in (*TONES.values(), Ink.GREY) and not is_light)
    return primitive._replace(ink=ink) if is_replaced else primitive
