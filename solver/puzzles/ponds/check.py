"""Labels are right if they cover just the water, neighbours agree, and no label is on two ponds."""

import numpy as np

from solver.core.arrays import Ints, first, name
from solver.errors import WrongAnswer
from solver.puzzles.ponds.terrain import Terrain

BAND = 200_000  # cells compared at a time, to stay in the processor's cache
NARROW = 16  # columns, below which numpy is faster down the columns


def check(terrain: Terrain, labels: Ints) -> None:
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


def audit(terrain: Terrain, labels: Ints) -> None:
    """Flood each pond in turn: no label may turn up twice."""
    stride = labels.shape[1] + 2
    steps = [sign * (down * stride + right) for down, right in _moves(terrain) for sign in (1, -1)]
    dry = bytearray(np.pad(~terrain.water, 1, constant_values=True).tobytes())
    flooded: dict[int, tuple[int, int]] = {}
    start = dry.find(0)
    while start >= 0:
        cell = start // stride - 1, start % stride - 1
        if (other := flooded.setdefault(labels.item(cell), cell)) != cell:
            raise WrongAnswer(f"{name(other)} and {name(cell)} are in one pond, but no water joins them")
        dry[start], wave = 1, [start]
        while wave:
            spot = wave.pop()
            for step in steps:
                if not dry[spot + step]:
                    dry[spot + step] = 1
                    wave.append(spot + step)
        start = dry.find(0, start)
