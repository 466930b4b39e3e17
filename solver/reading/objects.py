"""What a Python program hands over, other than text and names of files."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

from solver.core.imports import deferred_imports
from solver.core.source import Source
from solver.errors import InputError
from solver.reading.binary import as_grid

with deferred_imports():
    from solver.reading.pictures import of_image


def of_object(given: Any) -> Source:
    described = f"an object of type {type(given).__name__}"  # no reader takes that for a grid
    if hasattr(given, "is_directed") or isinstance(given, Mapping | Set):
        return Source("<object>", described, value=given)
    if hasattr(type(given), "getbands"):  # Pillow's
        source = Source("<picture>", described)
        return replace(source, encoded=of_image(source, given))
    try:
        return Source("<array>", array=as_grid(given))
    except InputError:
        if not (isinstance(given, Sequence) and all(isinstance(row, list | tuple) for row in given)):
            raise
        are_pairs = all(len(row) == 2 for row in given)
        if all(isinstance(cell, str) for row in given for cell in row):
            text = "\n".join("\t".join(cell.strip() or "." for cell in row) for row in given)
            return Source("<object>", text, value=given if are_pairs else None)
        if not are_pairs:
            raise
        return Source("<object>", described, value=given)
