"""Labels are right if they cover just the water, neighbours agree, and no label is on two ponds."""

import numpy as np

from solver.core.arrays import Ints, Mask, first, name
from solver.errors import WrongAnswer
from solver.puzzles.ponds.terrain import Terrain

BAND = 200_000  # cells compared at a time, to stay in the processor's cache
NARROW = 16  # columns, below which numpy is faster down the columns


def check(terrain: Terrain, labels: Ints) -> None:
    _check_neighbours(terrain, labels)
    _check_that_labels_differ(terrain, labels)


def _check_neighbours(terrain: Terrain, labels: Ints) -> None:
    height, width = labels.shape
    rows = BAND // (width + 1) + 1
    for top in range(0, height, rows):
        band, water = labels[top : top + rows + 1], terrain.water[top : top + rows + 1]
        if width < NARROW:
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

    The runs of water along the rows are the nodes of a graph. If two runs touch, one of them begins beside the other.
    """
    stride = water.shape[1] + 1
    wet = np.pad(water, ((2, 1), (1, 0))).ravel()
    begins = wet.copy()
    begins[1:] &= ~wet[:-1]
    starts = np.flatnonzero(begins)
    run = np.cumsum(begins, dtype=np.int32)  # counted from 1; on land, the run before
    near = wet | np.roll(wet, 1) if diagonal else wet
    ones, others = [], []
    for beside in starts - stride, starts + stride:
        touching = np.flatnonzero(near.take(beside)).astype(np.int32)
        ones.append(touching)
        others.append(run.take(beside.take(touching)) - 1)
    rows, columns = np.divmod(starts[_roots(len(starts), np.concatenate(ones), np.concatenate(others))], stride)
    return rows - 2, columns - 1


def _roots(nodes: int, one: Ints, other: Ints) -> Ints:
    """One node of each component of a graph, by hooking and shortcutting, as in Shiloach and Vishkin's method."""
    roots: Ints = np.arange(nodes)
    while len(one):
        own = np.arange(len(roots), dtype=np.int32)
        parent = own.copy()
        np.minimum.at(parent, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(parent, above := parent.take(parent)):
            parent = above
        is_root = parent == own
        tree = (np.cumsum(is_root, dtype=np.int32) - 1).take(parent)
        one, other, roots = tree.take(one), tree.take(other), roots.compress(is_root)
        apart = one != other
        one, other = one.compress(apart), other.compress(apart)
    return roots
