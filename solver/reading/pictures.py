"""Pictures, through Pillow. A drawing shows a shape in dark on light; any other picture has heights as grey levels."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from solver.core.arrays import Array
from solver.core.imports import deferred_imports
from solver.core.raster import Encoded, Raster
from solver.core.source import Source
from solver.errors import InputError
from solver.reading import size_limits

with deferred_imports():
    from PIL import Image

    from solver.reading.gis import open_gis

FORMATS = "PNG", "PPM", "BMP", "TIFF"
GEOTIFF_TAGS = {33550, 33922, 34264, 34735, 42112, 42113}  # its place, its scale and its NODATA
WHITE_BY_MODE = {"I;16": 65535, "I;16L": 65535, "I;16B": 65535, "I": None, "F": None}  # else 255


def open_picture(source: Source, data: bytes) -> Encoded:
    is_tiff = data.startswith((b"II", b"MM"))
    with _pillow_errors():
        try:
            image = Image.open(io.BytesIO(data), formats=FORMATS)
        except OSError:  # Pillow knows only some kinds of TIFF
            if not is_tiff:
                raise
            image = None
    if image is None or GEOTIFF_TAGS & set(getattr(image, "tag_v2", ())):
        return open_gis(source, data)
    return of_image(source, image)


def of_image(source: Source, image: Any) -> Encoded:
    size_limits.require_cells(image.height, image.width)

    def decode() -> Raster:
        with _pillow_errors():
            if getattr(image, "is_animated", False):
                source.skipped.append("the pictures after the first")
            return _decoded(source, image)

    return Encoded((image.height, image.width), decode, two_tone=image.mode == "1")


def of_grey_levels(levels: Array, white: float | None, coloured: bool = False) -> Raster:
    """A picture of just 0 and 1 in many levels is a program's mask, and has no white."""
    highest = np.fmax.reduce(levels, axis=None, initial=0)
    if white is None or (highest == 1 < white and not coloured):
        return Raster(levels)
    between = (levels > 0) & (levels < white)
    one_ink = levels.dtype.kind == "f" and np.fmin.reduce(levels, axis=None, initial=white) == highest
    return Raster(levels, white=white, drawing=bool(coloured or one_ink or not between.any()))


def _decoded(source: Source, image: Any) -> Raster:
    if image.mode in WHITE_BY_MODE:
        levels, coloured = np.asarray(image), False
        opaque = levels != image.info["transparency"] if "transparency" in image.info else np.True_
        opaque = opaque & np.isfinite(levels)
    elif image.mode in ("1", "L") and not image.has_transparency_data:
        levels, coloured, opaque = np.asarray(image.convert("L")), False, np.True_
    else:
        image = image.convert("RGBA")
        red, green, blue, alpha = map(np.asarray, image.split())
        levels, opaque = np.asarray(image.convert("L")), alpha > 127
        coloured = bool((((red != green) | (red != blue)) & opaque).any())
    if coloured:
        source.notes.append("turned the colours to grey")
    if not opaque.all():
        levels = np.where(opaque, levels, np.float32("nan"))
    return of_grey_levels(levels, WHITE_BY_MODE.get(image.mode, 255), coloured)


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
