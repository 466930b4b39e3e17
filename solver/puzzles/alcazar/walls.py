"""Builds a wall in every gap that a route leaves unused, and then takes out each wall that is not needed.

A *rival* is a second solution. Under a symmetry the walls come in pairs, each the other's image, and a pair can stand
only where the route takes neither gap.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from solver.core import progress
from solver.core.arrays import Array, Ints, Mask
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp, InputError
from solver.puzzles.alcazar.board import DOOR, WALL, ArrayBoard
from solver.puzzles.alcazar.graph import NOWHERE, BoardGraph, graph_of
from solver.tours.cuts import Tours
from solver.tours.graph import Graph
from solver.tours.subtours import Subtours, Windows, trace

MOST_CELLS_THINNED_AT_ONCE = 2500  # a larger board is thinned tile by tile
TILE_SIDE = 18  # in cells
TILE_MARGIN = 6  # so many cells round a tile may change while its walls are tried

BACK_END = "minisat22"  # this SAT solver is the quickest at many easy questions
CONFLICTS_FOR_A_SYMMETRIC_ROUTE = 100_000
NO_LOOP = (
    "on symmetric walls a lone loop is symmetric itself, and none was found for this size; try an even width and height"
)


def thinned(room: ArrayBoard, solved: ArrayBoard, symmetry: str | None, random: RandomState) -> ArrayBoard:
    """The room with one route left: its passages, and the doors that `solved` lacks, are walled up as needed."""
    # Of a cell's doors, the graph then has the one that the route takes.
    graph = graph_of(room.with_drawn(solved.drawn & (room.plan == DOOR)))
    graph = replace(graph, forced=graph.gaps == NOWHERE)
    image = images(graph, symmetry)
    tour = solved.drawn.flat[graph.gaps] | graph.forced
    is_door = room.plan.flat[graph.gaps] == DOOR
    is_decoy = (room.plan != solved.plan).flat[graph.gaps]
    closed = ~tour & ~tour[image] & (is_decoy | ~is_door)
    order = random.permutation(np.flatnonzero(closed))
    doors, passages = order[is_door[order]], order[~is_door[order]]
    if room.size <= MOST_CELLS_THINNED_AT_ONCE:
        closed = needed(graph, pairs(doors, image) + pairs(passages, image), closed)
    else:
        closed = needed(graph, pairs(doors, image), closed)
        closed = needed_by_tiles(graph, room.plan.shape[1], tour, passages, closed)
    return room.with_gaps(graph.gaps[closed].tolist(), WALL)


def needed(graph: Graph, groups: Sequence[list[int]], closed: Mask) -> Mask:
    """Open each group of closed edges in turn, unless that lets in a second tour. Returns those that stay closed.

    Opening more never makes a needed wall spare, so one pass leaves none. Unlike `shrink`, this asks only about the
    edge that it opens, and keeps each verdict as a clause, which makes every question a small one.
    """
    closed = closed.copy()
    untried = [-edge - 1 for group in reversed(groups) for edge in group]
    with Sat(BACK_END) as sat:
        tours = Tours(graph, sat)
        sat.add([[literal] for literal in set((-1 - np.flatnonzero(closed)).tolist()).difference(untried)])
        for group in groups:
            del untried[-len(group) :]
            # A second tour would have to use an edge that has just been opened.
            if any(tours.find([*untried, edge + 1], pinned=closed) is not None for edge in group):
                sat.add([[-edge - 1] for edge in group])
            else:
                closed[group] = False
    return closed


def tour_with(tours: Tours, clause: Ints, closed: Ints, pinned: Mask) -> Mask | None:
    """A tour that keeps a clause and avoids some edges. Neither holds for later questions."""
    switch = tours.formula.new()
    tours.sat.add([[-switch, *clause.tolist()]])
    tour = tours.find([switch, *(-1 - closed).tolist()], pinned)
    tours.sat.add([[-switch]])
    return tour


class _Steered(Sat):
    """A solver whose first guesses only `steer` can set. `Tours` would otherwise keep it near its latest model."""

    steer = Sat.prefer

    def prefer(self, values: Mask) -> None:
        pass


def needed_by_tiles(graph: BoardGraph, stride: int, tour: Mask, edges: Ints, closed: Mask) -> Mask:
    """Those of the closed edges that stay so when `edges` are tried. `stride` is the width of the lattice.

    Each question about the whole of a large board would take too long, so it is done in bands, and each band in tiles.
    A tile's walls are tried with the tour fixed outside a window round it. Then one question about all that could
    still change shows whether the window was wide enough.
    """
    closed, walked = closed.copy(), trace(graph, tour)
    # An edge that joins distant parts of the tour has rivals far away. Tried last, it mostly meets one nearby.
    apart = np.abs(np.diff(walked.ranks()[graph.ends[edges]])).ravel()
    edges = edges[np.argsort(np.minimum(apart, graph.size - apart), kind="stable")]
    places = np.stack(np.divmod(graph.spots, stride), axis=1) // 2
    tiles = np.stack(np.divmod(graph.gaps, stride), axis=1) // (2 * TILE_SIDE)
    for band in np.unique(tiles[edges, 0]).tolist():
        progress.report(f"taking out spare walls, in row {band * TILE_SIDE + 1}")
        own = edges[tiles[edges, 0] == band]
        closed[own] = False
        has_choice = np.zeros(graph.size, bool)
        has_choice[graph.ends[~closed & ~tour]] = True
        nodes = walked.order[has_choice[walked.order]]
        part = Windows(graph, tour, ~closed & ~graph.forced, walked, graph.squares).cut_out(nodes)
        corners = np.unique(tiles[own], axis=0) * TILE_SIDE
        groups = [part.numbers(own[tiles[own, 1] * TILE_SIDE == corner[1]]) for corner in corners]
        offsets = places[nodes] - corners[:, None]
        near = ((offsets >= -TILE_MARGIN) & (offsets < TILE_SIDE + TILE_MARGIN)).all(axis=2) | graph.is_hub[nodes]
        closed[own] = _needed_in_band(part.graph, part.inside(tour), groups, near)[part.numbers(own)]
    return closed


def _needed_in_band(graph: Graph, tour: Mask, groups: list[Ints], near: Mask) -> Mask:
    """For each tile, `groups` has its edges and `near` the nodes of its window."""
    untried = np.zeros_like(tour)
    for edges in groups:
        untried[edges] = True
    closed, pinned = untried.copy(), untried.copy()
    with _Steered(BACK_END) as sat:
        whole = Tours(graph, sat)
        for edges, inside in zip(groups, near, strict=True):
            # Far from the tour, a model has many subtours, and all of them are cut off at once.
            sat.steer(tour ^ inside[graph.ends[:, 0]])
            left = edges
            while True:
                closed[left] = True
                closed[left] = _needed_inside(graph, tour, inside, left, closed)
                rival = tour_with(whole, edges[~closed[edges]] + 1, np.flatnonzero(untried & closed), pinned)
                if rival is None:
                    break
                # The last edge that it takes should have stayed closed, so those after it are tried again.
                last = np.flatnonzero(rival[edges])[-1]
                closed[edges[last]], left = True, edges[last + 1 :]
                inside[graph.ends[rival != tour]] = True
            untried[edges], pinned[edges] = False, closed[edges]
            sat.add((-1 - edges[closed[edges], None]).tolist())
    return closed


def _needed_inside(graph: Graph, tour: Mask, inside: Mask, edges: Ints, closed: Mask) -> Mask:
    """The graph is a window itself, so its nodes are numbered along the tour."""
    present = ~closed
    present[edges] = True
    walked = Subtours(1, np.zeros(graph.size, np.int32), np.arange(graph.size))
    part = Windows(graph, tour, present & ~graph.forced, walked, graph.squares).cut_out(np.flatnonzero(inside))
    tried = part.numbers(edges)
    shut = np.zeros(len(part.graph.ends), bool)
    shut[tried] = True
    return needed(part.graph, tried[:, None].tolist(), shut)[tried]


def turned(lattice: Array, symmetry: str) -> Array:
    return lattice[::-1, ::-1] if symmetry == "rotate" else lattice[:, ::-1]


def images(graph: BoardGraph, symmetry: str | None) -> Ints:
    """For each edge, the passage that is its image, or else itself."""
    image = np.arange(len(graph.ends))
    if symmetry:
        passages = np.flatnonzero(graph.is_passage)
        opposite = turned(graph.edge_at, symmetry).flat[graph.gaps[passages]]
        image[passages[opposite >= 0]] = opposite[opposite >= 0]
    return image


def pairs(edges: Ints, image: Ints) -> list[list[int]]:
    """Each edge with its image, once."""
    return [sorted({edge, other}) for edge, other in np.column_stack((edges, image[edges])).tolist() if edge <= other]


def with_lone_route(solved: ArrayBoard, symmetry: str, random: RandomState) -> ArrayBoard | None:
    """The board with a route drawn that has no rival once all the pairs of walls stand that it leaves room for."""
    board = solved.with_drawn(False)
    graph = graph_of(board)
    image = images(graph, symmetry)
    tour: Mask | None
    try:
        if board.loop and np.array_equal(board.plan, turned(board.plan, symmetry)):
            tour = _symmetric_loop(graph, image, random)
        else:
            tour = _settled(graph, image, solved.drawn.flat[graph.gaps] | graph.forced)
    except GaveUp:
        if board.loop:
            raise InputError(NO_LOOP) from None
        return None
    return None if tour is None else board.with_drawn(graph.drawn(tour))


def _symmetric_loop(graph: BoardGraph, image: Ints, random: RandomState) -> Mask:
    """The image of a solution is one too, so a lone solution is its own image."""
    with Sat(BACK_END, CONFLICTS_FOR_A_SYMMETRIC_ROUTE) as sat:
        tours = Tours(graph, sat, random.randint(2**31))
        sat.add([[-edge - 1, other + 1] for edge, other in enumerate(image.tolist()) if edge != other])
        if (tour := tours.find(pinned=np.ones(len(image), bool))) is None:
            raise InputError(NO_LOOP)
    return tour


def _settled(graph: BoardGraph, image: Ints, tour: Mask) -> Mask | None:
    """Move on to a rival whenever that makes room for more walls. None if the last route still has a rival."""
    is_passage = graph.is_passage
    walled = np.zeros_like(tour)
    lone: Mask | None = None
    rival: Mask | None = tour
    with Sat(BACK_END, CONFLICTS_FOR_A_SYMMETRIC_ROUTE) as sat:
        tours = Tours(graph, sat)
        while rival is not None:
            room = is_passage & ~rival & ~rival[image] & ~walled
            lone = rival if room.any() or rival is tour else None
            walled |= room
            sat.add((-1 - np.flatnonzero(room)[:, None]).tolist())
            tours.exclude(rival)
            rival = tours.find(pinned=walled)
    return lone
