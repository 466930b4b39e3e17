"""Turns a file, text, an address or an array into a `Source`."""

import json
import os
import re
import sys
from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from typing import Any

from solver.core.arrays import Array
from solver.core.imports import deferred_imports
from solver.core.source import Source
from solver.errors import InputError
from solver.reading import size_limits

with deferred_imports():
    from solver.reading.binary import as_grid, read_array

Input = str | os.PathLike[str] | Array | Sequence[Any]

ADDRESS = re.compile(r"https?://\S+|\S*\?\S+/\S+|[a-z_]+/(v:[^/]*/)?\d+/\d+(/\S*)?")
ODD_SPACES = "\u00a0\u2007\u202f"


def load(given: Input | Source, array_name: str | None = None) -> Source:
    """Take a path, the text of a puzzle, an address, or an array. A string that names a file is a path."""
    if isinstance(given, Source):
        return given
    if isinstance(given, os.PathLike):
        return load_file(os.fspath(given), array_name)
    if isinstance(given, str):
        names_file = "\n" not in given and (os.path.isfile(given) or _looks_like_a_name(given))
        return load_file(given, array_name) if names_file else _from_text("<text>", given)
    if isinstance(given, Sequence) and given and all(isinstance(row, str) for row in given):
        return _from_text("<text>", "\n".join(given))
    try:
        if not hasattr(given, "edges"):
            return Source("<array>", array=as_grid(given))
    except InputError:
        if not _may_be_a_graph(given):
            raise
    return Source("<object>", f"an object of type {type(given).__name__}", value=given)


def _may_be_a_graph(given: Any) -> bool:
    if isinstance(given, Mapping | Set):
        return True
    return isinstance(given, Sequence) and all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in given)


def _looks_like_a_name(text: str) -> bool:
    return bool(re.search(r"\w\.[a-zA-Z]{2,8}$", text)) and not ADDRESS.fullmatch(text)


def load_file(name: str, array_name: str | None = None) -> Source:
    """Take what the command line takes: a file's name, `-` for standard input, or an address."""
    return from_bytes(name, read_puzzle(name), array_name)


def read_puzzle(name: str) -> bytes:
    return name.encode() if ADDRESS.fullmatch(name) and not os.path.isfile(name) else read_bytes(name)


def from_bytes(name: str, data: bytes, array_name: str | None = None) -> Source:
    if data.startswith((b"\x93NUMPY", b"PK\x03\x04")):
        return Source(name, array=read_array(data, name, array_name))
    return _from_text(name, decode(data, name))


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


def decode(data: bytes, name: str) -> str:
    # Bytes that are not text become U+FFFD: harmless in a title, and reported where they stand in a grid.
    text = data.decode(json.detect_encoding(data), "replace")
    if re.search("[\0-\b]", text[:4000]) or 4 * text.count("\ufffd", 0, 4000) > min(len(text), 4000):
        raise InputError("this is a binary file; save it as text in UTF-8, or a grid as .npy", name, 1, 1)
    return text


def read_text(name: str) -> str:
    return decode(read_bytes(name), name)


def _from_text(name: str, text: str) -> Source:
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "`" in text:  # pasted with its Markdown fence
        text = re.sub(r"(?m)^ *```\w*$", "", text)
    for space in ODD_SPACES:
        text = text.replace(space, " ")
    if not text or text.isspace():
        raise InputError("the input is empty; it should hold one puzzle", name, 1, 1)
    if text.count("\n") > size_limits.LINES:
        raise InputError(f"the input has more lines than the limit of {size_limits.LINES:,}", name)
    return Source(name, text)
