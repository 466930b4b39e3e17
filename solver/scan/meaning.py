"""From what is printed to a board. What lines, colours and signs mean comes from the puzzle's declarations."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from solver.board import codecs
from solver.board.declarations import OUTSIDE, Declarations
from solver.board.model import Board, Layer, Mark, Spot, pair_at, spot_of
from solver.core.arrays import Cell
from solver.scan.ink import Print, Sign

Doubts = dict[Spot, float]

FILLED = 18  # lightness by which a black or grey cell differs from the paper
GREYISH = 12  # the most chroma of such a cell; a light, coloured one is only highlighted
PENCILLED = 0.6, 0.3  # of the usual height and contrast, below which a number is a player's note, or noise
SAME_COLOUR = 7  # the greatest distance in Lab
THINNEST, THICKER = 0.028, 1.7  # the least weight of a thick line, and its least ratio to a thin one


def board_of(printed: Print, declared: Declarations) -> tuple[Board, Doubts]:
    """With the doubt, from 0 to 1, at each spot."""
    board, doubts = Board(printed.height, printed.width, declared=declared), Doubts()
    board = _with_cells(board, printed, doubts)
    if declared.has("rooms"):
        board = _with_rooms(board, printed, doubts)
    elif declared.walls:
        board = _with_walls(board, printed, doubts)
    if declared.times:
        times = Counter(board.clues.values())
        odd = (cell for cell, clue in board.clues.items() if clue.isdecimal() and times[clue] != declared.times)
        doubts |= dict.fromkeys(map(spot_of, odd), 1)
    return board, doubts


def _with_cells(board: Board, printed: Print, doubts: Doubts) -> Board:
    declared, marks = board.declared, []
    expects_circles = any("circle" in look.symbol for look in declared.looks if look.of == "clues")
    signs = {cell: printed.sign(cell, 0.2 if expects_circles else 0.3) for cell in board.cells}
    usual = np.percentile([sign.size for sign in signs.values() if sign.number] or [(0, 0)], 90, axis=0)
    for cell, sign in signs.items():
        if any(sign.size) and (sign.size < usual * PENCILLED).any():
            sign = Sign(circle=sign.circle, doubt=0.4)
        spot, (lightness, *chroma) = spot_of(cell), printed.ground(cell)
        fill = abs(lightness - printed.paper) / FILLED if np.hypot(*chroma) < GREYISH or lightness < 40 else 0
        if declared.doors:
            marks += [Mark(Layer.BLOCK, spot)] * bool(fill > 1)
            doubts[spot] = max(_doubt(fill), 0.4 * bool(sign.number or sign.circle))
        elif declared.has("clues"):
            clue, doubts[spot] = _clue(declared, sign, fill)
            marks += [Mark(Layer.CLUE, spot, clue)] * bool(clue)
    return board.changed(marks)


def _clue(declared: Declarations, sign: Sign, fill: float) -> tuple[str, float]:
    for look in declared.looks:
        if (look.of, look.symbol) == ("clues", f"{sign.circle}-circle"):
            return look.patterns[0], min(sign.doubt, 0.4)
    if sign.number:
        is_known = declared.knows(sign.number) and (sign.number == "0" or sign.number[0] != "0")
        return (sign.number, sign.doubt) if is_known else ("", 1)
    if sign.circle:
        return "", 1
    if declared.clues and declared.knows(OUTSIDE) and not declared.has("rooms"):
        # Without a look of its own, it may as well be a cell that a player has shaded.
        is_shading = fill > 2.5 and not declared.look("clues", OUTSIDE)
        return OUTSIDE if fill > 1 else "", max(sign.doubt, _doubt(fill), 0.6 * is_shading)
    return "", sign.doubt


def _doubt(ratio: float) -> float:
    """Of a measure, by its ratio to the threshold that decides it."""
    return float(np.clip(1 - abs(ratio - 1) / 0.35, 0, 1))


def _thickness(printed: Print, gaps: list[Spot]) -> dict[Spot, float]:
    """The ratio of each line's weight to the threshold between thin and thick lines, of which there may be none."""
    weights = np.array([printed.weight(gap) for gap in gaps])
    thin = float(np.percentile(weights, 12))
    threshold = max(THINNEST, THICKER * thin)
    for _ in range(5):  # two-means
        if (weights > threshold).any():
            middle = (np.median(weights[weights <= threshold]) + np.median(weights[weights > threshold])) / 2
            threshold = max(middle, 0.8 * THINNEST)
    return dict(zip(gaps, (weights / threshold).tolist(), strict=True))


def _with_walls(board: Board, printed: Print, doubts: Doubts) -> Board:
    across, down = codecs.gaps(board, frame=board.declared.doors)
    absent = {cell for cell, clue in board.clues.items() if clue == OUTSIDE}
    gaps = [gap for gap in across + down if board.floors_beside(gap) and absent.isdisjoint(pair_at(gap))]
    # No line shows against a black cell.
    gaps = [gap for gap in gaps if not any(_is_black(printed, cell) for cell in pair_at(gap) if cell in board.holes)]
    ratios = _thickness(printed, gaps) if gaps else {}
    doubts |= {gap: _doubt(ratio) for gap, ratio in ratios.items()}
    thick = {gap for gap, ratio in ratios.items() if ratio > 1}
    outline = {gap for gap in gaps if board.floors_beside(gap) == 1}
    doors = set[Spot]()
    for part in {gap for gap in outline if board.holes.isdisjoint(pair_at(gap))}, outline:
        if part - doors and len((part - doors) & thick) >= len(part - doors) / 4:  # else that outline is not drawn
            doors |= part - thick
        outline = outline - part
    walls = {gap for gap in thick if board.floors_beside(gap) == 2}
    return board.changed([*(Mark(Layer.WALL, gap) for gap in walls), *(Mark(Layer.DOOR, gap) for gap in doors)])


def _is_black(printed: Print, cell: Cell) -> bool:
    return bool(abs(printed.ground(cell)[0] - printed.paper) > 60)


def _with_rooms(board: Board, printed: Print, doubts: Doubts) -> Board:
    """By their colours, unless those only highlight some cells, and else by thick borders."""
    across, down = codecs.gaps(board)
    lines = _thickness(printed, across + down)
    fills = {gap: [printed.fills[cell] for cell in pair_at(gap)] for gap in lines}
    colours = {gap: float(np.linalg.norm(one - other)) / SAME_COLOUR for gap, (one, other) in fills.items()}
    thick, coloured = (_parted(ratios) for ratios in (lines, colours))
    ratios = colours if len(coloured) > 0.7 * len(thick) and len(coloured & thick) >= 0.7 * len(thick) else lines
    drawn = board.changed(Mark(Layer.BORDER, gap) for gap in _parted(ratios))
    rooms = drawn.with_rooms(drawn.rooms)
    if board.boxes and "rooms?" in board.declared.blocks:
        boxes = _borders(board.with_rooms(board.boxes))
        if len(_borders(rooms) - boxes) < board.height or not _parted(lines) - boxes:
            return board
    doubts |= {gap: _doubt(ratio) for gap, ratio in ratios.items()}
    doubts |= dict.fromkeys(_borders(drawn) - _borders(rooms), 1)  # a border that parts nothing: one near it is missed
    return rooms


def _parted(ratios: Mapping[Spot, float]) -> set[Spot]:
    return {gap for gap, ratio in ratios.items() if ratio > 1}


def _borders(board: Board) -> set[Spot]:
    return {mark.spot for mark in board.layer(Layer.BORDER)}
