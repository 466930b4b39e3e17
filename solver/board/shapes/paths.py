"""The lines of an answer: steps, their colours, and the borders between regions of equal labels."""

from collections.abc import Iterator
from itertools import product

from solver.board import symbols
from solver.board.model import EAST, SOUTH, Board, Layer, Mark, Spot, around, beside, cell_of, moved, spot_of
from solver.board.shapes.records import Shape, Sign, Straight, Stroke, edge, offset, straight
from solver.board.shapes.signs import circled, glyph_of
from solver.board.symbols import CENTRE, HUES, Ink, Polyline


def step_shapes(board: Board, mark: Mark, ink: Ink) -> list[Shape]:
    one, other = beside(mark.spot)
    count = int(mark.text or 1)
    line = straight(one, other, Stroke.DOUBLE if mark.text else Stroke.PATH, ink, count)
    if mark.text == "1":  # as thin as one of a pair, but single
        line = line._replace(stroke=Stroke.PATH)
    if not (board.is_floor(one) and board.is_floor(other)):
        return [_through_door(board, line, mark.spot)]
    found: list[Shape] = [line]
    if count > 2:
        found.append(Sign(mark.spot, mark.text, mark.text, ink, ()))
    for cell in (one, other) if board.clues else ():
        if (clue := board.clues.get(cell_of(cell))) and not board.declared.look("clues", clue):
            glyph = glyph_of(board.declared, clue)
            found.append(Sign(cell, clue, glyph, Ink.PRINT, circled(glyph, Ink.PRINT, ink, 0.08)))
    return found


def _through_door(board: Board, line: Straight, door: Spot) -> Straight:
    """A step through a door, which ends a little way outside the grid."""
    x, y = offset(line.spot, line.end)
    ends = (CENTRE, (0.8 * x, 0.8 * y)) if board.is_floor(line.spot) else ((0.2 * x, 0.2 * y), (x, y))
    figure = tuple(part._replace(points=ends) for part in line.figure if isinstance(part, Polyline))
    if board.is_floor(line.spot):
        return line._replace(end=door, figure=figure)
    return line._replace(spot=door, figure=symbols.scaled(figure, 1, (-x / 2, -y / 2)))


def borders_between_labels(board: Board) -> Iterator[Straight]:
    texts = {mark.spot: mark.text for mark in board.layer(Layer.CLUE) + board.layer(Layer.LABEL)}
    for (cell, text), way in product(texts.items(), (EAST, SOUTH)):
        other = moved(cell, way, 2)
        if texts.get(other, text) != text and (Layer.LABEL in board.at(cell) or Layer.LABEL in board.at(other)):
            yield edge(moved(cell, way), Stroke.BORDER, Ink.PEN)


def clue_hues(board: Board) -> dict[Spot, Ink]:
    """The colour of each clue's path. It is empty unless the rules draw paths in colours."""
    if board.declared.style("steps") != "colours":
        return {}
    texts = sorted(set(board.clues.values()), key=lambda text: (len(text), text))
    by_text = {text: HUES[index % len(HUES)] for index, text in enumerate(texts)}
    return {spot_of(cell): by_text[text] for cell, text in board.clues.items()}


def step_hues(board: Board) -> dict[Mark, Ink]:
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
