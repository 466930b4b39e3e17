"""From what is printed to the readings of a board. The puzzle's declarations say what lines, colours and signs mean."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from solver.board import codecs
from solver.board.declarations import OUTSIDE, Declarations
from solver.board.model import Board, Layer, Mark, Spot, pair_at, spot_of
from solver.core.arrays import Cell
from solver.scan.ink import Print, PrintedSign
from solver.scan.readings import CLEAR_COST, CLOSE_COST, Readings
from solver.scan.straighten import Straightened
from solver.scan.verdict import rooms_replace_boxes

Options = dict[Mark | None, float]  # what may stand at one spot, with its cost; None is nothing

FILL_CONTRAST = 18  # a black or grey cell differs from the paper by this much lightness
MOST_GREY_CHROMA = 12  # a light cell with more colour than this is only highlighted
PENCIL_HEIGHT, PENCIL_CONTRAST = 0.6, 0.3  # below these shares of the usual, a sign is a player's note, or noise
USUAL_SIGN = 0.55, 50.0  # the height and contrast of a clue, where the picture has no number to go by
SAME_COLOUR = 7  # the greatest distance in Lab between two cells of one room
THINNEST_WALL, WALL_RATIO = 0.028, 1.7  # the least weight of a thick line, and its least ratio to a thin one
CLEAR_MARGIN = 0.35  # a measure is beyond doubt if it is this share above or below its threshold


def readings_of(straightened: Straightened, declared: Declarations) -> Readings:
    printed, signs = _upright(straightened, declared)
    readings = Readings(Board(*printed.shape, declared=declared))
    readings.may_lack_clues = straightened.is_photograph
    across, down = codecs.gaps(readings.board)
    readings.strays.update(filter(printed.has_sign_on, across + down))
    _read_cells(readings, printed, signs)
    if declared.has("rooms"):
        _read_rooms(readings, printed)
    elif declared.walls:
        _read_walls(readings, printed)
    return readings


def _upright(straightened: Straightened, declared: Declarations) -> tuple[Print, dict[Cell, PrintedSign]]:
    """The print and its signs, turned by quarters if far more of its numbers can then be read."""
    expects_circles = any("circle" in look.symbol for look in declared.looks if look.of == "clues")
    found = []
    for quarters in range(4):
        printed = Print(straightened.turned(quarters))
        signs = {cell: printed.sign(cell, 0.2 if expects_circles else 0.3) for cell in np.ndindex(printed.shape)}
        numbers = [sign for sign in signs.values() if sign.texts]
        legible = sum(sign.cost < 1 for sign in numbers)
        if not quarters and legible >= 0.85 * len(numbers):
            return printed, signs
        found.append((legible if quarters else 1.2 * legible + 1, printed, signs))
    return max(found, key=lambda turn: turn[0])[1:]


def _read_cells(readings: Readings, printed: Print, signs: Mapping[Cell, PrintedSign]) -> None:
    declared, usual = readings.board.declared, _usual_size(signs.values())
    costs: dict[Spot, Options] = {}
    for cell, sign in signs.items():
        spot, presence = spot_of(cell), _presence(sign, *usual)
        readings.may_lack_clues |= bool(sign.height) and presence < 0
        options = _without_sign(declared, spot, _fill(printed, cell))
        options = {mark: cost + max(presence, 0) for mark, cost in options.items()}
        for clue, cost in _clues(declared, sign).items():
            options[Mark(Layer.CLUE, spot, clue)] = cost + max(-presence, 0)
        if min(options.values()) < CLEAR_COST:
            costs[spot] = options
        else:
            readings.strays.add(spot)
    readings.offer(costs)


def _usual_size(signs: Iterable[PrintedSign]) -> tuple[float, float]:
    """The height and the contrast of a clue in this picture. A circle round a number counts towards its height."""
    sizes = [(USUAL_SIGN[0] if sign.circle else sign.height, sign.contrast) for sign in signs if sign.cost < 1]
    sizes = [size for size in sizes if size[0] > 0.25]
    height, contrast = np.percentile(sizes or [USUAL_SIGN], 90, axis=0)
    return float(height), float(contrast)


def _presence(sign: PrintedSign, usual_height: float, usual_contrast: float) -> float:
    """What it costs to pass over a sign. If this is negative, taking the sign for a clue has that cost instead."""
    if sign.circle:
        return 2 * CLEAR_COST
    by_height = sign.height / usual_height - PENCIL_HEIGHT
    by_contrast = sign.contrast / usual_contrast - PENCIL_CONTRAST
    return 5 * CLEAR_COST * min(by_height, by_contrast)


def _clues(declared: Declarations, sign: PrintedSign) -> dict[str, float]:
    """The clues of the puzzle that a sign may be, with their costs."""
    if (declared.doors and not declared.clues) or not declared.has("clues"):
        return {}
    for look in declared.looks:
        if (look.of, look.symbol) == ("clues", f"{sign.circle}-circle") and sign.cost > 1:
            return {look.patterns[0]: 0}
    numbers = {text: cost for text, cost in sign.texts.items() if text == "0" or not text.startswith("0")}
    return {text: cost for text, cost in numbers.items() if declared.knows(text)}


def _fill(printed: Print, cell: Cell) -> float:
    """How black or grey a cell is. Above 1 it is filled."""
    lightness, *chroma = printed.ground(cell)
    is_highlighted = np.hypot(*chroma) >= MOST_GREY_CHROMA and lightness >= 40
    return 0 if is_highlighted else float(abs(lightness - printed.paper) / FILL_CONTRAST)


def _without_sign(declared: Declarations, spot: Spot, fill: float) -> Options:
    if declared.doors:
        return _either(Mark(Layer.BLOCK, spot), fill)
    if not (declared.clues and declared.knows(OUTSIDE)) or declared.has("rooms"):
        return {None: 0}
    options = _either(Mark(Layer.CLUE, spot, OUTSIDE), fill)
    if fill > 2.5 and not declared.look("clues", OUTSIDE):  # a black cell may as well be one that a player has shaded
        options[None] = 0.9 * CLOSE_COST
    return options


def _either(mark: Mark, ratio: float) -> Options:
    """A mark or none, by the ratio of some measure to the threshold above which the mark is there."""
    cost = CLEAR_COST * ((ratio - 1) / CLEAR_MARGIN) ** 2
    return {mark: 0, None: cost} if ratio > 1 else {None: 0, mark: cost}


def _thickness(printed: Print, gaps: list[Spot]) -> dict[Spot, float]:
    """The ratio of each line's weight to the threshold between thin and thick lines, of which there may be none."""
    weights = np.array([printed.weight(gap) for gap in gaps])
    thin = float(np.percentile(weights, 12))
    threshold = max(THINNEST_WALL, WALL_RATIO * thin)
    for _ in range(5):  # the threshold moves to the middle between the two kinds
        if (weights > threshold).any():
            middle = (np.median(weights[weights <= threshold]) + np.median(weights[weights > threshold])) / 2
            threshold = max(middle, 0.8 * THINNEST_WALL)
    return dict(zip(gaps, (weights / threshold).tolist(), strict=True))


def _read_walls(readings: Readings, printed: Print) -> None:
    board = readings.board
    across, down = codecs.gaps(board, frame=board.declared.doors)
    absent = {cell for cell, clue in board.clues.items() if clue == OUTSIDE}
    black = {cell for cell in board.holes if abs(printed.ground(cell)[0] - printed.paper) > 60}  # no line shows on it
    gaps = [gap for gap in across + down if board.floors_beside(gap) and (absent | black).isdisjoint(pair_at(gap))]
    ratios = _thickness(printed, gaps) if gaps else {}
    outline = {gap for gap in gaps if board.floors_beside(gap) == 1}
    readings.offer({gap: _either(Mark(Layer.WALL, gap), ratios[gap]) for gap in gaps if gap not in outline})
    frame = {gap for gap in outline if board.holes.isdisjoint(pair_at(gap))}
    for part in frame, outline - frame:
        if len(part & _above_threshold(ratios)) >= len(part) / 4:  # else this outline is not drawn, and has no doors
            readings.offer({gap: _either(Mark(Layer.DOOR, gap), 2 - ratios[gap]) for gap in sorted(part)})


def _read_rooms(readings: Readings, printed: Print) -> None:
    """Rooms are told by their colours, unless those only highlight or are photographed, and else by thick borders."""
    board = readings.board
    across, down = codecs.gaps(board)
    lines = _thickness(printed, across + down)
    fills = {gap: [printed.fills[cell] for cell in pair_at(gap)] for gap in lines}
    colours = {gap: float(np.linalg.norm(one - other)) / SAME_COLOUR for gap, (one, other) in fills.items()}
    thick, coloured = _above_threshold(lines), _above_threshold(colours)
    by_colours = len(coloured) > 0.7 * len(thick) and len(coloured & thick) >= 0.7 * len(thick)
    ratios = colours if by_colours and not (printed.is_photograph and thick) else lines
    drawn = board.changed(Mark(Layer.BORDER, gap) for gap in _above_threshold(ratios))
    if board.boxes and rooms_replace_boxes(board) and not _is_jigsaw(drawn):
        return
    readings.offer({gap: _either(Mark(Layer.BORDER, gap), ratio) for gap, ratio in ratios.items()})
    # A border that parts nothing shows that one near it was missed.
    readings.unsure |= _borders(drawn) - _borders(drawn.with_rooms(drawn.rooms))


def _is_jigsaw(board: Board) -> bool:
    """Whether several rooms are as large as a box but of other shapes, which faint or blurred boxes never are."""
    boxes_met = defaultdict(list)
    for cell, room in board.rooms.items():
        boxes_met[room].append(board.boxes[cell])
    return sum(len(boxes) == board.height and len(set(boxes)) > 1 for boxes in boxes_met.values()) >= 2


def _above_threshold(ratios: Mapping[Spot, float]) -> set[Spot]:
    return {gap for gap, ratio in ratios.items() if ratio > 1}


def _borders(board: Board) -> set[Spot]:
    return {mark.spot for mark in board.layer(Layer.BORDER)}
