"""What a second solution teaches: a swap that makes another tour of every tour with certain edges."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.puzzles.alcazar.board import PASSAGE, ArrayBoard
from solver.puzzles.alcazar.graph import NOWHERE, BoardGraph
from solver.tours.loops import trace

Link = tuple[int, int]
MOST_MOVED = 14  # edges in a swap that is worth learning at every place on the board


class Swap(NamedTuple):
    """A tour with the edges `kept` and `old`, and none of `new`, stays a tour if it trades `old` for `new`."""

    kept: list[int]
    old: list[int]
    new: list[int]


def swaps(graph: BoardGraph, tour: Mask, rival: Mask) -> list[Swap]:
    """Swaps that apply to a tour. The rival may differ from it in several places, of which one or two suffice."""
    order = trace(graph, tour).order.tolist()
    differing = np.flatnonzero(tour != rival).tolist()
    places = _places(graph, differing)
    for choices in places, [one + other for one, other in combinations(places, 2)], [differing]:
        if found := [swap for edges in choices if (swap := _swap(graph, tour, order, edges))]:
            return found
    raise AssertionError("the rival is no tour")


def _places(graph: BoardGraph, edges: list[int]) -> list[list[int]]:
    """The edges in groups that share no node."""
    groups: list[tuple[set[int], list[int]]] = []
    for edge, ends in zip(edges, graph.ends[edges].tolist(), strict=True):
        nodes, members = set(ends), [edge]
        for group in [group for group in groups if not group[0].isdisjoint(ends)]:
            groups.remove(group)
            nodes |= group[0]
            members += group[1]
        groups.append((nodes, members))
    return [members for _, members in groups]


def _swap(graph: BoardGraph, tour: Mask, order: list[int], edges: list[int]) -> Swap | None:
    """The swap of some edges, with as little of the tour kept as it needs; None if it would break the tour up."""
    old, new = [edge for edge in edges if tour[edge]], [edge for edge in edges if not tour[edge]]
    before, after = graph.ends[old].tolist(), graph.ends[new].tolist()
    place = {node: index for index, node in enumerate(order)}
    cuts = sorted(place[a] if order[place[b] - 1] == a else place[b] for a, b in before)
    twice = order + order
    stretches = [twice[start + 1 : end + 1] for start, end in zip(cuts, [*cuts[1:], cuts[0] + len(order)], strict=True)]
    _, *kept = sorted((stretch for stretch in stretches if len(stretch) > 1), key=len, reverse=True) or [[]]

    def alike(stretches: list[list[int]]) -> bool:
        links = [(stretch[0], stretch[-1]) for stretch in stretches]
        return _pairing([*links, *before]) == _pairing([*links, *after])

    if not alike(kept):
        return None
    for stretch in list(kept):
        if alike(others := [other for other in kept if other is not stretch]):
            kept = others
    inner = np.zeros(graph.size, bool)
    inner[[node for stretch in kept for node in stretch]] = True
    along = tour & inner[graph.ends].all(axis=1)
    along[old] = False
    return Swap(np.flatnonzero(along).tolist(), old, new)


def _pairing(links: Iterable[Link]) -> dict[int, int] | None:
    """Which ends are joined by the paths that some links form; None if they close a loop."""
    far: dict[int, int] = {}
    for a, b in links:
        tip, other_tip = far.pop(a, a), far.pop(b, b)
        if tip == b:
            return None
        far[tip], far[other_tip] = other_tip, tip
    return far


def copies(board: ArrayBoard, graph: BoardGraph, swap: Swap) -> Iterator[Swap]:
    """The swap and its reverse. A small one also comes turned and moved to wherever it fits on the board."""
    gaps = graph.gaps[[*swap.kept, *swap.old, *swap.new]]
    movable = len(gaps) <= MOST_MOVED and (board.plan.flat[gaps] == PASSAGE).all()
    first, second = len(swap.kept), len(swap.kept) + len(swap.old)
    for edges in _moved(board, graph, gaps) if movable else [[*swap.kept, *swap.old, *swap.new]]:
        yield Swap(edges[:first], edges[first:second], edges[second:])
        yield Swap(edges[:first], edges[second:], edges[first:second])


def _moved(board: ArrayBoard, graph: BoardGraph, gaps: Ints) -> Iterator[list[int]]:
    height, width = board.plan.shape
    passages = np.flatnonzero(board.plan.flat[graph.gaps] == PASSAGE)
    edge_at = np.full((height, width), NOWHERE)
    edge_at.flat[graph.gaps[passages]] = passages
    rows, columns = np.divmod(gaps, width)
    for ys, xs in (rows, columns), (columns, rows):
        for y, x in (ys, xs), (-ys, xs), (ys, -xs), (-ys, -xs):
            y, x = y - y.min() // 2 * 2, x - x.min() // 2 * 2  # an even shift keeps gaps on gaps
            down, right = np.arange(0, height - y.max(), 2), np.arange(0, width - x.max(), 2)
            found = edge_at[down[:, None, None] + y, right[:, None] + x].reshape(-1, len(gaps))
            yield from found[(found != NOWHERE).all(axis=1)].tolist()
