"""The shapes that the rules draw themselves, with `#program drawing.`"""

from collections.abc import Iterable, Sequence

from solver.board.artwork import Fill, Glyph, Ornament, Primitive
from solver.board.model import Spot
from solver.board.shapes.records import TONES, Placement, Shape, Sign, patch, tile
from solver.board.symbols import Figure, Ink, Words


def ornament_shape(ornament: Ornament) -> Shape:
    spot, primitive = ornament
    match primitive:
        case Fill(ink):
            return tile(spot, ink)
        case Glyph(glyph, text, ink):
            return Sign(spot, text, glyph, ink, (), Placement.BENEATH)
        case Words(_, text, ink):
            return Sign(spot, text, text, ink, (primitive,), Placement.BENEATH)
    return Sign(spot, "", "", primitive.ink, (primitive,), Placement.BENEATH)


def ruled_shapes(spot: Spot, text: str, primitives: Sequence[Primitive], ink: Ink) -> list[Shape]:
    """A clue or a label whose look the rules derive."""
    tiles = [tile(spot, _inked(each, ink).ink) for each in primitives if isinstance(each, Fill)]
    return [*tiles, ruled_sign(spot, text, primitives, ink)]


def ruled_sign(spot: Spot, text: str, primitives: Sequence[Primitive], ink: Ink) -> Sign:
    """Characters show the mark's own text, unless its look has a glyph."""
    glyph = next((each for each in primitives if isinstance(each, Glyph)), Glyph("", "", ink))
    figure = ruled_figure([each for each in primitives if not isinstance(each, Fill)], ink)
    return Sign(spot, glyph.ascii or text, glyph.unicode or text, ink, figure)


def ruled_figure(primitives: Iterable[Primitive], ink: Ink) -> Figure:
    return tuple(part for each in primitives for part in _figure(_inked(each, ink)))


def _figure(primitive: Primitive) -> Figure:
    if isinstance(primitive, Fill):
        return patch(1, 1, primitive.ink)
    return () if isinstance(primitive, Glyph) else (primitive,)


def _inked(primitive: Primitive, ink: Ink) -> Primitive:
    """The pen of a look is the ink of its mark. A hint's tone also replaces the other inks, but for the light ones."""
    is_light = primitive.ink in (Ink.PAPER, Ink.WHITE, Ink.GLOW, Ink.PALE, Ink.LIGHT)
    is_replaced = primitive.ink == Ink.PEN or (ink in (*TONES.values(), Ink.GREY) and not is_light)
    return primitive._replace(ink=ink) if is_replaced else primitive
