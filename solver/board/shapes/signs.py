"""What stands in cells and on edges: clues, labels, shading, notes and the letters of a hint."""

from functools import lru_cache
from math import isqrt

from solver.board import symbols
from solver.board.artwork import artwork, look_of
from solver.board.declarations import GAPS, RANGE, UNKNOWN, Declarations, Look, is_compound
from solver.board.model import Board, Layer, Mark, Spot, cell_of, is_cell, is_corner, is_gap, moved
from solver.board.shapes.grid import beyond_frame
from solver.board.shapes.records import Placement, Shape, Sign, Tile, tile
from solver.board.shapes.ruled import ruled_figure, ruled_shapes, ruled_sign
from solver.board.symbols import CENTRE, REGIONS, Circle, Figure, Ink, Polyline, Words, rectangle, written

# How the end of a clue such as 2n is drawn.
SUFFIXES = {"n": "↑", "s": "↓", "e": "→", "w": "←", "*": "×", "/": "÷", "-": "−"}
SUPERSCRIPTS, SUBSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"), str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def clue_shapes(board: Board, mark: Mark, ink: Ink) -> list[Shape]:
    spot, text, declared = mark.spot, mark.text, board.declared
    if primitives := look_of(board, Layer.CLUE, text):
        return ruled_shapes(spot, text, primitives, ink)
    look, glyph = declared.look("clues", text), glyph_of(declared, text)
    if not (board.covers(spot) or look):
        outwards = text.split()[:: -1 if min(spot) < 0 else 1]  # from the frame
        return [beyond_frame(board, spot, place, number, ink, 0.52) for place, number in enumerate(outwards)]
    if not is_cell(spot):
        figure = circled(glyph, ink, ink)
        if look and look.symbol in symbols.LETTERS:
            sign = _symbol(declared, spot, text, look, ink)
            return [sign._replace(spot=spot, figure=symbols.scaled(sign.figure, 0.5, CENTRE))]
        return [Sign(spot, text, glyph, ink, symbols.scaled(figure, 0.75 if is_corner(spot) else 0.55, CENTRE))]
    if not look and text in GAPS and text in declared.clues:
        return [tile(spot, Ink.BLOCKED), Sign(spot, text, text, Ink.GREY, ())]
    return _in_cell(declared, spot, text, look, ink)


def label_shapes(board: Board, mark: Mark, ink: Ink) -> list[Shape]:
    """A label that only repeats its cell's clue is left out. Any other label moves a plain clue into the corner."""
    declared, clue = board.declared, board.clues.get(cell_of(mark.spot))
    look = None if clue is None else declared.look("clues", clue)
    if clue == mark.text and not (look and look.symbol == "small"):
        return []
    if primitives := look_of(board, Layer.LABEL, mark.text):
        found = ruled_shapes(mark.spot, mark.text, primitives, ink)
    else:
        found = _in_cell(declared, mark.spot, mark.text, declared.look("labels", mark.text), ink)
    if declared.has_small_clues:
        found = [shape._replace(figure=symbols.scaled(shape.figure, 0.9, (0, 0.09))) for shape in found]
    if clue is None or look or look_of(board, Layer.CLUE, clue):
        return found
    aside = rectangle(-0.44, -0.44, 0.44, 0.44, Ink.PAPER), *_in_corner(clue, Ink.PRINT, in_cage=False)
    return [Sign(mark.spot, clue, clue, Ink.PRINT, aside), *found]


def shade_shapes(board: Board, spot: Spot, ink: Ink) -> list[Shape]:
    """A clue in the cell is written again in white, unless the rules draw shaded cells in their own way."""
    clue = board.clues.get(cell_of(spot))
    covered = clue_shapes(board, Mark(Layer.CLUE, spot, clue), Ink.WHITE) if clue else []
    signs = [shape for shape in covered if isinstance(shape, Sign)]
    if primitives := look_of(board, Layer.SHADE):
        return [Tile(spot, ink, ruled_figure(primitives, ink)), *(sign._replace(figure=()) for sign in signs)]
    return [tile(spot, ink), *signs]


def region_shapes(spot: Spot, letters: str) -> list[Shape]:
    """A spot in two regions has both letters, and a stripe of each colour."""
    inks = [list(REGIONS)[(ord(letter) - ord("A")) % len(REGIONS)] for letter in letters]
    x, y = (-0.455, 0.375) if is_cell(spot) else (0.12, 0.2)
    # A patch of paper keeps the letters clear of cages and of shading.
    patch = rectangle(x - 0.02, y - 0.1, x + 0.145 * len(letters) + 0.015, y + 0.1, Ink.PAPER)
    figure = patch, Words((x, y), letters, Ink.PRINT, 0.2, "start")
    return [tile(spot, *inks), Sign(spot, letters, letters, REGIONS[inks[-1]], figure, Placement.REGION)]


def note_sign(board: Board, mark: Mark, ink: Ink) -> Sign:
    """The note that a spot stays empty is a cross on an edge, and a dot in a cell."""
    figure = symbols.cross(ink, 0.09)
    if mark.text:  # it rules out this number of parallel lines
        figure += (written(mark.text, ink, 0.24, centre=(0.2, -0.17)),)
    elif Layer.CLUE in board.at(mark.spot) and is_cell(mark.spot):
        figure = (Circle((0.36, 0.36), 0.07, ink),)
    elif is_cell(mark.spot):
        figure = (Circle(CENTRE, 0.09, ink),)
    text, glyph = "x×" if is_gap(mark.spot) else "-•"
    return Sign(mark.spot, text, glyph, ink, figure, Placement.ASIDE)


def candidate_sign(board: Board, mark: Mark, ink: Ink) -> Sign:
    """A pencil mark, or a label that is struck out. Each number has its own place in the cell."""
    text, declared = mark.text, board.declared
    primitives = look_of(board, Layer.LABEL, text)
    across = 3 if not declared.boxes else max(3, isqrt(board.width - 1) + 1)
    drawn = [pattern for look in declared.looks if look.of == "labels" for pattern in look.patterns]
    drawn += (label for layer, label in artwork(board.bare).looks if layer == Layer.LABEL) if primitives else ()
    index = int(text) - 1 if text.isdecimal() else 2 * (drawn.index(text) if text in drawn else sum(map(ord, text)))
    row, column = divmod(index % across**2, across)
    top = -0.2 if declared.has_small_clues else -0.43
    pitch = (0.43 - top) / across
    centre = 0.8 / across * (column + 0.5) - 0.4, top + pitch * (row + 0.5)

    look = declared.look("labels", text)
    if primitives:
        _, text, glyph, _, figure, _ = ruled_sign(mark.spot, text, primitives, ink)
    elif look and (look.symbol in symbols.LETTERS or look.symbol == "triangle"):
        _, text, glyph, _, figure, _ = _symbol(declared, mark.spot, text, look, ink)
    else:
        glyph, figure = text, (written(text, ink, 0.95, 1.1),)
    if mark.layer == Layer.PENCIL:
        text, glyph = f"'{text}", glyph.translate(SUBSCRIPTS) if glyph.isdecimal() else f"'{glyph}"
    else:
        text, glyph = f"~{text}", f"≠{glyph}"
        figure += (Polyline(((-0.45, 0.4), (0.45, -0.4)), ink, 0.09),)
    return Sign(mark.spot, text, glyph, ink, symbols.scaled(figure, pitch, centre), Placement.ASIDE)


def has_symbol(board: Board, mark: Mark) -> bool:
    """Whether a clue or a label is drawn as more than its text."""
    declared = board.declared.look("clues" if mark.layer == Layer.CLUE else "labels", mark.text)
    return bool(declared or look_of(board, mark.layer, mark.text))


def spoken(board: Board, mark: Mark) -> str:
    """What a screen reader calls a clue or a label."""
    look = board.declared.look("clues" if mark.layer == Layer.CLUE else "labels", mark.text)
    if not (mark.text and look) or look.symbol in ("circled", "small"):
        return mark.text
    text = "" if is_told_by_symbol(board.declared.looks, look, mark.text) else mark.text
    return " ".join(filter(None, [look.symbol.replace("-", " "), look.where, text]))


@lru_cache(256)
def is_told_by_symbol(looks: tuple[Look, ...], look: Look, text: str) -> bool:
    """A symbol can stand for one text alone, which is the first that is declared for it by name.

    Any other text with the same symbol must be written on it. So must every number on black.
    """

    def is_name(pattern: str) -> bool:
        is_written = look.symbol in ("black", "split") and (pattern.isdecimal() or pattern == UNKNOWN)
        return not (is_written or RANGE.fullmatch(pattern) or is_compound(pattern))

    alike = (each for each in looks if each._replace(patterns=look.patterns) == look)
    return text == next((pattern for each in alike for pattern in each.patterns if is_name(pattern)), None)


def _in_cell(declared: Declarations, spot: Spot, text: str, look: Look | None, ink: Ink) -> list[Shape]:
    """A clue or a label in a cell, in the look that is declared for it."""
    glyph = glyph_of(declared, text)
    on_black = Ink.WHITE if ink in (Ink.PRINT, Ink.PEN) else ink
    match look and look.symbol:
        case None | "":
            return [Sign(spot, text, glyph, ink, (written(glyph, ink),))]
        case "black" if look and is_told_by_symbol(declared.looks, look, text):
            return [tile(spot, Ink.BLACK)]
        case "black":
            return [tile(spot, Ink.BLACK), Sign(spot, text, glyph, on_black, (written(glyph, on_black),))]
        case "circled":
            ink = Ink.PRINT if ink == Ink.WHITE else ink
            return [Sign(spot, text, glyph, ink, circled(glyph, ink, ink))]
        case "small":
            figure = _in_corner(glyph, ink, in_cage=declared.style("rooms") == "cages")
            return [Sign(spot, text, glyph, ink, figure, Placement.CORNER)]
        case "split":
            down, _, across = text.partition(",")
            sums = (
                written(down, on_black, 0.36, 0.46, (-0.19, 0.24)),
                written(across, on_black, 0.36, 0.46, (0.2, -0.23)),
            )
            text = f"{down:>2}\\{across:<2}"
            figure = Polyline(((-0.47, -0.47), (0.47, 0.47)), Ink.FAINT, 0.03), *sums
            return [tile(spot, Ink.BLACK), Sign(spot, text, text, on_black, figure)]
    assert look
    return [_symbol(declared, spot, text, look, ink)]


def _symbol(declared: Declarations, spot: Spot, text: str, look: Look, ink: Ink) -> Sign:
    letter, glyph = symbols.LETTERS.get(look.symbol) or (text, symbols.TRIANGLES.get(look.where, "◤"))
    if look.symbol == "dot":
        spot = moved(spot, symbols.towards(look.where)[::-1])
    figure = symbols.symbol(look.symbol, look.where, ink)
    if is_told_by_symbol(declared.looks, look, text):
        return Sign(spot, letter or text, glyph, ink, figure)
    words = glyph_of(declared, text)
    if look.symbol in ("white-circle", "black-circle"):
        figure += (written(words, Ink.BLACK if look.symbol == "white-circle" else Ink.WHITE, 0.44, 0.52),)
    else:
        figure += Circle(CENTRE, 0.19, Ink.PAPER, Ink.PRINT, 0.02), written(words, Ink.PRINT, 0.27, 0.32)
    return Sign(spot, (letter or "") + text, glyph + words, ink, figure)


def glyph_of(declared: Declarations, text: str) -> str:
    """2n is drawn as 2↑ and 6* as 6×, in a puzzle that declares such clues."""
    if len(text) > 1 and f"N{text[-1]}" in declared.clues:
        return text[:-1] + SUFFIXES.get(text[-1], text[-1])
    return text


@lru_cache(256)
def circled(text: str, ink: Ink, rim: Ink, width: float = 0.05) -> Figure:
    return Circle(CENTRE, 0.39, Ink.PAPER, rim, width), written(text, ink, 0.52, 0.56)


def _in_corner(text: str, ink: Ink, in_cage: bool) -> Figure:
    words = written(text, ink, 0.25 if in_cage else 0.28, centre=(-0.42, -0.33 if in_cage else -0.31))
    words = words._replace(anchor="start")
    blank = rectangle(-0.46, -0.46, symbols.text_width(text, words.size) - 0.39, -0.2, Ink.PAPER)
    return (blank, words) if in_cage else (words,)
