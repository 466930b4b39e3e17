"""Labels are right if they cover just the water, neighbours agree, and no label is on two ponds."""

import numpy as np

from solver.core.arrays import Ints, Mask, first, name
from solver.errors import WrongAnswer
from solver.puzzles.ponds.terrain import Terrain

CELLS_IN_A_BAND = 200_000  # so many are compared at a time, which fits the processor's cache
FEWEST_COLUMNS_BY_ROWS = 16  # on a narrower terrain, numpy is faster down the columns


def check(terrain: Terrain, labels: Ints) -> None:
    _check_neighbours(terrain, labels)
    _check_that_labels_differ(terrain, labels)


def _check_neighbours(terrain: Terrain, labels: Ints) -> None:
    height, width = labels.shape
    rows = CELLS_IN_A_BAND // (width + 1) + 1
    for top in range(0, height, rows):
        band, water = labels[top : top + rows + 1], terrain.water[top : top + rows + 1]
        if width < FEWEST_COLUMNS_BY_ROWS:
            band, water = np.asfortranarray(band), np.asfortranarray(water)
        if (wrong := (band > 0) != water).any():
            row, column = first(wrong)
            state = "water, but in no pond" if water[row, column] else "land, but in a pond"
            raise WrongAnswer(f"{name((top + row, column))} is {state}")
        for down, right in _moves(terrain):
            here = np.s_[: len(band) - down, max(-right, 0) : width - max(right, 0)]
            there = np.s_[down:, max(right, 0) : width + min(right, 0)]
            if (split := (band[here] != band[there]) & water[here] & water[there]).any():
                row, column = first(split)
                one = top + row, column + max(-right, 0)
                raise WrongAnswer(
                    f"{name(one)} and {name((one[0] + down, one[1] + right))} touch, but are in different ponds"
                )


def _moves(terrain: Terrain) -> list[tuple[int, int]]:
    return [(0, 1), (1, 0), (1, 1), (1, -1)] if terrain.diagonal else [(0, 1), (1, 0)]


def _check_that_labels_differ(terrain: Terrain, labels: Ints) -> None:
    rows, columns = _leaders(terrain.water, terrain.diagonal)
    names = labels[rows, columns]
    if (times := np.bincount(names)).max(initial=0) > 1:
        one, other = ((int(rows[pond]), int(columns[pond])) for pond in np.flatnonzero(names == times.argmax())[:2])
        raise WrongAnswer(f"{name(one)} and {name(other)} are in one pond, but no water joins them")


def _leaders(water: Mask, diagonal: bool) -> tuple[Ints, Ints]:
    """The rows and columns of one cell of each pond. This looks at no label, and shares no code with any engine.

    Each band of rows has its pieces of ponds. Two bands share a row, in which their pieces meet.
    """
    rows, width = CELLS_IN_A_BAND // (water.shape[1] + 1) + 1, water.shape[1]
    leaders, upper, lower, pieces = [], [], [], 0
    for top in range(0, max(len(water) - 1, 1), rows):
        band = water[top : top + rows + 1]
        starts, piece = _runs(band, diagonal)
        leaders.append(_one_of_each(piece, starts) + top * width)
        upper.append(pieces + piece[: np.searchsorted(starts, width)])
        lower.append(pieces + piece[np.searchsorted(starts, band.size - width) :])
        pieces += len(leaders[-1])
    nothing = [np.empty(0, np.intp)]
    pond = _components(pieces, np.concatenate(nothing + lower[:-1]), np.concatenate(nothing + upper[1:]))
    return np.divmod(_one_of_each(pond, np.concatenate(leaders)), max(width, 1))


def _runs(water: Mask, diagonal: bool) -> tuple[Ints, Ints]:
    """The first cell of each run of water along a row, and its component.

    The runs are the nodes of a graph. If two runs touch, one of them begins beside the other.
    """
    stride = water.shape[1] + 1
    wet = np.pad(water, ((2, 1), (1, 0))).ravel()
    begins = wet.copy()
    begins[1:] &= ~wet[:-1]
    starts = np.flatnonzero(begins)
    run = np.cumsum(begins) - 1  # a cell of land gets the number of the run before it
    near = wet | np.roll(wet, 1) if diagonal else wet
    ones, others = [], []
    for beside in starts - stride, starts + stride:
        touching = np.flatnonzero(near.take(beside))
        ones.append(touching)
        others.append(run.take(beside.take(touching)))
    cells = starts - starts // stride - 2 * stride + 1  # as they lie without the padding
    return cells, _components(len(starts), np.concatenate(ones), np.concatenate(others))


def _components(nodes: int, one: Ints, other: Ints) -> Ints:
    """Numbers the components of a graph from 0, by Shiloach and Vishkin's hooking and shortcutting."""
    own = np.arange(nodes)
    if not len(one):
        return own
    parent = own.copy()
    np.minimum.at(parent, np.maximum(one, other), np.minimum(one, other))
    while not np.array_equal(parent, above := parent.take(parent)):
        parent = above
    roots = np.flatnonzero(parent == own)
    own[roots] = np.arange(len(roots))
    tree = own.take(parent)
    one, other = tree.take(one), tree.take(other)
    apart = one != other
    return _components(len(roots), one.compress(apart), other.compress(apart)).take(tree)


def _one_of_each(component: Ints, cells: Ints) -> Ints:
    chosen = np.empty(component.max(initial=-1) + 1, cells.dtype)
    chosen[component] = cells
    return chosen
