"""What a Python program hands over, other than text and names of files."""

import json
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from solver.core.source import Source
from solver.errors import InputError
from solver.reading.binary import as_grid


def of_object(given: Any) -> Source:
    described = f"an object of type {type(given).__name__}"  # no reader takes that for a grid
    if hasattr(given, "is_directed") or isinstance(given, Mapping | Set):
        return Source("<object>", described, value=given)
    if hasattr(type(given), "getbands"):  # Pillow's
        from solver.reading.pictures import of_image

        source = Source("<picture>", described)
        return replace(source, encoded=of_image(source, given))
    try:
        return Source("<array>", array=as_grid(given))
    except InputError:
        rows = given.tolist() if isinstance(given, np.ndarray) and given.ndim == 2 else given
        if not (isinstance(rows, Sequence) and all(isinstance(row, list | tuple) for row in rows)):
            raise
        are_pairs = all(len(row) == 2 for row in rows)  # they may be the edges of a graph
        if all(isinstance(cell, str | Real | None) for row in rows for cell in row):
            lines = (json.dumps(row, ensure_ascii=False, default=float) for row in rows)
            return Source("<object>", "[" + ",\n".join(lines) + "]", value=given if are_pairs else None)
        if not are_pairs:
            raise
        return Source("<object>", described, value=given)
