"""The bytes of a file, within the limit, and their text."""

import json
import mmap
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from solver.errors import InputError
from solver.reading import size_limits

Content = bytes | mmap.mmap

HEAD = 4000  # bytes by which the kind of a file is told
LARGE = 2**24  # bytes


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


def mapped(name: str) -> mmap.mmap | None:
    """A large file where it lies, which spares a copy. For any other, `read_bytes` serves."""
    with suppress(OSError, ValueError):
        if name != "-" and LARGE <= Path(name).stat().st_size <= size_limits.FILE_BYTES:
            with Path(name).open("rb") as file:
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return None


def read_text(name: str) -> str:
    return decode(read_bytes(name), name)


def decode(data: Content, name: str) -> str:
    if is_binary(data[:HEAD]):
        raise InputError("this is a binary file; save it as text in UTF-8", name, 1, 1)
    return _text_of(data)


def is_binary(head: bytes) -> bool:
    text = _text_of(head)
    return bool(re.search("[\0-\b]", text)) or 4 * text.count("\ufffd") > len(text)


def _text_of(data: Content) -> str:
    """Bytes that are not text become U+FFFD: harmless in a title, and reported where they stand in a grid."""
    return str(data, json.detect_encoding(data[:HEAD]), "replace")
