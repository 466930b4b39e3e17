"""What no local change can find out: bottlenecks, and parity over a cut or over the faces."""

import numpy as np

from solver.core.arrays import Mask
from solver.core.imports import deferred_imports
from solver.tours.flow.cover import find_cover, refit
from solver.tours.flow.faces import can_balance, narrows
from solver.tours.flow.settle import Known, settle
from solver.tours.graph import Graph
from solver.tours.pieces import pieces_by
from solver.tours.plane import faces

with deferred_imports():
    from solver.tours.flow.large import changeable

PASSES = 4  # each builds on the bottlenecks that the last one found


class Refuted(Exception):
    """There is no tour. The argument says which step showed that."""


def first_cover(graph: Graph, seed: int) -> tuple[Mask, Mask]:
    """A cover, and the edges in which a tour may differ from it."""
    if (known := settle(graph)) is None:
        raise Refuted("by forced edges")
    used, crowded = find_cover(graph, seed, known)
    if crowded is not None:
        raise Refuted("by flow")
    return used, known.free


def fix(graph: Graph, used: Mask, free: Mask) -> None:
    """Take the edges out of `free` that are the same in every cover."""
    free &= changeable(graph, used, free)
    if pieces_by(graph, used | free).any():
        raise Refuted("by pieces")


def deduce(graph: Graph, used: Mask, free: Mask) -> None:
    """Put the edges of every bottleneck into the cover `used`, and take them out of `free`."""
    for _ in range(PASSES):
        if pieces_by(graph, used | free).any():
            raise Refuted("by pieces")
        if (drawing := faces(graph, used | free)) is None:
            return
        edges, sides = drawing
        if not can_balance(sides, ~free[edges]):
            raise Refuted("by faces")
        narrow = edges[(narrows(sides) != np.arange(len(edges))) & free[edges]]
        if not len(narrow):
            return
        certain = used & ~free
        certain[narrow], free[narrow] = True, False
        known = settle(graph, Known(certain, free))
        if known is None or refit(graph, used, known) is not None:
            raise Refuted("by bottlenecks")
        free &= known.free
