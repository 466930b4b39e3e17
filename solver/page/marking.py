"""How a player's marks behave. The terminal's editor calls this, and the page's script is given its results."""

from solver.board.answer import ANSWERING
from solver.board.model import EAST, SOUTH, Board, Layer, Marks, Spot, around, beside, is_gap, moved

MOST_TO_CYCLE = 6  # a click goes through at most this many symbols or clues; more of them are typed
# When a mark is put on a spot, the marks of these layers give way there.
RIVALS = {
    Layer.BLOCK: (Layer.CLUE, Layer.SHADE, Layer.LABEL, Layer.NOTE, Layer.PENCIL),
    Layer.CLUE: (Layer.BLOCK, Layer.LABEL, Layer.NOTE, Layer.PENCIL),
    Layer.STEP: (Layer.STEP, Layer.NOTE),
    Layer.FENCE: (Layer.NOTE,),
    Layer.SHADE: (Layer.NOTE,),
    Layer.LABEL: (Layer.LABEL, Layer.NOTE, Layer.PENCIL),
    Layer.NOTE: (*ANSWERING, Layer.NOTE, Layer.PENCIL),
    Layer.PENCIL: (Layer.NOTE,),
}


def span(board: Board, gap: Spot) -> list[Spot]:
    """The gaps that are marked together with one. Parallel lines run straight from one clue to the next."""
    if not (board.declared.lines and is_gap(gap)):
        return [gap]
    gaps, way = [gap], EAST if gap[0] % 2 else SOUTH
    for sign in -1, 1:
        cell = moved(gap, way, sign)
        while Layer.CLUE not in board.at(cell):
            if not board.covers(cell):
                return [gap]
            gaps.append(moved(cell, way, sign))
            cell = moved(cell, way, 2 * sign)
    return sorted(gaps)


def through_doors(board: Board, solution: Marks) -> Marks:
    """A solution with a step through every door that its path may use. The player need not draw those steps."""
    steps = {mark.spot for mark in solution if mark.layer == Layer.STEP}
    doors = {door.spot: door for door in board.layer(Layer.DOOR) if board.is_open(door.spot)}
    inner = steps - doors.keys()
    usable = (door for gap, door in doors.items() if len(inner.intersection(around(_cell_at(board, gap)))) < 2)
    return solution | {door._replace(layer=Layer.STEP) for door in usable}


def twin_doors(board: Board) -> list[list[Spot]]:
    """The doors of each cell that has several. A path that ends there goes through just one of them."""
    doors: dict[Spot, list[Spot]] = {}
    for door in board.layer(Layer.DOOR):
        if board.is_open(door.spot):
            doors.setdefault(_cell_at(board, door.spot), []).append(door.spot)
    return [gaps for gaps in doors.values() if len(gaps) > 1 and len(board.cells) > 1]


def _cell_at(board: Board, door: Spot) -> Spot:
    return next(filter(board.is_floor, beside(door)))
