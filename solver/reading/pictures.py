"""Pictures. A drawing shows a shape in dark on light; any other picture has heights as grey levels."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from solver.core.arrays import Array, Mask
from solver.core.source import Encoded, Raster, Source
from solver.errors import InputError
from solver.reading import gis, size_limits

FORMATS = "PNG", "BMP", "TIFF", "JPEG", "WEBP"
WHITE_BY_MODE = {"I;16": 65535, "I;16L": 65535, "I;16B": 65535, "I": None, "F": None}  # else 255
LUMA = 0.299, 0.587, 0.114

# What Pillow returns unchanged. It stretches, cuts or misreads other pixel types without a word.
PNG_TYPES = {(1, 0), (8, 0), (16, 0), (8, 2), (1, 3), (2, 3), (4, 3), (8, 3), (8, 4), (8, 6)}  # bits, colour type
TIFF_TYPES = {(8, 1), (16, 1), (16, 2), (32, 2), (32, 3)}  # of grey: bits, and unsigned, signed or floating
BITS, PHOTOMETRIC, SAMPLES, SAMPLE_FORMAT = 258, 262, 277, 339
GEOTIFF_TAGS = {33550, 33922, 34264, 34735, 42112, 42113}  # its place, its scale and its NODATA

GAP = r"(?:\s|#[^\r\n]*+)++"  # in a Netpbm header
END_OF_HEADER = r"(?:#[^\r\n]*+)?\s"

SMALLEST_SCREENSHOT = 64  # pixels along the shorter side
NOT_PLAIN = (
    "this picture is not plainly a footprint or a terrain; say what it shows with --puzzle, "
    "such as --puzzle zip for a screenshot, or --puzzle roof or --puzzle ponds"
)


def open_picture(source: Source, data: bytes) -> Encoded:
    with _pillow_errors():
        try:
            image = Image.open(io.BytesIO(data), formats=FORMATS)
        except OSError:  # Pillow knows only some kinds of TIFF
            if not data.startswith((b"II", b"MM")):
                raise
            return _through_gdal(source, data)
    if GEOTIFF_TAGS & set(getattr(image, "tag_v2", ())):
        return gis.open_gis(source, data)
    encoded = of_image(source, image)
    if _is_unchanged(image, data) and not gis.sidecars(source.name):
        return encoded
    # Put off, as a screenshot is read by its colours alone and needs no GDAL.
    return replace(encoded, decode=lambda: _through_gdal(source, data).raster)


def of_image(source: Source, image: Any) -> Encoded:
    size_limits.require_cells(image.height, image.width)

    def decode() -> Raster:
        with _pillow_errors():
            if getattr(image, "is_animated", False):
                source.skipped.append("the pictures after the first")
            return _decoded(source, image)

    def colours() -> Array:
        with _pillow_errors():
            shown = ImageOps.exif_transpose(image)
            if WHITE_BY_MODE.get(shown.mode):
                shown = Image.fromarray((np.asarray(shown) >> 8).astype(np.uint8))
            paper = Image.new("RGBA", shown.size, "white")
            return np.asarray(Image.alpha_composite(paper, shown.convert("RGBA")).convert("RGB"))

    return Encoded((image.height, image.width), decode, image.mode == "1", colours)


def _is_unchanged(image: Any, data: bytes) -> bool:
    if image.format == "PNG":
        return (data[24], data[25]) in PNG_TYPES
    if image.format != "TIFF" or image.mode in ("1", "P"):
        return True
    tags = image.tag_v2
    kind = tags.get(BITS, (1,))[0], tags.get(SAMPLE_FORMAT, (1,))[0]
    if tags.get(PHOTOMETRIC, 0) == 0:  # 0 is white
        return False
    if kind == (8, 1):
        return True
    return kind in TIFF_TYPES and tags.get(SAMPLES, 1) == 1 and data.startswith(b"II")


def _through_gdal(source: Source, data: bytes) -> Encoded:
    return gis.open_gis(source, data, lambda bands, white: _of_bands(source, bands, white))


def _decoded(source: Source, image: Any) -> Raster:
    if image.mode in WHITE_BY_MODE:
        levels = np.asarray(image)
        opaque = np.isfinite(levels)
        if "transparency" in image.info:
            opaque &= levels != image.info["transparency"]
        return _of_bands(source, [levels], WHITE_BY_MODE[image.mode], opaque)
    if image.mode in ("1", "L") and not image.has_transparency_data:
        return _of_bands(source, [np.asarray(image.convert("L"))], 255)
    *bands, alpha = map(np.asarray, image.convert("RGBA").split())
    return _of_bands(source, bands, 255, alpha > 127)


def _of_bands(source: Source, bands: Sequence[Array], white: float | None, opaque: Mask | None = None) -> Raster:
    """The raster of one grey band, or of red, green and blue. If it has only 0 and 1, it is a mask and no drawing."""
    levels = bands[0]
    shown = levels == levels if opaque is None else opaque
    coloured = any(((band != levels) & shown).any() for band in bands[1:])
    if coloured:
        source.notes.append("turned the colours to grey")
        grey = sum(np.float32(weight) * band for weight, band in zip(LUMA, bands, strict=True))
        levels = np.rint(grey).astype(levels.dtype)
    if not shown.all():
        levels = np.where(shown, levels, np.float32("nan"))
    highest = np.fmax.reduce(levels, axis=None, initial=0)
    if white is None or (highest == 1 < white and not coloured):
        return Raster(levels)
    between = (levels > 0) & (levels < white)
    one_ink = levels.dtype.kind == "f" and np.fmin.reduce(levels, axis=None, initial=white) == highest
    return Raster(levels, white=white, drawing=bool(coloured or one_ink or not between.any()))


@contextmanager
def _pillow_errors() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # on large pictures, for which we have a limit of our own
            yield
    except (InputError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise InputError(f"this picture is too large: the limit is {size_limits.CELLS:,} cells") from None
    except Exception:  # each of Pillow's formats fails in ways of its own
        raise InputError("this picture is damaged or cut short; save it again") from None


def open_netpbm(source: Source, content: str | bytes) -> Encoded:
    """Open a PBM, PGM or PPM file. Pillow is not used for these, as it would stretch their levels."""
    head = content[:100_000]
    head = head if isinstance(head, str) else head.decode("latin-1")
    size = re.match(rf"\s*P(\d){GAP}(\d+){GAP}(\d+)", head)
    assert size
    kind, shape = int(size[1]), (int(size[3]), int(size[2]))
    is_bitmap, depth = kind in (1, 4), 3 if kind in (3, 6) else 1
    rest = re.compile(("()" if is_bitmap else rf"{GAP}(\d{{1,5}})") + END_OF_HEADER, re.ASCII).match(head, size.end())
    if not rest or not 0 < (white := int(rest[1] or 1)) < 2**16:
        raise InputError("expected the picture's level of white, from 1 to 65535, after its size", None, 2, 1)
    size_limits.require_cells(*shape)
    count = shape[0] * shape[1] * depth

    def decode() -> Raster:
        if isinstance(content, str):
            levels = _written_levels(Source(source.name, content), rest.end(), is_bitmap)
        elif is_bitmap:
            bits = np.unpackbits(~np.frombuffer(content, np.uint8, offset=rest.end()))
            padded = -(-shape[1] // 8) * 8
            levels = bits[: min(len(bits) // padded, shape[0]) * padded].reshape(-1, padded)[:, : shape[1]].ravel()
        else:
            sample = np.dtype(">u2" if white > 255 else "u1")
            levels = np.frombuffer(content, sample, (len(content) - rest.end()) // sample.itemsize, rest.end())
            if content[rest.end() + count * sample.itemsize :].isspace():
                levels = levels[:count]
        if len(levels) != count:
            promise = f"the header promises {shape[0]} rows of {shape[1] * depth} values"
            raise InputError(f"{promise}, but {len(levels)} values follow. Is the file cut short?", line=2, column=1)
        if levels.max() > white:
            raise InputError(f"the header allows whole values from 0 to {white}, but the picture has others")
        return _of_bands(source, list(levels.reshape(*shape, depth).transpose(2, 0, 1)), white)

    return Encoded(shape, decode, two_tone=white == 1 == depth)


def _written_levels(source: Source, start: int, is_bitmap: bool) -> Array:
    text = re.sub("#.*", lambda comment: " " * len(comment[0]), source.text[start:])
    if odd := re.search(r"[^01 \t\n]" if is_bitmap else r"[^0-9 \t\n]", text):
        expected = "0 or 1" if is_bitmap else "whole values of 0 or more"
        raise source.error(f"expected {expected}, but found {odd[0]!r}", start + odd.start())
    if is_bitmap:
        return np.uint8(ord("1")) - np.frombuffer(text.encode().translate(None, b" \t\n"), np.uint8)  # 1 is black
    return np.fromstring(text.strip(), np.int64, sep=" ")


def shows_footprint(raster: Raster) -> bool:
    """Whether a picture that nobody has named is a footprint or else a terrain. If neither is plain, it is refused."""
    if not raster.white:
        return False
    shape = raster.values.shape
    if min(shape) < SMALLEST_SCREENSHOT:
        return raster.drawing
    rows = raster.values[:: shape[0] // 500 + 1]
    grey = np.nan_to_num(rows * np.float32(255 / raster.white), nan=255).astype(np.int16)
    shares = np.bincount(grey.ravel() // 8, minlength=32) / grey.size
    # A footprint is in one ink on one ground. A terrain is no white page.
    fits = np.sort(shares)[-2:].sum() > 0.9 if raster.drawing else shares[-2:].sum() < 0.5
    if not fits or _is_line_drawing(grey, stroke=int(np.clip(max(shape) // 100, 3, 8))):
        raise InputError(NOT_PLAIN)
    return raster.drawing


def _is_line_drawing(grey: Array, stroke: int) -> bool:
    """Whether it is mostly flat, and many of its edges are the two sides of a stroke, as in a grid or in writing."""
    change = np.diff(grey, axis=1).ravel()
    edges = np.flatnonzero(abs(change) > 16)
    rising = change[edges] > 0
    gaps = np.diff(edges)[rising[1:] != rising[:-1]]
    return bool(len(edges) < change.size / 4 and np.count_nonzero(gaps <= stroke) > len(gaps) / 5)
