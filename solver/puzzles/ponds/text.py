"""Draws ponds as a map of labels, with the sizes below it."""

import re
from string import ascii_letters

import numpy as np

from solver.core.arrays import Array, Ints
from solver.core.puzzle import Style
from solver.puzzles.ponds import survey
from solver.puzzles.ponds.terrain import Terrain

COLOURS = 36, 33, 35, 32, 34, 31, 96, 93, 95, 92, 94, 91


def ponds_text(terrain: Terrain, labels: Ints | None, style: Style) -> str:
    if labels is None:
        return "".join(" ".join(map(str, row)) + "\n" for row in terrain.heights.tolist())
    if not labels.size:
        return "\n"
    grid = _names(int(labels.max())).take(labels, axis=0)
    grid[:, -1, -1] = ord("\n")
    text = grid.tobytes().decode()
    if style.colour:
        text = re.sub("[a-zA-Z]+", _coloured, text)
    return text + sizes_line(terrain, labels)


def sizes_line(terrain: Terrain, labels: Ints) -> str:
    sizes, counts = np.unique(survey.sizes(labels), return_counts=True)
    return "".join(f"{size} " * count for size, count in zip(sizes.tolist(), counts.tolist(), strict=True))[:-1] + "\n"


def _names(ponds: int) -> Array:
    """A row of bytes for land and for each pond: as many letters as it takes to name them all, and a space."""
    base, letters = len(ascii_letters), 1
    while base**letters < ponds:
        letters += 1
    names = np.full((ponds + 1, letters + 1), ord(" "), np.uint8)
    names[0, :-1] = ord(".")
    digits = np.arange(ponds)[:, None] // base ** np.arange(letters)[::-1] % base
    names[1:, :-1] = np.frombuffer(ascii_letters.encode(), np.uint8)[digits]
    return names


def _coloured(name: re.Match[str]) -> str:
    return f"\033[1;{COLOURS[sum(map(ascii_letters.index, name[0])) % len(COLOURS)]}m{name[0]}\033[0m"
