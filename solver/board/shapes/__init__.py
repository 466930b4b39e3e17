"""What a board looks like, as a list of shapes: tiles, lines and signs. Whatever renders them knows no puzzle.

Each shape lies at a spot of the lattice. A picture puts the shape's `figure` there, while text and the terminal use its
other fields. The player's marks never alter the background, so a page can add or remove the shapes of one mark at a
time. Only what the rules draw may depend on several marks.
"""

from collections.abc import Iterable, Iterator

from clingo import Control, Observer

from solver.board import symbols
from solver.board.artwork import artwork, live_ornaments
from solver.board.declarations import SIDES
from solver.board.model import Board, Layer, Mark, is_cell
from solver.board.shapes.grid import (
    OUTSIDE_PITCH,
    box_lines,
    cage_lines,
    numbers,
    outline,
    outside_depths,
    overhang,
    rulings,
)
from solver.board.shapes.paths import borders_between_labels, clue_hues, step_hues, step_shapes
from solver.board.shapes.records import TONES, Placement, Shape, Sign, Straight, Stroke, Tile, edge, offset, tile
from solver.board.shapes.ruled import ornament_shape
from solver.board.shapes.signs import (
    SUPERSCRIPTS,
    candidate_sign,
    clue_shapes,
    has_symbol,
    label_shapes,
    note_sign,
    region_shapes,
    shade_shapes,
    spoken,
)
from solver.board.symbols import CENTRE, Circle, Ink, written

__all__ = [
    "Placement",
    "Shape",
    "Sign",
    "Straight",
    "Stroke",
    "Tile",
    "background",
    "clue_hues",
    "constants",
    "depth",
    "extent",
    "foreground",
    "has_symbol",
    "live_shapes",
    "mark_shapes",
    "numbers",
    "outside_depths",
    "shapes",
    "spoken",
]


BACKGROUND = Layer.BLOCK, Layer.BORDER, Layer.WALL, Layer.DOOR, Layer.GIVEN, Layer.CLUE
# Of two shapes that are equally deep, that of the later layer is on top.
FOREGROUND = (
    Layer.SHADE, Layer.TINT, Layer.FOCUS, Layer.FENCE, Layer.STEP, Layer.LABEL, Layer.PENCIL, Layer.NOTE, Layer.NUMERAL,
)  # fmt: skip
MARGIN = 0.25  # cells of paper round a picture


def shapes(board: Board, numbered: bool = False, ornamented: bool = True) -> list[Shape]:
    """All the shapes of a board, from the bottom up. Its ornaments are what its rules draw on it."""
    ornaments = list(map(ornament_shape, artwork(board).ornaments)) if ornamented else []
    return sorted(background(board) + ornaments + (numbers(board) if numbered else []) + foreground(board), key=depth)


def live_shapes(
    board: Board, atoms: Iterable[str], observer: Observer
) -> tuple[Control, list[tuple[Shape, int]]] | None:
    """The shapes that the rules draw only if some of these atoms hold, each with its literal in the ground program."""
    if live := live_ornaments(board, atoms, observer):
        control, ornaments = live
        return control, [(ornament_shape(ornament), literal) for ornament, literal in ornaments]
    return None


def depth(shape: Shape) -> int:
    """Tiles lie under lines, lines under the signs in cells, and those under the signs on edges and corners."""
    if isinstance(shape, Sign) and shape.place != Placement.BENEATH:
        return 2 if is_cell(shape.spot) else 3
    return 0 if isinstance(shape, Tile) else 1


def background(board: Board) -> list[Shape]:
    """The shapes of the puzzle itself, as it is printed."""
    found: list[Shape] = [*rulings(board), *box_lines(board), *cage_lines(board), *outline(board)]
    return found + [shape for layer in BACKGROUND for mark in board.layer(layer) for shape in mark_shapes(board, mark)]


def foreground(board: Board) -> list[Shape]:
    """The shapes of the player's marks, and of what a hint points at."""
    hues = step_hues(board)
    marks = (mark for layer in FOREGROUND for mark in board.layer(layer))
    found = [shape for mark in marks for shape in mark_shapes(board, mark, hues.get(mark, Ink.PEN))]
    return [*borders_between_labels(board), *found] if board.declared.style("labels") == "regions" else found


def mark_shapes(board: Board, mark: Mark, pen: Ink = Ink.PEN) -> list[Shape]:
    """The shapes of one mark. If they would cover a clue, they include that clue again."""
    layer, spot, text, tone = mark
    toned, declared = TONES.get(tone), board.declared
    match layer:
        case Layer.CLUE:
            return clue_shapes(board, mark, toned or Ink.PRINT)
        case Layer.STEP:
            return step_shapes(board, mark, toned or pen)
        case Layer.FENCE if declared.style("fences") == "lines":
            return [edge(spot, Stroke.FENCE, toned or pen)]
        case Layer.FENCE if board.floors_beside(spot) == 2:
            return [edge(spot, Stroke.BORDER, toned or pen)]
        case Layer.BLOCK:
            return [tile(spot, toned or Ink.BLOCKED)]
        case Layer.WALL if board.floors_beside(spot) == 2 or toned:
            return [edge(spot, Stroke.WALL, toned or Ink.PRINT)]
        case Layer.BORDER if declared.style("rooms") == "borders":
            return [edge(spot, Stroke.BORDER, toned or Ink.PRINT)]
        case Layer.DOOR if board.floors_beside(spot) == 1:
            return [Tile(spot, toned or Ink.LEAF, ())]  # in a picture it is just a gap in the wall
        case Layer.GIVEN:
            return step_shapes(board, mark, toned or Ink.GIVEN)
        case Layer.SHADE:
            return shade_shapes(board, spot, toned or Ink.SHADE)
        case Layer.LABEL:
            return label_shapes(board, mark, toned or pen)
        case Layer.PENCIL | Layer.NOTE if text and is_cell(spot):
            return [candidate_sign(board, mark, toned or Ink.GREY)]
        case Layer.NOTE:
            return [note_sign(board, mark, toned or Ink.GREY)]
        case Layer.FOCUS:
            return [tile(spot, Ink.FOCUS)]
        case Layer.TINT if text:
            return region_shapes(spot, text)
        case Layer.TINT:
            return [tile(spot, Ink.TINT)]
        case Layer.NUMERAL:
            centre = (0.29, -0.29) if is_cell(spot) else (-0.22, 0.22) if Layer.CLUE in board.at(spot) else CENTRE
            figure = Circle(centre, 0.19, toned or Ink.SUPPOSED), written(text, Ink.PAPER, 0.29, 0.31, centre)
            return [Sign(spot, f"^{text}", text.translate(SUPERSCRIPTS), Ink.GREY, figure, Placement.ASIDE)]
    return []


def extent(board: Board, numbered: bool = False) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a picture in which (0, 0) is the grid's top left corner."""
    depths = outside_depths(board)
    top, bottom, left, right = (
        OUTSIDE_PITCH * (depths[side] + (numbered and side in ("top", "left"))) + overhang(board) for side in SIDES
    )
    boxes = [(-left, -top, board.width + right, board.height + bottom), *_ornament_boxes(board)]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts) - MARGIN, min(tops) - MARGIN, max(rights) + MARGIN, max(bottoms) + MARGIN


def _ornament_boxes(board: Board) -> Iterator[tuple[float, float, float, float]]:
    """The left, top, right and bottom of each ornament."""
    for shape in map(ornament_shape, artwork(board).ornaments):
        x, y = offset((0, 0), shape.spot)
        for left, top, right, bottom in map(symbols.bounds, shape.figure):
            yield x + left, y + top, x + right, y + bottom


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
