"""Walls in a route, and then takes out every wall that it can do without."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from solver.puzzles.alcazar.board import DOOR, WALL, ArrayBoard
from solver.puzzles.alcazar.graph import NOWHERE, graph_of
from solver.puzzles.alcazar.setting.rivals import needed
from solver.puzzles.alcazar.setting.symmetry import images, pairs
from solver.puzzles.alcazar.setting.tiles import needed_by_tiles

MOST_AT_ONCE = 2500  # cells; a larger board is thinned tile by tile


def thinned(room: ArrayBoard, solved: ArrayBoard, symmetry: str | None, random: RandomState) -> ArrayBoard:
    """The room with one route left: its passages, and the doors that `solved` lacks, are walled up as needed."""
    # Of a cell's doors, the graph then has the one that the route takes.
    graph = graph_of(room.with_drawn(solved.drawn & (room.plan == DOOR)))
    graph = replace(graph, forced=graph.gaps == NOWHERE)
    image = images(room, graph, symmetry)
    tour = solved.drawn.flat[graph.gaps] | graph.forced
    is_door = room.plan.flat[graph.gaps] == DOOR
    is_decoy = (room.plan != solved.plan).flat[graph.gaps]
    closed = ~tour & ~tour[image] & (is_decoy | ~is_door)
    order = random.permutation(np.flatnonzero(closed))
    doors, passages = order[is_door[order]], order[~is_door[order]]
    if room.size <= MOST_AT_ONCE:
        closed = needed(graph, pairs(doors, image) + pairs(passages, image), closed)
    else:
        closed = needed(graph, pairs(doors, image), closed)
        closed = needed_by_tiles(graph, room.plan.shape[1], tour, passages, closed)
    return room.with_gaps(graph.gaps[closed].tolist(), WALL)
