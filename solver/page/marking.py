"""How a player's marks behave. The terminal's editor calls this, and the page's script is given its results."""

from solver.board.answer import ANSWERING
from solver.board.model import EAST, SOUTH, Board, Layer, Mark, Marks, Spot, around, is_gap, moved, spot_of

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


def with_whole_bridges(board: Board, marks: Marks) -> Marks:
    """Some marks, with each line or note continued along its span. Of rival lines, the one with the most remains."""
    continued = (mark for mark in marks if mark.layer in (Layer.STEP, Layer.NOTE))
    whole = marks.union(mark._replace(spot=gap) for mark in continued for gap in span(board, mark.spot))
    most = {(mark.spot, mark.tone): mark for mark in sorted(whole) if mark.layer == Layer.STEP}
    return frozenset(mark for mark in whole if mark.layer != Layer.STEP or mark == most[mark.spot, mark.tone])


def with_door_steps(board: Board, solution: Marks) -> Marks:
    """A solution with a step through every door that its path may use. The player need not draw those steps."""
    inner = {mark.spot for mark in solution if mark.layer == Layer.STEP and board.floors_beside(mark.spot) == 2}
    ends = (cell for cell in board.doors if len(inner.intersection(around(spot_of(cell)))) < 2)
    return solution | {Mark(Layer.STEP, door) for cell in ends for door in board.doors[cell]}


def twin_doors(board: Board) -> list[list[Spot]]:
    """The doors of each cell that has more of them than a path can go through."""
    return [doors for cell, doors in board.doors.items() if len(doors) > len(board.ways_out(cell))]
