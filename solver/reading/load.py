"""Turns a file, text, an address or an array into a `Source`."""

import json
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from solver.core.arrays import Array
from solver.core.source import Source
from solver.errors import InputError
from solver.reading import size_limits

Input = str | os.PathLike[str] | Array | Sequence[Any]

ADDRESS = re.compile(r"https?://\S+|\S*\?\S+/\S+|[a-z_]+/(v:[^/]*/)?\d+/\d+(/\S*)?")
HEAD_BYTES = 4000  # The kind of a file is told from this much of it.
ODD_SPACES = "\u00a0\u2007\u202f"
ZIP, NPY = b"PK\x03\x04", b"\x93NUMPY"
PICTURE = re.compile(rb"\x89PNG|BM....\0\0|II[*+]\0|MM\0[*+]|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
# Surfer, ZMap and GXF grids, and a USGS DEM, whose first record is a line of 1,024 characters.
GIS_TEXT = rb"DSAA\s|(!.*\n)*@.*GRID|(.*\n){0,20}?#POINTS\s|.{500,900}\dD\+0\d"
GAP = r"(?:\s|#[^\r\n]*+)++"
NETPBM = rf"\s*P([1-6]){GAP}([1-9]\d{{0,8}}){GAP}([1-9]\d{{0,8}})(?=[\s#])"


def load(given: Input | Source, array_name: str | None = None) -> Source:
    """Take a path, the text of a puzzle, an address, or an array. A string that names a file is a path."""
    if isinstance(given, Source):
        return given
    if isinstance(given, os.PathLike):
        return load_file(os.fspath(given), array_name)
    if isinstance(given, str) and "\n" not in given and (os.path.isfile(given) or _looks_like_a_name(given)):
        return load_file(given, array_name)
    if isinstance(given, str):
        return _from_text("<text>", given)
    if isinstance(given, Sequence) and given and all(isinstance(row, str) for row in given):
        return _from_text("<text>", "\n".join(given))
    from solver.reading.objects import of_object

    return of_object(given)


def _looks_like_a_name(text: str) -> bool:
    return bool(re.search(r"\w\.[a-zA-Z]{2,8}$", text)) and not ADDRESS.fullmatch(text)


def load_file(name: str, array_name: str | None = None) -> Source:
    """Take what the command line takes: a file's name, `-` for standard input, or an address."""
    return from_bytes(name, read_puzzle(name), array_name)


def read_puzzle(name: str) -> bytes:
    return name.encode() if ADDRESS.fullmatch(name) and not os.path.isfile(name) else read_bytes(name)


def from_bytes(name: str, data: bytes, array_name: str | None = None) -> Source:
    head = data[:HEAD_BYTES]
    if array_name is not None and not head.startswith(ZIP):
        raise InputError("--array does not apply: this is no .npz file", name)
    if head.startswith((ZIP, NPY)):
        from solver.reading.objects import read_array

        return Source(name, array=read_array(data, name, array_name))
    is_raw_netpbm = head.startswith((b"P4", b"P5", b"P6")) and re.match(NETPBM, head.decode("latin-1"))
    is_gis = _is_binary(head) or re.match(GIS_TEXT, head) or name.lower().endswith(".hgt")
    if is_raw_netpbm or PICTURE.match(head) or is_gis:
        return _encoded(name, data, is_netpbm=bool(is_raw_netpbm))
    return _from_text(name, decode(data, name))


def _encoded(name: str, content: str | bytes, is_netpbm: bool) -> Source:
    from solver.reading import gis, pictures

    source = Source(name, "a picture or a raster")
    try:
        if is_netpbm or isinstance(content, str):
            return replace(source, encoded=pictures.open_netpbm(source, content))
        opener = pictures.open_picture if PICTURE.match(content) else gis.open_gis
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
    is_netpbm = (header := re.match(NETPBM, text[:4000])) and header[1] in "123"
    return _encoded(name, text, is_netpbm=True) if is_netpbm else Source(name, text)


def read_bytes(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            fits = name == "-" or os.fstat(file.fileno()).st_size <= size_limits.FILE_BYTES
            data = file.read(size_limits.FILE_BYTES + 1) if fits else b""
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read this file: {getattr(error, 'strerror', error)}", name) from None
    if not fits or len(data) > size_limits.FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {size_limits.FILE_BYTES >> 20} MiB", name)
    return data


def read_text(name: str) -> str:
    return decode(read_bytes(name), name)


def decode(data: bytes, name: str) -> str:
    if _is_binary(data[:HEAD_BYTES]):
        raise InputError("this is a binary file; save it as text in UTF-8", name, 1, 1)
    return _text_of(data)


def _is_binary(head: bytes) -> bool:
    text = _text_of(head)
    return bool(re.search("[\0-\b]", text)) or 4 * text.count("\ufffd") > len(text)


def _text_of(data: bytes) -> str:
    """Bytes that are not text become U+FFFD, which does no harm in a title and is refused in a grid."""
    return str(data, json.detect_encoding(data[:HEAD_BYTES]), "replace")
