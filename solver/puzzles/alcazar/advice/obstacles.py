"""Why a board is impossible: the simplest reason that is true of it, from a dead end to Grinberg's theorem."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from solver.core import progress
from solver.core.arrays import Ints, Mask, first, name
from solver.core.shrink import shrink
from solver.core.spots import CELLS
from solver.core.words import counted
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp
from solver.puzzles.alcazar.board import PASSAGE, ArrayBoard
from solver.puzzles.alcazar.graph import BoardGraph, graph_of
from solver.tours.cuts import Region
from solver.tours.flow.factors import changeable, find_factor
from solver.tours.flow.parity import (
    BACK_END,
    Itinerary,
    Refuted,
    Rooms,
    can_balance,
    faces,
    first_factor,
    force_bottlenecks,
    narrows,
    scores,
)
from solver.tours.graph import components, components_by

CHESSBOARD = "Colour the cells like a chessboard, the top left one dark; the path alternates colours."
FIRST_LOOK = 3000  # conflicts; an obstacle that takes more to find is no small one
NARROWING = 100_000  # conflicts; the board is known to be impossible, so this only makes the region smaller
COLOURS = {True: "dark", False: "light"}
MOST_NAMED = 5  # gaps
MOST_WAYS = 20  # into a region that is worth describing
GRINBERG = (
    "Draw every step that the walls allow{}, and give each area that these lines enclose, and the outside, a score: "
    "the number of steps round it, less 2. A loop through all the cells parts the areas into two groups of equal "
    "score (Grinberg's theorem)."
)
BOTTLENECK = "Where a part of the board has just two ways in or out, the path must take both."


class Obstacle(NamedTuple):
    kind: str
    words: str
    cells: Mask  # to be marked; a wall that helps must touch one of them
    on_chessboard: bool = False  # its words speak of the cells' colours, so the picture shows them


def cells_among(board: ArrayBoard, nodes: Mask) -> Mask:
    cells = np.zeros_like(board.cells)
    cells[board.cells] = nodes[: board.size]
    return cells


def why_impossible(board: ArrayBoard) -> Obstacle:
    graph = graph_of(board)
    return by_counting(board, graph) or _smallest_obstacle(board, graph)


def by_counting(board: ArrayBoard, graph: BoardGraph) -> Obstacle | None:
    """One that takes no search to find."""
    return (
        _dead_end(board)
        or _sealed(board, graph)
        or _too_few_doors(board)
        or _colours_overall(board)
        or _colours_in_a_region(board, graph)
        or bottlenecks(board, graph)
        or face_scores(board, graph)
    )


def _passages(board: ArrayBoard, graph: BoardGraph) -> Ints:
    return graph.ends[(graph.ends < board.size).all(axis=1)]


def _dead_end(board: ArrayBoard) -> Obstacle | None:
    dead = (board.around(board.plan == PASSAGE) == 1) & (board.doors == 0)
    if not dead.any():
        return None
    return Obstacle(
        "dead end", f"The cell at {name(first(dead))} is a dead end: it has one way in and no other way out.", dead
    )


def _sealed(board: ArrayBoard, graph: BoardGraph) -> Obstacle | None:
    part = components(board.size, *_passages(board, graph).T)
    if not part.any():
        return None
    cells = cells_among(board, part == np.bincount(part).argmin())
    region = f"The region of {counted(int(cells.sum()), 'cell')} at {name(first(cells))}"
    words = f"{region} is sealed off from the rest of the board."
    return Obstacle("sealed region", words, cells)


def _too_few_doors(board: ArrayBoard) -> Obstacle | None:
    usable = int(board.doors.sum() if board.size == 1 else np.count_nonzero(board.doors))
    if board.loop or usable >= 2:
        return None
    state = "only one cell has a door" if usable else "the board has none"
    return Obstacle(
        "too few doors", f"There are too few doors: the path needs one at each end, but {state}.", board.doors > 0
    )


def _colours_overall(board: ArrayBoard) -> Obstacle | None:
    dark, surplus = board.dark, board.surplus
    counts = f"{CHESSBOARD} The board has {int(dark.sum()):,} dark and {board.size - int(dark.sum()):,} light cells"
    if abs(surplus) > (not board.loop):
        rule = "a loop needs equally many" if board.loop else "they may differ by one at most"
        return Obstacle("colours", f"{counts}, but {rule}.", board.cells & (dark == (surplus > 0)), on_chessboard=True)
    for colour, word in COLOURS.items():
        have, need = np.count_nonzero(board.doors[dark == colour]), _ends(board, colour)
        if have < need:
            doors = f"only one {word} cell has a door" if have else f"no {word} cell has a door"
            words = f"{counts}, so {need} of the path's ends must be {word}, but {doors}."
            return Obstacle("colours", words, board.doors > 0, on_chessboard=True)
    return None


def _ends(board: ArrayBoard, colour: bool) -> int:
    return 0 if board.loop else 1 + (board.surplus if colour else -board.surplus)


def _colours_in_a_region(board: ArrayBoard, graph: BoardGraph) -> Obstacle | None:
    """The flow's bottlenecks suggest regions. Each is counted again here, as a person would."""
    used, crowded = find_factor(graph)
    passages, dark = _passages(board, graph), board.dark[board.cells]
    side = components_by(graph, used | changeable(graph, used, ~graph.forced)) if crowded is None else crowded
    across = side[passages[:, 0]] != side[passages[:, 1]]
    part = components(board.size, *passages[~across].T)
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
    return Obstacle("colours", words, cells_among(board, part == region), on_chessboard=True)


def _smallest_obstacle(board: ArrayBoard, graph: BoardGraph) -> Obstacle:
    progress.report("narrowing down what cannot be covered")
    hubs, core, minimal = range(board.size, graph.size), list(range(board.size)), False
    with Sat(budget=FIRST_LOOK) as sat, suppress(GaveUp):
        region = Region(graph, sat, range(graph.size), np.ones(len(graph.ends), bool), graph.forced)

        def obstructs(nodes: list[int]) -> bool:
            """Keeps the smallest unsatisfiable core so far, for when the budget runs out."""
            nonlocal core
            if len(nodes) < board.size and set(core).issubset(nodes):
                return True
            if found := region.obstacle([*hubs, *nodes]):
                core = [node for node in found if node not in hubs] or nodes
            return bool(found)

        try:
            obstructs(core)
        except GaveUp:
            if obstacle := chain_of_counts(board, graph):
                return obstacle
            sat.budget = NARROWING
            obstructs(core)
        sat.budget = NARROWING
        core, minimal = shrink(core, obstructs, chunk=1) or core, True
    cells = board.mask(graph.spots[core])[CELLS]
    marked = counted(len(core), "marked cell")
    words = f"No path can cover the {marked} without a dead end or a stray loop, whatever it does elsewhere."
    if not minimal:
        words += " Fewer cells may be to blame."
    return Obstacle("region", words, cells)


def bottlenecks(board: ArrayBoard, graph: BoardGraph) -> Obstacle | None:
    """A region whose ways in and out must all be taken, though their number or their colours do not allow that."""
    if (drawing := faces(graph, np.ones(len(graph.ends), bool))) is None:
        return None
    partner = np.arange(len(graph.ends))
    partner[drawing[0]] = drawing[0][narrows(drawing[1])]
    part = components_by(graph, partner == np.arange(len(partner)))
    misfit = _misfit(graph, part)
    misfit[part[graph.is_hub]] = 0
    if not misfit.any():
        return None
    region = part == max(np.flatnonzero(misfit), key=lambda some: misfit[some] % 2)
    # What hangs on the region and fits, such as a cell in a corner, is counted as part of it.
    beyond = components_by(graph, region[graph.ends[:, 0]] == region[graph.ends[:, 1]])
    fits = _misfit(graph, beyond) == 0
    fits[beyond[graph.is_hub]] = False
    region |= fits[beyond]
    ways = np.flatnonzero(region[graph.ends[:, 0]] != region[graph.ends[:, 1]])
    if len(ways) > MOST_WAYS:
        return None
    marked = np.any([region, *(_cut_off(graph, [way, partner[way]]) for way in ways.tolist())], axis=0)
    words, on_chessboard = _bottleneck_words(board, graph, region, ways)
    return Obstacle("bottlenecks", words, cells_among(board, marked), on_chessboard)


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
    side = components_by(graph, ~np.isin(np.arange(len(graph.ends)), edges))
    nodes: Mask = side != (side[-1] if graph.hubs else np.bincount(side).argmax())
    return nodes


def _bottleneck_words(board: ArrayBoard, graph: BoardGraph, region: Mask, ways: Ints) -> tuple[str, bool]:
    """The argument, and whether it speaks of colours."""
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
    return " ".join(words), not board.loop or (number % 2 == 0 and size > 1)


def face_scores(board: ArrayBoard, graph: BoardGraph) -> Obstacle | None:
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
    return Obstacle("faces", f"{_grinberg(board)} Here each group would score {half:,}, but {flaw}.", board.cells)


def _grinberg(board: ArrayBoard) -> str:
    return GRINBERG.format("" if board.loop else ", join the doors that the path may end at to one point outside")


def room_plans(board: ArrayBoard, graph: BoardGraph) -> Obstacle | None:
    rooms = Rooms(graph, np.ones(len(graph.ends), bool))
    if not rooms.worth_planning:
        return None
    cover, _ = first_factor(graph, 0)
    try:
        with Sat(BACK_END, budget=rooms.budget) as sat, suppress(GaveUp):
            Itinerary(rooms, sat, cover, ~graph.forced).plan()
    except Refuted:
        words = (
            f"The board falls into {counted(rooms.number - graph.hubs, 'room')}, all but the largest of them marked. "
            f"{CHESSBOARD} So a room's colours fix how many more of its doorways the path takes at dark cells than at "
            "light ones. No choice of doorways does that for every room and also joins all the rooms."
        )
        return Obstacle(
            "rooms", words, cells_among(board, rooms.room != np.bincount(rooms.room).argmax()), on_chessboard=True
        )
    return None


def chain_of_counts(board: ArrayBoard, graph: BoardGraph) -> Obstacle | None:
    """The counts that fail only once some steps are known to be forced."""
    try:
        used, free = first_factor(graph, 0)
    except Refuted:
        return None
    try:
        force_bottlenecks(graph, used, free)
    except Refuted as step:
        if step.args == ("by faces",):
            flaw = "A forced step has one group on either side, and with that no two groups score the same."
            return Obstacle("faces", f"{_grinberg(board)} {flaw}", board.cells)
        flaw = "With those steps and the ones that follow from them, no path covers the rest of the board."
        return Obstacle("bottlenecks", f"{BOTTLENECK} {flaw}", board.cells)
    return room_plans(board, graph)
