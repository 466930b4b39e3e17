"""Reads terrains."""

import re

import numpy as np

from solver.core.source import Source
from solver.errors import InputError
from solver.puzzles.ponds.terrain import Terrain
from solver.reading.esri import is_esri, read_esri
from solver.reading.table import read_numbers
from solver.settings import Options


def recognises(source: Source, options: Options) -> bool:
    if source.array is not None:
        return True
    last = source.lines[-1].text[-400:]
    return bool(re.search(r"\d", source.sample) or re.search(r"\d\W+\d|^\s*\[\[|\]\]$", last) or is_esri(source))


def parse(source: Source, options: Options) -> Terrain:
    heights = read_esri(source) if source.array is None and is_esri(source) else read_numbers(source)
    heights = heights.view(np.uint8) if heights.dtype == bool else heights
    if not options.puzzle and heights.size and (heights.min(), heights.max()) == (0, 1) and not (heights % 1).any():
        raise InputError(
            "a grid of only 0 and 1 could be a roof (1 is covered) or ponds (0 is water); "
            "say which with --puzzle roof or --puzzle ponds"
        )
    return Terrain(heights, np.ascontiguousarray(heights == 0))


def adjust(terrain: Terrain, options: Options) -> Terrain:
    if options.water_level is not None:
        terrain = terrain._replace(water=np.ascontiguousarray(terrain.heights <= options.water_level))
    return terrain._replace(diagonal=options.connectivity == 8) if options.connectivity else terrain
