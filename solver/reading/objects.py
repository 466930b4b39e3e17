"""Reads Python objects, and `.npy` and `.npz` files. A file's header is checked before anything is allocated."""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from numbers import Real
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from solver.core.arrays import Array
from solver.core.source import Source
from solver.errors import InputError
from solver.reading import size_limits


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


def as_grid(given: Any) -> Array:
    """An object as a two-dimensional array, in which masked, missing and infinite values are NaN."""
    try:
        array = _unmasked(given)
    except InputError:
        raise
    except ValueError:
        raise InputError("the rows are ragged; give every row the same length") from None
    _require_grid(array.shape, array.dtype)
    if array.dtype.kind == "f" and (infinite := np.isinf(array)).any():
        array = np.where(infinite, np.nan, array)
    return array if array.ndim == 2 else array.reshape(min(array.size, 1), array.size)


def _unmasked(given: Any) -> Array:
    array = np.asarray(given)
    if array.dtype == object and hasattr(given, "dtypes"):  # a DataFrame whose columns can hold pandas.NA
        if odd := [str(kind) for kind in np.ravel(given.dtypes) if getattr(kind, "kind", "O") not in "biuf"]:
            raise InputError(f"a grid holds numbers or booleans, but a column of this table holds {odd[0]}")
        return np.asarray(given.astype(float))
    parts = given if isinstance(given, list | tuple) else [given]
    if array.dtype.kind in "biuf" and any(hasattr(part, "filled") for part in parts):
        masked = np.ma.getmaskarray(np.ma.asarray(given))
        return np.where(masked, np.float32("nan"), array) if masked.any() else array
    return array


def read_array(data: bytes, file: str, array_name: str | None) -> Array:
    try:
        if not data.startswith(b"PK"):
            return _read_npy(io.BytesIO(data))
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member.removesuffix(".npy") for member in archive.namelist() if member.endswith(".npy")]
            if not members:
                raise InputError("this is a binary file; save the grid as text (CSV will do) or as .npy")
            grids = [member for member in members if len(_header(archive.open(f"{member}.npy"))[0]) == 2] or members
            chosen = [member for member in grids if array_name in (None, member)]
            if len(chosen) != 1:
                raise InputError(f"choose one of its arrays with --array: {', '.join(grids)}")
            return _read_npy(archive.open(f"{chosen[0]}.npy"))
    except InputError as error:
        raise InputError(error.message, file) from None
    except MemoryError:
        raise
    except Exception as error:  # numpy, zipfile and zlib each fail in ways of their own
        raise InputError(f"this array file is damaged or cut short ({error}); save it again", file) from None


def _header(stream: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    read = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read(stream)
    return shape, dtype


def _read_npy(stream: IO[bytes]) -> Array:
    _require_grid(*_header(stream))
    stream.seek(0)
    return as_grid(npy.read_array(stream, allow_pickle=False))


def _require_grid(shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
    if len(shape) not in (1, 2):
        raise InputError(f"a grid has two dimensions, but this array has {len(shape)}")
    if dtype.kind not in "biuf":
        raise InputError(f"a grid holds numbers or booleans, but this array holds {dtype}")
    size_limits.require_cells(shape[0] if len(shape) == 2 else 1, shape[-1])
