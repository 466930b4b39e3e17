"""Why a board is impossible: the simplest reason that is true of it."""

from contextlib import suppress

import numpy as np

from solver.core import progress
from solver.core.arrays import Ints, first, name
from solver.core.words import counted
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.puzzles.alcazar.advice.cause import CHESSBOARD, Reason, cells_among
from solver.puzzles.alcazar.advice.parity import bottlenecks, chain_of_counts, face_scores
from solver.puzzles.alcazar.board import CELLS, PASSAGE, ArrayBoard
from solver.puzzles.alcazar.graph import BoardGraph, graph_of
from solver.tours.flow.cover import find_cover
from solver.tours.flow.large import changeable
from solver.tours.pieces import pieces, pieces_by
from solver.tours.region import Region

FIRST_LOOK = 3000  # conflicts; an obstacle that takes more to find is no small one
NARROWING = 100_000  # conflicts; the board is known to be impossible, so this only makes the region smaller
COLOURS = {True: "dark", False: "light"}


def why_impossible(board: ArrayBoard) -> Reason:
    graph = graph_of(board)
    return (
        _dead_end(board)
        or _sealed(board, graph)
        or _too_few_doors(board)
        or _colours_overall(board)
        or _colours_in_a_region(board, graph)
        or bottlenecks(board, graph)
        or face_scores(board, graph)
        or _smallest_obstacle(board, graph)
    )


def _passages(board: ArrayBoard, graph: BoardGraph) -> Ints:
    return graph.ends[(graph.ends < board.size).all(axis=1)]


def _dead_end(board: ArrayBoard) -> Reason | None:
    dead = (board.around(board.plan == PASSAGE) == 1) & (board.doors == 0)
    if not dead.any():
        return None
    return Reason(
        "dead end", f"The cell at {name(first(dead))} is a dead end: it has one way in and no other way out.", dead
    )


def _sealed(board: ArrayBoard, graph: BoardGraph) -> Reason | None:
    part = pieces(board.size, *_passages(board, graph).T)
    if not part.any():
        return None
    cells = cells_among(board, part == np.bincount(part).argmin())
    region = f"The region of {counted(int(cells.sum()), 'cell')} at {name(first(cells))}"
    words = f"{region} is sealed off from the rest of the board."
    return Reason("sealed region", words, cells)


def _too_few_doors(board: ArrayBoard) -> Reason | None:
    usable = int(board.doors.sum() if board.size == 1 else np.count_nonzero(board.doors))
    if board.loop or usable >= 2:
        return None
    state = "only one cell has a door" if usable else "the board has none"
    return Reason(
        "too few doors", f"There are too few doors: the path needs one at each end, but {state}.", board.doors > 0
    )


def _colours_overall(board: ArrayBoard) -> Reason | None:
    dark, surplus = board.dark, board.surplus
    counts = f"{CHESSBOARD} The board has {int(dark.sum()):,} dark and {board.size - int(dark.sum()):,} light cells"
    if abs(surplus) > (not board.loop):
        rule = "a loop needs equally many" if board.loop else "they may differ by one at most"
        return Reason("colours", f"{counts}, but {rule}.", board.cells & (dark == (surplus > 0)))
    for colour, word in COLOURS.items():
        have, need = np.count_nonzero(board.doors[dark == colour]), _ends(board, colour)
        if have < need:
            doors = f"only one {word} cell has a door" if have else f"no {word} cell has a door"
            words = f"{counts}, so {need} of the path's ends must be {word}, but {doors}."
            return Reason("colours", words, board.doors > 0)
    return None


def _ends(board: ArrayBoard, colour: bool) -> int:
    return 0 if board.loop else 1 + (board.surplus if colour else -board.surplus)


def _colours_in_a_region(board: ArrayBoard, graph: BoardGraph) -> Reason | None:
    """The flow's bottlenecks suggest regions. Each is counted again here, as a person would."""
    used, crowded = find_cover(graph)
    passages, dark = _passages(board, graph), board.dark[board.cells]
    side = pieces_by(graph, used | changeable(graph, used, ~graph.forced)) if crowded is None else crowded
    across = side[passages[:, 0]] != side[passages[:, 1]]
    part = pieces(board.size, *passages[~across].T)
    size, has_door = np.bincount(part), board.doors[board.cells] > 0
    found = []
    for end, colour in enumerate(COLOURS):
        own = np.bincount(part[dark == colour], minlength=len(size))
        doors = np.bincount(part[(dark == colour) & has_door], minlength=len(size))
        ways = np.bincount(part[passages[across, end]], minlength=len(size)) + np.minimum(doors, _ends(board, colour))
        # Each cell too many takes two more crossings at its colour. A balanced region takes one, to be entered at all.
        needed = np.where((2 * own == size) & (size < board.size), 1, 2 * (2 * own - size))
        found += [(size[at], at, colour, own[at], needed[at], ways[at]) for at in np.flatnonzero(needed > ways)]
    if not found:
        return None
    cells, region, colour, number, must, can = min(found)
    word = COLOURS[colour]
    words = (
        f"{CHESSBOARD} The marked region has {number:,} {word} and {cells - number:,} {COLOURS[not colour]} cells, so "
        f"the path must pass in or out of it at a {word} cell at least {counted(must, 'time')}, but "
    )
    words += f"it can do so only {counted(can, 'time')}." if can else f"no {word} cell has a way out."
    return Reason("colours", words, cells_among(board, part == region))


def _smallest_obstacle(board: ArrayBoard, graph: BoardGraph) -> Reason:
    progress.report("narrowing down what cannot be covered")
    hubs, core, needed = range(board.size, graph.size), list(range(board.size)), set[int]()
    with Sat(budget=FIRST_LOOK) as sat, suppress(GaveUp):
        region = Region(graph, sat, range(graph.size), np.ones(len(graph.ends), bool), graph.forced)
        try:
            found = region.obstacle(range(graph.size))
        except GaveUp:
            if reason := chain_of_counts(board, graph):
                return reason
            found = []
        sat.budget = NARROWING
        core = [node for node in found or region.obstacle(range(graph.size)) if node not in hubs] or core
        while (node := next((node for node in core if node not in needed), None)) is not None:
            if smaller := region.obstacle([*hubs, *(other for other in core if other != node)]):
                core = [other for other in smaller if other not in hubs]
            else:
                needed.add(node)
    cells = board.mask(graph.spots[core])[CELLS]
    marked = counted(len(core), "marked cell")
    words = f"No path can cover the {marked} without a dead end or a stray loop, whatever it does elsewhere."
    if not needed.issuperset(core):
        words += " Fewer cells may be to blame."
    return Reason("region", words, cells)
