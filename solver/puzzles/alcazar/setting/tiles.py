"""`rivals.needed` for a large board, where each question about the whole of it would take too long.

The board is done in bands, and each band in tiles. A tile's walls are tried with the tour fixed outside a window
round it. Then one question about all that could still change shows whether the window was wide enough.
"""

import numpy as np

from solver.core import progress
from solver.core.arrays import Ints, Mask
from solver.engines.sat_solver import Sat
from solver.puzzles.alcazar.graph import BoardGraph
from solver.puzzles.alcazar.setting.rivals import BACK_END, needed, tour_with
from solver.puzzles.alcazar.setting.window import window
from solver.tours.cuts import Tours
from solver.tours.graph import Graph
from solver.tours.loops import trace

TILE, MARGIN = 18, 6  # in cells


class _Steered(Sat):
    """Keeps the first guesses that it is steered to, where `Tours` would have it stay near its latest model."""

    steer = Sat.prefer

    def prefer(self, values: Mask) -> None:
        pass


def needed_by_tiles(graph: BoardGraph, stride: int, tour: Mask, edges: Ints, closed: Mask) -> Mask:
    """Those of the closed edges that stay so when `edges` are tried. `stride` is the width of the lattice."""
    closed, order = closed.copy(), trace(graph, tour).order
    # An edge that joins distant parts of the tour has rivals far away. Tried last, it mostly meets one nearby.
    apart = np.abs(np.diff(np.argsort(order)[graph.ends[edges]])).ravel()
    edges = edges[np.argsort(np.minimum(apart, graph.size - apart), kind="stable")]
    places = np.stack(np.divmod(graph.spots, stride), axis=1) // 2
    tiles = np.stack(np.divmod(graph.gaps, stride), axis=1) // (2 * TILE)
    for band in np.unique(tiles[edges, 0]).tolist():
        progress.report(f"taking out spare walls, in row {band * TILE + 1}")
        own = edges[tiles[edges, 0] == band]
        closed[own] = False
        has_choice = np.zeros(graph.size, bool)
        has_choice[graph.ends[~closed & ~tour]] = True
        part = window(graph, order, has_choice, ~closed)
        corners = np.unique(tiles[own], axis=0) * TILE
        groups = [part.numbers(own[tiles[own, 1] * TILE == corner[1]]) for corner in corners]
        offsets = places[part.nodes] - corners[:, None]
        near = ((offsets >= -MARGIN) & (offsets < TILE + MARGIN)).all(axis=2) | graph.is_hub[part.nodes]
        closed[own] = _needed_in_band(part.graph, part.on_tour(tour), groups, near)[part.numbers(own)]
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
            # Far from the tour, a model has many stray loops, and all of them are cut off at once.
            sat.steer(tour ^ inside[graph.ends[:, 0]])
            left = edges
            while True:
                closed[left] = True
                closed[left] = _needed_inside(graph, inside, left, closed)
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


def _needed_inside(graph: Graph, inside: Mask, edges: Ints, closed: Mask) -> Mask:
    """The graph is a window itself, so its nodes are numbered along the tour."""
    present = ~closed
    present[edges] = True
    part = window(graph, np.arange(graph.size), inside, present)
    tried = part.numbers(edges)
    shut = np.zeros(len(part.graph.ends), bool)
    shut[tried] = True
    return needed(part.graph, tried[:, None].tolist(), shut)[tried]
