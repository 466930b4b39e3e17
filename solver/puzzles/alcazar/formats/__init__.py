"""Reads boards: box drawings, `.az` files, Simple Loop grids and puzz.link addresses and files."""

import re
from collections.abc import Callable
from dataclasses import replace

from solver.core.arrays import Mask
from solver.core.source import WORD, Source
from solver.errors import InputError
from solver.puzzles.alcazar.board import DOOR, WALL, ArrayBoard
from solver.reading.doors import MAX_CELLS, WalledBoard, is_az, is_box, read_az, read_box, require_size
from solver.reading.page import Page, numbers_in
from solver.settings import Options

__all__ = ["MAX_CELLS", "parse", "read_drawing", "recognises"]

PUZZ_LINK = re.compile(r"/\d+/\d|pzprv3", re.IGNORECASE)
CHARACTERS_SEARCHED = 20_000  # an address is looked for only at the start of a file
LOOP_CELLS, LOOP_BLOCKS = "-.", "xX#*"


def _reader(source: Source) -> Callable[[Source], ArrayBoard] | None:
    readers = [(is_box, _read_box), (is_az, _read_az), (_is_loop, _read_loop)]
    if PUZZ_LINK.search(source.text, 0, CHARACTERS_SEARCHED):
        from solver.puzzles.alcazar.formats import pzpr  # with all the codecs

        readers[:0] = (pzpr.is_file, pzpr.read_file), (pzpr.is_address, pzpr.read_address)
    return next((read for fits, read in readers if source.is_text and fits(source)), None)


def recognises(source: Source, options: Options) -> bool:
    return not source.is_marked_with(options.water) and _reader(source) is not None


def parse(source: Source, options: Options) -> ArrayBoard:
    read = _reader(source) or (_read_loop if _below_the_size(source) else None)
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


def _read_box(source: Source) -> ArrayBoard:
    return _as_arrays(read_box(source))


def _read_az(source: Source) -> ArrayBoard:
    return _as_arrays(read_az(source))


def _as_arrays(board: WalledBoard) -> ArrayBoard:
    return ArrayBoard.build(board.cells, board.walls, board.doors, board.drawn)


def _is_loop(source: Source) -> bool:
    """A grid of only . and # could also be a roof, so it is not claimed."""
    marks = _below_the_size(source)
    return 3 * sum(map(marks.count, "-x.")) > 2 * len(marks) and ("-" in marks or "x" in marks)


def _below_the_size(source: Source) -> str:
    lines = [line[:400] for line in Page(source).first(40)]
    for index, line in enumerate(lines):
        if len(numbers_in(line)) == 2:
            rows = [row for row in lines[index + 1 :] if not WORD.search(row)]
            return re.sub(r'[\s,;|"]', "", "".join(rows)).lower()
    return ""


def _read_loop(source: Source) -> ArrayBoard:
    """A Simple Loop has blocked cells and no walls."""
    from solver.reading.characters import read_glyphs  # a drawn board starts sooner without it

    marks = LOOP_CELLS + LOOP_BLOCKS
    glyphs, size = read_glyphs(source, marks, MAX_CELLS, "a board")
    if not size:
        raise source.lines[0].error("expected a line with the numbers of rows and columns, and the grid below it")
    require_size(*size.numbers)
    glyphs.refuse(~glyphs.among(marks), "unknown glyph {}; expected - for a cell or x for a blocked one")
    size._replace(offset=size.page.end).check(source, *glyphs.codes.shape)
    return ArrayBoard.build(glyphs.among(LOOP_CELLS))
