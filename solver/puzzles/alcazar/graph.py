"""The board as a bipartite graph whose tours (Hamiltonian cycles) are its solutions, one for one.

A route alternates between dark and light cells, so the two counts fix the colours of its ends. Up to two
*hub* nodes stand for the outside and close the route into a tour. With one cell more of one colour, a
single hub meets the doors of that colour. With equal counts, each colour's doors meet a hub of their own,
and a forced edge joins the hubs.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.core.spots import CELLS, SIDES
from solver.puzzles.alcazar.board import DOOR, PASSAGE, ArrayBoard
from solver.tours.engines import TourEngines
from solver.tours.graph import PlaneGraph, Reduction

NOWHERE = -1


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BoardGraph(PlaneGraph):
    """Its nodes are the cells in reading order, and then the hubs."""

    gaps: Ints  # each edge's spot on the board, or NOWHERE
    spots: Ints  # each node's spot on the board, or NOWHERE for a hub
    edge_at: Ints  # for each spot of the lattice, the edge that passes through it, or NOWHERE

    @property
    def is_passage(self) -> Mask:
        """Which edges join two cells. They come before the edges of the hubs."""
        return np.arange(len(self.gaps)) <= int(self.edge_at.max())

    def drawn(self, edges: Mask) -> Mask:
        """The gaps of the lattice that some edges go through, doors too."""
        gaps = np.zeros(self.edge_at.shape, bool)
        gaps.flat[self.gaps[edges & (self.gaps != NOWHERE)]] = True
        return gaps

    def headings(self) -> Ints:
        first, second = self.spots[self.ends].T
        way = np.where(first == NOWHERE, second - self.gaps, self.gaps - first)
        return np.select([way < -1, way == 1, way > 1], [0, 1, 2], 3).astype(np.int8)


def graph_of(board: ArrayBoard) -> BoardGraph:
    stride = board.plan.shape[1]
    lattice = np.arange(board.plan.size, dtype=np.int32).reshape(board.plan.shape)
    spots = lattice[CELLS][board.cells]
    dark = board.dark[board.cells]
    node_at = np.empty(board.plan.size, np.int32)
    node_at[spots] = np.arange(board.size)

    gaps = np.flatnonzero(board.plan == PASSAGE).astype(np.int32)
    reach = np.where(gaps // stride % 2, 1, stride)
    before, after = node_at[gaps - reach], node_at[gaps + reach]
    ends = np.where(dark[before], (before, after), (after, before)).T

    surplus = board.surplus
    hub_colours = [] if board.loop else [surplus > 0] if surplus else [True, False]
    hopeless = abs(surplus) > (0 if board.loop else 1) or bool(board.misdrawn.any())
    outer = _hub_edges(board, lattice, node_at, dark, hub_colours)
    door_drawn = board.drawn.flat[outer[:, 2]] | (outer[:, 2] == NOWHERE)
    if not board.loop:
        hopeless |= int(door_drawn.sum()) - (len(hub_colours) - 1) < int(board.given_ends.sum())

    edge_at = np.full(board.plan.shape, NOWHERE, np.int32)
    edge_at.flat[gaps] = np.arange(len(gaps))
    across, down = edge_at[1::2, 2:-1:2], edge_at[2:-1:2, 1::2]
    sides = across[:-1], across[1:], down[:, :-1], down[:, 1:]
    whole = np.minimum.reduce(sides) != NOWHERE
    return BoardGraph(
        size=board.size + len(hub_colours),
        ends=np.ascontiguousarray(np.concatenate((ends, outer[:, :2]))),
        forced=np.concatenate((board.drawn.ravel()[gaps], door_drawn)),
        squares=np.stack([side[whole] for side in sides], axis=1),
        gaps=np.concatenate((gaps, outer[:, 2])),
        spots=np.concatenate((spots, np.full(len(hub_colours), NOWHERE, np.int32))),
        edge_at=edge_at,
        hubs=len(hub_colours),
        bipartite=True,
        hopeless=hopeless,
    )


def _hub_edges(board: ArrayBoard, lattice: Ints, node_at: Ints, dark: Mask, hub_colours: list[bool]) -> Ints:
    """Joins each hub to the door cells of one colour. Each edge is a row: its dark node, light node and gap."""
    doors: dict[int, list[int]] = {}
    for side in SIDES:
        here = (board.plan[side] == DOOR) & board.cells
        for node, gap in zip(node_at[lattice[CELLS][here]].tolist(), lattice[side][here].tolist(), strict=True):
            doors.setdefault(node, []).append(gap)
    # Which of a cell's doors the route takes makes no difference, so one stands for all: a drawn one, if any.
    rows = [
        (node, hub, gap) if colour else (hub, node, gap)
        for hub, colour in enumerate(hub_colours, board.size)
        for node, gaps in doors.items()
        if dark[node] == colour
        for gap in sorted(gaps, key=lambda gap: not board.drawn.flat[gap])[: board.ends_in_a_cell]
    ]
    if len(hub_colours) == 2:
        rows.append((board.size + 1, board.size, NOWHERE))
    return np.array(rows, np.int32).reshape(-1, 3)


def steps_of(board: ArrayBoard, graph: BoardGraph, used: Mask) -> Mask:
    """The passages of the board that some edges of its graph go through."""
    steps: Mask = graph.drawn(used) & (board.plan == PASSAGE)
    return steps


def reduced(board: ArrayBoard) -> Reduction:
    graph = graph_of(board)
    return Reduction(graph, partial(steps_of, board, graph), _legend(board, graph), lambda: [_by_columns(board, graph)])


def _by_columns(board: ArrayBoard, graph: BoardGraph) -> Ints:
    """The nodes column by column, and then the hubs: the order for a board that is wider than it is tall."""
    columns = np.nonzero(board.cells)[1]
    return np.concatenate((np.argsort(columns, kind="stable"), np.arange(board.size, graph.size)))


def _legend(board: ArrayBoard, graph: BoardGraph) -> Iterator[str]:
    yield "The variables that make up the route. Cells are (row,column), from 0; other variables are auxiliary."
    for variable, gap in enumerate(graph.gaps.tolist(), 1):
        if gap != NOWHERE:
            cells = ",".join(f"({row},{column})" for row, column in board.cells_at(gap))
            yield f"{variable} {'end' if board.plan.flat[gap] == DOOR else 'step'}({cells})"


ENGINES = TourEngines(reduced)
