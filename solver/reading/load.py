"""Turns a file, text, an address or an array into a `Source`."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from solver.core.arrays import Array
from solver.core.imports import deferred_imports
from solver.core.raster import Encoded
from solver.core.source import Source
from solver.errors import InputError
from solver.reading import files
from solver.reading.files import decode, read_bytes, read_text

with deferred_imports():
    from solver.reading.binary import read_array
    from solver.reading.gis import open_gis
    from solver.reading.netpbm import open_netpbm
    from solver.reading.objects import of_object
    from solver.reading.pictures import open_picture

__all__ = ["Input", "decode", "from_bytes", "load", "load_file", "read_bytes", "read_puzzle", "read_text"]

Input = str | os.PathLike[str] | Array | Sequence[Any]

ADDRESS = re.compile(r"https?://\S+|\S*\?\S+/\S+|[a-z_]+/(v:[^/]*/)?\d+/\d+(/\S*)?")
ODD_SPACES = "\u00a0\u2007\u202f"
ZIP, NPY = b"PK\x03\x04", b"\x93NUMPY"
PICTURE = re.compile(rb"\x89PNG|BM....\0\0|II[*+]\0|MM\0[*+]|P[346]\s+(#.*\s+)*[1-9]\d*\s+[1-9]\d*\s")
# Surfer, ZMap and GXF grids, and a USGS DEM, whose first record is a line of 1,024 characters.
GIS_TEXT = rb"DSAA\s|(!.*\n)*@.*GRID|(.*\n){0,20}?#POINTS\s|.{500,900}\dD\+0\d"
NETPBM = r"\s*P[125]\s+(#.*\s+)*[1-9]\d*\s+[1-9]\d*\s"


def load(given: Input | Source, array_name: str | None = None) -> Source:
    """Take a path, the text of a puzzle, an address, or an array. A string that names a file is a path."""
    if isinstance(given, Source):
        return given
    if isinstance(given, os.PathLike):
        return load_file(os.fspath(given), array_name)
    if isinstance(given, str) and "\n" not in given and (os.path.isfile(given) or _looks_like_a_name(given)):
        return load_file(given, array_name)
    _refuse_array_name(array_name, None)
    if isinstance(given, str):
        return _from_text("<text>", given)
    if isinstance(given, Sequence) and given and all(isinstance(row, str) for row in given):
        return _from_text("<text>", "\n".join(given))
    return of_object(given)


def _refuse_array_name(array_name: str | None, file: str | None) -> None:
    if array_name is not None:
        raise InputError("--array does not apply: this is no .npz file", file)


def _looks_like_a_name(text: str) -> bool:
    return bool(re.search(r"\w\.[a-zA-Z]{2,8}$", text)) and not ADDRESS.fullmatch(text)


def load_file(name: str, array_name: str | None = None) -> Source:
    """Take what the command line takes: a file's name, `-` for standard input, or an address."""
    if mapped := files.mapped(name):
        with mapped:
            return from_bytes(name, mapped, array_name)
    return from_bytes(name, read_puzzle(name), array_name)


def read_puzzle(name: str) -> bytes:
    return name.encode() if ADDRESS.fullmatch(name) and not os.path.isfile(name) else read_bytes(name)


def from_bytes(name: str, data: files.Content, array_name: str | None = None) -> Source:
    head = data[: files.HEAD]
    if not head.startswith(ZIP):
        _refuse_array_name(array_name, name)
    if head.startswith((ZIP, NPY)):
        return Source(name, array=read_array(data[:], name, array_name))
    if head.startswith(b"P5") and re.match(NETPBM, head.decode("latin-1")):
        return _encoded(name, open_netpbm, data[:])
    if PICTURE.match(head):
        return _encoded(name, open_picture, data[:])
    if files.is_binary(head) or re.match(GIS_TEXT, head) or name.lower().endswith(".hgt"):
        return _encoded(name, open_gis, data[:])
    return _from_text(name, decode(data, name))


def _encoded(name: str, opener: Callable[[Source, Any], Encoded], content: str | bytes) -> Source:
    source = Source(name, "a picture or a raster")
    try:
        return replace(source, encoded=opener(source, content))
    except InputError as error:
        raise InputError(error.message, name, error.line, error.column) from None


def _from_text(name: str, text: str) -> Source:
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = re.sub("\r(?:\r?\n)?", "\n", text)
    if "`" in text:  # pasted with its Markdown fence
        text = re.sub(r"(?m)^ *```\w*$", "", text)
    for space in ODD_SPACES:
        text = text.replace(space, " ")
    if not text or text.isspace():
        raise InputError("the input is empty; it should hold one puzzle", name, 1, 1)
    if "<VRTDataset" in text[:200] or "<GDAL_WM" in text[:200]:
        raise InputError("this file only refers to other data; save it as GeoTIFF, as gdal_translate does", name, 1, 1)
    return _encoded(name, open_netpbm, text) if re.match(NETPBM, text[:4000]) else Source(name, text)
