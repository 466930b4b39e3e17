"""Finds the order in which a file has its lists of runs, since collections differ in that.

The usual order has the height first on the size line, and the lists of the columns before those of the rows.
"""

from dataclasses import replace

from solver.board.forms.blocks import Draft, spots
from solver.board.model import Board, Layer, Spot

CURE = "to say which are which, put a line `columns` and a line `rows` above them"


def in_fitting_order(draft: Draft, is_our_own: bool) -> Draft:
    """Takes a draft that was read in the usual order, and reads it in another if only that makes the runs fit.

    `is_our_own` says that the file has the heading that `write` gives it, and so needs no note on its order.
    """
    height, width = draft.board.height, draft.board.width
    written = [draft.clues[spot] for spot in _spots(draft.board, "top-lists", "left-lists")]
    lists = list(map(_runs, written))
    if _fit(lists[:width], lists[width:]):
        if height == width and lists[:width] != lists[width:] and not is_our_own:
            draft.notes.append(f"took the first {width} lists for the columns, and the others for the rows; {CURE}")
        return draft
    if not _fit(lists[:height], lists[height:]):
        columns, rows = (sum(map(sum, part)) for part in (lists[:width], lists[width:]))
        if columns != rows:
            draft.notes.append(f"the runs of the columns add up to {columns}, but those of the rows to {rows}")
        return draft
    # Either the rows come first or the width does. The one picture is the other's mirror image, so take the wide one.
    board = replace(draft.board, height=min(height, width), width=max(height, width))
    order, first = (("left-lists", "top-lists"), "rows") if height < width else (("top-lists", "left-lists"), "columns")
    old_spots = dict(zip(_spots(board, *order), _spots(draft.board, "top-lists", "left-lists"), strict=True))

    def offset(part: str, spot: Spot) -> int:
        return draft.offset(part, old_spots[spot]) if draft.offset else 0

    note = f"took the first {height} lists for the {first}, as the runs do not fit the usual order; {CURE}"
    return Draft(board, dict(zip(old_spots, written, strict=True)), {}, [*draft.notes, note], offset)


def fit(board: Board) -> bool:
    """Whether the lists of a board could be those of some picture."""
    columns, rows = (
        [_runs(board.at(spot).get(Layer.CLUE, "")) for spot in board.margin(side)] for side in ("top", "left")
    )
    return _fit(columns, rows)


def _runs(text: str) -> list[int]:
    return [int(run) for run in text.split() if run.isdecimal() and len(run) < 10]


def _spots(board: Board, *blocks: str) -> list[Spot]:
    return [spot for block in blocks for [spot] in spots(board, block)]


def _fit(columns: list[list[int]], rows: list[list[int]]) -> bool:
    """Whether both shade as many cells, and each list has room in its line."""
    lines = [(runs, len(rows)) for runs in columns] + [(runs, len(columns)) for runs in rows]
    have_room = all(sum(runs) + len(runs) - 1 <= length for runs, length in lines)
    return have_room and sum(map(sum, columns)) == sum(map(sum, rows))
