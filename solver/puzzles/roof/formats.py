"""Reads footprints: drawn with `*` or `#`, as lists of strings, as a picture, or as a mask of numbers or booleans."""

import re

import numpy as np

from solver.core.arrays import Array, Mask, first, name
from solver.core.source import Place, Raster, Source
from solver.errors import InputError
from solver.puzzles.roof.footprint import MAX_CELLS, Footprint
from solver.reading import characters, numeric, size_limits
from solver.reading.page import Glyphs, Size
from solver.settings import Options

ALPHABET = "*#."
STRINGS = re.compile(r"""\[\s*(?:["'][ .]*["']\s*,\s*)*+["'][ .]*[*#]""")
BOOLEANS = re.compile(r"(?:^|[\[{,;\t])\s*(?:true|false)\s*(?:$|[\]},;]|true|false)", re.IGNORECASE | re.MULTILINE)
CHARACTERS_SEARCHED = 4000  # the form of a file is told from its start
UNKNOWN = (
    "unknown glyph {}; a roof has * or # for a covered cell, and a space or . for an open one. "
    "For lakes or islands, name the character that is water with --water"
)
LOOP_OR_ROOF = (
    "with this size line, the grid could be a loop (# is blocked) or a roof (# is covered); "
    "say which with --puzzle loop or --puzzle roof"
)


def recognises(source: Source, options: Options) -> bool:
    if source.array is not None:
        return source.array.dtype == bool and options.water is None
    if source.encoded:
        from solver.reading.pictures import shows_footprint

        if options.water is not None or options.water_level is not None:
            return False
        if source.encoded.two_tone:
            size_limits.require_cells(*source.encoded.shape, MAX_CELLS, "a roof")
        return shows_footprint(source.encoded.raster)
    if source.is_marked_with(options.water):
        return False
    return _is_drawn(source) or _is_listed(source) or bool(BOOLEANS.search(source.text, 0, CHARACTERS_SEARCHED))


def parse(source: Source, options: Options) -> Footprint:
    cell_size = 1.0
    if source.is_text and (_is_listed(source) or _is_drawn(source)):
        covered = _read_drawn(source, named=bool(options.puzzle))
    else:
        raster = numeric.read_raster(source, MAX_CELLS, "a roof")
        covered = _covered(source, raster)
        numeric.note_missing(source, raster, "open")
        if raster.place and not options.cell_size:
            cell_size = _cell_size(source, raster.place, covered.shape)
    source.report(covered.shape, "cells of a footprint")
    return Footprint(np.ascontiguousarray(covered), cell_size=cell_size)


def adjust(footprint: Footprint, options: Options) -> Footprint:
    return Footprint(footprint.covered, options.pitch or footprint.pitch, options.cell_size or footprint.cell_size)


def _covered(source: Source, raster: Raster) -> Mask:
    values = raster.values
    if raster.white:
        source.notes.append("took what is dark for covered")
        return values < raster.white / 2
    if not numeric.is_mask(raster):
        mark = 255 if np.nanmax(values) == 255 else 1
        odd = first((values != 0) & (values != mark) & ~np.isnan(values))
        raise InputError(f"a footprint holds only 0 and 1, or 0 and 255, but {name(odd)} is {values[odd]}")
    if source.encoded or (values == 255).any():
        source.notes.append("took what is not 0 for covered")
    return values > 0


def _cell_size(source: Source, place: Place, shape: tuple[int, ...]) -> float:
    from solver.reading.places import cell_side

    if not (width := cell_side(place, shape)):
        source.notes.append("measured in cells, as the file's are not square on the ground; give --cell-size")
        return 1
    if width != 1:
        source.notes.append(f"took the file's cell size, {width:g}")
    return width


def _is_listed(source: Source) -> bool:
    """Whether the text is a list of strings that begins with cells, and has a covered one."""
    return bool(re.search(r"""\[\s*["'][ .*#"']""", source.text[:CHARACTERS_SEARCHED]) and STRINGS.search(source.text))


def _is_drawn(source: Source) -> bool:
    """Whether most lines are mostly `*`, `#` and `.`. In a GRASS grid, `*` is a missing value."""
    lines = [line for line in source.sample.split("\n") if re.search(r"[\w*#.]", line)]
    rows = ("0" if re.search(r"\d\.|\.\d", line) else re.sub(r'[\s,;"|│]', "", line) for line in lines)
    drawn = [2 * sum(map(row.count, ALPHABET)) >= len(row) for row in rows]
    if not any(drawn) or numeric.has_gis_header(source):
        return False
    return 2 * sum(drawn) > len(drawn) or (2 * sum(drawn) == len(drawn) and drawn[-1])


def _read_drawn(source: Source, named: bool) -> Mask:
    """`named` is whether the user has said that this is a roof."""
    glyphs, size = characters.read_glyphs(source, ALPHABET, MAX_CELLS, "a roof", is_drawn=True)
    glyphs.refuse(~glyphs.among(f"{ALPHABET} "), UNKNOWN)
    if not _is_listed(source):
        glyphs = glyphs._replace(codes=_without_spacing(source, glyphs, size))
    if size:
        _check_size(source, size, glyphs, named)
    return glyphs.among("*#")


def _without_spacing(source: Source, glyphs: Glyphs, size: Size | None) -> Array:
    """Drops the spaces between cells. If `.` stands for an open cell, a space after each cell is no cell itself."""
    codes, marked = glyphs.codes, ~glyphs.among(" ")
    rows, width = codes.shape
    if width < 3 or (marked[:, 1:] & marked[:, :-1]).any():
        return codes
    has_dots, are_alternate = glyphs.among(".").any(), not marked[:, 1::2].any()
    if are_alternate and (has_dots or (size and size.fits(rows, width // 2 + 1))):
        codes = codes[:, ::2]
    elif has_dots and np.ptp(marked.sum(axis=1)) == 0:  # in columns of any width
        codes = codes[marked].reshape(rows, -1)
    if codes is not glyphs.codes:
        source.skipped.append("the spaces between the cells")
    elif are_alternate:
        source.notes.append("took the spaces for open cells; leave them out if they only part the cells")
    return codes


def _check_size(source: Source, size: Size, glyphs: Glyphs, named: bool) -> None:
    rows, columns = glyphs.codes.shape
    if not named and not glyphs.among("* ").any():
        raise source.error(LOOP_OR_ROOF, size.offset)
    if not glyphs.among(".").any():  # open cells at the right may be spaces that were trimmed
        columns = next((stated for stated in size.numbers if stated > columns and size.fits(rows, stated)), columns)
    size.check(source, rows, columns)
