"""Reads boards: box drawings, `.az` files, Simple Loop grids and puzz.link addresses and files."""

import re
from collections.abc import Callable
from dataclasses import replace

from solver.core.arrays import Mask
from solver.core.source import Source
from solver.errors import InputError
from solver.puzzles.alcazar.board import DOOR, WALL, ArrayBoard
from solver.puzzles.alcazar.formats import az, box, simple_loop
from solver.puzzles.alcazar.formats.glyphs import MAX_CELLS
from solver.settings import Options

__all__ = ["MAX_CELLS", "parse", "read_drawing", "recognises"]

PUZZ_LINK = re.compile(r"/\d+/\d|pzprv3", re.IGNORECASE)
GLANCE = 20_000  # characters


def _reader(source: Source) -> Callable[[Source], ArrayBoard] | None:
    readers = [(box.recognises, box.read), (az.recognises, az.read), (simple_loop.is_grid, simple_loop.read_grid)]
    if PUZZ_LINK.search(source.text, 0, GLANCE):
        from solver.puzzles.alcazar.formats import pzpr  # with all the codecs

        readers[:0] = (pzpr.is_file, pzpr.read_file), (pzpr.is_address, pzpr.read_address)
    return next((read for fits, read in readers if source.is_text and fits(source)), None)


def recognises(source: Source, options: Options) -> bool:
    return not source.is_marked_with(options.water) and _reader(source) is not None


def parse(source: Source, options: Options) -> ArrayBoard:
    read = _reader(source)
    if read is None and simple_loop.has_size_line(source):
        read = simple_loop.read_grid
    if read is None:
        raise InputError("expected a board drawn with ║ and ═ or with +---+ and |, or a loop grid", line=1, column=1)
    board = read(source)
    if not board.size:
        raise source.lines[0].error("the board has no cell to visit")
    source.report(board.cells.shape, "cells of a board")
    return board


def adjust(board: ArrayBoard, options: Options) -> ArrayBoard:
    if options.puzzle == "loop":
        return replace(board.with_gaps(board.plan == DOOR, WALL), loop=True)
    return replace(board, loop=False) if options.puzzle == "alcazar" else board


def read_drawing(board: ArrayBoard, text: str) -> Mask:
    """The path that another program drew on the same board."""
    drawn = parse(Source("", text), Options()).drawn
    if drawn.shape != board.drawn.shape:
        raise InputError("the drawing is of another board")
    return drawn
