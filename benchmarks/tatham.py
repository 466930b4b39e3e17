"""Graded puzzles from Simon Tatham's generators (Debian's sgt-puzzles), as text that `solve` reads."""

import re
import shutil
import subprocess
import sys
from string import ascii_lowercase
from typing import NamedTuple


def _cells(code, symbols=None):
    """A letter stands for a run of empty cells: a for one, b for two, and so on."""
    cells = []
    for sign in code.replace("_", ""):
        cells += ["-"] * (ascii_lowercase.index(sign) + 1) if sign.islower() else [(symbols or {}).get(sign, sign)]
    return cells


def _rows(cells, width):
    return [" ".join(cells[start : start + width]) for start in range(0, len(cells), width)]


def _grid(symbols=None):
    return lambda code, side: _rows(_cells(code, symbols), side)


def _corners(code, side):
    return _rows(_cells(code), side + 1)


def _towers(code, side):
    outside, _, inside = code.partition(",")
    return _rows([clue or "-" for clue in outside.split("/")] + (_cells(inside) or ["-"] * side**2), side)


def _tents(code, side):
    """A letter stands for a run of empty cells and the tree after it, but z has none. The last tree is off the grid."""
    trees, *counts = code.split(",")
    runs = (["-"] * 25 if sign == "z" else ["-"] * ("_" + ascii_lowercase).index(sign) + ["x"] for sign in trees)
    return _rows(counts + [cell for run in runs for cell in run][: side**2], side)


def _unruly(code, side):
    """A letter stands for a run of empty cells and the given after it, whose colour is the letter's case."""
    cells = []
    for sign in code:
        cells += ["-"] * ascii_lowercase.index(sign.lower()) + ["1" if sign.islower() else "2"] * (sign not in "zZ")
    return _rows(cells[: side**2], side)


class Game(NamedTuple):
    name: str
    side: int
    parameters: str
    grades: str  # a letter for each, the easiest first
    rows: object  # turns its code into rows of text


GAMES = {
    "slitherlink": Game("loopy", 7, "7x7t0d", "enth", _grid()),
    "masyu": Game("pearl", 8, "8x8d", "et", _grid({"W": "w", "B": "b"})),
    "akari": Game("lightup", 7, "7x7b20s4d", "012", _grid({"B": "x"})),
    "sudoku": Game("solo", 9, "3x3d", "tbiae", _grid()),
    "slant": Game("slant", 8, "8x8d", "eh", _corners),
    "skyscrapers": Game("towers", 5, "5d", "ehxu", _towers),
    "tents": Game("tents", 8, "8x8d", "et", _tents),
    "binairo": Game("unruly", 8, "8x8d", "ten", _unruly),
}


def graded(kind, count, seed):
    """So many puzzles of each grade, each as its grade's number and its text."""
    game = GAMES[kind]
    if not (program := shutil.which(f"sgt-{game.name}") or shutil.which(f"sgt-{game.name}", path="/usr/games")):
        sys.exit("this suite needs Debian's sgt-puzzles")
    for rank, grade in enumerate(game.grades):
        command = [program, "--generate", str(count), f"{game.parameters}{grade}#{seed}{grade}"]
        for code in re.findall(r":(.*)", subprocess.run(command, capture_output=True, text=True, check=True).stdout):
            yield rank, "\n".join([f"{game.side} {game.side}", *game.rows(code, game.side)]) + "\n"
