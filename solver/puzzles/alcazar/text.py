"""Writes a board as text that reads back. It works on the arrays, as a board may have millions of cells."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.core.arrays import Array, Cell, Mask
from solver.core.puzzle import Style
from solver.core.spots import CELLS, CORNERS, EAST, LEVEL_GAPS, NORTH, SIDES, SOUTH, UPRIGHT_GAPS, WEST
from solver.puzzles.alcazar.board import DOOR, NOTHING, PASSAGE, WALL, ArrayBoard
from solver.reading.doors import BLOCK, PIECES

# Indexed like PIECES, by the walls that meet at a corner.
JOINTS = " ║═╚║║╔╠═╝═╩╗╣╦╬"
PATH_COLOUR, MARK_COLOUR, PLAIN = "\033[1;33m", "\033[1;31m", "\033[0m"


class Marks(NamedTuple):
    """What a drawing points at."""

    cells: Sequence[Cell] = ()
    gaps: Sequence[int] = ()  # by their flat index


UNMARKED = Marks()


def with_route(board: ArrayBoard, steps: Mask) -> ArrayBoard:
    """The board with some steps drawn on it, and through a door at each end that has one."""
    drawn = steps | (board.drawn & (board.plan == DOOR))
    lacking = 2 - board.around(drawn).astype(np.int8)
    lacking *= (lacking == 1) | (board.size == 1)
    return board.with_drawn(drawn | board.first_of((board.plan == DOOR) & ~drawn, lacking, (NORTH, SOUTH, WEST, EAST)))


def board_text(board: ArrayBoard, steps: Mask | None, style: Style, marks: Marks = UNMARKED) -> str:
    board = board if steps is None else with_route(board, steps)
    glyphs = _ascii(board) if style.ascii else _boxes(board)
    _mark(glyphs, marks, style)
    if style.ascii:
        glyphs = _widened(glyphs, board)
    lines = np.column_stack((glyphs, np.full(len(glyphs), ord("\n")))).astype("<u4")
    text = lines.tobytes().decode("utf-32-le")
    if style.ascii:
        text = "".join(line.rstrip() + "\n" for line in text.splitlines())
    if style.colour:
        text = re.sub(f"[*{PIECES[1:]}]+", rf"{PATH_COLOUR}\g<0>{PLAIN}", text)
        text = re.sub("[●×@?]", rf"{MARK_COLOUR}\g<0>{PLAIN}", text)
    return text


def _mark(glyphs: Array, marks: Marks, style: Style) -> None:
    glyphs.flat[np.array(marks.gaps, int)] = ord("?" if style.ascii else "×")
    if len(marks.cells):
        glyphs[CELLS][tuple(np.transpose(marks.cells))] = ord("@" if style.ascii else "●")


def _codes(characters: str) -> Array:
    return np.array([ord(character) for character in characters], np.uint16)


def _framed(board: ArrayBoard) -> Array:
    """The plan, with the frame closed also where blocked cells meet it."""
    plan = board.plan.copy()
    for edge in plan[0, 1::2], plan[-1, 1::2], plan[1::2, 0], plan[1::2, -1]:
        edge[edge == NOTHING] = WALL
    return plan


def _boxes(board: ArrayBoard) -> Array:
    plan, drawn = _framed(board), board.drawn
    glyphs = np.empty(plan.shape, np.uint16)
    for gaps, (wall, path) in (UPRIGHT_GAPS, "║─"), (LEVEL_GAPS, "═│"):
        kinds = plan[gaps] + 5 * (drawn[gaps] & (plan[gaps] == PASSAGE)).view(np.uint8)
        glyphs[gaps] = _codes(f"{BLOCK}  {wall}   {path}")[kinds]
    for side, door in zip(SIDES, "╩╠╦╣", strict=True):
        glyphs[side][(plan[side] == DOOR) & board.cells] = ord(door)

    sides = sum(drawn[side].view(np.uint8) << bit for bit, side in enumerate(SIDES))
    # Where the gaps show all that is drawn, only a whole piece is repeated in the cell.
    plain = (board.around(drawn) != 2) & (board.around(drawn & (plan != PASSAGE)) == 0)
    glyphs[CELLS] = np.where(board.cells, np.where(plain, ord("▒"), _codes(PIECES)[sides]), ord(BLOCK))

    solid = np.pad(plan >= WALL, 1).view(np.uint8)
    arms = solid[:-2:2, 1::2] + 2 * solid[1::2, 2::2] + 4 * solid[2::2, 1::2] + 8 * solid[1::2, :-2:2]
    glyphs[CORNERS] = _codes(JOINTS)[arms]
    glyphs[2:-1:2, 2:-1:2][(arms[1:-1, 1:-1] == 0) & ~board.cells[1:, 1:]] = ord(BLOCK)
    return glyphs


def _ascii(board: ArrayBoard) -> Array:
    plan = _framed(board)
    kinds = plan + 5 * board.drawn.view(np.uint8)
    glyphs = np.full(plan.shape, ord("+"), np.uint16)
    glyphs[UPRIGHT_GAPS] = _codes("X  |   *!*")[kinds[UPRIGHT_GAPS]]
    glyphs[LEVEL_GAPS] = _codes("X  -   *!*")[kinds[LEVEL_GAPS]]
    inner = np.s_[1:-1, 1:-1]
    beside_block = plan[inner] == DOOR
    glyphs[inner][beside_block] = np.where(board.drawn[inner][beside_block], ord("d"), ord("D"))
    glyphs[CELLS] = _codes("X.*")[board.cells.view(np.uint8) + (board.around(board.drawn) > 0)]
    return glyphs


def _widened(glyphs: Array, board: ArrayBoard) -> Array:
    """Three characters for a cell and for the gap above it, as `.az` has."""
    wide = np.full((len(glyphs), 2 * glyphs.shape[1] - 1), ord(" "), np.uint16)
    wide[:, ::2] = glyphs
    for flank, side in (wide[:, 1::4], WEST), (wide[:, 3::4], EAST):
        flank[::2][np.isin(glyphs[LEVEL_GAPS], _codes("-!"))] = ord("-")
        flank[1::2][board.drawn[side] & board.cells] = ord("*")
        flank[glyphs[:, 1::2] == ord("X")] = ord("X")
    return wide
