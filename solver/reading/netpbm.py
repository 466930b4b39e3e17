"""PGM files, and PBM files in text. Pillow would stretch a PGM's levels, and reads these forms one value at a time."""

import re

import numpy as np

from solver.core.arrays import Array
from solver.core.raster import Encoded, Raster
from solver.core.source import Source
from solver.errors import InputError
from solver.reading import size_limits
from solver.reading.pictures import of_grey_levels
from solver.reading.scan import Scan, Syntax

GAP = r"(?:\s|#.*\n)+"
HEADER = rf"\s*P(?:1|([25])){GAP}(\d{{1,9}}){GAP}(\d{{1,9}})(?(1){GAP}(\d{{1,5}}))\s"


def open_netpbm(source: Source, content: str | bytes) -> Encoded:
    head = content[:100_000]
    header = re.match(HEADER, head if isinstance(head, str) else head.decode("latin-1"), re.ASCII)
    if not header or not 0 < int(header[4] or 1) < 2**16:
        raise InputError("expected the picture's width and height here, and in a PGM its level of white", None, 2, 1)
    shape, white = (int(header[3]), int(header[2])), int(header[4] or 1)
    size_limits.require_cells(*shape)

    def decode() -> Raster:
        if isinstance(content, bytes):
            kind = np.dtype(">u2" if white > 255 else "u1")
            levels = np.frombuffer(content, kind, (len(content) - header.end()) // kind.itemsize, header.end())
            if content[header.end() + shape[0] * shape[1] * kind.itemsize :].isspace():
                levels = levels[: shape[0] * shape[1]]
        else:
            levels = _written_levels(Source(source.name, content), header.end(), is_bitmap=not header[1])
        if len(levels) != shape[0] * shape[1]:
            promise = f"the header promises {shape[0]} rows of {shape[1]} values, but {len(levels)} values follow"
            raise InputError(f"{promise}. Is the file cut short?", line=2, column=1)
        if levels.dtype.kind == "f" or levels.min(initial=0) < 0 or levels.max(initial=0) > white:
            raise InputError(f"the header allows whole values from 0 to {white}, but the picture has others")
        return of_grey_levels(levels.reshape(shape), white)

    return Encoded(shape, decode, two_tone=white == 1)


def _written_levels(source: Source, start: int, is_bitmap: bool) -> Array:
    text = source.text
    if text.find("#", start) >= 0:
        text = re.sub("#.*", lambda comment: " " * len(comment[0]), text)
    if not is_bitmap:
        return Scan(source, text, start, len(text), Syntax()).values
    bits = text[start:].encode("ascii", "replace").translate(None, b" \t\n")
    if bits.translate(None, b"01") and (odd := re.compile(r"[^01 \t\n]").search(text, start)):
        raise source.error(f"expected 0 or 1, but found {odd[0]!r}", odd.start())
    return np.uint8(ord("1")) - np.frombuffer(bits, np.uint8)  # 1 is black
