"""Walls in pairs, each the other's image. A pair can stand only where the route takes neither gap."""

import numpy as np
from numpy.random import RandomState

from solver.core.arrays import Array, Ints, Mask
from solver.engines.sat_solver import Sat
from solver.errors import GaveUp, InputError
from solver.puzzles.alcazar.board import PASSAGE, ArrayBoard
from solver.puzzles.alcazar.graph import BoardGraph, graph_of
from solver.puzzles.alcazar.setting.rivals import BACK_END
from solver.tours.cuts import Tours

BUDGET = 100_000  # conflicts
NO_LOOP = (
    "on symmetric walls a lone loop is symmetric itself, and none was found for this size; try an even width and height"
)


def turned(lattice: Array, symmetry: str) -> Array:
    return lattice[::-1, ::-1] if symmetry == "rotate" else lattice[:, ::-1]


def images(board: ArrayBoard, graph: BoardGraph, symmetry: str | None) -> Ints:
    """For each edge, the passage that is its image, or else itself."""
    image = np.arange(len(graph.ends))
    if symmetry:
        passages = np.flatnonzero(board.plan.flat[graph.gaps] == PASSAGE)
        edge_at = np.full(board.plan.shape, -1)
        edge_at.flat[graph.gaps[passages]] = passages
        opposite = turned(edge_at, symmetry).flat[graph.gaps[passages]]
        image[passages[opposite >= 0]] = opposite[opposite >= 0]
    return image


def pairs(edges: Ints, image: Ints) -> list[list[int]]:
    """Each edge with its image, once."""
    return [sorted({edge, other}) for edge, other in np.column_stack((edges, image[edges])).tolist() if edge <= other]


def with_lone_route(solved: ArrayBoard, symmetry: str, random: RandomState) -> ArrayBoard | None:
    """The board with a route drawn that has no rival once all the pairs of walls stand that it leaves room for."""
    board = solved.with_drawn(False)
    graph = graph_of(board)
    image = images(board, graph, symmetry)
    tour: Mask | None
    try:
        if board.loop and np.array_equal(board.plan, turned(board.plan, symmetry)):
            tour = _symmetric_loop(graph, image, random)
        else:
            tour = _settled(board, graph, image, solved.drawn.flat[graph.gaps] | graph.forced)
    except GaveUp:
        if board.loop:
            raise InputError(NO_LOOP) from None
        return None
    return None if tour is None else board.with_drawn(board.mask(graph.gaps[tour & (graph.gaps >= 0)]))


def _symmetric_loop(graph: BoardGraph, image: Ints, random: RandomState) -> Mask:
    """The image of a solution is one too, so a lone solution is its own image."""
    with Sat(BACK_END, BUDGET) as sat:
        tours = Tours(graph, sat)
        sat.add([[-edge - 1, other + 1] for edge, other in enumerate(image.tolist()) if edge != other])
        sat.vary(random.randint(2**31), len(image))
        if (tour := tours.find(pinned=np.ones(len(image), bool))) is None:
            raise InputError(NO_LOOP)
    return tour


def _settled(board: ArrayBoard, graph: BoardGraph, image: Ints, tour: Mask) -> Mask | None:
    """Move on to a rival whenever that makes room for more walls. None if the last route still has a rival."""
    is_passage = board.plan.flat[graph.gaps] == PASSAGE
    walled = np.zeros_like(tour)
    lone: Mask | None = None
    rival: Mask | None = tour
    with Sat(BACK_END, BUDGET) as sat:
        tours = Tours(graph, sat)
        while rival is not None:
            room = is_passage & ~rival & ~rival[image] & ~walled
            lone = rival if room.any() or rival is tour else None
            walled |= room
            sat.add((-1 - np.flatnonzero(room)[:, None]).tolist())
            tours.exclude(rival)
            rival = tours.find(pinned=walled)
    return lone
