"""Reasons that count over a whole board: its bottlenecks, its faces and its rooms."""

from contextlib import suppress

import numpy as np

from solver.core.arrays import Ints, Mask, first, name
from solver.core.words import counted
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.puzzles.alcazar.advice.cause import CHESSBOARD, Reason, cells_among
from solver.puzzles.alcazar.board import ArrayBoard
from solver.puzzles.alcazar.graph import BoardGraph
from solver.tours.flow.deduce import Refuted, deduce, first_cover
from solver.tours.flow.faces import can_balance, narrows, scores
from solver.tours.flow.rooms import BACK_END, Itinerary, Rooms
from solver.tours.pieces import pieces_by
from solver.tours.plane import faces

MOST_NAMED = 5  # gaps
MOST_WAYS = 20  # into a region that is worth describing
GRINBERG = (
    "Draw every step that the walls allow{}, and give each area that these lines enclose, and the outside, a score: "
    "the number of steps round it, less 2. A loop through all the cells parts the areas into two groups of equal "
    "score (Grinberg's theorem)."
)
BOTTLENECK = "Where a part of the board has just two ways in or out, the path must take both."


def bottlenecks(board: ArrayBoard, graph: BoardGraph) -> Reason | None:
    """A region whose ways in and out must all be taken, though their number or their colours do not allow that."""
    if (drawing := faces(graph, np.ones(len(graph.ends), bool))) is None:
        return None
    partner = np.arange(len(graph.ends))
    partner[drawing[0]] = drawing[0][narrows(drawing[1])]
    part = pieces_by(graph, partner == np.arange(len(partner)))
    misfit = _misfit(graph, part)
    misfit[part[graph.is_hub]] = 0
    if not misfit.any():
        return None
    region = part == max(np.flatnonzero(misfit), key=lambda some: misfit[some] % 2)
    # What hangs on the region and fits, such as a cell in a corner, is counted as part of it.
    beyond = pieces_by(graph, region[graph.ends[:, 0]] == region[graph.ends[:, 1]])
    fits = _misfit(graph, beyond) == 0
    fits[beyond[graph.is_hub]] = False
    region |= fits[beyond]
    ways = np.flatnonzero(region[graph.ends[:, 0]] != region[graph.ends[:, 1]])
    if len(ways) > MOST_WAYS:
        return None
    marked = np.any([region, *(_cut_off(graph, [way, partner[way]]) for way in ways.tolist())], axis=0)
    return Reason("bottlenecks", _bottleneck_words(board, graph, region, ways), cells_among(board, marked))


def _misfit(graph: BoardGraph, part: Ints) -> Ints:
    """For each part, by how much its colours fail to add up if every edge between parts is taken."""
    is_dark = np.zeros(graph.size, bool)
    is_dark[graph.ends[:, 0]] = True
    misfit: Ints = np.bincount(part, np.where(is_dark, 2, -2)).astype(int)
    dark, light = part[graph.ends].T
    misfit += np.bincount(light, minlength=len(misfit)) - np.bincount(dark, minlength=len(misfit))
    return misfit


def _cut_off(graph: BoardGraph, edges: list[int]) -> Mask:
    """The side of a cut that has no hub, or else the smaller one."""
    side = pieces_by(graph, ~np.isin(np.arange(len(graph.ends)), edges))
    nodes: Mask = side != (side[-1] if graph.hubs else np.bincount(side).argmax())
    return nodes


def _bottleneck_words(board: ArrayBoard, graph: BoardGraph, region: Mask, ways: Ints) -> str:
    cells, number = cells_among(board, region), len(ways)
    size = int(cells.sum())
    subject = f"The region of {size:,} cells" if size > 1 else "The cell"
    places = "; ".join(board.where(gap) for gap in graph.gaps[ways[:MOST_NAMED]])
    if number > MOST_NAMED:
        places += "; and more"
    words = [BOTTLENECK]
    if not board.loop:
        words.append("A door counts as a way if the chessboard colours let the path end there.")
    words.append(f"{subject} at {name(first(cells))} has {counted(number, 'way')} in or out ({places}).")
    words.append("Each is one of such a pair, so the path must take them all.")
    if number % 2:
        words.append(f"But it leaves as often as it enters, and {number} is odd.")
    elif size == 1:
        words.append("But it passes a cell only once.")
    else:
        dark, at_dark = int((cells & board.dark).sum()), int(region[graph.ends[ways, 0]].sum())
        words.append(
            f"{CHESSBOARD} With {dark:,} dark and {size - dark:,} light cells in the region, the ways taken at dark "
            f"cells, less those at light cells, must come to {2 * (2 * dark - size)}, not {2 * at_dark - number}."
        )
    return " ".join(words)


def face_scores(board: ArrayBoard, graph: BoardGraph) -> Reason | None:
    if (drawing := faces(graph, np.ones(len(graph.ends), bool))) is None:
        return None
    sides = drawing[1]
    if can_balance(sides, np.zeros(len(sides), bool)):
        return None
    score = scores(sides)
    half, divisor = int(score.sum()) // 2, int(np.gcd.reduce(score))
    if half % divisor:
        flaw = f"every score is a multiple of {divisor}, and {half:,} is not"
    else:
        flaw = "no choice of areas adds up to that"
    return Reason("faces", f"{_grinberg(board)} Here each group would score {half:,}, but {flaw}.", board.cells)


def _grinberg(board: ArrayBoard) -> str:
    return GRINBERG.format("" if board.loop else ", join the doors that the path may end at to one point outside")


def room_plans(board: ArrayBoard, graph: BoardGraph) -> Reason | None:
    rooms = Rooms(graph, np.ones(len(graph.ends), bool))
    if not rooms.worth_planning:
        return None
    cover, _ = first_cover(graph, 0)
    try:
        with Sat(BACK_END, budget=rooms.budget) as sat, suppress(GaveUp):
            Itinerary(rooms, sat, cover, ~graph.forced).plan()
    except Refuted:
        words = (
            f"The board falls into {counted(rooms.number - graph.hubs, 'room')}, all but the largest of them marked. "
            f"{CHESSBOARD} So a room's colours fix how many more of its doorways the path takes at dark cells than at "
            "light ones. No choice of doorways does that for every room and also joins all the rooms."
        )
        return Reason("rooms", words, cells_among(board, rooms.room != np.bincount(rooms.room).argmax()))
    return None


def chain_of_counts(board: ArrayBoard, graph: BoardGraph) -> Reason | None:
    """The counts that fail only once some steps are known to be forced."""
    try:
        used, free = first_cover(graph, 0)
    except Refuted:
        return None
    try:
        deduce(graph, used, free)
    except Refuted as step:
        if step.args == ("by faces",):
            flaw = "A forced step has one group on either side, and with that no two groups score the same."
            return Reason("faces", f"{_grinberg(board)} {flaw}", board.cells)
        flaw = "With those steps and the ones that follow from them, no path covers the rest of the board."
        return Reason("bottlenecks", f"{BOTTLENECK} {flaw}", board.cells)
    return room_plans(board, graph)
