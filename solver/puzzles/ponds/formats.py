"""Reads terrains, and says which of their cells are water."""

import math
import re

import numpy as np

from solver.core.arrays import Mask
from solver.core.source import Raster, Source
from solver.errors import InputError
from solver.puzzles.ponds.terrain import Terrain
from solver.reading import characters, numeric, size_limits
from solver.settings import Options

AMBIGUOUS = (
    "a grid of only 0 and {0:g} could be a roof ({0:g} is covered) or ponds (0 is water); "
    "say which with --puzzle roof or --puzzle ponds, or name the water with --water"
)
NUMBERS = r"(?im)\d[ \t,;]+(-?\d|nan)|[\[{]\s*[-\"']*\d|\[\["
LETTERS = r"\s*([A-Za-z.~#*]+|[A-Za-z.~#*]([ \t,][A-Za-z.~#*])+)\s*"


def recognises(source: Source, options: Options) -> bool:
    if not source.is_text or options.water is not None or numeric.has_gis_header(source):
        return True
    return bool(re.search(r"\d", source.sample) or re.search(NUMBERS, source.text[:4000]))


def parse(source: Source, options: Options) -> Terrain:
    if (symbol := _symbol(options)) and source.is_text:
        water = _read_lakes(source, symbol)
        source.report(water.shape, "cells")
        return Terrain((~water).view(np.uint8), water, symbol=symbol)
    raster = _read_heights(source)
    heights = raster.values.view(np.uint8) if raster.values.dtype == bool else raster.values
    terrain = Terrain(heights, np.ascontiguousarray(heights == 0), place=raster.place)
    numeric.note_missing(source, raster, "dry")
    if not options.puzzle and options.water is None:
        _confirm_the_puzzle(source, raster, terrain, options)
    source.report(heights.shape, "heights")
    return terrain


def adjust(terrain: Terrain, options: Options) -> Terrain:
    if options.water is not None and options.water_level is not None:
        raise InputError("--water and --water-level both say what is water; give one of them")
    if terrain.symbol and (options.water_level is not None or options.water not in (None, terrain.symbol)):
        raise InputError(f"this grid has no heights: it was read with {terrain.symbol!r} as water")
    if (symbol := _symbol(options)) and not terrain.symbol:
        raise InputError(f"this is a grid of numbers, so --water must be a number, and not {symbol!r}")
    if options.water_level is not None:
        water = terrain.heights <= options.water_level
        terrain = terrain._replace(water=np.ascontiguousarray(water), level=options.water_level)
    elif options.water is not None and not symbol:
        level = float(options.water)
        terrain = terrain._replace(water=np.ascontiguousarray(terrain.heights == level), level=level)
    diagonal = options.connectivity == 8 if options.connectivity else terrain.diagonal
    return terrain._replace(diagonal=diagonal, cell_size=options.cell_size or terrain.cell_size)


def _symbol(options: Options) -> str | None:
    """The character that `--water` names, or None if it names a number."""
    if options.water is None:
        return None
    try:
        if math.isfinite(float(options.water)):
            return None
    except (TypeError, ValueError):
        if isinstance(options.water, str) and len(options.water.strip()) == 1:
            return options.water.strip()
    raise InputError(f"--water takes a number or one visible character, and not {options.water!r}")


def _read_heights(source: Source) -> Raster:
    try:
        return numeric.read_raster(source)
    except InputError as error:
        rows = source.text[:4000].strip().split("\n")
        if 2 * sum(bool(re.fullmatch(LETTERS, row)) for row in rows) <= len(rows):
            raise
        message = (
            "this grid has characters, and not heights; name the one that is water, as in --water W, or give --puzzle"
        )
        raise InputError(message, line=error.line, column=error.column) from None


def _confirm_the_puzzle(source: Source, raster: Raster, terrain: Terrain, options: Options) -> None:
    """Notes or refuses the guess that some numbers are a terrain, when the user has not said so."""
    if terrain.water.any() and numeric.is_mask(raster) and (covered := np.nanmax(terrain.heights)):
        raise InputError(AMBIGUOUS.format(covered))
    if raster.white:
        source.notes.append("took grey levels for heights; --puzzle roof takes what is dark for a footprint")
    elif options.water_level is None and terrain.water.size and not terrain.water.any():
        other = "" if raster.place else ", or --puzzle if this is another puzzle, such as hitori"
        source.notes.append(f"took them for a terrain, but none is 0, so there is no water: give --water-level{other}")
    elif not (
        source.notes or source.skipped or source.prose.guessed or raster.place or options.water_level is not None
    ):
        source.notes.append("took them for a terrain, in which 0 is water; for another puzzle, give --puzzle")


def _read_lakes(source: Source, symbol: str) -> Mask:
    """Reads a grid without heights, as the lake and island exercises have: one character is water, others land."""
    glyphs, size = characters.read_glyphs(source, symbol, size_limits.CELLS, "a grid", is_open=True)
    if size:
        size.check(source, *glyphs.codes.shape)
    water = glyphs.among(symbol)
    if not water.any():
        source.notes.append(f"found no {symbol!r}, so there is no water")
    elif symbol.swapcase() != symbol and glyphs.among(symbol.swapcase()).any():
        source.notes.append(f"took {symbol.swapcase()!r} for land")
    return water
