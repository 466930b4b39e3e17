"""A graph that is drawn on squared paper, and the faces into which its edges cut the paper."""

from dataclasses import dataclass

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.tours.graph import Graph
from solver.tours.pieces import pieces

NONE = -1
TURNS = 3, 0, 1  # left, straight on and right, in quarter turns: the last that is open is taken


@dataclass(frozen=True, kw_only=True)
class PlaneGraph(Graph):
    """The hubs count as one node, which lies in a face of the rest."""

    def headings(self) -> Ints:
        """The way that each edge leads from its first node to its second, in quarter turns from north."""
        raise NotImplementedError


def faces(graph: Graph, possible: Mask) -> tuple[Ints, Ints] | None:
    """The possible edges but one between hubs, and the two faces beside each. None if edges may cross."""
    if not isinstance(graph, PlaneGraph):
        return None
    edges = np.flatnonzero(possible & ~graph.is_hub[graph.ends].all(axis=1))
    # Each edge is two arcs, one each way. Turning right at every node leads round a face.
    tail, forth = graph.ends.take(edges, axis=0).ravel(), graph.headings()[edges]
    heading = np.column_stack((forth, (forth + 2) % 4)).ravel()
    arcs = np.arange(len(tail), dtype=np.int32)
    head = tail[arcs ^ 1]
    leaving = np.full((graph.size, 4), NONE, np.int32)
    leaving[tail, heading] = arcs
    following = arcs ^ 1
    for turn in TURNS:
        onward = leaving[head, (heading + turn) % 4]
        following = np.where(onward == NONE, following, onward)
    to_hub = np.flatnonzero(graph.is_hub[head])
    following[to_hub] = to_hub
    face = pieces(len(arcs), arcs, following)
    # The hubs lie in one face if the faces at their edges make a single ring.
    ring = pieces(len(arcs), face[to_hub], face[to_hub ^ 1])[face[to_hub]]
    return (edges, face.reshape(-1, 2)) if (ring == ring[:1]).all() else None
