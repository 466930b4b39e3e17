"""The grid itself: its rulings, frame, boxes and cages, and the places outside the frame."""

from collections.abc import Iterator

from solver.board import symbols
from solver.board.declarations import SIDES
from solver.board.model import EAST, NORTH, SOUTH, WAYS, WEST, Board, Layer, Spot, around, moved, spot_of
from solver.board.shapes.records import WIDTHS, Shape, Sign, Straight, Stroke, edge, offset, straight
from solver.board.symbols import CENTRE, Ink, Point, Polyline, written

OUTWARDS = dict(zip(SIDES, (NORTH, SOUTH, WEST, EAST), strict=True))
OUTSIDE_PITCH = 0.72  # cells from one number outside the frame to the next
CAGE_INSET = 0.09  # cells between a room's border and its dashed line
HEAVY_RULING_EVERY = 5  # cells; heavier lines help a player to count along a grid with lists


def rulings(board: Board) -> Iterator[Straight]:
    style, bottom, right = board.declared.style("grid"), 2 * board.height, 2 * board.width
    has_lists = any("lists" in block for block in board.declared.blocks)
    level = [(row // 2, (row, 0), (row, right)) for row in range(0, bottom + 1, 2)]
    upright = [(column // 2, (0, column), (bottom, column)) for column in range(0, right + 1, 2)]
    if style == "dots":
        dotted = Polyline((CENTRE, (board.width + 0.5, 0)), Ink.PRINT, WIDTHS[Stroke.DOTS], (0.001, 0.999))
        yield from (Straight(start, end, Stroke.DOTS, Ink.FAINT, (dotted,)) for _, start, end in level)
    elif style != "nothing":
        for index, start, end in level + upright:
            ruling = Polyline((CENTRE, offset(start, end)), Ink.FAINT, WIDTHS[Stroke.RULING])
            if style == "dashes" and (start == (0, 0) or end == (bottom, right)):
                ruling = ruling._replace(ink=Ink.PRINT, width=0.035)
            elif style == "dashes":
                ruling = ruling._replace(dashes=(0.09, 0.11), width=0.028)
            elif has_lists and index % HEAVY_RULING_EVERY == 0:
                ruling = ruling._replace(ink=Ink.GREY, width=0.045)
            yield Straight(start, end, Stroke.RULING, Ink.FAINT, (ruling,))


def outline(board: Board) -> Iterator[Straight]:
    """The frame round the cells. A grid of dots has none, as it would hide where a loop follows the edge."""
    declared = board.declared
    walled = declared.doors or board.layer(Layer.WALL) or board.holes
    framed = declared.style("grid") == "lines" or declared.style("fences") == "borders" or board.layer(Layer.BORDER)
    if not (framed or declared.doors or board.layer(Layer.WALL)):
        return
    bottom, right = 2 * board.height, 2 * board.width
    gaps = {(row, column) for row in (0, bottom) for column in range(1, right, 2)}
    gaps |= {(row, column) for row in range(1, bottom, 2) for column in (0, right)}
    gaps |= {gap for block in board.layer(Layer.BLOCK) for gap in around(block.spot)}
    stroke = Stroke.WALL if walled else Stroke.FRAME
    gaps -= {door.spot for door in board.layer(Layer.DOOR)}
    yield from (edge(gap, stroke, Ink.PRINT) for gap in sorted(gaps) if board.floors_beside(gap) == 1)


def box_lines(board: Board) -> Iterator[Straight]:
    """The lines between the boxes of a Sudoku. A grid whose rooms are drawn with borders has none."""
    if not (board.layer(Layer.BORDER) and board.declared.style("rooms") == "borders"):
        for row, column in sorted(set(board.boxes.values())):
            if row and not column:
                yield straight((2 * row, 0), (2 * row, 2 * board.width), Stroke.BOX, Ink.PRINT)
            if column and not row:
                yield straight((0, 2 * column), (2 * board.height, 2 * column), Stroke.BOX, Ink.PRINT)


def cage_lines(board: Board) -> Iterator[Straight]:
    """A dashed line runs a little inside each room."""
    if board.declared.style("rooms") != "cages" or not board.layer(Layer.BORDER):
        return

    def is_parted(cell: Spot, way: Spot) -> bool:
        return Layer.BORDER in board.at(moved(cell, way)) or not board.is_floor(moved(cell, way, 2))

    def end(cell: Spot, way: Spot, along: Spot) -> Point:
        """A dashed line stops short of an outer corner of its room, and runs past an inner one."""
        reach = 0.5 - CAGE_INSET
        if not is_parted(cell, along):
            reach = 0.5 if is_parted(moved(cell, along, 2), way) else 0.5 + CAGE_INSET
        return (0.5 - CAGE_INSET) * way[1] + reach * along[1], (0.5 - CAGE_INSET) * way[0] + reach * along[0]

    for cell in map(spot_of, board.cells):
        for way in (way for way in WAYS if is_parted(cell, way)):
            side = edge(moved(cell, way), Stroke.BORDER, Ink.PRINT)
            ends = tuple(end(cell, way, along) for along in ((WEST, EAST) if way[0] else (NORTH, SOUTH)))
            dashed = Polyline(ends, Ink.PRINT, 0.022, (0.06, 0.065))
            yield side._replace(figure=symbols.scaled((dashed,), 1, offset(side.spot, cell)))


def outside_depths(board: Board) -> dict[str, int]:
    """For each side, the most numbers that stand beyond it in one row or column."""
    depths = {side: int(board.declared.has(side) or board.declared.has(f"{side}-lists")) for side in SIDES}
    for mark in board.layer(Layer.CLUE):
        if not board.covers(mark.spot):
            side, _ = board.side_of(mark.spot)
            depths[side] = max(depths[side], len(mark.text.split()))
    return depths


def overhang(board: Board) -> float:
    """How far things stick out of the frame: a path through a door, or a clue on a corner."""
    return 0.2 if board.declared.doors or board.declared.has("corners") else 0


def numbers(board: Board) -> list[Shape]:
    """The numbers of the rows and columns. If clues stand outside the frame too, these begin with r or c."""
    depths = outside_depths(board)
    letters = {"top": "c", "left": "r"} if any(depths.values()) else {"top": "", "left": ""}
    return [
        beyond_frame(board, spot, depths[side], f"{letter}{number}", Ink.GREY, 0.34)
        for side, letter in letters.items()
        for number, spot in enumerate(board.margin(side), 1)
    ]


def beyond_frame(board: Board, spot: Spot, place: int, text: str, ink: Ink, size: float) -> Sign:
    """A sign outside the frame, beyond `place` others. A picture sets such signs closer together than cells."""
    way, back = OUTWARDS[board.side_of(spot)[0]], (1 - OUTSIDE_PITCH) * place + 0.05 - overhang(board)
    words = written(text, ink, size, OUTSIDE_PITCH - 0.18 if way[1] else 0.8, (-back * way[1], -back * way[0]))
    return Sign(moved(spot, way, 2 * place), text, text, ink, (words,))
