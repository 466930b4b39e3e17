"""Places, marks and reasons in a player's words."""

from collections.abc import Iterable, Sequence

from solver.board.model import WAYS, Board, Layer, Mark, Spot, beside, cell_of, is_cell, is_corner, is_gap, moved
from solver.core.arrays import Cell, name
from solver.rules.reasoning.theory import Reason, lines

MOST_NAMED = 3  # places or marks in one sentence
NAMED_BY_LOOK = "lamp", "star", "tent"
SYMBOL_NAMES = {"white-circle": "a white circle", "black-circle": "a black circle"}
LINES = {"": "step", "1": "line", "2": "double line"}
COMPASS = {"nw": "top left", "ne": "top right", "sw": "bottom left", "se": "bottom right"}


def cells_at(board: Board, spots: Iterable[Spot]) -> list[Cell]:
    """Those that some spots lie in or touch. A clue outside the frame has its row or column."""
    found: list[Cell] = []
    for spot in spots:
        if not board.covers(spot):
            side, index = board.side_of(spot)
            found += (cell for cell in board.cells if cell[side in ("top", "bottom")] == index)
        elif is_corner(spot):
            found += (cell_of(moved(spot, (down, right))) for down in (-1, 1) for right in (-1, 1))
        else:
            found += map(cell_of, beside(spot) if is_gap(spot) else [spot])
    return [cell for cell in dict.fromkeys(found) if cell in board]


def place(board: Board, spots: Sequence[Spot]) -> str:
    if len(spots) == 1:
        return _spot(board, spots[0])
    cells = cells_at(board, spots)
    for axis, line in enumerate(("row", "column")):
        if len(cells) > 2 and len({cell[axis] for cell in cells}) == 1:
            return f"{line} {cells[0][axis] + 1}"
    if len(spots) == 2:
        return " and ".join(_spot(board, spot) for spot in spots)
    for kind, firsts in ("room", board.rooms), ("box", board.boxes):
        if {cell for cell in firsts if firsts[cell] == firsts.get(cells[0])} == set(cells):
            return f"the {kind} at {name(min(cells))}"
    rows, columns = (sorted({cell[axis] for cell in cells}) for axis in (0, 1))
    if len(cells) == (rows[-1] - rows[0] + 1) * (columns[-1] - columns[0] + 1):
        return f"{lines('row', rows[0], rows[-1])}, {lines('column', columns[0], columns[-1])}"
    return f"the {len(cells)} marked cells"


def places(board: Board, groups: Iterable[Sequence[Spot]]) -> str:
    return listed(list(dict.fromkeys(place(board, spots) for spots in groups)))


def listed(items: Sequence[str]) -> str:
    """Semicolons part them, as each may have a comma."""
    if len(items) > MOST_NAMED + 1:
        items = [*items[:MOST_NAMED], f"{len(items) - MOST_NAMED} more"]
    return "; ".join(items[:-1]) + "; and " + items[-1] if len(items) > 2 else ", and ".join(items)


def _spot(board: Board, spot: Spot) -> str:
    if not board.covers(spot):
        side, index = board.side_of(spot)
        return f"the {side} clue of {'column' if side in ('top', 'bottom') else 'row'} {index + 1}"
    if is_cell(spot):
        return name(cell_of(spot))
    if is_gap(spot):
        return f"the side {_gap(board, spot)}"
    row, column = cell = min(cell_of(spot)[0], board.height - 1), min(cell_of(spot)[1], board.width - 1)
    corner = "ns"[spot[0] > 2 * row] + "we"[spot[1] > 2 * column]
    return f"the {COMPASS[corner]} corner of {name(cell)}"


def _gap(board: Board, gap: Spot) -> str:
    ways = dict(zip(WAYS, ("below", "left of", "above", "right of"), strict=True))
    first, second = beside(gap)
    cell = first if board.is_floor(first) else second
    return f"{ways[cell[0] - gap[0], cell[1] - gap[1]]} {name(cell_of(cell))}"


def thing(board: Board, mark: Mark) -> str:
    """A mark with its place, such as "the fence below row 1, column 2"."""
    if mark.layer == Layer.NOTE:
        what = f"the note against {_label(board, mark.text)}" if mark.text else "the cross"
        return f"{what} {_gap(board, mark.spot) if is_gap(mark.spot) else f'in {_spot(board, mark.spot)}'}"
    if mark.layer == Layer.STEP:
        return f"the {LINES.get(mark.text, 'lines')} {_between(board, mark)}"
    if mark.layer == Layer.FENCE:
        return f"the fence {_gap(board, mark.spot)}"
    what = "the shading" if mark.layer == Layer.SHADE else _label(board, mark.text)
    return f"{what} in {_spot(board, mark.spot)}"


def _ends(board: Board, step: Mark) -> list[Spot]:
    """Parallel lines run from clue to clue, like bridges."""
    ends = []
    for cell in beside(step.spot):
        way = cell[0] - step.spot[0], cell[1] - step.spot[1]
        while step.text and Layer.CLUE not in board.at(cell) and board.is_floor(moved(cell, way, 2)):
            cell = moved(cell, way, 2)
        ends.append(cell)
    return ends


def _between(board: Board, step: Mark) -> str:
    cells = [name(cell_of(cell)) for cell in _ends(board, step) if board.is_floor(cell)]
    return f"between {cells[0]} and {cells[1]}" if len(cells) == 2 else f"through the door of {cells[0]}"


def _label(board: Board, text: str) -> str:
    look = board.declared.look("labels", text)
    if look and look.symbol == "triangle":
        return f"a {COMPASS.get(look.where, '')} triangle"
    if look and look.symbol in NAMED_BY_LOOK:
        return f"a {look.symbol}"
    return SYMBOL_NAMES.get(look.symbol, text) if look else text


def move(board: Board, marks: Sequence[Mark]) -> str:
    """What to do, as a sentence without its full stop. Beside a mark to be drawn, notes go unsaid."""
    first, *others = [mark for mark in marks if mark.layer != Layer.NOTE] or marks
    layer, spot, text, _ = first
    if layer in (Layer.STEP, Layer.FENCE):
        words = f"draw {thing(board, first)}"
    elif layer == Layer.SHADE:
        words = f"shade {_spot(board, spot)}"
    elif layer == Layer.LABEL:
        words = f"put {thing(board, first)}"
    elif is_gap(spot):
        words = f"{'no second line fits' if text else 'cross out'} {_spot(board, spot)}"
    elif text:
        here = sorted((mark.text for mark in marks if mark.spot == spot), key=lambda text: (len(text), text))
        texts = [_label(board, text) for text in here]
        words = f"rule out {', '.join(texts)} in {_spot(board, spot)}"
        others = [mark for mark in others if mark.spot != spot]
    else:
        words = f"leave {_spot(board, spot)} empty"
    more = len({_extent(board, mark) for mark in others} - {_extent(board, first)})
    return f"{words}, and {more} more" if more else words


def _extent(board: Board, mark: Mark) -> tuple[Spot, ...]:
    return tuple(_ends(board, mark)) if mark.layer == Layer.STEP else (mark.spot,)


def quoted(board: Board, reasons: Iterable[Reason]) -> str:
    """Each rule once, with the places where it is used."""
    by_rule: dict[str, list[Sequence[Spot]]] = {}
    for rule, spots in reasons:
        by_rule.setdefault(rule, []).append(spots)
    return " ".join(
        f"{rule.removesuffix('.')} ({places(board, groups)})." if any(groups) else rule
        for rule, groups in by_rule.items()
    )


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
